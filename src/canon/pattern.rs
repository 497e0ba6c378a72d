//! Forms of a puzzle's pattern of clues.

use fearless_simd::{Simd, dispatch};

use super::labels::with_least_labels;
use super::search::{self, Branch, Least, Lines};
use crate::grid::geometry::{ORDERS_OF_3, motion_geometry, rank};
use crate::grid::{Cell, Cells, Grid, Symmetry, Transform};
use crate::support::cpu;

/// One of the geometries that give a least image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub geometry: Transform,
    /// How many geometries give that image.
    pub count: usize,
}

/// The first geometry that gives the least pattern.
pub fn least_pattern(clues: &Grid) -> Arrangement {
    first_arrangement(&least_weights(&Grid(clues.0.map(|value| value.min(1)))))
}

pub(super) fn first_arrangement(least: &Least) -> Arrangement {
    let geometry = least.leading_geometries().min_by_key(rank).unwrap_or(Transform::IDENTITY);
    Arrangement { geometry, count: least.count() }
}

/// The least image of a grid whose values stay as they are.
pub(super) fn least_weights(weights: &Grid) -> Least {
    #[inline(always)]
    fn with<S: Simd>(simd: S, weights: &Grid) -> Least {
        let branches = (0..12).map(|start| Branch::new(start >= 6, start % 6, 0o777, [0o777; 3]));
        search::least_image::<S, false>(simd, &Lines::new(simd, weights), branches.collect(), 9)
    }
    dispatch!(cpu::level(), simd => with(simd, weights))
}

/// The transformation to the least image that has the same pattern and that a rotation or
/// reflection gives.
pub fn least_in_place(clues: &Grid) -> Transform {
    let motions = Symmetry::of(clues.pattern()).motions();
    let unmoved = with_least_labels(Transform::IDENTITY, clues);
    motions.iter().map(|&motion| with_least_labels(motion_geometry(motion), clues)).fold(
        unmoved,
        |least, moved| if moved.apply(clues) < least.apply(clues) { moved } else { least },
    )
}

/// Names a fully symmetric pattern by the five rows of one eighth of it, as numbers. The three
/// outer lines take the order that makes them least.
pub fn dihedral_id(pattern: Cells) -> [u8; 5] {
    let ids = ORDERS_OF_3.map(|[first, second, third]| {
        let lines = [first, second, third, 3, 4].map(usize::from);
        std::array::from_fn(|row| {
            let cells = lines[row..].iter().map(|&column| Cell::at(lines[row], column));
            cells.fold(0, |bits, cell| bits << 1 | u8::from(pattern.contains(cell)))
        })
    });
    ids.into_iter().fold([u8::MAX; 5], Ord::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::samples::subgrids;
    use crate::grid::samples::{EASY, all_geometries, grid, random_grid};
    use crate::support::rng::Rng;

    #[test]
    fn the_least_pattern_is_the_least_of_all_images() {
        let clues = subgrids(20).find(|clues| (8..14).contains(&clues.count())).unwrap();
        let ones = Grid(clues.0.map(|value| value.min(1)));
        let found = least_pattern(&clues);
        let least = found.geometry.apply(&ones);
        let mut ways = all_geometries().filter(|geometry| {
            let image = Cell::all().map(|cell| ones.0[geometry.source(cell).index()]);
            let order = image.cmp(least.0);
            assert!(order.is_ge());
            order.is_eq()
        });
        assert_eq!(ways.next(), Some(found.geometry));
        assert_eq!(1 + ways.count(), found.count);
    }

    #[test]
    fn shuffles_keep_the_least_pattern_and_its_count() {
        let form = |clues: &Grid| {
            let found = least_pattern(clues);
            (found.geometry.apply(clues).pattern(), found.count)
        };
        let mut rng = Rng::stream(7, 0);
        for clues in subgrids(200) {
            assert_eq!(form(&rng.transform().apply(&clues)), form(&clues));
        }
        assert_eq!(form(&Grid::EMPTY), (Cells::NONE, 3_359_232));
    }

    #[test]
    fn the_motions_of_a_pattern_keep_its_form_in_place() {
        let mut rng = Rng::stream(8, 0);
        for group in Symmetry::all() {
            let orbits = group.orbits(Cells::ALL).filter(|_| rng.below(3) == 0);
            let pattern = orbits.fold(Cells::NONE, |pattern, orbit| pattern | orbit);
            let clues = random_grid(&mut rng).restricted(pattern);
            let form = least_in_place(&clues).apply(&clues);
            assert_eq!(form.pattern(), pattern);
            for &motion in group.motions() {
                let digits = rng.transform().digits;
                let moved = Transform { digits, ..motion_geometry(motion) }.apply(&clues);
                assert_eq!(least_in_place(&moved).apply(&moved), form);
            }
        }
    }

    #[test]
    fn the_dihedral_id_reads_one_eighth() {
        assert_eq!(dihedral_id(Cells::ALL), [31, 15, 7, 3, 1]);
        assert_eq!(dihedral_id(Cell::at(0, 4).into()), [0, 0, 1, 0, 0]);
        assert_eq!(dihedral_id(grid(EASY).pattern() & Cell::at(8, 7).into()), [0; 5]);
    }
}
