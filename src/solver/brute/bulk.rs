//! The verdicts of many puzzles at once.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::Verdict;
use super::candidates::Candidates;
use super::lanes::{self, Jobs};
use crate::grid::Puzzle;

pub fn verdicts(level: Level, puzzles: &[&Puzzle]) -> Vec<Verdict> {
    let mut batch = Batch { level, puzzles, verdicts: vec![Verdict::None; puzzles.len()] };
    let _ = lanes::run(level, &mut batch, &Candidates::NONE);
    batch.verdicts
}

struct Batch<'a> {
    level: Level,
    puzzles: &'a [&'a Puzzle],
    verdicts: Vec<Verdict>,
}

impl Jobs for Batch<'_> {
    fn start(&mut self, job: usize) -> Option<Candidates> {
        self.puzzles.get(job).map(|puzzle| Candidates::of_puzzle(self.level, puzzle))
    }

    fn found(&mut self, job: usize, solution: &Candidates) -> ControlFlow<()> {
        let verdict = &mut self.verdicts[job];
        if let Verdict::One(first) = *verdict {
            *verdict = Verdict::Many(first);
            return ControlFlow::Break(());
        }
        *verdict = Verdict::One(solution.to_grid(self.level));
        ControlFlow::Continue(())
    }

    fn exhausted(&mut self, _: usize) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
