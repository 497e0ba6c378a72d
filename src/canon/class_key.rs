//! Keys for sets of puzzles in which isomorphic ones count once.

use super::subgrid::{marked_form, subgrid_form};
use crate::grid::{Cells, Grid, PackedGrid};

/// A subgrid form, packed.
pub type ClassKey = PackedGrid;

/// A key that two grids share exactly if they are isomorphic.
pub fn class_key(grid: &Grid, transpose: bool) -> ClassKey {
    PackedGrid::new(&subgrid_form(grid, transpose))
}

/// A key that two grids share exactly if an isomorphism also takes the `marks` of one to the other's.
pub fn marked_key(grid: &Grid, marks: Cells, transpose: bool) -> (ClassKey, Cells) {
    let (form, marks) = marked_form(grid, marks, transpose);
    (PackedGrid::new(&form), marks)
}
