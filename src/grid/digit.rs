//! Digits and sets of them.

use super::set::{Members, bit_set};

/// One of the digits 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Digit> + Clone {
        (0..9).map(Digit)
    }
    /// The digit `index + 1`.
    #[inline]
    pub const fn from_index(index: usize) -> Digit {
        debug_assert!(index < 9);
        Digit(index as u8)
    }
    /// The digit of a value 1 to 9.
    #[inline]
    pub fn new(value: u8) -> Option<Digit> {
        (1..=9).contains(&value).then(|| Digit(value - 1))
    }
    #[inline]
    pub fn from_ascii(byte: u8) -> Option<Digit> {
        Digit::new(byte.wrapping_sub(b'0'))
    }
    /// From 0 to 8.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
    /// From 1 to 9.
    #[inline]
    pub const fn value(self) -> u8 {
        self.0 + 1
    }
    #[inline]
    pub const fn ascii(self) -> u8 {
        self.0 + b'1'
    }
}

impl std::fmt::Display for Digit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.value().fmt(f)
    }
}

/// A set of digits: bit `d - 1` stands for digit `d`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digits(u16);
bit_set!(Digits, Digit, u16, 9);
