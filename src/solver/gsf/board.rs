//! The grid that the engine works on.

use super::Fault;
use super::places::{Places, Table, by_digit};
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle, Unit};

/// The cells of a puzzle as the solver has cut them down, and where each digit can still go.
///
/// A candidate mask per cell would not give the original's counts. There a cell is placed when
/// its *own* set has one digit left, and placing a digit leaves the own sets of its peers alone.
/// A cell's *live* digits are its own digits that are *free* in its three units.
#[derive(Clone, Debug)]
pub struct Board {
    /// Where each digit is live; but solved cells are masked out only on reading, which makes a
    /// placement two vector operations.
    unblocked: Table,
    unsolved: Places,
    own: [Digits; 81],
    /// By unit, with room to spare so that no index needs checking.
    free: [Digits; 32],
    /// How often a digit was placed in a unit where it was not free.
    clashes: u32,
}

/// The row, column and box of each cell.
pub(super) static UNITS: [[Unit; 3]; 81] = {
    let mut units = [[Unit::row(0); 3]; 81];
    let mut index = 0;
    while index < 81 {
        units[index] = Cell::from_index(index).units();
        index += 1;
    }
    units
};

impl Board {
    const EMPTY: Board = Board {
        unblocked: [Places::ALL; 9],
        unsolved: Places::ALL,
        own: [Digits::ALL; 81],
        free: [Digits::ALL; 32],
        clashes: 0,
    };

    pub fn new(puzzle: &Puzzle) -> Board {
        let mut board = Board::EMPTY;
        if puzzle.has_pencilmarks() {
            for (cell, own) in Cell::all().zip(puzzle.own_sets()) {
                board.keep(cell, own);
            }
        } else {
            for (cell, digit) in puzzle.clues().filled() {
                board.place_open(cell, digit);
            }
        }
        board
    }

    /// The board of own sets among which no digit stands twice in a unit.
    #[inline(always)]
    pub(super) fn from_sound_sets(own: &[Digits; 81]) -> Board {
        let (mut board, grid) = (Board::EMPTY, grid_of(own));
        for (cell, digit) in grid.filled() {
            board.place_live(cell, digit);
        }
        let cut = Grid(own.map(|set| u8::from(set != Digits::ALL))).pattern();
        for cell in board.unsolved() & cut {
            board.keep(cell, own[cell.index()]);
        }
        board
    }

    /// The clues of an exemplar are marks, not digits: they take nothing from their units.
    #[cold]
    pub(super) fn free_all(&mut self) {
        self.free = Board::EMPTY.free;
        Digit::all().for_each(|digit| self.recount(digit));
    }

    #[inline(always)]
    pub fn own(&self, cell: Cell) -> Digits {
        self.own[cell.index()]
    }

    pub fn own_sets(&self) -> &[Digits; 81] {
        &self.own
    }

    #[inline(always)]
    pub fn free(&self, unit: Unit) -> Digits {
        self.free[unit.index() % 32]
    }

    #[inline(always)]
    fn free_around(&self, cell: Cell) -> Digits {
        let [row, column, block] = UNITS[cell.index()];
        self.free(row) & self.free(column) & self.free(block)
    }

    #[inline(always)]
    pub fn is_solved(&self, cell: Cell) -> bool {
        self.own(cell).bits().is_power_of_two()
    }

    /// The candidates of a cell: none if it is solved.
    #[inline(always)]
    pub fn live(&self, cell: Cell) -> Digits {
        if self.is_solved(cell) { Digits::NONE } else { self.live_if_unsolved(cell) }
    }

    #[inline(always)]
    pub(super) fn live_if_unsolved(&self, cell: Cell) -> Digits {
        self.own(cell) & self.free_around(cell)
    }

    #[inline]
    pub fn unsolved(&self) -> Cells {
        self.unsolved.cells()
    }

    #[inline(always)]
    pub(super) fn unsolved_places(&self) -> &Places {
        &self.unsolved
    }

    /// The places of each digit, mixed with some solved cells.
    #[inline(always)]
    pub(super) fn unblocked(&self) -> &Table {
        &self.unblocked
    }

    /// Where each digit is live.
    #[inline(always)]
    pub(super) fn table(&self) -> Table {
        let mut table = self.unblocked;
        for places in &mut table {
            *places = places.and(&self.unsolved);
        }
        table
    }

    /// Where a digit is live in a unit: bit n is the unit's n-th cell.
    #[inline]
    pub fn places(&self, digit: Digit, unit: Unit) -> u16 {
        self.unblocked[digit.index()].of(unit) & self.unsolved.of(unit)
    }

    /// The cells where a digit is live.
    #[inline]
    pub fn cells_of(&self, digit: Digit) -> Cells {
        self.unblocked[digit.index()].and(&self.unsolved).cells()
    }

    /// The cells solved with a digit.
    pub fn placed(&self, digit: Digit) -> Cells {
        let has_it = |own: &Digits| u8::from(*own == digit.into());
        Grid(self.own.each_ref().map(has_it)).pattern()
    }

    /// Grows whenever a placement may have brought candidates back to life.
    #[inline(always)]
    pub(super) fn clashes(&self) -> u32 {
        self.clashes
    }

    /// The solved cells.
    pub fn grid(&self) -> Grid {
        grid_of(&self.own)
    }

    pub fn puzzle(&self) -> Puzzle {
        Puzzle::from_own_sets(self.own)
    }

    /// Cuts a cell's own set down to `digits`. Returns the digit, if that places it.
    #[inline]
    pub fn keep(&mut self, cell: Cell, digits: Digits) -> Option<Digit> {
        let (own, kept) = (self.own(cell), self.own(cell) & digits);
        if kept == own {
            return None;
        }
        if let Some(digit) = kept.single() {
            self.place_open(cell, digit);
            return Some(digit);
        }
        if self.is_solved(cell) {
            self.empty_solved(cell);
        }
        self.own[cell.index()] = kept;
        for digit in own - kept {
            self.unblocked[digit.index()].remove(cell);
        }
        None
    }

    #[inline]
    pub fn place(&mut self, cell: Cell, digit: Digit) {
        self.keep(cell, digit.into());
    }

    /// Places one of the own digits of an unsolved cell.
    #[inline(always)]
    fn place_open(&mut self, cell: Cell, digit: Digit) {
        let was_free = self.free_around(cell).contains(digit);
        self.place_live(cell, digit);
        if !was_free {
            self.recount(digit);
        }
    }

    /// Places a digit that is live in the cell.
    #[inline(always)]
    pub(super) fn place_live(&mut self, cell: Cell, digit: Digit) {
        self.own[cell.index()] = digit.into();
        // Quirk: the digit is flipped, so placing it twice in a unit frees it there again.
        for unit in UNITS[cell.index()] {
            self.free[unit.index() % 32] ^= digit.into();
        }
        self.unsolved.remove(cell);
        self.unblocked[digit.index()].remove_around(cell);
    }

    /// Finds the places of a digit anew, after it was placed twice in a unit.
    #[cold]
    fn recount(&mut self, digit: Digit) {
        let live = self.unsolved().iter().filter(|&cell| self.live(cell).contains(digit));
        self.unblocked[digit.index()] = Places::from_cells(live.collect());
        self.clashes += 1;
    }

    /// A solved cell that loses its digit is unsolved again, with no candidate.
    #[cold]
    fn empty_solved(&mut self, cell: Cell) {
        self.unsolved = Places::from_cells(self.unsolved().with(cell));
        self.unblocked.iter_mut().for_each(|unblocked| unblocked.remove(cell));
        self.clashes += 1;
    }

    /// The sum of the live counts of all cells.
    pub fn candidate_count(&self) -> u32 {
        Digit::all().map(|digit| self.cells_of(digit).len() as u32).sum()
    }

    /// The first unit in which some digit is neither placed nor live.
    pub fn lacking_unit(&self) -> Option<Unit> {
        let mut live = [0; 32];
        for (digit, places) in by_digit(&self.table()) {
            for (digits, &lane) in live.iter_mut().zip(&places.0) {
                *digits |= u16::from(lane != 0) << digit.index();
            }
        }
        let placed = |unit: Unit| match self.clashes {
            0 => !self.free(unit),
            _ => unit.cells().iter().filter_map(|cell| self.own(cell).single()).collect(),
        };
        Unit::all()
            .find(|&unit| Digits::from_bits(live[unit.index()]) | placed(unit) != Digits::ALL)
    }

    /// What is wrong with a board that has no open cell.
    pub(super) fn fault_when_full(&self) -> Option<Fault> {
        let (cell, left) = if self.clashes > 0 { replay(&self.own)? } else { return None };
        Some(match self.own(cell).single() {
            Some(digit) => Fault::Repeat { cell, digit, left },
            None => Fault::EmptyCell(cell),
        })
    }
}

/// The cells that have one own digit.
pub(super) fn grid_of(own: &[Digits; 81]) -> Grid {
    let mut grid = Grid::EMPTY;
    for (value, own) in grid.0.iter_mut().zip(own) {
        // Each mask has the digits with one bit of the value. Unlike a bit scan, this vectorizes.
        let has = |digits: u16| u8::from(own.bits() & digits != 0);
        let digit = has(0o525) + 2 * has(0o146) + 4 * has(0o170) + 8 * has(0o600);
        *value = if own.bits() & own.bits().wrapping_sub(1) == 0 { digit } else { 0 };
    }
    grid
}

/// Goes through the cells as if placing them anew, and returns the first that its earlier
/// peers leave none of its own digits, with the digits that they do leave.
pub(super) fn replay(own: &[Digits; 81]) -> Option<(Cell, Digits)> {
    let mut free = [Digits::ALL; 27];
    for cell in Cell::all() {
        let units = UNITS[cell.index()];
        let left = units.iter().fold(Digits::ALL, |left, unit| left & free[unit.index()]);
        match own[cell.index()] & left {
            Digits::NONE => return Some((cell, left)),
            only if only.len() == 1 => units.iter().for_each(|unit| free[unit.index()] -= only),
            _ => {}
        }
    }
    None
}
