//! The fast path, for the commonest input: line after line of 81 characters out of `0-9.`.
//!
//! It works on the bytes as they were read, and stops at the first line that needs more thought.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};

use super::clash::{WINDOW, has_clash};
use crate::grid::Grid;
use crate::support::cpu;

/// Makes `grids` the clues of the plain lines at the start of `text`, up to the first with a clash.
/// Returns the length of those lines in bytes. The last line or two are always left.
pub fn read(text: &[u8], grids: &mut Vec<Grid>) -> usize {
    grids.clear();
    dispatch!(cpu::level(), simd => read_with(simd, text, grids))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, text: &[u8], grids: &mut Vec<Grid>) -> usize {
    let mut rest = text;
    while let Some(window) = rest.first_chunk::<WINDOW>() {
        let length = match window[81..] {
            [b'\n', ..] => 82,
            [b'\r', b'\n', ..] => 83,
            _ => break,
        };
        if !is_plain(simd, window) || has_clash(simd, window, b'0') {
            break;
        }
        store_clues(simd, window, grids.push_mut(Grid::EMPTY));
        rest = &rest[length..];
    }
    text.len() - rest.len()
}

#[inline(always)]
fn is_plain<S: Simd>(simd: S, window: &[u8; WINDOW]) -> bool {
    let (front, back) = cells(simd, window);
    ((front - b'0').simd_lt(10) | front.simd_eq(b'.')).all_true()
        & ((back - b'0').simd_lt(10) | back.simd_eq(b'.')).all_true()
        & super::text::is_plain_cell(window[80])
}

#[inline(always)]
fn store_clues<S: Simd>(simd: S, window: &[u8; WINDOW], grid: &mut Grid) {
    let (front, back) = cells(simd, window);
    (front.max(b'0') - b'0').store_slice(&mut grid.0[..64]);
    (back.max(b'0') - b'0').store_slice(&mut grid.0[64..80]);
    grid.0[80] = window[80].saturating_sub(b'0');
}

/// All cells but the last.
#[inline(always)]
fn cells<S: Simd>(simd: S, window: &[u8; WINDOW]) -> (u8x64<S>, u8x16<S>) {
    (u8x64::from_slice(simd, &window[..64]), u8x16::from_slice(simd, &window[64..80]))
}
