//! `--explain`: solves a puzzle once more, one pattern at a time, for the explainer to word.

use super::Evaluator;
use crate::render::Explainer;
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, Optimal, Order, Settings};

impl Evaluator<'_> {
    /// `order` should stop each constraint at its first pattern.
    pub fn explain(self, order: &Order) {
        let mut explainer = Explainer::new(&self.facts.puzzle, self.facts.origin().own_id());
        let ending = match brute::verdict(&self.facts.puzzle) {
            Verdict::None => "It has no solution.".into(),
            Verdict::Many(_) => "It has several solutions, so logic cannot settle on one.".into(),
            Verdict::One(solution) => {
                let settings = Settings {
                    verbosity: 2,
                    optimal: Optimal::Size,
                    stop_before_guessing: true,
                    ..Settings::default()
                };
                let mut grid = self.facts.puzzle.clone();
                while let Some(stalled) =
                    gsf::solve(&grid, order, &settings, &mut explainer).stopped_at
                {
                    // The wrong guesses of a search would teach nothing, so only the right one is made.
                    let Some((cell, digit)) = explainer.guess(&solution) else { break };
                    grid = stalled.with_own(cell, digit.into());
                }
                format!("Solution: {solution:?}")
            }
        };
        self.output.text.extend(explainer.finish(&ending));
    }
}
