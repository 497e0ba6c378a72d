//! Unavoidable sets: cells of a solution whose digits can be rearranged into another solution.
//! A valid puzzle has a clue in every one.

use crate::grid::{Cell, Cells, Grid};

/// The sets that are rearranged by swapping digits between two lines of a chute. They are
/// cheap to find, and include all of four cells.
pub fn line_swaps(solution: &Grid) -> Vec<Cells> {
    let mut sets = Vec::with_capacity(128);
    add_line_swaps(solution, Cell::at, &mut sets);
    add_line_swaps(solution, |column, row| Cell::at(row, column), &mut sets);
    sets
}

fn add_line_swaps(solution: &Grid, cell: impl Fn(usize, usize) -> Cell, sets: &mut Vec<Cells>) {
    let value = |line, place| usize::from(solution.0[cell(line, place).index()]);
    for line in 0..9 {
        let partner = line / 3 * 3 + (line + 1) % 3;
        let mut place_of = [0; 10];
        for place in 0..9 {
            place_of[value(line, place)] = place;
        }
        let mut unseen = 0o777u16;
        while unseen != 0 {
            let (mut place, mut set) = (unseen.trailing_zeros() as usize, Cells::NONE);
            while unseen >> place & 1 != 0 {
                unseen ^= 1 << place;
                set = set.with(cell(line, place)).with(cell(partner, place));
                place = place_of[value(partner, place)];
            }
            sets.push(set);
        }
    }
}

/// The cells in which two solutions differ.
pub fn difference(one: &Grid, other: &Grid) -> Cells {
    Grid(std::array::from_fn(|at| one.0[at] ^ other.0[at])).pattern()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{random_grid, solutions};
    use crate::support::rng::Rng;

    #[test]
    fn blanking_a_set_leaves_a_second_solution() {
        let solution = random_grid(&mut Rng::stream(1, 0));
        let sets = line_swaps(&solution);
        assert!(sets.len() >= 18);
        for set in sets {
            let found = solutions(&solution.restricted(!set).into(), 3);
            assert_eq!(found.len(), 2);
            assert_eq!(difference(&found[0], &found[1]), set);
        }
    }
}
