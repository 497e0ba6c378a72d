//! A subgrid form in 36 bytes, for sets of millions of puzzles.

use super::subgrid::{marked_form, subgrid_form};
use crate::grid::{Cells, Grid};

/// Each row of the form, read as a decimal number. Keys sort as their forms do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassKey([u32; 9]);

/// A key that two grids share exactly if they are isomorphic.
pub fn class_key(grid: &Grid, transpose: bool) -> ClassKey {
    ClassKey::of_form(&subgrid_form(grid, transpose))
}

/// A key that two grids share exactly if an isomorphism also takes the `marks` of one to the other's.
pub fn marked_key(grid: &Grid, marks: Cells, transpose: bool) -> (ClassKey, Cells) {
    let (form, marks) = marked_form(grid, marks, transpose);
    (ClassKey::of_form(&form), marks)
}

impl ClassKey {
    /// The key of a grid that is a subgrid form already.
    pub fn of_form(form: &Grid) -> ClassKey {
        let rows = form.0.as_chunks::<9>().0;
        ClassKey(std::array::from_fn(|row| {
            rows[row].iter().fold(0, |number, &value| number * 10 + u32::from(value))
        }))
    }

    pub fn form(&self) -> Grid {
        let mut form = Grid::EMPTY;
        for (row, mut number) in form.0.chunks_exact_mut(9).zip(self.0) {
            for value in row.iter_mut().rev() {
                *value = (number % 10) as u8;
                number /= 10;
            }
        }
        form
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::random_puzzle;
    use crate::rng::Rng;

    #[test]
    fn keys_give_their_forms_back_and_sort_like_them() {
        let mut rng = Rng::stream(1, 0);
        let (clues, solution) = random_puzzle(&mut rng);
        let mut grids = [clues, solution, Grid::EMPTY, random_puzzle(&mut rng).0];
        let mut keys = grids.map(|grid| class_key(&grid, true));
        grids = grids.map(|grid| subgrid_form(&grid, true));
        keys.sort();
        grids.sort();
        assert_eq!(keys.map(|key| key.form()), grids);
    }
}
