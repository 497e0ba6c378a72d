//! The chain techniques, made fast. They find the deduction that the plain ones would choose, but
//! not its proof. Each may be asked only if all techniques before it have failed.

mod choices;
mod closure;
mod cycle;
mod forcing;
mod graph;
mod help;
mod nested;
mod patterns;
mod position;
mod reach;
mod set;
mod simple;
mod sweep;
mod tree;
mod trial;
mod trials;

use choices::{Choice, Choices, Source};
use closure::Closure;
use forcing::Outlook;
use graph::{Graph, house_of};
use help::Helper;
use nested::Lists;
use position::Position;
use reach::Reach;
use set::Set;
use sweep::Sweep;
use trials::{Store, Trials};

use super::vectorized;
use crate::solver::explainer::chain::forcing::Forcing;
use crate::solver::explainer::chain::simple::Mode;
use crate::solver::explainer::chain::{Lead, Search};
use crate::solver::explainer::deduction::{Candidates, Effect};
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::state::State;
use crate::solver::step::{Argument, Literal};

/// The chain searches of one puzzle, at the width that its candidates need.
pub enum Chains {
    Narrow(Box<Searches<4>>),
    Wide(Box<Searches<12>>),
}

impl Chains {
    pub fn new(state: &State) -> Chains {
        // One number is left spare, for lists that are written before they are counted.
        if state.count() < 256 {
            Chains::Narrow(Searches::new(state))
        } else {
            Chains::Wide(Searches::new(state))
        }
    }

    /// Moves on to a later state. Gives false if it is time to number the candidates afresh.
    pub fn follow(&mut self, state: &State) -> bool {
        match self {
            Chains::Narrow(searches) => {
                searches.follow(state, searches.position.graph.all.len() * 2 / 3)
            }
            Chains::Wide(searches) => searches.follow(state, 256),
        }
    }

    /// Some candidates of a later state that simple chains of at most difficulty `most` remove.
    pub fn refuted_within(&mut self, later: &State, most: Difficulty) -> Candidates {
        match self {
            Chains::Narrow(searches) => searches.refuted_within(later, most),
            Chains::Wide(searches) => searches.refuted_within(later, most),
        }
    }

    /// The best simple chain or cycle, or with `forcing` the best of that technique, up to level 4.
    pub fn best(&mut self, state: &State, forcing: Option<Forcing>) -> Option<Lead> {
        match self {
            Chains::Narrow(searches) => searches.best(state, forcing),
            Chains::Wide(searches) => searches.best(state, forcing),
        }
    }
}

pub struct Searches<const W: usize> {
    position: Position<W>,
    /// The same candidates, by digit.
    candidates: Candidates,
    reach: Box<Reach<W>>,
    forcing: Option<Kept<W>>,
}

/// What forcing chains keep from step to step. Each part is made when it is first needed.
struct Kept<const W: usize> {
    outlook: Box<Outlook<W>>,
    store: Store<W>,
    /// For Nishio and level 0.
    sweeps: [Option<Box<Sweep<W>>>; 2],
    /// For levels 1 to 4, by root.
    closures: [Vec<Option<Closure<W>>>; 4],
    lists: Option<Lists<W>>,
}

impl<const W: usize> Searches<W> {
    fn new(state: &State) -> Box<Self> {
        let graph = vectorized(
            #[inline(always)]
            || Graph::new(state),
        );
        Box::new(Searches {
            position: Position::new(&graph, graph.all),
            candidates: *state.candidates(),
            reach: Reach::new(),
            forcing: None,
        })
    }

    fn refuted_within(&mut self, state: &State, most: Difficulty) -> Candidates {
        let gone = self.position.graph.gone_from(state, &self.candidates);
        let position = self.position.without(gone);
        position.graph.candidates_of(self.reach.refuted_within(&position, most))
    }

    /// Gives false, and stays, if fewer than `least` candidates are left.
    fn follow(&mut self, state: &State, least: u32) -> bool {
        if self.candidates != *state.candidates() {
            let gone = self.position.graph.gone_from(state, &self.candidates);
            if (self.position.alive - gone).len() < least {
                return false;
            }
            (self.position, self.candidates) = (self.position.without(gone), *state.candidates());
        }
        true
    }

    fn best(&mut self, state: &State, forcing: Option<Forcing>) -> Option<Lead> {
        let position = &self.position;
        let mut choices = Choices::best_of_all();
        if let Some(forcing) = forcing {
            let kept = self.forcing.get_or_insert_with(|| Kept {
                outlook: Outlook::new(),
                store: Store::roomy(),
                sweeps: Default::default(),
                closures: Default::default(),
                lists: None,
            });
            let mut helper = None;
            match forcing {
                Forcing::Static => self.reach.static_outlook(position, &mut kept.outlook),
                Forcing::Nishio | Forcing::Dynamic(0) => {
                    let with_cells = forcing != Forcing::Nishio;
                    let sweep = &mut kept.sweeps[usize::from(with_cells)];
                    let sweep = sweep.get_or_insert_with(|| Sweep::new(position, with_cells));
                    sweep.settle(position, &mut kept.outlook);
                }
                Forcing::Dynamic(level) => {
                    kept.close(position, level, &mut self.reach);
                    helper = kept.lists.as_mut().map(|lists| Helper::new(state, level, lists));
                }
            }
            let mut trials = Trials::new(position, forcing, &mut kept.store, helper);
            forcing::search(&mut trials, &kept.outlook, &mut choices);
        } else if self.forcing.is_none() || self.reach.has_chain(position) {
            // Once a puzzle has needed forcing chains, there is often no simple one.
            for mode in [Mode::X, Mode::Y, Mode::Xy] {
                self.reach.search(position, mode, &mut choices);
            }
        }
        choices.best().map(|choice| lead_of(position, &choice, forcing))
    }
}

impl<const W: usize> Kept<W> {
    /// Brings the closures of `level` up to `position`, and makes the outlook from them. Those of
    /// the levels below must be up to date.
    fn close(&mut self, position: &Position<W>, level: u8, simple: &mut Reach<W>) {
        let graph = &position.graph;
        let lists = self.lists.get_or_insert_with(|| Lists::new(position));
        let (below, closures) = self.closures.split_at_mut(usize::from(level) - 1);
        let (closures, outlook) = (&mut closures[0], &mut *self.outlook);
        if level == 2 && closures.is_empty() {
            simple.static_outlook(position, outlook);
        }
        let reach = (level == 2 && closures.is_empty()).then(|| Box::new(outlook.falses));
        closures.resize_with(64 * W, || None);
        outlook.doubtful = Set::NONE;
        let mut small = Vec::new();
        vectorized(
            #[inline(always)]
            || {
                for id in position.ids() {
                    let slot = &mut closures[usize::from(id)];
                    let is_new = slot.is_none();
                    let lower = below.last().and_then(|lower| lower[usize::from(id)].as_ref());
                    let closure = slot.get_or_insert_with(|| match (level, lower) {
                        (3, Some(lower)) => lower.clone(),
                        (4, Some(lower)) => lower.without_reach(),
                        _ => Closure::new(position, reach.as_deref()),
                    });
                    let before = closure.possible();
                    let mut falses = graph.seen[id] | (graph.all - position.alive);
                    if let Some(lower) = lower {
                        falses |= graph.all - lower.possible().unwrap_or(Set::NONE);
                    }
                    closure.exclude(graph, falses, level, is_new, &mut small);
                    if level == 4 && (is_new || closure.possible() != before) {
                        closure.exclude_by_trials(graph, &mut lists.sweep, &mut lists.outlook);
                    }
                    match closure.possible() {
                        Some(possible) => outlook.falses[id] = position.alive - possible,
                        None => outlook.doubtful.insert(id),
                    }
                }
            },
        );
    }
}

fn lead_of<const W: usize>(
    position: &Position<W>,
    choice: &Choice<W>,
    forcing: Option<Forcing>,
) -> Lead {
    let candidates = &position.graph.candidates;
    let literal = |(id, holds)| Literal { candidate: candidates[id], holds };

    let effect = match choice.conclusion {
        Some((id, true)) => Effect::Place(candidates[id]),
        _ => Effect::Remove(position.graph.candidates_of(choice.removals)),
    };
    let forcing = || forcing.expect("only trials give such a source");
    let search = match choice.source {
        Source::Cycle { mode, root, .. } => Search::Cycles(mode, candidates[root]),
        Source::Chain(mode, root) => Search::Chain(mode, literal(root)),
        Source::Contradiction(root) => Search::Contradiction(forcing(), literal(root)),
        Source::Double(id) => Search::Agreements(forcing(), Argument::Double, candidates[id]),
        Source::Cases(house) => {
            let first = position.members(house).first();
            Search::Agreements(forcing(), Argument::Cases(house_of(house)), candidates[first])
        }
    };
    Lead { difficulty: choice.key.difficulty(), effect, search }
}
