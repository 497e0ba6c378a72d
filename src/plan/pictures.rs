//! Which pictures are drawn, and what they show.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::picture::{Answers, Paper, PerPage};

/// The test bits that ask for a grid without a puzzle: empty, and with the cells' positions.
pub const EMPTY_GRID: u32 = 0x4000;
pub const NUMBERED_GRID: u32 = 0x8000;

/// What `-k` adds to a picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlays {
    pub cycles: Option<RangeInclusive<u32>>,
    pub details: bool,
    pub backdoors: bool,
    pub pairs: bool,
}

/// The words in which a book says how hard its puzzles are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    #[default]
    Grade,
    Level,
}

/// The pictures that are made of each puzzle that is listed.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub postscript: bool,
    pub svg: Option<PathBuf>,
    pub pdf: Option<PathBuf>,
    pub per_page: Option<PerPage>,
    pub paper: Option<Paper>,
    pub answers: Option<Answers>,
    /// The number of the first puzzle of a book (`-N`).
    pub first_number: i64,
    pub scale: Scale,
    pub overlays: Overlays,
    /// The candidates are drawn (`-h`).
    pub hints: bool,
    /// The title (`-l`).
    pub label: String,
    /// The grid is drawn as the constraints leave it (`-E`), though the search goes on.
    pub before_guessing: bool,
}

impl Request {
    pub fn is_wanted(&self) -> bool {
        self.postscript || self.svg.is_some() || self.pdf.is_some()
    }
}
