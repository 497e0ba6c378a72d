//! Templates that vary a puzzle within its pattern.

use super::fills::Template;
use crate::grid::{Cell, Cells, Grid, Unit};
use crate::support::rng::Rng;

/// A puzzle, and how many of its clues each template keeps.
pub struct Variation {
    clues: Grid,
    /// The clues of the fullest unit. They stay, which spares the search most relabellings.
    pub anchored: Cells,
    pub others: Cells,
    /// Of the others, `kept` stay, give or take `slop`.
    pub kept: usize,
    pub slop: usize,
}

impl Variation {
    pub fn new(clues: &Grid, kept_percent: usize, slop_percent: usize) -> Variation {
        let pattern = clues.pattern();
        let by_unit = Unit::all().rev().map(|unit| unit.cells() & pattern);
        let anchored = by_unit.max_by_key(|cells| cells.len()).unwrap_or_default();
        let others = pattern - anchored;
        let [kept, slop] = [kept_percent, slop_percent].map(|percent| others.len() * percent / 100);
        Variation { clues: *clues, anchored, others, kept, slop }
    }

    pub fn template(&self, rng: &mut Rng) -> Template {
        let kept = (self.kept + rng.below(2 * self.slop + 1)).saturating_sub(self.slop);
        let mut cells: Vec<Cell> = self.others.iter().collect();
        rng.shuffle(&mut cells);
        let free: Cells = cells.into_iter().skip(kept).collect();
        Template::new(&self.clues.restricted(!free).into(), free)
    }
}
