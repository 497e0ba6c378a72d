//! What the reader reports, in the order of the input.

use std::fmt;

use super::Origin;
use crate::grid::Puzzle;

pub enum Event {
    Puzzle(Entry),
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
    /// Its file has had its share of messages; a last fault gives the count of the rest.
    pub unreported: bool,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = String::from_utf8_lossy(self.origin.typed_path()).replace(char::is_control, "?");
        match self.origin.line() {
            _ if path.is_empty() => write!(f, "operand: {}", self.cause),
            Some(line) => write!(f, "{path}:{line}: {}", self.cause),
            None => write!(f, "{path}: {}", self.cause),
        }
    }
}
