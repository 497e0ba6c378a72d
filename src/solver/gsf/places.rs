//! Where a digit can go in each unit, laid out so that one vector covers all 27 units.
//!
//! ```text
//! lane   0 ..  8   9 .. 17   18 .. 26   27 .. 31
//!         rows     columns     boxes     unused
//! bit n of a lane: the unit's n-th cell
//! ```

use crate::grid::{Cell, Cells, Digit, Unit, bits};
use fearless_simd::{mask16x32, prelude::*, u16x16, u16x32};

/// A set of cells, as seen from each unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Places(pub [u16; 32]);

/// The places of each digit.
pub type Table = [Places; 9];

/// A bit for each lane that is a row or a column.
pub const LINE_LANES: u64 = (1 << 18) - 1;

/// The places of a line that lie in each of its three boxes.
pub const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];

/// The cells of each unit, ascending.
static UNIT_CELLS: [[Cell; 16]; 32] = {
    let mut cells = [[Cell::from_index(0); 16]; 32];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::from_index(index);
        cells[cell.row()][cell.column()] = cell;
        cells[9 + cell.column()][cell.row()] = cell;
        cells[18 + cell.block()][place_in_block(cell)] = cell;
        index += 1;
    }
    cells
};

/// For each cell: the cell alone, and the cells of its three units.
static AROUND: [[Places; 2]; 81] = {
    let mut around = [[Places::NONE; 2]; 81];
    let mut index = 0;
    while index < 81 * 81 {
        let (cell, other) = (Cell::from_index(index / 81), Cell::from_index(index % 81));
        let [alone, seen] = &mut around[cell.index()];
        if cell.index() == other.index() {
            alone.insert(other);
        }
        if cell.row() == other.row()
            || cell.column() == other.column()
            || cell.block() == other.block()
        {
            seen.insert(other);
        }
        index += 1;
    }
    around
};

const fn place_in_block(cell: Cell) -> usize {
    cell.row() % 3 * 3 + cell.column() % 3
}

/// The cell at `place` of `unit`.
#[inline(always)]
pub fn cell_at(unit: Unit, place: u32) -> Cell {
    UNIT_CELLS[unit.index() % 32][place as usize % 16]
}

/// The cells at a set of places of `unit`, ascending.
#[inline]
pub fn cells_at(unit: Unit, places: u16) -> impl Iterator<Item = Cell> {
    bits(places.into()).map(move |place| cell_at(unit, place as u32))
}

/// The number of places in a set, by table: the baseline processor has no instruction for it.
#[inline(always)]
pub fn count(places: u16) -> u8 {
    static COUNTS: [u8; 512] = {
        let mut counts = [0; 512];
        let mut set = 0;
        while set < 512 {
            counts[set] = set.count_ones() as u8;
            set += 1;
        }
        counts
    };
    COUNTS[usize::from(places) % 512]
}

/// The places of each digit in one unit.
#[inline]
pub fn unit_places(table: &Table, unit: Unit) -> [u16; 9] {
    std::array::from_fn(|digit| table[digit].of(unit))
}

/// The digits with the places of each.
pub fn by_digit(table: &Table) -> impl Iterator<Item = (Digit, &Places)> {
    Digit::all().zip(table)
}

impl Places {
    pub const NONE: Places = Places([0; 32]);
    pub const ALL: Places = {
        let mut all = Places::NONE;
        let mut index = 0;
        while index < 81 {
            all.insert(Cell::from_index(index));
            index += 1;
        }
        all
    };

    const fn insert(&mut self, cell: Cell) {
        self.0[cell.row()] |= 1 << cell.column();
        self.0[9 + cell.column()] |= 1 << cell.row();
        self.0[18 + cell.block()] |= 1 << place_in_block(cell);
    }

    pub fn from_cells(cells: Cells) -> Places {
        cells.iter().fold(Places::NONE, |mut places, cell| {
            places.insert(cell);
            places
        })
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[..16].iter().fold(0, |any, lane| any | lane) == 0
    }

    #[inline(always)]
    pub fn of(&self, unit: Unit) -> u16 {
        self.0[unit.index() % 32]
    }

    #[inline(always)]
    pub fn cells(&self) -> Cells {
        // Seven rows are as many as fit a machine word.
        let join = |rows: &[u16]| rows.iter().rfold(0, |bits, &row| bits << 9 | u64::from(row));
        Cells::from_bits(u128::from(join(&self.0[..7])) | u128::from(join(&self.0[7..9])) << 63)
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) {
        self.subtract(&AROUND[cell.index()][0]);
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell) {
        for (lane, added) in self.0.iter_mut().zip(&AROUND[cell.index()][0].0) {
            *lane |= added;
        }
    }

    /// Removes the cells of the three units of `cell`.
    #[inline(always)]
    pub fn remove_around(&mut self, cell: Cell) {
        self.subtract(&AROUND[cell.index()][1]);
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Places) {
        for lane in 0..32 {
            self.0[lane] &= !other.0[lane];
        }
    }

    #[inline(always)]
    pub fn and(&self, other: &Places) -> Places {
        let mut both = *self;
        for lane in 0..32 {
            both.0[lane] &= other.0[lane];
        }
        both
    }

    #[inline(always)]
    pub fn vector<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::from_slice(simd, &self.0)
    }

    /// The number of places in each unit, but 0 for a line that has them all in one box.
    #[inline(always)]
    pub fn spanning_counts<S: Simd>(&self, simd: S) -> u16x32<S> {
        let (places, [first, second, third]) = (self.vector(simd), THIRDS);
        let outside = (places & !first).min(places & !second).min(places & !third);
        let is_confined = mask16x32::from_bitmask(simd, LINE_LANES) & outside.simd_eq(0);
        is_confined.select(u16x32::splat(simd, 0), places.count_ones())
    }

    /// The first 16 lanes, which hold the rows.
    #[inline(always)]
    pub fn row_vector<S: Simd>(&self, simd: S) -> u16x16<S> {
        u16x16::from_slice(simd, &self.0[..16])
    }
}
