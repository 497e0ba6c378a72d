//! The class of difficulty, which the hardest constraint and the number of steps decide.

use super::{Facts, Status, Work};
use crate::lang::Counter;

pub const GRADE_NAMES: [&str; 16] = [
    "not solved",
    "very easy",
    "easy",
    "moderate",
    "hard",
    "very hard",
    "difficult",
    "very difficult",
    "1 constrained",
    "2 constrained",
    "rats -- 3 constrained",
    "rats -- 4 constrained",
    "rats -- 5 constrained",
    "rats -- 6 constrained",
    "rats -- 7 constrained",
    "rats -- >=8 constrained",
];

/// The classes from 1 up as tables, state and `--grade` call them. The last stands for all above.
pub const GRADES: [&str; 8] = [
    "very-easy",
    "easy",
    "moderate",
    "hard",
    "very-hard",
    "difficult",
    "very-difficult",
    "extreme",
];

impl Facts {
    /// One of `GRADES`, for a puzzle that was solved.
    pub fn grade_name(&self) -> &'static str {
        // A guess settles it, which spares the search for backdoors.
        let class = if self.used(b'G') { GRADES.len() } else { self.grade() };
        GRADES[class.clamp(1, GRADES.len()) - 1]
    }

    /// An index into `GRADE_NAMES`.
    pub fn grade(&self) -> usize {
        let Some(counters) = self.counters().filter(|_| self.status == Status::Valid) else {
            return 0;
        };
        let used =
            |letters: &[u8]| letters.iter().any(|&letter| counters.get(Counter::of(letter)) > 0);
        let by_steps = |base, steps_a_class| {
            7.min(base + counters.get(Counter::STEPS) as usize / steps_a_class)
        };
        match self.counter(Counter::BACKDOOR_SIZE) {
            size @ 1.. => 7 + size.min(8) as usize,
            _ if used(b"P") || (used(b"G") && !matches!(self.work, Work::Running(..))) => 8,
            _ if used(b"YO") => 7,
            _ if used(b"WX") => 6,
            _ if used(b"TH") => by_steps(4, 10),
            _ if used(b"B") => by_steps(3, 10),
            _ if used(b"N") => by_steps(2, 15),
            _ => by_steps(1, 20),
        }
    }
}
