//! What an expression or format asks of a run. The plan picks the cheapest route that gives it.

use std::ops::{BitOr, BitOrAssign};

use super::Directive;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    flags: u16,
    /// The modifiers of the `%n` directives, a bit for each ASCII code.
    counts: u128,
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
    /// The first call on a puzzle decides for the rest, so a rehearsal must not make one.
    Various,
}

impl Needs {
    pub const NOTHING: Needs = Needs::flag(0);
    /// The engine's counters.
    pub const COUNTERS: Needs = Needs::flag(1);
    /// The engine's log of batches.
    pub const LOG: Needs = Needs::flag(1 << 1);
    /// State that crosses puzzles.
    pub const LEDGER: Needs = Needs::flag(1 << 2);
    /// The `-R` expression, and so all that it needs.
    pub const RATING: Needs = Needs::flag(1 << 3);
    /// The time that each search takes.
    pub const TIMES: Needs = Needs::flag(1 << 4);
    /// The output is a sudz file.
    pub const SUDZ: Needs = Needs::flag(1 << 5);
    /// The counter `V`.
    pub const VALIDITY: Needs = Needs::flag(1 << 6);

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

    /// Whether `%#Xn` is printed for any X of `modifiers`. Plain `%n` is `v`.
    pub fn counts(self, modifiers: &[u8]) -> bool {
        modifiers.iter().any(|&modifier| self.counts >> (modifier & 127) & 1 != 0)
    }

    /// These needs, with those of the rating if they include it.
    pub fn given_rating(self, rating: Needs) -> Needs {
        if self.has(Needs::RATING) { self | rating } else { self }
    }

    pub(super) fn of_counter(letter: u8) -> Needs {
        match letter {
            b'S' => Needs::NOTHING,
            b'V' => Needs::VALIDITY,
            b'R' => Needs::RATING,
            _ => Needs::COUNTERS,
        }
    }

    /// What a directive needs, its argument aside.
    pub(super) fn of_directive(directive: &Directive) -> Needs {
        let listed = directive.argument.as_deref();
        match (directive.letter, directive.modifiers[0]) {
            (b'n', modifier) => Needs::of_count(modifier),
            (b'q', _) if let Some(letters) = listed => {
                let engine = letters.iter().filter(|letter| !b"CS".contains(letter));
                engine.fold(Needs::NOTHING, |needs, &letter| needs | Needs::of_counter(letter))
            }
            (b'q', b'm' | b'M' | b's' | b'S' | b't' | b'i' | b'I' | b'q' | b'Q') => Needs::NOTHING,
            (b'q', b'd' | b'D' | b'h' | b'H' | b'p' | b'P') | (b'P', b'q' | b's' | b'S') => {
                Needs::COUNTERS | Needs::LOG
            }
            (b'q', _) | (b'r', b'n' | b's') => Needs::COUNTERS | Needs::VALIDITY,
            (b'r', _) if directive.expression.is_none() => Needs::RATING,
            (b'M' | b'm', _) | (b's', b'A') => Needs::COUNTERS,
            (b'c', _) if directive.first_letter() == b'e' => Needs::SUDZ,
            (b'D', _) | (b't', b'p') => Needs::LEDGER,
            (b't', b'e') => Needs::NOTHING,
            (b't', b't') => Needs::TIMES | Needs::LEDGER,
            (b't', _) => Needs::TIMES,
            _ => Needs::NOTHING,
        }
    }

    fn of_count(modifier: u8) -> Needs {
        // These come with the puzzle, and so need no ledger.
        let stamped = b"ABCIScdeilmopW".contains(&modifier);
        let known = stamped || b"anrRsu".contains(&modifier);
        let counts = 1 << if known { modifier } else { b'v' };
        let needs = match modifier {
            b'n' => Needs::LEDGER | Needs::COUNTERS,
            _ if stamped => Needs::NOTHING,
            _ => Needs::LEDGER,
        };
        Needs { counts, ..needs }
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
