//! Which candidates are tried.

use super::Candidate;
use crate::grid::{Cells, Unit, UnitKind};
use crate::solver::gsf::Board;
use crate::solver::gsf::board::UNITS;
use crate::solver::gsf::places::{THIRDS, by_digit, cells_at, count};
use fearless_simd::{prelude::*, u16x32};

/// The candidates that are tried, in order and with repeats: those of the cells with two, and
/// then those of the digits with two places in a unit.
pub fn trial_list(board: &Board) -> Vec<Candidate> {
    let (mut pairs, mut triples) = (Vec::new(), 0);
    for (digit, places) in by_digit(&board.table()) {
        for unit in Unit::all() {
            let places = places.of(unit);
            let in_one_box = THIRDS.iter().any(|third| places & !third == 0);
            match count(places) {
                _ if in_one_box && unit.kind() != UnitKind::Box => {}
                2 => pairs.extend(cells_at(unit, places).map(|cell| (cell, digit))),
                3 => triples += 1,
                _ => {}
            }
        }
    }
    let mut list = cell_trials(board, triples);
    list.append(&mut pairs);
    list
}

/// The cells that the list has for each digit, or `None` if a cell has under two candidates.
#[inline(always)]
pub fn tried_cells<S: Simd>(simd: S, board: &Board) -> Option<[Cells; 9]> {
    let (mut pairs, mut triples) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
    for (digit, places) in board.table().iter().enumerate() {
        let count = places.spanning_counts(simd);
        pairs = count.simd_eq(2).select(pairs | (1 << digit), pairs);
        triples = count.simd_eq(3).select(triples + 1, triples);
    }
    let (pairs, triples) = (pairs.to_array(), usize::from(triples.reduce_sum()));
    let (mut in_pairs, mut tried, mut having) = ([0; 96], [0; 96], [0; 10]);
    for cell in board.unsolved() {
        let live = board.live_if_unsolved(cell);
        let paired = UNITS[cell.index()].iter().fold(0, |all, unit| all | pairs[unit.index() % 32]);
        in_pairs[cell.index()] = live.bits() & paired;
        tried[cell.index()] = if live.len() == 2 { live.bits() } else { in_pairs[cell.index()] };
        having[live.len()] += 1;
    }
    // Only then does `cell_trials` write cells with three candidates over those with two.
    if 3 * (having[3] + triples) < 2 * having[2] {
        tried = in_pairs;
        for (cell, digit) in cell_trials(board, triples) {
            tried[cell.index()] |= 1 << digit.index();
        }
    }
    let mut cells = [Cells::NONE; 9];
    for (digit, cells) in cells.iter_mut().enumerate() {
        for (third, tried) in tried.chunks_exact(32).enumerate() {
            let has_digit = (u16x32::from_slice(simd, tried) & (1 << digit)).simd_ne(0);
            *cells |= Cells::from_bits(u128::from(has_digit.to_bitmask()) << (32 * third));
        }
    }
    (having[0] + having[1] == 0).then_some(cells)
}

/// Quirk: cells with one and with three candidates are written into the same list as those with
/// two, from offsets that are too low, and may overwrite them.
fn cell_trials(board: &Board, unit_triples: usize) -> Vec<Candidate> {
    let cells = || board.unsolved().iter().map(|cell| (cell, board.live(cell)));
    let having = |size: usize| cells().filter(|(_, live)| live.len() == size).count();
    let mut cursors = [having(1), 0, 3 * (having(3) + unit_triples)];
    let mut list = vec![None; 2 * having(2)];
    for (cell, live) in cells().filter(|(_, live)| live.len() <= 3) {
        for digit in live {
            let cursor = &mut cursors[live.len() - 1];
            if let Some(slot) = list.get_mut(*cursor) {
                *slot = Some((cell, digit));
            }
            *cursor += 1;
        }
    }
    list.into_iter().flatten().collect()
}
