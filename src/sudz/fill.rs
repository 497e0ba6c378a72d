//! The fill that reader and writer both run, so that only its choices need be stored.

use crate::grid::{Cell, Digit, Digits, Grid};

/// Supplies the choices: from the file, or from the grid that is being written.
pub trait Chooser {
    /// The column that takes `value` in `row`, out of those in the bits of `listed`.
    fn choose(&mut self, row: usize, value: u8, listed: u16) -> Option<usize>;
}

/// The bits that a choice among the columns of `listed` takes.
#[inline]
pub fn choice_width(listed: u16) -> u32 {
    // Quirk: the width fits the number of places, where one less would do.
    [0, 0, 2, 2, 3, 3, 3, 3, 4, 4][listed.count_ones() as usize]
}

/// Keeps the cells before `start` and fills the others. Fails unless that gives a valid grid.
pub fn fill(grid: &mut Grid, start: usize, chooser: &mut impl Chooser) -> Option<()> {
    grid.0[start..].fill(0);
    for row in start / 9..9 {
        for value in [2, 3, 4, 5, 6, 7, 8, 1] {
            let (digit, mut listed) = (Digit::new(value)?, 0);
            for cell in (0..9).map(|column| Cell::at(row, column)) {
                if grid.get(cell).is_none() {
                    let candidates =
                        !cell.peers().iter().filter_map(|peer| grid.get(peer)).collect::<Digits>();
                    match candidates.single() {
                        Some(only) => grid.set(cell, only),
                        None => listed |= u16::from(candidates.contains(digit)) << cell.column(),
                    }
                }
            }
            if !grid.0[9 * row..9 * row + 9].contains(&value) {
                grid.set(Cell::at(row, chooser.choose(row, value, listed)?), digit);
            }
        }
    }
    grid.0 = grid.0.map(|value| if value == 0 { 9 } else { value });
    grid.clash().is_none().then_some(())
}
