//! Runs a sequence on a collection, a stage at a time. It can stop anywhere, and go on from the
//! records that its host has kept.

use std::ops::ControlFlow;

use super::classes::Classes;
use super::find::{Disposition, Find, Novelty};
use super::frontier::Frontier;
use super::history::{History, Mismatch};
use super::member::Member;
use super::record::{Checkpoint, Record};
use super::schedule::Stage;
use super::sequence::{Letters, Sequence};
use super::settings::{Guidance, Settings};
use super::stage::{Progress, StageRun};
use crate::canon::{Full, class_key};
use crate::generate::fills::Fill;
use crate::grid::Grid;
use crate::support::flow::{Flow, Stop};
use crate::support::thread_budget::ThreadBudget;

/// The side of a search that lists, rates and records. It may work on a find long after it has
/// taken it, and on any thread.
pub trait Host {
    /// Says whether the find has ended the work on its input's descendants.
    fn take(&mut self, find: &Find) -> Flow<bool>;

    /// Takes a record that is of no find.
    fn record(&mut self, record: Record) -> Flow;

    /// A task is done. It was on this base, of so many in its stage.
    fn progress(&mut self, base: usize, bases: usize) -> Flow;

    /// Waits for the finds that have joined the collection since the last call, and gives those
    /// that it follows, scored and in any order. Only a search with guidance asks.
    fn followed(&mut self) -> Flow<Vec<Member>>;
}

/// Why a search ended early.
#[derive(Debug, PartialEq, Eq)]
pub enum End {
    Asked,
    Full(Full),
    Mismatch(Mismatch),
}

impl From<Stop> for End {
    fn from(Stop: Stop) -> End {
        End::Asked
    }
}

impl From<Full> for End {
    fn from(full: Full) -> End {
        End::Full(full)
    }
}

impl From<Mismatch> for End {
    fn from(mismatch: Mismatch) -> End {
        End::Mismatch(mismatch)
    }
}

/// A search from a set of inputs. Its tasks run side by side, but their puzzles are told apart in
/// order, so what it finds depends only on the inputs and the settings.
pub struct NeighbourSearch<'a> {
    settings: Settings<'a>,
    progress: Progress,
    /// The puzzles that may be bases: the inputs, and then the finds of each stage. Each
    /// generation is in order of rank.
    generations: Vec<Vec<Member>>,
    /// One for each step, if the bases are the best puzzles.
    frontiers: Vec<Frontier>,
}

impl<'a> NeighbourSearch<'a> {
    pub fn new(settings: Settings<'a>) -> NeighbourSearch<'a> {
        let progress = Progress::new(Classes::new(settings.dictionary_limit));
        NeighbourSearch { settings, progress, generations: vec![Vec::new()], frontiers: Vec::new() }
    }

    /// Keeps an input if it is the first of its class, and says whether it was.
    pub fn add_input(&mut self, clues: &Grid) -> Result<bool, Full> {
        let is_new = self.progress.add_input(&class_key(clues, self.settings.transpose))?;
        let inputs = &mut self.generations[0];
        inputs.extend(is_new.then(|| Member::new(clues, inputs.len(), inputs.len() + 1, None)));
        Ok(is_new)
    }

    /// The clue count from which `:K` counts down.
    pub fn first_count(&self) -> usize {
        self.generations[0].first().map_or(0, |input| input.clues().count())
    }

    pub fn run(
        mut self,
        sequence: &Sequence,
        mut history: History,
        threads: &ThreadBudget,
        host: &mut dyn Host,
    ) -> Result<(), End> {
        let first_count = self.first_count();
        self.enter_inputs(&mut history, host)?;
        self.frontiers.resize_with(sequence.steps.len(), Frontier::default);
        // Inputs of another size than their descendants are no bases later on.
        let first_kept = usize::from(sequence.steps[0].changes_count());
        let walked = sequence.walk(first_count, &mut |stage| {
            let ran = self.run_stage(stage, first_kept, &mut history, threads, host);
            ran.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        walked.break_value().map_or(Ok(()), Err)?;
        let has_ended = history.next_if(|record| *record == Record::End)?.is_some();
        if let Some(past) = history.next()? {
            return Err(Mismatch::damaged(past.line).into());
        }
        // A run that had no input, as after a slip in a file's name, must not claim the state.
        if self.settings.is_recorded && !has_ended && !self.generations[0].is_empty() {
            host.record(Record::End)?;
        }
        Ok(())
    }

    /// Compares the inputs with those of the history, and hands the rest to the host.
    fn enter_inputs(&mut self, history: &mut History, host: &mut dyn Host) -> Result<(), End> {
        let other_inputs = |line| Mismatch::at(line, "it belongs to a search from other inputs");
        let Settings { guidance, is_recorded, .. } = self.settings;
        let (inputs, mut recorded) = (&mut self.generations[0], 0);
        for (index, input) in inputs.iter_mut().enumerate() {
            match history.next()?.map(|past| (past.line, past.record)) {
                Some((_, Record::Input { clues, score })) if clues == input.clues() => {
                    (*input, recorded) = (Member::new(&clues, index, index + 1, score), index + 1);
                }
                Some((line, _)) => return Err(other_inputs(line).into()),
                None if is_recorded || guidance != Guidance::All => {
                    host.take(&input_as_find(index, input))?;
                }
                None => {}
            }
        }
        if let Some(past) = history.next_if(|record| matches!(record, Record::Input { .. }))? {
            return Err(other_inputs(past.line).into());
        }
        if guidance != Guidance::All {
            inputs.truncate(recorded);
            *inputs = ranked(std::mem::take(inputs), host.followed()?);
        }
        Ok(())
    }

    /// Says whether the stage has left anything for another round to do.
    fn run_stage(
        &mut self,
        stage: Stage,
        first_kept: usize,
        history: &mut History,
        threads: &ThreadBudget,
        host: &mut dyn Host,
    ) -> Result<bool, End> {
        let (settings, generations) = (self.settings, &self.generations[..]);
        let number = generations.len() - 1;
        let offered = if stage.takes_all { first_kept } else { number }..generations.len();
        let frontier = &mut self.frontiers[stage.index];
        let bases: Vec<&Member> = match settings.guidance {
            Guidance::All | Guidance::Followed => generations[offered].iter().flatten().collect(),
            Guidance::Best(count) => {
                frontier.offer(generations, offered, stage.clues);
                std::iter::from_fn(|| frontier.take_best(generations)).take(count).collect()
            }
        };
        let mut run = StageRun::new(stage, number, &bases, settings, &mut self.progress);
        let last = run.replay(history)?;
        let is_recorded_whole = !history.is_over();
        if !is_recorded_whole {
            run.work(last, threads, host)?;
        }
        let mut found = run.finish();
        if settings.guidance != Guidance::All {
            found = ranked(found, if is_recorded_whole { Vec::new() } else { host.followed()? });
        }
        found.shrink_to_fit();
        let goes_on = !found.is_empty() || !frontier.is_empty();
        self.generations.push(found);
        Ok(goes_on)
    }
}

fn ranked(mut recorded: Vec<Member>, mut fresh: Vec<Member>) -> Vec<Member> {
    // Either may hold millions, so the shorter is the one to copy.
    if recorded.len() > fresh.len() {
        std::mem::swap(&mut recorded, &mut fresh);
    }
    fresh.append(&mut recorded);
    fresh.sort_unstable_by_key(Member::rank);
    fresh
}

fn input_as_find(index: usize, input: &Member) -> Find {
    Find {
        fill: Fill { clues: input.clues(), verdict: None },
        disposition: Disposition::Hidden,
        letters: Letters::default(),
        is_subpuzzle: false,
        base_input: index,
        partition: index,
        collection_size: index + 1,
        number: 0,
        novelty: Novelty::Input,
        at: Checkpoint::default(),
    }
}
