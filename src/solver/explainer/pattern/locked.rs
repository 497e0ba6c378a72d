//! Pointing and claiming: if all places of a digit in one unit lie in a second, the rest of the
//! second loses the digit.

use crate::grid::{Digit, Digits, Unit, UnitKind};
use crate::solver::explainer::deduction::Deduction;
use crate::solver::explainer::order::{boxes, columns, rows};
use crate::solver::explainer::state::State;
use crate::solver::step::Reason;

pub const DIRECT: f64 = 1.7;
pub const POINTING: f64 = 2.6;
pub const CLAIMING: f64 = 2.8;

/// The three boxes that cross a line.
fn boxes_along(line: Unit) -> [Unit; 3] {
    let chute = line.number() / 3;
    let is_row = line.kind() == UnitKind::Row;
    [0, 1, 2].map(|at| Unit::block(if is_row { chute * 3 + at } else { at * 3 + chute }))
}

/// Boxes as bases, each with the lines that cross it as covers.
fn pointing_pairs() -> impl Iterator<Item = (Unit, Unit)> {
    let down =
        |block: Unit| (0..3).map(move |at| (block, Unit::column(block.number() % 3 * 3 + at)));
    let across =
        |block: Unit| (0..3).map(move |at| (block, Unit::row(block.number() / 3 * 3 + at)));
    boxes().flat_map(down).chain(boxes().flat_map(across))
}

fn claiming_pairs() -> impl Iterator<Item = (Unit, Unit)> {
    columns().chain(rows()).flat_map(|line| boxes_along(line).map(|block| (line, block)))
}

fn patterns(
    state: &State,
    digits: Digits,
    pairs: impl Iterator<Item = (Unit, Unit)>,
) -> impl Iterator<Item = (Unit, Unit, Digit)> {
    let all =
        pairs.flat_map(move |(base, cover)| digits.iter().map(move |digit| (base, cover, digit)));
    all.filter(|&(base, cover, digit)| {
        let places = state.places(base, digit);
        places.is_subset(cover.cells()) && places.len() >= 2
    })
}

pub fn all(state: &State, digits: Digits) -> impl Iterator<Item = Deduction> {
    patterns(state, digits, pointing_pairs().chain(claiming_pairs())).filter_map(
        |(base, cover, digit)| {
            let difficulty = if base.kind() == UnitKind::Box { POINTING } else { CLAIMING };
            let removals = state.select(cover.cells() - base.cells(), digit.into());
            Deduction::removing(difficulty, removals, Reason::Locked { digit, base, cover })
        },
    )
}

/// A pointing that would leave a hidden single in another box. Explainer also has a direct
/// claiming, but in a grid with a solution something easier always comes first.
pub fn direct(state: &State, digits: Digits) -> Option<Deduction> {
    patterns(state, digits, pointing_pairs()).find_map(|(base, cover, digit)| {
        boxes_along(cover).into_iter().find_map(|unit| {
            let places = state.places(unit, digit);
            let cell = (places - cover.cells()).single().filter(|_| places.len() >= 2)?;
            let pattern = Box::new(Reason::Locked { digit, base, cover });
            Some(Deduction::placing(DIRECT, cell, digit, Reason::Direct { pattern, unit }))
        })
    })
}
