//! The moves that are pending between two commits.

use super::{Board, Move};
use crate::grid::{Cell, Digit, Digits};

/// A move that has been recorded and that the next commit will count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pending {
    pub cut: Move,
    /// The index of the entry that found it.
    pub entry: u32,
    /// The size that the log shows for it.
    pub size: u8,
    pub deferred: bool,
    pub ends_instance: bool,
}

/// Records moves, and performs them unless their entry defers them.
#[derive(Debug, Default)]
pub(super) struct Moves {
    pub pending: Vec<Pending>,
    /// Whether the commit has more to do than count: a move is deferred, or may be a repeat.
    pub needs_full_commit: bool,
    /// Whether a move has been recorded since the last end of an instance.
    pub instance_open: bool,
    /// The instances of the present application.
    pub instances: u32,
    pub size: u8,
    pub defers: bool,
    entry: u32,
}

impl Moves {
    pub fn with_room() -> Moves {
        Moves { pending: Vec::with_capacity(64), ..Moves::default() }
    }

    /// Starts an application of an entry.
    #[inline(always)]
    pub fn begin(&mut self, entry: usize, size: u8, defers: bool) {
        (self.entry, self.size, self.defers, self.instances) = (entry as u32, size, defers, 0);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.pending.clear();
        (self.needs_full_commit, self.instance_open) = (false, false);
    }

    #[inline(always)]
    fn push(&mut self, cut: Move) {
        let Moves { entry, size, defers: deferred, .. } = *self;
        self.pending.push(Pending { cut, entry, size, deferred, ends_instance: false });
        self.needs_full_commit |= deferred;
        self.instance_open = true;
    }

    #[inline]
    pub fn record(&mut self, board: &mut Board, cell: Cell, digits: Digits, removes: bool) {
        let mut cut = Move { cell, digits, removes, placed: None };
        if !self.defers {
            cut.placed = board.keep(cell, cut.kept());
            // Only a cell with no digit left lets a move that was made be found again.
            self.needs_full_commit |= board.own(cell).is_empty();
        }
        self.push(cut);
    }

    /// Records a single. A digit that is not deferred must be live in the cell.
    #[inline(always)]
    pub fn place(&mut self, board: &mut Board, cell: Cell, digit: Digit) {
        if !self.defers {
            board.place_live(cell, digit);
        }
        let placed = (!self.defers).then_some(digit);
        self.push(Move { cell, digits: digit.into(), removes: false, placed });
    }

    /// Ends an instance, and tells whether there was one.
    ///
    /// Quirk: the scan, X, Y and K leave theirs open, so that the next pattern of the iteration
    /// is an instance even without a move.
    #[inline(always)]
    pub fn end_instance(&mut self) -> bool {
        let open = std::mem::take(&mut self.instance_open);
        if open && let Some(last) = self.pending.last_mut() {
            last.ends_instance = true;
            self.instances += 1;
        }
        open
    }
}
