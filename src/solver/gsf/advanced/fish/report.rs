//! A fish that was found.

use super::search::FishQuery;

use crate::grid::{Cell, Cells, Unit, Units};

/// The units, outside the base, that hold the fins.
#[derive(Clone, Copy, Debug)]
pub enum Fins {
    None,
    One(Unit),
    Two(Unit, Unit),
    /// The row, column and box of this cell.
    Three(Cell),
}

impl Fins {
    pub fn units(self) -> Units {
        match self {
            Fins::None => Units::NONE,
            Fins::One(unit) => unit.into(),
            Fins::Two(low, high) => Units::from(low).with(high),
            Fins::Three(cell) => cell.units().into_iter().collect(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub query: FishQuery,
    pub base: Units,
    pub cover: Units,
    /// The places of the digit that lie in exactly one base unit.
    pub body: Cells,
    /// The pairs of base units that share a place.
    pub overlaps: u32,
    pub fins: Fins,
    /// Where the digit cannot be.
    pub cells: Cells,
}

impl Report {
    /// Whether some base unit shares body cells with under two cover units, or the other way round.
    pub fn is_sashimi(&self) -> bool {
        let is_thin = |units: Units, others: Units| {
            units.iter().any(|unit| {
                let meets = |other: &Unit| !(self.body & unit.cells() & other.cells()).is_empty();
                others.iter().filter(meets).count() < 2
            })
        };
        is_thin(self.base, self.cover) || is_thin(self.cover, self.base)
    }

    /// Its cells in the order of their moves: block by block, and in a block by column.
    pub fn moves(&self) -> impl Iterator<Item = Cell> {
        let columns = |block: Cells| (0..9).flat_map(move |at| block & Unit::column(at).cells());
        blocks(self.cells, Unit::row).flat_map(columns)
    }
}

/// Splits `cells` into blocks of the parallel lines that have their cells in the same positions,
/// by first line.
pub fn blocks(mut cells: Cells, line: fn(usize) -> Unit) -> impl Iterator<Item = Cells> {
    let positions = move |cells: Cells, number: usize| {
        line(number).cells().iter().map(move |cell| cells.contains(cell))
    };
    (0..9).filter_map(move |first| {
        let alike = (first..9).filter(|&other| positions(cells, other).eq(positions(cells, first)));
        let block = alike.fold(Cells::NONE, |block, number| block | line(number).cells()) & cells;
        cells -= block;
        (!block.is_empty()).then_some(block)
    })
}
