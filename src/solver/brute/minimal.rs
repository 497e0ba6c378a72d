//! Which clues a puzzle needs. A known solution halves the work: a clue is needed if there is any
//! solution with another digit in its cell.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::candidates::Candidates;
use super::lanes::{self, Jobs};
use super::search::Search;
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Symmetry};

/// Whether a puzzle needs all of its clues; the discriminant is the counter `C1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minimality {
    Not = 0,
    Minimal = 1,
    /// Some clue can go, but no orbit of clues under the puzzle's symmetry.
    Symmetric = 2,
}

/// Quirk: the original tries no puzzle of fewer clues. It calls none minimal, and takes a clue
/// to be needed if fewer would remain.
const FEWEST_CLUES: usize = 16;

pub fn minimality(level: Level, clues: &Grid, solution: &Grid) -> Minimality {
    let pattern = clues.pattern();
    if pattern.len() < FEWEST_CLUES {
        return Minimality::Not;
    }
    let (puzzle, known) = (Candidates::of_grid(level, clues), Candidates::of_grid(level, solution));
    let mut tests =
        ClueTests { puzzle: &puzzle, clues: pattern - needed_by_swaps(clues, solution) };
    if pattern.len() == FEWEST_CLUES || lanes::run(level, &mut tests, &known).is_continue() {
        return Minimality::Minimal;
    }
    // With several solutions, blanking any clue leaves several.
    let mut search = Search::new(puzzle);
    if std::iter::from_fn(|| search.next_solution(level)).any(|found| found != known) {
        return Minimality::Minimal;
    }
    let is_superfluous = |orbit: Cells| {
        (pattern - orbit).len() >= FEWEST_CLUES
            && alternative(level, puzzle, &known, orbit).is_none()
    };
    match Symmetry::of(pattern) {
        Symmetry::NONE => Minimality::Not,
        symmetry if symmetry.orbits(pattern).any(is_superfluous) => Minimality::Not,
        _ => Minimality::Symmetric,
    }
}

/// A solution of `puzzle` with blanks in `cells` that differs from `known` in one of them.
pub fn alternative(
    level: Level,
    mut puzzle: Candidates,
    known: &Candidates,
    cells: Cells,
) -> Option<Candidates> {
    let mut search = Search::preferring(*known);
    // A branch for each cell, in which it is the last that differs.
    for cell in cells {
        puzzle.set(cell, !known.digits(cell));
        search.pending.push(puzzle);
        puzzle.set(cell, Digits::ALL);
    }
    search.next_solution(level)
}

/// The clues without which two digits could trade places in part of the solution. This takes no
/// search, and accounts for many of a minimal puzzle's clues.
fn needed_by_swaps(clues: &Grid, solution: &Grid) -> Cells {
    let mut places = [Cells::NONE; 9];
    solution.filled().for_each(|(cell, digit)| places[digit.index()] |= cell.into());
    let (given, pattern) = (clues.digits_by_unit(), clues.pattern());
    let is_needed = |&(clue, digit): &(Cell, Digit)| {
        let [row, column, block] = clue.units().map(|unit| given[unit.index()]);
        (!(row | column | block)).iter().any(|partner| {
            can_swap(clue, places[digit.index()] | places[partner.index()], pattern.without(clue))
        })
    };
    clues.filled().filter(is_needed).map(|(clue, _)| clue).collect()
}

/// Whether the chain of peers from `start` through the `places` of two digits avoids `fixed`.
fn can_swap(start: Cell, places: Cells, fixed: Cells) -> bool {
    let (mut reached, mut followed) = (Cells::from(start), Cells::NONE);
    while let Some(cell) = (reached - followed).first() {
        followed |= cell.into();
        reached |= cell.peers() & places;
        if !(reached & fixed).is_empty() {
            return false;
        }
    }
    true
}

/// A job for each clue: the puzzle with any other digit there. They break at the first that has
/// no solution, whose clue is superfluous.
struct ClueTests<'a> {
    puzzle: &'a Candidates,
    /// Those not yet started.
    clues: Cells,
}

impl Jobs for ClueTests<'_> {
    fn start(&mut self, _: usize) -> Option<Candidates> {
        let cell = self.clues.first()?;
        self.clues = self.clues.without(cell);
        let mut changed = *self.puzzle;
        changed.set(cell, !changed.digits(cell));
        Some(changed)
    }

    fn found(&mut self, _: usize, _: &Candidates) -> ControlFlow<()> {
        ControlFlow::Break(())
    }

    fn exhausted(&mut self, _: usize) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
