//! What a technique finds.

use super::difficulty::Difficulty;
use crate::grid::{Cell, Cells, Digit, Digits};
use crate::solver::step::{Candidate, Reason, Step};

/// A set of candidates: the cells for each digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidates([Cells; 9]);

impl Candidates {
    pub const NONE: Candidates = Candidates([Cells::NONE; 9]);

    #[inline]
    pub fn cells_with(&self, digit: Digit) -> Cells {
        self.0[digit.index()]
    }

    #[inline]
    pub fn add_cells(&mut self, cells: Cells, digit: Digit) {
        self.0[digit.index()] |= cells;
    }

    #[inline]
    pub fn remove_cells(&mut self, cells: Cells, digit: Digit) {
        self.0[digit.index()] -= cells;
    }

    #[inline]
    pub fn add_digits(&mut self, cell: Cell, digits: Digits) {
        digits.iter().for_each(|digit| self.add_cells(cell.into(), digit));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|cells| cells.is_empty())
    }

    /// By cell, then digit.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> + '_ {
        let cells = self.0.iter().fold(Cells::NONE, |all, &cells| all | cells);
        let all =
            cells.iter().flat_map(|cell| Digit::all().map(move |digit| Candidate { cell, digit }));
        all.filter(|each| self.cells_with(each.digit).contains(each.cell))
    }
}

/// What a step does to the state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Place(Candidate),
    Remove(Candidates),
}

/// One deduction of a technique, with its reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Deduction {
    pub difficulty: Difficulty,
    pub effect: Effect,
    pub reason: Reason,
}

impl Deduction {
    pub fn placing(difficulty: f64, cell: Cell, digit: Digit, reason: Reason) -> Deduction {
        let effect = Effect::Place(Candidate { cell, digit });
        Deduction { difficulty: Difficulty(difficulty), effect, reason }
    }

    /// A pattern that removes nothing is no deduction.
    pub fn removing(difficulty: f64, removals: Candidates, reason: Reason) -> Option<Deduction> {
        let (difficulty, effect) = (Difficulty(difficulty), Effect::Remove(removals));
        (!removals.is_empty()).then_some(Deduction { difficulty, effect, reason })
    }

    pub fn into_step(self) -> Step {
        let (placements, removals) = match self.effect {
            Effect::Place(candidate) => (vec![candidate], Vec::new()),
            Effect::Remove(removals) => (Vec::new(), removals.iter().collect()),
        };
        Step {
            difficulty: Some(self.difficulty.tenths()),
            placements,
            removals,
            reason: self.reason,
        }
    }
}
