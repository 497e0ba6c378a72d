//! Tuples: sets of candidates of which exactly one is right. The size of a tuple is its *degree*.

use std::cell::OnceCell;
use std::slice::ChunksExact;

use fearless_simd::{dispatch, prelude::*};

use super::candidates::{Candidates, Node};
use crate::grid::{Digit, Unit, bits};
use crate::support::cpu;

/// The tuples of degree 2 to 9. Within a degree the candidates of a cell come first, then the
/// places of a digit in a unit, by digit and unit. Those of a row or column are left out if they
/// lie in one box.
pub struct Tuples<'a> {
    candidates: &'a Candidates,
    /// By degree and digit: the units that have such a tuple.
    units: [[u32; 9]; 10],
    /// By degree: the members of all tuples in one row. Few passes get beyond the first degrees.
    members: [OnceCell<Vec<Node>>; 10],
    overwritten: bool,
}

impl<'a> Tuples<'a> {
    pub fn new(candidates: &'a Candidates) -> Tuples<'a> {
        let units = dispatch!(cpu::level(), simd => units_by_degree(simd, candidates));
        Tuples { candidates, units, members: Default::default(), overwritten: false }
    }

    /// The highest degree that has a tuple, or 0.
    pub fn highest_degree(&self) -> usize {
        let has_tuple = |&degree: &usize| {
            !self.candidates.cells_with(degree).is_empty() || self.units[degree] != [0; 9]
        };
        (2..=9).rfind(has_tuple).unwrap_or(0)
    }

    /// The members of the tuples of one degree, in a row.
    pub fn members(&self, degree: usize) -> &[Node] {
        self.members[degree].get_or_init(|| {
            let mut members = Vec::with_capacity(256);
            for cell in self.candidates.cells_with(degree) {
                members.extend(self.candidates.nodes_of(cell));
            }
            for (digit, units) in Digit::all().zip(self.units[degree]) {
                for unit in bits(units.into()).map(Unit::from_index) {
                    members.extend(self.candidates.in_unit(digit, unit));
                }
            }
            members
        })
    }

    /// The first part of `members`: the tuples that are the candidates of a cell.
    pub fn cell_members(&self, degree: usize) -> &[Node] {
        &self.members(degree)[..degree * self.candidates.cells_with(degree).len()]
    }

    /// The rest of `members`: the tuples that are the places of a digit.
    pub fn place_members(&self, degree: usize) -> &[Node] {
        &self.members(degree)[self.cell_members(degree).len()..]
    }

    pub fn of_degree(&self, degree: usize) -> ChunksExact<'_, Node> {
        self.members(degree).chunks_exact(degree)
    }

    /// Quirk: with `s` cells of one candidate on the grid, the original writes them over members
    /// `s` and up of its list, and they stay where no later cell's tuple is written over them.
    pub fn with_forced_cells(mut self) -> Tuples<'a> {
        let (candidates, forced) = (self.candidates, self.candidates.cells_with(1));
        for (position, cell) in (forced.len()..).zip(forced) {
            if let Some((degree, at)) = self.locate(position)
                && self
                    .cell_members(degree)
                    .get(at)
                    .is_some_and(|&node| candidates.get(node).cell < cell)
                && let Some(members) = self.members[degree].get_mut()
            {
                members[at] = candidates.nodes_of(cell).start;
                self.overwritten = true;
            }
        }
        self
    }

    /// The degree of a position among the members of all degrees, and its place in that degree.
    fn locate(&self, mut position: usize) -> Option<(usize, usize)> {
        for degree in 2..=9 {
            match position.checked_sub(self.members(degree).len()) {
                Some(beyond) => position = beyond,
                None => return Some((degree, position)),
            }
        }
        None
    }

    /// Whether a forced cell stands in place of some member.
    pub fn is_overwritten(&self) -> bool {
        self.overwritten
    }
}

#[inline(always)]
fn units_by_degree<S: Simd>(simd: S, candidates: &Candidates) -> [[u32; 9]; 10] {
    let mut units = [[0; 9]; 10];
    for (digit, places) in candidates.table().iter().enumerate() {
        let counts = places.spanning_counts(simd);
        for degree in 2..=9 {
            units[usize::from(degree)][digit] = counts.simd_eq(degree).to_bitmask() as u32;
        }
    }
    units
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
        let row = |tuples: Tuples| -> Vec<Node> {
            (2..=9).flat_map(|degree| tuples.members(degree).to_vec()).collect()
        };
        let (plain, overwritten) =
            (row(Tuples::new(&candidates)), row(Tuples::new(&candidates).with_forced_cells()));
        let changed: Vec<usize> =
            (0..plain.len()).filter(|&at| plain[at] != overwritten[at]).collect();
        assert!(!changed.is_empty());
        for at in changed {
            let forced = candidates.get(overwritten[at]).cell;
            assert!((10..20).contains(&at) && candidates.live(forced).len() == 1);
            assert!(candidates.get(plain[at]).cell < forced);
        }
    }
}
