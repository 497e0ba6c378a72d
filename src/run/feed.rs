//! The source's end of a run: it gathers items into batches for the workers.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::Duration;

use super::desk::Action;
use super::ordered::{Flow, Stop, Submit, to_control};
use super::plan::{Plan, Shard};
use super::progress::Gauge;
use crate::eval::Aside;
use crate::input::{self, Entry, Event, Fault, Kind};

/// What follows the items of a batch.
pub(super) enum Note {
    Fault(Fault),
    Action(Box<Action>),
}

pub(super) struct Batch<I> {
    pub items: Vec<I>,
    pub note: Option<Note>,
}

/// How many items make a batch, going by how long the last batches took.
pub(super) struct Pace(AtomicUsize);

impl Pace {
    /// Long enough to hide a hand-over, short enough to keep all workers busy.
    const TARGET: Duration = Duration::from_millis(4);
    const MOST: usize = 2048;

    pub fn new() -> Pace {
        Pace(AtomicUsize::new(1))
    }

    pub fn learn(&self, items: usize, time: Duration) {
        let fitting = (Pace::TARGET.as_nanos() * items as u128 / time.as_nanos().max(1)) as usize;
        // A few quick items say little about the next thousand.
        let size = fitting.min(self.0.load(Relaxed).max(4 * items));
        self.0.store(size.clamp(1, Pace::MOST), Relaxed);
    }
}

pub struct Feed<'a, I> {
    pub plan: &'static Plan,
    pub gauge: &'a Gauge,
    submit: Submit<'a, Batch<I>>,
    pace: &'a Pace,
    items: Vec<I>,
}

impl<'a, I> Feed<'a, I> {
    pub(super) fn new(
        plan: &'static Plan,
        gauge: &'a Gauge,
        pace: &'a Pace,
        submit: Submit<'a, Batch<I>>,
    ) -> Feed<'a, I> {
        Feed { plan, gauge, submit, pace, items: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, item: I) -> Flow {
        let size = self.pace.0.load(Relaxed);
        if self.items.is_empty() {
            self.items.reserve_exact(size);
        }
        self.items.push(item);
        if self.items.len() >= size.min(self.items.capacity()) { self.send(None) } else { Ok(()) }
    }

    /// Sends a short batch. To be called whenever the next item may be long in coming.
    pub fn flush(&mut self) -> Flow {
        if self.items.is_empty() { Ok(()) } else { self.send(None) }
    }

    /// Puts a message or some text after the items so far.
    pub fn aside(&mut self, aside: Aside) -> Flow {
        self.send(Some(Note::Action(Box::new(Action::Aside(aside)))))
    }

    /// Waits until the items so far are done with, and gives the number of listings in the run.
    pub fn settle(&mut self) -> Flow<u64> {
        let (answer, listed) = channel();
        self.send(Some(Note::Action(Box::new(Action::Receipt(answer)))))?;
        listed.recv().map_err(|_| Stop)
    }

    fn send(&mut self, note: Option<Note>) -> Flow {
        (self.submit)(Batch { items: std::mem::take(&mut self.items), note })
    }

    /// Hands each puzzle of the run's input, or of its shard, to `take`, and reports all else.
    pub fn read(&mut self, take: impl FnMut(&mut Self, Entry) -> Flow) -> Flow {
        self.read_from(&self.plan.operands, &self.plan.input, self.plan.shard, take)
    }

    pub fn read_from(
        &mut self,
        operands: &[OsString],
        options: &input::Options,
        shard: Shard,
        mut take: impl FnMut(&mut Self, Entry) -> Flow,
    ) -> Flow {
        let (mut flow, mut number) = (Ok(()), 0);
        input::read(operands, options, &mut |event| {
            let is_puzzle =
                matches!(&event, Event::Puzzle(_) | Event::Fault(Fault { is_puzzle: true, .. }));
            if is_puzzle && number == 0 && options.kind != Kind::Puzzles {
                flow = self.aside(Aside::Header(b"#!template".into()));
            }
            let is_ours = !is_puzzle || shard.holds(number);
            number += u64::from(is_puzzle);
            flow = match event {
                _ if flow.is_err() || !is_ours => flow,
                Event::Puzzle(entry) => take(self, entry),
                Event::Fault(fault) => self.send(Some(Note::Fault(fault))),
                Event::Warning(text) => self.aside(Aside::Warning(text)),
                Event::Header(line) => self.aside(Aside::Header(line)),
                Event::Fatal(text) => self.aside(Aside::Fatal(text, 1)).and(Err(Stop)),
                Event::Dry => self.flush(),
                Event::Progress { read, total } => {
                    self.gauge.set(read, total.unwrap_or(0));
                    Ok(())
                }
            };
            to_control(flow)
        });
        flow
    }
}
