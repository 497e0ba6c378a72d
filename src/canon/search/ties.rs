//! Columns whose order is still open.

use fearless_simd::{Simd, prelude::*, u8x16};

use super::{LANE_NUMBERS, Lanes};
use crate::grid::geometry::ORDERS_OF_3;

/// A set of pairs of places within a stack. With places a, b and c, a stack's three bits stand for
/// the pairs (a, b), (b, c) and (a, c).
#[derive(Clone, Copy)]
pub struct Ties(u16);

/// The two places of each pair.
const LEFT: Lanes = [0, 1, 0, 3, 4, 3, 6, 7, 6, 9, 9, 9, 9, 9, 9, 9];
const RIGHT: Lanes = [1, 2, 2, 4, 5, 5, 7, 8, 8, 9, 9, 9, 9, 9, 9, 9];

/// The columns, for each order of the stacks.
pub const STACK_ORDERS: [Lanes; 6] = {
    let mut orders = [LANE_NUMBERS; 6];
    let mut index = 0;
    while index < 6 * 9 {
        let (order, place) = (index / 9, index % 9);
        orders[order][place] = 3 * ORDERS_OF_3[order][place / 3] + place as u8 % 3;
        index += 1;
    }
    orders
};

/// For a set of pairs, the shuffle that reverses just those, where there is one.
static REVERSING: [Lanes; 512] = {
    // No order reverses (a, c) alone, or both other pairs alone.
    const NO_ORDER: [u8; 3] = [0, 1, 2];
    const IN_STACK: [[u8; 3]; 8] =
        [[0, 1, 2], [1, 0, 2], [0, 2, 1], NO_ORDER, NO_ORDER, [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut shuffles = [LANE_NUMBERS; 512];
    let mut index = 0;
    while index < 512 * 9 {
        let (pairs, place) = (index / 9, index % 9);
        let first = place / 3 * 3;
        shuffles[pairs][place] = first as u8 + IN_STACK[pairs >> first & 7][place % 3];
        index += 1;
    }
    shuffles
};

impl Ties {
    pub const NONE: Ties = Ties(0);
    pub const ALL: Ties = Ties(0o777);

    /// The shuffle that sorts `line` within the ties, and keeps equal values in order.
    #[inline(always)]
    pub fn sorting<S: Simd>(self, line: u8x16<S>) -> u8x16<S> {
        let (left, right) = pairs(line);
        let descending = left.cast_signed().simd_gt(right.cast_signed()).to_bitmask() as u16;
        u8x16::load_array_ref(line.simd, &REVERSING[usize::from(descending & self.0 & 0o777)])
    }

    /// The ties that the sorted `line` leaves.
    #[inline(always)]
    pub fn among_equal<S: Simd>(self, line: u8x16<S>) -> Ties {
        let (left, right) = pairs(line);
        Ties(self.0 & left.simd_eq(right).to_bitmask() as u16)
    }

    /// These ties between equal values of `line`: those of blanks, and the others.
    #[inline(always)]
    pub fn split_by_blanks<S: Simd>(self, line: u8x16<S>) -> (Ties, Ties) {
        let blank = pairs(line).0.simd_eq(0).to_bitmask() as u16;
        (Ties(self.0 & blank), Ties(self.0 & !blank))
    }

    /// Each shuffle within the ties, the identity first.
    #[inline(always)]
    pub fn shuffles(self) -> impl Iterator<Item = &'static Lanes> {
        let subsets = std::iter::successors(Some(0), move |&subset: &u16| {
            (subset != self.0).then_some(subset.wrapping_sub(self.0) & self.0)
        });
        // An order reverses (a, c) if it reverses both other pairs, and not if it reverses neither.
        let is_order = |pairs: &u16| (pairs ^ pairs >> 2) & (pairs >> 1 ^ pairs >> 2) & 0o111 == 0;
        subsets.filter(is_order).map(|pairs| &REVERSING[usize::from(pairs & 0o777)])
    }
}

#[inline(always)]
fn pairs<S: Simd>(line: u8x16<S>) -> (u8x16<S>, u8x16<S>) {
    let left = line.swizzle_dyn_within_blocks(u8x16::load_array_ref(line.simd, &LEFT));
    (left, line.swizzle_dyn_within_blocks(u8x16::load_array_ref(line.simd, &RIGHT)))
}
