//! `{B2B3}` in the lanes that have no single.
//!
//! A *segment* is the three cells that a line shares with a box. For one digit the nine segments
//! of a band or stack make a *square*, with a row for each line and a column for each box. A
//! segment that is alone in its column clears its row, and the other way round. It need not be
//! tested for two places, since a lone place in a unit would have been a hidden single.

use fearless_simd::prelude::*;

use super::Count;
use super::grids::Grids;
use super::word::{self, Seen, Word};
use crate::solver::gsf::advanced::candidates::{Candidate, Candidates, Node};

/// Three bands and three stacks, for each digit.
const SQUARES: usize = 6 * 9;

/// Where the candidates lie in the squares.
#[derive(Default)]
pub struct Squares {
    /// For each node, its two segments, numbered through all squares.
    segments_of: Vec<[u16; 2]>,
    squares: Vec<Square>,
}

/// The candidates of one square, each with the number of its segment there.
#[derive(Clone, Copy)]
struct Square {
    members: [(Node, u8); 27],
    count: u8,
}

impl Squares {
    pub fn new(candidates: &Candidates) -> Squares {
        let mut squares = vec![Square { members: [(0, 0); 27], count: 0 }; SQUARES];
        let place = |(node, candidate): (usize, &Candidate)| {
            let (row, column) = (candidate.cell.row(), candidate.cell.column());
            [(row, column), (9 + column, row)].map(|(line, across)| {
                let (number, at) =
                    (6 * candidate.digit.index() + line / 3, line % 3 * 3 + across / 3);
                let square = &mut squares[number];
                square.members[usize::from(square.count)] = (node as Node, at as u8);
                square.count += 1;
                (9 * number + at) as u16
            })
        };
        let segments_of = candidates.all().iter().enumerate().map(place).collect();
        Squares { segments_of, squares }
    }
}

impl Square {
    #[inline(always)]
    fn members(&self) -> impl Iterator<Item = (usize, usize)> {
        self.members[..self.count.into()].iter().map(|&(node, at)| (node.into(), at.into()))
    }
}

impl<S: Simd> Grids<'_, S> {
    /// Gives the lanes that had a move.
    #[inline(always)]
    pub fn apply_claims(&mut self, lanes: Word<S>) -> Word<S> {
        let (none, live) = (self.none(), &self.live[..]);
        let mut productive = none;
        let Squares { segments_of, squares } = &self.layout.squares;
        self.segments.clear();
        self.segments.resize(SQUARES, [none; 9]);
        let segments = self.segments.as_flattened_mut();
        for (&live, &[across, down]) in live.iter().zip(segments_of) {
            segments[usize::from(across)] |= live;
            segments[usize::from(down)] |= live;
        }
        for (square, segments) in squares.iter().zip(&self.segments) {
            let Some(claims) = Claims::of(segments, lanes) else { continue };
            let cleared = claims.cleared();
            for (node, at) in square.members() {
                let removed = live[node] & cleared[at];
                self.own[node] &= !removed;
                self.claimed[node] |= removed;
            }
            // A box, or a line, makes one claim at most.
            let Claims { by_box, by_line } = claims;
            for at in 0..3 {
                let of_box = by_box[at] | by_box[at + 3] | by_box[at + 6];
                let of_line = by_line[3 * at] | by_line[3 * at + 1] | by_line[3 * at + 2];
                self.increments.push(Count::BoxClaims, of_box);
                self.increments.push(Count::LineClaims, of_line);
                productive |= of_box | of_line;
            }
        }
        self.increments.push(Count::ClaimBatches, productive);
        productive
    }
}

/// By segment, the lanes in which it makes a claim that has a target.
struct Claims<S: Simd> {
    by_box: [Word<S>; 9],
    by_line: [Word<S>; 9],
}

impl<S: Simd> Claims<S> {
    #[inline(always)]
    fn of(segments: &[Word<S>; 9], lanes: Word<S>) -> Option<Self> {
        let (mut lines, mut boxes) = ([Seen::new(lanes.simd); 3], [Seen::new(lanes.simd); 3]);
        for (at, &segment) in segments.iter().enumerate() {
            lines[at / 3].see(segment);
            boxes[at % 3].see(segment);
        }
        let mut any = Word::splat(lanes.simd, 0);
        let mut claims = Claims { by_box: [any; 9], by_line: [any; 9] };
        for (at, &segment) in segments.iter().enumerate() {
            let (line_has_more, box_has_more) = (lines[at / 3].twice, boxes[at % 3].twice);
            let claim = segment & (line_has_more ^ box_has_more);
            claims.by_box[at] = lanes & claim & line_has_more;
            claims.by_line[at] = lanes & claim & box_has_more;
            any |= claim;
        }
        if word::is_empty(any & lanes) { None } else { Some(claims) }
    }

    /// By segment, the lanes in which it loses the digit.
    #[inline(always)]
    fn cleared(&self) -> [Word<S>; 9] {
        let mut cleared = self.by_box;
        for (at, cleared) in cleared.iter_mut().enumerate() {
            let line = at - at % 3;
            let along = self.by_box[line + (at + 1) % 3] | self.by_box[line + (at + 2) % 3];
            *cleared = along | self.by_line[(at + 3) % 9] | self.by_line[(at + 6) % 9];
        }
        cleared
    }
}
