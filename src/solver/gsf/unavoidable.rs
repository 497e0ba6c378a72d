//! Unavoidable sets: cells whose digits in a solution can be rearranged into another solution.

use super::Board;
use crate::grid::{Cell, Cells, Grid, Puzzle};
use crate::solver::brute;

/// An unavoidable set among the unsolved cells of `board`, outside those `fixed`. No smaller set
/// lies within it.
pub(super) fn find(board: &Board, solution: &Grid, fixed: Cells) -> Option<Cells> {
    let within = |cells: Cells| {
        let mut own = *board.own_sets();
        for cell in board.unsolved() - cells {
            own[cell.index()] = solution.get(cell).into_iter().collect();
        }
        let other = brute::other_solution(&Puzzle::from_own_sets(own), solution)?;
        Some(cells.iter().filter(|&cell| other.get(cell) != solution.get(cell)).collect::<Cells>())
    };
    let mut set = within(!fixed)?;
    for cell in set {
        if set.contains(cell) {
            set = within(set.without(cell)).unwrap_or(set);
        }
    }
    Some(set)
}

/// The known unavoidable sets that a growing choice of cells has yet to hit.
pub(super) struct UnavoidableSets {
    /// For no cell chosen, for the first, and so on: the sets that are left, smallest first.
    levels: Vec<Vec<Cells>>,
}

impl Default for UnavoidableSets {
    fn default() -> UnavoidableSets {
        UnavoidableSets { levels: vec![Vec::new()] }
    }
}

impl UnavoidableSets {
    fn unhit(&self) -> &[Cells] {
        &self.levels[self.levels.len() - 1]
    }

    pub fn len(&self) -> usize {
        self.unhit().len()
    }

    /// Adds a set that has none of the chosen cells.
    pub fn insert(&mut self, set: Cells) {
        for sets in &mut self.levels {
            sets.insert(sets.partition_point(|other| other.len() <= set.len()), set);
        }
    }

    pub fn choose(&mut self, cell: Cell) {
        self.levels.push(self.unhit().iter().copied().filter(|set| !set.contains(cell)).collect());
    }

    /// Takes back the last choice.
    pub fn unchoose(&mut self) {
        self.levels.pop();
    }

    /// The `allowed` cells that are in every set.
    pub fn shared_cells(&self, allowed: Cells) -> Cells {
        self.unhit().iter().fold(allowed, |shared, &set| shared & set)
    }

    /// The `allowed` cells of the set that has the fewest, or all of them if there is no set.
    pub fn narrowest(&self, allowed: Cells) -> Cells {
        self.unhit().iter().map(|&set| set & allowed).min_by_key(|set| set.len()).unwrap_or(allowed)
    }

    /// Picks up to `most` sets that share no `allowed` cell. Gives their number and those cells.
    pub fn disjoint(&self, allowed: Cells, most: usize) -> (usize, Cells) {
        let (mut count, mut covered) = (0, Cells::NONE);
        for &set in self.unhit() {
            if count < most && (set & covered).is_empty() {
                (count, covered) = (count + 1, covered | (set & allowed));
            }
        }
        (count, covered)
    }
}
