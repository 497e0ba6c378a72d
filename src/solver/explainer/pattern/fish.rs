//! X-wing, swordfish and jellyfish: if all places of a digit in n lines lie in n crossing lines,
//! the rest of those loses the digit.

use crate::grid::{Cell, Cells, Digits, Unit, Units};
use crate::solver::explainer::deduction::Deduction;
use crate::solver::explainer::order::{columns, rows, subsets};
use crate::solver::explainer::state::State;
use crate::solver::step::Reason;

/// By size, from 2.
pub const DIFFICULTY: [f64; 3] = [3.2, 3.8, 5.2];

pub fn cells_of(units: Units) -> Cells {
    units.iter().fold(Cells::NONE, |cells, unit| cells | unit.cells())
}

pub fn all(state: &State, size: usize, digits: Digits) -> impl Iterator<Item = Deduction> {
    let down = with_bases(state, size, digits, columns(), |cell| Unit::row(cell.row()));
    down.chain(with_bases(state, size, digits, rows(), |cell| Unit::column(cell.column())))
}

fn with_bases(
    state: &State,
    size: usize,
    digits: Digits,
    lines: impl Iterator<Item = Unit> + Clone,
    cover_of: fn(Cell) -> Unit,
) -> impl Iterator<Item = Deduction> {
    let lines_with =
        |digit| lines.clone().filter(|&line| !state.places(line, digit).is_empty()).count();
    let mut found = Vec::new();
    for digit in digits.iter().filter(|&digit| lines_with(digit) >= 2 * size) {
        let fits = |&line: &Unit| (2..=size).contains(&state.places(line, digit).len());
        for bases in subsets(lines.clone().filter(fits), size) {
            let covers: Units =
                (cells_of(bases) & state.cells_with(digit)).iter().map(cover_of).collect();
            if covers.len() == size {
                found.push((bases, digit, covers));
            }
        }
    }
    found.sort_by_key(|&(bases, digit, _)| (bases.bits(), digit));
    found.into_iter().filter_map(move |(bases, digit, covers)| {
        let removals = state.select(cells_of(covers) - cells_of(bases), digit.into());
        Deduction::removing(DIFFICULTY[size - 2], removals, Reason::Fish { digit, bases, covers })
    })
}
