//! The candidates that have a single alternative.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::candidates::{Candidates, GUARDS, ONES};
use super::shape::{LoneGrid, Shape, next_band, where_empty};

/// The open candidates that are one of two in a cell, or one of a digit's two places in a unit.
/// Removing any of them gives a single. Singles must have been applied to `grid`.
#[inline(always)]
pub fn paired<S: Simd>(simd: S, grid: &Candidates) -> Candidates {
    let open = *grid - grid.solved();
    let mut rows = LoneGrid::load(simd, &open);
    let none = u32x16::splat(simd, 0);
    let [[[top]], [[middle]], [[bottom]]] = rows;
    let cells = [[top, none, none], [middle, none, none], [bottom, none, none]];
    let column_triads = sum(cells);
    let columns = sum(with_neighbours(column_triads, Across::Bands));
    let boxes = sum(with_neighbours(column_triads, Across::Columns));
    for ([[row]], cell) in rows.iter_mut().zip(cells) {
        let in_row =
            sum(with_neighbours(sum(with_neighbours(cell, Across::Columns)), Across::Stacks));
        let less_one = *row & ((*row | GUARDS) - ONES);
        let less_two = less_one & ((less_one | GUARDS) - ONES);
        *row &= where_empty(less_two) | !(in_row[2] & columns[2] & boxes[2]);
    }
    let mut paired = Candidates::NONE;
    LoneGrid::store(&rows, &mut paired);
    paired
}

/// The digits that some cells hold at least once, twice and three times.
type Counts<S> = [u32x16<S>; 3];

#[derive(Clone, Copy)]
enum Across {
    Columns,
    Stacks,
    Bands,
}

/// `counts`, and those of its two neighbours.
#[inline(always)]
fn with_neighbours<S: Simd>(counts: Counts<S>, across: Across) -> [Counts<S>; 3] {
    let mut three = [counts; 3];
    for (steps, neighbour) in three.iter_mut().enumerate().skip(1) {
        for words in neighbour {
            *words = match across {
                Across::Columns => LoneGrid::next_column(&[*words], 0, steps),
                Across::Stacks => LoneGrid::next_stack(&[*words], 0, steps),
                Across::Bands => next_band(*words, steps as u32),
            };
        }
    }
    three
}

#[inline(always)]
fn sum<S: Simd>([a, b, c]: [Counts<S>; 3]) -> Counts<S> {
    add(add(a, b), c)
}

#[inline(always)]
fn add<S: Simd>(a: Counts<S>, b: Counts<S>) -> Counts<S> {
    [a[0] | b[0], a[1] | b[1] | a[0] & b[0], a[2] | b[2] | a[1] & b[0] | a[0] & b[1]]
}
