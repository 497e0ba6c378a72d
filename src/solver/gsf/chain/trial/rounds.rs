//! Rounds of singles on many copies of a board, one in each byte (*lane*) of a vector.

use super::packing::Packing;
use crate::grid::{Cell, Unit};
use crate::solver::gsf::Board;
use crate::solver::gsf::board::UNITS;
use crate::solver::gsf::unit_sums::{Parity, Seen, sum_units};
use fearless_simd::prelude::*;
use std::cell::Cell as Shared;

pub type Bytes<S> = <S as Simd>::u8s;

/// The digits of one plane in every cell and unit. The board's solved cells have none.
#[derive(Clone, Copy)]
struct Plane<'a, S: Simd> {
    cells: &'a [CellDigits<S>; 81],
    units: &'a [UnitDigits<S>; 27],
}

pub struct CellDigits<S: Simd> {
    pub placed: Shared<Bytes<S>>,
    /// As they were when the last round began.
    pub live: Shared<Bytes<S>>,
}

pub struct UnitDigits<S: Simd> {
    /// Those that the lane has placed.
    taken: Shared<Bytes<S>>,
    /// Those with several places. In the second plane, the number of places.
    crowded: Shared<Bytes<S>>,
}

/// An unsolved cell in one plane. It holds references, since an index costs more than the work.
pub struct Part<'a, S: Simd> {
    /// The digits that are live on the board, less the one that the lane's trial takes away.
    pub kept: Bytes<S>,
    pub digits: &'a CellDigits<S>,
    units: [&'a UnitDigits<S>; 3],
}

/// An unsolved cell with its `N` planes.
pub type OpenCell<'a, S, const N: usize> = (Cell, [Part<'a, S>; N]);

/// The copies of one board.
pub struct Rounds<'a, S: Simd> {
    simd: S,
    packing: Packing,
    planes: [Plane<'a, S>; 2],
    /// The second is left out if the board has placed the extra digit everywhere.
    plane_count: usize,
    /// By plane: the digits that the board leaves free in each unit.
    free: [[u8; 27]; 2],
    pub narrow: Vec<OpenCell<'a, S, 1>>,
    pub wide: Vec<OpenCell<'a, S, 2>>,
}

impl<S: Simd> CellDigits<S> {
    #[inline(always)]
    pub fn new(none: Bytes<S>) -> Self {
        CellDigits { placed: none.into(), live: none.into() }
    }
}

impl<S: Simd> UnitDigits<S> {
    #[inline(always)]
    pub fn new(none: Bytes<S>) -> Self {
        UnitDigits { taken: none.into(), crowded: none.into() }
    }
}

impl<'a, S: Simd> Plane<'a, S> {
    #[inline(always)]
    fn part(&self, cell: Cell, kept: Bytes<S>) -> Part<'a, S> {
        let [row, column, block] = UNITS[cell.index()];
        let unit = |unit: Unit| &self.units[unit.index()];
        Part {
            kept,
            digits: &self.cells[cell.index()],
            units: [unit(row), unit(column), unit(block)],
        }
    }
}

/// Nonzero in the lanes where the planes of a cell hold several digits between them.
#[inline(always)]
pub fn surplus<S: Simd, const N: usize>(digits: [Bytes<S>; N]) -> Bytes<S> {
    let of_first = digits[0] & (digits[0] - 1);
    if N == 1 { of_first } else { of_first | digits[0].min(digits[N - 1]) }
}

impl<'a, S: Simd> Rounds<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        board: &Board,
        packing: Packing,
        cells: &'a [CellDigits<S>; 2 * 81],
        units: &'a [UnitDigits<S>; 2 * 27],
    ) -> Self {
        let plane =
            |at: usize| Plane { cells: &cells.as_chunks().0[at], units: &units.as_chunks().0[at] };
        let (none, [first, second]) = (Bytes::<S>::splat(simd, 0), [plane(0), plane(1)]);
        let narrow_cells = board.unsolved() - packing.wide;
        let mut narrow = Vec::with_capacity(narrow_cells.len());
        for cell in narrow_cells {
            narrow.push((cell, [first.part(cell, none)]));
        }
        let mut wide = Vec::with_capacity(packing.wide.len());
        for cell in packing.wide {
            wide.push((cell, [first.part(cell, none), second.part(cell, none)]));
        }
        let mut free = [[0; 27]; 2];
        for unit in Unit::all() {
            [free[0][unit.index()], free[1][unit.index()]] = packing.pack(board.free(unit));
        }
        let plane_count = if free[1] == [0; 27] { 1 } else { 2 };
        Rounds { simd, packing, planes: [first, second], plane_count, free, narrow, wide }
    }

    #[inline(always)]
    fn none(&self) -> Bytes<S> {
        Bytes::<S>::splat(self.simd, 0)
    }

    /// Starts a round, and places the naked singles. The result is nonzero in the lanes that had one.
    #[inline(always)]
    pub fn make_naked(&self) -> Bytes<S> {
        self.find_taken();
        self.place_naked(&self.narrow) | self.place_naked(&self.wide)
    }

    /// Ends a round with the hidden singles of the lanes where `naked` is 0. The result is nonzero
    /// in the lanes that have had a move of either kind.
    #[inline(always)]
    pub fn make_hidden(&self, naked: Bytes<S>) -> Bytes<S> {
        self.find_crowded();
        let waiting = naked.simd_eq(0).select(!self.none(), self.none());
        naked | self.place_hidden(&self.narrow, waiting) | self.place_hidden(&self.wide, waiting)
    }

    /// Quirk: a placement flips its digit, so one that is placed twice in a unit is free again.
    #[inline(always)]
    fn find_taken(&self) {
        let Plane { cells, units } = self.planes[0];
        sum_units(
            #[inline(always)]
            |cell| Parity(cells[cell].placed.get()),
            #[inline(always)]
            |unit, Parity(taken)| units[unit].taken.set(taken),
        );
        // The second plane has so few cells that it pays to go from them to their units.
        self.for_extra_units(
            #[inline(always)]
            |unit, _| unit.taken.set(self.none()),
        );
        self.for_extra_units(
            #[inline(always)]
            |unit, cell| unit.taken.set(unit.taken.get() ^ cell.placed.get()),
        );
    }

    #[inline(always)]
    fn find_crowded(&self) {
        let (Plane { cells, units }, none) = (self.planes[0], self.none());
        sum_units(
            #[inline(always)]
            |cell| Seen { once: cells[cell].live.get(), twice: none },
            #[inline(always)]
            |unit, seen| units[unit].crowded.set(seen.twice),
        );
        // There the one digit is the lowest bit, so its places can be added up.
        self.for_extra_units(
            #[inline(always)]
            |unit, _| unit.crowded.set(none),
        );
        self.for_extra_units(
            #[inline(always)]
            |unit, cell| unit.crowded.set(unit.crowded.get() + cell.live.get()),
        );
    }

    /// Visits each unit of each wide cell, in the second plane.
    #[inline(always)]
    fn for_extra_units(&self, visit: impl Fn(&UnitDigits<S>, &CellDigits<S>)) {
        for &(_, [_, Part { digits, units, .. }]) in &self.wide {
            for unit in units {
                visit(unit, digits);
            }
        }
    }

    /// The lanes in which some digit is neither placed nor live in a unit.
    #[inline(always)]
    pub fn lacking(&self) -> u64 {
        let (none, mut lacking) = (self.none(), self.none());
        for (&Plane { cells, .. }, free) in self.planes[..self.plane_count].iter().zip(&self.free) {
            sum_units(
                #[inline(always)]
                |cell| Seen {
                    once: cells[cell].live.get() | cells[cell].placed.get(),
                    twice: none,
                },
                #[inline(always)]
                |unit, seen| lacking |= !seen.once & free[unit],
            );
        }
        lacking.simd_ne(0).to_bitmask()
    }

    #[inline(always)]
    fn place_naked<const N: usize>(&self, cells: &[OpenCell<S, N>]) -> Bytes<S> {
        let (none, mut moves) = (self.none(), self.none());
        for (_, parts) in cells {
            let is_unsolved =
                (parts[0].digits.placed.get() | parts[N - 1].digits.placed.get()).simd_eq(0);
            let mut live = [none; N];
            for (live, Part { kept, units: [row, column, block], .. }) in live.iter_mut().zip(parts)
            {
                let taken = row.taken.get() | column.taken.get() | block.taken.get();
                *live = is_unsolved.select(*kept & !taken, none);
            }
            let is_single = surplus::<S, N>(live).simd_eq(0);
            for (live, &Part { digits, .. }) in live.into_iter().zip(parts) {
                let naked = is_single.select(live, none);
                digits.placed.set(digits.placed.get() | naked);
                digits.live.set(live);
                moves |= naked;
            }
        }
        moves
    }

    #[inline(always)]
    fn place_hidden<const N: usize>(&self, cells: &[OpenCell<S, N>], lanes: Bytes<S>) -> Bytes<S> {
        let mut moves = self.none();
        for (_, parts) in cells {
            for (hidden, &Part { digits, .. }) in self.first_hidden(parts).into_iter().zip(parts) {
                digits.placed.set(digits.placed.get() | (hidden & lanes));
                moves |= hidden;
            }
        }
        moves
    }

    /// The hidden single of a cell. Among several, a row's beats a column's, which beats a box's,
    /// and then the lowest digit wins.
    #[inline(always)]
    fn first_hidden<const N: usize>(&self, parts: &[Part<S>; N]) -> [Bytes<S>; N] {
        let (none, mut best) = (self.none(), [self.none(); N]);
        for kind in 0..3 {
            let has_none = (best[0] | best[N - 1]).simd_eq(0);
            for (at, (best, part)) in best.iter_mut().zip(parts).enumerate() {
                let crowded = part.units[kind].crowded.get();
                let lone =
                    if at == 0 { !crowded } else { crowded.simd_eq(1).select(crowded, none) };
                *best |= has_none.select(part.digits.live.get() & lone, none);
            }
        }
        if N == 2 {
            best[N - 1] = (best[0] & self.packing.below_extra).simd_eq(0).select(best[N - 1], none);
            best[0] = best[N - 1].simd_eq(0).select(best[0], none);
        }
        best[0] &= none - best[0];
        best
    }
}
