//! ER, EP and ED.

use super::deduction::Effect;
use super::difficulty::Difficulty;
use super::fast::Finder;
use super::state::State;
use crate::grid::{Grid, Puzzle};

/// Rates one puzzle. It solves only as far as each question needs, and goes on from there for the
/// next. Ratings are in tenths; those of a full grid are 0.
#[derive(Clone)]
pub struct Rater {
    state: State,
    solution: Grid,
    /// The greatest difficulty so far.
    hardest: Difficulty,
    first: Option<Difficulty>,
    /// What `hardest` was at the first placement.
    to_placement: Option<Difficulty>,
    is_done: bool,
}

impl Rater {
    /// `solution` must be the only one of `puzzle`.
    pub fn new(puzzle: &Puzzle, solution: &Grid) -> Rater {
        Rater {
            state: State::new(puzzle.clues(), &puzzle.own_sets()),
            solution: *solution,
            hardest: Difficulty::default(),
            first: None,
            to_placement: None,
            is_done: false,
        }
    }

    /// The difficulty of the first step.
    pub fn ed(&mut self) -> u8 {
        self.solve_while(|rater| rater.first.is_none());
        self.first.unwrap_or_default().tenths()
    }

    /// The greatest difficulty up to the first placement.
    pub fn ep(&mut self) -> u8 {
        self.solve_while(|rater| rater.to_placement.is_none());
        self.to_placement.unwrap_or_default().tenths()
    }

    /// The greatest difficulty of all.
    pub fn er(&mut self) -> u8 {
        self.solve_while(|_| true);
        self.hardest.tenths()
    }

    /// ER, unless it is above `limit`. It stops at the first step that is.
    pub fn er_up_to(&mut self, limit: u8) -> Option<u8> {
        self.solve_while(|rater| rater.hardest.tenths() <= limit);
        Some(self.hardest.tenths()).filter(|&er| er <= limit)
    }

    /// Whether no step after the first placement is harder than EP.
    pub fn is_pearl(&mut self) -> bool {
        self.solve_while(|rater| rater.to_placement.is_none_or(|ep| rater.hardest <= ep));
        self.to_placement == Some(self.hardest)
    }

    /// Whether no step is harder than the first.
    pub fn is_diamond(&mut self) -> bool {
        self.solve_while(|rater| rater.first.is_none_or(|ed| rater.hardest <= ed));
        self.first == Some(self.hardest)
    }

    fn solve_while(&mut self, is_open: impl Fn(&Rater) -> bool) {
        // A finder can grow to megabytes, so it is not kept.
        let mut finder = None;
        while !self.is_done && is_open(self) {
            let finder = finder.get_or_insert_with(|| Finder::new(&self.solution));
            let found = match self.to_placement {
                None => finder.next(&self.state),
                Some(_) => finder.next_that_counts(&mut self.state, self.hardest),
            };
            let Some(found) = found else {
                self.is_done = true;
                if !self.state.open().is_empty() {
                    self.hardest = Difficulty::UNSOLVED;
                }
                return;
            };
            let (difficulty, effect) = found.outcome();
            self.state.apply(effect);
            self.hardest = self.hardest.max(difficulty);
            self.first.get_or_insert(difficulty);
            if let Effect::Place(_) = effect {
                self.to_placement.get_or_insert(self.hardest);
            }
            if self.to_placement.is_some() && is_open(self) {
                self.is_done = finder.is_final(&self.state, effect, self.hardest);
            }
        }
    }
}
