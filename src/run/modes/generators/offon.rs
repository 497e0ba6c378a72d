//! `-go`: the source runs the search, and the workers list its finds.

use std::ops::ControlFlow;

use super::lister::Lister;
use super::{Generator, Pacer};
use crate::eval::Aside;
use crate::facts::{Facts, Stamp};
use crate::generate::offon::{End, Event, Fate, Find, Rules, Search, Sequence, Settings};
use crate::generate::{Crew, Singles};
use crate::input::{Entry, Origin};
use crate::run::desk::Desk;
use crate::run::feed::Feed;
use crate::run::ordered::{Flow, Stop, to_control, to_flow};
use crate::run::plan::{Hook, Plan};
use crate::run::session::{Mode, Session, Staging};
use crate::support::rng::Rng;

enum Item {
    /// It is there for its hooks.
    Input(Entry),
    Find(Find, Place),
}

/// Where a find stands in the run.
struct Place {
    /// That of the last input.
    origin: Origin,
    /// Those of its input, of its base's, and of its partition.
    ordinals: [u64; 3],
    number: u64,
}

struct Listing {
    generator: &'static Generator,
    crew: Crew,
}

pub fn run(session: &Session, generator: &'static Generator, sequence: &'static Sequence) -> Flow {
    let plan = session.plan;
    let limit = plan.limit.map(|limit| limit.saturating_add(session.tally().listed));
    let staging = Staging { limit, heeds_filter: generator.counts_results(), in_order: false };
    let mode = Listing { generator, crew: Crew::new(plan.threads) };
    session.run(mode, staging, move |feed| search(feed, generator, sequence))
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

fn search(feed: &mut Feed<Item>, generator: &Generator, sequence: &Sequence) -> Flow {
    let plan = feed.plan;
    let mut search = Search::new(settings(plan));
    let (mut ordinals, mut origin) = (Vec::new(), Origin::default());
    feed.read(|feed, entry| {
        match search.add_input(entry.puzzle.clues()) {
            Ok(is_new) => ordinals.extend(is_new.then(|| entry.origin.ordinal())),
            Err(full) => return fatal(feed, &full),
        }
        origin.clone_from(&entry.origin);
        feed.push(Item::Input(entry))
    })?;
    feed.flush()?;
    if sequence.plan_only {
        return to_flow(sequence.plan(search.first_count(), |stage| {
            to_control(feed.aside(Aside::Text(format!("{stage}\n").into())))
        }));
    }
    let (mut pacer, mut number) = (Pacer::new(), 0);
    let end = search.run(sequence, &Crew::new(plan.threads), &mut |event| {
        to_control(match event {
            Event::Progress { base, bases } => {
                feed.gauge.set(base as u64, bases as u64);
                pacer.flush_in_time(feed).map(|()| false)
            }
            Event::Find(find) => {
                let ordinals = [find.input, find.base_input, find.partition].map(|at| ordinals[at]);
                number += 1;
                hand_in(feed, generator, *find, Place { origin: origin.clone(), ordinals, number })
            }
        })
    });
    match end {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(End::Asked) => Err(Stop),
        ControlFlow::Break(End::Full(full)) => fatal(feed, &full),
    }
}

fn fatal(feed: &mut Feed<Item>, error: &dyn std::error::Error) -> Flow {
    feed.aside(Aside::Fatal(error.to_string(), 1)).and(Err(Stop))
}

/// Under the letter `o`, waits to say whether the find has led to a listing.
fn hand_in(feed: &mut Feed<Item>, generator: &Generator, find: Find, place: Place) -> Flow<bool> {
    let can_vanish = match &generator.minimizing {
        Some(minimizing) => !minimizing.classify,
        None => feed.plan.filter.is_some() && !find.letters.classify,
    };
    if !(can_vanish && find.letters.one_each && find.fate == Fate::Listed) {
        return feed.push(Item::Find(find, place)).map(|()| true);
    }
    let before = feed.settle()?;
    feed.push(Item::Find(find, place))?;
    Ok(feed.settle()? != before)
}

impl Mode for Listing {
    type Item = Item;

    fn process(&self, item: Item, desk: &mut Desk) -> Flow {
        let (find, place) = match item {
            Item::Find(find, place) => (find, place),
            Item::Input(entry) => {
                let facts = desk.facts(entry.puzzle, entry.origin);
                return desk
                    .hook(Hook::Before, &facts)
                    .and_then(|()| desk.hook(Hook::After, &facts));
            }
        };
        let minimizing = self.generator.minimizing.as_ref();
        // The search takes the streams from 0 up.
        let seed = Rng::stream(desk.plan.method.seed, !place.number).next_u64();
        let mut facts = stamped(desk, &find, place);
        match find.fate {
            Fate::Omitted => desk.hook(Hook::Omitted, &facts),
            Fate::Listed if find.letters.classify && minimizing.is_none() => {
                desk.hook_as_listing(Hook::Classified, &facts)
            }
            Fate::Listed => Lister::new(minimizing, seed, &self.crew)
                .offer(desk, &mut facts, find.fill.verdict)
                .map(drop),
        }
    }
}

fn stamped(desk: &Desk, find: &Find, place: Place) -> Facts {
    let mut facts = desk.facts(find.fill.clues, place.origin);
    let [input, base_input, partition] = place.ordinals;
    let counts = [
        (b'c', input),
        (b'C', if find.is_subpuzzle { 0 } else { partition }),
        (b'i', base_input),
        (b'd', find.collection_size as u64),
        (b'e', 1),
    ];
    facts.stamps.extend(counts.map(|(modifier, count)| (modifier, Stamp::Value(count as i64))));
    facts
}
