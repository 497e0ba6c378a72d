//! The state of one search, and what it offers to the techniques.

use super::Settings;
use super::chain::GraphCache;
use super::limits::Limits;
use super::memo::ProbeMemo;
use super::moves::Moves;
use super::order::Entry;
use super::outcome::Listener;
use super::technique::Findings;
use super::uniqueness::Uniqueness;
use super::{Board, Counters, Event, EventKind, Flags, GroupFigures, Optimal, Order, Record};
use crate::grid::{Cell, Cells, Digits};
use crate::lang::Counter;

/// What a propagation is for, which decides how its moves are made and counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// The puzzle itself, or the grid after a guess.
    Normal,
    /// A look-ahead, which defers nothing and is not logged.
    Probe,
    /// A proposition: a probe that does defer, and ends after `limit` iterations unless that is 0.
    Run { limit: u32 },
}

/// How a propagation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Solved,
    /// The board has a contradiction, or a group has broken its limits.
    Dead,
    /// No entry finds a move, or the search was halted.
    Stalled,
}

/// The result of a propagation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finish {
    pub ending: Ending,
    /// Its iterations. The scan that finds the board full counts as one.
    pub length: u32,
}

/// Why a search ends early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// It has all the solutions that are wanted.
    Satisfied,
    /// `-E` or `-kiN` wants the grid as it is.
    Listed,
    /// `-Kp` or `-Kd` has stopped it.
    Stuck,
    /// An earlier probe has been here, and this is whether it solved the grid.
    Remembered(bool),
}

/// A technique has found that the grid has no solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contradiction;

/// One propagation: the iterations of an order on a board, until that is solved, dead or stalled.
/// It holds what one iteration leaves for the next.
pub(super) struct Propagation<'a> {
    pub order: &'a Order,
    pub mode: Mode,
    /// The entry that iterations start at: the first, or the one after the last gate passed.
    pub start: usize,
    /// The entry being applied.
    pub current: usize,
    pub last_productive: usize,
    pub length: u32,
    /// Whether this iteration defers every move, whatever its entries say.
    pub defers_all: bool,
    /// The cells with one candidate, if the scan does not place them.
    pub forced: Cells,
    /// The cell to guess at, once the propagation has stalled.
    pub guess_cell: Option<Cell>,
    /// Numbers the fish, cycles and knots.
    pub serial: u32,
    pub limits: Limits,
}

impl<'a> Propagation<'a> {
    pub fn new(order: &'a Order, mode: Mode) -> Propagation<'a> {
        Propagation {
            order,
            mode,
            start: 0,
            current: 0,
            last_productive: 0,
            length: 0,
            defers_all: false,
            forced: Cells::NONE,
            guess_cell: None,
            serial: 0,
            limits: Limits::default(),
        }
    }
}

/// The search of one puzzle: its board, the counters so far, and the propagation under way. A
/// technique reads the board and records its moves here, and the commit counts them.
///
/// With `TRACED` false, everything that only serves the trace is compiled out.
pub(super) struct Solver<'a, const TRACED: bool> {
    pub settings: &'a Settings,
    pub board: Board,
    pub counters: Counters,
    /// 1 before any guess.
    pub depth: u32,
    /// Whether a probe has made a commit.
    pub probed: bool,
    pub main: &'a Order,
    pub listener: &'a mut dyn Listener,
    pub propagation: Propagation<'a>,
    pub moves: Moves,
    pub findings: Findings,
    pub uniqueness: Uniqueness,
    pub memo: Option<ProbeMemo>,
    pub graphs: Option<Box<GraphCache>>,
    /// Whether only F and N have made moves so far.
    pub in_opening: bool,
    pub log: Vec<Record>,
    pub logged_batches: u32,
    /// Whether the trace has shown moves since the last iteration began.
    pub step_is_traced: bool,
    pub figures: GroupFigures,
    /// The instances of each entry so far, if the log is kept.
    pub credits: Vec<u32>,
    pub halt: Option<Halt>,
    /// The scopes whose moves P or t has deferred for good, and whether it cleared their S flag.
    deferred_scopes: Vec<(usize, bool)>,
    muted: bool,
}

impl<'a, const TRACED: bool> Solver<'a, TRACED> {
    #[inline(always)]
    pub fn new(
        board: Board,
        main: &'a Order,
        settings: &'a Settings,
        listener: &'a mut dyn Listener,
    ) -> Self {
        Solver {
            settings,
            board,
            counters: Counters::default(),
            depth: 1,
            probed: false,
            main,
            listener,
            propagation: Propagation::new(main, Mode::Normal),
            moves: Moves::with_room(),
            findings: Findings::default(),
            uniqueness: Uniqueness::default(),
            memo: None,
            graphs: None,
            in_opening: true,
            log: Vec::new(),
            logged_batches: 0,
            step_is_traced: false,
            figures: GroupFigures::default(),
            credits: vec![0; if settings.keep_log { main.entries().len() } else { 0 }],
            halt: None,
            deferred_scopes: Vec::new(),
            muted: false,
        }
    }

    #[inline]
    pub fn mode(&self) -> Mode {
        self.propagation.mode
    }

    #[inline]
    pub fn entry(&self) -> &'a Entry {
        &self.propagation.order.entries()[self.propagation.current]
    }

    /// The flags of the entry being applied.
    #[inline]
    pub fn flags(&self) -> Flags {
        self.flags_of(self.entry())
    }

    #[inline(always)]
    pub fn flags_of(&self, entry: &Entry) -> Flags {
        let mut flags = entry.options.flags;
        for &(scope, clears_single) in &self.deferred_scopes {
            if scope == entry.scope && !self.propagation.order.is_inner() {
                flags.batch = true;
                flags.single_move &= !clears_single;
            }
        }
        flags
    }

    /// Makes the entry at `index` the one whose moves are recorded.
    #[inline(always)]
    pub fn begin(&mut self, index: usize, entry: &Entry) {
        let defers = self.flags_of(entry).batch && self.mode() != Mode::Probe;
        self.propagation.current = index;
        self.moves.begin(index, entry.size, defers || self.propagation.defers_all);
    }

    /// Sets the B flag, from now on, of all entries that share the options of `entry`.
    pub fn defer_scope(&mut self, entry: &Entry, clear_single: bool) {
        let change = (entry.scope, clear_single);
        if !self.propagation.order.is_inner() && !self.deferred_scopes.contains(&change) {
            self.deferred_scopes.push(change);
        }
        self.moves.defers |= self.mode() != Mode::Probe;
    }

    /// What `-O` or the O flag asks of the entry being applied.
    pub fn optimal(&self) -> Optimal {
        match self.settings.optimal {
            Optimal::Off if self.entry().options.optimal => Optimal::Size,
            optimal => optimal,
        }
    }

    /// F and N, as far as the main order has them.
    pub fn singles(&self) -> &'a Order {
        self.main.singles()
    }

    /// Records the move that cuts a cell down to `digits`.
    #[inline]
    pub fn keep(&mut self, cell: Cell, digits: Digits) {
        self.moves.record(&mut self.board, cell, digits, false);
    }

    /// Records the move that takes `digits` from a cell.
    #[inline]
    pub fn remove(&mut self, cell: Cell, digits: Digits) {
        self.moves.record(&mut self.board, cell, digits, true);
    }

    /// Records that move only if it takes away a candidate.
    #[inline]
    pub fn eliminate(&mut self, cell: Cell, digits: Digits) {
        if !(self.board.live(cell) & digits).is_empty() {
            self.remove(cell, digits);
        }
    }

    /// Ends an instance, and tells whether there was one.
    #[inline]
    pub fn end_instance(&mut self) -> bool {
        self.moves.end_instance()
    }

    /// Ends an instance of B, T, H or W, and counts it by its size if there was one.
    #[inline]
    pub fn end_pattern(&mut self, entry: &Entry) -> bool {
        let is_instance = self.end_instance();
        if is_instance {
            self.counters.bump(Counter::new(entry.technique.letter(), entry.size), 1);
            self.credit(1);
        }
        is_instance
    }

    /// Adds to the instances that the group figures show for the entry being applied.
    #[inline]
    pub fn credit(&mut self, instances: u32) {
        self.credit_entry(self.propagation.current, instances);
    }

    /// Quirk: an inner order's entry is credited to the main order's entry of the same index.
    #[inline]
    pub fn credit_entry(&mut self, index: usize, instances: u32) {
        if let Some(credit) = self.credits.get_mut(index) {
            *credit = credit.wrapping_add(instances);
        }
    }

    /// Whether the placed digits alone have exactly one solution.
    pub fn is_unique(&mut self) -> bool {
        self.uniqueness.holds(&self.board)
    }

    /// The level of `-v`, or 0 where nothing is traced.
    #[inline(always)]
    pub fn verbosity(&self) -> u32 {
        if TRACED && !self.muted { self.settings.verbosity } else { 0 }
    }

    #[inline(always)]
    pub fn emit(&mut self, kind: EventKind<'_>) {
        if TRACED && !self.muted {
            self.listener.event(Event { depth: self.depth, kind });
        }
    }

    /// Emits an event that is shown from the given level of `-v`.
    #[inline(always)]
    pub fn emit_at<'e>(&mut self, level: u32, kind: impl FnOnce() -> EventKind<'e>) {
        if self.verbosity() >= level {
            self.emit(kind());
        }
    }

    /// Does `work` without tracing it.
    pub fn muted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let muted = std::mem::replace(&mut self.muted, true);
        let result = work(self);
        self.muted = muted;
        result
    }

    /// Does `work` without tracing or counting it.
    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.counters.clone(), self.probed, self.in_opening);
        let credits = std::mem::take(&mut self.credits);
        let result = self.muted(work);
        (self.counters, self.probed, self.in_opening) = before;
        self.credits = credits;
        result
    }

    /// Does `work` on another board, and then goes on with the present propagation as it was.
    pub fn set_aside<T>(&mut self, board: &mut Board, work: impl FnOnce(&mut Self) -> T) -> T {
        let fresh = Propagation::new(self.main, Mode::Probe);
        let propagation = std::mem::replace(&mut self.propagation, fresh);
        let moves = std::mem::replace(&mut self.moves, Moves::with_room());
        let findings = std::mem::take(&mut self.findings);
        std::mem::swap(&mut self.board, board);
        let result = work(self);
        std::mem::swap(&mut self.board, board);
        (self.propagation, self.moves, self.findings) = (propagation, moves, findings);
        result
    }

    /// Propagates another board, counted and traced like any.
    pub fn aside(&mut self, board: &mut Board, order: &'a Order, mode: Mode) -> Finish {
        self.set_aside(board, |solver| solver.propagate(order, mode))
    }

    /// Probes another board, and leaves no counts and no trace.
    pub fn quiet_probe(&mut self, board: &mut Board, order: &'a Order) -> Ending {
        self.quietly(|solver| solver.aside(board, order, Mode::Probe).ending)
    }
}
