//! What the rest of the command line means for a search.

use super::step::Rules;
use crate::canon::ClassSet;
use crate::support::shard::Shard;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub rules: Rules,
    /// Whether transposed puzzles are of one class.
    pub transpose: bool,
    /// The entry that a dictionary refuses.
    pub dictionary_limit: Option<u64>,
    /// The random trials for each base; `None` for endless ones.
    pub trials: Option<u64>,
    pub seed: u64,
    /// Finds are replaced by their singles expansions, as the inputs have been.
    pub expands: bool,
    /// Classes that are never new.
    pub known: Option<&'a ClassSet>,
    /// The bases of each round that this run works on.
    pub shard: Shard,
    pub guidance: Guidance,
    /// The host keeps a state file, so it must hear of all that changes the state.
    pub is_recorded: bool,
}

/// Which puzzles of the collection become bases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    All,
    /// Those that the host follows.
    Followed,
    /// Of those, in each round, so many with the best scores.
    Best(usize),
}
