//! The candidates of each cell, and the logic that narrows them without guessing.

use super::shape::{Shape, Values};
use super::shortage::Shortage;

/// Something that the solver did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The cell had one candidate left.
    NakedSingle { cell: usize, value: u8 },
    /// The value had one place left in the unit.
    HiddenSingle { cell: usize, value: u8, unit: usize },
    /// Within `unit` the value lies where `crossing` crosses it, so the cell loses it.
    Locked { cell: usize, value: u8, unit: usize, crossing: usize },
    /// The search for more solutions tries the cell without the value that it had in the last.
    Exclude { cell: usize, value: u8 },
    /// The search starts on the open cells.
    Search { open: usize },
    /// The search has answered.
    Searched { found: bool, decisions: u64, conflicts: u64 },
}

/// That a cell holds a value, or that it does not.
#[derive(Clone, Copy)]
pub struct Assumption {
    pub cell: usize,
    pub value: u8,
    pub holds: bool,
}

/// Why a board has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    NoValue { cell: usize },
    NoPlace { value: u8, unit: usize },
    Shortage(Shortage),
}

#[derive(Clone)]
pub struct Board {
    pub shape: &'static Shape,
    /// Empty for a filled cell.
    candidates: Vec<Values>,
    values: Vec<Option<u8>>,
    /// The values that each unit still lacks.
    missing: Vec<Values>,
    open: usize,
}

impl Board {
    /// The board of clues that do not clash.
    pub fn new(shape: &'static Shape, clues: &[Option<u8>]) -> Board {
        let all = Values::below(shape.size);
        let mut board = Board {
            shape,
            candidates: vec![all; shape.cells()],
            values: vec![None; shape.cells()],
            missing: vec![all; shape.units().len()],
            open: shape.cells(),
        };
        for (cell, clue) in clues.iter().enumerate() {
            if let Some(value) = *clue {
                board.place(cell, value);
            }
        }
        board
    }

    /// How many cells are not filled.
    pub fn open(&self) -> usize {
        self.open
    }

    pub fn candidates(&self, cell: usize) -> Values {
        self.candidates[cell]
    }

    /// The value of a filled cell, or the candidates of an open one.
    pub fn possible(&self, cell: usize) -> Values {
        self.values[cell].map_or(self.candidates[cell], Values::only)
    }

    pub fn candidate_count(&self) -> usize {
        self.candidates.iter().map(|values| values.len()).sum()
    }

    pub fn value(&self, cell: usize) -> Option<u8> {
        self.values[cell]
    }

    /// The value of each cell, once all are filled.
    pub fn solution(&self) -> Option<Vec<u8>> {
        self.values.iter().copied().collect()
    }

    /// The first of the open cells with the fewest candidates.
    pub fn tightest_cell(&self) -> Option<usize> {
        let open = (0..self.shape.cells()).filter(|&cell| self.values[cell].is_none());
        open.min_by_key(|&cell| self.candidates[cell].len())
    }

    pub fn place(&mut self, cell: usize, value: u8) {
        self.values[cell] = Some(value);
        self.candidates[cell] = Values::default();
        self.open -= 1;
        for unit in self.shape.units_of(cell) {
            self.missing[unit] = self.missing[unit] - Values::only(value);
            for &peer in &self.shape.units()[unit] {
                self.remove(peer, value);
            }
        }
    }

    pub fn remove(&mut self, cell: usize, value: u8) {
        self.candidates[cell] = self.candidates[cell] - Values::only(value);
    }

    /// Applies the techniques, the cheapest first, until none has anything to add.
    pub fn propagate(&mut self, note: &mut dyn FnMut(Step)) -> Result<(), DeadEnd> {
        while self.open > 0
            && (self.naked_singles(note)?
                || self.hidden_singles(note)?
                || self.locked_candidates(note))
        {}
        Ok(())
    }

    fn naked_singles(&mut self, note: &mut dyn FnMut(Step)) -> Result<bool, DeadEnd> {
        let before = self.open;
        for cell in 0..self.shape.cells() {
            if let Some(value) = self.candidates[cell].single() {
                note(Step::NakedSingle { cell, value });
                self.place(cell, value);
            } else if self.candidates[cell].is_empty() && self.values[cell].is_none() {
                return Err(DeadEnd::NoValue { cell });
            }
        }
        Ok(self.open < before)
    }

    fn hidden_singles(&mut self, note: &mut dyn FnMut(Step)) -> Result<bool, DeadEnd> {
        let before = self.open;
        for (unit, cells) in self.shape.units().iter().enumerate() {
            let (possible, lone) = Values::tally(cells.iter().map(|&cell| self.candidates[cell]));
            for value in (lone | (self.missing[unit] - possible)).iter() {
                let place = cells.iter().find(|&&cell| self.candidates[cell].contains(value));
                let &cell = place.ok_or(DeadEnd::NoPlace { value, unit })?;
                note(Step::HiddenSingle { cell, value, unit });
                self.place(cell, value);
            }
        }
        Ok(self.open < before)
    }

    /// A value that a line or a box holds only where the two cross is nowhere else in the other.
    fn locked_candidates(&mut self, note: &mut dyn FnMut(Step)) -> bool {
        let shape = self.shape;
        let union = |cells: &[usize]| Values::tally(cells.iter().map(|&c| self.candidates[c])).0;
        let segments: Vec<Values> =
            shape.lines().iter().flat_map(|line| line.chunks(shape.side)).map(union).collect();
        let held = |(line, place): (usize, usize)| segments[line * shape.side + place];
        let mut changed = false;
        for line in 0..shape.lines().len() {
            let (_, lone_in_line) = Values::tally((0..shape.side).map(|place| held((line, place))));
            for place in 0..shape.side {
                let (_, lone_in_box) = Values::tally(shape.stack(line, place).map(held));
                let block = shape.units_of(shape.segment(line, place)[0])[2];
                for value in (held((line, place)) & (lone_in_line - lone_in_box)).iter() {
                    changed |= self.confine(value, line, block, note);
                }
                for value in (held((line, place)) & (lone_in_box - lone_in_line)).iter() {
                    changed |= self.confine(value, block, line, note);
                }
            }
        }
        changed
    }

    /// Takes `value` from the cells of `crossing` outside `unit`. Did any have it?
    fn confine(
        &mut self,
        value: u8,
        unit: usize,
        crossing: usize,
        note: &mut dyn FnMut(Step),
    ) -> bool {
        let mut changed = false;
        for &cell in &self.shape.units()[crossing] {
            if self.candidates[cell].contains(value) && !self.shape.units_of(cell).contains(&unit) {
                note(Step::Locked { cell, value, unit, crossing });
                self.remove(cell, value);
                changed = true;
            }
        }
        changed
    }
}
