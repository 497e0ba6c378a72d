//! The replayer's own grid. Cells count from 0, and digits from 1.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Cell(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Unit {
    Row(u8),
    Column(u8),
    Box(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Candidate {
    pub cell: Cell,
    pub digit: u8,
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(name: String) -> Result<Cell, String> {
        match *name.as_bytes() {
            [b'r', row @ b'1'..=b'9', b'c', column @ b'1'..=b'9'] => {
                Ok(Cell((row - b'1') * 9 + column - b'1'))
            }
            _ => Err(name),
        }
    }
}

impl TryFrom<String> for Unit {
    type Error = String;

    fn try_from(name: String) -> Result<Unit, String> {
        Unit::all().find(|unit| unit.name() == name).ok_or(name)
    }
}

impl Cell {
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..81).map(Cell)
    }

    pub fn name(self) -> String {
        format!("r{}c{}", self.0 / 9 + 1, self.0 % 9 + 1)
    }

    pub fn units(self) -> [Unit; 3] {
        let (row, column) = (self.0 / 9, self.0 % 9);
        [Unit::Row(row), Unit::Column(column), Unit::Box(row / 3 * 3 + column / 3)]
    }

    pub fn sees(self, other: Cell) -> bool {
        self != other && self.units().iter().any(|unit| unit.has(other))
    }
}

impl Unit {
    pub fn all() -> impl Iterator<Item = Unit> {
        [Unit::Row, Unit::Column, Unit::Box].into_iter().flat_map(|kind| (0..9).map(kind))
    }

    pub fn name(self) -> String {
        match self {
            Unit::Row(number) => format!("row {}", number + 1),
            Unit::Column(number) => format!("column {}", number + 1),
            Unit::Box(number) => format!("box {}", number + 1),
        }
    }

    pub fn has(self, cell: Cell) -> bool {
        cell.units().contains(&self)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..9).map(move |at| match self {
            Unit::Row(row) => Cell(row * 9 + at),
            Unit::Column(column) => Cell(at * 9 + column),
            Unit::Box(block) => Cell(block / 3 * 27 + block % 3 * 3 + at / 3 * 9 + at % 3),
        })
    }
}

impl Candidate {
    /// Whether the two cannot both be true.
    pub fn excludes(self, other: Candidate) -> bool {
        match self.digit == other.digit {
            true => self.cell.sees(other.cell),
            false => self.cell == other.cell,
        }
    }
}

#[derive(Clone)]
pub struct Board {
    /// The digit of each filled cell, or 0.
    pub filled: [u8; 81],
    marks: [[bool; 10]; 81],
}

impl Board {
    /// From 81 characters, or from 729 of pencilmarks, in which a lone digit is a clue.
    pub fn new(puzzle: &str) -> Board {
        let mut board = Board { filled: [0; 81], marks: [[true; 10]; 81] };
        for (cell, text) in Cell::all().zip(puzzle.as_bytes().chunks(puzzle.len() / 81)) {
            let (given, other): (Vec<u8>, _) = (1..=9).partition(|d| text.contains(&(b'0' + d)));
            match given[..] {
                [] => {}
                [digit] => board.place(Candidate { cell, digit }),
                _ => other.into_iter().for_each(|digit| board.remove(Candidate { cell, digit })),
            }
        }
        board
    }

    pub fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.marks[usize::from(cell.0)][usize::from(digit)]
    }

    pub fn in_cell(&self, cell: Cell) -> Vec<Candidate> {
        (1..=9).map(|digit| Candidate { cell, digit }).filter(|&each| self.has(each)).collect()
    }

    pub fn digits(&self, cell: Cell) -> Vec<u8> {
        self.in_cell(cell).iter().map(|each| each.digit).collect()
    }

    pub fn in_unit(&self, unit: Unit, digit: u8) -> Vec<Candidate> {
        unit.cells().map(|cell| Candidate { cell, digit }).filter(|&each| self.has(each)).collect()
    }

    /// The four sets with `candidate` of which exactly one is true, each with its name in a proof.
    pub fn houses(&self, Candidate { cell, digit }: Candidate) -> Vec<(String, Vec<Candidate>)> {
        let units = cell.units().map(|unit| (unit.name(), self.in_unit(unit, digit)));
        [("same cell".into(), self.in_cell(cell))].into_iter().chain(units).collect()
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.marks[usize::from(cell.0)][usize::from(digit)] = false;
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.filled[usize::from(cell.0)] = digit;
        self.marks[usize::from(cell.0)] = [false; 10];
        for cell in cell.units().into_iter().flat_map(Unit::cells) {
            self.remove(Candidate { cell, digit });
        }
    }

    /// Whether `placed` can hold, with a candidate in each open cell of `cells` as well.
    pub fn can_fill(&self, cells: &[Cell], placed: &[Candidate]) -> bool {
        if placed.iter().any(|one| placed.iter().any(|&other| one.excludes(other))) {
            return false;
        }
        let Some((&cell, rest)) = cells.split_first() else { return true };
        if self.filled[usize::from(cell.0)] != 0 {
            return self.can_fill(rest, placed);
        }
        self.in_cell(cell).iter().any(|&next| self.can_fill(rest, &[placed, &[next]].concat()))
    }
}
