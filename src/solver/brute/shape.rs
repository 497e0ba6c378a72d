//! The two ways to spread the words of `Candidates` over vectors.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64, u32x4, u32x16};

use super::candidates::{Candidates, FIELD, GUARDS};

/// The words of a grid by row of the band, stack, and column of the stack. Where `N` is 1, the
/// stacks and columns are inside the vectors.
pub type Vectors<W, const N: usize> = [[[W; N]; N]; 3];

/// A vector of words.
pub trait Words<S: Simd>: SimdInt<S, Element = u32> {}
impl<S: Simd, W: SimdInt<S, Element = u32>> Words<S> for W {}

/// What a pass of inference did. Each vector has a bit set in the lanes of which its name is true.
pub struct Outcome<W> {
    pub changed: W,
    pub contradicted: W,
}

/// How to reach the neighbours of a word. Both steps wrap around.
pub trait Shape<S: Simd, const N: usize> {
    type Words: Words<S>;
    /// The words `steps` columns to the right of `column`, in the same stack.
    fn next_column(columns: &[Self::Words; N], column: usize, steps: usize) -> Self::Words;
    /// The words `steps` stacks to the right of `stack`.
    fn next_stack(stacks: &[Self::Words; N], stack: usize, steps: usize) -> Self::Words;

    /// The three columns of a stack, in some order.
    #[inline(always)]
    fn three_columns(columns: &[Self::Words; N]) -> [Self::Words; 3] {
        [columns[0], Self::next_column(columns, 0, 1), Self::next_column(columns, 0, 2)]
    }

    /// The three stacks, in some order.
    #[inline(always)]
    fn three_stacks(stacks: &[Self::Words; N]) -> [Self::Words; 3] {
        [stacks[0], Self::next_stack(stacks, 0, 1), Self::next_stack(stacks, 0, 2)]
    }
}

/// A vector for each word, and another grid in each lane.
pub struct GridPerLane;

impl<S: Simd> Shape<S, 3> for GridPerLane {
    type Words = S::u32s;

    #[inline(always)]
    fn next_column(columns: &[S::u32s; 3], column: usize, steps: usize) -> S::u32s {
        columns[(column + steps) % 3]
    }

    #[inline(always)]
    fn next_stack(stacks: &[S::u32s; 3], stack: usize, steps: usize) -> S::u32s {
        stacks[(stack + steps) % 3]
    }
}

impl GridPerLane {
    #[inline(always)]
    pub fn empty<S: Simd>(simd: S) -> Vectors<S::u32s, 3> {
        [[[S::u32s::splat(simd, 0); 3]; 3]; 3]
    }

    // Out of line, this and `write` are plain moves. Inlined, they become gathers and spills.
    #[inline(never)]
    pub fn read<S: Simd>(grids: &Vectors<S::u32s, 3>, lane: usize, grid: &mut Candidates) {
        for (word, vector) in grid.0.iter_mut().zip(grids.as_flattened().as_flattened()) {
            *word = vector[lane % S::u32s::LEN];
        }
    }

    #[inline(never)]
    pub fn write<S: Simd>(grids: &mut Vectors<S::u32s, 3>, lane: usize, grid: &Candidates) {
        let vectors = grids.as_flattened_mut().as_flattened_mut();
        for (vector, &word) in vectors.iter_mut().zip(&grid.0) {
            vector[lane % S::u32s::LEN] = word;
        }
    }
}

/// One grid, with a vector for each row of the band and a block of four lanes for each stack.
/// The lanes marked `-` are idle and hold anything:
///
/// ```text
/// column  0 1 2 - | 3 4 5 - | 6 7 8 - | - - - -
/// ```
pub struct LoneGrid;

impl<S: Simd> Shape<S, 1> for LoneGrid {
    type Words = u32x16<S>;

    #[inline(always)]
    fn next_column(&[words]: &[u32x16<S>; 1], _: usize, steps: usize) -> u32x16<S> {
        const BYTES: [[u8; 16]; 2] = [
            [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15],
            [8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 15],
        ];
        let bytes = u8x16::from_slice(words.token(), &BYTES[steps - 1]);
        words.swizzle_dyn_within_blocks(u8x64::block_splat(bytes))
    }

    #[inline(always)]
    fn next_stack(&[words]: &[u32x16<S>; 1], _: usize, steps: usize) -> u32x16<S> {
        // With a register that wide, this is one instruction, which the compiler does not see.
        if S::u32s::LEN == 16 {
            let bytes = u8x64::from_fn(words.token(), |byte| ((byte + 16 * steps) % 48) as u8);
            return words.swizzle_dyn(bytes);
        }
        let stacks = split(words);
        join([stacks[steps], stacks[(steps + 1) % 3], stacks[(steps + 2) % 3]])
    }
}

impl LoneGrid {
    /// The column of each lane, or 9 if it is idle.
    pub const COLUMNS: [u32; 16] = [0, 1, 2, 9, 3, 4, 5, 9, 6, 7, 8, 9, 9, 9, 9, 9];

    #[inline(always)]
    pub fn load<S: Simd>(simd: S, grid: &Candidates) -> Vectors<u32x16<S>, 1> {
        let mut rows = [[[u32x16::splat(simd, 0)]]; 3];
        for (row, [[vector]]) in rows.iter_mut().enumerate() {
            let mut stacks = [u32x4::splat(simd, 0); 3];
            for (stack, block) in stacks.iter_mut().enumerate() {
                *block = u32x4::from_slice(simd, &grid.0[9 * row + 3 * stack..][..4]);
            }
            *vector = join(stacks);
        }
        rows
    }

    /// Each block overwrites the idle lane of the one before. That of the last was loaded from
    /// the padding, and a sweep leaves it 0.
    #[inline(always)]
    pub fn store<S: Simd>(rows: &Vectors<u32x16<S>, 1>, grid: &mut Candidates) {
        for (row, &[[vector]]) in rows.iter().enumerate() {
            for (stack, block) in split(vector).iter().enumerate() {
                block.store_slice(&mut grid.0[9 * row + 3 * stack..][..4]);
            }
        }
    }

    /// Whether a lane that is not idle has a bit set.
    #[inline(always)]
    pub fn any<S: Simd>(words: u32x16<S>) -> bool {
        words.simd_eq(0).to_bitmask() & 0x777 != 0x777
    }
}

#[inline(always)]
fn split<S: Simd>(words: u32x16<S>) -> [u32x4<S>; 3] {
    let (low, high) = words.split();
    [low.split().0, low.split().1, high.split().0]
}

#[inline(always)]
fn join<S: Simd>([left, middle, right]: [u32x4<S>; 3]) -> u32x16<S> {
    left.combine(middle).combine(right.combine(right))
}

/// Moves into each field that of the band `steps` below it, cyclically. The top two bits
/// of the result mean nothing.
#[inline(always)]
pub fn next_band<S: Simd, W: Words<S>>(words: W, steps: u32) -> W {
    words >> (steps * FIELD) | words << ((3 - steps) * FIELD)
}

/// All nine digits in the fields that are empty, and none in the others.
#[inline(always)]
pub fn where_empty<S: Simd, W: Words<S>>(words: W) -> W {
    let guards = (W::splat(words.token(), GUARDS) - words) & GUARDS;
    guards - (guards >> 9)
}
