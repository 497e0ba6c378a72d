//! Where there can be a unique loop or a bivalue universal grave.

use crate::grid::{Cell, Cells, Digits, Unit, Units};
use crate::solver::explainer::deduction::Deduction;
use crate::solver::explainer::fast::vectorized;
use crate::solver::explainer::order::units_of;
use crate::solver::explainer::pattern::unique_loop;
use crate::solver::explainer::state::State;

/// The deduction of unique loops, searched for only where they can be.
pub fn best(state: &State) -> Option<Deduction> {
    let (bivalue, mut stack) = (state.cells_with_two_to(2), Vec::with_capacity(16));
    let mut by_digits = [Cells::NONE; 36];
    let index = |digits: Digits| {
        let (low, high) = (digits.bits().trailing_zeros(), digits.bits().ilog2());
        (high * (high - 1) / 2 + low) as usize
    };
    vectorized(
        #[inline(always)]
        || {
            let mut left = bivalue;
            while let Some(digits) = left.first().map(|cell| state.digits(cell)) {
                left -= state.cells_with_all(digits);
                by_digits[index(digits)] = within(state, digits, bivalue, &mut stack);
            }
        },
    );
    unique_loop::best(state, |digits| by_digits[index(digits)])
}

/// A set of cells that may grow into a loop, which has a cell of each side in each of its units.
#[derive(Clone, Copy, Default)]
struct Partial {
    cells: Cells,
    /// For each side: its units, and the cells that can no longer join it.
    units: [u32; 2],
    barred: [Cells; 2],
    /// The extras so far, and how many cells have any.
    extras: Digits,
    with_extras: u8,
}

/// The cells of all loops of two digits that have a cell with no others.
///
/// Explainer walks along a path. This asks for the missing cell of each unit, which fails sooner.
#[inline(always)]
fn within(state: &State, digits: Digits, bivalue: Cells, stack: &mut Vec<Partial>) -> Cells {
    let (mut fitting, mut found) = (state.cells_with_all(digits), Cells::NONE);
    let with = |mut partial: Partial, cell: Cell, side: usize| {
        partial.cells = partial.cells.with(cell);
        partial.units[side] |= Units::from_iter(units_of(cell)).bits();
        partial.barred[side] |= cell.peers();
        partial.extras |= state.digits(cell) - digits;
        partial.with_extras += u8::from(state.digits(cell) != digits);
        partial
    };
    for start in fitting & bivalue {
        stack.push(with(Partial::default(), start, 0));
        while let Some(partial @ Partial { cells, units, barred, .. }) = stack.pop() {
            let free = barred.map(|barred| fitting - barred - cells);
            let side_of = |unit: Unit| (units[0] >> unit.index() & 1) as usize;
            let options = |unit: Unit| unit.cells() & free[side_of(unit)];
            let lacking = Units::from_bits(units[0] ^ units[1]);
            let Some(unit) = lacking.iter().min_by_key(|&unit| options(unit).len()) else {
                found |= cells;
                continue;
            };
            for cell in options(unit) {
                let larger = with(partial, cell, side_of(unit));
                if larger.with_extras <= 2 || larger.extras.single().is_some() {
                    stack.push(larger);
                }
            }
        }
        fitting = fitting.without(start);
    }
    found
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
