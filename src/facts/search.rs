//! The search for a solution: what it found, and the engine's record of how.

use std::cell::OnceCell;
use std::sync::{Arc, LazyLock};

use super::{Facts, Method, Status};
use crate::grid::{Grid, Puzzle};
use crate::lang::Counter;
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, Counters, ListedSteps, Order, Outcome, Settings};

/// Where the counters come from.
#[derive(Clone)]
pub(super) enum Work {
    /// The grid is listed without being solved.
    None,
    /// The search is under way. The outcome, kept for its log, is that of a search stopped here.
    Running(Arc<Counters>, Option<Arc<Outcome>>),
    /// The verdict is known. The engine has run, or runs when its counters are first needed.
    Search(OnceCell<Arc<Outcome>>),
}

/// Whether a puzzle must have only one solution to be valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    Required,
    Ignored,
}

impl Facts {
    /// The solver's `grid` in the middle of this puzzle's search.
    pub fn in_progress(&self, grid: Puzzle, counters: &Counters) -> Facts {
        let Method { order, settings, .. } = self.method;
        // The log ends at the first guess, so a second search to there, or to this step, has it all.
        let so_far = settings.keep_log.then(|| {
            let step =
                settings.listed_steps.map(|_| ListedSteps::Only(counters.get(Counter::STEPS)));
            let settings =
                Settings { stop_before_guessing: true, listed_steps: step, ..settings.clone() };
            Arc::new(gsf::solve(&self.puzzle, order, &settings, &mut ()))
        });
        Facts { work: Work::Running(Arc::new(counters.clone()), so_far), ..self.showing(grid) }
    }

    /// Takes the engine's result, and forgets what followed from an earlier one.
    pub fn set_outcome(&mut self, outcome: Outcome) {
        (self.status, self.solutions) = (outcome.status.into(), outcome.solutions);
        self.solution = outcome.solution.into();
        (self.minimality, self.memos) = Default::default();
        self.work = Work::Search(Arc::new(outcome).into());
    }

    /// Takes the fast solver's verdict in place of the engine's, which must be bound to agree.
    #[inline]
    pub fn set_verdict(&mut self, verdict: &Verdict, uniqueness: Uniqueness) {
        self.work = Work::Search(OnceCell::new());
        (self.status, self.solutions) = match verdict {
            Verdict::One(solution) => {
                (self.solution, self.is_unique) = (Some(*solution).into(), true);
                (Status::Valid, 1)
            }
            Verdict::Many(_) if uniqueness == Uniqueness::Required => (Status::Several, 2),
            Verdict::Many(_) => (Status::Valid, 1),
            Verdict::None => {
                self.solution = None.into();
                let status = match self.outcome_if(self.method.settings.breadth_first) {
                    Some(outcome) => outcome.status.into(),
                    None if self.implied().is_some() => Status::Stuck,
                    None => Status::Contradiction,
                };
                (status, 0)
            }
        };
    }

    /// Whether the puzzle has been searched, whatever came of it.
    pub fn is_searched(&self) -> bool {
        matches!(self.work, Work::Search(_))
    }

    /// Whether the puzzle has been searched and found valid.
    pub fn is_solved(&self) -> bool {
        // Quirk: after `-a`, a puzzle that took a guess has the counters of an unsolved one.
        self.is_searched()
            && self.status == Status::Valid
            && !(self.method.settings.all && self.used(b'G'))
    }

    /// The engine's result, for a puzzle that has been searched.
    pub fn outcome(&self) -> Option<&Outcome> {
        let Work::Search(outcome) = &self.work else { return None };
        Some(outcome.get_or_init(|| {
            let Method { order, settings, .. } = self.method;
            // The search for a second solution changes no counter of a puzzle that has none.
            let settings = Settings { unique: self.status == Status::Several, ..settings.clone() };
            Arc::new(gsf::solve(&self.puzzle, order, &settings, &mut ()))
        }))
    }

    /// The same, or for a search under way, what holds its log and group figures so far.
    pub fn history(&self) -> Option<&Outcome> {
        match &self.work {
            Work::Running(_, so_far) => so_far.as_deref(),
            _ => self.outcome(),
        }
    }

    pub(super) fn outcome_if(&self, wanted: bool) -> Option<&Outcome> {
        if wanted { self.outcome() } else { None }
    }

    /// The solution that the search found first. For a grid that is not searched, one is sought.
    pub fn solution(&self) -> Option<&Grid> {
        let find = || match self.work {
            Work::Search(_) => self.outcome()?.solution,
            _ if self.puzzle.clues().count() == 81 => Some(*self.puzzle.clues()),
            _ => match brute::verdict(&self.puzzle) {
                Verdict::None => None,
                Verdict::One(solution) => Some(solution),
                // Which one the fast solver meets first is nothing to depend on.
                Verdict::Many(_) => {
                    static SINGLES: LazyLock<Option<Order>> =
                        LazyLock::new(|| Order::parse("FNG", gsf::Flags::default()).ok());
                    gsf::solve(&self.puzzle, SINGLES.as_ref()?, &Settings::default(), &mut ())
                        .solution
                }
            },
        };
        self.solution.get_or_init(find).as_ref()
    }
}
