//! What the workers do with the finds of `-go`: list them, score them, and record them.

use std::sync::{Arc, Mutex};

use super::lister::Lister;
use crate::eval::OutputEvent;
use crate::facts::{CountOverride, Facts};
use crate::generate::offon::{Assessment, Disposition, Find, Member, Record, Score};
use crate::input::{Entry, Origin};
use crate::lang::Count;
use crate::plan::generator::Generator;
use crate::plan::{Hook, Plan};
use crate::rate::{self, Known, Reporter, Silent};
use crate::run::emitter::Emitter;
use crate::run::session::{Worker, lock};
use crate::support::flow::{Flow, Stop};
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

pub enum Item {
    /// It is there for its hooks.
    Input(Entry),
    Find(Find, Place),
    Record(Record),
}

/// Where a find stands in the run.
pub struct Place {
    /// The origin of the last input.
    pub origin: Origin,
    /// The ordinals of its own input, of its base's input, and of its partition.
    pub ordinals: [u64; 3],
}

/// The finds that have passed `--follow`, with their scores, until the search fetches them.
pub type Followed = Arc<Mutex<Vec<Member>>>;

pub struct ListFinds {
    generator: &'static Generator,
    threads: ThreadBudget,
    pub followed: Followed,
}

impl Worker for ListFinds {
    type Item = Item;

    fn process(&self, item: Item, emitter: &mut Emitter) -> Flow {
        match item {
            Item::Input(entry) => {
                let facts = emitter.facts(entry.puzzle, entry.origin);
                emitter.hook(Hook::Before, &facts)?;
                emitter.hook(Hook::After, &facts)
            }
            Item::Record(record) => emitter.recorded(|_| (Ok(()), Some(record))),
            Item::Find(find, place) if emitter.plan.hunt.state.is_some() => {
                emitter.recorded(|emitter| {
                    let (flow, assessment) = self.list_and_assess(emitter, &find, place);
                    (flow, assessment.and_then(|assessment| find.record(assessment)))
                })
            }
            Item::Find(find, place) => self.list_and_assess(emitter, &find, place).0,
        }
    }
}

impl ListFinds {
    pub fn new(plan: &Plan, generator: &'static Generator) -> ListFinds {
        ListFinds { generator, threads: ThreadBudget::new(plan.threads), followed: Arc::default() }
    }

    /// The find with which `-n` stops the run is assessed too, as it must be recorded.
    fn list_and_assess(
        &self,
        emitter: &mut Emitter,
        find: &Find,
        place: Place,
    ) -> (Flow, Option<Assessment>) {
        let mut facts = facts_of(emitter, find, place);
        let listed = self.list(emitter, find, &mut facts);
        let assessed = self.assess(emitter, find, facts);
        (listed.and(assessed.map(drop)), assessed.ok())
    }

    fn list(&self, emitter: &mut Emitter, find: &Find, facts: &mut Facts) -> Flow {
        let minimizing = self.generator.minimizing.as_ref();
        // The search takes the streams from 0 up.
        let seed = Rng::stream(emitter.plan.method.seed, !find.number).next_u64();
        match find.disposition {
            Disposition::Hidden => Ok(()),
            Disposition::Omitted => emitter.hook(Hook::Omitted, facts),
            Disposition::Listed if find.letters.classify && minimizing.is_none() => {
                emitter.hook_as_listing(Hook::Classified, facts)
            }
            Disposition::Listed => Lister::new(minimizing, seed, &self.threads)
                .offer(emitter, facts, find.fill.verdict)
                .map(drop),
        }
    }

    fn assess(&self, emitter: &mut Emitter, find: &Find, facts: Facts) -> Flow<Assessment> {
        let plan = emitter.plan;
        let is_guided = plan.hunt.best_bases.is_some() || plan.hunt.follow.is_some();
        if !is_guided || !find.joins_collection() {
            return Ok(Assessment { is_last: find.may_be_last(), ..Assessment::PLAIN });
        }
        let is_rated = find.disposition == Disposition::Listed
            && !find.letters.classify
            && self.generator.minimizing.is_none();
        // What the listing has worked out about the puzzle is not worked out again.
        let assessment = match is_rated {
            true => assessment(plan, find, &facts, emitter)?,
            false => assess_silently(emitter, find, facts.showing(find.fill.clues.into()))?,
        };
        if assessment.is_followed {
            lock(&self.followed).push(find.member(assessment.score));
        }
        Ok(assessment)
    }
}

fn assess_silently(emitter: &mut Emitter, find: &Find, mut facts: Facts) -> Flow<Assessment> {
    let plan = emitter.plan;
    let mut silent = Silent::new(&plan.context);
    let assessed =
        rate::solve(plan, &mut facts, find.fill.verdict.as_ref().map(Known::Verdict), &mut silent)
            .and_then(|_| assessment(plan, find, &facts, &mut silent));
    silent.error.map_or(assessed, |error| {
        emitter.event(OutputEvent::Fatal(error.to_string(), error.exit_status())).and(Err(Stop))
    })
}

/// Inputs are always followed, and what is not followed needs no score.
fn assessment(
    plan: &Plan,
    find: &Find,
    facts: &Facts,
    reporter: &mut impl Reporter,
) -> Flow<Assessment> {
    let is_followed = match &plan.hunt.follow {
        Some(follow) if !find.is_input() => reporter.value(follow, facts)? != 0,
        _ => true,
    };
    let ranking = plan.hunt.best_bases.as_ref().filter(|_| is_followed);
    let score = ranking.map(|ranking| reporter.value(&ranking.by, facts)).transpose()?;
    Ok(Assessment { score: score.map(Score::from), is_followed, is_last: find.may_be_last() })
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
    let overrides = counts.map(|(form, count)| (form, CountOverride::Value(count)));
    facts.position.overrides.extend(overrides);
    facts
}
