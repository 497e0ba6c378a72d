//! The chain techniques, made fast. They find the deduction that the plain ones would choose, but
//! not its proof. Each may be asked only if all techniques before it have failed.

mod choices;
mod closure;
mod cycle;
mod forcing;
mod graph;
mod help;
mod kept;
mod nested;
mod outlook;
mod patterns;
mod position;
mod reach;
mod set;
mod simple;
mod sweep;
mod tally;
mod tree;
mod trial;
mod trials;

use choices::{Choice, Choices, Source};
use graph::{Graph, house_of};
use kept::Kept;
use position::Position;
use reach::Reach;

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

/// The latest state, and the searches in it.
pub struct Searches<const W: usize> {
    position: Position<W>,
    /// The same candidates, by digit.
    candidates: Candidates,
    reach: Reach<W>,
    forcing: Option<Kept<W>>,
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
            self.forcing.get_or_insert_with(Kept::new).search(
                state,
                position,
                forcing,
                &mut self.reach,
                &mut choices,
            );
        } else if self.forcing.is_none() || self.reach.has_chain(position) {
            // Once a puzzle has needed forcing chains, there is often no simple one.
            for mode in [Mode::X, Mode::Y, Mode::Xy] {
                self.reach.search(position, mode, &mut choices);
            }
        }
        choices.best().map(|choice| lead_of(position, &choice, forcing))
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
