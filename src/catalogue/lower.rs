//! The bands that can lie under a given top band, put together from whole boxes.
//!
//! Under each top box there are 12,096 boxes. Read along the stack, each has a row class, here
//! called its *partition* since it says which values share its columns, and a column class. The
//! middle box's partition settles the bottom box's, and with the two column classes it gives the
//! stack's index. So a second band settles what the third band's columns hold, and a stack is
//! tested with one shift of a mask.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::bands::{Class, Shape, TABLE};
use super::block::{Block, COLUMN_CLASSES, ROW_CLASSES, row_code};
use crate::grid::Grid;
use crate::grid::geometry::ORDERS_OF_3;

/// The `row_bits` of three boxes that make a band.
const FULL_ROWS: u32 = 0x3fe << 20 | 0x3fe << 10 | 0x3fe;
const MIDDLE_ROW: u32 = 0x3fe << 10;

/// The first three cells of the fifth row.
pub type Opening = [u8; 3];
pub const ANY_OPENING: RangeInclusive<Opening> = [1; 3]..=[9; 3];

/// A box under a top box.
#[derive(Clone, Copy)]
pub struct Piece {
    pub block: Block,
    partition: u8,
    class: u8,
    /// Its place among the pieces of its stack and partition.
    place: u8,
    rows: u32,
    /// Its share of each row of its band, as in a `sort_key`.
    codes: [u32; 3],
}

/// Orders lower bands by two consecutive rows. That is enough: the second bands that are compared
/// share their first row, and a third band's last row follows from the others.
pub fn sort_key(grid: &Grid, first_row: usize) -> u64 {
    let code = |row: usize| u64::from(row_code(|column| grid.0[9 * row + column]));
    code(first_row) << 32 | code(first_row + 1)
}

/// The `sort_key` that two rows of a band make.
#[inline]
fn rows_key(pieces: [&Piece; 3], [upper, lower]: [usize; 2]) -> u64 {
    let code = |row: usize| u64::from(pieces.iter().fold(0, |code, piece| code | piece.codes[row]));
    code(upper) << 32 | code(lower)
}

/// A second band: its first cell is 2, and its rows are in order.
#[derive(Clone, Copy)]
pub struct Second<'a> {
    pieces: [&'a Piece; 3],
    pub index: u16,
}

impl Second<'_> {
    #[inline]
    pub fn rows(&self) -> [u8; 27] {
        Block::joined(self.pieces.map(|piece| piece.block))
    }

    /// Its `sort_key`, and that with its last two rows exchanged.
    #[inline]
    pub fn sort_keys(&self) -> [u64; 2] {
        [[1, 2], [2, 1]].map(|rows| rows_key(self.pieces, rows))
    }
}

/// A third band, with its rows in order.
#[derive(Clone, Copy)]
pub struct Third {
    places: [u8; 3],
    classes: [u8; 3],
    pub index: u16,
}

/// The third bands that go with a second band, ascending.
pub struct Thirds<'a> {
    pub bands: &'a [Third],
    pieces: [&'a [Piece]; 3],
}

impl Thirds<'_> {
    #[inline]
    pub fn write(&self, third: &Third, rows: &mut [u8; 27]) {
        for (stack, piece) in self.pieces(third).into_iter().enumerate() {
            piece.block.write(stack, rows);
        }
    }

    /// A band's `sort_key` in each order of its rows, ascending.
    pub fn sort_keys(&self, third: &Third) -> [u64; 6] {
        ORDERS_OF_3
            .map(|[upper, lower, _]| rows_key(self.pieces(third), [upper.into(), lower.into()]))
    }

    #[inline]
    fn pieces(&self, third: &Third) -> [&Piece; 3] {
        [0, 1, 2].map(|stack| &self.pieces[stack][usize::from(third.places[stack])])
    }
}

/// For each middle box, the bottom boxes that give the stack an index that passes some test.
pub struct StackTest(Box<[[u64; COLUMN_CLASSES]; ROW_CLASSES]>);

/// A `StackTest` for the three boxes of one second band: a bit for each column class.
#[derive(Clone, Copy)]
pub struct StackMasks([u64; 3]);

impl StackTest {
    pub fn new(passes: impl Fn(u16) -> bool) -> StackTest {
        let table = &*TABLE;
        let mask = |rows: u8, middle: u8| {
            let index = |bottom| table.index(Shape { rows, columns: [middle, bottom] });
            let bottoms = 0..COLUMN_CLASSES as u8;
            bottoms.fold(0, |mask, bottom| mask | u64::from(passes(index(bottom))) << bottom)
        };
        StackTest(Box::new(std::array::from_fn(|partition| {
            std::array::from_fn(|class| mask(partition as u8, class as u8))
        })))
    }

    #[inline]
    fn mask(&self, partition: u8, class: u8) -> u64 {
        self.0[usize::from(partition)][usize::from(class)]
    }

    #[inline]
    pub fn masks(&self, second: &Second<'_>) -> StackMasks {
        StackMasks(second.pieces.map(|piece| self.mask(piece.partition, piece.class)))
    }
}

impl StackMasks {
    /// Whether each stack passes with some bottom box.
    #[inline]
    pub fn can_all_pass(self) -> bool {
        !self.0.contains(&0)
    }

    #[inline]
    pub fn all_pass(self, third: &Third) -> bool {
        let [left, middle, right] = self.shifted(third);
        left & middle & right & 1 != 0
    }

    #[inline]
    pub fn any_passes(self, third: &Third) -> bool {
        let [left, middle, right] = self.shifted(third);
        (left | middle | right) & 1 != 0
    }

    #[inline]
    fn shifted(self, third: &Third) -> [u64; 3] {
        [0, 1, 2].map(|stack| self.0[stack] >> third.classes[stack])
    }
}

/// The third bands with given partitions in the first two stacks, by the partition of the last.
struct Family {
    bands: Box<[Third]>,
    starts: [u16; ROW_CLASSES + 1],
}

/// The lower bands whose index is at least `floor`, less those with a box that leaves its stack
/// no such index.
pub struct LowerBands {
    floor: u16,
    /// Passes the stacks whose index is at least `floor`.
    pub stacks: StackTest,
    /// For each stack, its pieces by partition.
    by_partition: [Vec<Vec<Piece>>; 3],
    /// For each stack, its pieces by their top row, and then by the values of the middle one.
    by_top_row: [HashMap<[u8; 3], Vec<Piece>>; 3],
    /// The last stack's pieces, by their `row_bits`.
    closing: HashMap<u32, Vec<Piece>>,
    /// Each entry is filled by the first thread that needs it.
    families: Vec<OnceLock<Family>>,
}

impl LowerBands {
    pub fn new(top: &Class, floor: u16) -> LowerBands {
        let stacks = StackTest::new(|index| index >= floor);
        let by_partition = [0, 1, 2].map(|stack| pieces_under(top.blocks[stack], stack, &stacks));
        let by_top_row = by_partition.each_ref().map(|pieces| {
            let mut groups = grouped(pieces, |piece| piece.block.row(0));
            groups.values_mut().for_each(|group| group.sort_unstable_by_key(|piece| piece.rows));
            groups
        });
        let closing = grouped(&by_partition[2], |piece| piece.rows);
        let families = (0..ROW_CLASSES * ROW_CLASSES).map(|_| OnceLock::new()).collect();
        LowerBands { floor, stacks, by_partition, by_top_row, closing, families }
    }

    /// The rows with which a second band may begin, ascending.
    pub fn fourth_rows(&self) -> Vec<[u8; 9]> {
        let [lefts, middles, rights] = self.by_top_row.each_ref().map(|groups| {
            let set = |row: &[u8; 3]| row.iter().fold(0u16, |set, value| set | 1 << value);
            let mut rows: Vec<_> = groups.keys().map(|row| (*row, set(row))).collect();
            rows.sort_unstable();
            rows
        });
        let mut rows = Vec::new();
        for &(left, taken) in lefts.iter().filter(|(row, _)| row[0] == 2) {
            for &(middle, also) in middles.iter().filter(|(_, set)| set & taken == 0) {
                for &(right, _) in rights.iter().filter(|(_, set)| set & (taken | also) == 0) {
                    rows.push(std::array::from_fn(|at| [left, middle, right][at / 3][at % 3]));
                }
            }
        }
        rows
    }

    /// The three cells with which the next row of a second band may begin, ascending.
    pub fn openings(&self, row: &[u8; 9]) -> Vec<Opening> {
        let lefts =
            self.by_top_row[0][&row[..3]].iter().filter(|piece| piece.block.has_sorted_rows());
        let mut openings: Vec<_> = lefts.map(|piece| piece.block.row(1)).collect();
        openings.sort_unstable();
        openings.dedup();
        openings
    }

    /// Visits, in no order, the second bands that begin with `row` and one of these `openings`.
    #[inline]
    pub fn each_second<'a>(
        &'a self,
        row: &[u8; 9],
        openings: RangeInclusive<Opening>,
        mut visit: impl FnMut(Second<'a>),
    ) {
        let [lefts, middles, rights] = [0, 1, 2].map(|stack| {
            let pieces = self.by_top_row[stack][&row.as_chunks::<3>().0[stack]].as_slice();
            pieces.chunk_by(|one, other| one.rows == other.rows).collect::<Vec<_>>()
        });
        let wanted = |piece: &&Piece| {
            piece.block.has_sorted_rows() && openings.contains(&piece.block.row(1))
        };
        for left in lefts.iter().filter(|left| left.iter().any(|piece| wanted(&piece))) {
            for middle in middles.iter().filter(|middle| middle[0].rows & left[0].rows == 0) {
                let rest = MIDDLE_ROW & !(left[0].rows | middle[0].rows);
                let Some(right) = rights.iter().find(|it| it[0].rows & MIDDLE_ROW == rest) else {
                    continue;
                };
                for left in left.iter().filter(wanted) {
                    self.each_band(left, middle, right, |pieces, index| {
                        visit(Second { pieces, index });
                    });
                }
            }
        }
    }

    /// Visits the bands of `left`, one of `middles` and one of `rights` that reach the floor.
    /// The pieces of each list differ only in the order within their rows.
    #[inline]
    fn each_band<'a>(
        &self,
        left: &'a Piece,
        middles: &'a [Piece],
        rights: &'a [Piece],
        mut visit: impl FnMut([&'a Piece; 3], u16),
    ) {
        let (table, labels) = (&*TABLE, left.block.labels());
        let rows = labels.row_class(middles[0].block);
        let mut right_classes = [0; 216];
        for (class, right) in right_classes.iter_mut().zip(rights) {
            *class = labels.column_class(right.block);
        }
        for middle in middles {
            let middle_class = labels.column_class(middle.block);
            for (right, &right_class) in rights.iter().zip(&right_classes) {
                let index = table.index(Shape { rows, columns: [middle_class, right_class] });
                if index >= self.floor {
                    visit([left, middle, right], index);
                }
            }
        }
    }

    #[inline]
    pub fn thirds(&self, second: &Second<'_>) -> Thirds<'_> {
        let partitions = second.pieces.map(|piece| ROW_CLASSES - 1 - usize::from(piece.partition));
        let [left, middle, right] = partitions;
        let family =
            self.families[left * ROW_CLASSES + middle].get_or_init(|| self.family(left, middle));
        let range = usize::from(family.starts[right])..usize::from(family.starts[right + 1]);
        let pieces = [0, 1, 2].map(|stack| self.by_partition[stack][partitions[stack]].as_slice());
        Thirds { bands: &family.bands[range], pieces }
    }

    fn family(&self, left: usize, middle: usize) -> Family {
        let mut found = Vec::new();
        for left in self.by_partition[0][left].iter().filter(|it| it.block.has_sorted_rows()) {
            for middle in self.by_partition[1][middle].iter().filter(|it| it.rows & left.rows == 0)
            {
                let Some(rights) = self.closing.get(&(FULL_ROWS ^ left.rows ^ middle.rows)) else {
                    continue;
                };
                self.each_band(left, std::slice::from_ref(middle), rights, |pieces, index| {
                    let (places, classes) = (pieces.map(|it| it.place), pieces.map(|it| it.class));
                    let key = rows_key(pieces, [0, 1]);
                    found.push((pieces[2].partition, key, Third { places, classes, index }));
                });
            }
        }
        found.sort_unstable_by_key(|&(partition, key, _)| (partition, key));
        let start = |right| found.partition_point(|it| usize::from(it.0) < right) as u16;
        Family { starts: std::array::from_fn(start), bands: found.iter().map(|it| it.2).collect() }
    }
}

/// The boxes under `top` that can be in a stack that passes `test`, by partition.
fn pieces_under(top: Block, stack: usize, test: &StackTest) -> Vec<Vec<Piece>> {
    let labels = top.transposed().labels();
    let mut pieces = vec![Vec::new(); ROW_CLASSES];
    for columns in top.transposed().row_successors() {
        let partition = labels.row_class(columns);
        let pieces = &mut pieces[usize::from(partition)];
        for block in columns.transposed().column_shuffles() {
            let class = labels.column_class(block.transposed());
            if test.mask(partition, class) != 0 {
                let mut alone = [Block([0; 9]); 3];
                alone[stack] = block;
                let alone = Block::joined(alone);
                let codes = [0, 1, 2].map(|row| row_code(|column| alone[9 * row + column]));
                let (place, rows) = (pieces.len() as u8, block.row_bits());
                pieces.push(Piece { block, partition, class, place, rows, codes });
            }
        }
    }
    pieces
}

fn grouped<Key: std::hash::Hash + Eq>(
    pieces: &[Vec<Piece>],
    key: impl Fn(&Piece) -> Key,
) -> HashMap<Key, Vec<Piece>> {
    let mut groups = HashMap::<Key, Vec<Piece>>::default();
    for piece in pieces.iter().flatten() {
        groups.entry(key(piece)).or_default().push(*piece);
    }
    groups
}
