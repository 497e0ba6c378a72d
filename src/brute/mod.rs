//! Counts and finds solutions by any means, fast. It keeps no counters.

mod search;

use std::ops::ControlFlow;

use crate::grid::{Cells, Grid, Puzzle, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    None,
    One(Grid),
    /// Holds any one of the solutions.
    Many(Grid),
}

/// Whether a puzzle needs all of its clues; the discriminant is the counter `C1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minimality {
    Not = 0,
    Minimal = 1,
    /// Some clue can go, but no orbit of clues under the puzzle's symmetry.
    Symmetric = 2,
}

/// Any one solution.
pub fn solve(puzzle: &Puzzle) -> Option<Grid> {
    search::each(puzzle, &mut |solution| ControlFlow::Break(*solution)).break_value()
}

pub fn verdict(puzzle: &Puzzle) -> Verdict {
    let mut verdict = Verdict::None;
    each_solution(puzzle, |solution| {
        if let Verdict::One(first) = verdict {
            verdict = Verdict::Many(first);
            return ControlFlow::Break(());
        }
        verdict = Verdict::One(*solution);
        ControlFlow::Continue(())
    });
    verdict
}

/// The verdict of each puzzle.
pub fn verdicts(puzzles: &[&Puzzle]) -> Vec<Verdict> {
    puzzles.iter().map(|puzzle| verdict(puzzle)).collect()
}

/// The number of solutions, or `limit` if that is less.
pub fn count(puzzle: &Puzzle, limit: u64) -> u64 {
    let mut found = 0;
    each_solution(puzzle, |_| {
        found += 1;
        if found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    found.min(limit)
}

/// Visits every solution, in no particular order.
pub fn each_solution(puzzle: &Puzzle, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) {
    let _ = search::each(puzzle, &mut visit);
}

/// A solution other than `known`.
pub fn other_solution(puzzle: &Puzzle, known: &Grid) -> Option<Grid> {
    let mut visit = |solution: &Grid| {
        if solution == known { ControlFlow::Continue(()) } else { ControlFlow::Break(*solution) }
    };
    search::each(puzzle, &mut visit).break_value()
}

/// Whether `solution`, the only one of `puzzle`, is still the only one with blanks in `cells`.
pub fn can_drop(puzzle: &Puzzle, solution: &Grid, cells: Cells) -> bool {
    other_solution(&puzzle.without(cells), solution).is_none()
}

/// The minimality of `clues`, of which `solution` is a solution, though perhaps not the only one.
pub fn minimality(clues: &Grid, solution: &Grid) -> Minimality {
    // Quirk: the original tries no puzzle of fewer than 16 clues.
    const FEWEST_CLUES: usize = 16;
    let (puzzle, pattern) = (Puzzle::from(*clues), clues.pattern());
    let is_spare = |cells: Cells| {
        (pattern - cells).len() >= FEWEST_CLUES && can_drop(&puzzle, solution, cells)
    };
    if pattern.len() < FEWEST_CLUES {
        return Minimality::Not;
    }
    if !pattern.iter().any(|cell| is_spare(cell.into())) {
        return Minimality::Minimal;
    }
    let symmetry = Symmetry::of(pattern);
    if symmetry == Symmetry::NONE || symmetry.orbits(pattern).any(is_spare) {
        Minimality::Not
    } else {
        Minimality::Symmetric
    }
}
