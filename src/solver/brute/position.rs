//! A puzzle to try one change after another on, without starting from its clues each time.

use super::candidates::Candidates;
use super::search::{Search, settled};
use crate::grid::{Cell, Digit, Puzzle};
use crate::support::cpu::level;

/// The candidates that singles and locked candidates leave. Each step that makes one gives `None`
/// if they find a contradiction.
#[derive(Clone, Copy)]
pub struct Position(Candidates);

/// What a search for two solutions finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    None,
    One(Candidates),
    /// The candidates that two of the solutions share.
    Many(Candidates),
}

impl Position {
    pub fn new(puzzle: &Puzzle) -> Option<Position> {
        Position::settled(Candidates::of_puzzle(level(), puzzle))
    }

    fn settled(candidates: Candidates) -> Option<Position> {
        settled(level(), candidates).map(Position)
    }

    pub fn assume(&self, cell: Cell, digit: Digit) -> Option<Position> {
        let mut candidates = self.0;
        candidates.set(cell, self.0.digits(cell) & digit.into());
        Position::settled(candidates)
    }

    pub fn forbid(&self, cell: Cell, digit: Digit) -> Option<Position> {
        let mut candidates = self.0;
        candidates.remove(cell, digit);
        Position::settled(candidates)
    }

    /// Those of solved cells included.
    pub fn candidates(&self) -> Candidates {
        self.0
    }

    /// Searches for two solutions with many `preferred` candidates, if it can.
    pub fn two_solutions(&self, preferred: &Candidates) -> Solutions {
        let mut search = Search::preferring(*preferred);
        search.steered = true;
        search.pending.push(self.0);
        let Some(first) = search.next_solution(level()) else { return Solutions::None };
        let second = search.next_solution(level());
        second.map_or(Solutions::One(first), |second| Solutions::Many(first & second))
    }
}
