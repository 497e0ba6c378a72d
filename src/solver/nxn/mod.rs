//! Grids of every size from 4x4 to 49x49: reading, solving and writing them.

mod alphabet;
mod board;
mod layout;
mod learner;
mod lines;
mod matching;
mod read;
mod recognize;
mod sat;
mod search;
mod shape;
mod shortage;
mod solve;

use std::ffi::OsString;

pub use alphabet::Alphabet;
pub use read::{Fault, Hints, Puzzle, Reader};
pub use recognize::{Rows, rows};
pub use shape::SIZES;
pub use solve::{Event, solve};

/// Where the grids come from.
#[derive(Debug, PartialEq, Eq)]
pub enum Source {
    /// Each operand is a line.
    Operands(Vec<String>),
    /// `-` is the standard input.
    Files(Vec<OsString>),
}

#[derive(Debug)]
pub struct Options {
    pub source: Source,
    pub hints: Hints,
    /// List every solution.
    pub all: bool,
    /// Tell each step.
    pub debug: bool,
    /// Sum up each puzzle.
    pub info: bool,
    pub threads: usize,
}
