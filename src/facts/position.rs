//! Where a grid stands in a run.

use std::sync::Arc;

use crate::grid::{Puzzle, Transform};
use crate::input::Origin;
use crate::lang::Count;

/// What a format can tell about a grid that does not follow from its cells: where it was read, and
/// what the job that lists it has to add. A grid made from another takes over its position.
#[derive(Clone, Default)]
pub struct Position {
    pub origin: Origin,
    /// The identification, where a job has its own.
    pub id: Option<Arc<[u8]>>,
    /// The forms of `%n` to which a job gives a meaning of its own. A later one wins.
    pub overrides: Vec<(Count, CountOverride)>,
    /// How many of the seed's random streams the run has used, this puzzle's included.
    pub streams_used: u64,
    /// In a comparison, the puzzle that this one is compared with.
    pub pair: Option<Arc<Pair>>,
}

/// What a job gives as the value of a `%n` directive.
#[derive(Clone, Copy, Debug)]
pub enum CountOverride {
    Value(u64),
    Empty,
    /// The value of another form.
    As(Count),
}

/// The first puzzle of a comparison, and how the second maps to it.
pub struct Pair {
    pub first: Puzzle,
    pub transform: Transform,
    /// The distance or the similarity.
    pub score: usize,
}

impl Position {
    pub fn id(&self) -> &[u8] {
        self.id.as_deref().unwrap_or(self.origin.id())
    }

    pub fn override_of(&self, count: Count) -> Option<CountOverride> {
        self.overrides.iter().rfind(|(form, _)| *form == count).map(|&(_, value)| value)
    }
}

impl From<Origin> for Position {
    #[inline]
    fn from(origin: Origin) -> Position {
        Position { origin, id: None, overrides: Vec::new(), streams_used: 0, pair: None }
    }
}
