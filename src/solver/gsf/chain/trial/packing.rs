//! Fits the nine digits of a cell into bytes, so that a vector holds twice as many trials.

use crate::grid::{Cells, Digit, Digits};
use crate::solver::gsf::Board;
use crate::solver::gsf::places::by_digit;
use fearless_simd::prelude::*;

/// Eight digits share the byte of the first *plane*, in their order. The digit with the fewest
/// places is the *extra* one, and has the second plane to itself. Most cells can do without that.
#[derive(Clone, Copy)]
pub struct Packing {
    extra: Digit,
    /// The cells where the extra digit is live.
    pub wide: Cells,
    /// The bits of the first plane whose digits are lower than the extra one.
    pub below_extra: u8,
}

impl Packing {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, board: &Board) -> Packing {
        let (mut fewest, mut extra) = (u16::MAX, Digit::from_index(0));
        for (digit, places) in by_digit(board.unblocked()) {
            let places = places.vector(simd) & board.unsolved_places().vector(simd);
            (fewest, extra) = (fewest, extra).min((places.count_ones().reduce_sum(), digit));
        }
        let below_extra = (Digits::from(extra).bits() - 1) as u8;
        Packing { extra, wide: board.cells_of(extra), below_extra }
    }

    #[inline(always)]
    pub fn pack(&self, digits: Digits) -> [u8; 2] {
        let (low, high) = (digits.bits() as u8, (digits.bits() >> 1) as u8);
        [(low & self.below_extra) | (high & !self.below_extra), digits.contains(self.extra).into()]
    }

    pub fn unpack(&self, [first, second]: [u8; 2]) -> Digits {
        let (low, high) = (first & self.below_extra, first & !self.below_extra);
        let extra = u16::from(second) << self.extra.index();
        Digits::from_bits(u16::from(low) | extra | u16::from(high) << 1)
    }
}
