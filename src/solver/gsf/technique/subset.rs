//! T and H: n digits of a unit that fill n of its cells.

use crate::grid::{Digit, Digits, Unit};
use crate::solver::gsf::order::Entry;
use crate::solver::gsf::places::{Table, cells_at, count, unit_places};
use crate::solver::gsf::solver::Solver;
use crate::solver::gsf::{EventKind, Technique};
use std::ops::ControlFlow;

pub(super) fn apply<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, entry: &Entry) {
    let findings = &mut solver.findings;
    if findings.working.is_none() {
        findings.working = Some(*findings.table(&solver.board));
        findings.subsets.clear();
    }
    let Some(working) = &findings.working else { return };
    let matches = findings.subsets.matches(entry.size, || working);
    let hidden = entry.technique == Technique::HiddenSubset;
    let matches = if hidden { matches.confined } else { matches.exclusive };
    if matches != 0 || solver.moves.instance_open {
        visit_units(solver, entry, matches);
    }
}

fn visit_units<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, entry: &Entry, matches: u32) {
    let Some(mut working): Option<Table> = solver.findings.working else { return };
    for unit in Unit::all() {
        if matches >> unit.index() & 1 == 0 && !solver.moves.instance_open {
            continue;
        }
        let places = unit_places(&working, unit);
        let eligible = Digit::all().filter(|digit| count(places[digit.index()]) > 1).collect();
        let mut visit = UnitSubsets { solver, entry, unit, places };
        let flow = visit.choose(Digits::NONE, 0, eligible, entry.size);
        for (digit, places) in working.iter_mut().zip(visit.places) {
            digit.0[unit.index()] = places;
        }
        if flow.is_break() {
            break;
        }
    }
    if solver.findings.working != Some(working) {
        solver.findings.working = Some(working);
        solver.findings.subsets.clear();
    }
}

/// The search of one unit.
struct UnitSubsets<'v, 'a, const TRACED: bool> {
    solver: &'v mut Solver<'a, TRACED>,
    entry: &'v Entry,
    unit: Unit,
    /// The unit's part of the working copy.
    places: [u16; 9],
}

impl<const TRACED: bool> UnitSubsets<'_, '_, TRACED> {
    /// Adds `missing` of the `later` digits to those `chosen`, in every way.
    ///
    /// Quirk: `union` keeps the places that a digit had when it was chosen.
    fn choose(
        &mut self,
        chosen: Digits,
        union: u16,
        mut later: Digits,
        missing: u8,
    ) -> ControlFlow<()> {
        for digit in later {
            later = later.without(digit);
            let (digits, places) = (chosen.with(digit), self.places[digit.index()]);
            if missing > 1 {
                self.choose(digits, union | places, later, missing - 1)?;
            } else if self.entry.size > 2 || count(union & places) > 1 {
                self.try_set(digits, union | places)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn try_set(&mut self, digits: Digits, union: u16) -> ControlFlow<()> {
        let size = self.entry.size;
        let other = |at: usize| if digits.bits() >> at & 1 == 0 { self.places[at] } else { 0 };
        let others = (0..9).fold(0, |others, at| others | other(at));
        let cells = if count(union) == size { union } else { union & !others };
        if count(cells) == size {
            self.apply_pattern(digits, cells)
        } else {
            ControlFlow::Continue(())
        }
    }

    /// T takes `digits` from the other cells, and H the other digits from `cells`.
    fn apply_pattern(&mut self, digits: Digits, cells: u16) -> ControlFlow<()> {
        let (unit, flags) = (self.unit, self.solver.flags());
        let hidden = self.entry.technique == Technique::HiddenSubset;
        let (losers, targets) = if hidden { (!digits, cells) } else { (digits, !cells) };
        for digit in losers {
            let places = &mut self.places[digit.index()];
            for cell in cells_at(unit, *places & targets) {
                if !(self.solver.board.live(cell) & losers).is_empty() {
                    self.solver.moves.record(&mut self.solver.board, cell, digits, !hidden);
                }
            }
            if !flags.batch {
                *places &= !targets;
            }
        }
        if self.solver.end_pattern(self.entry) {
            let cells = || cells_at(unit, cells).collect();
            self.solver.emit_at(2, || EventKind::Subset { hidden, unit, digits, cells: cells() });
            if flags.single_move {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}
