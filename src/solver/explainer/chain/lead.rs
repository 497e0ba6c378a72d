//! A chain of which only the outcome is known, and where to look for its proof.

use super::forcing::Trials;
use super::simple::{self, Mode};
use super::{Chain, sorted};
use crate::solver::explainer::chain::forcing::Forcing;
use crate::solver::explainer::deduction::Effect;
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::state::State;
use crate::solver::step::{Argument, Candidate, Literal};

/// The best deduction of a chain technique, without its proof. That is all that a rating needs.
#[derive(Clone, Debug)]
pub struct Lead {
    pub difficulty: Difficulty,
    pub effect: Effect,
    /// It is the best deduction of this search too.
    pub search: Search,
}

/// One of the many searches that a chain technique makes.
#[derive(Clone, Copy, Debug)]
pub enum Search {
    Cycles(Mode, Candidate),
    Chain(Mode, Literal),
    Contradiction(Forcing, Literal),
    Agreements(Forcing, Argument, Candidate),
}

impl Lead {
    /// Makes that one search again, in the state in which the lead was found.
    pub fn follow(&self, state: &State) -> Chain {
        let found = match self.search {
            Search::Cycles(mode, candidate) => simple::cycles(state, mode, candidate),
            Search::Chain(mode, root) => Vec::from_iter(simple::chain(state, mode, root)),
            Search::Contradiction(forcing, root) => {
                Vec::from_iter(Trials::new(state, forcing).contradiction(root))
            }
            Search::Agreements(forcing, argument, candidate) => {
                Trials::new(state, forcing).agreements(argument, candidate)
            }
        };
        let chain = sorted(found).into_iter().next().expect("the search has found it before");
        debug_assert_eq!((chain.difficulty, chain.effect), (self.difficulty, self.effect));
        chain
    }
}
