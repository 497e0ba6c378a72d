//! A sweep: one pass of inference over a whole grid, without a branch: naked singles, locked candidates
//! and hidden singles. The same code serves one grid and many; see `Shape`.
//!
//! A *triad* is the three cells that a box shares with a row or a column. In a band a digit takes
//! three of the nine row triads, no two in one row or box, so a triad keeps a digit only if the
//! other two rows and boxes can still be paired up for it. Stacks and column triads are alike.
//! A solved cell need only take its digit out of the other triads of its box: pairing then clears
//! its row and column.

use std::marker::PhantomData;

use fearless_simd::{Simd, prelude::*};

use super::candidates::{DIGITS, GUARDS, ONES};
use super::shape::{Outcome, Shape, Vectors, Words, next_band, where_empty};

#[inline(always)]
pub fn sweep<S: Simd, L: Shape<S, N>, const N: usize>(
    simd: S,
    grid: &mut Vectors<L::Words, N>,
) -> Outcome<L::Words> {
    let none = L::Words::splat(simd, 0);
    let mut sweep = Sweep::<S, L, N> {
        grid,
        row_triads: [[none; N]; 3],
        solved_in_column: [[none; N]; N],
        outcome: Outcome { changed: none, contradicted: none },
        none,
        simd: PhantomData,
    };
    // Loops measure faster with AVX-512, and straight code with narrower vectors.
    if N == 1 || S::u32s::LEN == 16 {
        for stack in 0..N {
            sweep.find_solved(stack);
        }
        for stack in 0..N {
            sweep.narrow(stack);
        }
    } else {
        sweep.find_solved(0);
        sweep.find_solved(1);
        sweep.find_solved(2);
        sweep.narrow(2);
        sweep.narrow(1);
        sweep.narrow(0);
    }
    sweep.outcome
}

struct Sweep<'a, S: Simd, L: Shape<S, N>, const N: usize> {
    grid: &'a mut Vectors<L::Words, N>,
    /// By row and stack, the digits that a row triad can hold.
    row_triads: [[L::Words; N]; 3],
    /// By stack and column, the digits of the solved cells of a column triad.
    solved_in_column: [[L::Words; N]; N],
    outcome: Outcome<L::Words>,
    none: L::Words,
    simd: PhantomData<S>,
}

impl<S: Simd, L: Shape<S, N>, const N: usize> Sweep<'_, S, L, N> {
    /// Finds the solved cells of a stack, and takes each out of the other row triads of its box.
    #[inline(always)]
    fn find_solved(&mut self, stack: usize) {
        let mut solved_in_row = [self.none; 3];
        for (row, in_row) in solved_in_row.iter_mut().enumerate() {
            let mut solved = self.grid[row][stack];
            self.row_triads[row][stack] = Self::union(&solved);
            for (cells, in_column) in solved.iter_mut().zip(&mut self.solved_in_column[stack]) {
                *cells &= where_empty(*cells & (*cells - ONES));
                *in_column |= *cells;
            }
            *in_row = Self::union(&solved);
        }
        for row in 0..3 {
            self.row_triads[row][stack] &= !other_rows(&solved_in_row, row);
        }
    }

    /// Removes from a stack what its row triads cannot hold, then what its column triads cannot.
    #[inline(always)]
    fn narrow(&mut self, stack: usize) {
        let mut cells = [self.grid[0][stack], self.grid[1][stack], self.grid[2][stack]];
        let mut column_triads = [self.none; N];
        for (row, columns) in cells.iter_mut().enumerate() {
            let kept = self.paired_in_band(row, stack);
            for (cell, triad) in columns.iter_mut().zip(&mut column_triads) {
                *cell &= kept;
                *triad |= *cell;
            }
        }
        for (column, triad) in column_triads.iter_mut().enumerate() {
            *triad &= !Self::other_columns(&self.solved_in_column[stack], column);
        }
        let column_triads = Self::paired_in_stack(column_triads);
        for columns in &mut cells {
            for (cell, &kept) in columns.iter_mut().zip(&column_triads) {
                *cell &= kept;
            }
        }
        self.place_hidden(stack, &cells, &column_triads);
    }

    /// Places the hidden singles of a stack and writes it back. After pairing, the last place of
    /// a digit in a line is its last in a box too, so boxes suffice.
    #[inline(always)]
    fn place_hidden(
        &mut self,
        stack: usize,
        cells: &[[L::Words; N]; 3],
        column_triads: &[L::Words; N],
    ) {
        let row_triads = [Self::union(&cells[0]), Self::union(&cells[1]), Self::union(&cells[2])];
        let mut borrows = self.none;
        for (row, columns) in cells.iter().enumerate() {
            for (column, &cell) in columns.iter().enumerate() {
                let elsewhere =
                    other_rows(&row_triads, row) | Self::other_columns(column_triads, column);
                let hidden = cell & !elsewhere;
                let cell = cell & where_empty(hidden) | hidden;
                borrows |= cell - ONES;
                self.outcome.changed |= cell ^ self.grid[row][stack][column];
                self.grid[row][stack][column] = cell;
            }
        }
        let missing_digits = (row_triads[0] | other_rows(&row_triads, 0)) ^ DIGITS;
        let empty_cells = borrows & GUARDS;
        self.outcome.contradicted |= missing_digits | empty_cells;
    }

    /// The digits of a row triad that the other two rows and boxes of its band can take as well.
    #[inline(always)]
    fn paired_in_band(&self, row: usize, stack: usize) -> L::Words {
        let (upper, lower) = (&self.row_triads[(row + 1) % 3], &self.row_triads[(row + 2) % 3]);
        self.row_triads[row][stack]
            & (L::next_stack(upper, stack, 1) & L::next_stack(lower, stack, 2)
                | L::next_stack(upper, stack, 2) & L::next_stack(lower, stack, 1))
    }

    /// The digits of each column triad that the other two columns and boxes can take as well.
    #[inline(always)]
    fn paired_in_stack(mut triads: [L::Words; N]) -> [L::Words; N] {
        let (mut upper, mut lower) = (triads, triads);
        for column in 0..N {
            upper[column] = next_band(triads[column], 1);
            lower[column] = next_band(triads[column], 2);
        }
        for (column, triad) in triads.iter_mut().enumerate() {
            *triad &= L::next_column(&upper, column, 1) & L::next_column(&lower, column, 2)
                | L::next_column(&upper, column, 2) & L::next_column(&lower, column, 1);
        }
        triads
    }

    #[inline(always)]
    fn other_columns(columns: &[L::Words; N], column: usize) -> L::Words {
        L::next_column(columns, column, 1) | L::next_column(columns, column, 2)
    }

    #[inline(always)]
    fn union(columns: &[L::Words; N]) -> L::Words {
        columns[0] | Self::other_columns(columns, 0)
    }
}

#[inline(always)]
fn other_rows<S: Simd, W: Words<S>>(rows: &[W; 3], row: usize) -> W {
    rows[(row + 1) % 3] | rows[(row + 2) % 3]
}
