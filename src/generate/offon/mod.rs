//! The neighbourhood search `-go`: takes clues off known puzzles and puts others on.

mod additions;
mod collection;
mod completions;
mod schedule;
mod search;
mod sequence;
mod step;
#[cfg(test)]
mod tests;

pub use collection::Full;
pub use search::{Fate, Find, Search, Settings, Stop};
pub use sequence::{Sequence, SequenceError};
pub use step::Rules;
