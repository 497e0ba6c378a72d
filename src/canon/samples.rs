//! Inputs and a slow reference for the tests of this module.

use super::geometry::{LINE_ORDERS, geometry};
use crate::grid::samples::random_grid;
use crate::grid::{Cell, Grid, Transform};
use crate::rng::Rng;

/// Parts of full grids, from nearly empty to nearly full; some lack whole rows or bands.
pub fn subgrids(count: u64) -> impl Iterator<Item = Grid> {
    (0..count).map(|item| {
        let mut rng = Rng::stream(6, item);
        let percent = [8, 15, 22, 30, 30, 45, 85][rng.below(7)];
        let blank_rows = [0, 0, 0, 2, 3, 4][rng.below(6)];
        let full = random_grid(&mut rng);
        let kept = Cell::all().filter(|cell| cell.row() >= blank_rows && rng.below(100) < percent);
        let clues = full.restricted(kept.collect());
        rng.transform().apply(&clues)
    })
}

/// All 3,359,232 geometries, in the standard order.
pub fn all_geometries() -> impl Iterator<Item = Transform> {
    (0..2 * 1296 * 1296).map(|rank: usize| {
        let (right, lower, left, top) =
            (rank % 72, rank / 72 % 72, rank / 5184 % 6, rank / 31104 % 6);
        let corner = rank / 186_624;
        let rows = LINE_ORDERS[corner / 3 % 3 * 432 + top * 72 + lower];
        geometry(corner >= 9, rows, LINE_ORDERS[corner % 3 * 432 + left * 72 + right])
    })
}
