//! The faithful solver: applies an order of techniques and counts as the original does.
//!
//! A *search* (`search`, `tree`, `lookahead`) is made of *propagations* (`propagate`). Each of
//! their *iterations* applies the entries of an `order` until a group is productive. An entry's
//! technique (`technique`, `chain`, `advanced`) only records `moves` with the `solver`; the
//! `commit` at the end of the iteration counts them, and makes those that were deferred.

pub mod advanced;
mod backdoor;
mod board;
mod chain;
mod commit;
mod counters;
mod event;
mod limits;
mod log;
mod lookahead;
mod memo;
mod moves;
mod opening;
mod order;
mod outcome;
mod places;
mod propagate;
mod search;
mod settings;
mod solver;
mod steps;
mod technique;
#[cfg(test)]
mod tests;
mod tree;
mod unavoidable;
mod uniqueness;
mod unit_sums;

pub use backdoor::{BACKDOOR_BUDGET, Backdoors, OverBudget, backdoors};
use board::Board;
pub use counters::Counters;
pub use event::{Batch, Cycle, Edge, Event, EventKind, Fault, Link, Move};
use log::GroupFigures;
pub use log::Record;
pub use opening::{Opening, openings};
pub use order::{Flags, Order, Technique};
pub use outcome::{Observer, Outcome, Status};
pub use search::{Carry, Start, implied, solve, solve_from};
pub use settings::{ListedSteps, Optimal, Settings};
pub use steps::steps;
