//! The candidates of a board, numbered for the trials that run in parallel.
//!
//! A candidate belongs to four *sets*, each of which must have exactly one true member: the
//! candidates of its cell, and those of its digit in its row, column and box. There are as many
//! sets of each kind as there are unsolved cells.

use super::list::cell_trials;
use crate::grid::{Cell, Digit, Unit, bits};
use crate::solver::gsf::Board;
use crate::solver::gsf::board::UNITS;
use crate::solver::gsf::places::{LINE_LANES, Places, THIRDS, cells_at};
use fearless_simd::prelude::*;

pub const MOST_CANDIDATES: usize = 255;
pub const MOST_SETS: usize = 64;

/// Candidates are numbered by digit, and then by cell.
pub struct Candidates {
    /// For each kind of set, the number of each candidate's set. The cells come first.
    pub sets: [[u8; 256]; 4],
    pub cells: [Cell; 256],
    /// The number of each digit's first candidate, and the number of candidates.
    pub starts: [usize; 10],
    pub set_count: usize,
    /// The candidates that are tried, ascending.
    tried: [u8; 256],
    tried_count: usize,
}

/// The units where a digit is live, and those that put its two candidates on trial.
struct Spread {
    units: u32,
    pairs: u32,
    triple_count: usize,
}

impl Candidates {
    pub const NONE: Candidates = Candidates {
        sets: [[0; 256]; 4],
        cells: [Cell::from_index(0); 256],
        starts: [0; 10],
        set_count: 0,
        tried: [0; 256],
        tried_count: 0,
    };

    pub fn count(&self) -> usize {
        self.starts[9]
    }

    pub fn tried(&self) -> &[u8] {
        &self.tried[..self.tried_count]
    }

    /// The number of a candidate.
    #[inline]
    pub fn number(&self, cell: Cell, digit: Digit) -> usize {
        let range = self.starts[digit.index()]..self.starts[digit.index() + 1];
        range.start + self.cells[range].partition_point(|&other| other < cell)
    }

    /// The other candidate of the same cell, if taking `number` away places that at once.
    #[inline(always)]
    pub fn forced_by(&self, board: &Board, number: usize) -> Option<usize> {
        let cell = self.cells[number];
        let own = board.own(cell);
        if own.len() != 2 {
            return None;
        }
        own.iter().map(|digit| self.number(cell, digit)).find(|&other| other != number)
    }

    /// Numbers the candidates. Fails if there are too many, or if a cell has under two or a digit
    /// no place in a unit: a trial could then bring to life a digit that has no number.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, board: &Board) -> Option<()> {
        let (mut cell_sets, mut on_trial) = ([0; 81], [false; 81]);
        let (mut total, mut with_two, mut with_three) = (0, 0, 0);
        for cell in board.unsolved() {
            let width = board.live_if_unsolved(cell).len();
            if width < 2 {
                return None;
            }
            (cell_sets[cell.index()], on_trial[cell.index()]) = (self.set_count as u8, width == 2);
            self.set_count += 1;
            total += width;
            with_two += usize::from(width == 2);
            with_three += usize::from(width == 3);
        }
        if total > MOST_CANDIDATES || self.set_count > MOST_SETS || board.clashes() > 0 {
            return None;
        }
        let (mut first_sets, mut triples) = ([0; 3], 0);
        for (digit, places) in board.table().iter().enumerate() {
            let spread = Spread::of(simd, places);
            self.add_digit(digit, places, &spread, first_sets, (&cell_sets, &on_trial));
            for (kind, first) in first_sets.iter_mut().enumerate() {
                *first += (spread.units >> (9 * kind) & 0x1ff).count_ones();
            }
            triples += spread.triple_count;
        }
        // Only then does `cell_trials` write cells with three candidates over those with two.
        if 3 * (with_three + triples) < 2 * with_two {
            self.retry_overwritten(simd, board, triples);
        }
        (first_sets == [self.set_count as u32; 3]).then_some(())
    }

    #[inline(always)]
    fn add_digit(
        &mut self,
        digit: usize,
        places: &Places,
        spread: &Spread,
        first_sets: [u32; 3],
        (cell_sets, on_trial): (&[u8; 81], &[bool; 81]),
    ) {
        let mut unit_sets = [0; 32];
        for (unit, set) in unit_sets.iter_mut().enumerate().take(27) {
            let earlier = (1 << unit) - (1 << (unit / 9 * 9));
            *set = (first_sets[unit / 9] + (spread.units & earlier).count_ones()) as u8;
        }
        let (mut number, mut tried) = (self.starts[digit], self.tried_count);
        for cell in places.cells() {
            let mut units = 0;
            self.cells[number % 256] = cell;
            self.sets[0][number % 256] = cell_sets[cell.index()];
            for (sets, unit) in self.sets[1..].iter_mut().zip(UNITS[cell.index()]) {
                sets[number % 256] = unit_sets[unit.index() % 32];
                units |= spread.pairs >> unit.index();
            }
            self.tried[tried % 256] = number as u8;
            tried += usize::from(on_trial[cell.index()] | (units & 1 != 0));
            number += 1;
        }
        (self.starts[digit + 1], self.tried_count) = (number, tried);
    }

    /// Chooses the trials anew for a board on which the list of the cells' trials is overwritten.
    #[inline(always)]
    fn retry_overwritten<S: Simd>(&mut self, simd: S, board: &Board, triples: usize) {
        let mut chosen = [false; 256];
        for (cell, digit) in cell_trials(board, triples) {
            chosen[self.number(cell, digit)] = true;
        }
        for (digit, places) in Digit::all().zip(&board.table()) {
            for unit in bits(Spread::of(simd, places).pairs.into()).map(Unit::from_index) {
                for cell in cells_at(unit, places.of(unit)) {
                    chosen[self.number(cell, digit)] = true;
                }
            }
        }
        self.tried_count = 0;
        for number in (0..self.count()).filter(|&number| chosen[number]) {
            self.tried[self.tried_count] = number as u8;
            self.tried_count += 1;
        }
    }
}

impl Spread {
    #[inline(always)]
    fn of<S: Simd>(simd: S, places: &Places) -> Spread {
        let places = places.vector(simd);
        let mut in_one_box = 0;
        for third in THIRDS {
            in_one_box |= (places & !third).simd_eq(0).to_bitmask() & LINE_LANES;
        }
        let counts = places.count_ones();
        Spread {
            units: places.simd_ne(0).to_bitmask() as u32,
            pairs: (counts.simd_eq(2).to_bitmask() & !in_one_box) as u32,
            triple_count: (counts.simd_eq(3).to_bitmask() & !in_one_box).count_ones() as usize,
        }
    }
}
