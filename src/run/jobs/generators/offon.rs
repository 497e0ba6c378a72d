//! `-go`: the source runs the search, and the workers list its finds.

use std::ops::ControlFlow;

use super::FlushTimer;
use super::lister::Lister;
use crate::eval::OutputEvent;
use crate::facts::{CountOverride, Facts};
use crate::generate::Singles;
use crate::generate::offon::{End, Event, Fate, Find, Rules, Search, Sequence, Settings};
use crate::input::{Entry, Origin};
use crate::lang::Count;
use crate::plan::generator::Generator;
use crate::plan::{Hook, Plan};
use crate::run::batcher::Batcher;
use crate::run::emitter::Emitter;
use crate::run::session::{Scheduling, Session, Worker};
use crate::support::exit::ExitStatus;
use crate::support::flow::{Flow, Stop, to_control, to_flow};
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

enum Item {
    /// It is there for its hooks.
    Input(Entry),
    Find(Find, Place),
}

/// Where a find stands in the run.
struct Place {
    /// The origin of the last input.
    origin: Origin,
    /// The ordinals of its own input, of its base's input, and of its partition.
    ordinals: [u64; 3],
    number: u64,
}

struct ListFinds {
    generator: &'static Generator,
    threads: ThreadBudget,
}

pub fn run(session: &Session, generator: &'static Generator, sequence: &'static Sequence) -> Flow {
    let plan = session.plan;
    let limit = plan.limit.map(|limit| limit.saturating_add(session.counts().listed));
    let scheduling =
        Scheduling { limit, acts_on_filter: generator.counts_results(), in_order: false };
    let worker = ListFinds { generator, threads: ThreadBudget::new(plan.threads) };
    session.run(worker, scheduling, move |batcher| search(batcher, generator, sequence))
}

fn settings(plan: &Plan) -> Settings {
    let hidden = plan.method.order.has(b'N');
    let singles = Singles { naked: plan.method.order.has(b'F') || !hidden, hidden };
    Settings {
        rules: Rules { singles, keeps_invalid: plan.hook(Hook::Omitted).is_some() },
        transpose: plan.method.transpose,
        dictionary_limit: Some(plan.context.key_limit).filter(|&limit| limit > 0),
        trials: plan.limit,
        seed: plan.method.seed,
    }
}

fn search(batcher: &mut Batcher<Item>, generator: &Generator, sequence: &Sequence) -> Flow {
    let plan = batcher.plan;
    let mut search = Search::new(settings(plan));
    let (mut ordinals, mut origin) = (Vec::new(), Origin::default());
    batcher.read(|batcher, entry| {
        match search.add_input(entry.puzzle.clues()) {
            Ok(is_new) => ordinals.extend(is_new.then(|| entry.origin.ordinal())),
            Err(full) => return fatal(batcher, &full),
        }
        origin.clone_from(&entry.origin);
        batcher.push(Item::Input(entry))
    })?;
    batcher.flush()?;
    if sequence.plan_only {
        return to_flow(sequence.plan(search.first_count(), |stage| {
            to_control(batcher.event(OutputEvent::Text(format!("{stage}\n").into())))
        }));
    }
    let (mut timer, mut number) = (FlushTimer::new(), 0);
    let end = search.run(sequence, &ThreadBudget::new(plan.threads), &mut |event| {
        to_control(match event {
            Event::Progress { base, bases } => {
                batcher.gauge.set(base as u64, bases as u64);
                timer.flush_in_time(batcher).map(|()| false)
            }
            Event::Find(find) => {
                let ordinals = [find.input, find.base_input, find.partition].map(|at| ordinals[at]);
                number += 1;
                hand_in(
                    batcher,
                    generator,
                    *find,
                    Place { origin: origin.clone(), ordinals, number },
                )
            }
        })
    });
    match end {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(End::Asked) => Err(Stop),
        ControlFlow::Break(End::Full(full)) => fatal(batcher, &full),
    }
}

fn fatal(batcher: &mut Batcher<Item>, error: &dyn std::error::Error) -> Flow {
    batcher.event(OutputEvent::Fatal(error.to_string(), ExitStatus::Failure)).and(Err(Stop))
}

/// Under the letter `o`, waits to say whether the find has led to a listing.
fn hand_in(
    batcher: &mut Batcher<Item>,
    generator: &Generator,
    find: Find,
    place: Place,
) -> Flow<bool> {
    let can_vanish = match &generator.minimizing {
        Some(minimizing) => !minimizing.classify,
        None => batcher.plan.filter.is_some() && !find.letters.classify,
    };
    if !(can_vanish && find.letters.one_each && find.fate == Fate::Listed) {
        return batcher.push(Item::Find(find, place)).map(|()| true);
    }
    let before = batcher.wait_for_listed()?;
    batcher.push(Item::Find(find, place))?;
    Ok(batcher.wait_for_listed()? != before)
}

impl Worker for ListFinds {
    type Item = Item;

    fn process(&self, item: Item, emitter: &mut Emitter) -> Flow {
        let (find, place) = match item {
            Item::Find(find, place) => (find, place),
            Item::Input(entry) => {
                let facts = emitter.facts(entry.puzzle, entry.origin);
                return emitter
                    .hook(Hook::Before, &facts)
                    .and_then(|()| emitter.hook(Hook::After, &facts));
            }
        };
        let minimizing = self.generator.minimizing.as_ref();
        // The search takes the streams from 0 up.
        let seed = Rng::stream(emitter.plan.method.seed, !place.number).next_u64();
        let mut facts = facts_of(emitter, &find, place);
        match find.fate {
            Fate::Omitted => emitter.hook(Hook::Omitted, &facts),
            Fate::Listed if find.letters.classify && minimizing.is_none() => {
                emitter.hook_as_listing(Hook::Classified, &facts)
            }
            Fate::Listed => Lister::new(minimizing, seed, &self.threads)
                .offer(emitter, &mut facts, find.fill.verdict)
                .map(drop),
        }
    }
}

fn facts_of(emitter: &Emitter, find: &Find, place: Place) -> Facts {
    let mut facts = emitter.facts(find.fill.clues, place.origin);
    let [input, base_input, partition] = place.ordinals;
    let counts = [
        (Count::Class, input),
        (Count::Score, if find.is_subpuzzle { 0 } else { partition }),
        (Count::Ordinal, base_input),
        (Count::Collected, find.collection_size as u64),
        (Count::Equivalents, 1),
    ];
    facts
        .position
        .overrides
        .extend(counts.map(|(form, count)| (form, CountOverride::Value(count))));
    facts
}
