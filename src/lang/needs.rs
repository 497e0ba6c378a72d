//! What an expression or format asks of a run. The plan picks the cheapest route that gives it.

use std::ops::{BitOr, BitOrAssign};

use super::{Count, Counter};

/// The work that must be done, and the state that must be kept, for some expressions and formats
/// to be evaluated. Whatever nothing needs is left undone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    flags: u16,
    /// A bit for each `Count` that is printed.
    counts: u32,
    /// One more than the highest variable that is read.
    pub variables: usize,
    pub samples: Samples,
}

/// The arguments of the calls of `exrate()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Samples {
    #[default]
    None,
    Always(i64),
    /// The first call on a puzzle decides for the rest, so no worker may make one speculatively.
    Various,
}

impl Needs {
    pub const NOTHING: Needs = Needs::flag(0);
    /// The engine's counters.
    pub const COUNTERS: Needs = Needs::flag(1);
    /// The engine's log of batches.
    pub const LOG: Needs = Needs::flag(1 << 1);
    /// The `EvalState`, which lasts from one puzzle to the next.
    pub const STATE: Needs = Needs::flag(1 << 2);
    /// The `-R` expression, and so all that it needs.
    pub const RATING: Needs = Needs::flag(1 << 3);
    /// The time that each search takes.
    pub const TIMES: Needs = Needs::flag(1 << 4);
    /// The output is a sudz file.
    pub const SUDZ: Needs = Needs::flag(1 << 5);
    /// The counter `V`.
    pub const VALIDITY: Needs = Needs::flag(1 << 6);
    /// A counter of the letter `C`, such as `clues`, which is 0 until the puzzle is searched.
    pub const CLUES: Needs = Needs::flag(1 << 7);

    /// Work that takes thousands of times longer for a few puzzles than for most.
    pub const UNEVEN: Needs = Needs::flag(1 << 8);
    /// The text of the line that holds the puzzle.
    pub const LINE: Needs = Needs::flag(1 << 9);

    const fn flag(flags: u16) -> Needs {
        Needs { flags, counts: 0, variables: 0, samples: Samples::None }
    }

    pub(super) fn variable(index: usize) -> Needs {
        Needs { variables: index + 1, ..Needs::NOTHING }
    }

    /// Whether any of `flags` is needed.
    pub fn has(self, flags: Needs) -> bool {
        self.flags & flags.flags != 0
    }

    pub(super) fn count(count: Count) -> Needs {
        Needs { counts: 1 << count as u32, ..Needs::NOTHING }
    }

    pub(super) fn with_samples(self, samples: Samples) -> Needs {
        Needs { samples, ..self }
    }

    /// Whether any of `counts` is printed.
    pub fn counts(self, counts: &[Count]) -> bool {
        counts.iter().any(|&count| self.counts & Needs::count(count).counts != 0)
    }

    /// These needs, with those of the rating if they include it.
    pub fn given_rating(self, rating: Needs) -> Needs {
        if self.has(Needs::RATING) { self | rating } else { self }
    }

    pub(super) fn of_counter(counter: Counter) -> Needs {
        match counter.letter {
            b'C' if counter.is_derived() => Needs::CLUES,
            b'S' => Needs::NOTHING,
            b'V' => Needs::VALIDITY,
            b'R' => Needs::RATING,
            _ => Needs::COUNTERS,
        }
    }
}

impl FromIterator<Needs> for Needs {
    fn from_iter<I: IntoIterator<Item = Needs>>(all: I) -> Needs {
        all.into_iter().fold(Needs::NOTHING, Needs::bitor)
    }
}

impl BitOr for Needs {
    type Output = Needs;
    fn bitor(self, other: Needs) -> Needs {
        Needs {
            flags: self.flags | other.flags,
            counts: self.counts | other.counts,
            variables: self.variables.max(other.variables),
            samples: match (self.samples, other.samples) {
                (Samples::None, samples) | (samples, Samples::None) => samples,
                (first, second) if first == second => first,
                _ => Samples::Various,
            },
        }
    }
}

impl BitOrAssign for Needs {
    fn bitor_assign(&mut self, other: Needs) {
        *self = *self | other;
    }
}
