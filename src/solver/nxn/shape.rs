//! The geometry of a grid of any size, and sets of its values.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::sync::OnceLock;

use bitvec::array::BitArray;

/// The sizes that are solved.
pub const SIZES: [usize; 6] = [4, 9, 16, 25, 36, LARGEST];

/// The size of the largest grid. Its values fit one machine word.
pub const LARGEST: usize = 49;

/// Cells count from 0, row by row. Units are the rows, then the columns, then the boxes.
#[derive(Debug)]
pub struct Shape {
    /// The cells in a unit, and the number of values.
    pub size: usize,
    /// The side of a box.
    pub side: usize,
    units: Vec<Vec<usize>>,
}

impl Shape {
    pub fn of(size: usize) -> Option<&'static Shape> {
        static SHAPES: [OnceLock<Shape>; SIZES.len()] = [const { OnceLock::new() }; SIZES.len()];
        let index = SIZES.iter().position(|&known| known == size)?;
        Some(SHAPES[index].get_or_init(|| Shape::new(size)))
    }

    fn new(size: usize) -> Shape {
        let mut shape = Shape { size, side: size.isqrt(), units: vec![Vec::new(); 3 * size] };
        for cell in 0..shape.cells() {
            for unit in shape.units_of(cell) {
                shape.units[unit].push(cell);
            }
        }
        shape
    }

    pub fn cells(&self) -> usize {
        self.size * self.size
    }

    /// The cells of each unit.
    pub fn units(&self) -> &[Vec<usize>] {
        &self.units
    }

    /// The cells of each row and column. Each `side` of them in turn, a *segment*, share a box.
    pub fn lines(&self) -> &[Vec<usize>] {
        &self.units[..2 * self.size]
    }

    /// The row, column and box of a cell.
    pub fn units_of(&self, cell: usize) -> [usize; 3] {
        let (row, column) = (cell / self.size, cell % self.size);
        let block = row / self.side * self.side + column / self.side;
        [row, self.size + column, 2 * self.size + block]
    }

    /// The segments, as (line, place in it), that share a box with this one and lie parallel.
    pub fn stack(&self, line: usize, place: usize) -> impl Iterator<Item = (usize, usize)> {
        let first = line - line % self.side;
        (first..first + self.side).map(move |line| (line, place))
    }

    pub fn segment(&self, line: usize, place: usize) -> &[usize] {
        &self.units[line][place * self.side..][..self.side]
    }

    /// As in a message: `row 3, column 12`.
    pub fn cell_name(&self, cell: usize) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "row {}, column {}", cell / self.size + 1, cell % self.size + 1)
        })
    }

    /// As in a message: `box 3`.
    pub fn unit_name(&self, unit: usize) -> impl fmt::Display {
        let kind = ["row", "column", "box"][unit / self.size];
        fmt::from_fn(move |f| write!(f, "{kind} {}", unit % self.size + 1))
    }
}

/// A set of values, which count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Values(BitArray<u64>);

impl Values {
    pub fn below(size: usize) -> Values {
        Values(BitArray::new((1 << size) - 1))
    }

    pub fn only(value: u8) -> Values {
        Values(BitArray::new(1 << value))
    }

    pub fn contains(self, value: u8) -> bool {
        self.0[usize::from(value)]
    }

    pub fn is_empty(self) -> bool {
        self.0.data == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones()
    }

    pub fn first(self) -> Option<u8> {
        self.0.first_one().map(|value| value as u8)
    }

    /// The only member, if there is exactly one.
    pub fn single(self) -> Option<u8> {
        self.0.data.is_power_of_two().then(|| self.first())?
    }

    /// The members, ascending.
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let value = if self.is_empty() { None } else { self.first() }?;
            self = self - Values::only(value);
            Some(value)
        })
    }

    /// The values that are in any of `sets`, and those that are in exactly one.
    pub fn tally(sets: impl Iterator<Item = Values>) -> (Values, Values) {
        let (mut any, mut several) = (Values::default(), Values::default());
        for set in sets {
            several = several | (any & set);
            any = any | set;
        }
        (any, any - several)
    }
}

impl BitAnd for Values {
    type Output = Values;
    fn bitand(self, other: Values) -> Values {
        Values(self.0 & other.0)
    }
}

impl BitOr for Values {
    type Output = Values;
    fn bitor(self, other: Values) -> Values {
        Values(self.0 | other.0)
    }
}

impl Sub for Values {
    type Output = Values;
    fn sub(self, other: Values) -> Values {
        Values(self.0 & !other.0)
    }
}
