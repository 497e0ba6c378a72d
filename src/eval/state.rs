//! All the state that lasts from one puzzle to the next.

use std::time::Duration;

use foldhash::HashSet;

use super::{EvalError, Evaluated};
use crate::facts::{Position, Totals};
use crate::grid::{Grid, PackedGrid};
use crate::lang::Extreme;
use crate::render::Summary;
use crate::render::trace::Tracer;
use crate::support::number::Number;

/// The part of the `EvalState` that adds up. Each worker can therefore count on its own, and the
/// counts of its batches are added in input order.
#[derive(Clone, Default)]
pub struct RunCounts {
    /// Puzzles for which a solution was found; under `-a`, solutions.
    pub solved: u64,
    pub listed: u64,
    pub searches: u64,
    pub nodes: u64,
    /// The calls of `uniq()` without a format.
    pub lookups: u64,
    pub solving_time: Duration,
    /// How many puzzles have no, several and one solution, for `-gq`.
    pub verdicts: [u64; 3],
    /// A puzzle was not valid, which makes the exit status 1.
    pub failed: bool,
    /// The sums of the counters. They are kept only if there is a final format.
    pub totals: Option<Box<Totals>>,
    /// The position of the last puzzle, of which the final format speaks.
    pub last: Option<Box<Position>>,
    /// The records so far of `--summary`.
    pub summary: Option<Box<Summary>>,
}

impl RunCounts {
    /// Adds what happened after all that this holds. Most calls add to one or two counts, which
    /// is all that is left of them when inlined.
    #[inline(always)]
    pub fn add(&mut self, later: RunCounts) {
        self.solved = self.solved.wrapping_add(later.solved);
        self.listed = self.listed.wrapping_add(later.listed);
        self.searches += later.searches;
        self.nodes += later.nodes;
        self.lookups += later.lookups;
        self.solving_time += later.solving_time;
        self.verdicts = std::array::from_fn(|kind| self.verdicts[kind] + later.verdicts[kind]);
        self.failed |= later.failed;
        if let Some(totals) = later.totals {
            self.totals.get_or_insert_default().add(&totals);
        }
        if let Some(summary) = later.summary {
            self.summary.get_or_insert_default().add(*summary);
        }
        if later.last.is_some() {
            self.last = later.last;
        }
    }
}

/// All that evaluation remembers from one puzzle to the next: counts, variables, the keys of
/// `uniq()` and the records of `max()` and `min()`. A format that reads it has `Needs::STATE`, and
/// sees the puzzles one at a time, in input order.
#[derive(Default)]
pub struct EvalState {
    pub counts: RunCounts,
    /// The listings before the current base puzzle or band.
    pub listed_before_base: u64,
    pub(super) variables: Vec<Number>,
    /// It remembers the last depth that the trace showed.
    pub tracer: Option<Tracer>,
    /// This is not the state of the run, but a worker's placeholder for it. Nothing is stored,
    /// every key is new, and no value is a record.
    speculative: bool,
    classes: HashSet<PackedGrid>,
    keys: HashSet<Box<[u8]>>,
    /// By slot, for `max` and for `min`.
    records: [[Option<Number>; 10]; 2],
    /// The processor time at the last `%#pt`.
    pub(super) lap: Duration,
}

impl EvalState {
    pub fn speculative() -> EvalState {
        EvalState { speculative: true, ..EvalState::default() }
    }

    pub fn set_variable(&mut self, index: usize, value: Number) {
        self.variables.resize(self.variables.len().max(index + 1), 0.into());
        self.variables[index] = value;
    }

    /// Records a canonical form, and says whether it is new.
    pub(super) fn is_new_class(&mut self, form: &Grid, limit: u64) -> Evaluated<bool> {
        self.counts.lookups += 1;
        Ok(self.speculative || insert(&mut self.classes, PackedGrid::new(form), limit)?)
    }

    /// Records a key, and says whether it is new.
    pub(super) fn is_new_key(&mut self, key: Vec<u8>, limit: u64) -> Evaluated<bool> {
        Ok(self.speculative || insert(&mut self.keys, key.into(), limit)?)
    }

    /// The canonical forms as text, in no order.
    pub(super) fn classes(&self) -> Vec<Vec<u8>> {
        self.classes.iter().map(|form| form.unpack().text(b'0').to_vec()).collect()
    }

    pub(super) fn keys(&self) -> Vec<Vec<u8>> {
        self.keys.iter().map(|key| key.to_vec()).collect()
    }

    pub(super) fn record(&self, kind: Extreme, slot: usize) -> Number {
        // Quirk: the slots start at 0 and at the greatest 32-bit number.
        let start = if kind == Extreme::Max { 0 } else { i32::MAX.into() };
        self.records[kind as usize][slot].unwrap_or(Number::Integer(start))
    }

    /// Stores `value` if it beats the record, and says whether it does.
    pub(super) fn beats_record(&mut self, kind: Extreme, slot: usize, value: Number) -> bool {
        let record = self.record(kind, slot);
        let beats =
            !self.speculative && if kind == Extreme::Max { value > record } else { value < record };
        if beats {
            self.records[kind as usize][slot] = Some(value);
        }
        beats
    }
}

fn insert<K: Eq + std::hash::Hash>(set: &mut HashSet<K>, key: K, limit: u64) -> Evaluated<bool> {
    if set.len() as u64 + 1 == limit && !set.contains(&key) {
        return Err(EvalError::KeyLimit(limit));
    }
    Ok(set.insert(key))
}
