//! Singles, pointing and claiming, found from the solution, and applied many at a time.
//!
//! Up to 4.4, whatever a technique can do stays doable after any other step. So once the rating
//! has reached the difficulty of a technique, the order of its steps no longer matters.

use super::Solution;
use super::spread::{boxes, columns, minicolumns, minirows, rows};
use crate::grid::{Cells, Digit, Digits};
use crate::solver::explainer::deduction::Candidates;
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::pattern::{locked, single};
use crate::solver::explainer::state::State;

/// Applies singles, pointing and claiming of at most difficulty `most`, until there are none.
#[inline(always)]
pub fn exhaust(state: &mut State, solution: &Solution, most: Difficulty) {
    let (mut trues, mut falses) = ([Cells::NONE; 9], [Cells::NONE; 9]);
    for digit in Digit::all() {
        trues[digit.index()] = state.cells_with(digit) & solution.cells_with(digit);
        falses[digit.index()] = state.cells_with(digit) - solution.cells_with(digit);
    }
    let mut open = state.open();
    loop {
        while place_singles(&trues, &mut falses, &mut open, most) {}
        let mut removed = Cells::NONE;
        if most.0 >= locked::POINTING && !open.is_empty() {
            for (&trues, falses) in trues.iter().zip(&mut falses) {
                let removals = locked_removals(trues & open, *falses, most.0 >= locked::CLAIMING);
                *falses -= removals;
                removed |= removals;
            }
        }
        if removed.is_empty() {
            break;
        }
    }
    let mut left = Candidates::NONE;
    for digit in Digit::all() {
        left.add_cells(trues[digit.index()] & open | falses[digit.index()], digit);
    }
    state.advance_to(&left, open);
}

/// A true candidate is a single if one of its houses has no false one. Gives whether any was.
#[inline(always)]
fn place_singles(
    trues: &[Cells; 9],
    falses: &mut [Cells; 9],
    open: &mut Cells,
    most: Difficulty,
) -> bool {
    let before = *open;
    let mut with_others = before;
    if most.0 >= single::NAKED {
        with_others = falses.iter().fold(Cells::NONE, |all, &cells| all | cells);
    }
    for (&trues, falses) in trues.iter().zip(falses.iter_mut()) {
        *falses &= *open;
        let mut contested = with_others & boxes(*falses);
        if most.0 >= single::IN_LINE {
            contested &= rows(*falses) & columns(*falses);
        }
        let singles = (trues & before) - contested;
        *open -= singles;
        *falses -= boxes(singles) | rows(singles) | columns(singles);
    }
    *open != before
}

/// The false places of a digit that a pointing removes, or a claiming too. The box and the line of
/// such a pattern cross at a true place.
#[inline(always)]
fn locked_removals(trues: Cells, falses: Cells, with_claiming: bool) -> Cells {
    let (off_rows, off_columns) = (falses - minirows(trues), falses - minicolumns(trues));
    let pointed = off_rows & rows(trues - boxes(off_rows))
        | off_columns & columns(trues - boxes(off_columns));
    if !with_claiming {
        return pointed;
    }
    pointed
        | off_rows & boxes(trues - rows(off_rows))
        | off_columns & boxes(trues - columns(off_columns))
}

/// The digits that have a pointing or a claiming.
#[inline(always)]
pub fn locked_digits(state: &State, solution: &Solution) -> Digits {
    let mut digits = Digits::NONE;
    for digit in Digit::all() {
        let (cells, trues) = (state.cells_with(digit), solution.cells_with(digit));
        if !locked_removals(cells & trues, cells - trues, true).is_empty() {
            digits = digits.with(digit);
        }
    }
    digits
}
