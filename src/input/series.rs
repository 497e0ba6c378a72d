//! Puzzles that follow one another in the input, with one origin for all.

use super::{Entry, Origin};
use crate::grid::{Grid, Puzzle};

/// One puzzle, and any number after it whose origins differ from its own only in their numbers.
/// Passing on an `Entry` for each costs as much as reading a plain line.
#[derive(Clone, Debug)]
pub struct Series {
    first: Entry,
    rest: Vec<Puzzle>,
}

impl From<Entry> for Series {
    #[inline]
    fn from(first: Entry) -> Series {
        Series { first, rest: Vec::new() }
    }
}

impl Series {
    /// `origin` is that of the first of the `grids`.
    pub(super) fn new(origin: Origin, grids: &[Grid]) -> Option<Series> {
        let (&first, rest) = grids.split_first()?;
        let rest = rest.iter().map(|&clues| clues.into()).collect();
        Some(Series { first: Entry { puzzle: first.into(), origin }, rest })
    }

    #[inline]
    pub fn count(&self) -> usize {
        1 + self.rest.len()
    }

    /// The origin of the first puzzle.
    #[inline]
    pub fn origin(&self) -> &Origin {
        &self.first.origin
    }

    #[inline]
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        std::iter::once(&self.first.puzzle).chain(&self.rest)
    }

    #[inline]
    pub fn into_entries(self) -> impl Iterator<Item = Entry> {
        let Series { first, rest } = self;
        let origin = if rest.is_empty() { Origin::default() } else { first.origin.clone() };
        let entry = move |(steps, puzzle)| Entry { puzzle, origin: origin.later(steps) };
        std::iter::once(first).chain((1..).zip(rest).map(entry))
    }
}
