//! Filled boxes, and how two boxes of a band relate whatever their digits are called.
//!
//! Call each digit by its cell in the band's first box. Another box is then known, up to the
//! order of its columns, by its *row class* (which digits lie one row lower than in the first
//! box: 56 ways) and its *column class* (how its three rows line up in columns: 36 ways).

use crate::grid::Grid;
use crate::grid::geometry::ORDERS_OF_3;

pub const ROW_CLASSES: usize = 56;
pub const COLUMN_CLASSES: usize = 36;

/// The six orders of three values, ascending if the values are.
pub fn arrangements(values: [u8; 3]) -> [[u8; 3]; 6] {
    ORDERS_OF_3.map(|order| order.map(|at| values[usize::from(at)]))
}

/// The first eight values of a row, which settle the ninth, as a number that keeps their order.
#[inline(always)]
pub fn row_code(value: impl Fn(usize) -> u8) -> u32 {
    (0..8).fold(0, |code, column| code << 4 | u32::from(value(column)))
}

/// The values of a filled box, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(pub [u8; 9]);

impl Block {
    /// The boxes of three rows of values.
    #[inline]
    fn of_band(rows: &[u8; 27]) -> [Block; 3] {
        std::array::from_fn(|stack| {
            Block(std::array::from_fn(|cell| rows[cell / 3 * 9 + stack * 3 + cell % 3]))
        })
    }

    /// The three rows of a band's boxes.
    #[inline]
    pub fn joined(band: [Block; 3]) -> [u8; 27] {
        let mut rows = [0; 27];
        for (stack, block) in band.iter().enumerate() {
            block.write(stack, &mut rows);
        }
        rows
    }

    /// Puts this box into the three rows of a band.
    #[inline]
    pub fn write(&self, stack: usize, rows: &mut [u8; 27]) {
        for (row, cells) in self.0.as_chunks::<3>().0.iter().enumerate() {
            rows.as_chunks_mut().0[3 * row + stack] = *cells;
        }
    }

    /// The boxes of the three bands, then those of the three stacks, transposed.
    #[inline]
    pub fn of_chutes(grid: &Grid) -> [[Block; 3]; 6] {
        let rows = grid.0.as_chunks::<27>().0;
        let [top, middle, bottom] = [0, 1, 2].map(|band| Block::of_band(&rows[band]));
        let stack = |at: usize| [top[at], middle[at], bottom[at]].map(Block::transposed);
        [top, middle, bottom, stack(0), stack(1), stack(2)]
    }

    #[inline]
    pub fn transposed(self) -> Block {
        Block(std::array::from_fn(|cell| self.0[cell % 3 * 3 + cell / 3]))
    }

    /// This box with its rows and columns in other orders.
    #[inline]
    pub fn reordered(self, rows: [u8; 3], columns: [u8; 3]) -> Block {
        Block(std::array::from_fn(|cell| {
            self.0[usize::from(rows[cell / 3] * 3 + columns[cell % 3])]
        }))
    }

    /// A box of each row class: up to the order within rows, all that can share a band with this.
    pub fn row_successors(self) -> impl Iterator<Item = Block> {
        (0..512).filter(|&lower| is_row_class(lower)).map(move |lower| {
            let mut cells: [usize; 9] = std::array::from_fn(|cell| cell);
            cells.sort_unstable_by_key(|cell| (cell / 3 + 2 - (lower >> cell & 1)) % 3);
            Block(cells.map(|cell| self.0[cell]))
        })
    }

    /// The 216 boxes with the same values in each column.
    pub fn column_shuffles(self) -> impl Iterator<Item = Block> {
        let orders = [0, 1, 2].map(|column| arrangements(self.transposed().row(column)));
        (0..216).map(move |case| {
            let columns = [orders[0][case / 36], orders[1][case / 6 % 6], orders[2][case % 6]];
            Block(std::array::from_fn(|cell| columns[cell % 3][cell / 3]))
        })
    }

    #[inline]
    pub fn row(self, row: usize) -> [u8; 3] {
        self.0.as_chunks().0[row]
    }

    #[inline]
    pub fn has_sorted_rows(self) -> bool {
        self.0[0] < self.0[3] && self.0[3] < self.0[6]
    }

    /// Ten bits for each row, in which bit `v` stands for value `v`. Boxes that can share a band
    /// have no bit in common.
    #[inline]
    pub fn row_bits(self) -> u32 {
        self.row_sets().into_iter().fold(0, |bits, set| bits << 10 | u32::from(set))
    }

    #[inline]
    fn row_sets(self) -> [u16; 3] {
        let bit = |cell: usize| 1 << (self.0[cell] & 15);
        [0, 3, 6].map(|first| bit(first) | bit(first + 1) | bit(first + 2))
    }

    #[inline]
    pub fn labels(self) -> Labels {
        let mut labels = [0; 16];
        for (cell, value) in (0..).zip(self.0) {
            labels[usize::from(value & 15)] = cell;
        }
        Labels(labels)
    }
}

/// For each value, its cell in the first box of a band.
#[derive(Clone, Copy)]
pub struct Labels([u8; 16]);

impl Labels {
    #[inline]
    fn of(&self, block: Block) -> Block {
        Block(block.0.map(|value| self.0[usize::from(value & 15)]))
    }

    /// The row class of another box of the band. The remaining box has the class `55 -` this.
    #[inline]
    pub fn row_class(&self, block: Block) -> u8 {
        let [top, middle, bottom] = self.of(block).row_sets();
        ROW_CLASS[usize::from(middle & 0o007 | bottom & 0o070 | top & 0o700)]
    }

    /// The column class of another box of the band.
    #[inline]
    pub fn column_class(&self, block: Block) -> u8 {
        let labels = self.of(block).0;
        let row = |at: usize| inversions([labels[at], labels[at + 1], labels[at + 2]]);
        COLUMN_CLASS[row(0) << 6 | row(3) << 3 | row(6)]
    }
}

/// Three bits that tell the order of three numbers.
#[inline]
const fn inversions([first, second, third]: [u8; 3]) -> usize {
    (first > second) as usize | ((first > third) as usize) << 1 | ((second > third) as usize) << 2
}

/// Whether this set of labels can lie one row lower: each row must send down as many as the others.
const fn is_row_class(lower: usize) -> bool {
    let sent = (lower & 0o007).count_ones();
    (lower & 0o070).count_ones() == sent && (lower & 0o700).count_ones() == sent
}

/// By the set of labels that lie one row lower.
static ROW_CLASS: [u8; 512] = {
    let (mut classes, mut next) = ([0; 512], 0);
    let mut lower = 0;
    while lower < 512 {
        if is_row_class(lower) {
            classes[lower] = next;
            next += 1;
        }
        lower += 1;
    }
    classes
};

/// By the inversions of the three rows: the orders of the lower two once the top one is sorted.
static COLUMN_CLASS: [u8; 512] = {
    const fn moved(row: usize, columns: [u8; 3]) -> usize {
        let row = ORDERS_OF_3[row];
        inversions([row[columns[0] as usize], row[columns[1] as usize], row[columns[2] as usize]])
    }
    let mut classes = [0; 512];
    let mut case = 0;
    while case < 6 * COLUMN_CLASSES {
        let (columns, class) = (ORDERS_OF_3[case / COLUMN_CLASSES], case % COLUMN_CLASSES);
        let rows =
            moved(0, columns) << 6 | moved(class / 6, columns) << 3 | moved(class % 6, columns);
        classes[rows] = class as u8;
        case += 1;
    }
    classes
};
