//! The fast path, for the commonest input: line after line of 81 characters out of `0-9.`, with
//! nothing after them but perhaps a `#` comment.
//!
//! It works on the bytes as they were read, and stops at the first line that needs more thought.

use std::sync::Arc;

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};

use super::clash::{WINDOW, has_clash};
use super::text::comment_text;
use crate::grid::Grid;
use crate::support::cpu;

/// What some consecutive lines hold.
#[derive(Default)]
pub struct PlainLines {
    pub grids: Vec<Grid>,
    /// The identification that each line gives, or none at all if the lines have no comments.
    pub ids: Vec<Arc<[u8]>>,
}

/// Whether `text` may start with a plain line.
#[inline]
pub fn is_ahead(text: &[u8]) -> bool {
    matches!(text.get(81..83), Some([b'\n' | b'\r', _] | [b' ' | b'\t', b'#']))
}

/// Makes `lines` the plain lines at the start of `text`, up to the first with a clash. Returns
/// their length in bytes. The last line or two are always left.
pub fn read(text: &[u8], lines: &mut PlainLines) -> usize {
    lines.grids.clear();
    lines.ids.clear();
    dispatch!(cpu::level(), simd => read_with(simd, text, lines))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, text: &[u8], lines: &mut PlainLines) -> usize {
    let (mut rest, has_comments) = (text, matches!(text.get(81), Some(b' ' | b'\t')));
    while let Some(window) = rest.first_chunk::<WINDOW>() {
        let end = match window[81..] {
            _ if !has_comments => 81,
            [b' ' | b'\t', b'#', ..] => memchr::memchr3(b'\n', b'\r', 0, rest).unwrap_or(0),
            _ => break,
        };
        let length = match rest[end..] {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] => end + 2,
            _ => break,
        };
        if !is_plain(simd, window) || has_clash(simd, window, b'0') {
            break;
        }
        store_clues(simd, window, lines.grids.push_mut(Grid::EMPTY));
        if has_comments {
            lines.ids.push(comment_text(&rest[82..end]).into());
        }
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
