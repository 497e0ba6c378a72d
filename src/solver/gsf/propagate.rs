//! One propagation: scan, iteration and commit, until the grid is solved, dead or stalled.

use super::order::Colon;
use super::solver::{Ending, Finish, Mode, Propagation, Solver};
use super::technique::{self, singles};
use super::{EventKind, Fault, Order};
use crate::grid::{Cell, Cells, Digits};
use crate::lang::Counter;

impl<'a, const TRACED: bool> Solver<'a, TRACED> {
    pub(super) fn propagate(&mut self, order: &'a Order, mode: Mode) -> Finish {
        self.propagation = Propagation::new(order, mode);
        let ending = self.advance().unwrap_or_else(|fault| {
            // Quirk: the trace says that the constraints gave out before it looks for a reason.
            if mode == Mode::Normal && !order.guesses() && matches!(fault, Fault::MissingDigit(_)) {
                self.report_failure(EventKind::Stuck);
            }
            self.report_failure(EventKind::Dead(fault));
            Ending::Dead
        });
        if ending == Ending::Solved {
            self.emit_at(1, || EventKind::Solved);
        }
        Finish { ending, length: self.propagation.length }
    }

    /// `-D` shows why grids fail even without `-v`.
    pub(super) fn report_failure(&mut self, kind: EventKind<'_>) {
        if TRACED && (self.settings.verbosity > 0 || self.settings.debug > 0) {
            self.emit(kind);
        }
    }

    fn advance(&mut self) -> Result<Ending, Fault> {
        loop {
            let length = self.propagation.length;
            let cut_off = length > 0 && self.mode() == Mode::Run { limit: length };
            if self.board.unsolved_places().is_empty() {
                self.propagation.length += u32::from(!cut_off);
                return self.finish_full();
            }
            self.scan(cut_off)?;
            if cut_off {
                return match self.propagation.guess_cell {
                    Some(_) => self.finish_stalled(),
                    None => Ok(Ending::Stalled),
                };
            }
            self.propagation.length += 1;
            self.counters.bump(Counter::STEPS, 1);
            self.step_is_traced = false;
            if self.iterate()? {
                self.commit();
            } else if let Some(ending) = self.settle()? {
                return Ok(ending);
            }
            self.stop_at_last_cells();
            if self.halt.is_some() {
                return Ok(Ending::Stalled);
            }
        }
    }

    /// Visits the unsolved cells. With `notes_guess`, also finds the cell to guess at.
    #[inline(always)]
    fn scan(&mut self, notes_guess: bool) -> Result<(), Fault> {
        let order = self.propagation.order;
        let next_step = self.counters.get(Counter::STEPS).wrapping_add(1);
        self.propagation.defers_all = self.is_skipped(next_step);
        self.moves.clear();
        self.begin(0, &order.entries()[0]);
        if order.scan_places() && self.propagation.start == 0 && !notes_guess {
            return singles::place_naked(&mut self.board, &mut self.moves);
        }
        self.scan_by_cell()
    }

    /// The scan, cell by cell.
    fn scan_by_cell(&mut self) -> Result<(), Fault> {
        let mut fewest = usize::MAX;
        (self.propagation.forced, self.propagation.guess_cell) = (Cells::NONE, None);
        for cell in self.board.unsolved() {
            let live = self.board.live(cell);
            match live.len() {
                0 => return Err(Fault::EmptyCell(cell)),
                1 if self.propagation.order.scan_places() => self.keep(cell, live),
                1 => self.propagation.forced |= cell.into(),
                count if count < fewest => {
                    (fewest, self.propagation.guess_cell) = (count, Some(cell))
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Applies entries until the iteration ends, and tells whether any was productive.
    #[inline(always)]
    pub(super) fn iterate(&mut self) -> Result<bool, Fault> {
        let order = self.propagation.order;
        let ungrouped = self.settings.ungrouped;
        let mut any_productive = false;
        self.findings.clear();
        for (index, entry) in order.entries().iter().enumerate().skip(self.propagation.start) {
            self.begin(index, entry);
            let productive = technique::apply(self, entry)?;
            if order.is_limited() {
                self.check_limits(entry, productive)?;
            }
            if productive {
                any_productive = true;
                self.propagation.last_productive = index;
                if entry.ends_group || (ungrouped && !entry.is_gate()) {
                    break;
                }
                if entry.colon == Some(Colon::Commit) {
                    self.commit_at_mark();
                }
                if self.flags_of(entry).single_move || self.halt.is_some() {
                    break;
                }
            } else if entry.is_gate() {
                self.propagation.start = index + 1;
            } else if entry.ends_group && !ungrouped && !self.moves.pending.is_empty() {
                break;
            }
        }
        Ok(any_productive)
    }

    /// Decides what becomes of a grid in which no entry finds anything. `None`: go on.
    fn settle(&mut self) -> Result<Option<Ending>, Fault> {
        if self.moves.pending.is_empty() && self.propagation.order.scan_places() {
            self.propagation.guess_cell = self.narrowest_cell();
        }
        if self.propagation.guess_cell.is_some() || matches!(self.mode(), Mode::Run { .. }) {
            return self.finish_stalled().map(Some);
        }
        if self.mode() == Mode::Normal && !self.propagation.forced.is_empty() {
            self.inherit_forced();
            return Ok(None);
        }
        // No cell has a choice left, but the order has not placed them all: do so, and check.
        for cell in self.board.unsolved() {
            match self.board.live(cell) {
                Digits::NONE => return Err(Fault::EmptyCell(cell)),
                live => self.board.keep(cell, live),
            };
        }
        self.finish_full().map(Some)
    }

    /// The first cell among those with the fewest candidates, on a grid without naked singles.
    fn narrowest_cell(&self) -> Option<Cell> {
        let (cells, count) = (self.board.unsolved(), |cell| self.board.live(cell).len());
        let with_two = cells.iter().find(|&cell| count(cell) == 2);
        with_two.or_else(|| cells.iter().min_by_key(|&cell| count(cell)))
    }

    /// Quirk: an order without F credits the last naked singles to its last productive entry.
    fn inherit_forced(&mut self) {
        let Propagation { order, forced, current, last_productive, .. } = self.propagation;
        self.counters.bump(Counter::INHERITED, forced.len() as u32);
        self.begin(last_productive, &order.entries()[last_productive]);
        self.moves.size = 0;
        for cell in forced {
            self.keep(cell, self.board.live(cell));
        }
        self.propagation.current = current;
        self.commit();
    }

    fn finish_full(&self) -> Result<Ending, Fault> {
        self.board.fault_when_full().map_or(Ok(()), Err)?;
        self.check_unreached_groups().map(|()| Ending::Solved)
    }

    fn finish_stalled(&self) -> Result<Ending, Fault> {
        self.board.lacking_unit().map_or(Ok(()), |unit| Err(Fault::MissingDigit(unit)))?;
        self.check_unreached_groups().map(|()| Ending::Stalled)
    }
}
