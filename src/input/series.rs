//! Puzzles that follow one another in the input, with one origin for all.

use std::sync::Arc;

use super::{Entry, Origin};
use crate::grid::{Grid, Puzzle};

/// One puzzle, and any number after it whose origins differ from its own only in their numbers and
/// identifications. Passing on an `Entry` for each costs as much as reading a plain line.
#[derive(Clone, Debug)]
pub struct Series {
    first: Entry,
    rest: Option<Box<Rest>>,
}

#[derive(Clone, Debug, Default)]
struct Rest {
    puzzles: Vec<Puzzle>,
    /// Empty if all have that of the first.
    ids: Vec<Arc<[u8]>>,
}

impl From<Entry> for Series {
    #[inline]
    fn from(first: Entry) -> Series {
        Series { first, rest: None }
    }
}

impl Series {
    /// `origin` is that of the first of the `grids`, and `ids` are those of the others, if any.
    pub(super) fn new(grids: &[Grid], origin: Origin, ids: Vec<Arc<[u8]>>) -> Option<Series> {
        let (&first, rest) = grids.split_first()?;
        let rest = Rest { puzzles: rest.iter().map(|&clues| clues.into()).collect(), ids };
        Some(Series { first: Entry { puzzle: first.into(), origin }, rest: Some(rest.into()) })
    }

    #[inline]
    pub fn count(&self) -> usize {
        1 + self.later_puzzles().len()
    }

    /// The origin of the first puzzle.
    #[inline]
    pub fn origin(&self) -> &Origin {
        &self.first.origin
    }

    #[inline]
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        std::iter::once(&self.first.puzzle).chain(self.later_puzzles())
    }

    #[inline]
    pub fn into_entries(self) -> impl Iterator<Item = Entry> {
        let Series { first, rest } = self;
        let (origin, Rest { puzzles, ids }) =
            rest.map(|rest| (first.origin.clone(), *rest)).unwrap_or_default();
        let mut ids = ids.into_iter();
        let entry =
            move |(steps, puzzle)| Entry { puzzle, origin: origin.later(steps, ids.next()) };
        std::iter::once(first).chain((1..).zip(puzzles).map(entry))
    }

    #[inline]
    fn later_puzzles(&self) -> &[Puzzle] {
        self.rest.as_ref().map_or(&[], |rest| &rest.puzzles)
    }
}
