//! What the reader reports, in the order of the input.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::ops::ControlFlow;

use super::{Origin, Series};
use crate::grid::Puzzle;

pub enum Event {
    Puzzles(Series),
    /// The run goes on, and ends with status 1.
    Fault(Fault),
    /// The status is unchanged.
    Warning(String),
    /// The `#!` line of a file, without its line end.
    Header(Vec<u8>),
    /// The next read will wait, so all that was read should be listed now.
    Dry,
    /// Bytes read from all operands, and their total if all are regular files.
    Progress {
        read: u64,
        total: Option<u64>,
    },
    /// Nothing more is read, and the run ends with status 1.
    Fatal(String),
}

impl Event {
    /// If it stands for puzzles, sound or damaged: the origin of the first, and how many they are.
    #[inline]
    pub fn puzzles(&self) -> Option<(&Origin, usize)> {
        match self {
            Event::Puzzles(series) => Some((series.origin(), series.count())),
            Event::Fault(fault) if fault.is_puzzle => Some((&fault.origin, 1)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub puzzle: Puzzle,
    pub origin: Origin,
}

/// Something that could not be read.
#[derive(Clone, Debug)]
pub struct Fault {
    pub origin: Origin,
    pub cause: String,
    /// It stands in place of a puzzle, and is not about the file as a whole.
    pub is_puzzle: bool,
    /// It gets no message, as its file has had too many. A last fault gives the count of these.
    pub unreported: bool,
    /// The grid, if it was read whole and has a digit twice in a unit.
    pub clashing: Option<Box<Puzzle>>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.origin.location(), self.cause)
    }
}

/// Passes events to the caller of `read`, until that asks for no more. It is shared by the layer of
/// bytes, which reports progress and waits, and the layer of puzzles.
pub(super) struct EventSender<'a> {
    emit: RefCell<&'a mut dyn FnMut(Event) -> ControlFlow<()>>,
    open: Cell<bool>,
    bytes_read: Cell<u64>,
    total_bytes: Option<u64>,
}

impl<'a> EventSender<'a> {
    pub fn new(
        emit: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
        total_bytes: Option<u64>,
    ) -> Self {
        EventSender { emit: emit.into(), open: true.into(), bytes_read: 0.into(), total_bytes }
    }

    /// Whether more events are wanted.
    pub fn is_open(&self) -> bool {
        self.open.get()
    }

    #[inline(always)]
    pub fn send(&self, event: Event) {
        if self.is_open() {
            self.open.set(self.emit.borrow_mut()(event).is_continue());
        }
    }

    pub fn send_fatal(&self, message: String) {
        self.send(Event::Fatal(message));
        self.open.set(false);
    }

    /// Counts bytes as read, and reports the progress once in each 64 KiB.
    pub fn count_bytes(&self, bytes: usize) {
        let read = self.bytes_read.get() + bytes as u64;
        if self.bytes_read.replace(read) >> 16 != read >> 16 {
            self.send(Event::Progress { read, total: self.total_bytes });
        }
    }
}
