//! The least image of a full grid, and the canonical form of a puzzle that follows from it.
//!
//! Only a band or stack with the least index of the six can go on top, and each way to turn it
//! into its class's least band leaves one best order for the other rows. That is seldom more
//! than one image to look at.

use super::bands::{Alignment, Shape, TABLE};
use super::block::{Block, row_code};
use crate::grid::geometry::rank;
use crate::grid::{Cell, Grid, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeastForm {
    pub grid: Grid,
    /// How many transformations take the grid to itself, the identity among them.
    pub automorphisms: u16,
    /// The index of its top band.
    pub band: u16,
}

/// The least image of a full, valid grid, with or without the images that `transpose` it.
pub fn least_form(solution: &Grid, transpose: bool) -> LeastForm {
    search(solution, chutes(transpose), |_, _| {})
}

/// The least image of the top one or two `bands` by themselves, which must be full and valid.
/// The rows below them are ignored, and blank in the image.
pub fn least_bands(grid: &Grid, bands: usize) -> Grid {
    let mut top = *grid;
    top.0[27 * bands..].fill(0);
    search(&top, bands, |_, _| {}).grid
}

/// The least image of `clues` under the transformations that take `solution` to its least form,
/// the first transformation that gives it, and that form.
pub fn canonical_puzzle(
    clues: &Grid,
    solution: &Grid,
    transpose: bool,
) -> (Grid, Transform, LeastForm) {
    let (mut least, mut first) = (Grid::EMPTY, Transform::IDENTITY);
    let form = search(solution, chutes(transpose), |transform, ties| {
        let image = transform.apply(clues);
        if !ties || (image, rank(transform)) < (least, rank(&first)) {
            (least, first) = (image, *transform);
        }
    });
    (least, first, form)
}

/// How many chutes may go on top: the three bands, and with transposition the three stacks.
fn chutes(transpose: bool) -> usize {
    if transpose { 6 } else { 3 }
}

/// Finds the least image that has one of the first `usable` chutes on top. `leads` is called for each
/// transformation whose image is the least so far, and whether that only ties with an earlier one.
#[inline]
fn search(solution: &Grid, usable: usize, mut leads: impl FnMut(&Transform, bool)) -> LeastForm {
    let table = &*TABLE;
    let chutes = Block::of_chutes(solution);
    let shapes = chutes.map(Shape::of);
    let indexes = shapes.map(|shape| table.index(shape));
    let usable = &indexes[..usable];
    let band = usable.iter().copied().fold(u16::MAX, u16::min);
    let mut form = LeastForm { grid: Grid::EMPTY, automorphisms: 0, band };
    for chute in (0..usable.len()).filter(|&chute| usable[chute] == band) {
        for alignment in table.alignments(chutes[chute][0], shapes[chute]) {
            let transform = raise(solution, chute, &alignment);
            if form.automorphisms > 0 && loses_early(&transform, solution, &form.grid) {
                continue;
            }
            let image = transform.apply(solution);
            if form.automorphisms == 0 || image < form.grid {
                (form.grid, form.automorphisms) = (image, 1);
                leads(&transform, false);
            } else if image == form.grid {
                form.automorphisms += 1;
                leads(&transform, true);
            }
        }
    }
    form
}

/// Whether the image's fourth row, the first that can differ, is already greater than `best`'s.
#[inline]
fn loses_early(transform: &Transform, grid: &Grid, best: &Grid) -> bool {
    let value = |column| {
        grid.get(transform.source(Cell::at(3, column)))
            .map_or(0, |digit| transform.relabel(digit).value())
    };
    row_code(value) > row_code(|column| best.0[27 + column])
}

/// The best transformation that puts a chute (bands 0 to 2, then stacks) on top, so aligned.
#[inline]
fn raise(grid: &Grid, chute: usize, alignment: &Alignment) -> Transform {
    let transposed = chute >= 3;
    let (down, across) = if transposed { (1, 9) } else { (9, 1) };
    let value = |row: usize, column: usize| {
        alignment.values[usize::from(grid.0[row * down + column * across] & 15)]
    };
    let top = chute % 3;
    let mut columns = [0; 16];
    for column in 0..9 {
        let value = value(3 * top + usize::from(alignment.top), column);
        columns[usize::from(value.wrapping_sub(1) & 15)] = column as u8;
    }
    // The first column's values all differ, so they order the rows. The top band has the 1.
    let keys = |band: usize| {
        sorted([0, 1, 2].map(|at| {
            let row = 3 * band + at;
            value(row, usize::from(columns[0])) << 4 | row as u8
        }))
    };
    let (next, last) = (keys((top + 1) % 3), keys((top + 2) % 3));
    let bands = if next[0] < last[0] { [keys(top), next, last] } else { [keys(top), last, next] };
    Transform {
        transposed,
        rows: std::array::from_fn(|row| bands[row / 3][row % 3] & 15),
        columns: std::array::from_fn(|column| columns[column]),
        digits: std::array::from_fn(|digit| alignment.values[digit + 1] - 1),
    }
}

#[inline]
fn sorted([first, second, third]: [u8; 3]) -> [u8; 3] {
    let (low, high) = (first.min(second), first.max(second));
    [low.min(third), low.max(third).min(high), high.max(third)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::{band, band_indexes};
    use crate::grid::geometry::LINE_ORDERS;
    use crate::grid::samples::{grid, random_grid, random_puzzle};
    use crate::support::rng::Rng;

    /// The grid with the most automorphisms.
    const CYCLIC: &str =
        "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

    /// The least image and how often it comes, by trying every top row and order of columns.
    fn plain_least_form(solution: &Grid, transpose: bool) -> (Grid, u16) {
        let mut images = Vec::new();
        for case in 0..if transpose { 2 } else { 1 } * 9 * 1296 {
            let (columns, top, transposed) =
                (LINE_ORDERS[case % 1296], case / 1296 % 9, case >= 9 * 1296);
            let moved = Transform { transposed, columns, ..Transform::IDENTITY }.apply(solution);
            let mut values = [0; 10];
            for (new, &old) in (1..).zip(&moved.0[9 * top..9 * top + 9]) {
                values[usize::from(old)] = new;
            }
            let mut image = moved.0.map(|value| values[usize::from(value)]);
            let bands = image.as_chunks_mut::<27>().0;
            bands.iter_mut().for_each(|band| band.as_chunks_mut::<9>().0.sort_unstable());
            bands.sort_unstable();
            images.push(Grid(image));
        }
        let least = *images.iter().min().unwrap();
        (least, images.iter().filter(|&&image| image == least).count() as u16)
    }

    #[test]
    fn the_least_form_is_the_least_of_all_images() {
        let mut rng = Rng::stream(6, 0);
        let mut grids: Vec<Grid> = (0..12).map(|_| random_grid(&mut rng)).collect();
        grids.push(rng.transform().apply(&grid(CYCLIC)));
        for solution in grids {
            for transpose in [false, true] {
                let form = least_form(&solution, transpose);
                assert_eq!((form.grid, form.automorphisms), plain_least_form(&solution, transpose));
                assert_eq!(form.grid.0[..27], band(form.band).unwrap());
                assert_eq!(band_indexes(&form.grid)[0], form.band);
            }
        }
        assert_eq!(least_form(&grid(CYCLIC), true).automorphisms, 648);
    }

    #[test]
    fn a_shuffle_keeps_the_canonical_puzzle() {
        let mut rng = Rng::stream(6, 1);
        let mut puzzles: Vec<_> = (0..10).map(|_| random_puzzle(&mut rng)).collect();
        puzzles.push((grid(CYCLIC).restricted(puzzles[0].0.pattern()), grid(CYCLIC)));
        for (clues, solution) in puzzles {
            let (canonical, _, form) = canonical_puzzle(&clues, &solution, true);
            for _ in 0..50 {
                let shuffle = rng.transform();
                let (clues, solution) = (shuffle.apply(&clues), shuffle.apply(&solution));
                let (image, transform, same) = canonical_puzzle(&clues, &solution, true);
                assert_eq!((image, same), (canonical, form));
                assert_eq!(
                    (transform.apply(&clues), transform.apply(&solution)),
                    (image, form.grid)
                );
            }
        }
    }

    #[test]
    fn the_least_two_bands_ignore_their_order_and_the_rows_below() {
        let mut rng = Rng::stream(6, 2);
        for _ in 0..100 {
            let form = least_form(&random_grid(&mut rng), true);
            let mut top = form.grid;
            top.0[54..].fill(0);
            let shuffle = Transform {
                transposed: false,
                rows: [4, 3, 5, 2, 0, 1, 6, 7, 8],
                ..rng.transform()
            };
            assert_eq!(least_bands(&shuffle.apply(&form.grid), 2), top);
            top.0[27..].fill(0);
            assert_eq!(
                least_bands(
                    &Transform { rows: Transform::IDENTITY.rows, ..shuffle }.apply(&form.grid),
                    1
                ),
                top
            );
        }
    }

    #[test]
    fn the_identity_wins_a_tie() {
        let cyclic = grid(CYCLIC);
        assert_eq!(canonical_puzzle(&cyclic, &cyclic, true).1, Transform::IDENTITY);
    }
}
