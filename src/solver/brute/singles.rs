//! One round of singles over a whole grid, without a branch, in either `Shape`.
//!
//! A sweep deduces all that it cheaply can. A round deduces nothing but singles, and places only
//! those that the round before it found, as the definitions of the hardness classes require.

use std::marker::PhantomData;

use fearless_simd::{Simd, prelude::*};

use super::candidates::{DIGITS, GUARDS, ONES};
use super::shape::{Outcome, Shape, Vectors, Words, next_band, where_empty};

/// A grid between two rounds.
pub struct RoundState<W, const N: usize> {
    pub candidates: Vectors<W, N>,
    /// The candidates that the next round places.
    pub due: Vectors<W, N>,
    /// The candidates that never become due again: those placed or due, and any that are barred.
    pub known: Vectors<W, N>,
}

/// Places the candidates that are due, and makes the new singles due. A grid has `changed` if
/// there are any.
#[inline(always)]
pub fn round<S: Simd, L: Shape<S, N>, const N: usize>(
    simd: S,
    grid: &mut RoundState<L::Words, N>,
) -> Outcome<L::Words> {
    let none = L::Words::splat(simd, 0);
    let mut round = Round::<S, L, N> {
        grid,
        row_once: [[none; N]; 3],
        row_twice: [[none; N]; 3],
        outcome: Outcome { changed: none, contradicted: none },
        simd: PhantomData,
    };
    let due_in_rows = [round.due_in_row(0), round.due_in_row(1), round.due_in_row(2)];
    // As loops, these steps measure slower.
    let mut repeated = [round.place(0, &due_in_rows); N];
    if let [_, middle, right] = &mut repeated[..] {
        (*middle, *right) = (round.place(1, &due_in_rows), round.place(2, &due_in_rows));
    }
    round.find_singles(0, due_in_rows[0], &repeated);
    round.find_singles(1, due_in_rows[1], &repeated);
    round.find_singles(2, due_in_rows[2], &repeated);
    round.outcome
}

struct Round<'a, S: Simd, L: Shape<S, N>, const N: usize> {
    grid: &'a mut RoundState<L::Words, N>,
    /// By row and stack, the digits that a row triad holds at least once, and at least twice.
    row_once: [[L::Words; N]; 3],
    row_twice: [[L::Words; N]; 3],
    outcome: Outcome<L::Words>,
    simd: PhantomData<S>,
}

impl<S: Simd, L: Shape<S, N>, const N: usize> Round<'_, S, L, N> {
    #[inline(always)]
    fn due_in_row(&self, row: usize) -> L::Words {
        let mut triads = self.grid.due[row][0];
        for (triad, columns) in triads.iter_mut().zip(&self.grid.due[row]) {
            *triad = union(L::three_columns(columns));
        }
        union(L::three_stacks(&triads))
    }

    /// Removes from a stack what the due candidates exclude. Returns, by column, the digits that
    /// still have two places in both the column and the box.
    #[inline(always)]
    fn place(&mut self, stack: usize, due_in_rows: &[L::Words; 3]) -> [L::Words; N] {
        let RoundState { candidates, due, .. } = &mut *self.grid;
        let mut due_in_triads = due[0][stack];
        for (column, triad) in due_in_triads.iter_mut().enumerate() {
            *triad |= due[1][stack][column] | due[2][stack][column];
        }
        let due_in_box = union(L::three_columns(&due_in_triads));

        let mut repeated = due_in_triads;
        for (column, repeated) in repeated.iter_mut().enumerate() {
            let due_in_column = union(three_bands(due_in_triads[column]));
            let mut cells = *due_in_rows;
            for (row, cell) in cells.iter_mut().enumerate() {
                let due = due[row][stack][column];
                let taken = due_in_rows[row] | (due_in_column | due_in_box);
                candidates[row][stack][column] &= due | where_empty(due) & !taken;
                *cell = candidates[row][stack][column];
            }
            let places = Places::sum(three_bands(union(cells)), three_bands(twice(cells)));
            self.outcome.contradicted |= places.faults(due_in_column);
            *repeated = places.twice;
        }

        let (mut once, mut more) = (*due_in_rows, *due_in_rows);
        for row in 0..3 {
            let cells = L::three_columns(&candidates[row][stack]);
            (once[row], more[row]) = (union(cells), twice(cells));
            (self.row_once[row][stack], self.row_twice[row][stack]) = (once[row], more[row]);
        }
        let in_box = Places::sum(once, more);
        self.outcome.contradicted |= in_box.faults(due_in_box);
        for repeated in &mut repeated {
            *repeated &= in_box.twice;
        }
        repeated
    }

    /// Makes the new singles of a row due.
    #[inline(always)]
    fn find_singles(&mut self, row: usize, due_in_row: L::Words, repeated: &[[L::Words; N]; N]) {
        let RoundState { candidates, due, known } = &mut *self.grid;
        let (once, twice) = (&self.row_once[row], &self.row_twice[row]);
        let in_row = Places::sum(L::three_stacks(once), L::three_stacks(twice));
        let mut faults = in_row.faults(due_in_row);
        for stack in 0..N {
            for column in 0..N {
                let cell = candidates[row][stack][column];
                let naked = where_empty(cell & (cell - ONES));
                let no_single = in_row.twice & repeated[stack][column] & !naked;
                let new = cell & !(no_single | known[row][stack][column]);
                // Two candidates were due in this cell, or it has none left.
                faults |= due[row][stack][column] & !naked | (cell - ONES) & GUARDS;
                self.outcome.changed |= new;
                due[row][stack][column] = new;
                known[row][stack][column] |= new;
            }
        }
        self.outcome.contradicted |= faults;
    }
}

/// The digits that have at least one place in a unit, and those that have at least two.
struct Places<W> {
    once: W,
    twice: W,
}

impl<W> Places<W> {
    /// From the digits that each of the unit's three triads holds once, and more than once.
    #[inline(always)]
    fn sum<S: Simd>(once: [W; 3], more: [W; 3]) -> Self
    where
        W: Words<S>,
    {
        Places { once: union(once), twice: twice(once) | union(more) }
    }

    /// The digits that have no place, or that were `due` and have a second place. Placing spares
    /// only candidates that are due, so the second place was due too.
    #[inline(always)]
    fn faults<S: Simd>(&self, due: W) -> W
    where
        W: Words<S>,
    {
        (!self.once | self.twice & due) & DIGITS
    }
}

#[inline(always)]
fn union<S: Simd, W: Words<S>>([a, b, c]: [W; 3]) -> W {
    a | b | c
}

/// The digits that are in at least two of three sets.
#[inline(always)]
fn twice<S: Simd, W: Words<S>>([a, b, c]: [W; 3]) -> W {
    a & b | (a | b) & c
}

#[inline(always)]
fn three_bands<S: Simd, W: Words<S>>(words: W) -> [W; 3] {
    [words, next_band(words, 1), next_band(words, 2)]
}
