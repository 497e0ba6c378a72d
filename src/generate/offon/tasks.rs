//! Turns the bases of a step into a stream of tasks, and those into puzzles with their classes.

use super::collection::Member;
use super::sequence::Step;
use super::step::{Rules, Subpuzzle, Task};
use crate::canon::{ClassKey, ClassSet, Full, Insertion, class_key, marked_key};
use crate::generate::fills::Fill;
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

#[derive(Clone, Copy)]
pub struct Settings {
    pub rules: Rules,
    /// Whether transposed puzzles are of one class.
    pub transpose: bool,
    /// The entry that a dictionary refuses.
    pub dictionary_limit: Option<u64>,
    /// The random trials for each base; `None` for endless ones.
    pub trials: Option<u64>,
    pub seed: u64,
}

/// Where a task comes from.
#[derive(Clone, Copy)]
pub struct Descent {
    /// The index of its base among those of the step.
    pub base: usize,
    pub input: usize,
}

/// A puzzle, with its class if it must be new to be listed.
pub type Keyed = (Fill, Option<ClassKey>);

type Tasks<'a> = Box<dyn Iterator<Item = Result<(Descent, Task), Full>> + 'a>;

/// One execution of a step.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub step: &'a Step,
    pub settings: Settings,
    /// Whether the descendants of an input are still of use.
    pub is_wanted: &'a dyn Fn(usize) -> bool,
    pub threads: &'a ThreadBudget,
}

impl<'a> Work<'a> {
    /// The puzzles of each task, in order.
    pub fn results(
        self,
        bases: impl Iterator<Item = &'a Member> + 'a,
    ) -> impl Iterator<Item = Result<(Descent, Vec<Keyed>), Full>> {
        let Work { step, settings, .. } = self;
        let has_class = |fill: &Fill| fill.is_valid() || step.on == 0 && !step.letters.every;
        self.threads.map(self.tasks(bases), move |task| {
            let (descent, task) = task.as_ref().map_err(|&full| full)?;
            let key = |fill: &Fill| class_key(&fill.clues, settings.transpose);
            let fills = step.perform(task, settings.rules).into_iter();
            Ok((*descent, fills.map(|fill| (fill, has_class(&fill).then(|| key(&fill)))).collect()))
        })
    }

    fn tasks(self, bases: impl Iterator<Item = &'a Member> + 'a) -> Tasks<'a> {
        let Work { step, settings, is_wanted, threads } = self;
        let while_wanted = move |descent: Descent| {
            move |task| is_wanted(descent.input).then_some(Ok((descent, task)))
        };
        let bases = bases.enumerate();
        let bases =
            bases.map(|(base, member)| (Descent { base, input: member.input() }, member.clues()));
        if step.letters.random {
            return Box::new(bases.flat_map(move |(descent, base)| {
                let seed = Rng::stream(settings.seed, descent.base as u64).next_u64();
                step.trials(&base, settings.trials, seed).map_while(while_wanted(descent))
            }));
        }
        let subpuzzles = bases.flat_map(move |(descent, base)| {
            let wanted = step.subpuzzles(&base).take_while(move |_| is_wanted(descent.input));
            wanted.map(move |subpuzzle| (descent, subpuzzle))
        });
        let split = move |(descent, subpuzzle)| {
            step.tasks(subpuzzle, settings.rules).map_while(while_wanted(descent))
        };
        if !self.skips_repeats() {
            return Box::new(subpuzzles.flat_map(split));
        }
        let mut seen = ClassSet::new(settings.dictionary_limit);
        let keyed = threads.map(subpuzzles, move |&(descent, subpuzzle)| {
            (subpuzzle_key(step, &subpuzzle, settings.transpose), (descent, subpuzzle))
        });
        Box::new(keyed.flat_map(move |(key, subpuzzle)| {
            let earlier = seen.insert(&key);
            let tasks = matches!(earlier, Ok(Insertion::New(_))).then(|| split(subpuzzle));
            earlier.err().map(Err).into_iter().chain(tasks.into_iter().flatten())
        }))
    }

    /// Whether to skip a subpuzzle whose class has come up. With one clue to add, that would not
    /// show, and would cost more memory than the collection. Under `o` it would lose finds, as
    /// the earlier subpuzzle may have been left unfinished.
    fn skips_repeats(&self) -> bool {
        let Step { on, letters, .. } = self.step;
        let would_show = *on > 1 || self.settings.rules.keeps_invalid || letters.tail.is_some();
        would_show && !self.step.is_raw() && !letters.one_each
    }
}

/// Under `p` the cleared cells belong to a subpuzzle's class.
fn subpuzzle_key(step: &Step, subpuzzle: &Subpuzzle, transpose: bool) -> ClassKey {
    match step.letters.pattern {
        true => marked_key(&subpuzzle.clues, subpuzzle.cells, transpose),
        false => class_key(&subpuzzle.clues, transpose),
    }
}
