//! Tuples: sets of candidates of which exactly one is right. The size of a tuple is its *degree*.

use std::slice::ChunksExact;

use super::candidates::{Candidates, Node};
use crate::grid::{Cell, Cells, Digit, Unit, UnitKind};

/// The tuples of degree 2 to 9. Within a degree the candidates of a cell come first, then the
/// places of a digit in a unit, by digit and unit.
pub struct Tuples {
    /// The members of all tuples in one row, by degree.
    members: Vec<Node>,
    /// Where each degree starts in that row, and where its tuples of places do.
    starts: [usize; 11],
    place_starts: [usize; 10],
    overwritten: bool,
}

impl Tuples {
    pub fn new(candidates: &Candidates) -> Tuples {
        let place_sets = place_sets(candidates);
        let (mut in_cells, mut in_units) = ([0; 10], [0; 10]);
        Cell::all().for_each(|cell| in_cells[candidates.nodes_of(cell).len()] += 1);
        place_sets.iter().for_each(|place_set| in_units[place_set.len()] += 1);

        let (mut starts, mut place_starts) = ([0; 11], [0; 10]);
        for degree in 2..=9 {
            place_starts[degree] = starts[degree] + degree * in_cells[degree];
            starts[degree + 1] = place_starts[degree] + degree * in_units[degree];
        }
        let mut members = vec![0; starts[10]];
        let mut next = starts;
        let mut push = |degree: usize, node| {
            members[next[degree]] = node;
            next[degree] += 1;
        };
        for nodes in Cell::all().map(|cell| candidates.nodes_of(cell)).filter(|n| n.len() > 1) {
            nodes.clone().for_each(|node| push(nodes.len(), node));
        }
        for place_set in place_sets {
            place_set.iter().for_each(|&node| push(place_set.len(), node));
        }
        Tuples { members, starts, place_starts, overwritten: false }
    }

    /// The highest degree that has a tuple, or 0.
    pub fn highest_degree(&self) -> usize {
        (2..=9).rfind(|&degree| !self.members(degree).is_empty()).unwrap_or(0)
    }

    /// The members of the tuples of one degree, in a row.
    pub fn members(&self, degree: usize) -> &[Node] {
        &self.members[self.starts[degree]..self.starts[degree + 1]]
    }

    /// The members of the tuples of all higher degrees.
    pub fn members_above(&self, degree: usize) -> &[Node] {
        &self.members[self.starts[degree + 1]..]
    }

    /// The first part of `members`: the tuples that are the candidates of a cell.
    pub fn cell_members(&self, degree: usize) -> &[Node] {
        &self.members[self.starts[degree]..self.place_starts[degree]]
    }

    /// The rest of `members`: the tuples that are the places of a digit.
    pub fn place_members(&self, degree: usize) -> &[Node] {
        &self.members[self.place_starts[degree]..self.starts[degree + 1]]
    }

    pub fn of_degree(&self, degree: usize) -> ChunksExact<'_, Node> {
        self.members(degree).chunks_exact(degree)
    }

    /// Quirk: with `s` cells of one candidate on the grid, the original writes them over members
    /// `s` and up of its list, and they stay where no later cell's tuple is written over them.
    pub fn with_forced_cells(mut self, candidates: &Candidates) -> Tuples {
        let forced: Cells =
            Cell::all().filter(|&cell| candidates.nodes_of(cell).len() == 1).collect();
        for (at, cell) in (forced.len()..).zip(forced) {
            let of_a_cell = (2..=9).any(|d| (self.starts[d]..self.place_starts[d]).contains(&at));
            if of_a_cell && candidates.get(self.members[at]).cell < cell {
                self.members[at] = candidates.nodes_of(cell).start;
                self.overwritten = true;
            }
        }
        self
    }

    /// Whether a forced cell stands in place of some member.
    pub fn is_overwritten(&self) -> bool {
        self.overwritten
    }
}

/// The places of each digit in each unit, if they are several. Those of a row or column are left
/// out if they lie in one box.
fn place_sets(candidates: &Candidates) -> Vec<&[Node]> {
    let block = |node| candidates.get(node).cell.block();
    let mut place_sets = Vec::with_capacity(9 * 27);
    for digit in Digit::all() {
        for unit in Unit::all() {
            if let place_set @ &[first, .., last] = candidates.in_unit(digit, unit)
                && (unit.kind() == UnitKind::Box || block(first) != block(last))
            {
                place_sets.push(place_set);
            }
        }
    }
    place_sets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{EASY, grid};

    fn easy() -> Candidates {
        Candidates::of(&grid(EASY).into())
    }

    #[test]
    fn tuples_are_listed_by_degree_with_cells_first() {
        let candidates = easy();
        let tuples = Tuples::new(&candidates);
        assert_eq!([2, 3, 4, 5].map(|degree| tuples.of_degree(degree).len()), [71, 34, 7, 2]);
        assert_eq!(tuples.highest_degree(), 5);
        assert_eq!(tuples.cell_members(2).len(), 2 * 25);
        for pair in tuples.place_members(2).chunks(2) {
            let (first, second) = (candidates.get(pair[0]), candidates.get(pair[1]));
            assert!(first.digit == second.digit && first.cell < second.cell);
        }
    }

    #[test]
    fn forced_cells_overwrite_the_members_of_lower_cells() {
        let candidates = easy();
        let plain = Tuples::new(&candidates);
        let overwritten = Tuples::new(&candidates).with_forced_cells(&candidates);
        let changed =
            (0..plain.members.len()).filter(|&at| plain.members[at] != overwritten.members[at]);
        let changed: Vec<usize> = changed.collect();
        assert!(!changed.is_empty());
        for at in changed {
            let forced = candidates.get(overwritten.members[at]).cell;
            assert!((10..20).contains(&at) && candidates.live(forced).len() == 1);
            assert!(candidates.get(plain.members[at]).cell < forced);
        }
    }
}
