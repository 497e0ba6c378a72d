//! `-go`: the source runs the search, and hands its finds to the workers of `finds`.

use std::io;
use std::sync::Arc;

use super::FlushTimer;
use super::finds::{Followed, Item, ListFinds, Place};
use crate::canon::ClassSet;
use crate::eval::OutputEvent;
use crate::generate::Singles;
use crate::generate::offon::{
    Disposition, End, Find, Guidance, History, Host, Member, Mismatch, NeighbourSearch, Record,
    Rules, Sequence, Settings,
};
use crate::input::Origin;
use crate::plan::generator::Generator;
use crate::plan::{Hook, Plan, Shard};
use crate::run::batcher::Batcher;
use crate::run::session::{Scheduling, Session, lock};
use crate::support::exit::ExitStatus;
use crate::support::flow::{Flow, Stop, to_control, to_flow};
use crate::support::thread_budget::ThreadBudget;

pub fn run(session: &Session, generator: &'static Generator, sequence: &'static Sequence) -> Flow {
    let plan = session.plan;
    let limit = plan.limit.map(|limit| limit.saturating_add(session.counts().listed));
    let scheduling =
        Scheduling { limit, acts_on_filter: generator.counts_results(), in_order: false };
    let worker = ListFinds::new(plan, generator);
    let followed = Arc::clone(&worker.followed);
    let search = NeighbourSearch::new(settings(plan, session.shared.known.get()));
    let lines = session.recorded_lines().into_iter().flatten();
    session.run(worker, scheduling, move |batcher| {
        let mut source = Source {
            batcher,
            generator,
            followed,
            ordinals: Vec::new(),
            origin: Origin::default(),
            timer: FlushTimer::new(),
            listed: None,
        };
        source.search(search, sequence, lines).or_else(|end| source.report(end))
    })
}

fn settings<'a>(plan: &Plan, known: Option<&'a ClassSet>) -> Settings<'a> {
    let hidden = plan.method.order.has(b'N');
    let singles = Singles { naked: plan.method.order.has(b'F') || !hidden, hidden };
    Settings {
        rules: Rules { singles, keeps_invalid: plan.hook(Hook::Omitted).is_some() },
        transpose: plan.method.transpose,
        dictionary_limit: Some(plan.context.key_limit).filter(|&limit| limit > 0),
        trials: plan.limit,
        seed: plan.method.seed,
        expands: plan.input.expand,
        known,
        shard: plan.shard,
        guidance: match (&plan.hunt.best_bases, &plan.hunt.follow) {
            (Some(ranking), _) => Guidance::Best(ranking.keep),
            (None, Some(_)) => Guidance::Followed,
            (None, None) => Guidance::All,
        },
        is_recorded: plan.hunt.state.is_some(),
    }
}

/// The host of the search. It waits for the workers only where the search cannot go on without
/// their answer: at the end of a guided round, and under the letter `o`.
struct Source<'a, 'b> {
    batcher: &'a mut Batcher<'b, Item>,
    generator: &'static Generator,
    followed: Followed,
    /// The ordinal of each input that the search has kept.
    ordinals: Vec<u64>,
    /// The origin of the last input.
    origin: Origin,
    timer: FlushTimer,
    /// The count of listings, if no find that might be listed is under way.
    listed: Option<u64>,
}

impl Source<'_, '_> {
    fn search(
        &mut self,
        mut search: NeighbourSearch,
        sequence: &Sequence,
        lines: impl Iterator<Item = (u64, io::Result<Vec<u8>>)>,
    ) -> Result<(), End> {
        let plan = self.batcher.plan;
        // A shard gets its share of the bases, which are chosen among all the inputs.
        self.batcher.read_from(&plan.operands, &plan.input, Shard::WHOLE, |batcher, entry| {
            match search.add_input(entry.puzzle.clues()) {
                Ok(is_new) => self.ordinals.extend(is_new.then(|| entry.origin.ordinal())),
                Err(full) => return batcher.fatal(full.to_string(), ExitStatus::Failure),
            }
            self.origin.clone_from(&entry.origin);
            batcher.push(Item::Input(entry))
        })?;
        self.batcher.flush()?;
        if sequence.plan_only {
            return Ok(to_flow(sequence.plan(search.first_count(), |stage| {
                to_control(self.batcher.event(OutputEvent::Text(format!("{stage}\n").into())))
            }))?);
        }
        let threads = ThreadBudget::new(plan.threads);
        search.run(sequence, History::new(lines, plan.method.transpose, &threads), &threads, self)
    }

    fn report(&mut self, end: End) -> Flow {
        match (end, &self.batcher.plan.hunt.state) {
            (End::Full(full), _) => self.batcher.fatal(full.to_string(), ExitStatus::Failure),
            (End::Mismatch(Mismatch { line, cause }), Some(state)) => {
                let message = format!("{}:{line}: {cause}", state.path.display());
                self.batcher.fatal(message, ExitStatus::Usage)
            }
            (End::Asked | End::Mismatch(_), _) => Err(Stop),
        }
    }

    fn push(&mut self, find: &Find) -> Flow {
        let ordinals = [find.input(), find.base_input, find.partition].map(|at| self.ordinals[at]);
        self.listed.take_if(|_| find.disposition == Disposition::Listed);
        self.batcher.push(Item::Find(*find, Place { origin: self.origin.clone(), ordinals }))
    }

    fn listed(&mut self) -> Flow<u64> {
        let listed = self.listed.map_or_else(|| self.batcher.wait_for_listed(), Ok)?;
        Ok(*self.listed.insert(listed))
    }
}

impl Host for Source<'_, '_> {
    fn take(&mut self, find: &Find) -> Flow<bool> {
        let can_vanish = match &self.generator.minimizing {
            Some(minimizing) => !minimizing.classify,
            None => self.batcher.plan.filter.is_some() && !find.letters.classify,
        };
        if !(can_vanish && find.may_be_last()) {
            return self.push(find).map(|()| find.may_be_last());
        }
        let before = self.listed()?;
        self.push(find)?;
        Ok(self.listed()? != before)
    }

    fn record(&mut self, record: Record) -> Flow {
        self.batcher.push(Item::Record(record))
    }

    fn progress(&mut self, base: usize, bases: usize) -> Flow {
        self.batcher.gauge.set(base as u64, bases as u64);
        self.timer.flush_in_time(self.batcher)
    }

    fn followed(&mut self) -> Flow<Vec<Member>> {
        self.batcher.wait_for_listed()?;
        Ok(std::mem::take(&mut lock(&self.followed)))
    }
}
