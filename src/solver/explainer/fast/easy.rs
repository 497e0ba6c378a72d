//! Singles, pointing and claiming, found from the solution, and applied many at a time.
//!
//! Up to 4.4, whatever a technique can do stays doable after any other step. So once the rating
//! has reached the difficulty of a technique, the order of its steps no longer matters.

use super::Solution;
use crate::grid::{Cells, Digit, Digits};
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::order::units_of;
use crate::solver::explainer::pattern::{locked, single};
use crate::solver::explainer::state::State;

/// Applies singles, pointing and claiming of at most difficulty `most`, until there are none.
#[inline(always)]
pub fn exhaust(state: &mut State, solution: &Solution, most: Difficulty) {
    loop {
        while place_singles(state, solution, most) {}
        if most.0 < locked::POINTING {
            return;
        }
        let mut has_removed = false;
        for digit in Digit::all() {
            let removals = locked_removals(state, solution, digit, most.0 >= locked::CLAIMING);
            state.remove_cells(removals, digit);
            has_removed |= !removals.is_empty();
        }
        if !has_removed {
            return;
        }
    }
}

/// Gives whether there were any.
#[inline(always)]
fn place_singles(state: &mut State, solution: &Solution, most: Difficulty) -> bool {
    let before = state.open();
    let naked =
        if most.0 >= single::NAKED { before - state.cells_with_more_than(1) } else { Cells::NONE };
    let in_lines = most.0 >= single::IN_LINE;
    for digit in Digit::all() {
        let (cells, mut singles) = (state.cells_with(digit), naked & solution.cells_with(digit));
        for cell in cells & solution.cells_with(digit) {
            let [block, row, column] = units_of(cell).map(|unit| (cells & unit.cells()).len() == 1);
            if block | in_lines & (row | column) {
                singles = singles.with(cell);
            }
        }
        if !singles.is_empty() {
            state.place(singles, digit);
        }
    }
    state.open() != before
}

/// The cells that lose `digit` to a pointing, or to a claiming too. The box and the line of such a
/// pattern cross at a true place of the digit.
#[inline(always)]
fn locked_removals(state: &State, solution: &Solution, digit: Digit, with_claiming: bool) -> Cells {
    let cells = state.cells_with(digit);
    let mut removals = Cells::NONE;
    for cell in cells & solution.cells_with(digit) {
        let [block, row, column] = units_of(cell).map(|unit| cells & unit.cells());
        for line in [row, column] {
            let (rest_of_box, rest_of_line) = (block - line, line - block);
            if rest_of_box.is_empty() | with_claiming & rest_of_line.is_empty() {
                removals |= rest_of_box | rest_of_line;
            }
        }
    }
    removals
}

/// The digits that have a pointing or a claiming.
#[inline(always)]
pub fn locked_digits(state: &State, solution: &Solution) -> Digits {
    Digit::all()
        .filter(|&digit| !locked_removals(state, solution, digit, true).is_empty())
        .collect()
}
