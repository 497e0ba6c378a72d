//! Sets and tables over numbered candidates. `W` is the number of 64-bit words that they need.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

/// The number of a candidate in a `Graph`.
pub type Id = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const NONE: Self = Set([0; W]);
    pub const ALL: Self = Set([!0; W]);

    #[inline(always)]
    pub fn of(id: Id) -> Self {
        // Without an index, so that the set can stay in a register.
        let (word, bit) = (u64::from(id / 64), 1 << (id % 64));
        let mut set = Self::NONE;
        for at in 0..W {
            set.0[at] = if at as u64 == word { bit } else { 0 };
        }
        set
    }

    #[inline(always)]
    pub fn contains(&self, id: Id) -> bool {
        self.0[usize::from(id / 64) % W] >> (id % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, id: Id) {
        self.0[usize::from(id / 64) % W] |= 1 << (id % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest member of a set that has any.
    #[inline(always)]
    pub fn first(self) -> Id {
        let mut first = 0;
        for at in (0..W).rev() {
            first = select_unpredictable(
                self.0[at] == 0,
                first,
                64 * at as u32 + self.0[at].trailing_zeros(),
            );
        }
        first as Id
    }

    /// The members, ascending.
    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        let mut filled = 0;
        for at in 0..W {
            filled |= u32::from(self.0[at] != 0) << at;
        }
        Members { words: self.0, filled }
    }
}

/// Takes no branch between one word and the next, as the processor could not foresee it.
pub struct Members<const W: usize> {
    words: [u64; W],
    /// A bit for each word that has members left.
    filled: u32,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        if self.filled == 0 {
            return None;
        }
        let at = self.filled.trailing_zeros();
        let word = &mut self.words[at as usize % W];
        let id = at * 64 + word.trailing_zeros();
        *word &= word.wrapping_sub(1);
        self.filled &= self.filled - u32::from(*word == 0);
        Some(id as Id)
    }
}

macro_rules! operator {
    ($op:ident, $apply:ident, $assign_op:ident, $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $op for Set<W> {
            type Output = Self;
            #[inline(always)]
            fn $apply(mut self, other: Self) -> Self {
                for at in 0..W {
                    let ($a, $b) = (self.0[at], other.0[at]);
                    self.0[at] = $word;
                }
                self
            }
        }
        impl<const W: usize> $assign_op for Set<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = $op::$apply(*self, other);
            }
        }
    };
}
operator!(BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
operator!(BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
operator!(Sub, sub, SubAssign, sub_assign, |a, b| a & !b);

/// A value for each candidate. An index wraps around, which spares the check of its bounds.
#[derive(Clone, Copy)]
pub struct Table<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> Table<T, W> {
    #[inline(always)]
    pub const fn filled(value: T) -> Self {
        Table([[value; 64]; W])
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        self.0.as_flattened()
    }
}

impl<T, const W: usize> Index<Id> for Table<T, W> {
    type Output = T;
    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.0.as_flattened()[usize::from(id) % (64 * W)]
    }
}

impl<T, const W: usize> IndexMut<Id> for Table<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(id) % (64 * W)]
    }
}

impl<const W: usize> Table<Set<W>, W> {
    /// Makes `a` a member of set `b` wherever `b` was a member of set `a`.
    #[inline(always)]
    pub fn transpose(&mut self) {
        // First within each square of 64 by 64 bits, by swapping ever smaller corners.
        for rows in &mut self.0 {
            let mut low = u64::MAX;
            for span in [32, 16, 8, 4, 2, 1] {
                low ^= low << span;
                for block in rows.chunks_exact_mut(2 * span) {
                    let (upper, lower) = block.split_at_mut(span);
                    for (a, b) in upper.iter_mut().zip(lower) {
                        for at in 0..W {
                            let swapped = (a.0[at] >> span ^ b.0[at]) & low;
                            a.0[at] ^= swapped << span;
                            b.0[at] ^= swapped;
                        }
                    }
                }
            }
        }
        for high in 1..W {
            let (before, rest) = self.0.split_at_mut(high);
            for (low, rows) in before.iter_mut().enumerate() {
                for (a, b) in rows.iter_mut().zip(&mut rest[0]) {
                    std::mem::swap(&mut a.0[high], &mut b.0[low]);
                }
            }
        }
    }
}
