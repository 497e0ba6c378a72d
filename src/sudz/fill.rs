//! The fill that reader and writer both run, so that only its choices need be stored.
//!
//! A row is worked on in words with a four-bit field for each column. One word counts each
//! cell's candidates and another holds their exclusive or, so that placing a digit is a
//! subtraction, and a cell that is down to one candidate says which.

use crate::grid::Grid;

/// The order in which a row's digits are placed. The 9 takes what is left.
const DIGIT_ORDER: [u8; 8] = [2, 3, 4, 5, 6, 7, 8, 1];
const LAST_ROW: usize = 8;

/// The low bit of each column's field.
const ALL: u64 = 0x1_1111_1111;

/// A set of columns: the low bit of the field of each.
#[derive(Clone, Copy)]
pub struct Columns(u64);

impl Columns {
    /// In each field, how many members there are up to its column.
    #[inline]
    fn running_count(self) -> u64 {
        self.0.wrapping_mul(ALL)
    }

    #[inline]
    fn count(self) -> u32 {
        (self.running_count() >> 32 & 15) as u32
    }

    /// The bits that a choice among these columns takes.
    #[inline]
    pub fn choice_width(self) -> u32 {
        // A field for each count, from 0.
        // Quirk: the width fits the number of places, where one less would do.
        const WIDTH_BY_COUNT: u64 = 0x44_3333_2200;
        (WIDTH_BY_COUNT >> (4 * self.count()) & 15) as u32
    }

    /// The member that has `place` members before it.
    #[inline]
    pub fn nth(self, place: u32) -> Option<usize> {
        let differences = self.running_count() ^ (ALL * u64::from(place + 1));
        // Of the fields that borrow when 1 is taken from each, the first is the first that is 0.
        let zeros = differences.wrapping_sub(ALL) & !differences & ALL << 3;
        (place < self.count()).then(|| zeros.trailing_zeros() as usize / 4)
    }

    /// How many members come before `column`.
    #[inline]
    pub fn place_of(self, column: usize) -> u32 {
        (self.running_count() << 4 >> (4 * column) & 15) as u32
    }
}

/// Supplies the choices: from the file, or from the grid that is being written.
pub trait Chooser {
    /// The column that takes `value` in `row`, out of those `listed`.
    fn choose(&mut self, row: usize, value: u8, listed: Columns) -> Option<usize>;
}

/// Where each value can go in a row, given the rows above. The tables have 16 places so that any
/// field can index them.
#[derive(Clone, Copy)]
struct Room {
    /// The columns that lack the value.
    columns: [u64; 16],
    /// Those of them whose box lacks it too.
    cells: [u64; 16],
}

/// A second name for the 9. Quirk: a 9 that no pass has placed stays a candidate in its column
/// and box, so the passes see other room for it than there is. This name has the true room.
const TRUE_NINE: usize = 10;

impl Room {
    /// The room that is left below `row` once each value has its cell of `taken` there.
    #[inline(always)]
    fn narrow(&mut self, above: &Room, row: usize, taken: &[u64; 16]) {
        for (value, &cell) in taken[..=TRUE_NINE].iter().enumerate().skip(1) {
            // The first column of the cell's box.
            let firsts = (cell | cell >> 4 | cell >> 8) & 0x100_1001;
            self.columns[value] = above.columns[value] & !cell;
            self.cells[value] = above.cells[value] & !(firsts | firsts << 4 | firsts << 8);
        }
        if row % 3 == 2 {
            self.cells = self.columns;
        }
    }
}

/// The last grid filled, ready to be filled again from any cell on.
pub struct Fill {
    pub grid: Grid,
    /// The room in each row under the top band.
    rooms: [Room; 6],
}

impl Fill {
    /// A fill with the top band of `stem`, which can start right after its other cells.
    pub fn new(stem: &Grid) -> Fill {
        let mut room = Room { columns: [0; 16], cells: [0; 16] };
        room.columns[1..=9].fill(ALL);
        for (cell, &value) in stem.0[..27].iter().enumerate() {
            room.columns[usize::from(value & 15)] &= !(1 << (4 * (cell % 9)));
        }
        room.columns[TRUE_NINE] = room.columns[9];
        room.cells = room.columns;
        Fill { grid: *stem, rooms: [room; 6] }
    }

    /// Keeps the cells before `start` and fills the others. Fails if that gives no valid grid.
    #[inline]
    pub fn refill(&mut self, start: usize, chooser: &mut impl Chooser) -> Option<()> {
        let (first, mut kept) = (start / 9, start % 9);
        if first >= LAST_ROW {
            return Some(());
        }
        let room = &mut self.rooms[first - 3];
        (room.columns[9], room.cells[9]) = (room.columns[TRUE_NINE], room.cells[TRUE_NINE]);
        for number in first..LAST_ROW {
            let [room, below] = self.rooms.get_disjoint_mut([number - 3, number - 2]).ok()?;
            let values = &mut self.grid.0.as_chunks_mut().0[number];
            let mut taken = [0; 16];
            Row::new(number, room, &mut taken, values).fill(std::mem::take(&mut kept), chooser)?;
            if number + 1 < LAST_ROW {
                below.narrow(room, number, &taken);
            }
        }
        // Each column lacks one digit, so the last row has no choice.
        let (above, last) = self.grid.0.split_at_mut(9 * LAST_ROW);
        let mut lacking = [45; 9];
        for row in above.as_chunks::<9>().0 {
            for (lacking, value) in lacking.iter_mut().zip(row) {
                *lacking -= value;
            }
        }
        last.copy_from_slice(&lacking);
        Some(())
    }
}

/// A row that is being filled.
struct Row<'a> {
    number: usize,
    room: &'a Room,
    /// The cell of each value. One that has lost all its candidates gets a 0.
    taken: &'a mut [u64; 16],
    values: &'a mut [u8; 9],
    /// The empty cells.
    open: u64,
    /// For each column, how many candidates it has.
    counts: u64,
    /// For each column, the exclusive or of its candidates.
    names: u64,
    /// A bit for each value placed.
    placed: u32,
}

impl<'a> Row<'a> {
    #[inline(always)]
    fn new(
        number: usize,
        room: &'a Room,
        taken: &'a mut [u64; 16],
        values: &'a mut [u8; 9],
    ) -> Row<'a> {
        let counts = room.cells[1..=9].iter().sum();
        let names = (1..=9).fold(0, |names, value| names ^ (value * room.cells[value as usize]));
        Row { number, room, taken, values, open: ALL, counts, names, placed: 0 }
    }

    /// Fills the row after its first `kept` cells.
    #[inline(always)]
    fn fill(mut self, kept: usize, chooser: &mut impl Chooser) -> Option<()> {
        for column in 0..kept {
            self.place(self.values[column] & 15, column);
        }
        for value in DIGIT_ORDER {
            self.place_singles();
            if self.open == 0 {
                break;
            }
            if self.placed >> value & 1 == 0 {
                let listed = Columns(self.room.cells[usize::from(value)] & self.open);
                self.place(value, chooser.choose(self.number, value, listed)?);
            }
        }
        let nine = self.open | self.taken[9];
        *self.values.get_mut(nine.trailing_zeros() as usize / 4)? = 9;
        self.taken[TRUE_NINE] = nine;
        (self.taken[0] == 0 && nine & self.room.cells[TRUE_NINE] != 0).then_some(())
    }

    /// Passes once from left to right, and fills each cell that has one candidate by then.
    #[inline(always)]
    fn place_singles(&mut self) {
        let mut ahead = self.open;
        loop {
            // Adding 6 carries into the top bit of a field that holds 2 or more.
            let singles = !(self.counts + 6 * ALL) >> 3 & ahead;
            if singles == 0 {
                return;
            }
            let field = singles.trailing_zeros();
            ahead &= !(singles ^ (singles - 1));
            self.place((self.names >> field & 15) as u8, field as usize / 4);
        }
    }

    #[inline(always)]
    fn place(&mut self, value: u8, column: usize) {
        let (cell, cells) = (1 << (4 * column), self.room.cells[usize::from(value)]);
        self.open &= !cell;
        self.counts -= cells;
        self.names ^= cells * u64::from(value);
        self.placed |= 1 << value;
        self.values[column] = value;
        self.taken[usize::from(value)] = cell;
    }
}
