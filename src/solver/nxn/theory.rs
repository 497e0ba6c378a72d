//! Tells a SAT solver that is stuck when its choices have led to a shortage.

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::board::Board;
use super::shape::Values;
use super::shortage::Shortage;

/// The backjumps before the first look. A loose board seldom needs a tenth as many.
const PATIENCE: u64 = 1000;
/// The backjumps between looks that find nothing. A look costs about as much as a few of them.
const INTERVAL: u64 = 32;

/// Watches one search.
pub struct ShortageWatch<'a> {
    board: &'a Board,
    /// For each cell and value that is a candidate: "the cell holds the value".
    holds: &'a [Option<Lit>],
    /// A false literal that pads each clause, as batsat mishandles a conflict with fewer than two.
    never: Lit,
    levels: usize,
    backjumps: u64,
    next_look: u64,
}

impl<'a> ShortageWatch<'a> {
    pub fn new(board: &'a Board, holds: &'a [Option<Lit>], never: Lit) -> ShortageWatch<'a> {
        ShortageWatch { board, holds, never, levels: 0, backjumps: 0, next_look: PATIENCE }
    }

    fn literal(&self, cell: usize, value: u8) -> Option<Lit> {
        self.holds[cell * self.board.shape.size + usize::from(value)]
    }

    /// What the solver's choices leave possible in a cell.
    fn possible(&self, cell: usize, solver: &TheoryArg) -> Values {
        let is_false = |literal: Lit| solver.value(literal.var()) == lbool::FALSE;
        let all = self.board.possible(cell);
        let ruled_out = all.iter().filter(|&value| self.literal(cell, value).is_some_and(is_false));
        ruled_out.fold(all, |left, value| left - Values::only(value))
    }
}

impl Theory for ShortageWatch<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        if self.backjumps < self.next_look {
            return;
        }
        let cells = 0..self.board.shape.cells();
        let possible: Vec<Values> = cells.map(|cell| self.possible(cell, solver)).collect();
        let Some(shortage) = Shortage::find(self.board.shape, &possible) else {
            self.next_look = self.backjumps + INTERVAL;
            return;
        };
        let remedies = shortage.remedies(self.board.shape);
        let literals = remedies.filter_map(|(cell, value)| self.literal(cell, value));
        solver.raise_conflict(&literals.chain([self.never]).collect::<Vec<_>>(), true);
    }

    /// The clauses state all the rules, so a full assignment has no shortage.
    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn create_level(&mut self) {
        self.levels += 1;
    }

    fn pop_levels(&mut self, count: usize) {
        self.levels -= count;
        self.backjumps += 1;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("the watch raises conflicts, and propagates nothing")
    }
}
