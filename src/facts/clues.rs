//! What becomes of the solutions when a clue is dropped or changed.

use std::collections::HashSet;

use super::Facts;
use crate::canon;
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle};
use crate::solver::brute::{self, Minimality};

/// A clue that can take other digits and leave the puzzle valid.
#[derive(Clone, Copy, Debug)]
pub struct Mutation {
    pub cell: Cell,
    pub others: Digits,
    /// How many of the puzzles so made are of a class that no earlier one has.
    pub new_classes: usize,
}

fn is_valid(puzzle: &Puzzle) -> bool {
    brute::count(puzzle, 2) == 1
}

impl Facts {
    fn without(&self, cell: Cell) -> Puzzle {
        self.puzzle.without(cell.into())
    }

    /// The clues without any one of which there is exactly one solution.
    pub fn superfluous(&self) -> Cells {
        let clues = self.puzzle.clues().pattern().iter();
        *self
            .memos()
            .superfluous
            .get_or_init(|| clues.filter(|&cell| is_valid(&self.without(cell))).collect())
    }

    /// The number of solutions without each clue, in cell order.
    pub fn solutions_without(&self) -> &[u64] {
        let clues = self.puzzle.clues().pattern().iter();
        let count = |cell| brute::count(&self.without(cell), u64::MAX);
        self.memos().solutions_without.get_or_init(|| clues.map(count).collect())
    }

    pub fn mutations(&self) -> &[Mutation] {
        self.memos().mutations.get_or_init(|| {
            let mut classes = HashSet::new();
            let mutation = |(cell, clue): (Cell, Digit)| {
                let mut mutation = Mutation { cell, others: Digits::NONE, new_classes: 0 };
                for digit in self.without(cell).candidates()[cell.index()].without(clue) {
                    let changed = self.puzzle.with_own(cell, digit.into());
                    if is_valid(&changed) {
                        let class = canon::class_key(changed.clues(), self.method.transpose);
                        mutation.others |= digit.into();
                        mutation.new_classes += usize::from(classes.insert(class));
                    }
                }
                Some(mutation).filter(|mutation| !mutation.others.is_empty())
            };
            self.puzzle.clues().filled().filter_map(mutation).collect()
        })
    }

    /// The digits on which all solutions agree; `None` if there is no solution.
    pub fn determined(&self) -> Option<&Grid> {
        let find = || {
            let first = brute::solve(&self.puzzle)?;
            let (own, mut agreed) = (self.puzzle.own_sets(), first);
            for (cell, digit) in first.restricted(!self.puzzle.clues().pattern()).filled() {
                let otherwise = || self.puzzle.with_own(cell, own[cell.index()].without(digit));
                if let Some(other) = agreed.get(cell).and_then(|_| brute::solve(&otherwise())) {
                    agreed = first.restricted(
                        agreed
                            .filled()
                            .filter(|&(at, _)| other.get(at) == first.get(at))
                            .map(|(at, _)| at)
                            .collect(),
                    );
                }
            }
            Some(agreed)
        };
        self.memos().determined.get_or_init(find).as_ref()
    }

    /// Minimality when every 9 is a clue and none may go.
    pub(super) fn octdoku_minimality(&self, solution: &Grid) -> Minimality {
        let nines: Cells = Cell::all().filter(|&cell| solution.0[cell.index()] == 9).collect();
        let pattern = self.puzzle.clues().pattern() | nines;
        let puzzle = Puzzle::from(solution.restricted(pattern));
        let spare = (pattern - nines).iter().any(|cell| is_valid(&puzzle.without(cell.into())));
        if spare { Minimality::Not } else { Minimality::Minimal }
    }
}
