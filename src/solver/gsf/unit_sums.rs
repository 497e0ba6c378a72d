//! Sums over the 27 units of a value that each cell has. The kernels that keep a grid in each lane
//! of a vector learn all they need of the units this way, without a branch or a table.

use std::ops::{BitAnd, BitOr, BitXor};

/// A value that can be summed, in any order.
pub(super) trait Sum: Copy {
    fn plus(self, other: Self) -> Self;
}

/// The digits that an odd number of cells have.
#[derive(Clone, Copy)]
pub(super) struct Parity<V>(pub V);

impl<V: Copy + BitXor<Output = V>> Sum for Parity<V> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Parity(self.0 ^ other.0)
    }
}

/// The digits that at least one cell has, and those that at least two have.
#[derive(Clone, Copy)]
pub(super) struct Seen<V> {
    pub once: V,
    pub twice: V,
}

impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V>> Sum for Seen<V> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let twice = self.twice | other.twice | (self.once & other.once);
        Seen { once: self.once | other.once, twice }
    }
}

impl<T: Sum> Sum for [T; 3] {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        [self[0].plus(other[0]), self[1].plus(other[1]), self[2].plus(other[2])]
    }
}

/// Hands `take` the number of each unit with the sum of `of_cell` over its cells.
#[inline(always)]
pub(super) fn sum_units<T: Sum>(of_cell: impl Fn(usize) -> T, mut take: impl FnMut(usize, T)) {
    for band in 0..3 {
        let (top, mut boxes) = (27 * band, [of_cell(0); 3]);
        for line in 0..3 {
            let first = top + 9 * line;
            let triads = [
                triad(&of_cell, first, 1),
                triad(&of_cell, first + 3, 1),
                triad(&of_cell, first + 6, 1),
            ];
            take(3 * band + line, total(triads));
            boxes = if line == 0 { triads } else { boxes.plus(triads) };
        }
        take(18 + 3 * band, boxes[0]);
        take(19 + 3 * band, boxes[1]);
        take(20 + 3 * band, boxes[2]);
    }
    for column in 0..9 {
        let triads = [
            triad(&of_cell, column, 9),
            triad(&of_cell, column + 27, 9),
            triad(&of_cell, column + 54, 9),
        ];
        take(9 + column, total(triads));
    }
}

/// The sum of three cells that lie `step` apart.
#[inline(always)]
fn triad<T: Sum>(of_cell: &impl Fn(usize) -> T, first: usize, step: usize) -> T {
    total([of_cell(first), of_cell(first + step), of_cell(first + 2 * step)])
}

#[inline(always)]
fn total<T: Sum>([first, second, third]: [T; 3]) -> T {
    first.plus(second).plus(third)
}
