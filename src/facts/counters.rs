//! The counters as expressions see them: the engine's, the derived ones, and their totals.

use super::{Facts, Status, Work};
use crate::lang::{Counter, Needs};
use crate::solver::gsf::Counters;

/// Counters 0 and 1 of each letter, summed over puzzles.
#[derive(Clone, Debug, Default)]
pub struct Totals([[i64; 2]; 26]);

impl Totals {
    /// Adds those of a puzzle's terms that a format with these `needs` can read.
    pub fn count(&mut self, facts: &Facts, needs: Needs) {
        let row = |letter: u8| usize::from(letter - b'A');
        self.0[row(b'C')][0] += facts.derived(Counter { letter: b'C', index: 0 });
        self.0[row(b'V')][0] += i64::from(needs.has(Needs::VALIDITY) && facts.is_solved());
        let Some(outcome) = facts.outcome_if(needs.has(Needs::COUNTERS)) else { return };
        for &letter in b"FNBTHWXYKOPZQGDI" {
            for (index, total) in self.0[row(letter)].iter_mut().enumerate() {
                // Quirk: the steps are the reported ones; all else runs to the end of the search.
                let reported = (letter, index) == (b'I', 0);
                let counters = if reported { &outcome.counters } else { outcome.final_counters() };
                *total += i64::from(counters.get(letter, index));
            }
        }
    }

    pub fn add(&mut self, other: &Totals) {
        for (sum, term) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *sum += term;
        }
    }

    fn get(&self, Counter { letter, index }: Counter) -> i64 {
        self.0[usize::from(letter - b'A')].get(usize::from(index)).copied().unwrap_or(0)
    }
}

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
        fn sum(terms: &[(Counter, i64)], value: impl Fn(Counter) -> i64) -> i64 {
            terms.iter().fold(0, |sum, term| value(term.0).wrapping_mul(term.1).wrapping_add(sum))
        }
        match &self.work {
            _ if terms.is_empty() => 0,
            Work::Totals(totals) => sum(terms, |counter| totals.get(counter)),
            // Quirk: the steps and the depth are only filled in after the search.
            Work::Running(counters, _) => {
                sum(terms, |Counter { letter, index }| match (letter, index) {
                    (b'I', 0) | (b'G', 2) => 0,
                    _ => widen(counters.get(letter, index.into())),
                })
            }
            _ => self.counters().map_or(0, |counters| {
                sum(terms, |counter| widen(counters.get(counter.letter, counter.index.into())))
            }),
        }
    }

    /// Any counter but `R`, which takes an expression to work out.
    pub fn counter(&self, letter: u8, index: u8) -> i64 {
        let counter = Counter { letter, index };
        if counter.is_derived() { self.derived(counter) } else { self.sum(&[(counter, 1)]) }
    }

    /// Whether the constraint of this letter has made a move.
    pub fn used(&self, letter: u8) -> bool {
        self.counter(letter, 0) != 0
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

    pub fn has_totals(&self) -> bool {
        matches!(self.work, Work::Totals(_))
    }

    fn derived(&self, counter: Counter) -> i64 {
        if let Work::Totals(totals) = &self.work {
            return totals.get(counter);
        }
        let clues = self.searched().clues();
        match (counter.letter, counter.index) {
            (b'S', 0) => {
                Some(self.symmetry().order()).filter(|&order| order > 1).unwrap_or(0) as i64
            }
            (b'S', 1) => self.symmetry().index() as i64,
            _ if !self.is_searched() => 0,
            (b'C', 0) => self.clue_count() as i64,
            (b'C', 1) => self.minimality() as i64,
            (b'C', 3) => {
                let candidates: usize =
                    self.searched().candidates().iter().map(|set| set.len()).sum();
                (candidates - clues.count()) as i64
            }
            (b'V', 0) if self.is_solved() => self.label,
            (b'M', index) => self.backdoors().map_or(0, |backdoors| match index {
                0 => backdoors.size.into(),
                1 => backdoors.sets.len() as i64,
                2 => backdoors.guesstimate,
                _ => 0,
            }),
            _ => 0,
        }
    }
}
