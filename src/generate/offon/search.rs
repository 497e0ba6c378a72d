//! Runs a sequence on a collection. Tasks run side by side; classes are told apart in order.

use std::cell::Cell as Flag;
use std::ops::{ControlFlow, Range};

use super::collection::{Full, KeySet, Member};
use super::schedule::Stage;
use super::sequence::{Letters, Sequence, Step};
use super::step::{Rules, Subpuzzle, Task};
use crate::canon::{ClassKey, class_key, marked_key};
use crate::generate::crew::Crew;
use crate::generate::fills::Fill;
use crate::grid::{Cells, Grid};
use crate::rng::Rng;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Listed,
    /// Not valid, not new or not shown. It is reported only if the rules keep invalid puzzles.
    Omitted,
}

/// A puzzle that a step has made. Inputs go by their index among those that `add_input` kept.
pub struct Find {
    pub fill: Fill,
    pub fate: Fate,
    pub letters: Letters,
    /// The input that it descends from, or that it is.
    pub input: usize,
    /// The input that its base descends from; none for a mere subpuzzle.
    pub base_input: Option<usize>,
    pub collection_size: usize,
}

/// Why a search ended early.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    Asked,
    Full(Full),
}

/// Takes a find, and says whether it passed the filter. That matters only under the letter `o`.
type Visit<'a> = &'a mut dyn FnMut(Find) -> ControlFlow<(), bool>;

pub struct Search {
    settings: Settings,
    /// The collection; the inputs come first.
    classes: KeySet<ClassKey>,
    /// Its puzzles: the inputs, and then what each stage has appended.
    generations: Vec<Vec<Member>>,
    /// For each input, whether its class has come up.
    met: Vec<bool>,
    /// For each input, whether the letter `o` has ended the work that descends from it.
    finished: Vec<Flag<bool>>,
}

impl Search {
    pub fn new(settings: Settings) -> Search {
        let (classes, generations) = (KeySet::new(settings.dictionary_limit), vec![Vec::new()]);
        Search { settings, classes, generations, met: Vec::new(), finished: Vec::new() }
    }

    /// Keeps an input if it is the first of its class, and says whether it was.
    pub fn add_input(&mut self, clues: &Grid) -> Result<bool, Full> {
        let is_new = self.classes.insert(class_key(clues, self.settings.transpose))?.is_none();
        if is_new {
            self.generations[0].push(Member::new(clues, self.met.len()));
            self.met.push(false);
            self.finished.push(Flag::new(false));
        }
        Ok(is_new)
    }

    /// The clue count from which `:K` counts down.
    pub fn first_count(&self) -> usize {
        self.generations[0].first().map_or(0, |input| input.clues().count())
    }

    pub fn run(&mut self, sequence: &Sequence, crew: &Crew, visit: Visit) -> ControlFlow<Stop> {
        // Inputs of another size than their descendants are no bases later on.
        let first_kept = usize::from(sequence.steps[0].changes_count());
        sequence.walk(self.first_count(), &mut |stage| {
            let count = self.generations.len();
            let first = if stage.takes_all { first_kept } else { count - 1 };
            let appended = self.run_stage(stage, first..count, crew, visit)?;
            let has_appended = !appended.is_empty();
            self.generations.push(appended);
            ControlFlow::Continue(has_appended)
        })
    }

    fn run_stage(
        &mut self,
        stage: Stage,
        generations: Range<usize>,
        crew: &Crew,
        visit: Visit,
    ) -> ControlFlow<Stop, Vec<Member>> {
        let (step, settings, finished) = (stage.step, self.settings, &self.finished);
        let is_wanted = |input: usize| !finished[input].get();
        let seed = Rng::stream(settings.seed, generations.end as u64).next_u64();
        let bases = self.generations[generations].iter().flatten();
        let tasks = tasks(step, settings, seed, bases, &is_wanted, crew);
        let results = crew.map(tasks, |task| {
            let (input, task) = task.as_ref().map_err(|&full| full)?;
            Ok((*input, keyed(step, step.perform(task, settings.rules), settings.transpose)))
        });
        let mut subpuzzles = KeySet::new(settings.dictionary_limit);
        let mut appended = Vec::new();
        for result in results {
            let (base_input, fills) = or_stop(result)?;
            for (fill, key) in fills.into_iter().take_while(|_| is_wanted(base_input)) {
                let mut input = base_input;
                let is_news = match key {
                    None => step.is_raw(),
                    Some(key) if step.on == 0 => or_stop(subpuzzles.insert(key))?.is_none(),
                    Some(key) => match or_stop(self.classes.insert(key))? {
                        None => {
                            appended.push(Member::new(&fill.clues, input));
                            true
                        }
                        Some(index) => self.met.get_mut(index).is_some_and(|met| {
                            input = index;
                            !std::mem::replace(met, true)
                        }),
                    },
                };
                let fate = if is_news && stage.shown { Fate::Listed } else { Fate::Omitted };
                if fate == Fate::Omitted && (!settings.rules.keeps_invalid || step.on == 0) {
                    continue;
                }
                let find = Find {
                    fill,
                    fate,
                    letters: step.letters,
                    input,
                    base_input: (step.on > 0).then_some(base_input),
                    collection_size: self.classes.len(),
                };
                let passed = visit(find).map_break(|()| Stop::Asked)?;
                finished[base_input].set(passed && fate == Fate::Listed && step.letters.one_each);
            }
        }
        appended.shrink_to_fit();
        ControlFlow::Continue(appended)
    }
}

fn or_stop<T>(result: Result<T, Full>) -> ControlFlow<Stop, T> {
    result.map_or_else(|full| ControlFlow::Break(Stop::Full(full)), ControlFlow::Continue)
}

/// Gives a class to each puzzle that must be new to be listed.
fn keyed(step: &Step, fills: Vec<Fill>, transpose: bool) -> Vec<(Fill, Option<ClassKey>)> {
    let has_class = |fill: &Fill| fill.solution.is_some() || step.on == 0 && !step.letters.every;
    let key = |fill: &Fill| has_class(fill).then(|| class_key(&fill.clues, transpose));
    fills.into_iter().map(|fill| (fill, key(&fill))).collect()
}

/// The tasks of a step in order, each with the input that its base descends from.
fn tasks<'a>(
    step: &'a Step,
    settings: Settings,
    seed: u64,
    bases: impl Iterator<Item = &'a Member> + 'a,
    is_wanted: &'a impl Fn(usize) -> bool,
    crew: &'a Crew,
) -> Box<dyn Iterator<Item = Result<(usize, Task), Full>> + 'a> {
    let while_wanted =
        move |input: usize| move |task| is_wanted(input).then_some(Ok((input, task)));
    if step.letters.random {
        return Box::new((0..).zip(bases).flat_map(move |(number, base)| {
            let seed = Rng::stream(seed, number).next_u64();
            step.trials(&base.clues(), settings.trials, seed).map_while(while_wanted(base.input()))
        }));
    }
    let subpuzzles = bases.flat_map(move |base| {
        let wanted = step.subpuzzles(&base.clues()).take_while(|_| is_wanted(base.input()));
        wanted.map(|subpuzzle| (base.input(), subpuzzle))
    });
    let split = move |(input, subpuzzle)| {
        step.tasks(subpuzzle, settings.rules).map_while(while_wanted(input))
    };
    if !skips_repeats(step, settings.rules) {
        return Box::new(subpuzzles.flat_map(split));
    }
    let mut seen = KeySet::new(settings.dictionary_limit);
    let keyed = crew.map(subpuzzles, move |&(input, subpuzzle)| {
        (subpuzzle_key(step, &subpuzzle, settings.transpose), (input, subpuzzle))
    });
    Box::new(keyed.flat_map(move |(key, subpuzzle)| {
        let earlier = seen.insert(key);
        let tasks = (earlier == Ok(None)).then(|| split(subpuzzle));
        earlier.err().map(Err).into_iter().chain(tasks.into_iter().flatten())
    }))
}

/// Whether a step skips a subpuzzle whose class has come up. With one clue to add, that would
/// not show, and would cost more memory than the collection. Under `o` it would lose finds, as
/// the earlier subpuzzle may have been left unfinished.
fn skips_repeats(step: &Step, rules: Rules) -> bool {
    let would_show = step.on > 1 || rules.keeps_invalid || step.letters.tail.is_some();
    would_show && !step.is_raw() && !step.letters.one_each
}

/// Under `p` the cleared cells belong to a subpuzzle's class.
fn subpuzzle_key(step: &Step, subpuzzle: &Subpuzzle, transpose: bool) -> (ClassKey, [u8; 16]) {
    let (key, cells) = match step.letters.pattern {
        true => marked_key(&subpuzzle.clues, subpuzzle.cells, transpose),
        false => (class_key(&subpuzzle.clues, transpose), Cells::NONE),
    };
    (key, cells.bits().to_le_bytes())
}
