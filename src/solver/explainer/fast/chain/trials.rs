//! The trials of one technique in one position, each made when it is first needed.

use super::choices::Signed;
use super::help::Helper;
use super::position::Position;
use super::set::{Id, Set, Table};
use super::trial::{End, Node, Run, Trial, UNKNOWN};
use crate::solver::explainer::chain::forcing::Forcing;
use crate::solver::explainer::fast::vectorized;

/// Space for trials, kept from one position to the next.
#[derive(Default)]
pub struct Store<const W: usize> {
    trials: Vec<Trial<W>>,
    nodes: Vec<Node<W>>,
}

impl<const W: usize> Store<W> {
    /// One that seldom has to grow, and so to move.
    pub fn roomy() -> Self {
        Store { trials: Vec::with_capacity(256 * W), nodes: Vec::with_capacity(4096 * W) }
    }
}

pub struct Trials<'a, const W: usize> {
    pub position: &'a Position<W>,
    pub forcing: Forcing,
    store: &'a mut Store<W>,
    /// Only from level 1 up.
    pub helper: Option<Helper<'a, W>>,
    /// The index of the trial of each false root, and of each true one.
    indexes: [Table<Option<u16>, W>; 2],
    /// A trial that knows nothing yet.
    blank: Trial<W>,
}

impl<'a, const W: usize> Trials<'a, W> {
    pub fn new(
        position: &'a Position<W>,
        forcing: Forcing,
        store: &'a mut Store<W>,
        helper: Option<Helper<'a, W>>,
    ) -> Self {
        store.trials.clear();
        store.nodes.clear();
        let mut blank = Trial {
            known: [Set::NONE; 2],
            carriers: Set::NONE,
            node_of: Table::filled(0),
            falses: Table::filled(0),
            first_node: 0,
            cut: None,
            contradiction: None,
        };
        position.ids().for_each(|id| blank.node_of[id] = UNKNOWN);
        Trials { position, forcing, store, helper, indexes: [Table::filled(None); 2], blank }
    }

    /// The trial of `root`, if it has been made.
    #[inline(always)]
    pub fn made(&self, (id, holds): Signed) -> Option<&Trial<W>> {
        self.indexes[usize::from(holds)][id].map(|index| &self.store.trials[usize::from(index)])
    }

    /// The trial of `root`, which must have been made.
    #[inline(always)]
    pub fn of(&self, root: Signed) -> &Trial<W> {
        self.made(root).expect("the trial has been made")
    }

    /// Makes the trial of `root`, in place of any that there was. Without rules, it is cut short
    /// where all literals to come have proofs of more than `limit`. With rules, it stops when the
    /// `goal` is false, or where all to come is of no use to a deduction of that size.
    pub fn make(&mut self, root @ (id, holds): Signed, limit: u32, goal: Set<W>) {
        let Store { trials, nodes } = &mut *self.store;
        self.indexes[usize::from(holds)][id] = Some(trials.len() as u16);
        let (position, forcing, helper, blank) =
            (self.position, self.forcing, &mut self.helper, &self.blank);
        vectorized(
            #[inline(always)]
            || {
                trials.extend_from_slice(std::slice::from_ref(blank));
                let mut run = Run::new(position, trials.last_mut().expect("it was added"), nodes);
                run.assume(root, forcing);
                let mut progress = Default::default();
                loop {
                    // A rule can join small proofs long after, so with rules all literals count.
                    run.propagate(forcing, if helper.is_some() { u32::MAX } else { limit });
                    let Some(helper) = helper else { return };
                    let is_over =
                        run.trial.contradiction.is_some() || goal.is_subset(run.trial.known[0]);
                    if is_over || !helper.help(&mut run, &mut progress, limit) {
                        return;
                    }
                }
            },
        );
    }

    #[inline(always)]
    pub fn node(&self, trial: &Trial<W>, index: u16) -> &Node<W> {
        &self.store.nodes[trial.first_node + usize::from(index)]
    }

    /// The number of literals in the proof of an end.
    #[inline(always)]
    pub fn literals(&self, trial: &Trial<W>, end: End) -> u32 {
        self.node(trial, end.node).size + u32::from(!end.literal.1)
    }

    /// The size of the nested chains in the proofs of some ends. Above `limit` it may be too low.
    #[inline(always)]
    pub fn nested_part(&self, ends: &[(&Trial<W>, End)], limit: u32) -> u32 {
        let Some(helper) = &self.helper else { return 0 };
        let (mut chains, mut at_least) = (Vec::with_capacity(64), 0);
        for &(trial, end) in ends {
            let start = chains.len();
            let carriers =
                (self.node(trial, end.node).proof | Set::of(end.literal.0)) & trial.carriers;
            chains.extend(
                carriers.iter().filter_map(|id| self.node(trial, trial.node_of[id]).nested),
            );
            at_least = helper.size_of_different(chains[start..].iter().copied()).max(at_least);
            if at_least > limit {
                return at_least;
            }
        }
        helper.size_of_distinct(&self.position.graph, chains, limit)
    }

    /// The candidates of the proof of an end, in Explainer's order. It is for trials without rules.
    pub fn sequence(&self, trial: &Trial<W>, end: End) -> Vec<Id> {
        let mut sequence = vec![end];
        let mut at = 0;
        while let Some(&End { literal: (_, holds), node }) = sequence.get(at) {
            let (id, taken, house) = self.node(trial, node).link;
            let mut parents = Vec::new();
            if !holds && node != 0 {
                parents.push(End { literal: (id, true), node });
            } else if holds && taken != id {
                let others = self.position.members(house) - Set::of(id);
                let ids = std::iter::once(taken).chain(others.iter());
                parents.extend(ids.map(|id| trial.end((id, false))));
            }
            for parent in parents {
                if sequence.iter().all(|earlier| earlier.literal != parent.literal) {
                    sequence.push(parent);
                }
            }
            at += 1;
        }
        sequence.iter().map(|end| end.literal.0 * 2 + Id::from(end.literal.1)).collect()
    }
}

impl<const W: usize> Trial<W> {
    #[inline(always)]
    pub fn knows(&self, (id, holds): Signed) -> bool {
        self.known[usize::from(holds)].contains(id)
    }

    /// A known literal.
    #[inline(always)]
    pub fn end(&self, literal: Signed) -> End {
        End { literal, node: self.node_of[literal.0] }
    }

    /// Ascends with the true literals, then the false ones, in the order in which they became known.
    #[inline(always)]
    pub fn order_of(&self, (id, holds): Signed) -> u16 {
        if holds {
            return self.node_of[id];
        }
        let position = self.falses.as_slice().iter().position(|&other| other == id);
        1 << 15 | position.expect("the literal is known") as u16
    }
}
