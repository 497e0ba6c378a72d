//! A puzzle's steps in order, and the candidates that each is found in.

use super::{Candidate, House, Step};
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle};

/// The steps that lead from a puzzle to its solution, or the first of them. Each one is found in
/// the candidates that those before it have left.
#[derive(Clone, Debug)]
pub struct Walkthrough {
    pub puzzle: Puzzle,
    /// Steps that were cut short, as a hint is, keep it back.
    pub solution: Option<Grid>,
    pub steps: Vec<Step>,
}

impl Walkthrough {
    /// Each step, with the filled cells and the candidates as they stand before it.
    pub fn positions(&self) -> impl Iterator<Item = (Grid, Pencilmarks, &Step)> {
        let (mut grid, mut marks) = (*self.puzzle.clues(), Pencilmarks::of_puzzle(&self.puzzle));
        self.steps.iter().map(move |step| {
            let before = (grid, marks.clone(), step);
            step.placements.iter().for_each(|placed| grid.set(placed.cell, placed.digit));
            marks.apply(step);
            before
        })
    }
}

/// The candidates of the open cells, as the reader of a walkthrough has them pencilled in. A filled
/// cell has none, and a cell with one candidate is open until a step fills it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pencilmarks(pub [Digits; 81]);

impl Pencilmarks {
    pub fn of_puzzle(puzzle: &Puzzle) -> Pencilmarks {
        let mut sets = puzzle.candidates();
        puzzle.clues().pattern().iter().for_each(|cell| sets[cell.index()] = Digits::NONE);
        Pencilmarks(sets)
    }

    pub fn of(&self, cell: Cell) -> Digits {
        self.0[cell.index()]
    }

    pub fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.of(cell).contains(digit)
    }

    /// The cells of `cells` that have `digit`.
    pub fn places(&self, digit: Digit, cells: Cells) -> Cells {
        cells.iter().filter(|&cell| self.of(cell).contains(digit)).collect()
    }

    /// The candidates of a cell, or those of `digit` in a unit.
    pub fn members(
        &self,
        house: House,
        digit: Digit,
    ) -> impl Iterator<Item = Candidate> + Clone + use<> {
        let (cells, digits) = match house {
            House::Cell(cell) => (cell.into(), self.of(cell)),
            House::Unit(unit) => (self.places(digit, unit.cells()), digit.into()),
        };
        cells.iter().flat_map(move |cell| digits.iter().map(move |digit| Candidate { cell, digit }))
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.0[cell.index()] = Digits::NONE;
        cell.peers().iter().for_each(|peer| self.0[peer.index()] -= digit.into());
    }

    pub fn apply(&mut self, step: &Step) {
        for &Candidate { cell, digit } in &step.removals {
            self.0[cell.index()] -= digit.into();
        }
        step.placements.iter().for_each(|&placed| self.place(placed));
    }
}
