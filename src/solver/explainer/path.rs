//! The steps by which Explainer solves a puzzle.

use super::fast::{Finder, Found};
use super::state::State;
use crate::grid::{Grid, Puzzle};
use crate::solver::step::Step;

/// Yields each step with its proof. It ends when the grid is full, or no technique applies.
pub struct Path {
    state: State,
    finder: Finder,
}

impl Path {
    /// `solution` must be the only one of `puzzle`.
    pub fn new(puzzle: &Puzzle, solution: &Grid) -> Path {
        Path {
            state: State::new(puzzle.clues(), &puzzle.own_sets()),
            finder: Finder::new(solution),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.state.open().is_empty()
    }
}

impl Iterator for Path {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let deduction = match self.finder.next(&self.state)? {
            Found::Deduction(deduction) => deduction,
            Found::Lead(lead) => lead.follow(&self.state).to_deduction(),
        };
        self.state.apply(&deduction.effect);
        Some(deduction.into_step())
    }
}
