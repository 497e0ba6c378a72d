//! Turns the bases of a step into a stream of tasks, and those into puzzles with their classes.
//!
//! State files name tasks by number. If the tasks of a base are ever cut differently, the version
//! of that format must change, and a search of an older version must do its last base again.

use super::member::Member;
use super::record::Checkpoint;
use super::sequence::Step;
use super::settings::Settings;
use super::step::{Subpuzzle, Task};
use crate::canon::{ClassKey, ClassSet, Full, Insertion, class_key, marked_key};
use crate::generate::fills::Fill;
use crate::solver::classes::singles_expansion;
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

/// A puzzle that a task has made.
pub struct Made {
    pub fill: Fill,
    /// Its class, if it must be new to be listed.
    pub key: Option<ClassKey>,
    /// Its class is among the known ones of the settings.
    pub is_known: bool,
}

/// Each with the index of its base.
type Tasks<'a> = Box<dyn Iterator<Item = Result<(usize, Task), Full>> + 'a>;

/// One execution of a step.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub step: &'a Step,
    pub settings: Settings<'a>,
    /// The tasks before this one are done already.
    pub first: Checkpoint,
    /// Whether the descendants of an input are still of use.
    pub is_wanted: &'a dyn Fn(usize) -> bool,
    pub threads: &'a ThreadBudget,
}

impl<'a> Work<'a> {
    /// The puzzles of each task, in order.
    pub fn results(
        self,
        bases: &'a [&'a Member],
    ) -> impl Iterator<Item = Result<(Checkpoint, Vec<Made>), Full>> {
        let Work { step, settings, first, .. } = self;
        let mut next = Checkpoint { task: 0, ..first };
        let mut number = move |(base, task)| {
            let at = if base == next.base { next } else { Checkpoint { base, task: 0, ..next } };
            next = Checkpoint { task: at.task + 1, ..at };
            (at, task)
        };
        let tasks = self.tasks(bases).map(move |task| task.map(&mut number));
        let tasks = tasks.skip_while(move |task| matches!(task, Ok((at, _)) if *at < first));
        self.threads.map(tasks, move |task| {
            let (at, task) = task.as_ref().map_err(|&full| full)?;
            let fills = step.perform(task, settings.rules).into_iter();
            Ok((*at, fills.map(|fill| classified(fill, step, &settings)).collect()))
        })
    }

    fn tasks(self, members: &'a [&'a Member]) -> Tasks<'a> {
        let Work { step, settings, first, is_wanted, threads } = self;
        let is_wanted = move |base: usize| is_wanted(members[base].input());
        let while_wanted = move |base| move |task| is_wanted(base).then_some(Ok((base, task)));
        // The subpuzzles that have come up are not recorded, so those of done bases are met again.
        let start = if self.skips_repeats() { 0 } else { first.base };
        let bases = (start..members.len()).filter(move |&base| settings.shard.holds(base as u64));
        if step.letters.random {
            return Box::new(bases.flat_map(move |base| {
                let seed = Rng::stream(settings.seed, base as u64).next_u64();
                let trials = step.trials(&members[base].clues(), settings.trials, seed);
                trials.map_while(while_wanted(base))
            }));
        }
        let subpuzzles = bases.flat_map(move |base| {
            let all = step.subpuzzles(&members[base].clues());
            all.take_while(move |_| is_wanted(base)).map(move |subpuzzle| (base, subpuzzle))
        });
        let split = move |(base, subpuzzle)| {
            step.tasks(subpuzzle, settings.rules).map_while(while_wanted(base))
        };
        if !self.skips_repeats() {
            return Box::new(subpuzzles.flat_map(split));
        }
        let mut seen = ClassSet::new(settings.dictionary_limit);
        let keyed = threads.map(subpuzzles, move |&(base, subpuzzle)| {
            (subpuzzle_key(step, &subpuzzle, settings.transpose), base, subpuzzle)
        });
        Box::new(keyed.flat_map(move |(key, base, subpuzzle)| {
            let inserted = seen.insert(&key);
            let is_due = matches!(inserted, Ok(Insertion::New(_))) && base >= first.base;
            let tasks = is_due.then(|| split((base, subpuzzle)));
            inserted.err().map(Err).into_iter().chain(tasks.into_iter().flatten())
        }))
    }

    /// Whether to skip a subpuzzle whose class has come up. With one clue to add, that would not
    /// show, and would cost more memory than the collection. Under `o` it would lose finds, as
    /// the earlier subpuzzle may have been left unfinished.
    fn skips_repeats(&self) -> bool {
        let Step { on, letters, .. } = self.step;
        let would_show = *on > 1 || self.settings.rules.keeps_invalid || letters.tail.is_some();
        would_show && !self.step.is_raw() && !letters.one_each && !letters.random
    }
}

fn classified(mut fill: Fill, step: &Step, settings: &Settings) -> Made {
    if settings.expands {
        fill.clues = *singles_expansion(&fill.clues.into()).clues();
    }
    let must_be_new = fill.is_valid() || step.on == 0 && !step.letters.every;
    let may_be_known = settings.known.is_some() && step.is_raw();
    let key = (must_be_new || may_be_known).then(|| class_key(&fill.clues, settings.transpose));
    let is_known = settings.known.zip(key.as_ref()).is_some_and(|(known, key)| known.contains(key));
    Made { fill, key: key.filter(|_| must_be_new), is_known }
}

/// Under `p` the cleared cells belong to a subpuzzle's class.
fn subpuzzle_key(step: &Step, subpuzzle: &Subpuzzle, transpose: bool) -> ClassKey {
    match step.letters.pattern {
        true => marked_key(&subpuzzle.clues, subpuzzle.cells, transpose),
        false => class_key(&subpuzzle.clues, transpose),
    }
}
