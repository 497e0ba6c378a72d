//! Where there can be a unique loop or a bivalue universal grave.

use crate::grid::{Cell, Cells, Digits, Units};
use crate::solver::explainer::deduction::Deduction;
use crate::solver::explainer::fast::vectorized;
use crate::solver::explainer::order::units_of;
use crate::solver::explainer::pattern::unique_loop;
use crate::solver::explainer::state::State;

/// The deduction of unique loops, searched for only where they can be.
pub fn best(state: &State) -> Option<Deduction> {
    let sizes = [2, 3].map(|most| state.cells_with_two_to(most));
    let mut by_digits = [Cells::NONE; 36];
    let index = |digits: Digits| {
        let (low, high) = (digits.bits().trailing_zeros(), digits.bits().ilog2());
        (high * (high - 1) / 2 + low) as usize
    };
    vectorized(
        #[inline(always)]
        || {
            let mut left = sizes[0];
            while let Some(digits) = left.first().map(|cell| state.digits(cell)) {
                left -= state.cells_with_all(digits);
                by_digits[index(digits)] = within(state, digits, sizes);
            }
        },
    );
    unique_loop::best(state, |digits| by_digits[index(digits)])
}

/// The cells that can be in a loop of two digits. Each cell of a loop has another in its box, its
/// row and its column, so the cells that lack one are peeled off.
#[inline(always)]
fn within(state: &State, digits: Digits, [bivalue, small]: [Cells; 2]) -> Cells {
    let mut fitting = state.cells_with_all(digits);
    if (fitting & bivalue).single().is_some() {
        // Then three or more cells have extras, which must be one digit.
        fitting &= small;
    }
    while fitting.len() >= 4 && !(fitting & bivalue).is_empty() {
        let (mut seen, mut twice) = (0, 0);
        for cell in fitting {
            let units = Units::from_iter(units_of(cell)).bits();
            (seen, twice) = (seen | units, twice | seen & units);
        }
        if seen == twice {
            return fitting;
        }
        Units::from_bits(seen ^ twice).iter().for_each(|unit| fitting -= unit.cells());
    }
    Cells::NONE
}

/// In a grave, each cell with more than two candidates is the only such place of a digit in a unit.
#[inline(always)]
pub fn may_be_grave(state: &State) -> bool {
    let large = state.cells_with_more_than(2);
    let is_odd_one_out =
        |cell: Cell, places: Cells| places.len() > 2 && places & large == cell.into();
    large.iter().all(|cell| {
        let mut houses =
            state.digits(cell).iter().flat_map(|digit| units_of(cell).map(|unit| (unit, digit)));
        houses.any(|(unit, digit)| is_odd_one_out(cell, state.places(unit, digit)))
    })
}
