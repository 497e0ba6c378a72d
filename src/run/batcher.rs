//! The source's end of a run: it gathers items into batches for the workers.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::Duration;

use super::emitter::Deferred;
use super::ordered::{Load, Submit};
use super::progress::Gauge;
use crate::eval::{OutputEvent, field_names};
use crate::input::{self, Entry, Event, Fault, Kind, Origin};
use crate::plan::{Listing, Plan, Shard};
use crate::render::push_heading;
use crate::support::exit::ExitStatus;
use crate::support::flow::{Flow, Stop, to_control};

pub(super) struct Batch<I> {
    pub items: Vec<I>,
    /// What follows the items, such as a message.
    pub then: Option<Box<Deferred>>,
}

/// How many items make a batch, going by how long the last batches took.
pub(super) struct BatchSizer {
    size: AtomicUsize,
    most: usize,
}

impl BatchSizer {
    /// Long enough to hide a hand-over, short enough to keep all workers busy.
    const TARGET: Duration = Duration::from_millis(4);

    pub fn new(load: Load) -> BatchSizer {
        BatchSizer { size: AtomicUsize::new(1), most: if load == Load::Uneven { 32 } else { 2048 } }
    }

    pub fn learn(&self, items: usize, time: Duration) {
        let fitting =
            (BatchSizer::TARGET.as_nanos() * items as u128 / time.as_nanos().max(1)) as usize;
        // A few quick items say little about the next thousand.
        let size = fitting.min(self.size.load(Relaxed).max(4 * items));
        self.size.store(size.clamp(1, self.most), Relaxed);
    }
}

/// Takes the items of a source one by one, and submits them to the workers in batches. Messages
/// keep their place among the items.
pub struct Batcher<'a, I> {
    pub plan: &'static Plan,
    pub gauge: &'a Gauge,
    submit: Submit<'a, Batch<I>>,
    sizer: &'a BatchSizer,
    items: Vec<I>,
    /// The heading of a CSV table with `*`, once the input has given its columns.
    heading: Option<Vec<u8>>,
}

impl<'a, I> Batcher<'a, I> {
    pub(super) fn new(
        plan: &'static Plan,
        gauge: &'a Gauge,
        sizer: &'a BatchSizer,
        submit: Submit<'a, Batch<I>>,
    ) -> Batcher<'a, I> {
        Batcher { plan, gauge, submit, sizer, items: Vec::new(), heading: None }
    }

    // Inlined, so that an item is not copied once more.
    #[inline(always)]
    pub fn push(&mut self, item: I) -> Flow {
        let size = self.sizer.size.load(Relaxed);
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
    pub fn event(&mut self, event: OutputEvent) -> Flow {
        self.send(Some(Deferred::OutputEvent(event)))
    }

    /// Ends the run with a message, after the items so far.
    pub fn fatal(&mut self, message: String, status: ExitStatus) -> Flow {
        self.event(OutputEvent::Fatal(message, status)).and(Err(Stop))
    }

    /// Waits until the items so far are done with, and gives the number of listings in the run.
    pub fn wait_for_listed(&mut self) -> Flow<u64> {
        let (answer, listed) = channel();
        self.send(Some(Deferred::ReportListed(answer)))?;
        listed.recv().map_err(|_| Stop)
    }

    fn send(&mut self, then: Option<Deferred>) -> Flow {
        (self.submit)(Batch { items: std::mem::take(&mut self.items), then: then.map(Box::new) })
    }

    /// Prints the heading of a table with `*` before the first row, and sees that later files fit it.
    fn put_heading(&mut self, origin: &Origin) -> Flow {
        let Listing::Table(table, dialect) = &self.plan.listing else { return Ok(()) };
        if !table.has_all_columns() {
            return Ok(());
        }
        let mut heading = Vec::new();
        push_heading(*dialect, &field_names(table, origin), &mut heading);
        match self.heading.replace(heading.clone()) {
            None => self.event(OutputEvent::Text(heading)),
            Some(first) if first == heading => Ok(()),
            Some(_) => {
                let cause = "the columns are not those of the first input, so * cannot list both";
                let message = format!("{}: {cause}", origin.location());
                self.event(OutputEvent::Fatal(message, ExitStatus::Failure)).and(Err(Stop))
            }
        }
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
                flow = self.event(OutputEvent::Header(b"#!template".into()));
            }
            if let Event::Puzzle(Entry { origin, .. }) | Event::Fault(Fault { origin, .. }) = &event
                && is_puzzle
                && origin.ordinal_in_file() <= 1
            {
                flow = flow.and_then(|()| self.put_heading(origin));
            }
            let is_ours = !is_puzzle || shard.holds(number);
            number += u64::from(is_puzzle);
            flow = match event {
                _ if flow.is_err() || !is_ours => flow,
                Event::Puzzle(entry) => take(self, entry),
                Event::Fault(fault) => self.send(Some(Deferred::Fault(fault))),
                Event::Warning(text) => self.event(OutputEvent::Warning(text)),
                Event::Header(line) => self.event(OutputEvent::Header(line)),
                Event::Fatal(text) => self.fatal(text, ExitStatus::Failure),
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
