//! The commit: counts the pending moves in batches, and performs those that were deferred.

use super::moves::Pending;
use super::order::Entry;
use super::solver::{Halt, Mode, Solver};
use super::{Batch, EventKind, ListedSteps, Move, Record, Technique};
use crate::grid::Cells;
use crate::lang::Counter;
use std::ops::Range;

/// A batch's place among the distinct moves of its commit.
struct Span {
    technique: Technique,
    count: u32,
    moves: Range<usize>,
}

impl<'a, const TRACED: bool> Solver<'a, TRACED> {
    #[inline(always)]
    pub(super) fn commit(&mut self) {
        let [first, last] = match self.moves.pending[..] {
            [] => return,
            [only] => [only, only],
            [first, .., last] => [first, last],
        };
        let settings = self.settings;
        // The two sizes of B are the usual case of two entries in one batch.
        let is_one_batch = !settings.incremental
            && last.entry <= first.entry + 1
            && self.entry_of(&first).technique == self.entry_of(&last).technique;
        if is_one_batch && !self.moves.needs_full_commit && self.verbosity() == 0 {
            self.count_batch(first, self.moves.pending.len() as u32);
        } else if !self.propagation.defers_all || self.mode() != Mode::Normal {
            self.commit_batches();
        }
        self.moves.clear();
        self.count_commit();
        if settings.listed_steps.is_some() && !settings.incremental {
            self.list_step(self.counters.get(Counter::STEPS));
        }
    }

    pub(super) fn commit_at_mark(&mut self) {
        self.commit();
        self.findings.trials = None;
        if self.settings.incremental && self.is_logged() {
            self.findings.clear();
        }
    }

    /// Whether `-Ki` names this step, whose moves are then found but never made.
    #[inline(always)]
    pub(super) fn is_skipped(&self, step: u32) -> bool {
        let skipped = &self.settings.skipped_steps;
        !skipped.is_empty() && self.mode() == Mode::Normal && skipped.contains(&step)
    }

    /// The runs of P count as iterations, so a step with P has its number only after them.
    pub(super) fn renumber_step(&mut self) {
        if self.mode() == Mode::Normal {
            self.propagation.defers_all = self.is_skipped(self.counters.get(Counter::STEPS));
        }
    }

    #[inline(always)]
    fn is_logged(&self) -> bool {
        self.depth == 1 && self.mode() == Mode::Normal
    }

    #[inline(always)]
    fn entry_of(&self, pending: &Pending) -> &'a Entry {
        &self.propagation.order.entries()[pending.entry as usize]
    }

    fn commit_batches(&mut self) {
        let mut pending = std::mem::take(&mut self.moves.pending);
        let (mut spans, mut traced) = (Vec::new(), Vec::new());
        if self.settings.incremental {
            self.emit_at(1, || EventKind::Commit);
        }
        let mut rest = &mut pending[..];
        while !rest.is_empty() && self.halt.is_none() {
            let (length, distinct) = self.gather_batch(rest);
            let batch = &mut rest[..distinct];
            let count = self.perform(batch);
            self.count_batch(batch[0], count);
            if self.verbosity() > 0 {
                let moves = traced.len()..traced.len() + distinct;
                spans.push(Span { technique: self.entry_of(&batch[0]).technique, count, moves });
                traced.extend(batch.iter().map(|pending| pending.cut));
            }
            if self.settings.incremental {
                self.trace_step(self.logged_batches + 1, &std::mem::take(&mut spans), &traced);
                self.list_step(self.logged_batches + 1);
            }
            rest = &mut rest[length..];
        }
        self.trace_step(self.counters.get(Counter::STEPS), &spans, &traced);
        self.moves.pending = pending;
    }

    /// Moves the distinct moves of the first batch to the front. Returns the length of the
    /// batch with and without its repeats.
    fn gather_batch(&self, pending: &mut [Pending]) -> (usize, usize) {
        let letter = self.entry_of(&pending[0]).technique.letter();
        let (mut length, mut distinct) = (0, 0);
        let mut touched = Cells::NONE;
        while let Some(&next) = pending.get(length)
            && self.entry_of(&next).technique.letter() == letter
        {
            length += 1;
            let cell = next.cut.cell;
            let repeats = |earlier: &Pending| {
                earlier.cut.cell == cell && earlier.cut.kept() == next.cut.kept()
            };
            if touched.contains(cell) && pending[..distinct].iter().any(repeats) {
                continue;
            }
            touched = touched.with(cell);
            pending[distinct] = next;
            distinct += 1;
            if self.settings.incremental && next.ends_instance {
                break;
            }
        }
        (length, distinct)
    }

    /// Performs the deferred moves of a batch, and returns how many of its moves count.
    fn perform(&mut self, batch: &mut [Pending]) -> u32 {
        for (Pending { cut, deferred, .. }, count) in batch.iter_mut().zip(1..) {
            if !*deferred || self.board.is_solved(cut.cell) {
                continue;
            }
            cut.placed = self.board.keep(cut.cell, cut.kept());
            let stops = self.settings.stop_at_move
                || (self.settings.stop_at_placement && cut.placed.is_some());
            if stops && self.mode() == Mode::Normal {
                self.halt = Some(Halt::Stuck);
                return count;
            }
        }
        batch.len() as u32
    }

    #[inline(always)]
    fn count_batch(&mut self, first: Pending, moves: u32) {
        let technique = self.entry_of(&first).technique;
        self.counters.bump(Counter::of(technique.letter()), 1);
        self.counters.bump(Counter::moves(technique.letter()), moves);
        self.in_opening &= matches!(technique, Technique::NakedSingle | Technique::HiddenSingle);
        self.logged_batches += u32::from(self.is_logged());
        if self.settings.keep_log && self.is_logged() {
            self.log_batch(first, moves);
        }
    }

    fn log_batch(&mut self, first: Pending, moves: u32) {
        let entry = self.entry_of(&first);
        self.log.push(Record {
            letter: entry.technique.letter(),
            moves,
            iteration: self.counters.get(Counter::STEPS),
            size: first.size,
            group: entry.group,
            placed: first.cut.placed.is_some(),
        });
        let is_naked_single = entry.technique == Technique::NakedSingle;
        let group = if is_naked_single { self.entry().group } else { entry.group };
        // Quirk: the figures have one byte for the instances.
        let instances = self.credits[first.entry as usize] % 256;
        self.figures.note(group as usize, entry.position, instances);
        self.figures.note(0, first.entry + 1, instances);
    }

    #[inline(always)]
    fn count_commit(&mut self) {
        let group = self.entry().group;
        if self.mode() == Mode::Normal {
            self.counters.count_commits(group, 1);
            self.counters.bump(Counter::COMMITS_SINCE_PROBE, 1);
            self.counters.bump(Counter::COMMITS_BEFORE_PROBE, u32::from(!self.probed));
        } else {
            self.count_probe_commits(group, 1);
        }
    }

    #[inline(always)]
    pub(super) fn count_probe_commits(&mut self, group: u32, commits: u32) {
        if commits > 0 {
            self.probed = true;
            self.counters.count_commits(group, commits);
            self.counters.set(Counter::COMMITS_SINCE_PROBE, 0);
            self.counters.bump(Counter::PROBE_COMMITS, commits);
        }
    }

    fn trace_step(&mut self, number: u32, spans: &[Span], moves: &[Move]) {
        if TRACED && !spans.is_empty() {
            let batch = |span: &Span| Batch {
                technique: span.technique,
                count: span.count,
                moves: &moves[span.moves.clone()],
            };
            let batches: Vec<Batch> = spans.iter().map(batch).collect();
            let (group, logged) = (self.entry().group, self.is_logged());
            let is_first = !std::mem::replace(&mut self.step_is_traced, true);
            let is_new = is_first || self.settings.incremental;
            self.emit(EventKind::Step { number, group, logged, is_new, batches: &batches });
        }
    }

    /// Lists the grid if `-ki` asks for this step.
    #[cold]
    fn list_step(&mut self, step: u32) {
        match self.settings.listed_steps.filter(|_| self.is_logged()) {
            Some(ListedSteps::Only(only)) if step == only => self.halt = Some(Halt::Listed),
            Some(ListedSteps::Between(first, last)) if (first..=last).contains(&step) => {
                self.listener.snapshot(&self.board.puzzle(), &self.counters);
            }
            _ => {}
        }
    }
}
