//! The neighbourhood search `-go`: takes clues off known puzzles and puts others on.

mod additions;
mod collection;
mod completions;
mod schedule;
mod search;
mod sequence;
mod step;
mod tasks;
#[cfg(test)]
mod tests;

pub use search::{End, Event, Fate, Find, Search};
pub use sequence::Sequence;
pub use step::Rules;
pub use tasks::Settings;
