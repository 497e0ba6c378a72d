//! Families of geometries whose images are all equally far from one symmetry.
//!
//! A motion pairs off the cells of an image, and so those of the source. Geometries that pair the
//! same source cells, and have the same middle box, are a *family*; one test decides for them all.
//! There are 2916 families for the half turn, 324 for a mirror and 3888 for a diagonal.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::grid::geometry::{LINE_ORDERS, LineOrder, geometry, image_of, motion_geometry, rank};
use crate::grid::{Cell, Cells, Grid, Motion, Transform};

/// The symmetries of order 2, up to isomorphism. Every larger group holds the half turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fold {
    HalfTurn,
    Mirror,
    Diagonal,
}

struct Orders {
    /// The 432 orders of the lines that keep the middle chute in its place.
    centred: Vec<LineOrder>,
    /// The 24 orders that keep opposite lines opposite.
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

/// Geometries that give a pattern the same image: each of `leaders`, and then `step`.
pub struct Alike<'a> {
    leaders: &'a [Transform],
    /// The image under the leaders alone.
    shared: Cells,
    step: Transform,
}

impl Alike<'_> {
    pub fn image(&self) -> Cells {
        image_of(&self.step, self.shared)
    }

    /// The first in the standard order, with its rank.
    pub fn first(&self) -> (u32, Transform) {
        let ranks = self.leaders.iter().map(|leader| (rank(&leader.then(&self.step)), leader));
        let (place, leader) = ranks.min_by_key(|it| it.0).expect("there is a leader");
        (place, leader.then(&self.step))
    }
}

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

    /// The geometries that take a leader to each member of its family.
    fn steps(self) -> impl Iterator<Item = Transform> {
        let Orders { centred, balanced, .. } = &*ORDERS;
        let row_orders = if self == Fold::HalfTurn { balanced } else { centred };
        let sides: &[bool] = if self == Fold::Mirror { &[false] } else { &[false, true] };
        row_orders.iter().flat_map(move |rows| {
            let column_orders =
                if self == Fold::Diagonal { std::slice::from_ref(rows) } else { balanced };
            column_orders.iter().flat_map(move |columns| {
                sides.iter().map(move |&transposed| geometry(transposed, *rows, *columns))
            })
        })
    }

    /// Visits the families of `leaders`, with `last` after each member.
    ///
    /// Leaders that give `pattern` one image go on to give the same images, so they are taken
    /// together. For a full grid that leaves a thousand images to judge, in place of millions.
    pub fn each_member(
        self,
        mut leaders: Vec<Transform>,
        pattern: Cells,
        last: Option<Transform>,
        mut visit: impl FnMut(Alike),
    ) {
        leaders.sort_by_cached_key(|leader| image_of(leader, pattern).bits());
        for leaders in leaders.chunk_by(|a, b| image_of(a, pattern) == image_of(b, pattern)) {
            let shared = image_of(&leaders[0], pattern);
            let steps = self.steps().map(|step| last.map_or(step, |last| step.then(&last)));
            steps.for_each(|step| visit(Alike { leaders, shared, step }));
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

    #[test]
    fn the_families_of_a_fold_share_out_all_geometries() {
        for fold in Fold::ALL {
            let mut visits = vec![0_u8; 3_359_232];
            for leader in fold.leaders() {
                fold.steps().for_each(|step| visits[rank(&leader.then(&step)) as usize] += 1);
            }
            assert!(visits.iter().all(|&visits| visits == 1), "{fold:?}");
        }
    }
}
