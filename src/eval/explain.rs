//! `--explain`: solves a puzzle once more, one pattern at a time, and words the steps.

use super::Evaluator;
use crate::render;
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, Order};
use crate::solver::step::Walkthrough;

impl Evaluator<'_> {
    /// `order` should stop each constraint at its first pattern.
    pub fn explain(self, order: &Order) {
        let (puzzle, out) = (&self.facts.puzzle, &mut self.output.text);
        render::push_puzzle_line(puzzle.clues(), self.facts.origin().own_id(), out);
        let ending = match brute::verdict(puzzle) {
            Verdict::None => "It has no solution.".into(),
            Verdict::Many(_) => "It has several solutions, so logic cannot settle on one.".into(),
            Verdict::One(solution) => {
                let steps = gsf::steps(puzzle, &solution, order);
                render::push_steps(&Walkthrough { puzzle: puzzle.clone(), steps }, out);
                format!("Solution: {solution:?}")
            }
        };
        out.extend(ending.bytes().chain(*b"\n\n"));
    }
}
