//! Where to guess.

use fearless_simd::{Simd, prelude::*, u8x64, u32x16};

use super::candidates::{Candidates, DIGITS, GUARDS, ONES, occupied};
use super::shape::{LoneGrid, Shape};
use crate::grid::{Cell, Cells};

/// Of the open cells with the fewest digits, the one with the most open peers, which a guess
/// there narrows, and of those the last. A `wanted` cell wins among the open cells with the fewest
/// digits, or with `only_wanted` among all. `None` if no cell is open.
#[inline(always)]
pub fn best_cell<S: Simd>(
    simd: S,
    branch: &Candidates,
    wanted: Cells,
    only_wanted: bool,
) -> Option<Cell> {
    if wanted.is_empty()
        && let Some(cell) = best_bivalue_cell(simd, branch)
    {
        return Some(cell);
    }
    let mut rest = branch.vectors(simd);
    drop_lowest(&mut rest);
    if (rest[0] | rest[1]).simd_eq(0).all_true() {
        return None;
    }
    let open = occupied(rest);
    let wanted_of = |cells: Cells| if (cells & wanted).is_empty() { cells } else { cells & wanted };
    let among = if only_wanted { wanted_of(open) } else { open };
    let mut fewest = Cells::NONE;
    while fewest.is_empty() {
        drop_lowest(&mut rest);
        fewest = among - occupied(rest);
    }
    let fewest = wanted_of(fewest);
    // The number of open peers, with the cell in the byte below it.
    let mut best = 0;
    for (base, mut cells) in [(0, fewest.bits() as u64), (64, (fewest.bits() >> 64) as u64)] {
        while cells != 0 {
            let index = base + cells.trailing_zeros() as usize;
            best = best.max((Cell::from_index(index).peers() & open).len() << 8 | index);
            cells &= cells - 1;
        }
    }
    Some(Cell::from_index(best & 0xff))
}

/// The usual case: no cell is wanted, and some cell has two digits.
///
/// It scores all cells at once, each in the byte that has the guard of its field. A score is 9 for
/// each open cell among the cell and its peers, plus the number of its row.
#[inline(always)]
fn best_bivalue_cell<S: Simd>(simd: S, branch: &Candidates) -> Option<Cell> {
    let none = u32x16::splat(simd, 0);
    let (mut column_triads, mut boxes) = (none, none);
    let (mut rest_of_rows, mut bivalue) = ([none; 3], [none; 3]);
    for (row, [[words]]) in LoneGrid::load(simd, branch).into_iter().enumerate() {
        let less_one = words & (words - ONES);
        let less_two = less_one & ((less_one | GUARDS) - ONES);
        let open = (less_one + DIGITS) & GUARDS;
        bivalue[row] = open & !(less_two + DIGITS);
        let points = bytes_where(open, none | 0x0909_0909);
        let [first, second, third] = LoneGrid::three_columns(&[points]);
        let triads = first + second + third;
        let [_, second, third] = LoneGrid::three_stacks(&[triads]);
        rest_of_rows[row] = second + third;
        (column_triads, boxes) = (column_triads + points, boxes + triads);
    }
    if !LoneGrid::any(bivalue[0] | bivalue[1] | bivalue[2]) {
        return None;
    }
    let rest_of_columns = ((column_triads >> 8 | column_triads << 16) & !0xff)
        + (column_triads << 8 | column_triads >> 16 & 0xff00);
    let mut best = none;
    for (row, (rest_of_row, bivalue)) in (0..).zip(rest_of_rows.into_iter().zip(bivalue)) {
        let rows = u32::from_le_bytes([0, row, row + 3, row + 6]);
        best = max_bytes(best, bytes_where(bivalue, boxes + rest_of_columns + rest_of_row + rows));
    }
    // The best score of each column in the top byte, and the column below it.
    let columns = u32x16::from_slice(simd, &LoneGrid::COLUMNS);
    let best = max_bytes(best, max_bytes(best << 8, best << 16)) & 0xff00_0000 | columns;
    let [column, .., score] = columns.simd_lt(9).select(best, none).reduce_max().to_le_bytes();
    Some(Cell::at(usize::from(score % 9), column.into()))
}

/// The bytes of `values` where those of `flags` are not 0.
#[inline(always)]
fn bytes_where<S: Simd>(flags: u32x16<S>, values: u32x16<S>) -> u32x16<S> {
    let flags: u8x64<S> = flags.bitcast();
    flags.simd_eq(0).select(u8x64::splat(flags.simd, 0), values.bitcast()).bitcast()
}

#[inline(always)]
fn max_bytes<S: Simd>(one: u32x16<S>, other: u32x16<S>) -> u32x16<S> {
    one.bitcast::<u8x64<S>>().max(other.bitcast::<u8x64<S>>()).bitcast()
}

/// Takes the lowest digit out of each cell.
#[inline(always)]
fn drop_lowest<S: Simd>(vectors: &mut [u32x16<S>; 2]) {
    for words in vectors {
        *words &= (*words | GUARDS) - ONES;
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::grid::{Digit, Digits};
    use crate::support::cpu;
    use crate::support::rng::Rng;

    #[test]
    fn the_cell_is_that_of_the_definition_at_every_level() {
        let mut rng = Rng::stream(9, 0);
        for round in 0..2000 {
            let (mut branch, solved_in_ten) = (Candidates::NONE, round % 11);
            for cell in Cell::all() {
                let draws = if rng.below(10) < solved_in_ten { 1 } else { 2 + round % 7 };
                let digits: Digits = (0..draws).map(|_| Digit::from_index(rng.below(9))).collect();
                branch.set(cell, digits);
            }
            let open: Cells = Cell::all().filter(|&cell| branch.digits(cell).len() > 1).collect();
            let plain = open.iter().max_by_key(|&cell| {
                (9 - branch.digits(cell).len(), (cell.peers() & open).len(), cell.index())
            });
            for (name, level) in cpu::levels() {
                let best = dispatch!(level, simd => best_cell(simd, &branch, Cells::NONE, false));
                assert_eq!(best, plain, "{name}: {branch:?}");
            }
        }
    }
}
