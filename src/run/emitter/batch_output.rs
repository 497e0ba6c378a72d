//! What a worker's emitter sends to the ordered stage.

use std::sync::mpsc::Sender;

use super::Op;
use crate::eval::{Output, OutputEvent, RunCounts};
use crate::facts::Facts;
use crate::generate::offon::Record;
use crate::input::Fault;
use crate::run::ordered::Chunk;

/// Work that needs the state of the run. A speculative emitter sends it to the ordered stage, and any
/// other does it at once.
pub enum Deferred {
    On(Op, Facts),
    Count(RunCounts),
    Text(Vec<u8>),
    OutputEvent(OutputEvent),
    /// Something in the input could not be read.
    Fault(Fault),
    /// The `After` hook of this puzzle is to run even if the limit ends the run first.
    EnsureAfterHook(Facts),
    /// The count of listings from one base puzzle or band starts here.
    MarkBase,
    /// A line that is no listing counts toward the limit.
    SpendLimit,
    /// A line for the state file.
    Record(Record),
    /// Answer with the number of listings so far.
    ReportListed(Sender<u64>),
}

/// What a worker has made of a batch so far.
#[derive(Default)]
pub struct BatchOutput {
    pub output: Output,
    pub counts: RunCounts,
    pub deferred: Vec<Deferred>,
    /// Items finished, for the progress line.
    pub items: u64,
    /// Nothing that follows is to be put out.
    pub ended: bool,
    /// It is of no batch: no worker has anything to do.
    pub is_idle: bool,
}

const FULL_TEXT: usize = 256 << 10;
const FULL_LIST: usize = 4096;
const FULL_GRIDS: usize = 1 << 14;

impl Chunk for BatchOutput {
    fn is_full(&self) -> bool {
        self.output.text.len() + self.output.records.len() >= FULL_TEXT
            || self.deferred.len() + self.output.events.len() >= FULL_LIST
            || self.output.grids.count() >= FULL_GRIDS
    }

    fn idle() -> BatchOutput {
        BatchOutput { is_idle: true, ..BatchOutput::default() }
    }
}
