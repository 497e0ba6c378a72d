//! Where a puzzle stands in Denis Berthier's classifications.

use super::Facts;
use crate::lang::Classification;
use crate::solver::classes;

/// One question to the solver, with its answer.
#[derive(Clone, Copy)]
pub(super) struct Classified {
    question: (Classification, Option<u32>),
    value: Option<u32>,
}

impl Facts {
    /// As `classes::classify`, and `None` too unless the puzzle has exactly one solution.
    pub fn class(&self, classification: Classification, limit: Option<u32>) -> Option<u32> {
        let (solution, question) = (self.unique_solution()?, (classification, limit));
        let mut answers = self.memos().classified.borrow_mut();
        if let Some(answer) = answers.iter().find(|answer| answer.question == question) {
            return answer.value;
        }
        let value = classes::classify(classification, &self.puzzle, solution, limit);
        answers.push(Classified { question, value });
        value
    }

    /// The fewest guardians of any tridagon, or 0, if the puzzle has exactly one solution.
    pub fn tridagon(&self) -> Option<u32> {
        self.unique_solution().map(|_| classes::tridagon(&self.puzzle))
    }
}
