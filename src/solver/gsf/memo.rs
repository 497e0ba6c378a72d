//! Remembers how probes ended. The probes of a backdoor search often run into the same grid.

use super::Order;
use super::solver::{Ending, Halt, Mode, Solver};
use crate::grid::{Cells, Digits};
use foldhash::HashMap;

/// The most grids that are remembered at a time.
const CAPACITY: usize = 4096;

/// Trials read the own sets, so equal candidates would not be enough.
type Key = [u16; 81];

#[derive(Default)]
pub(super) struct ProbeMemo {
    solved: HashMap<Key, bool>,
    /// The grids that the present probe has passed.
    trail: Vec<Key>,
    /// A probe that solves any of these cells is known to solve the grid.
    pub last_cells: Cells,
}

impl<'a, const TRACED: bool> Solver<'a, TRACED> {
    /// Whether a probe solves the board, every digit of which must be right.
    pub(super) fn probe_solves(&mut self, order: &'a Order) -> bool {
        let ending = self.propagate(order, Mode::Probe).ending;
        let solved = match self.halt.take() {
            Some(Halt::Remembered(solved)) => solved,
            _ => ending == Ending::Solved,
        };
        if let Some(memo) = &mut self.memo {
            if memo.solved.len() > CAPACITY {
                memo.solved.clear();
            }
            memo.solved.extend(memo.trail.drain(..).map(|key| (key, solved)));
        }
        solved
    }

    /// Halts the probe if it has solved one of `last_cells`.
    #[inline(always)]
    pub(super) fn stop_at_last_cells(&mut self) {
        if let Some(memo) = &self.memo
            && !memo.last_cells.is_subset(self.board.unsolved())
        {
            self.halt = Some(Halt::Remembered(true));
        }
    }

    /// Halts the probe, and says so, if an earlier one has been at this grid.
    #[inline]
    pub(super) fn is_remembered(&mut self) -> bool {
        let Some(memo) = &mut self.memo else { return false };
        if !self.moves.pending.is_empty() || self.propagation.order.is_inner() {
            return false;
        }
        let key = self.board.own_sets().map(Digits::bits);
        self.halt = memo.solved.get(&key).map(|&solved| Halt::Remembered(solved));
        memo.trail.push(key);
        self.halt.is_some()
    }
}
