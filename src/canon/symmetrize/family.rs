//! Families of geometries whose images are all equally far from one symmetry.
//!
//! A motion pairs off the cells of an image, and so those of the source. Geometries that pair the
//! same source cells, and have the same middle box, are a *family*; one test decides for them all.
//! There are 2916 families for the half turn, 324 for a mirror and 3888 for a diagonal.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::grid::geometry::{LINE_ORDERS, LineOrder, geometry, motion_geometry};
use crate::grid::{Cell, Cells, Grid, Motion, Transform};

/// The symmetries of order 2, up to isomorphism. Every larger group holds the half turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fold {
    HalfTurn,
    Mirror,
    Diagonal,
}

struct Orders {
    /// The 432 that keep the middle chute.
    centred: Vec<LineOrder>,
    /// The 24 that keep opposite lines opposite.
    balanced: Vec<LineOrder>,
    /// One for each of the 54 ways to choose which lines are opposite.
    pairings: Vec<LineOrder>,
    /// One for each middle chute.
    centres: Vec<LineOrder>,
}

static ORDERS: LazyLock<Orders> = LazyLock::new(|| {
    let select = |test: fn(&LineOrder) -> bool| LINE_ORDERS.iter().copied().filter(test).collect();
    Orders {
        centred: select(|order| order[4] / 3 == 1),
        balanced: select(|order| (0..9).all(|place| order[place] + order[8 - place] == 8)),
        pairings: select(|order| {
            order[..3].is_sorted() && order[0] < order[8] && order[3] < order[5]
        }),
        centres: select(|order| order.chunks(3).all(<[u8]>::is_sorted) && order[0] < order[8]),
    }
});

impl Fold {
    pub const ALL: [Fold; 3] = [Fold::HalfTurn, Fold::Mirror, Fold::Diagonal];

    fn motion(self) -> Motion {
        match self {
            Fold::HalfTurn => Motion::HalfTurn,
            Fold::Mirror => Motion::LeftRight,
            Fold::Diagonal => Motion::Diagonal,
        }
    }

    /// The geometry that turns an image with this fold's motion into one with its twin's:
    /// top-bottom for left-right, and the antidiagonal for the diagonal.
    pub fn to_twin(self) -> Option<Transform> {
        match self {
            Fold::HalfTurn => None,
            Fold::Mirror => Some(motion_geometry(Motion::Diagonal)),
            Fold::Diagonal => Some(motion_geometry(Motion::LeftRight)),
        }
    }

    /// The indexes of the symmetries to look for among the images with this fold or its `twin`.
    pub fn symmetries(self, twin: bool) -> RangeInclusive<usize> {
        let index = match self {
            Fold::HalfTurn => return 1..=5,
            Fold::Mirror => 6 + usize::from(twin),
            Fold::Diagonal => 8 + usize::from(twin),
        };
        index..=index
    }

    /// One geometry of each family.
    fn leaders(self) -> impl Iterator<Item = Transform> {
        let (sides, rows, columns): (&[bool], _, &[LineOrder]) = match self {
            Fold::HalfTurn => (&[false], &ORDERS.pairings, &ORDERS.pairings),
            Fold::Mirror => (&[false, true], &ORDERS.centres, &ORDERS.pairings),
            Fold::Diagonal => (&[false], &ORDERS.centres, &LINE_ORDERS),
        };
        sides.iter().flat_map(move |&transposed| {
            rows.iter().flat_map(move |&rows| {
                columns.iter().map(move |&columns| geometry(transposed, rows, columns))
            })
        })
    }

    /// Visits the family of `leader`.
    pub fn each_member(self, leader: &Transform, mut visit: impl FnMut(Transform)) {
        let Orders { centred, balanced, .. } = &*ORDERS;
        let row_orders = if self == Fold::HalfTurn { balanced } else { centred };
        for rows in row_orders {
            let column_orders =
                if self == Fold::Diagonal { std::slice::from_ref(rows) } else { balanced };
            for columns in column_orders {
                visit(leader.then(&geometry(false, *rows, *columns)));
                if self != Fold::Mirror {
                    visit(leader.then(&geometry(true, *rows, *columns)));
                }
            }
        }
    }

    /// The least distance of the `region` of an image from this symmetry, and the leaders of the
    /// families that reach it. There are none if it exceeds `limit`.
    pub fn closest(self, clues: &Grid, region: Cells, mut limit: usize) -> (usize, Vec<Transform>) {
        let pairs = region.iter().map(|cell| (cell, self.motion().apply(cell)));
        let pairs: Vec<(Cell, Cell)> = pairs.filter(|(cell, other)| cell < other).collect();
        let mut closest = Vec::new();
        for leader in self.leaders() {
            let is_clue = |cell| clues.0[leader.source(cell).index()] != 0;
            let mut distance = 0;
            let within_limit = pairs.chunks(4).all(|pairs| {
                distance += pairs.iter().filter(|pair| is_clue(pair.0) != is_clue(pair.1)).count();
                distance <= limit
            });
            if within_limit {
                if distance < limit {
                    limit = distance;
                    closest.clear();
                }
                closest.push(leader);
            }
        }
        (limit, closest)
    }

    /// The leaders of the families whose images have this symmetry.
    pub fn exact(self, clues: &Grid) -> Vec<Transform> {
        if self.fits_line_counts(clues) { self.closest(clues, Cells::ALL, 0).1 } else { Vec::new() }
    }

    /// A quick test that most patterns fail: lines that the fold pairs must have equal clue counts.
    fn fits_line_counts(self, clues: &Grid) -> bool {
        let mut counts = [[[0_u8; 3]; 3]; 2];
        for cell in clues.pattern() {
            counts[0][cell.row() / 3][cell.row() % 3] += 1;
            counts[1][cell.column() / 3][cell.column() % 3] += 1;
        }
        let [bands, stacks] = counts.map(|mut chutes| {
            chutes.iter_mut().for_each(|chute| chute.sort_unstable());
            chutes.sort_unstable();
            chutes
        });
        let reversible = |chutes: [[u8; 3]; 3]| {
            (0..3).any(|middle| {
                let [low, median, high] = chutes[middle];
                chutes[(middle + 1) % 3] == chutes[(middle + 2) % 3]
                    && (low == median || median == high)
            })
        };
        match self {
            Fold::HalfTurn => reversible(bands) && reversible(stacks),
            Fold::Mirror => reversible(bands) || reversible(stacks),
            Fold::Diagonal => bands == stacks,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::geometry::rank;

    #[test]
    fn the_families_of_a_fold_share_out_all_geometries() {
        for fold in Fold::ALL {
            let mut visits = vec![0_u8; 3_359_232];
            for leader in fold.leaders() {
                fold.each_member(&leader, |member| visits[rank(&member) as usize] += 1);
            }
            assert!(visits.iter().all(|&visits| visits == 1), "{fold:?}");
        }
    }
}
