//! Where there can be a unique loop or a bivalue universal grave.

use crate::grid::{Cell, Cells};
use crate::solver::explainer::state::State;

/// The cells with two candidates that may start a loop. Each cell of a loop has another in its
/// box, its row and its column, so the cells that lack one are peeled off.
#[inline(always)]
pub fn starts(state: &State) -> Cells {
    let (mut left, mut starts) = (state.cells_with_two_to(2), Cells::NONE);
    let (bivalue, small) = (left, state.cells_with_two_to(3));
    while let Some(cell) = left.first() {
        let mut fitting = state.cells_with_all(state.digits(cell));
        let plain = fitting & bivalue;
        left -= plain;
        if plain.len() == 1 {
            // Then three or more cells have extras, which must be one digit.
            fitting &= small;
        }
        while fitting.len() >= 4 && !(fitting & plain).is_empty() {
            let lone = lone_cells(fitting);
            if lone.is_empty() {
                starts |= fitting & plain;
                break;
            }
            fitting -= lone;
        }
    }
    starts
}

/// Those of `cells` that are the only one in some unit.
#[inline(always)]
fn lone_cells(cells: Cells) -> Cells {
    let mut lone = Cells::NONE;
    for cell in cells {
        let [a, b, c] = cell.units().map(|unit| (cells & unit.cells()).len() == 1);
        lone |= if a | b | c { cell.into() } else { Cells::NONE };
    }
    lone
}

/// In a grave, each cell with more than two candidates is the only such place of a digit in a unit.
#[inline(always)]
pub fn may_be_grave(state: &State) -> bool {
    let large = state.cells_with_more_than(2);
    let is_odd_one_out =
        |cell: Cell, places: Cells| places.len() > 2 && places & large == cell.into();
    large.iter().all(|cell| {
        let mut houses =
            state.digits(cell).iter().flat_map(|digit| cell.units().map(|unit| (unit, digit)));
        houses.any(|(unit, digit)| is_odd_one_out(cell, state.places(unit, digit)))
    })
}
