//! The sums of the counters over a run, which the final format reads.

use super::Facts;
use crate::lang::{Counter, Needs};

/// Counters 0 and 1 of each letter, summed over the puzzles that passed the filter.
#[derive(Clone, Debug, Default)]
pub struct Totals([[i64; 2]; 26]);

impl Totals {
    /// Adds those of a puzzle's counters that a format with these `needs` can read.
    pub fn count(&mut self, facts: &Facts, needs: Needs) {
        *self.total(Counter::CLUES) += facts.counter(Counter::CLUES);
        *self.total(Counter::VALID) += i64::from(needs.has(Needs::VALIDITY) && facts.is_solved());
        let Some(outcome) = facts.outcome_if(needs.has(Needs::COUNTERS)) else { return };
        for &letter in b"FNBTHWXYKOPZQGDI" {
            for counter in [Counter::new(letter, 0), Counter::new(letter, 1)] {
                // Quirk: the steps are the reported ones; all else runs to the end of the search.
                let counters = match counter {
                    Counter::STEPS => &outcome.counters,
                    _ => outcome.final_counters(),
                };
                *self.total(counter) += i64::from(counters.get(counter));
            }
        }
    }

    pub fn add(&mut self, other: &Totals) {
        for (sum, term) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *sum += term;
        }
    }

    /// The counters that are not summed give 0.
    pub fn get(&self, Counter { letter, index }: Counter) -> i64 {
        self.0[usize::from(letter - b'A')].get(usize::from(index)).copied().unwrap_or(0)
    }

    fn total(&mut self, Counter { letter, index }: Counter) -> &mut i64 {
        &mut self.0[usize::from(letter - b'A')][usize::from(index)]
    }
}
