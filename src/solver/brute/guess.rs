//! Where to guess.

use fearless_simd::Simd;

use super::candidates::{Candidates, GUARDS, ONES, occupied};
use crate::grid::{Cell, Cells};

/// Of the open cells with the fewest digits, the one with the most open peers, which a guess
/// there narrows. A `wanted` cell wins a tie, or with `only_wanted` wins outright.
/// `None` if no cell is open.
#[inline(always)]
pub fn best_cell<S: Simd>(
    simd: S,
    branch: &Candidates,
    wanted: Cells,
    only_wanted: bool,
) -> Option<Cell> {
    let mut rest = branch.vectors(simd);
    let open = drop_lowest(&mut rest);
    if open.is_empty() {
        return None;
    }
    let wanted_of = |cells: Cells| if (cells & wanted).is_empty() { cells } else { cells & wanted };
    let among = if only_wanted { wanted_of(open) } else { open };
    let mut fewest = Cells::NONE;
    while fewest.is_empty() {
        fewest = among - drop_lowest(&mut rest);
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

/// Takes the lowest digit out of each cell, and returns the cells that have another.
#[inline(always)]
fn drop_lowest<S: Simd>(vectors: &mut [fearless_simd::u32x16<S>; 2]) -> Cells {
    for words in &mut *vectors {
        *words &= (*words | GUARDS) - ONES;
    }
    occupied(*vectors)
}
