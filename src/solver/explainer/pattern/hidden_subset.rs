//! Hidden pairs, triples and quads: if n digits have only n places in a unit, those cells lose
//! their other digits.

use crate::grid::{Digit, Digits, Units};
use crate::solver::explainer::deduction::Deduction;
use crate::solver::explainer::order::{boxes_columns_rows, subsets};
use crate::solver::explainer::state::State;
use crate::solver::step::{Reason, Subset, SubsetKind};

/// By size, from 2.
pub const DIFFICULTY: [f64; 3] = [3.4, 4.0, 5.4];
pub const DIRECT: [f64; 2] = [2.0, 2.5];

/// The subsets of `size` in those `units` that have more than `open` open cells.
fn patterns(state: &State, size: usize, units: Units, open: usize) -> impl Iterator<Item = Subset> {
    boxes_columns_rows(units).filter(move |&unit| state.open_in(unit) > open).flat_map(
        move |unit| {
            let fits = move |&digit: &Digit| (2..=size).contains(&state.places(unit, digit).len());
            subsets(Digit::all().filter(fits), size).filter_map(move |digits: Digits| {
                let cells = state.places_of_any(unit, digits);
                (cells.len() == size).then_some(Subset {
                    kind: SubsetKind::Hidden,
                    unit,
                    cells,
                    digits,
                })
            })
        },
    )
}

pub fn all(state: &State, size: usize, units: Units) -> impl Iterator<Item = Deduction> {
    patterns(state, size, units, 2 * size).filter_map(move |subset| {
        let removals = state.select(subset.cells, !subset.digits);
        Deduction::removing(DIFFICULTY[size - 2], removals, Reason::Subset(subset))
    })
}

/// A subset that would leave a hidden single in its unit.
pub fn direct(state: &State, size: usize, units: Units) -> Option<Deduction> {
    patterns(state, size, units, size).find_map(|subset| {
        (!subset.digits).iter().find_map(|digit| {
            let places = state.places(subset.unit, digit);
            let cell = (places - subset.cells).single().filter(|_| places.len() >= 2)?;
            let pattern = Box::new(Reason::Subset(subset));
            let reason = Reason::Direct { pattern, unit: subset.unit };
            Some(Deduction::placing(DIRECT[size - 2], cell, digit, reason))
        })
    })
}
