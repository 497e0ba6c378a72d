//! A puzzle in each 16-bit lane of a vector, and F, N and B on all of them. Cells and units are
//! visited in the engine's order, and each sees the moves of the earlier ones.

use crate::grid::{Digits, Grid};
use crate::solver::gsf::board::UNITS;
use fearless_simd::{prelude::*, u16x32};

pub const LANES: usize = 32;

/// A set of digits, or a count, for each lane. A set of lanes is all ones in those.
pub type Masks<S> = u16x32<S>;

const ROW: usize = 0;
const COLUMN: usize = 1;
const BOX: usize = 2;

/// Only live digits are placed. A solved cell's digit is then not free, so it has no live one.
pub struct Grids<S: Simd> {
    simd: S,
    /// By row and column.
    own: [[Masks<S>; 9]; 9],
    /// By kind of unit and its number.
    free: [[Masks<S>; 9]; 3],
}

/// What B has done in each lane.
pub struct Claims<S: Simd> {
    pub moves: Masks<S>,
    /// The instances of B2 and B3.
    pub by_box: Masks<S>,
    pub by_line: Masks<S>,
    /// Nonzero if a cell is left one own digit, which the engine would place on the spot.
    pub placing: Masks<S>,
}

/// The row and column of a unit's cell.
#[inline(always)]
const fn position<const KIND: usize>(number: usize, place: usize) -> (usize, usize) {
    match KIND {
        ROW => (number, place),
        COLUMN => (place, number),
        _ => (number / 3 * 3 + place / 3, number % 3 * 3 + place % 3),
    }
}

impl<S: Simd> Grids<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Masks::splat(simd, 0);
        Grids { simd, own: [[none; 9]; 9], free: [[none; 9]; 3] }
    }

    #[inline(always)]
    pub fn none(&self) -> Masks<S> {
        Masks::splat(self.simd, 0)
    }

    /// Puts a puzzle in a lane, and tells whether its clues are free of clashes.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, clues: &Grid) -> bool {
        let (lane, own) = (lane % LANES, self.own.as_flattened_mut());
        own.iter_mut().for_each(|own| own[lane] = Digits::ALL.bits());
        let (mut free, mut clashes) = ([Digits::ALL; 32], Digits::NONE);
        for (cell, digit) in clues.filled() {
            own[cell.index()][lane] = Digits::from(digit).bits();
            for unit in UNITS[cell.index()] {
                let free = &mut free[unit.index() % 32];
                (clashes, *free) = (clashes | (Digits::from(digit) - *free), free.without(digit));
            }
        }
        for (lanes, free) in self.free.as_flattened_mut().iter_mut().zip(free) {
            lanes[lane] = free.bits();
        }
        clashes.is_empty()
    }

    #[inline(always)]
    pub fn own_sets(&self, lane: usize) -> [Digits; 81] {
        let mut sets = [Digits::NONE; 81];
        for (set, own) in sets.iter_mut().zip(self.own.as_flattened()) {
            *set = Digits::from_bits(own[lane % LANES]);
        }
        sets
    }

    /// The lanes whose grid is full.
    #[inline(always)]
    pub fn solved(&self) -> u64 {
        let mut free = self.none();
        for &of_row in &self.free[ROW] {
            free |= of_row;
        }
        free.simd_eq(0).to_bitmask()
    }

    #[inline(always)]
    fn live(&self, (row, column): (usize, usize)) -> Masks<S> {
        let free = &self.free;
        self.own[row][column]
            & free[COLUMN][column]
            & free[BOX][row / 3 * 3 + column / 3]
            & free[ROW][row]
    }

    /// One scan. Gives the number of its moves.
    #[inline(always)]
    pub fn place_naked(&mut self) -> Masks<S> {
        let (none, mut moves) = (self.none(), self.none());
        for row in 0..9 {
            let mut of_row = self.free[ROW][row];
            for stack in 0..3 {
                let mut of_box = self.free[BOX][row / 3 * 3 + stack];
                for column in 3 * stack..3 * stack + 3 {
                    let (own, of_column) =
                        (&mut self.own[row][column], &mut self.free[COLUMN][column]);
                    let live = *own & *of_column & of_box & of_row;
                    let naked = (live & (live - 1)).simd_eq(0).select(live, none);
                    *own = naked.simd_eq(0).select(*own, naked);
                    (of_row, *of_column, of_box) =
                        (of_row ^ naked, *of_column ^ naked, of_box ^ naked);
                }
                self.free[BOX][row / 3 * 3 + stack] = of_box;
            }
            moves += (self.free[ROW][row] ^ of_row).count_ones();
            self.free[ROW][row] = of_row;
        }
        moves
    }

    /// One application of N in some lanes. Gives the number of its moves.
    #[inline(always)]
    pub fn place_hidden(&mut self, lanes: Masks<S>) -> Masks<S> {
        self.visit_units::<ROW>(lanes)
            + self.visit_units::<COLUMN>(lanes)
            + self.visit_units::<BOX>(lanes)
    }

    #[inline(always)]
    fn visit_units<const KIND: usize>(&mut self, lanes: Masks<S>) -> Masks<S> {
        let (none, mut moves) = (self.none(), self.none());
        for number in 0..9 {
            let (mut live, mut once, mut twice) = ([none; 9], none, none);
            for (place, live) in live.iter_mut().enumerate() {
                *live = self.live(position::<KIND>(number, place));
                twice |= once & *live;
                once |= *live;
            }
            let (lone, mut placed) = (lanes & !twice, none);
            for (place, &live) in live.iter().enumerate() {
                let (row, column) = position::<KIND>(number, place);
                // Of several digits, a cell takes the lowest.
                let hidden = live & lone & (none - (live & lone));
                self.own[row][column] = hidden.simd_eq(0).select(self.own[row][column], hidden);
                for (kind, other) in [(ROW, row), (COLUMN, column), (BOX, row / 3 * 3 + column / 3)]
                {
                    if kind != KIND {
                        self.free[kind][other] ^= hidden;
                    }
                }
                placed |= hidden;
            }
            self.free[KIND][number] ^= placed;
            moves += placed.count_ones();
        }
        moves
    }

    /// One application of `{B2B3}` in some lanes, which have no hidden single. The claims are those
    /// of the grid as it was before, and one is an instance if it still has a target at its turn.
    #[inline(always)]
    pub fn apply_claims(&mut self, lanes: Masks<S>) -> Claims<S> {
        let none = self.none();
        let mut before = [[none; 9]; 9];
        for (row, before) in before.iter_mut().enumerate() {
            for (column, live) in before.iter_mut().enumerate() {
                *live = self.live((row, column)) & lanes;
            }
        }
        let (rows, columns) = (Triads::<S, ROW>::of(&before), Triads::<S, COLUMN>::of(&before));
        let (mut live, mut claims) =
            (before, Claims { moves: none, by_box: none, by_line: none, placing: none });
        for band in 0..3 {
            for stack in 0..3 {
                let digits = rows.claim_for_box(band, stack, &mut live)
                    | columns.claim_for_box(stack, band, &mut live);
                claims.by_box += digits.count_ones();
            }
        }
        for line in 0..9 {
            claims.by_line += columns.claim_for_line(line, &mut live).count_ones();
        }
        for line in 0..9 {
            claims.by_line += rows.claim_for_line(line, &mut live).count_ones();
        }
        let cells = before.as_flattened().iter().zip(live.as_flattened());
        for (own, (&before, &live)) in self.own.as_flattened_mut().iter_mut().zip(cells) {
            *own ^= before ^ live;
            claims.moves += (before ^ live).count_ones();
            claims.placing |= (*own & (*own - 1)).simd_eq(0).select(before, none);
        }
        claims
    }
}

/// By row or column, and by each third of it: the live digits of those three cells.
struct Triads<S: Simd, const KIND: usize>([[Masks<S>; 3]; 9]);

impl<S: Simd, const KIND: usize> Triads<S, KIND> {
    #[inline(always)]
    fn of(live: &[[Masks<S>; 9]; 9]) -> Self {
        let mut triads = [[Masks::splat(live[0][0].simd, 0); 3]; 9];
        for (line, triads) in triads.iter_mut().enumerate() {
            for place in 0..9 {
                let (row, column) = position::<KIND>(line, place);
                triads[place / 3] |= live[row][column];
            }
        }
        Triads(triads)
    }

    /// Takes digits from the cells of a triad, and gives those that some cell had.
    #[inline(always)]
    fn clear(
        line: usize,
        third: usize,
        digits: Masks<S>,
        live: &mut [[Masks<S>; 9]; 9],
    ) -> Masks<S> {
        let mut had = Masks::splat(digits.simd, 0);
        for place in 3 * third..3 * third + 3 {
            let (row, column) = position::<KIND>(line, place);
            had |= live[row][column];
            live[row][column] &= !digits;
        }
        had & digits
    }

    /// Makes the claims of a box on its lines of this kind. Gives the digits that had a target.
    #[inline(always)]
    fn claim_for_box(&self, chute: usize, third: usize, live: &mut [[Masks<S>; 9]; 9]) -> Masks<S> {
        let (lines, mut digits) = (&self.0[3 * chute..][..3], Masks::splat(live[0][0].simd, 0));
        for at in 0..3 {
            let confined =
                lines[at][third] & !(lines[(at + 1) % 3][third] | lines[(at + 2) % 3][third]);
            for other in [(third + 1) % 3, (third + 2) % 3] {
                digits |= Self::clear(3 * chute + at, other, confined, live);
            }
        }
        digits
    }

    /// Likewise for the claims of a line on its boxes.
    #[inline(always)]
    fn claim_for_line(&self, line: usize, live: &mut [[Masks<S>; 9]; 9]) -> Masks<S> {
        let (triads, mut digits) = (&self.0[line], Masks::splat(live[0][0].simd, 0));
        for third in 0..3 {
            let confined = triads[third] & !(triads[(third + 1) % 3] | triads[(third + 2) % 3]);
            for other in [(line + 1) % 3, (line + 2) % 3] {
                digits |= Self::clear(line / 3 * 3 + other, third, confined, live);
            }
        }
        digits
    }
}
