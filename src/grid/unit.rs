//! Rows, columns and boxes.

use super::set::{Members, bit_set};
use super::{Cell, Cells};

/// One of the 27 units: rows, then columns, then boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    Row,
    Column,
    Box,
}

static CELLS: [Cells; 27] = {
    let mut cells = [Cells::NONE; 27];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::from_index(index);
        let mut kind = 0;
        while kind < 3 {
            let unit = cell.units()[kind].index();
            cells[unit] = cells[unit].with(cell);
            kind += 1;
        }
        index += 1;
    }
    cells
};

impl Unit {
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Unit> + Clone {
        (0..27).map(Unit)
    }
    #[inline]
    pub const fn from_index(index: usize) -> Unit {
        debug_assert!(index < 27);
        Unit(index as u8)
    }
    #[inline]
    pub const fn row(number: usize) -> Unit {
        Unit::from_index(number)
    }
    #[inline]
    pub const fn column(number: usize) -> Unit {
        Unit::from_index(9 + number)
    }
    #[inline]
    pub const fn block(number: usize) -> Unit {
        Unit::from_index(18 + number)
    }
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
    /// Its number among the units of its kind, from 0.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() % 9
    }
    #[inline]
    pub const fn kind(self) -> UnitKind {
        match self.0 {
            0..9 => UnitKind::Row,
            9..18 => UnitKind::Column,
            _ => UnitKind::Box,
        }
    }
    #[inline]
    pub const fn cells(self) -> Cells {
        CELLS[self.index()]
    }
}

/// As in a message: `row 3`.
impl std::fmt::Display for Unit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let kind = match self.kind() {
            UnitKind::Row => "row",
            UnitKind::Column => "column",
            UnitKind::Box => "box",
        };
        write!(f, "{kind} {}", self.number() + 1)
    }
}

/// A set of units: bit `n` stands for unit `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Units(u32);
bit_set!(
    #[expect(dead_code, reason = "only Z has sets of units, and it needs few operations")]
    Units,
    Unit,
    u32,
    27
);
