//! The chains that help a stalled trial. They depend only on its working state, which many trials
//! share, in one step or in several.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::choices::{Choice, Choices, Source};
use super::forcing::{self, roots_of};
use super::graph::Graph;
use super::outlook::Outlook;
use super::position::Position;
use super::reach::Reach;
use super::set::{Id, Set};
use super::simple::retrace;
use super::sweep::Sweep;
use super::tally::Tally;
use super::tree::Tree;
use super::trial::{End, Trial};
use super::trials::{Store, Trials};
use crate::solver::explainer::chain::Rule;
use crate::solver::explainer::chain::forcing::Forcing;
use crate::solver::explainer::chain::simple::Mode;
use crate::solver::explainer::fast::vectorized;

/// When the lists take more bytes than this, they are all dropped.
const MEMORY: usize = 32 << 20;

pub struct Nested<const W: usize> {
    pub choice: Choice<W>,
    /// The candidates of its proofs, and all members of the houses that these need to be small.
    pub support: Set<W>,
    /// The literals of its proofs in order: chains in which these are equal count as one.
    sequence: OnceCell<Vec<Id>>,
}

/// The chains of one rule in one working state that have an effect, the best first.
pub struct List<const W: usize> {
    rule: Rule,
    working: Set<W>,
    pub chains: Vec<Nested<W>>,
}

impl<const W: usize> List<W> {
    /// Whether a chain of this list and one of `other` may count as one. It seldom errs.
    pub fn may_equal(&self, index: usize, other: &List<W>, other_index: usize) -> bool {
        let (a, b) = (&self.chains[index], &other.chains[other_index]);
        match (a.sequence.get(), b.sequence.get()) {
            (Some(a), Some(b)) => a == b,
            _ => self.rule == other.rule && a.support & self.working == b.support & other.working,
        }
    }

    pub fn sequence(&self, graph: &Rc<Graph<W>>, index: usize) -> &[Id] {
        let chain = &self.chains[index];
        chain.sequence.get_or_init(|| {
            let Rule::Forcing(forcing) = self.rule else { unreachable!("paths are known at once") };
            let (position, mut store) = (Position::new(graph, self.working), Store::default());
            let mut trials = Trials::new(&position, forcing, &mut store, None);
            let (roots, count) = roots_of(&position, chain.choice.source);
            roots[..count].iter().for_each(|&root| trials.make(root, u32::MAX, Set::ALL));
            let mut sequence = Vec::new();
            visit_ends(&trials, &chain.choice, |trial, end| {
                sequence.extend(trials.sequence(trial, end));
                sequence.push(Id::MAX);
            });
            sequence
        })
    }
}

#[inline(always)]
fn visit_ends<const W: usize>(
    trials: &Trials<W>,
    choice: &Choice<W>,
    mut visit: impl FnMut(&Trial<W>, End),
) {
    let (roots, count) = roots_of(trials.position, choice.source);
    for trial in roots[..count].iter().map(|&root| trials.of(root)) {
        match (choice.source, choice.conclusion) {
            (Source::Contradiction(_), _) | (_, None) => {
                trial.contradiction.into_iter().flatten().for_each(|end| visit(trial, end));
            }
            (_, Some(literal)) => visit(trial, trial.end(literal)),
        }
    }
}

/// The lists made so far, and the space to make more in.
pub struct Lists<const W: usize> {
    made: HashMap<(Rule, Set<W>), Rc<List<W>>>,
    bytes: usize,
    reach: Reach<W>,
    pub sweep: Box<Sweep<W>>,
    pub outlook: Box<Outlook<W>>,
    store: Store<W>,
}

impl<const W: usize> Lists<W> {
    pub fn new(position: &Position<W>) -> Self {
        Lists {
            made: HashMap::default(),
            bytes: 0,
            reach: Reach::new(),
            sweep: Sweep::new(position, true),
            outlook: Outlook::new(),
            store: Store::roomy(),
        }
    }

    /// `working` is without the true candidates, which take part in no chain.
    pub fn get(
        &mut self,
        graph: &Rc<Graph<W>>,
        rule: Rule,
        working: Set<W>,
        tally: &Tally,
    ) -> Rc<List<W>> {
        if let Some(list) = self.made.get(&(rule, working)) {
            return list.clone();
        }
        let position = Position::with_tally(graph, working, *tally);
        let mut chains = match rule {
            Rule::Forcing(forcing) => self.forcing_chains(&position, forcing),
            _ => self.simple_chains(&position),
        };
        chains.sort_unstable_by_key(|chain| chain.choice.key);
        self.bytes += (chains.len() + 1) * (size_of::<Nested<W>>() + 64);
        if self.bytes > MEMORY {
            (self.made, self.bytes) = Default::default();
        }
        let list = Rc::new(List { rule, working, chains });
        self.made.insert((rule, working), list.clone());
        list
    }

    fn simple_chains(&mut self, position: &Position<W>) -> Vec<Nested<W>> {
        let mut traced = Vec::new();
        if !self.reach.has_chain(position) {
            return traced;
        }
        let mut choices = Choices::best_for_each();
        for mode in [Mode::X, Mode::Y, Mode::Xy] {
            self.reach.search(position, mode, &mut choices);
            // The links of a mode are at hand only now.
            vectorized(
                #[inline(always)]
                || {
                    let mut tree = None;
                    for &choice in choices.kept().filter(|it| it.key.rank() == mode.rank()) {
                        let tree = tree.get_or_insert_with(|| Tree::new(position, &self.reach));
                        let (path, support) = retrace(position, tree, choice.source);
                        traced.push(Nested { choice, support, sequence: path.into() });
                    }
                },
            );
        }

        traced
    }

    fn forcing_chains(&mut self, position: &Position<W>, forcing: Forcing) -> Vec<Nested<W>> {
        if forcing == Forcing::Static {
            self.reach.static_outlook(position, &mut self.outlook);
        } else {
            self.sweep.restart(position);
            self.sweep.settle(position, &mut self.outlook);
        }
        let mut choices = Choices::best_for_each();
        let mut trials = Trials::new(position, forcing, &mut self.store, None);
        forcing::search(&mut trials, &self.outlook, &mut choices);
        let nested = |&choice: &Choice<W>| {
            let mut support = match choice.source {
                Source::Cases(house) => position.graph.members(house),
                _ => Set::NONE,
            };
            visit_ends(&trials, &choice, |trial, end| {
                support |= trials.node(trial, end.node).proof | Set::of(end.literal.0);
            });
            Nested { choice, support, sequence: OnceCell::new() }
        };
        choices.kept().map(nested).collect()
    }
}
