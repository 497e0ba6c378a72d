//! All cells of the units that hold any of some cells, by shifts and with no loop. In the octal
//! masks three figures are a row, and the last row stands first.

use crate::grid::Cells;

const EACH_ROW: u128 = 0o001_001_001_001_001_001_001_001_001;
const EACH_BAND: u128 = 0o000_000_001_000_000_001_000_000_001;

/// Joins each bit with the two that are `step` and twice that higher, at the bits of `firsts`.
#[inline(always)]
fn gather(bits: u128, step: u32, firsts: u128) -> u128 {
    (bits | bits >> step | bits >> (2 * step)) & firsts
}

#[inline(always)]
fn minirow_firsts(cells: Cells) -> u128 {
    gather(cells.bits(), 1, EACH_ROW * 0o111)
}

#[inline(always)]
pub fn rows(cells: Cells) -> Cells {
    Cells::from_bits(gather(minirow_firsts(cells), 3, EACH_ROW) * 0o777)
}

#[inline(always)]
pub fn columns(cells: Cells) -> Cells {
    Cells::from_bits(gather(gather(cells.bits(), 27, 0o777_777_777), 9, 0o777) * EACH_ROW)
}

#[inline(always)]
pub fn boxes(cells: Cells) -> Cells {
    Cells::from_bits(gather(minirow_firsts(cells), 9, EACH_BAND * 0o111) * 0o007_007_007)
}

/// The same for the three cells in which a row meets a box.
#[inline(always)]
pub fn minirows(cells: Cells) -> Cells {
    Cells::from_bits(minirow_firsts(cells) * 0o007)
}

#[inline(always)]
pub fn minicolumns(cells: Cells) -> Cells {
    Cells::from_bits(gather(cells.bits(), 9, EACH_BAND * 0o777) * 0o001_001_001)
}
