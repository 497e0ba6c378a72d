//! Counts and finds solutions by any means, fast. It keeps none of the original's counters.
//!
//! Which solutions are found, and in what order, depends on the puzzle alone: not on the
//! processor, nor on the other puzzles of a batch.

mod bulk;
mod candidates;
mod count;
mod guess;
mod lanes;
mod minimal;
mod pairs;
mod position;
mod sat;
mod search;
mod shape;
mod singles;
mod sweep;
#[cfg(test)]
mod tests;
mod trials;

use std::ops::ControlFlow;

pub use candidates::{Candidate, Candidates, Members};
use count::Counter;
pub use minimal::Minimality;
pub use pairs::paired;
pub use position::{Position, Solutions};
use search::Search;
pub use trials::{Trial, TrialLanes, apply_singles};

use crate::grid::{Cells, Grid, Puzzle};
use crate::support::cpu::level;
use crate::support::thread_budget::ThreadBudget;

/// Whether a puzzle has no solution, one, or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    None,
    One(Grid),
    /// Holds any one of the solutions.
    Many(Grid),
}

fn solutions(puzzle: &Puzzle) -> impl Iterator<Item = Candidates> {
    let level = level();
    let mut search = Search::new(Candidates::of_puzzle(level, puzzle));
    std::iter::from_fn(move || search.next_solution(level))
}

fn grids(puzzle: &Puzzle) -> impl Iterator<Item = Grid> {
    solutions(puzzle).map(|solution| solution.to_grid(level()))
}

/// Any one solution.
pub fn solve(puzzle: &Puzzle) -> Option<Grid> {
    grids(puzzle).next()
}

pub fn verdict(puzzle: &Puzzle) -> Verdict {
    let mut grids = grids(puzzle);
    match grids.next() {
        None => Verdict::None,
        Some(first) if grids.next().is_some() => Verdict::Many(first),
        Some(only) => Verdict::One(only),
    }
}

/// The verdict of each puzzle. From some dozens on, this is much faster than one by one.
pub fn verdicts(puzzles: &[&Puzzle]) -> Vec<Verdict> {
    bulk::verdicts(level(), puzzles)
}

/// The number of solutions, or `limit` if that is less.
pub fn count(puzzle: &Puzzle, limit: u64) -> u64 {
    /// Up to this many are sooner visited one by one than counted with a cache.
    const FEW: u64 = 256;
    let few = (1..=limit.min(FEW)).zip(solutions(puzzle)).count() as u64;
    if few < FEW || few == limit {
        return few;
    }
    Counter::new().count(level(), &Candidates::of_puzzle(level(), puzzle), limit)
}

/// The same, but a long count is split over `threads`.
pub fn count_on_threads(puzzle: &Puzzle, limit: u64, threads: &ThreadBudget) -> u64 {
    /// About two milliseconds' worth. Fewer do not repay the start of a thread.
    const MANY: u64 = 20_000;
    let first_limit = if threads.total() > 1 { limit.min(MANY) } else { limit };
    let first = count(puzzle, first_limit);
    if first < first_limit || first == limit {
        return first;
    }
    count::count_in_parts(level(), Candidates::of_puzzle(level(), puzzle), limit, threads)
}

/// Visits every solution, in no particular order.
pub fn each_solution(puzzle: &Puzzle, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) {
    let _ = grids(puzzle).try_for_each(|solution| visit(&solution));
}

/// A solution other than `known`.
pub fn other_solution(puzzle: &Puzzle, known: &Grid) -> Option<Grid> {
    grids(puzzle).find(|solution| solution != known)
}

/// A solution of `puzzle` with blanks in `cells` that differs from `solution` in one of them.
pub fn alternative(puzzle: &Puzzle, solution: &Grid, cells: Cells) -> Option<Grid> {
    let level = level();
    let known = Candidates::of_grid(level, solution);
    let found = minimal::alternative(level, Candidates::of_puzzle(level, puzzle), &known, cells);
    found.map(|found| found.to_grid(level))
}

/// Whether `solution`, the only one of `puzzle`, is still the only one with blanks in `cells`.
pub fn can_drop(puzzle: &Puzzle, solution: &Grid, cells: Cells) -> bool {
    alternative(puzzle, solution, cells).is_none()
}

/// The minimality of `clues`, of which `solution` is a solution, though perhaps not the only one.
pub fn minimality(clues: &Grid, solution: &Grid) -> Minimality {
    minimal::minimality(level(), clues, solution)
}
