//! A grid in 36 bytes, for sets of millions.

use super::Grid;

/// Each row, read as a decimal number. Packed grids sort as their grids do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedGrid([u32; 9]);

impl PackedGrid {
    pub fn new(grid: &Grid) -> PackedGrid {
        let rows = grid.0.as_chunks::<9>().0;
        PackedGrid(std::array::from_fn(|row| {
            rows[row].iter().fold(0, |number, &value| number * 10 + u32::from(value))
        }))
    }

    pub fn unpack(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (row, mut number) in grid.0.chunks_mut(9).zip(self.0) {
            for value in row.iter_mut().rev() {
                (*value, number) = ((number % 10) as u8, number / 10);
            }
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::random_puzzle;
    use crate::support::rng::Rng;

    #[test]
    fn packing_keeps_grids_and_their_order() {
        let (clues, solution) = random_puzzle(&mut Rng::stream(1, 0));
        let grids = [clues, solution, Grid::EMPTY, Grid([9; 81])];
        for (first, second) in grids.iter().zip(&grids[1..]) {
            assert_eq!(PackedGrid::new(second).unpack(), *second);
            assert_eq!(
                PackedGrid::new(first).cmp(&PackedGrid::new(second)),
                first.0.cmp(&second.0)
            );
        }
    }
}
