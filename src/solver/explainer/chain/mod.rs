//! The chain techniques, written to be read: every search is made in full, and every deduction
//! keeps its proof.

mod derivation;
pub mod forcing;
mod lead;
mod link;
mod proof;
mod rules;
pub mod simple;
mod trial;

use derivation::{End, Origin};
pub use lead::{Lead, Search};
pub use rules::{Rule, rules_of};

use super::deduction::{Candidates, Effect};
use super::difficulty::Difficulty;
use super::state::State;
use crate::grid::Digits;
use crate::solver::step::{Argument, Literal};

/// The kinds of chain, in the order that breaks a tie of difficulty and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Double,
    X,
    Y,
    Xy,
    Cell,
    Unit,
    Contradiction,
}

/// A deduction of a chain technique.
pub struct Chain {
    argument: Argument,
    ends: Vec<End>,
    rank: Rank,
    /// The number of literals in the proofs of the ends, with those of nested chains.
    size: u32,
    difficulty: Difficulty,
    effect: Effect,
    /// What it removes; for a placement, the other candidates of the cell.
    removals: Candidates,
}

impl Chain {
    /// The chain that concludes a literal, unless that would remove nothing.
    fn concluding(
        state: &State,
        conclusion: Literal,
        (argument, rank): (Argument, Rank),
        base: f64,
        ends: Vec<End>,
    ) -> Option<Chain> {
        let candidate = conclusion.candidate;
        let (cell, digit) = (candidate.cell.into(), Digits::from(candidate.digit));
        let removals = state.select(cell, if conclusion.holds { !digit } else { digit });
        let effect =
            if conclusion.holds { Effect::Place(candidate) } else { Effect::Remove(removals) };
        let size = size_of(&ends);
        let difficulty = Difficulty::of_chain(base, size);
        let chain = Chain { argument, ends, rank, size, difficulty, effect, removals };
        (!removals.is_empty()).then_some(chain)
    }

    /// Nested chains count as the same if these are: the literals of the proof of each end.
    fn identity(&self) -> Vec<Vec<Literal>> {
        self.ends.iter().map(|end| end.proof().map(|fact| fact.literal).collect()).collect()
    }
}

/// A literal that is in the proofs of two ends counts twice, but a nested chain only once.
fn size_of(ends: &[End]) -> u32 {
    let mut counted = Vec::new();
    let mut size = 0;
    for fact in ends.iter().flat_map(End::proof) {
        size += 1;
        if let Origin::Nested(chain) = &fact.origin {
            let identity = chain.identity();
            if !counted.contains(&identity) {
                counted.push(identity);
                size += chain.size;
            }
        }
    }
    size
}

/// Puts the best first. Equal ones stay in the order in which they were found.
fn sorted(mut chains: Vec<Chain>) -> Vec<Chain> {
    chains.sort_by(|a, b| {
        a.difficulty.0.total_cmp(&b.difficulty.0).then((a.size, a.rank).cmp(&(b.size, b.rank)))
    });
    chains
}
