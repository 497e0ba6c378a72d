//! Gives a puzzle clues that it does not need.

use std::ops::RangeInclusive;

use crate::grid::{Cells, Grid, Symmetry};
use crate::support::rng::Rng;

/// Adds orbits of `solution` to the `clues` in random order, each only if the puzzle with it
/// `is_wanted`, until the number of clues is in `window`. There is no result if it never is.
pub fn add_clues(
    mut clues: Cells,
    (solution, symmetry): (&Grid, Symmetry),
    window: RangeInclusive<usize>,
    rng: &mut Rng,
    is_wanted: impl Fn(&Grid) -> bool,
) -> Option<Grid> {
    let mut orbits: Vec<Cells> = symmetry.orbits(!clues).collect();
    rng.shuffle(&mut orbits);
    while clues.len() < *window.start() {
        let more = clues | orbits.pop()?;
        if more.len() <= *window.end() && is_wanted(&solution.restricted(more)) {
            clues = more;
        }
    }
    Some(solution.restricted(clues))
}
