//! The filled cells and the candidates of the others.

use super::deduction::{Candidates, Effect};
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Unit};
use crate::solver::step::Candidate;

/// A puzzle part of the way to its solution. Nothing in it follows by itself: a cell that is left
/// with one candidate stays open until a step fills it. A filled cell has no candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    candidates: Candidates,
    /// The same candidates, by cell.
    digits: [Digits; 81],
    open: Cells,
}

impl State {
    /// The open cells have those of their `marks` that no clue excludes.
    pub fn new(clues: &Grid, marks: &[Digits; 81]) -> State {
        let open = !clues.pattern();
        let mut state = State { candidates: Candidates::NONE, digits: [Digits::NONE; 81], open };

        let held = clues.digits_by_unit();
        for cell in open {
            let units = cell.units().into_iter();
            let digits = units.fold(marks[cell.index()], |left, unit| left - held[unit.index()]);
            state.digits[cell.index()] = digits;
            state.candidates.add_digits(cell, digits);
        }
        state
    }

    #[inline]
    pub fn open(&self) -> Cells {
        self.open
    }

    pub fn open_in(&self, unit: Unit) -> usize {
        (self.open & unit.cells()).len()
    }

    #[inline]
    pub fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    #[inline]
    pub fn digits(&self, cell: Cell) -> Digits {
        self.digits[cell.index()]
    }

    /// The digits that any of `cells` has.
    pub fn digits_in(&self, cells: Cells) -> Digits {
        cells.iter().fold(Digits::NONE, |digits, cell| digits | self.digits(cell))
    }

    #[inline]
    pub fn cells_with(&self, digit: Digit) -> Cells {
        self.candidates.cells_with(digit)
    }

    #[inline]
    pub fn places(&self, unit: Unit, digit: Digit) -> Cells {
        self.cells_with(digit) & unit.cells()
    }

    #[inline]
    pub fn cells_with_all(&self, digits: Digits) -> Cells {
        digits.iter().fold(Cells::ALL, |cells, digit| cells & self.cells_with(digit))
    }

    /// The number of candidates.
    pub fn count(&self) -> usize {
        Digit::all().map(|digit| self.cells_with(digit).len()).sum()
    }

    /// The cells of `unit` that have any of `digits`.
    pub fn places_of_any(&self, unit: Unit, digits: Digits) -> Cells {
        digits.iter().fold(Cells::NONE, |cells, digit| cells | self.places(unit, digit))
    }

    /// The cells that have more than `count` candidates, which is at most 3.
    #[inline]
    pub fn cells_with_more_than(&self, count: usize) -> Cells {
        let mut more = [Cells::NONE; 4];
        for cells in Digit::all().map(|digit| self.cells_with(digit)) {
            let [none, one, two, three] = more;
            more = [none | cells, one | none & cells, two | one & cells, three | two & cells];
        }
        more[count]
    }

    /// The cells that have from two to `most` candidates.
    #[inline]
    pub fn cells_with_two_to(&self, most: usize) -> Cells {
        self.cells_with_more_than(1) - self.cells_with_more_than(most)
    }

    /// The candidates that are one of `digits` in one of `cells`.
    pub fn select(&self, cells: Cells, digits: Digits) -> Candidates {
        let mut selected = Candidates::NONE;
        digits.iter().for_each(|digit| selected.add_cells(self.cells_with(digit) & cells, digit));
        selected
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.remove_cells(cell.into(), digit);
    }

    #[inline(always)]
    fn remove_cells(&mut self, cells: Cells, digit: Digit) {
        for cell in cells {
            self.digits[cell.index()] -= digit.into();
        }
        self.candidates.remove_cells(cells, digit);
    }

    fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.digits(cell).iter().for_each(|digit| self.remove(Candidate { cell, digit }));
        self.remove_cells(self.cells_with(digit) & cell.peers(), digit);
        self.open = self.open.without(cell);
    }

    /// Becomes a later state, which has only these candidates and open cells.
    #[inline(always)]
    pub fn advance_to(&mut self, candidates: &Candidates, open: Cells) {
        (self.open - open).iter().for_each(|cell| self.digits[cell.index()] = Digits::NONE);
        for digit in Digit::all() {
            self.remove_cells(
                (self.cells_with(digit) & open) - candidates.cells_with(digit),
                digit,
            );
        }
        (self.candidates, self.open) = (*candidates, open);
    }

    pub fn apply(&mut self, effect: &Effect) {
        match *effect {
            Effect::Place(candidate) => self.place(candidate),
            Effect::Remove(ref removals) => {
                Digit::all().for_each(|digit| self.remove_cells(removals.cells_with(digit), digit));
            }
        }
    }
}
