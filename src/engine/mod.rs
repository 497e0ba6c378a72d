//! The faithful solver: applies an order of techniques and counts as the original does.

mod counters;
mod event;
mod log;
mod order;
mod outcome;
mod settings;

pub use counters::Counters;
pub use event::{Batch, Cycle, Edge, Event, EventKind, Fault, Link, Move};
pub use log::{GroupFigures, Hardest, Record};
pub use order::{Flags, Order, OrderError, Technique};
pub use outcome::{Observer, Outcome, Status};
pub use settings::{ListedSteps, Optimal, Settings};

use crate::grid::{Cells, Grid, Puzzle};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Backdoors {
    pub size: i32,
    pub sets: Vec<Cells>,
    pub guesstimate: i64,
}

pub fn solve(_: &Puzzle, _: &Order, _: &Settings, _: &mut impl Observer) -> Outcome {
    unimplemented!("the search follows")
}

pub fn backdoors(_: &Puzzle, _: &Grid, _: &Order, _: &Order, _: &Settings) -> Backdoors {
    unimplemented!("the search follows")
}

pub fn implied(_: &Puzzle, _: &Order, _: &Settings) -> Option<Puzzle> {
    unimplemented!("the search follows")
}
