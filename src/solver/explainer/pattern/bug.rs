//! The bivalue universal grave. If every open cell had two candidates, and every digit two places
//! in a unit, the solutions would come in pairs. So one of the candidates beyond that, the
//! *extras*, is true.

use crate::grid::{Cell, Cells, Digit, Digits};
use crate::solver::explainer::deduction::{Candidates, Deduction};
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::order::{
    boxes, columns, common_peers, peers_in_order, rows, subsets, units_holding,
};
use crate::solver::explainer::state::State;
use crate::solver::step::{Candidate, Escape, Reason, Subset, SubsetKind};

pub fn first(state: &State) -> Option<Deduction> {
    let grave = Grave::find(state)?;
    if grave.cells.len() == 1 {
        return grave.deduction(5.6, Escape::OneCell, state.select(grave.cells, !grave.digits));
    }
    grave.one_digit().or_else(|| grave.locked_digit()).or_else(|| grave.naked_subset())
}

struct Grave<'a> {
    state: &'a State,
    extras: Candidates,
    /// The cells and the digits of the extras.
    cells: Cells,
    digits: Digits,
    found_first: Cell,
}

impl Grave<'_> {
    fn find(state: &State) -> Option<Grave<'_>> {
        let houses = || {
            let units = boxes().chain(rows()).chain(columns());
            units.flat_map(|unit| Digit::all().map(move |digit| (unit, digit)))
        };
        let is_even = |places: Cells| matches!(places.len(), 0 | 2);
        let large = state.cells_with_more_than(2);
        let (mut extras, mut found_first) = (Candidates::NONE, None);
        for (unit, digit) in houses().filter(|&(unit, digit)| !is_even(state.places(unit, digit))) {
            let places =
                Some(state.places(unit, digit) & large).filter(|cells| !cells.is_empty())?;
            if let Some(cell) = places.single() {
                extras.add_cells(places, digit);
                found_first.get_or_insert(cell);
            }
        }
        let mut rest = state.clone();
        let (mut cells, mut digits) = (Cells::NONE, Digits::NONE);
        for extra in extras.iter() {
            rest.remove(extra);
            (cells, digits) = (cells.with(extra.cell), digits.with(extra.digit));
        }
        let is_grave = rest.cells_with_two_to(2) == rest.open()
            && houses().all(|(unit, digit)| is_even(rest.places(unit, digit)));
        is_grave.then_some(Grave { state, extras, cells, digits, found_first: found_first? })
    }

    fn deduction(
        &self,
        difficulty: f64,
        escape: Escape,
        removals: Candidates,
    ) -> Option<Deduction> {
        let reason = Reason::Bug { extras: self.extras.iter().collect(), escape };
        Deduction::removing(difficulty, removals, reason)
    }

    fn one_digit(&self) -> Option<Deduction> {
        let removals = self.state.select(common_peers(self.cells), self.digits);
        self.deduction(5.7, Escape::OneDigit(self.digits.single()?), removals)
    }

    fn locked_digit(&self) -> Option<Deduction> {
        let unit = units_holding(self.cells).next().filter(|_| self.cells.len() == 2)?;
        let shared =
            self.cells.iter().fold(!self.digits, |all, cell| all & self.state.digits(cell));
        let digit = shared.single()?;
        let mut removals = self.state.select(self.cells, !shared);
        for Candidate { cell, digit } in self.extras.iter() {
            removals.remove_cells(cell.into(), digit);
        }
        self.deduction(5.7, Escape::Locked { digit, unit }, removals)
    }

    fn naked_subset(&self) -> Option<Deduction> {
        let state = self.state;
        let units = units_holding(self.cells).filter(|_| self.digits.len() >= 2);
        units.flat_map(|unit| (2..=6).map(move |size| (unit, size))).find_map(|(unit, size)| {
            let others = unit.cells() - self.cells;
            let members = peers_in_order(self.found_first, others & state.cells_with_more_than(1));
            subsets(members, size - 1).find_map(|cells| {
                let digits = Some(state.digits_in(cells))
                    .filter(|&digits| digits.len() == size && self.digits.is_subset(digits))?;
                let escape =
                    Escape::Subset(Subset { kind: SubsetKind::Naked, unit, cells, digits });
                let difficulty = Difficulty(5.7).plus_tenths(size - 1);
                self.deduction(difficulty.0, escape, state.select(others - cells, digits))
            })
        })
    }
}
