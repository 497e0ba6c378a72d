//! The original's four work counters, which formats can print.
//!
//! They describe its own search: every second band that begins with 2 is rejected or not, and
//! under one that is not, every third band that begins with its least first value is checked.
//! Here the grids come from the fast enumeration, and the steps between them are only counted.

use std::ops::ControlFlow;

use super::automorphism::ImageTest;
use super::bands::{BANDS, TABLE};
use super::enumerate::{End, Section};
use super::gangs::gang;
use super::least::LeastForm;
use super::lower::{ANY_OPENING, LowerBands, Second, Third, Thirds, sort_key};

/// What the original's search has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Second bands rejected.
    pub rejected: u64,
    /// Grids dropped for their third band.
    pub dropped: u64,
    /// Grids checked in this section. The caller clears it before the next.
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

type Visit<'a> = &'a mut dyn FnMut(&LeastForm, &Work) -> ControlFlow<()>;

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
    /// The one grid that is sought, if not all are.
    end: Option<End>,
}

impl Section {
    /// Visits the section's grids in ascending order, or only those at its `ends`, each with the
    /// work done up to it.
    pub fn walk(&self, ends: Option<&[End]>, work: &mut Work, visit: Visit<'_>) -> ControlFlow<()> {
        let all = LowerBands::new(TABLE.class(self.band), 1);
        let hopeless = (0..self.band).map(|band| band > 0 && bound(band) < self.band).collect();
        let mut walk =
            Walk { section: self, all: &all, hopeless, work, after_rejection: false, end: None };
        if ends.is_none() {
            walk.pass_rows(visit)?;
        }
        for &end in ends.unwrap_or_default() {
            let mut flow = ControlFlow::Continue(());
            (walk.end, walk.after_rejection) = (Some(end), false);
            let _ = walk.pass_rows(&mut |form, work| {
                flow = visit(form, work);
                ControlFlow::Break(())
            });
            flow?;
        }
        work.reached += work.checked;
        ControlFlow::Continue(())
    }
}

impl<'a> Walk<'a> {
    /// A sort key, made to ascend along this walk.
    fn onward(&self, key: u64) -> u64 {
        if self.end == Some(End::Greatest) { !key } else { key }
    }

    /// Puts what is in ascending order into that of this walk.
    fn in_turn<T>(&self, mut items: Vec<T>) -> Vec<T> {
        if self.end == Some(End::Greatest) {
            items.reverse();
        }
        items
    }

    fn pass_rows(&mut self, visit: Visit<'_>) -> ControlFlow<()> {
        self.in_turn(self.all.fourth_rows()).iter().try_for_each(|row| self.pass_row(row, visit))
    }

    fn pass_row(&mut self, row: &[u8; 9], visit: Visit<'_>) -> ControlFlow<()> {
        let grids = self.in_turn(self.section.grids(&self.section.row_slice(row)));
        let mut grids = grids.as_slice();
        let (accepted, rejected_after) = self.second_bands(row);
        for Accepted { key, second, rejected_before } in accepted {
            self.reject(rejected_before);
            let own =
                grids.iter().take_while(|form| self.onward(sort_key(&form.grid, 4)) == key).count();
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

    /// The accepted second bands that begin with `row`, in turn, and how many rejected follow.
    fn second_bands(&self, row: &[u8; 9]) -> (Vec<Accepted<'a>>, u64) {
        let (mut accepted, mut rejected) = (Vec::new(), Vec::new());
        self.all.each_second(row, ANY_OPENING, |second| {
            let sound = self.accepts(&second);
            // Quirk: with the top band's own index, the rows need not even be in order.
            let verdicts = [sound, sound && second.index == self.section.band];
            for (key, sound) in
                second.sort_keys().map(|key| self.onward(key)).into_iter().zip(verdicts)
            {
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
        let Section { band, lower, automorphisms, .. } = self.section;
        second.index >= *band
            && lower.stacks.masks(second).can_all_pass()
            && (second.index == *band || ImageTest::new(automorphisms, &second.rows()).is_some())
    }

    /// Counts the third bands under `second`, and visits its `grids` on the way.
    fn pass_thirds(
        &mut self,
        second: &Second<'_>,
        grids: &[LeastForm],
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let thirds = self.all.thirds(second);
        // The search for one end also takes third bands that do not begin with their least row.
        let (row_orders, mut passed) = (if self.end.is_some() { 6 } else { 2 }, 0);
        // Quirk: only the first grid after a rejection has its third band looked at.
        if std::mem::take(&mut self.after_rejection)
            && let Some(&hopeless) = self.hopeless.get(usize::from(self.first_third(&thirds).index))
        {
            self.work.dropped += 1;
            self.work.reached += 1;
            passed = 1;
            if hopeless {
                return ControlFlow::Continue(());
            }
        }
        if !grids.is_empty() {
            let keys = thirds
                .bands
                .iter()
                .flat_map(|it| thirds.sort_keys(it).into_iter().take(row_orders));
            let mut keys: Vec<u64> = keys.map(|key| self.onward(key)).collect();
            keys.sort_unstable();
            for form in grids {
                let place =
                    keys.partition_point(|&key| key <= self.onward(sort_key(&form.grid, 6)));
                self.check(place - std::mem::replace(&mut passed, place));
                visit(form, self.work)?;
            }
        }
        self.check(row_orders * thirds.bands.len() - passed);
        ControlFlow::Continue(())
    }

    fn first_third<'b>(&self, thirds: &Thirds<'b>) -> &'b Third {
        let greatest = || thirds.bands.iter().max_by_key(|third| thirds.sort_keys(third)[5]);
        (self.end == Some(End::Greatest)).then(greatest).flatten().unwrap_or(&thirds.bands[0])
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
        let _ = Section::new(411).walk(None, &mut work, &mut |_, work| {
            checked.push(work.checked);
            ControlFlow::Continue(())
        });
        assert_eq!(checked, [311, 346, 742]);
        assert_eq!(work, Work { rejected: 5_862_378, dropped: 22, checked: 859, reached: 1740 });
    }
}
