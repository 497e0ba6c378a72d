//! What a worker's desk sends to the ordered stage.

use std::sync::mpsc::Sender;

use super::Act;
use crate::eval::{Aside, Output, Tally};
use crate::facts::Facts;
use crate::run::ordered::Chunk;

/// Something for the desk that has the ledger to do.
pub enum Action {
    On(Act, Facts),
    Count(Tally),
    Text(Vec<u8>),
    Aside(Aside),
    /// The `After` hook of this puzzle is to run even if the limit ends the run first.
    Owe(Facts),
    MarkBase,
    /// A line that is no listing counts toward the limit.
    SpendLimit,
    /// Answer with the number of listings so far.
    Receipt(Sender<u64>),
}

#[derive(Default)]
pub struct Report {
    pub output: Output,
    pub tally: Tally,
    pub actions: Vec<Action>,
    /// Items finished, for the progress line.
    pub items: u64,
    /// Nothing that follows is to be put out.
    pub ended: bool,
}

const FULL_TEXT: usize = 256 << 10;
const FULL_LIST: usize = 4096;

impl Chunk for Report {
    fn is_full(&self) -> bool {
        self.output.text.len() >= FULL_TEXT
            || self.actions.len() + self.output.asides.len() >= FULL_LIST
    }
}
