//! The grids of the lanes, and their singles. All singles are placed, even where they clash.

use std::cell::Cell as Shared;

use fearless_simd::prelude::*;

use crate::grid::{Digits, Unit};
use crate::solver::gsf::Board;
use crate::solver::gsf::advanced::Candidate;
use crate::solver::gsf::board::UNITS;
use crate::solver::gsf::unit_sums::{Seen, Sum, sum_units};

/// A set of digits, or a count, for each lane. A set of lanes is all ones in those.
pub type Masks<S> = <S as Simd>::u16s;

/// The digits of every cell and unit. The board's solved cells have none.
pub struct Store<S: Simd> {
    pub cells: [CellDigits<S>; 81],
    units: [UnitDigits<S>; 27],
}

pub struct CellDigits<S: Simd> {
    /// Those that are live on the board, less those that claims have removed.
    pub kept: Shared<Masks<S>>,
    placed: Shared<Masks<S>>,
    /// As the last scan found them.
    pub live: Shared<Masks<S>>,
}

struct UnitDigits<S: Simd> {
    /// Those that are not free, and those that stand in some cell.
    taken: Shared<Masks<S>>,
    placed: Shared<Masks<S>>,
    /// Those with several places.
    crowded: Shared<Masks<S>>,
}

/// An unsolved cell. It holds references, since an index costs more than the work.
pub struct OpenCell<'a, S: Simd> {
    pub digits: &'a CellDigits<S>,
    units: [&'a UnitDigits<S>; 3],
    /// Its triads in its row and in its column, as the claims number them.
    pub triads: [u8; 2],
    live_on_board: u16,
}

pub struct Grids<'a, S: Simd> {
    simd: S,
    pub store: &'a Store<S>,
    pub open: Vec<OpenCell<'a, S>>,
    /// The digits that the board leaves free in each unit.
    free: [u16; 27],
}

/// What a scan has met in each lane.
pub struct Scan<S: Simd> {
    /// Nonzero if a cell has no candidate, and if one has several.
    pub dead: Masks<S>,
    pub open: Masks<S>,
    /// The number of cells with one.
    pub forced: Masks<S>,
}

/// The digits that are placed at all, and those that are placed an odd number of times.
#[derive(Clone, Copy)]
struct Placed<S: Simd> {
    any: Masks<S>,
    odd: Masks<S>,
}

impl<S: Simd> Sum for Placed<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Placed { any: self.any | other.any, odd: self.odd ^ other.odd }
    }
}

impl<S: Simd> Store<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Store<S> {
        let none = || Shared::new(Masks::<S>::splat(simd, 0));
        Store {
            cells: std::array::from_fn(|_| CellDigits {
                kept: none(),
                placed: none(),
                live: none(),
            }),
            units: std::array::from_fn(|_| UnitDigits {
                taken: none(),
                placed: none(),
                crowded: none(),
            }),
        }
    }
}

impl<'a, S: Simd> Grids<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, board: &Board, store: &'a Store<S>) -> Self {
        let mut open = Vec::with_capacity(board.unsolved().len());
        for cell in board.unsolved() {
            let [row, column, block] = UNITS[cell.index()];
            let unit = |unit: Unit| &store.units[unit.index()];
            open.push(OpenCell {
                digits: &store.cells[cell.index()],
                units: [unit(row), unit(column), unit(block)],
                triads: super::claims::TRIADS[cell.index()],
                live_on_board: board.live_if_unsolved(cell).bits(),
            });
        }
        let free = std::array::from_fn(|unit| board.free(Unit::from_index(unit)).bits());
        Grids { simd, store, open, free }
    }

    #[inline(always)]
    pub fn none(&self) -> Masks<S> {
        Masks::<S>::splat(self.simd, 0)
    }

    #[inline(always)]
    pub fn all(&self) -> Masks<S> {
        !self.none()
    }

    /// Takes all lanes but those `kept` back to the board.
    #[inline(always)]
    pub fn reset(&self, kept: Masks<S>) {
        for &OpenCell { digits, live_on_board, .. } in &self.open {
            digits.placed.set(digits.placed.get() & kept);
            digits.kept.set(digits.kept.get() | (!kept & live_on_board));
        }
    }

    #[inline(always)]
    pub fn place(&self, lane: usize, Candidate { cell, digit }: Candidate) {
        let placed = &self.store.cells[cell.index()].placed;
        let is_lane = <Masks<S> as SimdBase<S>>::Mask::from_bitmask(self.simd, 1 << lane);
        placed.set(is_lane.select(self.none() | Digits::from(digit).bits(), placed.get()));
    }

    /// Finds the live digits, and places the naked singles.
    ///
    /// Quirk: a placement flips its digit, so one that is placed twice in a unit is free again.
    #[inline(always)]
    pub fn place_naked(&self) -> Scan<S> {
        let (Store { cells, units }, none) = (self.store, self.none());
        sum_units(
            #[inline(always)]
            |cell| Placed::<S> { any: cells[cell].placed.get(), odd: cells[cell].placed.get() },
            #[inline(always)]
            |unit, Placed { any, odd }| {
                units[unit].taken.set(odd);
                units[unit].placed.set(any);
            },
        );
        let (mut least, mut open, mut forced) = (self.all(), none, none);
        for &OpenCell { digits, units: [row, column, block], .. } in &self.open {
            let (placed, taken) =
                (digits.placed.get(), row.taken.get() | column.taken.get() | block.taken.get());
            let live = placed.simd_eq(0).select(digits.kept.get() & !taken, none);
            let surplus = live & (live - 1);
            let naked = surplus.simd_eq(0).select(live, none);
            digits.live.set(live);
            digits.placed.set(placed | naked);
            least = least.min(live | placed);
            open |= surplus;
            forced += naked.min(1);
        }
        Scan { dead: least.simd_eq(0).select(self.all(), none), open, forced }
    }

    /// Counts the places that the scan has found. Gives the digits that were then neither placed nor
    /// live in some unit.
    #[inline(always)]
    pub fn survey_units(&self) -> Masks<S> {
        let (Store { cells, units }, none, mut lacking) = (self.store, self.none(), self.none());
        sum_units(
            #[inline(always)]
            |cell| Seen { once: cells[cell].live.get(), twice: none },
            #[inline(always)]
            |unit, seen| {
                units[unit].crowded.set(seen.twice);
                lacking |= !(seen.once | units[unit].placed.get()) & self.free[unit];
            },
        );
        lacking
    }

    /// Places the hidden singles of some lanes, and gives their numbers.
    #[inline(always)]
    pub fn place_hidden(&self, lanes: Masks<S>) -> Masks<S> {
        let (none, mut moves) = (self.none(), self.none());
        for &OpenCell { digits, units: [row, column, block], .. } in &self.open {
            let crowded = row.crowded.get() & column.crowded.get() & block.crowded.get();
            let mut hidden = digits.live.get() & lanes & !crowded;
            if (hidden & (hidden - 1)).simd_ne(0).any_true() {
                // A cell takes the first of its digits by unit, then digit. The others count too.
                let offered = hidden;
                for unit in [column, row] {
                    let of_unit = offered & !unit.crowded.get();
                    hidden = of_unit.simd_eq(0).select(hidden, of_unit);
                }
                hidden &= none - hidden;
                moves += (offered ^ hidden).count_ones();
            }
            digits.placed.set(digits.placed.get() | hidden);
            moves += hidden.min(1);
        }
        moves
    }
}
