//! What a search returns, and how it reports while it runs.

use super::{Counters, Event, GroupFigures, Record};
use crate::grid::{Grid, Puzzle};
use std::ops::ControlFlow;

/// What the search says of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Solved,
    /// A second solution was found.
    Multiple,
    /// The constraints stalled with guessing off, or every guess failed.
    NoSolution,
    /// A contradiction came before any guess.
    Invalid,
}

/// Everything that the search of one puzzle has found and counted. Ratings, filters and formats
/// read this, and never the solver.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: Status,
    /// The first solution found.
    pub solution: Option<Grid>,
    /// The counters to report: for a solved puzzle, as they stood at its solution.
    pub counters: Counters,
    /// The counters at the end of the search, if it went on after they were reported.
    pub(super) later_counters: Option<Box<Counters>>,
    /// Empty without `Settings::keep_log`, as are the figures.
    pub log: Vec<Record>,
    pub figures: GroupFigures,
    /// The depth-first guesses made.
    pub nodes: u64,
    pub solutions: u64,
    /// The solver's grid, if `-E` or `-kiN` ended the search. The status is then `Solved`.
    pub stopped_at: Option<Puzzle>,
}

impl Outcome {
    /// That of a search which has reached `solution` without a guess, and has yet to be counted.
    #[inline]
    pub(super) fn solved(solution: Grid) -> Outcome {
        Outcome {
            status: Status::Solved,
            solution: Some(solution),
            counters: Counters::default(),
            later_counters: None,
            log: Vec::new(),
            figures: GroupFigures::default(),
            nodes: 0,
            solutions: 1,
            stopped_at: None,
        }
    }

    /// The counters at the end of the search, which are what the totals of a run add up.
    pub fn final_counters(&self) -> &Counters {
        self.later_counters.as_deref().unwrap_or(&self.counters)
    }
}

/// Follows a search. `()` is the observer that ignores everything.
pub trait Observer {
    /// Whether `event` is called. If not, the search is compiled without its tracing.
    const TRACES: bool;

    fn event(&mut self, _event: Event<'_>) {}

    /// Takes each solution as it is found, with the running counters.
    fn solution(&mut self, _solution: &Grid, _counters: &Counters) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Takes the extra listings of `-hN` and `-kiN-M`.
    fn snapshot(&mut self, _grid: &Puzzle, _counters: &Counters) {}
}

impl Observer for () {
    const TRACES: bool = false;
}

/// `Observer` as a trait object, so that the engine is not compiled anew for each observer.
pub(super) trait Listener {
    fn event(&mut self, event: Event<'_>);
    fn solution(&mut self, solution: &Grid, counters: &Counters) -> ControlFlow<()>;
    fn snapshot(&mut self, grid: &Puzzle, counters: &Counters);
}

impl<O: Observer> Listener for O {
    fn event(&mut self, event: Event<'_>) {
        Observer::event(self, event);
    }

    fn solution(&mut self, solution: &Grid, counters: &Counters) -> ControlFlow<()> {
        Observer::solution(self, solution, counters)
    }

    fn snapshot(&mut self, grid: &Puzzle, counters: &Counters) {
        Observer::snapshot(self, grid, counters);
    }
}
