//! How a person would solve the puzzle: its steps, its level and its hardest technique.

use super::Facts;
use crate::lang::Technique;
use crate::solver::brute::{self, Verdict};
use crate::solver::explainer::{Path, Rater};
use crate::solver::gsf::{self, Order};
use crate::solver::step::{Level, Pencilmarks, Walkthrough};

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
            let (steps, is_cut_short) = match guide {
                Guide::Explainer { limit } => {
                    let mut path = Path::new(&puzzle, &solution);
                    (path.by_ref().take(*limit).collect(), !path.is_solved())
                }
                Guide::Constraints(order) => (gsf::steps(&puzzle, &solution, order), false),
            };
            Some(Walkthrough { puzzle, solution: (!is_cut_short).then_some(solution), steps })
        };
        self.memos().walkthrough.get_or_init(find).as_ref()
    }

    /// `None` for a full grid, and unless there is exactly one solution.
    pub fn level(&self) -> Option<Level> {
        self.explainer(Rater::er).and_then(Level::of)
    }

    /// The technique of the first step that is as hard as any.
    pub fn hardest(&self) -> Option<Technique> {
        let find = || {
            let (rating, solution) = (self.explainer(Rater::er)?, brute::solve(&self.puzzle)?);
            let mut marks = Pencilmarks::of_puzzle(&self.puzzle);
            Path::new(&self.puzzle, &solution).find_map(|step| {
                let technique = (step.difficulty == Some(rating)).then(|| step.technique(&marks));
                marks.apply(&step);
                technique
            })
        };
        *self.memos().hardest.get_or_init(find)
    }
}
