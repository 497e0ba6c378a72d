//! Unique rectangles and loops. If the cells of a loop had only its two digits, these could be
//! swapped, and the puzzle would have two solutions. So one of their other candidates, the
//! *extras*, is true.

use crate::grid::{Cell, Cells, Digit, Digits, Unit, Units};
use crate::solver::explainer::deduction::{Candidates, Deduction};
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::order::{common_peers, subsets, units_holding, units_of};
use crate::solver::explainer::state::State;
use crate::solver::step::{Escape, Reason, Subset, SubsetKind};

/// Of all deductions, the first with the least difficulty and then the least type. Only the cells
/// `within` are entered, which must hold all loops of the two digits.
pub fn best(state: &State, within: impl Fn(Digits) -> Cells) -> Option<Deduction> {
    let mut best = Best::default();
    for start in state.cells_with_two_to(2) {
        let digits = state.digits(start);
        let within = within(digits);
        if within.contains(start) {
            let fitting = state.cells_with_all(digits);
            let mut search = LoopSearch { state, start, digits, fitting, within, best: &mut best };
            search.enter(start, Path::default(), None, Digits::NONE);
        }
    }
    best.deduction.map(|(_, deduction)| deduction)
}

#[derive(Default)]
struct Best {
    /// The best so far, with its type.
    deduction: Option<(u8, Deduction)>,
    /// A loop is met from each of its starts and in each direction, but counts only the first time.
    loops: Vec<(Cells, Digits)>,
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    length: usize,
    with_extras: usize,
    /// The units of the cells at even positions, and of those at odd ones.
    units: [Units; 2],
    /// The peers of the same.
    seen: [Cells; 2],
}

/// The depth-first search for loops through one cell that has two candidates.
struct LoopSearch<'a> {
    state: &'a State,
    start: Cell,
    digits: Digits,
    /// The cells that have both digits.
    fitting: Cells,
    within: Cells,
    best: &'a mut Best,
}

impl LoopSearch<'_> {
    fn close(&mut self, cells: Cells) {
        if !self.best.loops.contains(&(cells, self.digits)) {
            self.best.loops.push((cells, self.digits));
            Loop::new(self.state, cells, self.digits, self.best).deduce();
        }
    }

    /// `arrival` says which of the box, row and column led to `cell`.
    fn enter(&mut self, cell: Cell, mut path: Path, arrival: Option<usize>, mut extras: Digits) {
        let side = path.length % 2;
        path.seen[side] |= cell.peers();
        path.units[side] |= Units::from_iter(units_of(cell));
        // No unit may have two cells on one side.
        let enterable = self.within - path.seen[1 - side];
        path.cells = path.cells.with(cell);
        path.length += 1;
        path.with_extras += usize::from(self.state.digits(cell) != self.digits);
        for (kind, unit) in units_of(cell).into_iter().enumerate() {
            if arrival == Some(kind) {
                continue;
            }
            for next in unit.cells() & self.fitting {
                if next == self.start && path.length >= 4 && path.units[0] == path.units[1] {
                    self.close(path.cells);
                } else if !path.cells.contains(next) {
                    // Quirk: these extras count for the rest of the scan, even if the cell is not
                    // entered, and can hide a type 2 with three or more cells that have extras.
                    let own = self.state.digits(next) - self.digits;
                    extras |= own;
                    let may_serve =
                        own.is_empty() || extras.single().is_some() || path.with_extras < 2;
                    if may_serve && enterable.contains(next) {
                        self.enter(next, path, Some(kind), extras);
                    }
                }
            }
        }
    }
}

/// A loop with one odd and one even cell in each of its units.
struct Loop<'a> {
    state: &'a State,
    cells: Cells,
    digits: Digits,
    /// The cells that have extras.
    roof: Cells,
    extras: Digits,
    best: &'a mut Best,
}

impl<'a> Loop<'a> {
    fn new(state: &'a State, cells: Cells, digits: Digits, best: &'a mut Best) -> Loop<'a> {
        let roof = cells.iter().filter(|&cell| state.digits(cell) != digits).collect();
        Loop { state, cells, digits, roof, extras: state.digits_in(roof) - digits, best }
    }

    fn offer(&mut self, escape: Escape, tenths: usize, removals: Candidates) {
        let base = match self.cells.len() {
            length @ ..10 => Difficulty(4.5).plus_tenths(length / 2 - 2),
            _ => Difficulty(5.0),
        };
        let difficulty = base.plus_tenths(tenths);
        let kind = match escape {
            Escape::OneCell => 1,
            Escape::OneDigit(_) => 2,
            Escape::Subset(_) => 3,
            Escape::Locked { .. } => 4,
        };
        let best = &mut self.best.deduction;
        if best.as_ref().is_none_or(|(least, best)| (difficulty, kind) < (best.difficulty, *least))
        {
            let reason = Reason::UniqueLoop { cells: self.cells, digits: self.digits, escape };
            if let Some(deduction) = Deduction::removing(difficulty.0, removals, reason) {
                *best = Some((kind, deduction));
            }
        }
    }

    fn deduce(&mut self) {
        let (state, roof) = (self.state, self.roof);
        if roof.len() == 1 {
            return self.offer(Escape::OneCell, 0, state.select(roof, self.digits));
        }
        if let Some(digit) = self.extras.single() {
            self.offer(Escape::OneDigit(digit), 0, state.select(common_peers(roof), self.extras));
        } else if roof.len() == 2 {
            for size in self.extras.len()..=4 {
                for unit in units_holding(roof) {
                    self.naked_subsets(unit, size);
                    self.hidden_subsets(unit, size);
                }
            }
        }
        if roof.len() == 2 {
            self.locked_digit();
        }
    }

    fn naked_subsets(&mut self, unit: Unit, size: usize) {
        let state = self.state;
        if state.open_in(unit) < 2 * size {
            return;
        }
        let shared = self.roof.iter().fold(self.extras, |shared, cell| shared & state.digits(cell));
        let others = unit.cells() - self.roof;
        let fits = |&cell: &Cell| (2..=size).contains(&state.digits(cell).len());
        for cells in subsets(others.iter().filter(fits), size - 1) {
            let digits = state.digits_in(cells) | shared;
            if digits.len() == size && self.extras.is_subset(digits) {
                let subset = Subset { kind: SubsetKind::Naked, unit, cells, digits };
                self.offer(Escape::Subset(subset), size - 1, state.select(others - cells, digits));
            }
        }
    }

    /// Quirk: `size` starts at the number of extras here too, though it has nothing to do with it.
    fn hidden_subsets(&mut self, unit: Unit, size: usize) {
        let state = self.state;
        if state.open_in(unit) <= 2 * size {
            return;
        }
        let others = state.digits_in(unit.cells()) - self.extras - self.digits;
        for more in subsets::<Digit, Digits>(others, size - 2) {
            let digits = more | self.digits;
            let cells = state.places_of_any(unit, digits) - self.roof;
            if cells.len() == size - 1 {
                let subset = Subset { kind: SubsetKind::Hidden, unit, cells, digits };
                self.offer(Escape::Subset(subset), size - 2, state.select(cells, !digits));
            }
        }
    }

    fn locked_digit(&mut self) {
        let (state, roof) = (self.state, self.roof);
        let locked = self.digits.iter().find_map(|digit| {
            let unit = units_holding(roof).find(|&unit| state.places(unit, digit) == roof)?;
            Some((digit, unit))
        });
        if let Some((digit, unit)) = locked {
            let removals = state.select(roof, self.digits.without(digit));
            self.offer(Escape::Locked { digit, unit }, 0, removals);
        }
    }
}
