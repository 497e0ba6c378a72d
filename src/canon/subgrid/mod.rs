//! The subgrid form: one grid for each class of isomorphic grids, found without solving.
//!
//! It is the least image among those whose top band has the least *profile*, the clue counts of
//! its nine minirows. That is not always the least image of all.

mod plain;

use crate::grid::{Grid, Transform};

/// `transpose` says whether a grid is isomorphic to its transpose.
pub fn subgrid_form(grid: &Grid, transpose: bool) -> Grid {
    subgrid_transform(grid, transpose).apply(grid)
}

/// The first transformation, in the standard order, that gives the subgrid form.
pub fn subgrid_transform(grid: &Grid, transpose: bool) -> Transform {
    plain::least_transform(grid, transpose)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::grid;

    #[test]
    fn the_profile_outranks_the_least_image() {
        let clues =
            "..6.....2.4...6.5859..3..1....1.28..7..94.5..4.........3..2..6........24.6.5.....";
        let form =
            "000000001000023040015000260000700100007002050040806000000904000200000907701000480";
        assert_eq!(subgrid_form(&grid(clues), true), grid(form));
    }
}
