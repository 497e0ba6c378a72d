//! Finds the general fish of one digit and size, in the order of the original.
//!
//! A fish is N *base* units and N *cover* units. The base needs the digit N times, and unless a
//! *fin* (a base cell outside the cover, or in two base units) holds it, that uses up the cover.
//! So every fish has a *target*, in the cover but not the base, that sees all its fins; such a
//! cell is in no template. The search keeps the cells that can still become that target, and
//! turns back when there is none.

use std::ops::ControlFlow;

use super::report::{Fins, Report};
use crate::grid::{Cell, Cells, Digit, Unit, Units};

/// No more pairs of base units than this may share a cell.
const MOST_OVERLAPS: u32 = 3;

/// Which fish to look for: those of one digit and size, with at most so many fins.
#[derive(Clone, Copy, Debug)]
pub struct FishQuery {
    pub digit: Digit,
    /// Where the digit is live.
    pub map: Cells,
    pub size: u8,
    /// The most fin units of a fish, 1 to 3.
    pub fin_limit: u8,
}

/// Some units, with the cells of the map that lie in at least one and at least two of them.
#[derive(Clone, Copy, Default)]
struct UnitUnion {
    units: Units,
    once: Cells,
    twice: Cells,
}

impl UnitUnion {
    fn with(self, unit: Unit, map: Cells) -> UnitUnion {
        let cells = unit.cells() & map;
        let twice = self.twice | (self.once & cells);
        UnitUnion { units: self.units.with(unit), once: self.once | cells, twice }
    }
}

#[derive(Clone, Copy, Default)]
struct Base {
    union: UnitUnion,
    /// The pairs of its units that share a cell of the map.
    overlaps: u32,
}

impl Base {
    fn body(&self) -> Cells {
        self.union.once - self.union.twice
    }
}

struct FishFinder<'a> {
    query: FishQuery,
    /// Whether a fish with 0, 1 and 2 fin units has been reported.
    reported: [bool; 3],
    take: &'a mut dyn FnMut(&Report) -> ControlFlow<()>,
}

/// Hands over each fish that has a target among `removable`, until `take` breaks.
pub fn find(query: FishQuery, removable: Cells, take: &mut dyn FnMut(&Report) -> ControlFlow<()>) {
    let mut search = FishFinder { query, reported: [false; 3], take };
    let units = Unit::all().filter(|unit| !(unit.cells() & query.map).is_empty()).collect();
    let _ = search.extend_base(Base::default(), units, removable);
}

impl FishFinder<'_> {
    fn extend_base(&mut self, base: Base, mut choices: Units, hopeful: Cells) -> ControlFlow<()> {
        let (size, map) = (usize::from(self.query.size), self.query.map);
        if base.union.units.len() == size {
            return self.extend_cover(&base, UnitUnion::default(), !base.union.units, hopeful);
        }
        while let Some(unit) = choices.first().filter(|_| !hopeful.is_empty()) {
            choices = choices.without(unit);
            let shares = |other: &Unit| !(other.cells() & unit.cells() & map).is_empty();
            let overlaps = base.overlaps + base.union.units.iter().filter(shares).count() as u32;
            if overlaps > MOST_OVERLAPS {
                continue;
            }
            let union = base.union.with(unit, map);
            // One cover unit goes through the target. The others must take the fins it cannot see.
            let reachable =
                |&target: &Cell| fits(union.once - sight(target), size - 1, !union.units);
            let hopeful = seeing_all(hopeful - union.once, union.twice).iter().filter(reachable);
            self.extend_base(Base { union, overlaps }, choices, hopeful.collect())?;
        }
        ControlFlow::Continue(())
    }

    fn extend_cover(
        &mut self,
        base: &Base,
        cover: UnitUnion,
        mut choices: Units,
        hopeful: Cells,
    ) -> ControlFlow<()> {
        if hopeful.is_empty() {
            return ControlFlow::Continue(());
        }
        let Some(left) = usize::from(self.query.size).checked_sub(cover.units.len() + 1) else {
            return self.report_cover(base, cover);
        };
        while let Some(unit) = choices.first() {
            choices = choices.without(unit);
            if (unit.cells() & (base.body() - cover.once)).is_empty() {
                continue;
            }
            let cover = cover.with(unit, self.query.map);
            let reachable = |&target: &Cell| {
                let unseen = base.body() - cover.once - sight(target);
                let left = left.checked_sub(usize::from(!cover.once.contains(target)));
                left.is_some_and(|left| fits(unseen, left, choices))
            };
            let hopeful = hopeful.iter().filter(reachable).collect();
            self.extend_cover(base, cover, choices, hopeful)?;
        }
        ControlFlow::Continue(())
    }

    /// Quirk: a fish with fewer fin units hides those with one more that come after it.
    fn report_cover(&mut self, base: &Base, cover: UnitUnion) -> ControlFlow<()> {
        let fins = base.union.twice | (base.body() - cover.once);
        let targets = cover.once - base.union.once;
        if seeing_all(targets, fins).is_empty() || !corner_fin_sees(targets, fins) {
            return ControlFlow::Continue(());
        }
        let fish = Report {
            query: self.query,
            base: base.union.units,
            cover: cover.units,
            body: base.body(),
            overlaps: base.overlaps,
            fins: Fins::None,
            cells: targets | (base.body() & cover.twice),
        };
        if fins.is_empty() {
            return self.report(fish);
        }
        if !self.reported[0] {
            self.report_one_fin_unit(fish, fins)?;
        }
        if self.query.fin_limit >= 2 && !self.reported[1] {
            self.report_two_fin_units(fish, fins, targets)?;
        }
        if self.query.fin_limit >= 3 && !self.reported[2] {
            self.report_three_fin_units(fish, fins, targets)?;
        }
        ControlFlow::Continue(())
    }

    fn report_one_fin_unit(&mut self, fish: Report, fins: Cells) -> ControlFlow<()> {
        for unit in (!fish.base).iter().filter(|unit| fins.is_subset(unit.cells())) {
            let cells = fish.cells & fins.single().map_or(unit.cells(), sight);
            if !cells.is_empty() {
                self.report(Report { fins: Fins::One(unit), cells, ..fish })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Quirk: the original's test is inverted. It reports just the fish that remove nothing.
    fn report_two_fin_units(
        &mut self,
        fish: Report,
        fins: Cells,
        targets: Cells,
    ) -> ControlFlow<()> {
        let meets =
            |unit: &Unit| [fins, targets].iter().all(|&set| !(unit.cells() & set).is_empty());
        let units: Units = (!fish.base).iter().filter(meets).collect();
        for low in units {
            for high in units.iter().filter(|&high| high > low && high.kind() != low.kind()) {
                let crossing = low.cells() & high.cells();
                if fins.is_subset(low.cells() | high.cells()) && (crossing & targets).is_empty() {
                    self.report(Report { fins: Fins::Two(low, high), cells: Cells::NONE, ..fish })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn report_three_fin_units(
        &mut self,
        fish: Report,
        fins: Cells,
        targets: Cells,
    ) -> ControlFlow<()> {
        for target in targets {
            let mut rest = fins;
            let each_is_needed = target.units().iter().all(|unit| {
                let met = rest & unit.cells();
                rest -= met;
                !met.is_empty()
            });
            if each_is_needed && rest.is_empty() {
                self.report(Report { fins: Fins::Three(target), cells: target.into(), ..fish })?;
            }
        }
        ControlFlow::Continue(())
    }

    fn report(&mut self, report: Report) -> ControlFlow<()> {
        if let Some(reported) = self.reported.get_mut(report.fins.units().len()) {
            *reported = true;
        }
        (self.take)(&report)
    }
}

/// The cells of its three units.
fn sight(cell: Cell) -> Cells {
    cell.peers().with(cell)
}

/// Those of `cells` that see every one of `fins`.
fn seeing_all(cells: Cells, fins: Cells) -> Cells {
    fins.iter().fold(cells, |cells, fin| cells & sight(fin))
}

/// Quirk: a stray write in the original leaves a fin in the last cell seeing only the top six
/// cells of its column. A few sound fish are missed.
fn corner_fin_sees(targets: Cells, fins: Cells) -> bool {
    let seen: Cells = (0..6).map(|row| Cell::at(row, 8)).collect();
    !fins.contains(Cell::at(8, 8)) || !seeing_all(targets & seen, fins).is_empty()
}

/// Whether `count` of `units` can hold all of `cells`.
fn fits(cells: Cells, count: usize, units: Units) -> bool {
    let Some(first) = cells.first() else { return true };
    let through_first = first.units().into_iter().filter(|&unit| units.contains(unit));
    count > 0 && { through_first }.any(|unit| fits(cells - unit.cells(), count - 1, units))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::random_puzzle;
    use crate::solver::gsf::advanced::Candidates;
    use crate::solver::gsf::technique::rookery::Templates;
    use crate::support::rng::Rng;

    /// Each way to choose `size` of `units` so that each meets what the lower ones leave `needed`.
    fn stacks(
        size: u8,
        units: Units,
        map: Cells,
        needed: &dyn Fn(&UnitUnion) -> Cells,
    ) -> Vec<UnitUnion> {
        let grow = |union: UnitUnion| {
            let later = units.iter().filter(move |&unit| union.units.iter().all(|old| old < unit));
            let useful = later.filter(move |unit| !(unit.cells() & needed(&union)).is_empty());
            useful.map(move |unit| union.with(unit, map))
        };
        (0..size).fold(vec![UnitUnion::default()], |stacks, _| {
            stacks.into_iter().flat_map(grow).collect()
        })
    }

    /// Tries every cover of every base.
    fn find_plainly(query: FishQuery, take: &mut dyn FnMut(&Report) -> ControlFlow<()>) {
        let mut search = FishFinder { query, reported: [false; 3], take };
        for union in stacks(query.size, Units::ALL, query.map, &|_| query.map) {
            let overlaps_of = |unit: Unit| {
                let earlier = union.units.iter().take_while(move |&other| other < unit);
                earlier.filter(move |other| !(other.cells() & unit.cells() & query.map).is_empty())
            };
            let base =
                Base { union, overlaps: union.units.iter().flat_map(overlaps_of).count() as u32 };
            for cover in
                stacks(query.size, !union.units, query.map, &|cover| base.body() - cover.once)
            {
                let _ = search.report_cover(&base, cover);
            }
        }
    }

    #[test]
    fn pruning_loses_no_fish() {
        let mut reports = 0;
        for seed in 0..2 {
            let (clues, _) = random_puzzle(&mut Rng::stream(52, seed));
            let candidates = Candidates::of(&clues.into());
            for (digit, size) in Digit::all().zip([2, 2, 3].into_iter().cycle()) {
                let query = FishQuery { digit, map: candidates.places(digit), size, fin_limit: 3 };
                let placed = clues.filled().filter(|clue| clue.1 == digit).map(|clue| clue.0);
                let templates = Templates::of(query.map | placed.collect());
                let removable = query.map.iter().filter(|cell| templates.uses[cell.index()] == 0);
                let (mut pruned, mut plain) = (Vec::new(), Vec::new());
                let keep = |list: &mut Vec<String>, report: &Report| {
                    list.push(format!("{report:?}"));
                    ControlFlow::Continue(())
                };
                find(query, removable.collect(), &mut |report| keep(&mut pruned, report));
                find_plainly(query, &mut |report| keep(&mut plain, report));
                assert_eq!(pruned, plain, "digit {} of {clues:?}", digit.value());
                reports += plain.len();
            }
        }
        assert!(reports > 20);
    }
}
