//! Whether the placed digits alone have one solution. Y, K and t work only if they do.

use super::Board;
use crate::grid::{Grid, Puzzle};
use crate::solver::brute::{self, Verdict};

/// What a search knows about the number of solutions, so that it seldom has to count them.
#[derive(Clone, Debug, Default)]
pub(super) enum Uniqueness {
    #[default]
    Unknown,
    /// Taken to hold until the first propagation ends. Y, K and t are sound even if it does not,
    /// so a puzzle of plain clues that they solve is unique.
    Assumed { used: bool },
    /// These clues have no solution but this one, if any. That settles every grid that has them.
    Settled { clues: Grid, solution: Option<Grid> },
}

impl Uniqueness {
    pub fn holds(&mut self, board: &Board) -> bool {
        if let Uniqueness::Assumed { used } = self {
            *used = true;
            return true;
        }
        if board.clashes() > 0 {
            return false;
        }
        let placed = board.grid();
        if !matches!(self, Uniqueness::Settled { clues, .. } if is_within(clues, &placed)) {
            self.settle(&placed);
        }
        matches!(self, Uniqueness::Settled { solution: Some(solution), .. } if is_within(&placed, solution))
    }

    fn settle(&mut self, clues: &Grid) {
        *self = match brute::verdict(&Puzzle::from(*clues)) {
            Verdict::None => Uniqueness::Settled { clues: *clues, solution: None },
            Verdict::One(solution) => {
                Uniqueness::Settled { clues: *clues, solution: Some(solution) }
            }
            Verdict::Many(_) => Uniqueness::Unknown,
        };
    }

    /// Ends the assumption for an unsolved puzzle, and tells whether the work so far stands.
    pub fn confirm(&mut self, clues: &Grid) -> bool {
        match self {
            Uniqueness::Assumed { used: true } => self.settle(clues),
            Uniqueness::Assumed { used: false } => {
                *self = Uniqueness::Unknown;
                return true;
            }
            _ => return true,
        }
        matches!(self, Uniqueness::Settled { solution: Some(_), .. })
    }
}

/// Whether `whole` has every digit of `part`.
fn is_within(part: &Grid, whole: &Grid) -> bool {
    part.0
        .iter()
        .zip(&whole.0)
        .fold(true, |all, (&digit, &other)| all & ((digit == 0) | (digit == other)))
}
