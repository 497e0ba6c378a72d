//! How alike two grids can be made by transforming one of them.
//!
//! For each order of the columns, every band of the moved grid is counted once against each band
//! of the fixed one. A geometry's match counts are the sum of three, and bounds dismiss nearly all sums
//! before the relabelling has to be solved.

mod matches;

use fearless_simd::{Simd, dispatch};

use crate::grid::geometry::{LINE_ORDERS, LineOrder, ORDERS_OF_3, geometry, lines_of, rank};
use crate::grid::{Grid, Transform};
use crate::support::cpu;
use matches::MatchCounts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The least number of cells that differ; a blank is a value like any other.
    Distance,
    /// The greatest number of cells with the same clue.
    Similarity,
}

/// The best value of a measure, and the transformations that reach it.
pub struct Comparison {
    pub value: usize,
    fixed: Grid,
    moved: Grid,
    geometries: Vec<Transform>,
}

impl Comparison {
    /// In the standard order, each with the least of its best relabellings.
    pub fn transforms(&self) -> impl Iterator<Item = Transform> {
        self.geometries.iter().map(|geometry| {
            let (image, mut matches) = (geometry.apply(&self.moved), MatchCounts::default());
            for (cell, digit) in self.fixed.filled() {
                matches.count(digit.index(), image.0[cell.index()]);
            }
            Transform { digits: matches.best_labels(), ..*geometry }
        })
    }
}

/// Compares `fixed` with every image of `moved`. Keeps the first best geometry, or `all` of them.
pub fn compare(fixed: &Grid, moved: &Grid, measure: Measure, all: bool) -> Comparison {
    let mut search =
        ClosestSearch { measure, all, score: 0, geometries: Vec::new(), first_rank: u32::MAX };
    dispatch!(cpu::level(), simd => search.run(simd, fixed, moved));
    let ClosestSearch { score, mut geometries, .. } = search;
    geometries.sort_by_cached_key(rank);
    let value = match measure {
        Measure::Distance => fixed.count() + moved.count() - usize::from(score),
        Measure::Similarity => usize::from(score),
    };
    Comparison { value, fixed: *fixed, moved: *moved, geometries }
}

/// One band of the fixed grid against one of the moved grid, in one order of its rows.
#[derive(Clone, Copy, Default)]
struct Overlay {
    matches: MatchCounts,
    /// The part of the score that no relabelling changes.
    base: u8,
    /// A bound on the whole score.
    bound: u8,
}

/// By fixed band, moved band and order of the moved rows.
type Overlays = [[[Overlay; 6]; 3]; 3];

/// The best score of the geometries tried so far, and those that have it.
///
/// A geometry scores 1 for each clue that agrees. For the distance it scores 1 more for each cell
/// with a clue in both grids, since every such cell leaves one more blank in both.
struct ClosestSearch {
    measure: Measure,
    all: bool,
    score: u8,
    geometries: Vec<Transform>,
    first_rank: u32,
}

impl ClosestSearch {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, fixed: &Grid, moved: &Grid) {
        // For each band, the row within it, the column and the digit index of each clue.
        let mut clues: [Vec<[usize; 3]>; 3] = Default::default();
        for (cell, digit) in fixed.filled() {
            clues[cell.row() / 3].push([cell.row() % 3, cell.column(), digit.index()]);
        }
        let mut overlays = Overlays::default();
        for transposed in [false, true] {
            let lines = lines_of(moved, transposed);
            for columns in &LINE_ORDERS {
                let lines = lines.map(|line| columns.map(|column| line[usize::from(column)]));
                for (overlays, clues) in overlays.iter_mut().zip(&clues) {
                    for (overlays, band) in overlays.iter_mut().zip(lines.as_chunks::<3>().0) {
                        for (overlay, rows) in overlays.iter_mut().zip(ORDERS_OF_3) {
                            self.fill(
                                simd,
                                overlay,
                                clues,
                                rows.map(|row| &band[usize::from(row)]),
                            );
                        }
                    }
                }
                for bands in ORDERS_OF_3 {
                    self.try_row_orders(simd, &overlays, transposed, bands, columns);
                }
            }
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        overlay: &mut Overlay,
        clues: &[[usize; 3]],
        band: [&[u8; 9]; 3],
    ) {
        overlay.matches = MatchCounts::default();
        let mut shared = 0;
        for &[row, column, digit] in clues {
            overlay.matches.count(digit, band[row][column]);
            shared += u8::from(band[row][column] != 0);
        }
        overlay.base = if self.measure == Measure::Distance { shared } else { 0 };
        overlay.bound = overlay.base + overlay.matches.rough_bound(simd);
    }

    /// Tries the 216 geometries that differ only in the order of the rows within bands.
    #[inline(always)]
    fn try_row_orders<S: Simd>(
        &mut self,
        simd: S,
        overlays: &Overlays,
        transposed: bool,
        bands: [u8; 3],
        columns: &LineOrder,
    ) {
        let [tops, middles, bottoms] = [0, 1, 2].map(|at| &overlays[at][usize::from(bands[at])]);
        let bottom_bound = bottoms.iter().fold(0, |bound, bottom| bottom.bound.max(bound));
        for (top, top_rows) in tops.iter().zip(ORDERS_OF_3) {
            for (middle, middle_rows) in middles.iter().zip(ORDERS_OF_3) {
                if top.bound + middle.bound + bottom_bound < self.score {
                    continue;
                }
                let upper = top.matches.plus(simd, &middle.matches);
                let upper_bound = top.base + middle.base + upper.rough_bound(simd);
                for (bottom, bottom_rows) in bottoms.iter().zip(ORDERS_OF_3) {
                    if upper_bound + bottom.bound < self.score {
                        continue;
                    }
                    let base = top.base + middle.base + bottom.base;
                    let matches = upper.plus(simd, &bottom.matches);
                    if base + matches.rough_bound(simd) < self.score {
                        continue;
                    }
                    let bound = base + matches.close_bound(simd);
                    if bound >= self.score {
                        let within = [top_rows, middle_rows, bottom_rows];
                        let rows = std::array::from_fn(|row| {
                            3 * bands[row / 3] + within[row / 3][row % 3]
                        });
                        self.consider(geometry(transposed, rows, *columns), base, bound, &matches);
                    }
                }
            }
        }
    }

    fn consider(&mut self, geometry: Transform, base: u8, bound: u8, matches: &MatchCounts) {
        let place = rank(&geometry);
        let needed = self.score + u8::from(!self.all && place > self.first_rank);
        if bound < needed {
            return;
        }
        let score = base + matches.agreement();
        if score < needed {
            return;
        }
        if score > self.score || !self.all {
            (self.score, self.first_rank) = (score, place);
            self.geometries.clear();
        }
        self.geometries.push(geometry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::random_puzzle;
    use crate::support::rng::Rng;

    fn measured(fixed: &Grid, image: &Grid, measure: Measure) -> usize {
        let cells = fixed.0.iter().zip(image.0);
        match measure {
            Measure::Distance => cells.filter(|&(&ours, theirs)| ours != theirs).count(),
            Measure::Similarity => {
                cells.filter(|&(&ours, theirs)| ours == theirs && ours != 0).count()
            }
        }
    }

    #[test]
    fn a_shuffled_copy_less_two_clues_is_two_cells_away() {
        let mut rng = Rng::stream(13, 0);
        let (clues, _) = random_puzzle(&mut rng);
        let fewer = clues.restricted(clues.pattern().iter().skip(2).collect());
        let moved = rng.transform().apply(&fewer);
        for (measure, value) in [(Measure::Distance, 2), (Measure::Similarity, fewer.count())] {
            let comparison = compare(&clues, &moved, measure, false);
            assert_eq!(comparison.value, value);
            assert_eq!(
                comparison.transforms().map(|to| to.apply(&moved)).collect::<Vec<_>>(),
                [fewer]
            );
        }
    }

    #[test]
    fn measures_are_symmetric_and_every_transform_attains_them() {
        let mut rng = Rng::stream(14, 0);
        let (fixed, moved) = (random_puzzle(&mut rng).0, random_puzzle(&mut rng).0);
        for measure in [Measure::Distance, Measure::Similarity] {
            let all = compare(&fixed, &moved, measure, true);
            assert!(
                all.transforms()
                    .all(|to| measured(&fixed, &to.apply(&moved), measure) == all.value)
            );
            assert_eq!(
                compare(&fixed, &moved, measure, false).transforms().next(),
                all.transforms().next()
            );
            let back = compare(&moved, &rng.transform().apply(&fixed), measure, true);
            assert_eq!((back.value, back.geometries.len()), (all.value, all.geometries.len()));
        }
    }
}
