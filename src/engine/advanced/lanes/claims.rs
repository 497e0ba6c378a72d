//! `{B2B3}` in the lanes that have no single.
//!
//! A *segment* is the three cells that a line shares with a box. For one digit the nine segments
//! of a band or stack make a square, with a row for each line and a column for each box. A segment
//! that is alone in its column clears its row, and the other way round. It need not be tested for
//! two places, since a lone place in a unit would have been a hidden single.

use fearless_simd::prelude::*;

use super::Count;
use super::grids::Grids;
use super::word::{Seen, Word};
use crate::grid::Cell;

/// Three bands and three stacks, for each digit.
const SQUARES: usize = 6 * 9;

/// For each cell, where its two segments lie among the squares of the first digit.
static SEGMENTS: [[u8; 2]; 81] = {
    let mut segments = [[0; 2]; 81];
    let mut index = 0;
    while index < 81 {
        let (row, column) = (Cell::from_index(index).row(), Cell::from_index(index).column());
        segments[index] = [(3 * row + column / 3) as u8, (27 + 3 * column + row / 3) as u8];
        index += 1;
    }
    segments
};

impl<S: Simd> Grids<'_, S> {
    /// Gives the lanes that had a move.
    #[inline(always)]
    pub fn apply_claims(&mut self, lanes: Word<S>) -> Word<S> {
        let (none, candidates) = (self.none(), self.layout.candidates.all());
        let segments_of = |node: usize| {
            let (cell, digit) = (candidates[node].cell, candidates[node].digit);
            SEGMENTS[cell.index()].map(|segment| SQUARES * digit.index() + usize::from(segment))
        };
        self.segments.clear();
        self.segments.resize(SQUARES, [none; 9]);
        let segments = self.segments.as_flattened_mut();
        for (node, &live) in self.live.iter().enumerate() {
            for segment in segments_of(node) {
                segments[segment] |= live & lanes;
            }
        }
        let [by_boxes, by_lines, moves, _] = &mut self.found;
        for square in &mut self.segments {
            let claims = clear_by_claims(self.simd, square);
            by_boxes.extend_from_slice(&claims[0]);
            by_lines.extend_from_slice(&claims[1]);
        }
        let (cleared, mut productive) = (self.segments.as_flattened(), none);
        moves.resize(self.live.len(), none);
        let nodes = self.live.iter().zip(&mut self.own).zip(moves).enumerate();
        for (node, ((&live, own), removed)) in nodes {
            let [across, down] = segments_of(node);
            *removed = live & (cleared[across] | cleared[down]);
            *own &= !*removed;
            productive |= *removed;
        }
        self.tally_found(0, Count::BoxClaims);
        self.tally_found(1, Count::LineClaims);
        self.tally_found(2, Count::ClaimMoves);
        self.tally(Count::ClaimBatches).add(productive);
        productive
    }
}

/// Turns the segments that have the digit into those that lose it. Gives the lanes in which each
/// box, and each line, made a claim with a target.
#[inline(always)]
fn clear_by_claims<S: Simd>(simd: S, square: &mut [Word<S>; 9]) -> [[Word<S>; 3]; 2] {
    let (mut lines, mut boxes) = ([Seen::new(simd); 3], [Seen::new(simd); 3]);
    for (at, &segment) in square.iter().enumerate() {
        lines[at / 3].see(segment);
        boxes[at % 3].see(segment);
    }
    let none = Word::splat(simd, 0);
    let (mut by_box, mut by_line, mut cleared) = ([none; 3], [none; 3], [none; 9]);
    for (at, &segment) in square.iter().enumerate() {
        let (line, block) = (at / 3, at % 3);
        let from_box = segment & !boxes[block].twice & lines[line].twice;
        let from_line = segment & !lines[line].twice & boxes[block].twice;
        by_box[block] |= from_box;
        by_line[line] |= from_line;
        for step in 1..3 {
            cleared[3 * line + (block + step) % 3] |= from_box;
            cleared[3 * ((line + step) % 3) + block] |= from_line;
        }
    }
    *square = cleared;
    [by_box, by_line]
}
