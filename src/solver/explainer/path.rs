//! The steps by which Explainer solves a puzzle.

use super::deduction::Deduction;
use super::state::State;
use super::technique::TECHNIQUES;
use crate::grid::{Grid, Puzzle};
use crate::solver::step::Step;

/// Yields each step with its proof. It ends when the grid is full, or no technique applies.
pub struct Path {
    state: State,
}

impl Path {
    /// `solution` must be the only one of `puzzle`.
    pub fn new(puzzle: &Puzzle, _solution: &Grid) -> Path {
        Path { state: State::new(puzzle.clues(), &puzzle.own_sets()) }
    }

    pub fn is_solved(&self) -> bool {
        self.state.open().is_empty()
    }

    pub(super) fn advance(&mut self) -> Option<Deduction> {
        if self.is_solved() {
            return None;
        }
        let deduction = TECHNIQUES.iter().find_map(|technique| technique.first(&self.state))?;
        self.state.apply(&deduction.effect);
        Some(deduction)
    }
}

impl Iterator for Path {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.advance().map(Deduction::into_step)
    }
}
