//! Figures that can be read off a grid without solving it.

use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle, Unit};
use crate::solver::gsf::advanced::{Candidate, Candidates, Tuples};

/// The candidates of a puzzle's open cells.
pub struct Shape<'a> {
    clues: &'a Grid,
    /// Empty for a clue.
    candidates: [Digits; 81],
}

/// Candidates of which exactly one is right.
pub type Tuple = Vec<Candidate>;

impl<'a> Shape<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Shape<'a> {
        let mut candidates = puzzle.candidates();
        for cell in puzzle.clues().pattern() {
            candidates[cell.index()] = Digits::NONE;
        }
        Shape { clues: puzzle.clues(), candidates }
    }

    /// How many open cells have `count` candidates, which is at least 1.
    pub fn cells_with(&self, count: usize) -> usize {
        self.candidates.iter().filter(|set| set.len() == count).count()
    }

    /// The fewest candidates above 1 that a cell has, or 9 if none has.
    pub fn fewest_candidates(&self) -> usize {
        (2..9).find(|&count| self.cells_with(count) > 0).unwrap_or(9)
    }

    /// How many cells have `digit` as one of several candidates.
    pub fn undecided_cells(&self, digit: Digit) -> usize {
        self.candidates.iter().filter(|set| set.len() > 1 && set.contains(digit)).count()
    }

    fn places(&self, digit: Digit) -> Cells {
        Cell::all().filter(|cell| self.candidates[cell.index()].contains(digit)).collect()
    }

    /// The cells in which `digit` is a clue.
    pub fn clues_of(&self, digit: Digit) -> Cells {
        Cell::all().filter(|&cell| self.clues.get(cell) == Some(digit)).collect()
    }

    /// The candidates of a cell, and the places of a digit in a unit, where there are several:
    /// by size, then cells before units. A line counts only if its places span boxes.
    pub fn tuples(&self) -> Vec<Tuple> {
        let candidates = Candidates::new(self.candidates);
        let tuples = Tuples::new(&candidates);
        let members = (2..=9).flat_map(|degree| tuples.of_degree(degree));
        members.map(|nodes| nodes.iter().map(|&node| candidates.get(node)).collect()).collect()
    }

    /// The clues, the cells with one candidate, and the members of all `tuples`.
    pub fn members(&self, tuples: &[Tuple]) -> usize {
        self.clues.count() + self.cells_with(1) + tuples.iter().map(Vec::len).sum::<usize>()
    }

    /// The ways to place all nine of `digit` on its clues and candidates.
    pub fn templates(&self, digit: Digit) -> usize {
        fn count(row: usize, allowed: Cells) -> usize {
            if row == 9 {
                return 1;
            }
            let choices = (allowed & Unit::row(row).cells()).iter();
            choices.map(|cell| count(row + 1, allowed - cell.peers())).sum()
        }
        count(0, self.places(digit) | self.clues_of(digit))
    }
}

/// The unavoidable sets of four cells: top left, top right, bottom left, bottom right.
pub fn unavoidable_rectangles(solution: &Grid) -> Vec<[Cell; 4]> {
    let mut found = Vec::new();
    for first in Cell::all() {
        for last in
            Cell::all().filter(|last| last.row() > first.row() && last.column() > first.column())
        {
            let (right, below) =
                (Cell::at(first.row(), last.column()), Cell::at(last.row(), first.column()));
            let in_two_boxes = first.block() == right.block() || first.block() == below.block();
            if in_two_boxes
                && solution.get(first) == solution.get(last)
                && solution.get(right) == solution.get(below)
            {
                found.push([first, right, below, last]);
            }
        }
    }
    found
}
