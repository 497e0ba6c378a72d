//! Words of one bit per lane.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

/// How many runs are made at once.
pub const LANES: usize = 256;

/// One yes or no for each lane, in a vector register.
pub type Word<S> = u64x4<S>;

/// The same outside the vector code.
pub type Mask = [u64; LANES / 64];

#[inline(always)]
pub fn is_empty<S: Simd>(word: Word<S>) -> bool {
    word.simd_eq(0).all_true()
}

#[inline(always)]
pub fn count(mask: Mask) -> u32 {
    mask.iter().map(|part| part.count_ones()).sum()
}

#[inline(always)]
pub fn insert<S: Simd>(word: &mut Word<S>, lane: usize) {
    word[lane / 64] |= 1 << (lane % 64);
}

#[inline(always)]
pub fn for_each_lane(mask: Mask, mut visit: impl FnMut(usize)) {
    for (at, mut part) in mask.into_iter().enumerate() {
        while part != 0 {
            visit(64 * at + part.trailing_zeros() as usize);
            part &= part - 1;
        }
    }
}

/// The lanes that were in at least one, two and three of the words seen.
#[derive(Clone, Copy)]
pub struct Seen<S: Simd> {
    pub once: Word<S>,
    pub twice: Word<S>,
    thrice: Word<S>,
}

impl<S: Simd> Seen<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Word::splat(simd, 0);
        Seen { once: none, twice: none, thrice: none }
    }

    #[inline(always)]
    pub fn see(&mut self, word: Word<S>) {
        self.thrice |= self.twice & word;
        self.twice |= self.once & word;
        self.once |= word;
    }

    #[inline(always)]
    pub fn exactly_once(self) -> Word<S> {
        self.once & !self.twice
    }

    #[inline(always)]
    pub fn exactly_twice(self) -> Word<S> {
        self.twice & !self.thrice
    }
}
