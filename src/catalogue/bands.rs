//! The 416 classes of filled bands, and a table that finds any band's class in one look-up.

use std::sync::LazyLock;

use super::block::{Block, COLUMN_CLASSES, Labels, ROW_CLASSES, arrangements};
use crate::grid::Grid;
use crate::grid::geometry::ORDERS_OF_3;

/// How many classes of bands there are. Their indexes count from 1.
pub const BANDS: u16 = 416;

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(Table::derive);

/// The values of the least band with this index.
pub fn band(index: u16) -> Option<[u8; 27]> {
    TABLE.classes.get(usize::from(index).checked_sub(1)?).map(|class| class.rows)
}

/// The cells that all catalogue grids with this band index share: the band, and a 2.
pub fn stem(index: u16) -> Option<Grid> {
    (1..=BANDS).contains(&index).then(|| TABLE.class(index).stem())
}

/// The indexes of a full grid's three bands, then of its three stacks.
pub fn band_indexes(solution: &Grid) -> [u16; 6] {
    let table = &*TABLE;
    Block::of_chutes(solution).map(|chute| table.index(Shape::of(chute)))
}

/// A band, less the names of its digits and the order of the columns in its last two boxes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    /// The row class of the second box.
    pub rows: u8,
    /// The column classes of the second and third boxes.
    pub columns: [u8; 2],
}

impl Shape {
    const COUNT: usize = ROW_CLASSES * COLUMN_CLASSES * COLUMN_CLASSES;

    #[inline]
    pub fn of([first, second, third]: [Block; 3]) -> Shape {
        Shape::after(&first.labels(), second, third)
    }

    #[inline]
    fn after(first: &Labels, second: Block, third: Block) -> Shape {
        let columns = [first.column_class(second), first.column_class(third)];
        Shape { rows: first.row_class(second), columns }
    }

    /// The shape with the last two boxes exchanged.
    fn swapped(self) -> Shape {
        Shape {
            rows: ROW_CLASSES as u8 - 1 - self.rows,
            columns: [self.columns[1], self.columns[0]],
        }
    }

    #[inline]
    fn number(self) -> usize {
        let [second, third] = self.columns.map(usize::from);
        (usize::from(self.rows) * COLUMN_CLASSES + second) * COLUMN_CLASSES + third
    }
}

/// One of the 108 ways to look at a band: which box is first, and the orders of the rows and of
/// that box's columns. With the order of the other two boxes, it settles the shape.
#[derive(Clone, Copy)]
struct View(u8);

impl View {
    fn new(stack: usize, rows: usize, columns: usize) -> View {
        View((stack * 36 + rows * 6 + columns) as u8)
    }

    #[inline]
    fn rows(self) -> [u8; 3] {
        ORDERS_OF_3[usize::from(self.0 / 6 % 6)]
    }

    #[inline]
    fn first_block(self, band: &[Block; 3]) -> Block {
        band[usize::from(self.0 / 36)].reordered(self.rows(), ORDERS_OF_3[usize::from(self.0 % 6)])
    }
}

/// A way to turn a band into the least of its class. The order of the columns follows from the
/// top row, which must read 1 to 9, and that of the other rows from the first column.
#[derive(Clone, Copy)]
pub(super) struct Alignment {
    /// The new value of each value. That of a blank is the greatest, so blank rows go last.
    pub values: [u8; 16],
    /// The row that goes on top.
    pub top: u8,
}

impl Alignment {
    #[inline]
    fn new(from: Block, to: Block, top: u8) -> Alignment {
        let mut values = [15; 16];
        for (old, new) in from.0.into_iter().zip(to.0) {
            values[usize::from(old & 15)] = new;
        }
        Alignment { values, top }
    }
}

pub(super) struct Class {
    /// The least member.
    pub rows: [u8; 27],
    pub blocks: [Block; 3],
    /// The alignments of the least member with itself, the identity first.
    pub automorphisms: Vec<Alignment>,
}

impl Class {
    pub fn stem(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        grid.0[..27].copy_from_slice(&self.rows);
        grid.0[27] = 2;
        grid
    }
}

pub(super) struct Table {
    classes: Vec<Class>,
    /// The band index of each shape.
    indexes: Box<[u16]>,
    /// For each shape, a view of its class's least member that has it.
    views: Box<[u8]>,
}

impl Table {
    #[inline]
    pub fn index(&self, shape: Shape) -> u16 {
        self.indexes[shape.number()]
    }

    #[inline]
    pub fn class(&self, index: u16) -> &Class {
        &self.classes[usize::from(index) - 1]
    }

    /// Every alignment of the band that has this first box and shape.
    #[inline]
    pub fn alignments(&self, first: Block, shape: Shape) -> impl Iterator<Item = Alignment> {
        let (class, view) = (self.class(self.index(shape)), View(self.views[shape.number()]));
        let seen = view.first_block(&class.blocks);
        class.automorphisms.iter().map(move |automorphism| {
            let renamed = Block(seen.0.map(|value| automorphism.values[usize::from(value & 15)]));
            let [_, second, third] = view.rows().map(|row| u8::from(row == automorphism.top));
            Alignment::new(first, renamed, second + 2 * third)
        })
    }

    /// Meets bands in ascending order: one whose shape is new is the least of a new class.
    fn derive() -> Table {
        let mut table = Table {
            classes: Vec::with_capacity(BANDS.into()),
            indexes: vec![0; Shape::COUNT].into(),
            views: vec![0; Shape::COUNT].into(),
        };
        for middle in least_middle_rows() {
            let [firsts, seconds, thirds] = [0, 1, 2].map(|stack| completions(&middle, stack));
            for first in firsts {
                let labels = first.labels();
                let rows = labels.row_class(seconds[0]);
                let third_classes = thirds.map(|third| labels.column_class(third));
                for second in seconds {
                    let second_class = labels.column_class(second);
                    for (third, third_class) in thirds.into_iter().zip(third_classes) {
                        if table.index(Shape { rows, columns: [second_class, third_class] }) == 0 {
                            table.add_class([first, second, third]);
                        }
                    }
                }
            }
        }
        table
    }

    fn add_class(&mut self, blocks: [Block; 3]) {
        let (index, own) = (self.classes.len() as u16 + 1, Shape::of(blocks));
        let mut automorphisms = Vec::new();
        for (row_order, rows) in ORDERS_OF_3.into_iter().enumerate() {
            let band = blocks.map(|block| block.reordered(rows, ORDERS_OF_3[0]));
            for stack in 0..3 {
                for (column_order, columns) in ORDERS_OF_3.into_iter().enumerate() {
                    let first = band[stack].reordered(ORDERS_OF_3[0], columns);
                    let shape = Shape::of([first, band[(stack + 1) % 3], band[(stack + 2) % 3]]);
                    for shape in [shape, shape.swapped()] {
                        self.indexes[shape.number()] = index;
                        self.views[shape.number()] = View::new(stack, row_order, column_order).0;
                        if shape == own {
                            automorphisms.push(Alignment::new(first, blocks[0], rows[0]));
                        }
                    }
                }
            }
        }
        self.classes.push(Class { rows: Block::joined(blocks), blocks, automorphisms });
    }
}

/// The rows that can follow 123456789 in a least band, ascending. Stacks and columns can always
/// be ordered so that it begins with 456 or 457.
fn least_middle_rows() -> Vec<[u8; 9]> {
    let splits = [
        [[4, 5, 6], [7, 8, 9], [1, 2, 3]],
        [[4, 5, 7], [1, 8, 9], [2, 3, 6]],
        [[4, 5, 7], [2, 8, 9], [1, 3, 6]],
        [[4, 5, 7], [3, 8, 9], [1, 2, 6]],
    ];
    let mut rows = Vec::new();
    for [first, second, third] in splits {
        for second in arrangements(second) {
            for third in arrangements(third) {
                rows.push(std::array::from_fn(|at| [first, second, third][at / 3][at % 3]));
            }
        }
    }
    rows.sort_unstable();
    rows
}

/// The six boxes that a stack can have under 123456789 and `middle`, ascending.
fn completions(middle: &[u8; 9], stack: usize) -> [Block; 6] {
    let top = [1, 2, 3].map(|value| value + 3 * stack as u8);
    let middle = middle.as_chunks::<3>().0[stack];
    let mut rest = (1..=9).filter(|value| !top.contains(value) && !middle.contains(value));
    arrangements([(); 3].map(|()| rest.next().unwrap_or(0)))
        .map(|bottom| Block(std::array::from_fn(|cell| [top, middle, bottom][cell / 3][cell % 3])))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(index: u16) -> String {
        band(index).unwrap().iter().map(u8::to_string).collect()
    }

    #[test]
    fn there_are_416_classes_and_they_hold_every_band() {
        assert_eq!(TABLE.classes.len(), usize::from(BANDS));
        assert!(TABLE.indexes.iter().all(|&index| index != 0));
        assert!(TABLE.classes.is_sorted_by(|low, high| low.rows < high.rows));
        let members = TABLE.classes.iter().map(|class| 6usize.pow(5) / class.automorphisms.len());
        assert_eq!(members.sum::<usize>(), 56 * 6usize.pow(6));
    }

    #[test]
    fn indexes_count_from_one() {
        assert_eq!(text(1), "123456789456789123789123456");
        assert_eq!(text(5), "123456789456789123789132546");
        assert_eq!(text(416), "123456789457893612986217354");
        assert_eq!((band(0), band(417)), (None, None));
    }
}
