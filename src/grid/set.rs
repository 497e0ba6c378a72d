//! What `Digits`, `Cells` and `Units` share: a bit set over a small index type.

/// Gives `$set`, a tuple struct around `$word`, the operations of a set of `$size` `$item`s.
macro_rules! bit_set {
    ($(#[$attribute:meta])* $set:ident, $item:ident, $word:ty, $size:expr) => {
        $(#[$attribute])*
        impl $set {
            pub const NONE: Self = Self(0);
            pub const ALL: Self = Self((1 << $size) - 1);

            #[inline]
            pub const fn from_bits(bits: $word) -> Self {
                Self(bits)
            }
            #[inline]
            pub const fn bits(self) -> $word {
                self.0
            }
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
            #[inline]
            pub const fn contains(self, item: $item) -> bool {
                self.0 >> item.index() & 1 != 0
            }
            #[inline]
            pub const fn with(self, item: $item) -> Self {
                Self(self.0 | 1 << item.index())
            }
            #[inline]
            pub const fn without(self, item: $item) -> Self {
                Self(self.0 & !(1 << item.index()))
            }
            #[inline]
            pub const fn is_subset(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }
            /// The lowest member.
            #[inline]
            pub fn first(self) -> Option<$item> {
                (self.0 != 0).then(|| $item::from_index(self.0.trailing_zeros() as usize))
            }
            /// The only member, if there is exactly one.
            #[inline]
            pub fn single(self) -> Option<$item> {
                self.first().filter(|_| self.0 & (self.0 - 1) == 0)
            }
            /// The members, ascending.
            #[inline]
            pub fn iter(self) -> Members<Self> {
                Members(self)
            }
        }

        impl Iterator for Members<$set> {
            type Item = $item;
            #[inline]
            fn next(&mut self) -> Option<$item> {
                let item = self.0.first()?;
                self.0.0 &= self.0.0 - 1;
                Some(item)
            }
        }

        impl IntoIterator for $set {
            type Item = $item;
            type IntoIter = Members<$set>;
            #[inline]
            fn into_iter(self) -> Members<$set> {
                self.iter()
            }
        }

        impl FromIterator<$item> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self::NONE, Self::with)
            }
        }

        impl From<$item> for $set {
            #[inline]
            fn from(item: $item) -> Self {
                Self::NONE.with(item)
            }
        }

        impl std::ops::Not for $set {
            type Output = Self;
            #[inline]
            fn not(self) -> Self {
                Self(self.0 ^ Self::ALL.0)
            }
        }

        bit_set!(@op $set, BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
        bit_set!(@op $set, BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
        bit_set!(@op $set, BitXor, bitxor, BitXorAssign, bitxor_assign, |a, b| a ^ b);
        bit_set!(@op $set, Sub, sub, SubAssign, sub_assign, |a, b| a & !b);
    };
    (@op $set:ident, $op:ident, $apply:ident, $assign_op:ident, $assign:ident,
     |$a:ident, $b:ident| $value:expr) => {
        impl std::ops::$op for $set {
            type Output = Self;
            #[inline]
            fn $apply(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($value)
            }
        }
        impl std::ops::$assign_op for $set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = std::ops::$op::$apply(*self, other);
            }
        }
    };
}
pub(super) use bit_set;

/// The members of a set, ascending.
#[derive(Clone)]
pub struct Members<S>(pub(super) S);

/// The numbers of the set bits, ascending.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
