//! The fast path, for the commonest input: line after line of 81 characters out of `0-9.`.
//!
//! It works on the bytes as they were read, and stops at the first line that needs more thought.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};

use super::clash::{WINDOW, has_clash};
use crate::grid::Grid;
use crate::support::cpu;

/// Gives `take` the clues of the plain lines at the start of `text`, until it says false or the
/// clues clash. Returns the bytes that are done with. The last line or two are always left.
#[inline]
pub fn read(text: &[u8], take: impl FnMut(Grid) -> bool) -> usize {
    dispatch!(cpu::level(), simd => read_with(simd, text, take))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, text: &[u8], mut take: impl FnMut(Grid) -> bool) -> usize {
    let mut rest = text;
    while let Some(window) = rest.first_chunk::<WINDOW>() {
        let length = match window[81..] {
            [b'\n', ..] => 82,
            [b'\r', b'\n', ..] => 83,
            _ => break,
        };
        let Some(clues) = clues(simd, window) else { break };
        if has_clash(simd, window, b'0') {
            break;
        }
        rest = &rest[length..];
        if !take(clues) {
            break;
        }
    }
    text.len() - rest.len()
}

#[inline(always)]
fn clues<S: Simd>(simd: S, window: &[u8; WINDOW]) -> Option<Grid> {
    let (front, back) =
        (u8x64::from_slice(simd, &window[..64]), u8x16::from_slice(simd, &window[64..80]));
    let is_plain = ((front - b'0').simd_lt(10) | front.simd_eq(b'.')).all_true()
        & ((back - b'0').simd_lt(10) | back.simd_eq(b'.')).all_true()
        & super::text::is_plain_cell(window[80]);
    let mut grid = Grid::EMPTY;
    (front.max(b'0') - b'0').store_slice(&mut grid.0[..64]);
    (back.max(b'0') - b'0').store_slice(&mut grid.0[64..80]);
    grid.0[80] = window[80].saturating_sub(b'0');
    is_plain.then_some(grid)
}
