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
    fn of_form(form: &Grid) -> ClassKey {
        let rows = form.0.as_chunks::<9>().0;
        ClassKey(std::array::from_fn(|row| {
            rows[row].iter().fold(0, |number, &value| number * 10 + u32::from(value))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::random_puzzle;
    use crate::rng::Rng;

    #[test]
    fn a_key_spells_the_form_in_decimal() {
        let (clues, solution) = random_puzzle(&mut Rng::stream(1, 0));
        for grid in [clues, solution, Grid::EMPTY] {
            let digits = class_key(&grid, true).0.map(|row| format!("{row:09}")).concat();
            assert_eq!(digits.as_bytes(), subgrid_form(&grid, true).text(b'0'));
        }
    }
}
