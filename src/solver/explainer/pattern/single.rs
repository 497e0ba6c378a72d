//! Hidden and naked singles.

use crate::grid::{Digit, Unit, UnitKind, Units};
use crate::solver::explainer::deduction::Deduction;
use crate::solver::explainer::order::boxes_columns_rows;
use crate::solver::explainer::state::State;
use crate::solver::step::Reason;

pub const LAST_IN_UNIT: f64 = 1.0;
pub const IN_BOX: f64 = 1.2;
pub const IN_LINE: f64 = 1.5;
pub const NAKED: f64 = 2.3;

/// A digit with one place in a unit. The last open cell of a unit comes first.
pub fn hidden(state: &State) -> Option<Deduction> {
    let single_in = |unit: Unit, difficulty| {
        Digit::all().find_map(|digit| {
            let cell = state.places(unit, digit).single()?;
            Some(Deduction::placing(difficulty, cell, digit, Reason::HiddenSingle(unit)))
        })
    };
    let difficulty = |unit: Unit| if unit.kind() == UnitKind::Box { IN_BOX } else { IN_LINE };
    boxes_columns_rows(Units::ALL)
        .filter(|&unit| (state.open() & unit.cells()).single().is_some())
        .find_map(|unit| single_in(unit, LAST_IN_UNIT))
        .or_else(|| {
            boxes_columns_rows(Units::ALL).find_map(|unit| single_in(unit, difficulty(unit)))
        })
}

/// A cell with one candidate.
pub fn naked(state: &State) -> Option<Deduction> {
    state.open().iter().find_map(|cell| {
        let digit = state.digits(cell).single()?;
        Some(Deduction::placing(NAKED, cell, digit, Reason::NakedSingle))
    })
}
