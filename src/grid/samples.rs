//! Puzzles for unit tests, and the plain solver that every fast one is compared with.

use super::geometry::{LINE_ORDERS, geometry};
use super::{Cell, Digits, Grid, Puzzle, Transform, Unit};
use crate::support::rng::Rng;

/// Singles solve it.
pub const EASY: &str =
    ".2.81.74.7....31...9...28.5..9.4..874..2.8..316..3.2..3.27...6...56....8.76.51.9.";

/// The grid of 81 characters, in which anything but 1 to 9 is a blank.
pub fn grid(text: &str) -> Grid {
    let bytes: [u8; 81] = text.as_bytes().try_into().expect("81 cells");
    Grid(bytes.map(|byte| if byte.is_ascii_digit() { byte - b'0' } else { 0 }))
}

/// Up to `limit` solutions, by plain backtracking.
pub fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    fn search(sets: [Digits; 81], grid: Grid, limit: usize, found: &mut Vec<Grid>) {
        let open = Cell::all().filter(|&cell| grid.get(cell).is_none());
        let Some(cell) = open.min_by_key(|cell| sets[cell.index()].len()) else {
            return found.push(grid);
        };
        for digit in sets[cell.index()] {
            if found.len() == limit {
                return;
            }
            let (mut sets, mut grid) = (sets, grid);
            grid.set(cell, digit);
            for peer in cell.peers() {
                sets[peer.index()] -= digit.into();
            }
            search(sets, grid, limit, found);
        }
    }
    let mut found = Vec::new();
    if puzzle.clues().clash().is_none() {
        search(puzzle.candidates(), *puzzle.clues(), limit, &mut found);
    }
    found
}

/// A random full grid.
pub fn random_grid(rng: &mut Rng) -> Grid {
    // The boxes of the diagonal do not constrain each other.
    let mut start = Grid::EMPTY;
    for block in [0, 4, 8] {
        let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        rng.shuffle(&mut values);
        for (cell, value) in Unit::block(block).cells().iter().zip(values) {
            start.0[cell.index()] = value;
        }
    }
    rng.transform().apply(&solutions(&start.into(), 1)[0])
}

/// A random minimal puzzle and its solution.
pub fn random_puzzle(rng: &mut Rng) -> (Grid, Grid) {
    let solution = random_grid(rng);
    let mut cells: Vec<Cell> = Cell::all().collect();
    rng.shuffle(&mut cells);
    let mut clues = solution;
    for cell in cells {
        let mut fewer = clues;
        fewer.clear(cell);
        if solutions(&fewer.into(), 2).len() == 1 {
            clues = fewer;
        }
    }
    (clues, solution)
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
