//! `-gt`: the source searches each template, and the workers list the fills. A template that is
//! searched in a moment goes to a worker whole.

use super::lister::Lister;
use super::supply::each_grid_seed;
use super::template_search::{Demand, FillReceiver, Searcher};
use super::{FlushTimer, stream_of};
use crate::eval::OutputEvent;
use crate::facts::Uniqueness;
use crate::generate::Fill;
use crate::grid::Cells;
use crate::input::{Entry, Origin};
use crate::plan::generator::{Filling, Generator, TemplateSearch};
use crate::plan::{Hook, Plan};
use crate::rate::Reporter;
use crate::run::batcher::Batcher;
use crate::run::emitter::Emitter;
use crate::run::session::{Scheduling, Session, Worker};
use crate::solver::brute::Verdict;
use crate::support::flow::{Flow, Stop};
use crate::support::thread_budget::ThreadBudget;

enum Item {
    Hook(Hook, Entry),
    /// An input to be searched here.
    Whole(Entry),
    Fill(Fill, Place),
}

/// Where a fill stands in the run.
#[derive(Clone)]
struct Place {
    origin: Origin,
    /// The listings that `-n` still allows for its input.
    left: u64,
}

impl Place {
    fn first(plan: &Plan, origin: &Origin) -> Place {
        Place { origin: origin.clone(), left: plan.limit.unwrap_or(u64::MAX) }
    }
}

struct ListFills {
    generator: &'static Generator,
    filling: &'static Filling,
    threads: ThreadBudget,
}

pub fn run(session: &Session, generator: &'static Generator, filling: &'static Filling) -> Flow {
    let plan = session.plan;
    let acts_on_filter = generator.counts_results() || plan.limit.is_some();
    let worker = ListFills { generator, filling, threads: ThreadBudget::new(1) };
    session.run(worker, Scheduling { acts_on_filter, ..Scheduling::default() }, move |batcher| {
        let threads = ThreadBudget::new(plan.threads);
        let searcher = Searcher { plan, generator, filling, threads: &threads };
        let mut range_start: Option<Entry> = None;
        batcher.read(|batcher, entry| {
            if searcher.is_brief(&entry) {
                return batcher.push(Item::Whole(entry));
            }
            batcher.push(Item::Hook(Hook::Before, entry.clone()))?;
            if filling.search == TemplateSearch::Ranges && range_start.is_none() {
                range_start = Some(entry.clone());
            } else {
                search_here(batcher, &searcher, &entry, range_start.take())?;
            }
            batcher.push(Item::Hook(Hook::After, entry))
        })?;
        range_start.map_or(Ok(()), |entry| {
            let place = entry.origin.location();
            batcher.event(OutputEvent::Fault(format!("{place}: -gtper: this range has no end")))
        })
    })
}

fn search_here(
    batcher: &mut Batcher<Item>,
    searcher: &Searcher,
    entry: &Entry,
    start: Option<Entry>,
) -> Flow {
    let mut fill_limit = FillLimit {
        place: Place::first(batcher.plan, &entry.origin),
        listed_before: batcher.plan.limit.map(|_| batcher.wait_for_listed()).transpose()?,
        in_flight: 0,
        is_one_to_one: searcher.generator.minimizing.is_none(),
        timer: FlushTimer::new(),
    };
    let Some(mut projector) = searcher.projector(entry) else {
        return searcher.search(entry, start.as_ref(), &mut ToWorkers(batcher, &mut fill_limit));
    };
    let end = each_grid_seed(batcher, searcher.generator, |batcher, seed| {
        match projector.project(seed, &mut ToWorkers(batcher, &mut fill_limit))? {
            Demand::More => Ok(()),
            Demand::Enough => Err(Stop),
        }
    });
    if fill_limit.place.left == 0 { Ok(()) } else { end }
}

impl Worker for ListFills {
    type Item = Item;

    fn process(&self, item: Item, emitter: &mut Emitter) -> Flow {
        let hook = |emitter: &mut Emitter, hook, entry: &Entry| {
            emitter.hook(hook, &emitter.facts(entry.puzzle.clone(), entry.origin.clone()))
        };
        match item {
            Item::Hook(which, entry) => hook(emitter, which, &entry),
            Item::Fill(fill, mut place) => self.list(emitter, fill, &mut place),
            Item::Whole(entry) => {
                hook(emitter, Hook::Before, &entry)?;
                let (plan, &ListFills { generator, filling, ref threads }) = (emitter.plan, self);
                let mut receiver =
                    ToEmitter { listing: self, emitter, place: Place::first(plan, &entry.origin) };
                Searcher { plan, generator, filling, threads }.search(
                    &entry,
                    None,
                    &mut receiver,
                )?;
                hook(emitter, Hook::After, &entry)
            }
        }
    }
}

impl ListFills {
    fn list(&self, emitter: &mut Emitter, fill: Fill, place: &mut Place) -> Flow {
        let mut facts =
            emitter.facts(emitter.plan.expanded(fill.clues.into()), place.origin.clone());
        let stream = stream_of(emitter.plan, &place.origin);
        facts.position.streams_used = stream.wrapping_add(1);
        match fill.verdict {
            Some(Verdict::One(_)) => {
                emitter.hook(Hook::Filled, &facts)?;
                let minimizing = self.generator.minimizing.as_ref();
                let optional = place.origin.template_marks().map(|(_, optional)| optional);
                let singles = facts.puzzle.clues().pattern() - fill.clues.pattern();
                let mut lister = Lister {
                    removable: optional.unwrap_or(Cells::NONE) | singles,
                    left: place.left,
                    ..Lister::new(minimizing, 0, &self.threads)
                };
                lister.offer(emitter, &mut facts, fill.verdict)?;
                place.left = lister.left;
            }
            Some(several @ Verdict::Many(_)) if self.filling.allows_several => {
                facts.set_verdict(&several, Uniqueness::Required);
                let is_listed =
                    !emitter.is_known(&facts.puzzle)? && emitter.filter_and_list(&facts)?.passed();
                place.left -= u64::from(is_listed);
            }
            _ => emitter.hook(Hook::Omitted, &facts)?,
        }
        Ok(())
    }
}

/// Lists the fills at once.
struct ToEmitter<'a, 'b> {
    listing: &'a ListFills,
    emitter: &'a mut Emitter<'b>,
    place: Place,
}

impl FillReceiver for ToEmitter<'_, '_> {
    fn report(&mut self, line: String) -> Flow {
        self.emitter.write(line.as_bytes())
    }

    fn take(&mut self, fills: Vec<Fill>) -> Flow<Demand> {
        for fill in fills {
            if self.place.left > 0 {
                self.listing.list(self.emitter, fill, &mut self.place)?;
            }
        }
        Ok(if self.place.left > 0 { Demand::More } else { Demand::Enough })
    }
}

/// Sends the fills to the workers.
struct ToWorkers<'a, 'b>(&'a mut Batcher<'b, Item>, &'a mut FillLimit);

/// Keeps the fills of one input within `-n`. It sends no more than could all be listed, and then
/// waits to learn how many were.
struct FillLimit {
    place: Place,
    /// The listings of the run before this input, if there is a limit.
    listed_before: Option<u64>,
    in_flight: u64,
    /// A fill gives one listing at most.
    is_one_to_one: bool,
    timer: FlushTimer,
}

impl FillReceiver for ToWorkers<'_, '_> {
    fn report(&mut self, line: String) -> Flow {
        self.0.event(OutputEvent::Text(line.into()))
    }

    fn take(&mut self, fills: Vec<Fill>) -> Flow<Demand> {
        let ToWorkers(batcher, fill_limit) = self;
        for fill in fills {
            batcher.push(Item::Fill(fill, fill_limit.place.clone()))?;
            fill_limit.in_flight += 1;
            if let Some((limit, before)) = batcher.plan.limit.zip(fill_limit.listed_before)
                && (fill_limit.in_flight == fill_limit.place.left || !fill_limit.is_one_to_one)
            {
                let listed = batcher.wait_for_listed()?.wrapping_sub(before);
                (fill_limit.place.left, fill_limit.in_flight) = (limit.saturating_sub(listed), 0);
                if fill_limit.place.left == 0 {
                    return Ok(Demand::Enough);
                }
            }
        }
        fill_limit.timer.flush_in_time(batcher).map(|()| Demand::More)
    }
}
