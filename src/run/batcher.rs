//! The source's end of a run: it gathers items into batches for the workers.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::Duration;

use super::emitter::Deferred;
use super::ordered::{Load, Submit};
use super::progress::Gauge;
use crate::eval::{OutputEvent, field_names};
use crate::input::{self, Entry, Event, Kind, Origin, Series};
use crate::plan::{Listing, Plan, Shard};
use crate::render::push_heading;
use crate::support::exit::ExitStatus;
use crate::support::flow::{Flow, Stop, to_control};

pub(super) struct Batch<I> {
    pub items: Vec<I>,
    /// How many they count for: a series counts as its puzzles.
    pub count: usize,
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
    count: usize,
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
        Batcher { plan, gauge, submit, sizer, items: Vec::new(), count: 0, heading: None }
    }

    #[inline(always)]
    pub fn push(&mut self, item: I) -> Flow {
        self.push_counted(item, 1)
    }

    // Inlined, so that an item is not copied once more.
    #[inline(always)]
    fn push_counted(&mut self, item: I, count: usize) -> Flow {
        let size = self.sizer.size.load(Relaxed);
        if self.items.is_empty() {
            self.items.reserve_exact(size);
        }
        self.items.push(item);
        self.count += count;
        if self.count >= size.min(self.items.capacity()) { self.send(None) } else { Ok(()) }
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
        let (items, count) = (std::mem::take(&mut self.items), std::mem::take(&mut self.count));
        (self.submit)(Batch { items, count, then: then.map(Box::new) })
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
        self.read_series_from(operands, options, shard, |batcher, series| {
            series.into_entries().try_for_each(|entry| take(batcher, entry))
        })
    }

    fn read_series_from(
        &mut self,
        operands: &[OsString],
        options: &input::Options,
        shard: Shard,
        mut take: impl FnMut(&mut Self, Series) -> Flow,
    ) -> Flow {
        let (mut flow, mut met) = (Ok(()), 0);
        input::read(operands, options, &mut |event| {
            let number = met;
            if let Some((origin, count)) = event.puzzles() {
                if number == 0 && options.kind != Kind::Puzzles {
                    flow = self.event(OutputEvent::Header(b"#!template".into()));
                }
                if origin.ordinal_in_file() <= 1 {
                    flow = flow.and_then(|()| self.put_heading(origin));
                }
                met += count as u64;
            }
            flow = match event {
                _ if flow.is_err() => flow,
                Event::Puzzles(series) if shard == Shard::WHOLE => take(self, series),
                Event::Puzzles(series) => (number..)
                    .zip(series.into_entries())
                    .filter(|&(number, _)| shard.holds(number))
                    .try_for_each(|(_, entry)| take(self, entry.into())),
                Event::Fault(fault) if fault.is_puzzle && !shard.holds(number) => Ok(()),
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

impl Batcher<'_, Series> {
    /// Submits the puzzles of the run's input, or of its shard, and reports all else.
    pub fn submit_input(&mut self) -> Flow {
        let Plan { operands, input, shard, .. } = self.plan;
        self.read_series_from(
            operands,
            input,
            *shard,
            #[inline(always)]
            |batcher, series| match series.count() {
                count if count <= batcher.sizer.size.load(Relaxed) => {
                    batcher.push_counted(series, count)
                }
                _ => batcher.push_singly(series),
            },
        )
    }

    /// A series that is more than a batch is taken apart. Its puzzles are slow, so that costs little.
    #[inline(never)]
    fn push_singly(&mut self, series: Series) -> Flow {
        series.into_entries().try_for_each(|entry| self.push(entry.into()))
    }
}
