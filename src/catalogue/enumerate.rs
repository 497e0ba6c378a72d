//! Lists the catalogue grids that have a given top band, in ascending order.
//!
//! A grid is in the catalogue if none of its other five bands and stacks has a lower index than
//! the top band, and no automorphism of that band makes it smaller. Both are settled by look-ups;
//! only a tie costs a search for the least form.

use std::cmp::Ordering;
use std::ops::{ControlFlow, Range, RangeInclusive};

use super::automorphism::{Automorphism, ImageTest};
use super::bands::{BANDS, TABLE};
use super::least::{LeastForm, least_form};
use super::lower::{LowerBands, Opening, Second, StackTest};
use crate::grid::Grid;

/// The part of the catalogue that has one top band. Threads can share it.
pub struct Section {
    pub(super) band: u16,
    stem: Grid,
    pub(super) automorphisms: Vec<Automorphism>,
    pub(super) lower: LowerBands,
    /// Passes the stacks whose index is the top band's.
    ties: StackTest,
    /// How its grids may go on after the top band, ascending.
    starts: Vec<Start>,
}

/// A fourth row, and the opening of the fifth.
type Start = ([u8; 9], Opening);

/// A run of consecutive grids of a section: those with a range of its starts.
#[derive(Clone, Debug)]
pub struct Slice(Range<usize>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Least,
    Greatest,
}

/// The most third bands that one second band can have, up to the order of their rows.
const MOST_THIRDS: usize = 288;

/// A grid that may be in the catalogue.
#[derive(Clone, Copy)]
struct Draft {
    form: LeastForm,
    /// Its third band or a stack has the top band's index.
    tied: bool,
}

impl Section {
    /// The section of a band index, 1 to 416.
    pub fn new(band: u16) -> Section {
        let top = TABLE.class(band);
        let lower = LowerBands::new(top, band);
        let ties = StackTest::new(|index| index == band);
        let rows = lower.fourth_rows().into_iter();
        let starts = rows
            .flat_map(|row| lower.openings(&row).into_iter().map(move |opening| (row, opening)))
            .collect();
        Section {
            band,
            stem: top.stem(),
            automorphisms: Automorphism::all(top),
            lower,
            ties,
            starts,
        }
    }

    /// Cuts the section, in order, into slices of a few thousand grids or as much work.
    pub fn slices(&self) -> impl DoubleEndedIterator<Item = Slice> + ExactSizeIterator + use<> {
        // A start has that many grids, but five more bands and stacks must have no lower index.
        let fewer = u64::from(BANDS).pow(5) / u64::from(BANDS + 1 - self.band).pow(5);
        let (step, end) = (fewer.min(256) as usize, self.starts.len());
        (0..end).step_by(step).map(move |start| Slice(start..end.min(start + step)))
    }

    /// The slice of the grids with this fourth row.
    pub(super) fn row_slice(&self, row: &[u8; 9]) -> Slice {
        let first = self.starts.partition_point(|start| start.0 < *row);
        Slice(first..self.starts.partition_point(|start| start.0 <= *row))
    }

    /// Visits the grids of a slice in ascending order.
    pub fn each_grid<Stop>(
        &self,
        Slice(range): &Slice,
        visit: &mut dyn FnMut(&LeastForm) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let mut drafts = Vec::new();
        for starts in self.starts[range.clone()].chunk_by(|one, other| one.0 == other.0) {
            let ((row, first), (_, last)) = (starts[0], starts[starts.len() - 1]);
            for second in self.second_bands(&row, first..=last) {
                self.each_completion(&second, &mut drafts, visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The second bands that have this start, and have a third band that suits the stacks, ascending.
    fn second_bands(&self, row: &[u8; 9], openings: RangeInclusive<Opening>) -> Vec<Second<'_>> {
        let mut seconds = Vec::new();
        self.lower.each_second(row, openings, |second| {
            let stacks = self.lower.stacks.masks(&second);
            if self.lower.thirds(&second).bands.iter().any(|third| stacks.all_pass(third)) {
                seconds.push(second);
            }
        });
        seconds.sort_by_cached_key(|second| second.sort_keys()[0]);
        seconds
    }

    /// The grid at one end of the section, if it has any.
    pub fn grid_at(&self, end: End) -> Option<LeastForm> {
        let mut stop = |form: &LeastForm| ControlFlow::Break(*form);
        match end {
            End::Least => {
                self.slices().find_map(|slice| self.each_grid(&slice, &mut stop).break_value())
            }
            End::Greatest => self.slices().rev().find_map(|slice| self.grids(&slice).pop()),
        }
    }

    pub(super) fn grids(&self, slice: &Slice) -> Vec<LeastForm> {
        let mut grids = Vec::new();
        let _ = self.each_grid::<()>(slice, &mut |form| {
            grids.push(*form);
            ControlFlow::Continue(())
        });
        grids
    }

    /// Visits the catalogue grids that have this second band. `drafts` is scratch space.
    fn each_completion<Stop>(
        &self,
        second: &Second<'_>,
        drafts: &mut Vec<Draft>,
        visit: &mut dyn FnMut(&LeastForm) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let middle = second.rows();
        let Some(mut images) = ImageTest::new(&self.automorphisms, &middle) else {
            return ControlFlow::Continue(());
        };
        images.tied |= second.index == self.band;
        let count = self.draft(second, &middle, drafts);
        for Draft { form, tied } in &drafts[..count] {
            match images.least_image(&form.grid.0.as_chunks().0[2]) {
                Ordering::Less => {}
                Ordering::Greater if !tied => visit(form)?,
                _ => {
                    let least = least_form(&form.grid, true);
                    if least.grid == form.grid {
                        visit(&least)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Drafts the grids with this second band whose stacks and third band have no lower index than
    /// the top band, and counts them. All are written before any is read: a wide load of cells
    /// that have just been stored one by one would stall.
    fn draft(&self, second: &Second<'_>, middle: &[u8; 27], drafts: &mut Vec<Draft>) -> usize {
        let (stacks, ties) = (self.lower.stacks.masks(second), self.ties.masks(second));
        let thirds = self.lower.thirds(second);
        if drafts.len() < thirds.bands.len() {
            let form = LeastForm { grid: self.stem, automorphisms: 1, band: self.band };
            drafts.resize(thirds.bands.len(), Draft { form, tied: false });
        }
        let (mut passed, mut count) = ([0u16; MOST_THIRDS], 0);
        for (place, third) in (0..).zip(thirds.bands) {
            // A draft that fails is overwritten, which is cheaper than an unpredictable branch.
            passed[count] = place;
            count += usize::from(stacks.all_pass(third));
        }
        for (draft, &place) in drafts.iter_mut().zip(&passed[..count]) {
            let third = &thirds.bands[usize::from(place)];
            let bands = draft.form.grid.0.as_chunks_mut().0;
            bands[1] = *middle;
            thirds.write(third, &mut bands[2]);
            draft.tied = (third.index == self.band) | ties.any_passes(third);
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{random_grid, solutions};
    use crate::support::rng::Rng;

    fn all_grids(section: &Section) -> Vec<LeastForm> {
        section.slices().flat_map(|slice| section.grids(&slice)).collect()
    }

    #[test]
    fn the_last_sections_have_their_known_sizes() {
        for (band, grids, automorphic) in [(380, 23, 4), (392, 41, 17), (407, 19, 19), (413, 0, 0)]
        {
            let section = Section::new(band);
            let all = all_grids(&section);
            assert_eq!(all.len(), grids);
            assert_eq!(all.iter().filter(|form| form.automorphisms > 1).count(), automorphic);
            assert!(all.is_sorted_by(|low, high| low.grid < high.grid));
            assert_eq!(
                (section.grid_at(End::Least), section.grid_at(End::Greatest)),
                (all.first().copied(), all.last().copied())
            );
        }
    }

    /// The plain twin: solve from the first cells of a slice, and keep the grids that are least.
    #[test]
    fn a_slice_holds_the_least_forms_that_begin_as_it_says() {
        let mut rng = Rng::stream(6, 3);
        let mut starts: Vec<_> = (0..4).map(|_| least_form(&random_grid(&mut rng), true)).collect();
        // These bands have automorphisms.
        starts.extend(
            [1, 4, 17].into_iter().filter_map(|band| Section::new(band).grid_at(End::Least)),
        );
        for LeastForm { mut grid, band, .. } in starts {
            grid.0[39..].fill(0);
            let mut plain: Vec<_> = (solutions(&grid.into(), usize::MAX).iter())
                .filter_map(|grid| Some(least_form(grid, true)).filter(|form| form.grid == *grid))
                .collect();
            plain.sort_by_key(|form| form.grid);
            let section = Section::new(band);
            let start = (grid.0.as_chunks().0[3], grid.0.as_chunks().0[12]);
            let start = section.starts.binary_search(&start).unwrap();
            assert!(!plain.is_empty());
            assert_eq!(section.grids(&Slice(start..start + 1)), plain, "band {band}");
        }
    }
}
