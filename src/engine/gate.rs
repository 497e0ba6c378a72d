//! The gate of Y, K and t: they work only if the placed digits alone have one solution.

use super::Board;
use crate::brute::{self, Verdict};
use crate::grid::{Grid, Puzzle};

#[derive(Clone, Debug, Default)]
pub(super) enum Gate {
    #[default]
    Unknown,
    /// Taken to be open until the first propagation ends. The gated techniques are sound without
    /// the gate, so if they solve a puzzle of plain clues, it was right to.
    Assumed { used: bool },
    /// These clues have no solution but this one, if any. That settles every grid that has them.
    Settled { clues: Grid, solution: Option<Grid> },
}

impl Gate {
    pub fn passes(&mut self, board: &Board) -> bool {
        if let Gate::Assumed { used } = self {
            *used = true;
            return true;
        }
        if board.clashes() > 0 {
            return false;
        }
        let placed = board.grid();
        if !matches!(self, Gate::Settled { clues, .. } if is_within(clues, &placed)) {
            self.settle(&placed);
        }
        matches!(self, Gate::Settled { solution: Some(solution), .. } if is_within(&placed, solution))
    }

    fn settle(&mut self, clues: &Grid) {
        *self = match brute::verdict(&Puzzle::from(*clues)) {
            Verdict::None => Gate::Settled { clues: *clues, solution: None },
            Verdict::One(solution) => Gate::Settled { clues: *clues, solution: Some(solution) },
            Verdict::Many(_) => Gate::Unknown,
        };
    }

    /// Ends the assumption for an unsolved puzzle, and tells whether the work so far stands.
    pub fn confirm(&mut self, clues: &Grid) -> bool {
        match self {
            Gate::Assumed { used: true } => self.settle(clues),
            Gate::Assumed { used: false } => {
                *self = Gate::Unknown;
                return true;
            }
            _ => return true,
        }
        matches!(self, Gate::Settled { solution: Some(_), .. })
    }
}

/// Whether `whole` has every digit of `part`.
fn is_within(part: &Grid, whole: &Grid) -> bool {
    part.0
        .iter()
        .zip(&whole.0)
        .fold(true, |all, (&digit, &other)| all & ((digit == 0) | (digit == other)))
}
