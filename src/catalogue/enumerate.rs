//! Lists the catalogue grids that have a given top band, in ascending order.
//!
//! A grid is in the catalogue if none of its other five bands and stacks has a lower index than
//! the top band, and no automorphism of that band makes it smaller. Both are settled by look-ups;
//! only a tie costs a search for the least form.

use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};

use super::bands::{BANDS, TABLE};
use super::least::{LeastForm, least_form};
use super::lower::{LowerBands, OPENINGS, Second, StackTest};
use super::rivals::Rival;
use crate::grid::Grid;

/// The part of the catalogue that has one top band. Threads can share it.
pub struct Section {
    pub(super) band: u16,
    pub(super) rivals: Vec<Rival>,
    pub(super) lower: LowerBands,
    /// Passes the stacks whose index is the top band's.
    ties: StackTest,
    pub(super) fourth_rows: Vec<[u8; 9]>,
}

/// A run of consecutive grids of a section, by their fourth row and the opening of their fifth.
#[derive(Clone, Debug)]
pub struct Slice(Range<usize>);

impl Section {
    /// The section of a band index, 1 to 416.
    pub fn new(band: u16) -> Section {
        let top = TABLE.class(band);
        let lower = LowerBands::new(top, band);
        let (ties, fourth_rows) = (StackTest::new(|index| index == band), lower.fourth_rows());
        Section { band, rivals: Rival::all(top), lower, ties, fourth_rows }
    }

    /// The cells that all grids of a band's section share: the band, and a 2.
    pub fn stem(band: u16) -> Option<Grid> {
        let mut grid = Grid::EMPTY;
        grid.0[..27].copy_from_slice(&super::band(band)?);
        grid.0[27] = 2;
        Some(grid)
    }

    /// Cuts the section into slices of some thousands of grids, or as much work, in order.
    pub fn slices(&self) -> impl DoubleEndedIterator<Item = Slice> + ExactSizeIterator + use<> {
        // A fourth row has up to 75,000 grids, of which those with no lower index are listed.
        let share = (f64::from(BANDS + 1 - self.band) / f64::from(BANDS)).powi(5);
        let step = ((4.0 / share) as usize).min(16 * OPENINGS);
        let end = self.fourth_rows.len() * OPENINGS;
        (0..end).step_by(step).map(move |start| Slice(start..end.min(start + step)))
    }

    /// The slice of the grids with one of the `fourth_rows`.
    pub(super) fn row_slice(row: usize) -> Slice {
        Slice(row * OPENINGS..(row + 1) * OPENINGS)
    }

    /// Visits the grids of a slice in ascending order.
    pub fn each_grid<Stop>(
        &self,
        Slice(range): &Slice,
        visit: &mut dyn FnMut(&LeastForm) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let mut seconds = Vec::new();
        for row in range.start / OPENINGS..range.end.div_ceil(OPENINGS) {
            let first = row * OPENINGS;
            let openings = range.start.saturating_sub(first)..=range.end - 1 - first;
            self.lower.each_second(&self.fourth_rows[row], openings, |second| {
                let stacks = self.lower.stacks.masks(&second);
                if self.lower.thirds(&second).bands.iter().any(|third| stacks.all_pass(third)) {
                    seconds.push((second.sort_keys()[0], second));
                }
            });
            seconds.sort_unstable_by_key(|&(key, _)| key);
            seconds.drain(..).try_for_each(|(_, second)| self.each_completion(&second, visit))?;
        }
        ControlFlow::Continue(())
    }

    pub fn least(&self) -> Option<LeastForm> {
        let mut stop = |form: &LeastForm| ControlFlow::Break(*form);
        self.slices().find_map(|slice| self.each_grid(&slice, &mut stop).break_value())
    }

    pub fn greatest(&self) -> Option<LeastForm> {
        self.slices().rev().find_map(|slice| self.grids(&slice).pop())
    }

    pub(super) fn grids(&self, slice: &Slice) -> Vec<LeastForm> {
        let mut grids = Vec::new();
        let _ = self.each_grid::<()>(slice, &mut |form| {
            grids.push(*form);
            ControlFlow::Continue(())
        });
        grids
    }

    /// Visits the catalogue grids that have this second band.
    fn each_completion<Stop>(
        &self,
        second: &Second<'_>,
        visit: &mut dyn FnMut(&LeastForm) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let middle = second.rows();
        let mut undecided = Vec::new();
        let mut always_tied = second.index == self.band;
        for rival in &self.rivals {
            match rival.compare(&middle, &middle) {
                None => undecided.push(rival),
                Some(Ordering::Less) => return ControlFlow::Continue(()),
                Some(order) => always_tied |= order.is_eq(),
            }
        }
        let mut form = LeastForm { grid: Grid::EMPTY, automorphisms: 1, band: self.band };
        form.grid.0[..27].copy_from_slice(&TABLE.class(self.band).rows);
        form.grid.0[27..54].copy_from_slice(&middle);
        let (stacks, ties) = (self.lower.stacks.masks(second), self.ties.masks(second));
        let thirds = self.lower.thirds(second);
        'thirds: for third in thirds.bands.iter().filter(|third| stacks.all_pass(third)) {
            let bottom = thirds.rows(third);
            let mut tied = always_tied || third.index == self.band || ties.any_passes(third);
            for rival in &undecided {
                match rival.compare(&bottom, &middle) {
                    Some(Ordering::Less) => continue 'thirds,
                    order => tied |= order == Some(Ordering::Equal),
                }
            }
            form.grid.0[54..].copy_from_slice(&bottom);
            if !tied {
                visit(&form)?;
            } else if let least = least_form(&form.grid, true)
                && least.grid == form.grid
            {
                visit(&least)?;
            }
        }
        ControlFlow::Continue(())
    }
}
