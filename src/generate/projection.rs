//! Fills a pattern with the digits of shuffled solution grids.

use super::fills::{Fill, Wanted, judged};
use super::unavoidable::difference;
use crate::grid::{Cells, Grid};
use crate::solver::brute;
use crate::support::rng::Rng;

/// How far a puzzle is from valid. One that is nearer compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ambiguity {
    pub solutions: u64,
    /// The cells in which its solutions differ, if it has just two; else 0.
    pub cells: usize,
}

impl Ambiguity {
    /// A puzzle with this many solutions is too far from valid to be reported.
    pub const HOPELESS: Ambiguity = Ambiguity { solutions: 10_000, cells: 0 };
}

/// What one shuffled copy of the grid has in the cells of the pattern.
pub enum Projection {
    Valid(Fill),
    Nearer { shuffle: u64, clues: Grid, ambiguity: Ambiguity },
}

/// The valid puzzles that `shuffles` random copies of `grid` have in `cells`. If `nearest` is
/// given, also each other puzzle that is nearer to valid than it and than all before.
pub fn project(
    grid: &Grid,
    cells: Cells,
    shuffles: u64,
    rng: &mut Rng,
    nearest: Option<Ambiguity>,
) -> Vec<Projection> {
    let copies = (0..shuffles).map(|_| rng.transform().apply(grid));
    let Some(mut nearest) = nearest else {
        let puzzles = copies.map(|copy| copy.restricted(cells)).collect();
        return judged(puzzles, Wanted::Valid).into_iter().map(Projection::Valid).collect();
    };
    let measure = |(shuffle, copy): (u64, Grid)| {
        let clues = copy.restricted(cells);
        let ambiguity = match brute::count(&clues.into(), nearest.solutions + 1) {
            1 => return Some(Projection::Valid(Fill::valid(clues, copy))),
            2 => {
                let other = brute::other_solution(&clues.into(), &copy)?;
                Ambiguity { solutions: 2, cells: difference(&copy, &other).len() }
            }
            solutions => Ambiguity { solutions, cells: 0 },
        };
        (ambiguity < nearest).then(|| {
            nearest = ambiguity;
            Projection::Nearer { shuffle, clues, ambiguity }
        })
    };
    (0..).zip(copies).filter_map(measure).collect()
}
