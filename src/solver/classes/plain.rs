//! The definitions, followed word for word. It shares nothing with the fast solver.

use super::nested::Rules;
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle, Unit};

#[derive(Clone, Copy, PartialEq)]
pub struct Board {
    pub candidates: [Digits; 81],
    pub placed: Cells,
}

impl Board {
    /// The candidates of a puzzle that has a solution, after singles.
    pub fn new(puzzle: &Puzzle) -> Board {
        let board = Board { candidates: puzzle.candidates(), placed: puzzle.clues().pattern() };
        board.after_singles().unwrap()
    }

    fn with(mut self, (cell, digit): (Cell, Digit)) -> Board {
        cell.peers().iter().for_each(|peer| self.candidates[peer.index()] -= digit.into());
        self.candidates[cell.index()] &= digit.into();
        self.placed |= cell.into();
        self
    }

    /// The naked and hidden singles, or `None` at a contradiction.
    fn singles(&self) -> Option<Vec<(Cell, Digit)>> {
        let (mut singles, mut places) = (Vec::new(), [Cells::NONE; 9]);
        for (cell, digits) in Cell::all().zip(self.candidates) {
            digits.first()?;
            singles.extend(digits.single().map(|digit| (cell, digit)));
            digits.iter().for_each(|digit| places[digit.index()] |= cell.into());
        }
        for unit in Unit::all() {
            for digit in Digit::all() {
                let places = places[digit.index()] & unit.cells();
                places.first()?;
                singles.extend(places.single().map(|cell| (cell, digit)));
            }
        }
        singles.retain(|&(cell, _)| !self.placed.contains(cell));
        singles.sort();
        singles.dedup();
        Some(singles)
    }

    fn after_singles(mut self) -> Option<Board> {
        loop {
            let singles = self.singles()?;
            if singles.is_empty() {
                return Some(self);
            }
            self = singles.into_iter().fold(self, Board::with);
        }
    }

    /// Whether at most so many `singles` lead to a contradiction.
    fn is_contradicted_within(&self, singles: u32) -> bool {
        self.singles().is_none_or(|choices| {
            singles > 0
                && choices.iter().any(|&it| self.with(it).is_contradicted_within(singles - 1))
        })
    }

    /// What `rules` leave, or `None` at a contradiction. The digits of `solution` are not tried.
    pub fn apply(mut self, rules: Rules, solution: &Grid) -> Option<Board> {
        self = self.after_singles()?;
        let is_false = |trial: Board| match rules {
            Rules { braids: 0, depth: 0 } => false,
            Rules { braids, depth: 0 } => trial.is_contradicted_within(braids - 1),
            Rules { braids, depth } => {
                trial.apply(Rules { braids, depth: depth - 1 }, &Grid::EMPTY).is_none()
            }
        };
        loop {
            let before = self;
            for cell in !before.placed {
                for digit in before.candidates[cell.index()] {
                    if self.candidates[cell.index()].contains(digit)
                        && solution.get(cell) != Some(digit)
                        && is_false(self.with((cell, digit)))
                    {
                        self.candidates[cell.index()] -= digit.into();
                        self = self.after_singles()?;
                    }
                }
            }
            if self == before {
                return Some(self);
            }
        }
    }

    /// Tries each three digits in each four boxes, with each three cells of those.
    pub fn fewest_guardians(&self) -> Option<u32> {
        // Four boxes in two bands and two stacks are those outside one band and one stack.
        let outside = |left_out: usize| {
            (0..9).filter(move |block| block / 3 != left_out / 3 && block % 3 != left_out % 3)
        };
        let mut counts = Vec::new();
        for digits in (0..512).map(Digits::from_bits).filter(|digits| digits.len() == 3) {
            for boxes in (0..9).map(outside) {
                // The guardians so far, and whether an odd number of triples is diagonal.
                let mut partial = vec![(0, false)];
                for block in boxes {
                    let triples = self.triples(block, digits);
                    let extend = |&(sum, is_odd): &(u32, bool)| {
                        triples.iter().map(move |&(count, flips)| (sum + count, is_odd != flips))
                    };
                    partial = partial.iter().flat_map(extend).collect();
                }
                counts.extend(partial.iter().filter(|(_, is_odd)| *is_odd).map(|(sum, _)| sum));
            }
        }
        counts.into_iter().min()
    }

    /// The guardians of each triple of a box, and whether it is diagonal.
    fn triples(&self, block: usize, digits: Digits) -> Vec<(u32, bool)> {
        let cells: Vec<Cell> = Unit::block(block).cells().iter().collect();
        let triple = |(first, step): (usize, usize)| {
            let sets = [0, 1, 2].map(|row| cells[3 * row + (first + step * row) % 3].index());
            let sets = sets.map(|cell| self.candidates[cell]);
            let guardians = sets.iter().map(|&set| (set - digits).len() as u32).sum();
            sets.iter().all(|&set| digits.is_subset(set)).then_some((guardians, step == 1))
        };
        [(0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().filter_map(triple).collect()
    }
}
