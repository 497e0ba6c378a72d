//! Sudoku Explainer's view of a puzzle.

use std::cell::RefCell;

use super::Facts;
use crate::solver::explainer::Rater;

impl Facts {
    /// Asks the rater of the puzzle, if that has exactly one solution. It keeps what it has solved.
    pub fn explainer<T>(&self, ask: impl FnOnce(&mut Rater) -> T) -> Option<T> {
        let new =
            || Some(Box::new(RefCell::new(Rater::new(&self.puzzle, self.unique_solution()?))));
        let rater = self.memos().explainer.get_or_init(new).as_ref()?;
        Some(ask(&mut rater.borrow_mut()))
    }
}
