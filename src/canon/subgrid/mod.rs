//! The subgrid form: one grid for each class of isomorphic grids, found without solving.
//!
//! Quirk: it is the least image among those whose top band has the least *profile*, the clue
//! counts of its nine minirows. That is not always the least image of all.

mod heads;
mod plain;

use fearless_simd::{Level, Simd, dispatch};

use super::labels::with_least_labels;
use super::search::{self, Branch, Least, Lines};
use crate::catalogue;
use crate::grid::geometry::{image_of, rank};
use crate::grid::{Cells, Grid, Transform};
use crate::support::cpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    Whole {
        transpose: bool,
    },
    /// Only this many bands from the top, whatever their profiles.
    Bands(usize),
}

impl Scope {
    fn height(self) -> usize {
        match self {
            Scope::Whole { .. } => 9,
            Scope::Bands(bands) => 3 * bands,
        }
    }
}

/// `transpose` says whether a grid is isomorphic to its transpose.
pub fn subgrid_form(grid: &Grid, transpose: bool) -> Grid {
    form(grid, Scope::Whole { transpose })
}

/// The least image of the top one or two `bands` by themselves, with blanks below.
pub fn top_bands_form(grid: &Grid, bands: usize) -> Grid {
    form(grid, Scope::Bands(bands))
}

/// The first transformation, in the standard order, that gives the subgrid form.
pub fn subgrid_transform(grid: &Grid, transpose: bool) -> Transform {
    let scope = Scope::Whole { transpose };
    let least = least_image(cpu::level(), grid, Cells::NONE, scope);
    match least.and_then(|least| least.leading_geometries().min_by_key(rank)) {
        Some(geometry) => with_least_labels(geometry, grid),
        None => plain::least_image(grid, scope).1,
    }
}

/// The subgrid form of a grid without clashes, and the least image of `marks` that goes with it.
pub fn marked_form(grid: &Grid, marks: Cells, transpose: bool) -> (Grid, Cells) {
    let Some(least) = least_image(cpu::level(), grid, marks, Scope::Whole { transpose }) else {
        return (*grid, marks);
    };
    let images = least.geometries().map(|geometry| image_of(&geometry, marks));
    (least.image, images.min_by_key(|image| image.bits()).unwrap_or(marks))
}

fn form(grid: &Grid, scope: Scope) -> Grid {
    // Full rows would fork the search 216 ways. They all have one profile, and the catalogue
    // knows their least images.
    if grid.0[..9 * scope.height()].iter().all(|&value| value != 0) && grid.clash().is_none() {
        return match scope {
            Scope::Whole { transpose } => catalogue::least_form(grid, transpose).grid,
            Scope::Bands(bands) => catalogue::least_bands(grid, bands),
        };
    }
    match least_image(cpu::level(), grid, Cells::NONE, scope) {
        Some(least) => least.image,
        None => plain::least_image(grid, scope).0,
    }
}

/// Gives `None` if a line repeats a value.
fn least_image(level: Level, grid: &Grid, marks: Cells, scope: Scope) -> Option<Least> {
    dispatch!(level, simd => least_image_with(simd, grid, marks, scope))
}

#[inline(always)]
fn least_image_with<S: Simd>(simd: S, grid: &Grid, marks: Cells, scope: Scope) -> Option<Least> {
    let mut lines = Lines::new(simd, grid);
    lines.tell_apart(marks);
    if lines.have_repeats(simd) {
        return None;
    }
    let branches = match scope {
        Scope::Whole { transpose } => heads::least_heads(simd, &lines, transpose),
        Scope::Bands(_) => {
            let rows = (1 << scope.height()) - 1;
            (0..6).map(|order| Branch::new(false, order, rows, [rows; 3])).collect()
        }
    };
    Some(search::least_image::<S, true>(simd, &lines, branches, scope.height()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::samples::subgrids;
    use crate::grid::samples::{grid, random_grid};
    use crate::support::rng::Rng;

    #[test]
    fn the_profile_outranks_the_least_image() {
        let clues =
            "..6.....2.4...6.5859..3..1....1.28..7..94.5..4.........3..2..6........24.6.5.....";
        let form =
            "000000001000023040015000260000700100007002050040806000000904000200000907701000480";
        assert_eq!(subgrid_form(&grid(clues), true), grid(form));
    }

    #[test]
    fn every_level_agrees_with_the_definition() {
        let whole = [true, false].map(|transpose| Scope::Whole { transpose });
        for (index, clues) in subgrids(160).enumerate() {
            let scope = [whole[0], whole[1], Scope::Bands(1 + index / 3 % 2)][index % 3];
            let (form, transform) = plain::least_image(&clues, scope);
            for (name, level) in cpu::levels() {
                let found = least_image(level, &clues, Cells::NONE, scope).unwrap().image;
                assert_eq!(found, form, "{name} {scope:?} {clues:?}");
            }
            if let Scope::Whole { transpose } = scope {
                assert_eq!(subgrid_transform(&clues, transpose), transform, "{clues:?}");
                assert_eq!(transform.apply(&clues), form);
            }
        }
    }

    #[test]
    fn shuffles_keep_the_form() {
        let mut rng = Rng::stream(3, 0);
        for clues in subgrids(300) {
            let mut shuffle = rng.transform();
            assert_eq!(subgrid_form(&shuffle.apply(&clues), true), subgrid_form(&clues, true));
            shuffle.transposed = false;
            assert_eq!(subgrid_form(&shuffle.apply(&clues), false), subgrid_form(&clues, false));
        }
    }

    #[test]
    fn shuffles_keep_the_form_of_a_grid_with_repeats() {
        let mut rng = Rng::stream(4, 0);
        for clues in subgrids(40).filter(|clues| clues.count() > 8) {
            let merged = Grid(clues.0.map(|value| if value > 6 { 9 } else { value }));
            let shuffled = rng.transform().apply(&merged);
            assert_eq!(subgrid_form(&shuffled, true), subgrid_form(&merged, true));
        }
    }

    #[test]
    fn shuffles_keep_the_marks_of_a_form() {
        let mut rng = Rng::stream(5, 0);
        for clues in subgrids(200).filter(|clues| clues.count() > 5) {
            let marks = (!clues.pattern()).iter().filter(|_| rng.below(25) == 0).collect();
            let shuffle = rng.transform();
            let moved = image_of(&shuffle, marks);
            let (form, least) = marked_form(&clues, marks, true);
            assert_eq!(marked_form(&shuffle.apply(&clues), moved, true), (form, least));
            assert_eq!((form, least.len()), (subgrid_form(&clues, true), marks.len()));
        }
    }

    #[test]
    fn the_catalogue_and_the_search_agree_on_full_grids() {
        let mut rng = Rng::stream(15, 0);
        let whole = [true, false].map(|transpose| Scope::Whole { transpose });
        for scope in [whole, [1, 2].map(Scope::Bands)].concat().repeat(5) {
            let full = random_grid(&mut rng);
            let searched = least_image(cpu::level(), &full, Cells::NONE, scope).unwrap();
            assert_eq!(form(&full, scope), searched.image);
        }
    }

    #[test]
    fn the_empty_grid_is_its_own_form() {
        assert_eq!(subgrid_form(&Grid::EMPTY, true), Grid::EMPTY);
        assert_eq!(subgrid_transform(&Grid::EMPTY, true), Transform::IDENTITY);
    }
}
