//! `--known`: the classes that a run passes over, read on all cores before its job starts.

use std::ffi::OsString;
use std::sync::{Arc, Mutex};

use super::batcher::Batcher;
use super::emitter::Emitter;
use super::session::{Scheduling, Session, Worker, lock};
use crate::canon::{ClassKey, ClassSet, class_key};
use crate::eval::OutputEvent;
use crate::grid::{Grid, Puzzle};
use crate::input::{self, Event, Series};
use crate::plan::Plan;
use crate::solver::classes::singles_expansion;
use crate::support::exit::ExitStatus;
use crate::support::flow::{Flow, to_control};

/// Two puzzles with the same clues differ if pencilmarks rule out more in one of them.
const PENCILMARKS: &str =
    "--known compares clues, so a puzzle whose pencilmarks remove candidates is never known";

/// The clues of a puzzle, if they are all there is to it.
fn plain_clues(puzzle: &Puzzle) -> Option<&Grid> {
    let clues = puzzle.clues();
    let is_plain =
        !puzzle.has_pencilmarks() || puzzle.candidates() == Puzzle::from(*clues).candidates();
    is_plain.then_some(clues)
}

impl Emitter<'_> {
    /// Whether the puzzle is equivalent to one in a file of `--known`.
    #[inline]
    pub fn is_known(&mut self, puzzle: &Puzzle) -> Flow<bool> {
        let Some(known) = self.shared.known.get() else { return Ok(false) };
        match plain_clues(puzzle) {
            Some(clues) => Ok(known.contains(&class_key(clues, self.plan.method.transpose))),
            None => self.event(OutputEvent::WarningOnce(PENCILMARKS.into())).map(|()| false),
        }
    }
}

/// Gives a worker only the puzzles of the input that are not known.
pub struct SkipKnown<W>(pub W);

impl<W: Worker<Item = Series>> Worker for SkipKnown<W> {
    type Item = Series;

    fn process(&self, series: Series, emitter: &mut Emitter) -> Flow {
        self.process_all(vec![series], emitter)
    }

    fn process_all(&self, batch: Vec<Series>, emitter: &mut Emitter) -> Flow {
        if emitter.shared.known.get().is_none() {
            return self.0.process_all(batch, emitter);
        }
        let mut unknown = Vec::new();
        for entry in batch.into_iter().flat_map(Series::into_entries) {
            // A warning must keep its place, wherever the batch ends.
            if entry.puzzle.has_pencilmarks() {
                self.0.process_all(std::mem::take(&mut unknown), emitter)?;
            }
            if !emitter.is_known(&entry.puzzle)? {
                unknown.push(entry.into());
            }
        }
        self.0.process_all(unknown, emitter)
    }
}

/// Reads the files of `--known`, if there are any.
pub fn load(session: &Session) -> Flow {
    let names = &session.plan.hunt.known;
    if names.is_empty() {
        return Ok(());
    }
    let classes = Arc::new(Mutex::new(ClassSet::new(None)));
    session.run(Collect(Arc::clone(&classes)), Scheduling::default(), |batcher| {
        names.iter().try_for_each(|name| read(batcher, name))
    })?;
    let classes = std::mem::replace(&mut *lock(&classes), ClassSet::new(None));
    session.shared.known.get_or_init(|| classes);
    Ok(())
}

/// The options for the input are not those of this file, so only its own header counts. If it
/// cannot be read the run ends, as all its puzzles would pass for new.
fn read(batcher: &mut Batcher<Grid>, name: &OsString) -> Flow {
    let mut flow = Ok(());
    input::read(std::slice::from_ref(name), &input::Options::default(), &mut |event| {
        flow = flow.and_then(|()| match event {
            Event::Puzzles(series) => series.puzzles().try_for_each(|it| match plain_clues(it) {
                Some(clues) => batcher.push(*clues),
                None => batcher.event(OutputEvent::WarningOnce(PENCILMARKS.into())),
            }),
            Event::Fault(fault) if fault.unreported => Ok(()),
            Event::Fault(fault) if fault.is_puzzle => {
                batcher.event(OutputEvent::Fault(fault.to_string()))
            }
            Event::Fault(fault) => batcher.fatal(fault.to_string(), ExitStatus::Failure),
            Event::Fatal(message) => batcher.fatal(message, ExitStatus::Failure),
            Event::Warning(message) => batcher.event(OutputEvent::Warning(message)),
            Event::Progress { read, total } => {
                batcher.gauge.set(read, total.unwrap_or(0));
                Ok(())
            }
            Event::Header(_) | Event::Dry => Ok(()),
        });
        to_control(flow)
    });
    flow
}

/// Adds classes to a set, in whatever order they come.
struct Collect(Arc<Mutex<ClassSet>>);

impl Worker for Collect {
    type Item = Grid;

    fn process(&self, clues: Grid, emitter: &mut Emitter) -> Flow {
        self.process_all(vec![clues], emitter)
    }

    fn process_all(&self, puzzles: Vec<Grid>, emitter: &mut Emitter) -> Flow {
        let keys: Vec<_> = puzzles.iter().flat_map(|clues| keys(emitter.plan, clues)).collect();
        let mut classes = lock(&self.0);
        let inserted = keys.iter().try_for_each(|key| classes.insert(key).map(drop));
        drop(classes);
        inserted.or_else(|full| {
            emitter.event(OutputEvent::Fatal(full.to_string(), ExitStatus::Failure))
        })
    }
}

/// Under `--expand` a run meets expansions, and under `-m` their minimal puzzles too, so both a
/// puzzle and its expansion are known.
fn keys(plan: &Plan, clues: &Grid) -> impl Iterator<Item = ClassKey> {
    let expansion = plan.input.expand.then(|| *singles_expansion(&(*clues).into()).clues());
    let forms = std::iter::once(*clues).chain(expansion.filter(|expansion| expansion != clues));
    forms.map(|form| class_key(&form, plan.method.transpose))
}
