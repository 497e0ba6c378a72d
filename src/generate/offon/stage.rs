//! One execution of a step on its bases: first what the history holds of it, then the rest.

use std::cell::Cell as Flag;

use super::classes::Classes;
use super::find::{Disposition, Find, Novelty};
use super::history::{History, Mismatch, Past};
use super::member::Member;
use super::record::{Checkpoint, Record};
use super::schedule::Stage;
use super::search::{End, Host};
use super::settings::{Guidance, Settings};
use super::tasks::{Made, Work};
use crate::canon::{ClassKey, Full};
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

/// A checkpoint is recorded after so many tasks without a find, then after twice as many, and so
/// on. A short run thus gets on, and a long barren one writes little. Tasks are counted, not
/// timed, so that the state file is the same on every machine.
const FIRST_GAP: u64 = 64;
const LONGEST_GAP: u64 = 4096;

/// What a search carries from one stage to the next, apart from its bases.
pub struct Progress {
    classes: Classes,
    /// For each input, whether the letter `o` has ended the work that descends from it.
    is_finished: Vec<Flag<bool>>,
    /// The finds so far that were not hidden.
    reported: u64,
    /// The tasks since the last find.
    barren_tasks: u64,
}

impl Progress {
    pub fn new(classes: Classes) -> Progress {
        Progress { classes, is_finished: Vec::new(), reported: 0, barren_tasks: 0 }
    }

    /// Says whether the input is the first of its class.
    pub fn add_input(&mut self, key: &ClassKey) -> Result<bool, Full> {
        let is_new = self.classes.add_input(key)?;
        self.is_finished.extend(is_new.then(Flag::default));
        Ok(is_new)
    }
}

pub struct StageRun<'a> {
    stage: Stage<'a>,
    /// The stages before it.
    number: usize,
    bases: &'a [&'a Member],
    settings: Settings<'a>,
    progress: &'a mut Progress,
    /// The finds that may become bases, less those that the host has yet to assess.
    found: Vec<Member>,
}

impl<'a> StageRun<'a> {
    pub fn new(
        stage: Stage<'a>,
        number: usize,
        bases: &'a [&'a Member],
        settings: Settings<'a>,
        progress: &'a mut Progress,
    ) -> StageRun<'a> {
        let seed = Rng::stream(settings.seed, number as u64 + 1).next_u64();
        let settings = Settings { seed, ..settings };
        StageRun { stage, number, bases, settings, progress, found: Vec::new() }
    }

    /// Takes the records of this stage, and gives the task of the last one, or the first task.
    pub fn replay(&mut self, history: &mut History) -> Result<Checkpoint, End> {
        let mut last = Checkpoint { stage: self.number, ..Checkpoint::default() };
        let later = Checkpoint { stage: self.number + 1, ..last };
        let is_ours = |record: &Record| record.checkpoint().is_some_and(|at| at < later);
        while let Some(past) = history.next_if(is_ours)? {
            let at =
                past.record.checkpoint().filter(|at| *at >= last && at.base < self.bases.len());
            last = at.ok_or_else(|| Mismatch::damaged(past.line))?;
            self.restore(past, self.bases[last.base].input())?;
        }
        Ok(last)
    }

    fn restore(&mut self, Past { line, record, key }: Past, from: usize) -> Result<(), End> {
        let Progress { classes, is_finished, reported, .. } = self.progress;
        let (is_new, is_last) = match (record, key) {
            (Record::Find { clues, assessment, .. }, Some(key)) => {
                let novelty = classes.add_find(&key, from)?;
                let member = || Member::new(&clues, from, classes.len(), assessment.score);
                self.found.extend(assessment.is_followed.then(member));
                (novelty == Novelty::NewClass, assessment.is_last)
            }
            (Record::InputAgain { input, is_last, .. }, _) => {
                (classes.find_again(input, from) != Novelty::Old, is_last)
            }
            _ => return Ok(()),
        };
        is_finished[from].set(is_last);
        *reported += u64::from(self.stage.shown);
        if is_new { Ok(()) } else { Err(Mismatch::damaged(line).into()) }
    }

    /// Does the task `first` and all after it. What that task had found before is not new now.
    pub fn work(
        &mut self,
        first: Checkpoint,
        threads: &ThreadBudget,
        host: &mut dyn Host,
    ) -> Result<(), End> {
        let (Stage { step, shown, .. }, settings) = (self.stage, self.settings);
        let Progress { classes, is_finished, reported, barren_tasks } = self.progress;
        let is_wanted = &|input: usize| !is_finished[input].get();
        let reports_omitted = settings.rules.keeps_invalid && step.on > 0;
        let is_guided = settings.guidance != Guidance::All;
        for result in (Work { step, settings, first, is_wanted, threads }).results(self.bases) {
            let (at, puzzles) = result?;
            let base_input = self.bases[at.base].input();
            for Made { fill, key, is_known } in puzzles {
                let novelty = match key {
                    _ if !is_wanted(base_input) => break,
                    _ if is_known => Novelty::Old,
                    Some(key) if step.is_raw() => classes.add_subpuzzle(&key)?,
                    Some(key) => classes.add_find(&key, base_input)?,
                    None if step.is_raw() => Novelty::Raw,
                    None => Novelty::Old,
                };
                let disposition = match novelty {
                    _ if shown && novelty != Novelty::Old => Disposition::Listed,
                    _ if reports_omitted => Disposition::Omitted,
                    Novelty::Old => continue,
                    _ => Disposition::Hidden,
                };
                *reported += u64::from(disposition != Disposition::Hidden);
                *barren_tasks = 0;
                let find = Find {
                    fill,
                    disposition,
                    letters: step.letters,
                    is_subpuzzle: step.on == 0,
                    base_input,
                    partition: classes.partition(base_input),
                    collection_size: classes.len(),
                    number: *reported,
                    novelty,
                    at,
                };
                if find.joins_collection() && !is_guided {
                    self.found.push(find.member(None));
                }
                if disposition != Disposition::Hidden || is_guided || settings.is_recorded {
                    is_finished[base_input].set(host.take(&find)?);
                }
            }
            *barren_tasks += 1;
            if settings.is_recorded && ends_gap(*barren_tasks) {
                host.record(Record::Reached(at))?;
            }
            host.progress(at.base, self.bases.len())?;
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<Member> {
        self.found
    }
}

fn ends_gap(tasks: u64) -> bool {
    tasks >= FIRST_GAP && (tasks.is_power_of_two() || tasks.is_multiple_of(LONGEST_GAP))
}
