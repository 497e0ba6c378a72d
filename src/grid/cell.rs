//! Cells and sets of them.

use super::Unit;
use super::set::{Members, bit_set};

/// A cell, numbered 0 to 80 row by row. Rows, columns and boxes count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

static PEERS: [Cells; 81] = {
    let mut peers = [Cells::NONE; 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::from_index(index);
        let [row, column, block] = cell.units();
        peers[index] = Cells(row.cells().0 | column.cells().0 | block.cells().0).without(cell);
        index += 1;
    }
    peers
};

impl Cell {
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..81).map(Cell)
    }
    #[inline]
    pub const fn from_index(index: usize) -> Cell {
        debug_assert!(index < 81);
        Cell(index as u8)
    }
    #[inline]
    pub const fn at(row: usize, column: usize) -> Cell {
        Cell::from_index(row * 9 + column)
    }
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
    #[inline]
    pub const fn row(self) -> usize {
        (self.0 / 9) as usize
    }
    #[inline]
    pub const fn column(self) -> usize {
        (self.0 % 9) as usize
    }
    /// The number of its box (`box` is a keyword).
    #[inline]
    pub const fn block(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }
    /// Its row, column and box.
    #[inline]
    pub const fn units(self) -> [Unit; 3] {
        [Unit::row(self.row()), Unit::column(self.column()), Unit::block(self.block())]
    }
    /// The 20 other cells of its units.
    #[inline]
    pub fn peers(self) -> Cells {
        PEERS[self.index()]
    }
}

/// As solvers write it: `r3c4`.
impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// A set of cells: bit `n` stands for cell `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(u128);
bit_set!(Cells, Cell, u128, 81);
