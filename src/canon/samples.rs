//! Inputs for the tests of this module.

use crate::grid::samples::random_grid;
use crate::grid::{Cell, Grid};
use crate::support::rng::Rng;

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
