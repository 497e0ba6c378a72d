//! One round of inference over a whole grid, without a branch: naked singles, locked candidates
//! and hidden singles.
//!
//! A *triad* is the three cells that a box shares with a row or a column. In a band a digit takes
//! three of the nine row triads, no two in one row or box, so a triad keeps a digit only if the
//! other two rows and boxes can still be paired up for it. Stacks and column triads are alike.
//!
//! The same code serves one grid and many. It sees the three words of a row triad as a *trio* of
//! `N` vectors: either three that hold a different grid in each lane, or one that holds the three
//! words of one grid.

use fearless_simd::{Simd, prelude::*};

use super::candidates::{DIGITS, FIELD, GUARDS, ONES};

/// The trios of a grid, by row of the band and then by stack.
pub type Trios<W, const N: usize> = [[[W; N]; 3]; 3];

/// Each vector is not 0 in the lanes of which its name is true.
pub struct Swept<W> {
    pub changed: W,
    pub dead: W,
}

/// The word `steps` columns after `column` in its trio, cyclically.
#[inline(always)]
fn beside<S: Simd, W: Words<S>, const N: usize>(trio: &[W; N], column: usize, steps: usize) -> W {
    if N == 3 {
        return trio[(column + steps) % N];
    }
    const TURNS: [[u8; 16]; 2] = [
        [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15],
        [8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 15],
    ];
    trio[0].swizzle_dyn_within_blocks(W::Bytes::from_slice(trio[0].token(), &TURNS[steps - 1]))
}

/// A vector of words.
pub trait Words<S: Simd>: SimdInt<S, Element = u32> {}
impl<S: Simd, W: SimdInt<S, Element = u32>> Words<S> for W {}

/// The digits of the other two columns of a trio.
#[inline(always)]
fn other_columns<S: Simd, W: Words<S>, const N: usize>(trio: &[W; N], column: usize) -> W {
    beside(trio, column, 1) | beside(trio, column, 2)
}

/// The digits of a row triad.
#[inline(always)]
fn union<S: Simd, W: Words<S>, const N: usize>(trio: &[W; N]) -> W {
    trio[0] | other_columns(trio, 0)
}

/// The digits of the other two row triads of a box.
#[inline(always)]
fn other_rows<S: Simd, W: Words<S>>(triads: &[W; 3], row: usize) -> W {
    triads[(row + 1) % 3] | triads[(row + 2) % 3]
}

/// Moves into each field that of the band `steps` below it, cyclically. Litters the top two bits.
#[inline(always)]
fn band_below<S: Simd, W: Words<S>>(words: W, steps: u32) -> W {
    words >> (steps * FIELD) | words << ((3 - steps) * FIELD)
}

/// All nine digits in the fields that are empty, and none in the others.
#[inline(always)]
fn where_empty<S: Simd, W: Words<S>>(words: W) -> W {
    let guards = (W::splat(words.token(), GUARDS) - words) & GUARDS;
    guards - (guards >> 9)
}

/// What the first half of a sweep learns about a stack.
#[derive(Clone, Copy)]
struct Stack<W, const N: usize> {
    /// The digits that each row triad can hold.
    row_triads: [W; 3],
    /// The digits of the solved cells of each column triad.
    solved_in_column: [W; N],
}

#[inline(always)]
pub fn sweep<S: Simd, W: Words<S>, const N: usize>(simd: S, grid: &mut Trios<W, N>) -> Swept<W> {
    let stacks = [survey(simd, grid, 0), survey(simd, grid, 1), survey(simd, grid, 2)];
    let mut swept = Swept { changed: W::splat(simd, 0), dead: W::splat(simd, 0) };
    narrow(simd, grid, &stacks, 0, &mut swept);
    narrow(simd, grid, &stacks, 1, &mut swept);
    narrow(simd, grid, &stacks, 2, &mut swept);
    swept
}

/// Finds the naked singles of a stack, and takes each out of the other row triads of its box.
#[inline(always)]
fn survey<S: Simd, W: Words<S>, const N: usize>(
    simd: S,
    grid: &Trios<W, N>,
    stack: usize,
) -> Stack<W, N> {
    let none = W::splat(simd, 0);
    let mut found = Stack { row_triads: [none; 3], solved_in_column: [none; N] };
    let mut solved_in_row = [none; 3];
    for row in 0..3 {
        let mut solved = grid[row][stack];
        found.row_triads[row] = union(&solved);
        for (cells, in_column) in solved.iter_mut().zip(&mut found.solved_in_column) {
            *cells &= where_empty(*cells & (*cells - ONES));
            *in_column |= *cells;
        }
        solved_in_row[row] = union(&solved);
    }
    for row in 0..3 {
        found.row_triads[row] &= !other_rows(&solved_in_row, row);
    }
    found
}

/// Removes from a stack what its row triads and then its column triads cannot hold, and places
/// its hidden singles.
#[inline(always)]
fn narrow<S: Simd, W: Words<S>, const N: usize>(
    simd: S,
    grid: &mut Trios<W, N>,
    stacks: &[Stack<W, N>; 3],
    stack: usize,
    swept: &mut Swept<W>,
) {
    let none = W::splat(simd, 0);
    let mut trios = [grid[0][stack], grid[1][stack], grid[2][stack]];
    let mut columns = [none; N];
    for (row, trio) in trios.iter_mut().enumerate() {
        let kept = paired_in_band(stacks, stack, row);
        for column in 0..N {
            trio[column] &= kept;
            columns[column] |= trio[column];
        }
    }
    for (column, triad) in columns.iter_mut().enumerate() {
        *triad &= !other_columns(&stacks[stack].solved_in_column, column);
    }
    let columns = paired_in_stack(columns);
    let mut rows = [none; 3];
    for (trio, triad) in trios.iter_mut().zip(&mut rows) {
        for column in 0..N {
            trio[column] &= columns[column];
        }
        *triad = union(trio);
    }
    swept.dead |= (rows[0] | rows[1] | rows[2]) ^ DIGITS;

    // After locked candidates, the last place of a digit in a line is its last in a box too.
    let mut borrows = none;
    for row in 0..3 {
        for column in 0..N {
            let cells = trios[row][column];
            let hidden = cells & !other_rows(&rows, row) & !other_columns(&columns, column);
            let cells = cells & where_empty(hidden) | hidden;
            borrows |= cells - ONES;
            swept.changed |= cells ^ grid[row][stack][column];
            grid[row][stack][column] = cells;
        }
    }
    swept.dead |= borrows & GUARDS;
}

/// The digits of a row triad that the other two rows and boxes of its band can take as well.
#[inline(always)]
fn paired_in_band<S: Simd, W: Words<S>, const N: usize>(
    stacks: &[Stack<W, N>; 3],
    stack: usize,
    row: usize,
) -> W {
    let (left, right) = (&stacks[(stack + 1) % 3].row_triads, &stacks[(stack + 2) % 3].row_triads);
    let (upper, lower) = ((row + 1) % 3, (row + 2) % 3);
    stacks[stack].row_triads[row] & (left[upper] & right[lower] | left[lower] & right[upper])
}

/// The digits of each column triad that the other two columns and boxes can take as well.
#[inline(always)]
fn paired_in_stack<S: Simd, W: Words<S>, const N: usize>(mut triads: [W; N]) -> [W; N] {
    let (mut upper, mut lower) = (triads, triads);
    for column in 0..N {
        upper[column] = band_below(triads[column], 1);
        lower[column] = band_below(triads[column], 2);
    }
    for (column, triad) in triads.iter_mut().enumerate() {
        *triad &= beside(&upper, column, 1) & beside(&lower, column, 2)
            | beside(&upper, column, 2) & beside(&lower, column, 1);
    }
    triads
}
