//! The class of difficulty, which the hardest constraint and the number of steps decide.

use std::sync::LazyLock;

use super::{Facts, Method, Position, Status, Work};
use crate::lang::Counter;
use crate::lang::DEFAULT_ORDER;
use crate::solver::gsf::{self, Flags, Order, Settings};
use crate::support::thread_budget::ThreadBudget;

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

static GRADING: LazyLock<Method> = LazyLock::new(|| Method {
    order: Order::parse(DEFAULT_ORDER, Flags::default()).expect("the default order is sound"),
    gives_grade: true,
    backdoor_order: None,
    settings: Settings::default(),
    transpose: true,
    octdoku: false,
    seed: 0,
    threads: ThreadBudget::new(1),
});

impl Facts {
    /// One of `GRADES`, for a puzzle that was solved. It is the default order's, whatever `-q` says.
    pub fn grade_name(&self) -> &'static str {
        if !self.method.gives_grade {
            let method = &*GRADING;
            let mut graded = Facts::unsolved(method, self.searched().clone(), Position::default());
            graded.set_outcome(gsf::solve(
                &graded.puzzle,
                &method.order,
                &method.settings,
                &mut (),
            ));
            return graded.grade_name();
        }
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
