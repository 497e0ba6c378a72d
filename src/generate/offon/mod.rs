//! The neighbourhood search `-go`: takes clues off known puzzles and puts others on.

mod additions;
mod classes;
mod completions;
mod find;
mod frontier;
mod history;
mod member;
mod record;
mod schedule;
mod search;
mod sequence;
mod settings;
mod stage;
mod step;
mod tasks;
#[cfg(test)]
mod tests;

pub use find::{Assessment, Disposition, Find};
pub use history::{History, Mismatch};
pub use member::{Member, Score};
pub use record::Record;
pub use search::{End, Host, NeighbourSearch};
pub use sequence::Sequence;
pub use settings::{Guidance, Settings};
pub use step::Rules;
