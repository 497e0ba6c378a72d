//! B: a digit that one unit confines to its crossing with another is barred from the rest of that.

use crate::grid::{Cells, Digit, Unit, UnitKind, bits};
use crate::solver::gsf::EventKind;
use crate::solver::gsf::order::Entry;
use crate::solver::gsf::places::{LINE_LANES, Table, cell_at};
use crate::solver::gsf::solver::Solver;
use crate::support::cpu;
use fearless_simd::{dispatch, prelude::*};

/// For rows, columns and boxes: bit `9 * unit + digit` is set where a claim has a target.
pub(super) type Claims = [u128; 3];

const EVERY_CLAIM: u128 = (1 << 81) - 1;

pub(super) fn apply<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, entry: &Entry) {
    let kinds = match entry.size {
        2 => &[UnitKind::Box][..],
        _ => &[UnitKind::Column, UnitKind::Row],
    };
    let claims = match (solver.findings.table.is_some(), solver.findings.claims) {
        (true, Some(claims)) => claims,
        _ => find_claims(solver.findings.table(&solver.board)),
    };
    solver.findings.claims = Some(claims);
    for &kind in kinds {
        let mut later = EVERY_CLAIM;
        loop {
            let wanted =
                later & if solver.may_skip_targetless() { claims[kind as usize] } else { !0 };
            if wanted == 0 {
                break;
            }
            let at = wanted.trailing_zeros() as usize;
            later &= !1 << at;
            let unit = Unit::from_index(9 * kind as usize + at / 9);
            if claim(solver, entry, unit, Digit::from_index(at % 9)) && solver.flags().single_move {
                return;
            }
        }
    }
}

/// Makes the moves of one digit in one unit, and tells whether they are an instance.
fn claim<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    entry: &Entry,
    unit: Unit,
    digit: Digit,
) -> bool {
    let places = solver.findings.table(&solver.board)[digit.index()].of(unit);
    let needs_two = entry.options.flags.assume || entry.follows_singles;
    if places == 0 || (needs_two && places.is_power_of_two()) {
        return false;
    }
    let Some(crossing) = crossing(unit, places) else { return false };
    let barred: Cells = crossing.cells() - unit.cells();
    for cell in barred & solver.board.cells_of(digit) {
        solver.eliminate(cell, digit.into());
    }
    let is_instance = solver.end_pattern(entry);
    if is_instance {
        solver.emit_at(2, || EventKind::BoxLine { size: entry.size, unit, digit, barred });
    }
    is_instance
}

/// The other unit that holds all these places of `unit`. A lone cell of a box lies in its row.
fn crossing(unit: Unit, places: u16) -> Option<Unit> {
    let first = places.trailing_zeros();
    let [row, column, block] = cell_at(unit, first).units();
    let in_a_third = places & !(0b111 << (first / 3 * 3)) == 0;
    match unit.kind() {
        UnitKind::Box if in_a_third => Some(row),
        UnitKind::Box => (places & !(0b001_001_001 << (first % 3)) == 0).then_some(column),
        _ => in_a_third.then_some(block),
    }
}

pub(super) fn find_claims(table: &Table) -> Claims {
    dispatch!(cpu::level(), simd => claims_with_targets(simd, table))
}

/// A crossing has a target exactly if one of its two units confines the digit to it and the other
/// does not. The crossings of a digit are the bits `18 * third + line` of a word.
#[inline(always)]
fn claims_with_targets<S: Simd>(simd: S, table: &Table) -> Claims {
    // The crossings of the first line of each band and stack.
    const FIRST_LINES: u64 = 0o111_111_111_111_111_111;
    let mut claims = [0; 3];
    for (digit, places) in table.iter().enumerate() {
        let places = places.vector(simd);
        let mut held = 0;
        for third in 0..3 {
            held |= ((places & (0b111 << (3 * third))).simd_ne(0).to_bitmask() & LINE_LANES)
                << (18 * third);
        }
        let rest_of_line = held >> 18 | held >> 36 | held << 18 | held << 36;
        let rest_of_box = (held >> 1 & (FIRST_LINES * 0b011))
            | (held >> 2 & FIRST_LINES)
            | (held << 1 & (FIRST_LINES * 0b110))
            | (held << 2 & (FIRST_LINES * 0b100));
        for at in bits(held & (rest_of_line ^ rest_of_box)) {
            let (third, line) = (at / 18, at % 18);
            let unit = match (rest_of_box >> at & 1 != 0, line < 9) {
                (true, _) => line,
                (false, true) => 18 + line / 3 * 3 + third,
                (false, false) => 18 + third * 3 + (line - 9) / 3,
            };
            claims[unit / 9] |= 1 << (unit % 9 * 9 + digit);
        }
    }
    claims
}
