//! The counters as expressions see them: the engine's and the derived ones.

use super::{Facts, Status, Work};
use crate::lang::Counter;
use crate::solver::gsf::{Backdoors, Counters};

/// Quirk: counters are unsigned, but for the highest value.
fn widen(count: u32) -> i64 {
    if count == u32::MAX { -1 } else { count.into() }
}

impl Facts {
    pub(super) fn counters(&self) -> Option<&Counters> {
        match &self.work {
            Work::Running(counters, _) => Some(counters),
            _ => self.outcome().map(|outcome| &outcome.counters),
        }
    }

    /// The weighted sum of some of the engine's counters.
    #[inline]
    pub fn sum(&self, terms: &[(Counter, i64)]) -> i64 {
        match &self.work {
            _ if terms.is_empty() => 0,
            // Quirk: the steps and the depth are only filled in after the search.
            Work::Running(counters, _) => Counter::weigh(terms, |counter| match counter {
                Counter::STEPS | Counter::GUESS_DEPTH => 0,
                _ => widen(counters.get(counter)),
            }),
            Work::None | Work::Search(_) => self.counters().map_or(0, |counters| {
                Counter::weigh(terms, |counter| widen(counters.get(counter)))
            }),
        }
    }

    /// Any counter but the rating, which takes an expression to work out.
    pub fn counter(&self, counter: Counter) -> i64 {
        if counter.is_derived() { self.derived(counter) } else { self.sum(&[(counter, 1)]) }
    }

    /// Whether the constraint of this letter has made a move.
    pub fn used(&self, letter: u8) -> bool {
        self.counter(Counter::of(letter)) != 0
    }

    /// `%G`, and for a puzzle that has been searched, `C`.
    pub fn clue_count(&self) -> usize {
        // Quirk: once the puzzle is searched, a cell that has no candidate counts as a clue.
        let may_have_empty = self.is_searched() && self.status == Status::Contradiction;
        let empty = || self.searched().candidates().iter().filter(|set| set.is_empty()).count();
        self.givens.unwrap_or_else(|| {
            self.searched().clues().count() + if may_have_empty { empty() } else { 0 }
        })
    }

    fn derived(&self, counter: Counter) -> i64 {
        let backdoors = |figure: fn(&Backdoors) -> i64| self.backdoors().map_or(0, figure);
        match counter {
            Counter::SYMMETRY_ORDER => {
                Some(self.symmetry().order()).filter(|&order| order > 1).unwrap_or(0) as i64
            }
            Counter::SYMMETRY_INDEX => self.symmetry().index() as i64,
            _ if !self.is_searched() => 0,
            Counter::CLUES => self.clue_count() as i64,
            Counter::MINIMAL => self.minimality() as i64,
            Counter::CANDIDATES => {
                let candidates: usize =
                    self.searched().candidates().iter().map(|set| set.len()).sum();
                (candidates - self.searched().clues().count()) as i64
            }
            Counter::VALID if self.is_solved() => self.label,
            Counter::BACKDOOR_SIZE => backdoors(|found| found.size.into()),
            Counter::BACKDOORS => backdoors(|found| found.sets.len() as i64),
            Counter::BACKDOOR_GUESSES => backdoors(|found| found.guesstimate),
            _ => 0,
        }
    }
}
