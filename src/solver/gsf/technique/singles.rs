//! F and N: a cell with one candidate, and a digit with one place in a unit.

use crate::grid::{Cell, Cells, Digit, Digits, Unit};
use crate::lang::Counter;
use crate::solver::gsf::moves::Moves;
use crate::solver::gsf::places::cell_at;
use crate::solver::gsf::solver::Solver;
use crate::solver::gsf::{Board, Fault};
use crate::support::cpu;
use fearless_simd::{dispatch, prelude::*, u16x16, u16x32};

/// The cells from each cell on, as the nine rows.
static FROM: [[u16; 16]; 82] = {
    let mut from = [[0; 16]; 82];
    let mut index = 81;
    while index > 0 {
        index -= 1;
        from[index] = from[index + 1];
        from[index][index / 9] |= 1 << (index % 9);
    }
    from
};

/// The scan of an order that starts with F. Each cell sees the placements of earlier cells.
#[inline]
pub fn place_naked(board: &mut Board, moves: &mut Moves) -> Result<(), Fault> {
    dispatch!(cpu::level(), simd => scan(simd, board, moves))
}

#[inline(always)]
fn scan<S: Simd>(simd: S, board: &mut Board, moves: &mut Moves) -> Result<(), Fault> {
    let mut from = 0;
    while let Some(cell) = next_narrow_cell(simd, board, from) {
        let digit = board.live_if_unsolved(cell).first().ok_or(Fault::EmptyCell(cell))?;
        moves.place(board, cell, digit);
        from = cell.index() + 1;
    }
    Ok(())
}

/// The first unsolved cell, from the one numbered `from`, that has under two candidates.
#[inline(always)]
fn next_narrow_cell<S: Simd>(simd: S, board: &Board, from: usize) -> Option<Cell> {
    let (mut once, mut twice) = (u16x16::splat(simd, 0), u16x16::splat(simd, 0));
    for places in board.unblocked() {
        let rows = places.row_vector(simd);
        twice |= once & rows;
        once |= rows;
    }
    let unsolved = board.unsolved_places().row_vector(simd);
    let narrow = unsolved & u16x16::from_slice(simd, &FROM[from]) & !twice;
    let rows = narrow.simd_ne(0).to_bitmask();
    let row = rows.trailing_zeros() as usize;
    (rows != 0).then(|| Cell::at(row, narrow[row % 16].trailing_zeros() as usize))
}

/// The cells with one candidate.
pub fn naked_singles(board: &Board) -> Cells {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    for cells in Digit::all().map(|digit| board.cells_of(digit)) {
        twice |= once & cells;
        once |= cells;
    }
    once - twice
}

/// Applies F, and tells whether it was productive.
#[inline(always)]
pub fn naked<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) -> bool {
    let mut moves = solver.moves.pending.len();
    if !solver.propagation.order.scan_places() {
        for cell in solver.propagation.forced & solver.board.unsolved() {
            solver.keep(cell, solver.board.live(cell));
            solver.end_instance();
        }
        moves = solver.moves.pending.len() - moves;
    }
    count_singles(solver, moves);
    moves > 0
}

#[inline(always)]
pub fn hidden<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) {
    place_hidden(&mut solver.board, &mut solver.moves);
    // Quirk: N counts all pending moves as its own.
    count_singles(solver, solver.moves.pending.len());
}

#[inline(always)]
fn count_singles<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, moves: usize) {
    if moves > 0 && solver.depth == 1 {
        let opening = u32::from(solver.in_opening);
        solver.counters.bump(Counter::SINGLES_STEPS, 1);
        solver.counters.bump(Counter::SINGLES, moves as u32);
        solver.counters.bump(Counter::OPENING_STEPS, opening);
        solver.counters.bump(Counter::OPENING_SINGLES, opening * moves as u32);
    }
}

/// Each unit sees the placements of earlier units.
pub fn place_hidden(board: &mut Board, moves: &mut Moves) {
    dispatch!(cpu::level(), simd => visit_units(simd, board, moves));
}

#[inline(always)]
fn visit_units<S: Simd>(simd: S, board: &mut Board, moves: &mut Moves) {
    let mut from = 0;
    while let Some((unit, digits)) = next_lone_digits(simd, board, from) {
        let unsolved = board.unsolved_places().of(unit);
        for digit in digits {
            let place = board.unblocked()[digit.index()].of(unit) & unsolved;
            let cell = cell_at(unit, place.trailing_zeros());
            if !board.is_solved(cell) {
                moves.place(board, cell, digit);
                moves.end_instance();
            }
        }
        from = unit.index() + 1;
    }
}

/// The first unit, from the one numbered `from`, where digits have one place, and those digits.
#[inline(always)]
fn next_lone_digits<S: Simd>(simd: S, board: &Board, from: usize) -> Option<(Unit, Digits)> {
    let unsolved = board.unsolved_places().vector(simd);
    let mut lone = u16x32::splat(simd, 0);
    for (digit, unblocked) in board.unblocked().iter().enumerate() {
        let places = unblocked.vector(simd) & unsolved;
        // This holds only for a power of two.
        let is_lone = (places ^ (places - 1)).simd_gt(places - 1);
        lone = is_lone.select(lone | (1 << digit), lone);
    }
    let units = lone.simd_ne(0).to_bitmask() >> from << from;
    let unit = units.trailing_zeros() as usize;
    (units != 0).then(|| (Unit::from_index(unit), Digits::from_bits(lone[unit % 32])))
}
