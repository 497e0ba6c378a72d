//! A quick test for a digit that stands twice in a unit. Every puzzle that is read must pass it.
//!
//! The later peers of any cell are at one of 22 distances from it. So the grid is compared with
//! itself, shifted by each of those, under a mask of the cells whose peer is really there.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};

use crate::grid::{Cell, Clash, Grid};
use crate::support::cpu;

const DISTANCES: [usize; 22] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 16, 17, 18, 19, 20, 27, 36, 45, 54, 63, 72];

/// For each distance, 0xff for the cells that have a peer so far on. The last cell has none.
static HAS_PEER: [[u8; 80]; DISTANCES.len()] = {
    let mut masks = [[0; 80]; DISTANCES.len()];
    let mut at = 0;
    while at < 80 * DISTANCES.len() {
        let (shift, index) = (at / 80, at % 80);
        if index + DISTANCES[shift] < 81 {
            let (cell, other) =
                (Cell::from_index(index), Cell::from_index(index + DISTANCES[shift]));
            if cell.row() == other.row()
                || cell.column() == other.column()
                || cell.block() == other.block()
            {
                masks[shift][index] = 0xff;
            }
        }
        at += 1;
    }
    masks
};

/// The bytes that are loaded: the 81 cells, and others whose values do not matter.
pub const WINDOW: usize = 64 + 72;

/// The same as `Grid::clash`.
#[inline]
pub fn find(clues: &Grid) -> Option<Clash> {
    let window = window(clues);
    if dispatch!(cpu::level(), simd => has_clash(simd, &window, 0)) { clues.clash() } else { None }
}

fn window(clues: &Grid) -> [u8; WINDOW] {
    let mut window = [0; WINDOW];
    window[..81].copy_from_slice(&clues.0);
    window
}

/// Whether two peers hold the same byte. Bytes up to `blank` are blanks, and none is 0xff.
#[inline(always)]
pub fn has_clash<S: Simd>(simd: S, cells: &[u8; WINDOW], blank: u8) -> bool {
    let front = u8x64::from_slice(simd, &cells[..64]);
    let back = u8x16::from_slice(simd, &cells[64..80]);
    // A blank must match nothing.
    let front = front.simd_le(blank).select(u8x64::splat(simd, 0xff), front);
    let back = back.simd_le(blank).select(u8x16::splat(simd, 0xff), back);
    // The least difference between a cell and a peer: 0 is a clash.
    let (mut least_front, mut least_back) = (front, back);
    for shift in 0..11 {
        let (near, far) = (shift, shift + 11);
        let difference = |shift: usize| {
            let peers = u8x64::from_slice(simd, &cells[DISTANCES[shift]..][..64]);
            front ^ peers & u8x64::from_slice(simd, &HAS_PEER[shift][..64])
        };
        least_front = least_front.min(difference(near).min(difference(far)));
        // The last 17 cells have no far peers after them.
        let peers = u8x16::from_slice(simd, &cells[64 + DISTANCES[near]..][..16]);
        least_back = least_back.min(back ^ peers & u8x16::from_slice(simd, &HAS_PEER[near][64..]));
    }
    least_front.simd_eq(0).any_true() | least_back.simd_eq(0).any_true()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::random_grid;
    use crate::support::rng::Rng;

    #[test]
    fn the_quick_test_agrees_with_the_plain_one_at_every_level() {
        for (name, level) in cpu::levels() {
            let has_clash =
                |clues: &Grid| dispatch!(level, simd => has_clash(simd, &window(clues), 0));
            for (first, second) in Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b))) {
                for values in [(1, 1), (9, 9), (1, 2)] {
                    let mut clues = Grid::EMPTY;
                    (clues.0[first.index()], clues.0[second.index()]) = values;
                    assert_eq!(has_clash(&clues), clues.clash().is_some(), "{name}: {clues:?}");
                }
            }
            assert!(!has_clash(&random_grid(&mut Rng::stream(1, 0))), "{name}");
        }
    }
}
