//! Naked pairs, triples and quads: if n cells of a unit have only n digits, the rest of that unit
//! loses them.

use crate::grid::{Cell, Cells, Units};
use crate::solver::explainer::deduction::Deduction;
use crate::solver::explainer::order::{boxes_columns_rows, subsets};
use crate::solver::explainer::state::State;
use crate::solver::step::{Reason, Subset, SubsetKind};

/// By size, from 2.
pub const DIFFICULTY: [f64; 3] = [3.0, 3.6, 5.0];

pub fn all(state: &State, size: usize, units: Units) -> impl Iterator<Item = Deduction> {
    let fits = move |&cell: &Cell| (2..=size).contains(&state.digits(cell).len());
    let units = boxes_columns_rows(units).filter(move |&unit| state.open_in(unit) >= 2 * size);
    units.flat_map(move |unit| {
        subsets(unit.cells().iter().filter(fits), size).filter_map(move |cells: Cells| {
            let digits = Some(state.digits_in(cells)).filter(|digits| digits.len() == size)?;
            let reason = Reason::Subset(Subset { kind: SubsetKind::Naked, unit, cells, digits });
            let removals = state.select(unit.cells() - cells, digits);
            Deduction::removing(DIFFICULTY[size - 2], removals, reason)
        })
    })
}
