//! `-O`: of all the moves that X, Y or K could make, only the simplest is made.

use super::rules::Conclusion;
use crate::grid::Digits;
use crate::solver::gsf::solver::{Ending, Solver};

/// Besides a smaller size, what lets a move displace a best one that does not solve the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preference {
    SizeAlone,
    /// Fewer candidates left.
    Narrower,
    /// Fewer candidates left at the same size.
    NarrowerOfSameSize,
}

/// A move of this size or more is never chosen.
const TOO_LARGE: u32 = 81;

/// The simplest of the moves considered so far. `T` is what the caller needs to make it.
pub struct BestMove<T> {
    preference: Preference,
    chosen: Option<T>,
    size: u32,
    solves: bool,
    candidates_left: u32,
}

impl<T> BestMove<T> {
    pub fn new(preference: Preference) -> BestMove<T> {
        BestMove { preference, chosen: None, size: TOO_LARGE, solves: false, candidates_left: 729 }
    }

    pub fn consider<const TRACED: bool>(
        &mut self,
        solver: &mut Solver<'_, TRACED>,
        conclusion: Conclusion,
        size: u32,
        value: T,
    ) {
        solver.propagation.serial = 0;
        solver.findings.drop_table();
        let may_be_narrower = !self.solves
            && match self.preference {
                Preference::SizeAlone => false,
                Preference::Narrower => true,
                Preference::NarrowerOfSameSize => size == self.size,
            };
        if size >= self.size && !may_be_narrower {
            return;
        }
        let (mut board, digit) = (solver.board.clone(), Digits::from(conclusion.digit));
        board.keep(conclusion.cell, if conclusion.places { digit } else { !digit });
        let order = solver.entry().inner_order().unwrap_or(solver.singles());
        let solves = solver.quiet_probe(&mut board, order) == Ending::Solved;
        let candidates_left = board.candidate_count();
        if (size < self.size && (solves || !self.solves))
            || (may_be_narrower && candidates_left < self.candidates_left)
        {
            *self = BestMove { chosen: Some(value), size, solves, candidates_left, ..*self };
        }
    }

    pub fn chosen(self) -> Option<T> {
        self.chosen.filter(|_| self.size < TOO_LARGE)
    }
}
