//! Trials: take one candidate away, and see where rounds of singles lead.
//!
//! Quirk: a contradiction does not stop a trial. What it goes on to place is sound all the same,
//! since only a trial that took away a true candidate gets there.

mod lanes;
mod list;
mod packing;
mod parallel;
mod plain;
mod rounds;
#[cfg(test)]
mod tests;

pub use plain::PlainTrials;

use crate::grid::{Cell, Digit};
use crate::solver::gsf::Board;
use crate::solver::gsf::solver::Solver;
use crate::support::cpu;
use parallel::ParallelTrials;

pub type Candidate = (Cell, Digit);

/// Without `digit` in `from`, it is placed in `to`: a later cell that `from` does not see.
///
/// Quirk: if that holds both ways for some digit, the pair has no one-way edge for any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrialEdge {
    pub digit: Digit,
    pub from: Cell,
    pub to: Cell,
    pub two_way: bool,
}

/// A candidate that cannot be done without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knot {
    pub candidate: Candidate,
    /// The rounds of its trial, and one.
    pub size: u32,
    /// A cell where the contradiction shows. Only plain trials look for it.
    pub witness: Option<Cell>,
}

/// The results of all trials of one board. Y reads its edges from them, and K its knots.
pub enum Trials {
    Plain(PlainTrials),
    Parallel(ParallelTrials),
}

impl Trials {
    pub fn run<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) -> Trials {
        let is_usual = solver.entry().inner.is_none() && solver.main.has(b'F');
        let parallel = (is_usual && solver.verbosity() < 2)
            .then(|| ParallelTrials::run(&solver.board, solver.main.has(b'N'), cpu::level()));
        parallel.flatten().map_or_else(|| Trials::Plain(PlainTrials::run(solver)), Trials::Parallel)
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Trials::Plain(trials) => trials.is_empty(),
            Trials::Parallel(trials) => trials.is_empty(),
        }
    }

    /// By digit, and then by their cells.
    pub fn edges(&self) -> Vec<TrialEdge> {
        match self {
            Trials::Plain(trials) => {
                let mut edges: Vec<_> = trials.edges().into_iter().map(|(edge, _)| edge).collect();
                edges.sort_by_key(|edge| edge.digit);
                edges
            }
            Trials::Parallel(trials) => trials.edges(),
        }
    }

    /// In the order of the trial list, with its repeats.
    pub fn knots(&self, board: &Board) -> Vec<Knot> {
        match self {
            Trials::Plain(trials) => trials.knots(),
            Trials::Parallel(trials) => trials.knots(board),
        }
    }
}
