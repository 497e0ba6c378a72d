//! The 729 candidates of a grid as one bit set, laid out for vector instructions.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16};

use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle};

/// The cells of a band, and so the words of a set.
const WORDS: usize = 27;
/// The distance between the fields of a word.
pub(super) const FIELD: u32 = 10;
/// The lowest bit of each field.
pub(super) const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
pub(super) const NINE_DIGITS: u32 = Digits::ALL.bits() as u32;
/// The nine digit bits of each field.
pub(super) const DIGITS: u32 = ONES * NINE_DIGITS;
/// The spare top bit of each field, which catches the borrow of a subtraction.
pub(super) const GUARDS: u32 = ONES << 9;

/// A set of (cell, digit) pairs. Word `n` holds the `n`th cell of each of the three bands:
///
/// ```text
///  bit  29 28     20 19 18     10  9  8      0
///      | 0 987654321 | 0 987654321 | 0 987654321 |
///        cell n + 54   cell n + 27   cell n
/// ```
///
/// The last five words are 0: they round the set up to whole vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidates(pub(super) [u32; 32]);

/// The word of a cell, and the shift of its field.
#[inline(always)]
pub(super) fn locate(cell: Cell) -> (usize, u32) {
    (cell.index() % WORDS, (cell.index() / WORDS) as u32 * FIELD)
}

/// A digit in a cell, as the number of its bit in `Candidates`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Candidate(u16);

impl Candidate {
    #[inline(always)]
    fn at(word: usize, bit: u32) -> Candidate {
        Candidate((word as u32 * u32::BITS + bit) as u16)
    }

    #[inline(always)]
    pub(super) fn word(self) -> usize {
        usize::from(self.0 / 32 % 32)
    }

    #[inline(always)]
    pub(super) fn mask(self) -> u32 {
        1 << (self.0 % 32)
    }
}

impl Candidates {
    pub const NONE: Candidates = Candidates([0; 32]);

    /// The digit of each filled cell, and all nine for each blank.
    pub fn of_grid(level: Level, grid: &Grid) -> Candidates {
        let mut values = [0; 96];
        values[..81].copy_from_slice(&grid.0);
        dispatch!(level, simd => pack(simd, &values))
    }

    pub fn of_puzzle(level: Level, puzzle: &Puzzle) -> Candidates {
        if !puzzle.has_pencilmarks() {
            return Candidates::of_grid(level, puzzle.clues());
        }
        let mut all = Candidates::NONE;
        Cell::all().zip(puzzle.own_sets()).for_each(|(cell, own)| all.set(cell, own));
        all
    }

    /// The grid of a set that has one digit in each cell.
    pub(super) fn to_grid(self, level: Level) -> Grid {
        dispatch!(level, _ => unpack(&self))
    }

    #[inline(always)]
    pub fn digits(&self, cell: Cell) -> Digits {
        let (word, shift) = locate(cell);
        Digits::from_bits((self.0[word] >> shift & NINE_DIGITS) as u16)
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, digits: Digits) {
        let (word, shift) = locate(cell);
        self.0[word] = self.0[word] & !(NINE_DIGITS << shift) | u32::from(digits.bits()) << shift;
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell, digit: Digit) -> bool {
        self.digits(cell).contains(digit)
    }

    /// Some member; always the same one of the same set.
    #[inline]
    pub fn first(&self) -> Option<(Cell, Digit)> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let bit = self.0[word].trailing_zeros();
        let cell = Cell::from_index((bit / FIELD) as usize * WORDS + word);
        Some((cell, Digit::from_index((bit % FIELD) as usize)))
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Cell, digit: Digit) {
        let (word, shift) = locate(cell);
        self.0[word] &= !(1 << digit.index() << shift);
    }

    #[inline(always)]
    pub fn contains_candidate(&self, candidate: Candidate) -> bool {
        self.0[candidate.word()] & candidate.mask() != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, candidate: Candidate) {
        self.0[candidate.word()] |= candidate.mask();
    }

    #[inline(always)]
    pub fn remove_candidate(&mut self, candidate: Candidate) {
        self.0[candidate.word()] &= !candidate.mask();
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |union, word| union | word) == 0
    }

    /// The members, in the order of their bits.
    #[inline(always)]
    pub fn iter(self) -> Members {
        let occupied = |words, (at, &word)| words | u32::from(word != 0) << at;
        Members { words: self.0.iter().enumerate().fold(0, occupied), rest: self }
    }

    /// The members that are alone in their cells. No cell may be empty.
    #[inline(always)]
    pub fn solved(&self) -> Candidates {
        let mut solved = *self;
        for word in &mut solved.0 {
            let guards = (GUARDS - (*word & word.wrapping_sub(ONES))) & GUARDS;
            *word &= guards - (guards >> 9);
        }
        solved
    }

    #[inline(always)]
    pub(super) fn vectors<S: Simd>(&self, simd: S) -> [u32x16<S>; 2] {
        [u32x16::from_slice(simd, &self.0[..16]), u32x16::from_slice(simd, &self.0[16..])]
    }
}

/// An iterator over a set of candidates.
pub struct Members {
    rest: Candidates,
    /// A bit for each word of `rest` that is not 0.
    words: u32,
}

impl Iterator for Members {
    type Item = Candidate;

    #[inline(always)]
    fn next(&mut self) -> Option<Candidate> {
        let at = self.words.trailing_zeros() as usize;
        let word = self.rest.0.get_mut(at)?;
        let member = Candidate::at(at, word.trailing_zeros());
        *word &= *word - 1;
        self.words ^= u32::from(*word == 0) << at;
        Some(member)
    }
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, |$left:ident, $right:ident| $word:expr) => {
        impl std::ops::$trait for Candidates {
            type Output = Candidates;
            #[inline]
            fn $method(self, other: Candidates) -> Candidates {
                Candidates(std::array::from_fn(|index| {
                    let ($left, $right) = (self.0[index], other.0[index]);
                    $word
                }))
            }
        }
    };
}
set_operator!(BitAnd, bitand, |left, right| left & right);
set_operator!(BitOr, bitor, |left, right| left | right);
set_operator!(BitXor, bitxor, |left, right| left ^ right);
set_operator!(Sub, sub, |left, right| left & !right);

/// The cells whose fields are not empty.
#[inline(always)]
pub(super) fn occupied<S: Simd>([low, high]: [u32x16<S>; 2]) -> Cells {
    let mut cells = 0;
    for band in 0..3 {
        let field = NINE_DIGITS << (band * FIELD);
        let empty =
            (low & field).simd_eq(0).to_bitmask() | (high & field).simd_eq(0).to_bitmask() << 16;
        cells |= u128::from(!empty as u32) << (band as usize * WORDS);
    }
    Cells::from_bits(cells)
}

#[inline(always)]
fn pack<S: Simd>(_: S, values: &[u8; 96]) -> Candidates {
    let mut words = [0; 32];
    for (index, word) in words.iter_mut().enumerate() {
        for band in 0..3 {
            let value = values[band * WORDS + index];
            let digits =
                if value == 0 { NINE_DIGITS } else { 1u32.wrapping_shl(value.into()) >> 1 };
            *word |= digits << (band as u32 * FIELD);
        }
        *word &= if index < WORDS { DIGITS } else { 0 };
    }
    Candidates(words)
}

#[inline(always)]
fn unpack(solution: &Candidates) -> Grid {
    let mut values = [0; 96];
    for band in 0..3 {
        for (value, word) in values[band * WORDS..].iter_mut().zip(solution.0) {
            // The exponent of a float is a bit scan that every vector unit has.
            let bit = (word >> (band as u32 * FIELD) & NINE_DIGITS) as i32;
            *value = (((bit as f32).to_bits() >> 23) as u8).wrapping_sub(126);
        }
    }
    Grid(std::array::from_fn(|cell| values[cell]))
}
