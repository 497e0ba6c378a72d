//! How a person would solve the puzzle: its steps, its level and its hardest technique.

use super::Facts;
use crate::solver::brute::{self, Verdict};
use crate::solver::explainer::{Path, Rater};
use crate::solver::gsf::{self, Order};
use crate::solver::step::{Level, Walkthrough};

/// Whose steps a walkthrough takes.
pub enum Guide {
    /// Sudoku Explainer's, up to so many (`--steps`).
    Explainer { limit: usize },
    /// Those of an order that stops each constraint at its first pattern (`--explain`).
    Constraints(Order),
}

impl Facts {
    /// `None` unless the puzzle has exactly one solution. A run has only one guide.
    pub fn walkthrough(&self, guide: &Guide) -> Option<&Walkthrough> {
        let find = || {
            let puzzle = self.puzzle.clone();
            let Verdict::One(solution) = brute::verdict(&puzzle) else { return None };
            let steps = match guide {
                Guide::Explainer { limit } => Path::new(&puzzle, &solution).take(*limit).collect(),
                Guide::Constraints(order) => gsf::steps(&puzzle, &solution, order),
            };
            Some(Walkthrough { puzzle, solution, steps })
        };
        self.memos().walkthrough.get_or_init(find).as_ref()
    }

    /// `None` for a full grid, and unless there is exactly one solution.
    #[allow(dead_code)]
    pub fn level(&self) -> Option<Level> {
        let Verdict::One(solution) = brute::verdict(&self.puzzle) else { return None };
        Level::of(Rater::new(&self.puzzle, &solution).er())
    }
}
