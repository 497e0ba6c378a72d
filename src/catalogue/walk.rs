//! The original's four work counters, which formats can print.
//!
//! They describe its own search: every second band that begins with 2 is rejected or not, and
//! under one that is not, every third band that begins with its least first value is checked.
//! Here the grids come from the fast enumeration, and the steps between them are only counted.

use std::ops::ControlFlow;

use super::bands::{BANDS, TABLE};
use super::enumerate::Section;
use super::gangs::gang;
use super::least::LeastForm;
use super::lower::{LowerBands, OPENINGS, Second, sort_key};
use super::rivals::Contest;

/// What the original's search has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Second bands rejected.
    pub rejected: u64,
    /// Grids dropped for their third band.
    pub dropped: u64,
    /// Grids checked in this section.
    pub checked: u64,
    /// Grids reached. Quirk: those checked in finished sections count twice.
    pub reached: u64,
}

/// Quirk: for these bands the original's table of each gang's greatest index has other figures.
const ODD_BOUNDS: [(u16, &[u16]); 6] = [
    (393, &[5]),
    (
        399,
        &[
            6, 20, 29, 33, 35, 49, 57, 61, 90, 135, 136, 151, 152, 218, 222, 226, 229, 230, 242,
            246, 282, 324, 327,
        ],
    ),
    (401, &[19, 23, 28, 34, 158, 323, 335, 336]),
    (405, &[18, 38, 72]),
    (411, &[8, 39, 48, 73]),
    (416, &[11]),
];

/// The greatest index that the original expects of a band with the same columns as `band`.
fn bound(band: u16) -> u16 {
    let odd = ODD_BOUNDS.iter().find(|(_, bands)| bands.contains(&band)).map(|&(bound, _)| bound);
    odd.or_else(|| (band..=BANDS).rfind(|&other| gang(other) == gang(band))).unwrap_or(band)
}

/// A second band that is not rejected, its last two rows in either order.
struct Accepted<'a> {
    key: u64,
    second: Second<'a>,
    /// How many were rejected since the last accepted one with the same fourth row.
    rejected_before: u64,
}

struct Walk<'a> {
    section: &'a Section,
    /// Every lower band, whatever its index.
    all: &'a LowerBands,
    /// For each band index, whether the original gives up on third bands that begin with it.
    hopeless: Vec<bool>,
    work: &'a mut Work,
    after_rejection: bool,
}

impl Section {
    /// Visits the section's grids in ascending order, each with the work done up to it.
    pub fn walk(
        &self,
        work: &mut Work,
        visit: &mut dyn FnMut(&LeastForm, &Work) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        work.checked = 0;
        let all = LowerBands::new(TABLE.class(self.band), 1);
        let hopeless = (0..self.band).map(|band| band > 0 && bound(band) < self.band).collect();
        let mut walk = Walk { section: self, all: &all, hopeless, work, after_rejection: false };
        all.fourth_rows().iter().try_for_each(|row| walk.pass_row(row, visit))?;
        work.reached += work.checked;
        ControlFlow::Continue(())
    }
}

impl<'a> Walk<'a> {
    fn pass_row(
        &mut self,
        row: &[u8; 9],
        visit: &mut dyn FnMut(&LeastForm, &Work) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let place = self.section.fourth_rows.binary_search(row);
        let grids =
            place.map(|row| self.section.grids(&Section::row_slice(row))).unwrap_or_default();
        let mut grids = grids.as_slice();
        let (accepted, rejected_after) = self.second_bands(row);
        for Accepted { key, second, rejected_before } in accepted {
            self.reject(rejected_before);
            let own = grids.iter().take_while(|form| sort_key(&form.grid, 4) == key).count();
            self.pass_thirds(&second, &grids[..own], visit)?;
            grids = &grids[own..];
        }
        self.reject(rejected_after);
        ControlFlow::Continue(())
    }

    fn reject(&mut self, count: u64) {
        self.work.rejected += count;
        self.after_rejection |= count > 0;
    }

    /// The accepted second bands that begin with `row`, ascending, and how many rejected follow.
    fn second_bands(&self, row: &[u8; 9]) -> (Vec<Accepted<'a>>, u64) {
        let (mut accepted, mut rejected) = (Vec::new(), Vec::new());
        self.all.each_second(row, 0..=OPENINGS, |second| {
            let sound = self.accepts(&second);
            // Quirk: with the top band's own index, the rows need not even be in order.
            let verdicts = [sound, sound && second.index == self.section.band];
            for (key, sound) in second.sort_keys().into_iter().zip(verdicts) {
                if sound {
                    accepted.push(Accepted { key, second, rejected_before: 0 });
                } else {
                    rejected.push(key);
                }
            }
        });
        accepted.sort_unstable_by_key(|band| band.key);
        let mut after = 0;
        for key in rejected {
            let next = accepted.partition_point(|band| band.key < key);
            *accepted.get_mut(next).map_or(&mut after, |band| &mut band.rejected_before) += 1;
        }
        (accepted, after)
    }

    fn accepts(&self, second: &Second<'_>) -> bool {
        let Section { band, lower, rivals, .. } = self.section;
        second.index >= *band
            && lower.stacks.masks(second).can_all_pass()
            && (second.index == *band || Contest::new(rivals, &second.rows()).is_some())
    }

    /// Counts the third bands under `second`, and visits its `grids` on the way.
    fn pass_thirds(
        &mut self,
        second: &Second<'_>,
        grids: &[LeastForm],
        visit: &mut dyn FnMut(&LeastForm, &Work) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let thirds = self.all.thirds(second);
        let mut passed = 0;
        // Quirk: only the first grid after a rejection has its third band looked at.
        if std::mem::take(&mut self.after_rejection)
            && let Some(&hopeless) = self.hopeless.get(usize::from(thirds.bands[0].index))
        {
            self.work.dropped += 1;
            self.work.reached += 1;
            passed = 1;
            if hopeless {
                return ControlFlow::Continue(());
            }
        }
        if !grids.is_empty() {
            let mut keys: Vec<u64> =
                thirds.bands.iter().flat_map(|it| thirds.sort_keys(it)).collect();
            keys.sort_unstable();
            for form in grids {
                let place = keys.partition_point(|&key| key <= sort_key(&form.grid, 6));
                self.check(place - std::mem::replace(&mut passed, place));
                visit(form, self.work)?;
            }
        }
        self.check(2 * thirds.bands.len() - passed);
        ControlFlow::Continue(())
    }

    fn check(&mut self, grids: usize) {
        self.work.checked += grids as u64;
        self.work.reached += grids as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counters_are_the_originals() {
        let (mut work, mut checked) = (Work::default(), Vec::new());
        let _ = Section::new(411).walk(&mut work, &mut |_, work| {
            checked.push(work.checked);
            ControlFlow::Continue(())
        });
        assert_eq!(checked, [311, 346, 742]);
        assert_eq!(work, Work { rejected: 5_862_378, dropped: 22, checked: 859, reached: 1740 });
    }
}
