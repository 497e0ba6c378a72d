//! Runs a sequence on a collection. Tasks run side by side; classes are told apart in order.

use std::cell::Cell as Flag;
use std::ops::{ControlFlow, Range};

use super::collection::Member;
use super::schedule::Stage;
use super::sequence::{Letters, Sequence, Step};
use super::tasks::{Keyed, Settings, Work};
use crate::canon::{ClassId, ClassKey, ClassSet, Full, Insertion, class_key};
use crate::generate::fills::Fill;
use crate::grid::Grid;
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

pub enum Event<'a> {
    Find(&'a Find),
    /// A task is done. It was on this base, of so many in its step.
    Progress {
        base: usize,
        bases: usize,
    },
}

/// A puzzle that a step has made. Inputs go by their index among those that `add_input` kept.
#[derive(Clone, Copy)]
pub struct Find {
    pub fill: Fill,
    pub fate: Fate,
    pub letters: Letters,
    /// It only lacks clues of its base.
    pub is_subpuzzle: bool,
    /// The input that it is, or else that it descends from.
    pub input: usize,
    /// The input that its base descends from.
    pub base_input: usize,
    /// The same, unless that input was first found from another's descendant; then that one's.
    pub partition: usize,
    pub collection_size: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Listed,
    /// Not valid, not new or not shown. It is reported only if the rules keep invalid puzzles.
    Omitted,
}

/// Why a search ended early.
#[derive(Debug, PartialEq, Eq)]
pub enum End {
    Asked,
    Full(Full),
}

/// Takes an event. Under the letter `o` it must say whether a find passed the filter.
type Visit<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<(), bool>;

pub struct Search {
    settings: Settings,
    classes: Classes,
    /// The puzzles of the collection: the inputs, and then what each stage has appended.
    generations: Vec<Vec<Member>>,
    /// For each input, whether the letter `o` has ended the work that descends from it.
    finished: Vec<Flag<bool>>,
}

/// What tells whether a puzzle is news.
struct Classes {
    /// The inputs come first.
    collected: ClassSet,
    /// The class of each input, ascending.
    inputs: Vec<ClassId>,
    /// For each input whose class has come up, the partition of the base that it came from.
    partitions: Vec<Option<u32>>,
    /// Those listed by a step that only removes clues.
    subpuzzles: ClassSet,
}

enum News {
    None,
    /// It is listed, but is no member of the collection.
    Raw,
    Class,
    /// An input has come up for the first time.
    Input(usize),
}

impl Classes {
    fn partition(&self, input: usize) -> usize {
        self.partitions[input].map_or(input, |partition| partition as usize)
    }

    fn judge(&mut self, step: &Step, key: Option<ClassKey>, from: usize) -> Result<News, Full> {
        let raw_if = |is_news| if is_news { News::Raw } else { News::None };
        Ok(match key {
            None => raw_if(step.is_raw()),
            Some(key) if step.is_raw() => {
                raw_if(matches!(self.subpuzzles.insert(&key)?, Insertion::New(_)))
            }
            Some(key) => match self.collected.insert(&key)? {
                Insertion::New(_) => News::Class,
                Insertion::Old(id) => match self.inputs.binary_search(&id) {
                    Ok(input) if self.partitions[input].is_none() => {
                        self.partitions[input] = Some(self.partition(from) as u32);
                        News::Input(input)
                    }
                    _ => News::None,
                },
            },
        })
    }
}

impl Search {
    pub fn new(settings: Settings) -> Search {
        let [collected, subpuzzles] = [(); 2].map(|()| ClassSet::new(settings.dictionary_limit));
        let classes = Classes { collected, inputs: Vec::new(), partitions: Vec::new(), subpuzzles };
        Search { settings, classes, generations: vec![Vec::new()], finished: Vec::new() }
    }

    /// Keeps an input if it is the first of its class, and says whether it was.
    pub fn add_input(&mut self, clues: &Grid) -> Result<bool, Full> {
        let key = class_key(clues, self.settings.transpose);
        let Insertion::New(id) = self.classes.collected.insert(&key)? else { return Ok(false) };
        self.classes.inputs.push(id);
        self.generations[0].push(Member::new(clues, self.finished.len()));
        self.classes.partitions.push(None);
        self.finished.push(Flag::new(false));
        Ok(true)
    }

    /// The clue count from which `:K` counts down.
    pub fn first_count(&self) -> usize {
        self.generations[0].first().map_or(0, |input| input.clues().count())
    }

    pub fn run(
        &mut self,
        sequence: &Sequence,
        threads: &ThreadBudget,
        visit: Visit,
    ) -> ControlFlow<End> {
        // Inputs of another size than their descendants are no bases later on.
        let first_kept = usize::from(sequence.steps[0].changes_count());
        sequence.walk(self.first_count(), &mut |stage| {
            let count = self.generations.len();
            let first = if stage.takes_all { first_kept } else { count - 1 };
            let mut appended = self.run_stage(stage, first..count, threads, visit)?;
            let has_appended = !appended.is_empty();
            appended.shrink_to_fit();
            self.generations.push(appended);
            ControlFlow::Continue(has_appended)
        })
    }

    /// Gives what it appends to the collection.
    fn run_stage(
        &mut self,
        Stage { step, shown, .. }: Stage,
        generations: Range<usize>,
        threads: &ThreadBudget,
        visit: Visit,
    ) -> ControlFlow<End, Vec<Member>> {
        let seed = Rng::stream(self.settings.seed, generations.end as u64).next_u64();
        let (settings, generations) =
            (Settings { seed, ..self.settings }, &self.generations[generations]);
        let bases = generations.iter().map(Vec::len).sum();
        let is_wanted = &|input: usize| !self.finished[input].get();
        let mut visit = |event: Event| visit(event).map_break(|()| End::Asked);
        let mut appended = Vec::new();
        for result in
            (Work { step, settings, is_wanted, threads }).results(generations.iter().flatten())
        {
            let (descent, fills): (_, Vec<Keyed>) = or_end(result)?;
            let base_input = descent.input;
            for (fill, key) in fills.into_iter().take_while(|_| is_wanted(base_input)) {
                let news = or_end(self.classes.judge(step, key, base_input))?;
                if let News::Class = news {
                    appended.push(Member::new(&fill.clues, base_input));
                }
                let is_listed = shown && !matches!(news, News::None);
                if is_listed || settings.rules.keeps_invalid && step.on > 0 {
                    let passed = visit(Event::Find(&Find {
                        fill,
                        fate: if is_listed { Fate::Listed } else { Fate::Omitted },
                        letters: step.letters,
                        is_subpuzzle: step.on == 0,
                        input: if let News::Input(input) = news { input } else { base_input },
                        base_input,
                        partition: self.classes.partition(base_input),
                        collection_size: self.classes.collected.len(),
                    }))?;
                    self.finished[base_input].set(is_listed && passed && step.letters.one_each);
                }
            }
            visit(Event::Progress { base: descent.base, bases })?;
        }
        ControlFlow::Continue(appended)
    }
}

fn or_end<T>(result: Result<T, Full>) -> ControlFlow<End, T> {
    result.map_or_else(|full| ControlFlow::Break(End::Full(full)), ControlFlow::Continue)
}
