//! One deduction, as a value. Solvers yield steps; words, JSON and drawings are made from them.

mod proof;

pub use proof::{Argument, Cause, House, Literal, Node, Proof};

use crate::grid::{Cell, Cells, Digit, Digits, Unit, Units};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
}

/// One deduction: what it places, what it removes, and why.
///
/// A step belongs to the candidates that it was found in, and does not hold them. Its technique is
/// not stored either, but read off the shape of its reason, so all solvers name alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Sudoku Explainer's difficulty, in tenths. The original's engine gives none.
    pub difficulty: Option<u8>,
    pub placements: Vec<Candidate>,
    /// By cell, then digit. What a placement takes from its own cell and its peers is not listed.
    pub removals: Vec<Candidate>,
    pub reason: Reason,
}

/// The pattern or the proof behind a step.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The placed digit is the last candidate of its cell.
    NakedSingle,
    /// The placed digit has no other place in this unit.
    HiddenSingle(Unit),
    /// `pattern` would leave the placed digit one place in `unit`. Its own removals are not made.
    Direct {
        pattern: Box<Reason>,
        unit: Unit,
    },
    /// Pointing and claiming: all places of `digit` in `base` lie in `cover`.
    Locked {
        digit: Digit,
        base: Unit,
        cover: Unit,
    },
    /// All places of `digit` in the lines `bases` lie in as many lines `covers`.
    Fish {
        digit: Digit,
        bases: Units,
        covers: Units,
    },
    Subset(Subset),
    /// An XY-wing or XYZ-wing: one of the three cells holds `digit`.
    Wing {
        pivot: Cell,
        wings: [Cell; 2],
        digit: Digit,
    },
    /// Aligned exclusion: each way to fill `cells` with a removed candidate repeats a digit in a
    /// unit, or leaves one of `excluders`, which see all of `cells`, with no candidate.
    Aligned {
        cells: Cells,
        excluders: Cells,
    },
    /// A unique rectangle or loop: with only the two `digits` in `cells`, these could be swapped.
    UniqueLoop {
        cells: Cells,
        digits: Digits,
        escape: Escape,
    },
    /// A bivalue universal grave: without `extras`, every cell would have two candidates, and
    /// every digit two places in a unit.
    Bug {
        extras: Vec<Candidate>,
        escape: Escape,
    },
    Chain(Proof),
}

/// As many digits as cells of one unit, which belong to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subset {
    pub kind: SubsetKind,
    pub unit: Unit,
    pub cells: Cells,
    pub digits: Digits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubsetKind {
    /// The cells have no other digits.
    Naked,
    /// The digits have no other places in the unit.
    Hidden,
}

/// A pattern that would allow two solutions needs one of its extra candidates. These are the ways
/// to use that, which solvers number as types 1 to 4.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Escape {
    /// Type 1: only one cell has extras.
    OneCell,
    /// Type 2: all extras are this digit.
    OneDigit(Digit),
    /// Type 3: the cells with extras count as one more cell of this subset, which does not list
    /// them. So it has one digit more than it has cells.
    Subset(Subset),
    /// Type 4: in `unit`, `digit` has no place but the two cells with extras.
    Locked { digit: Digit, unit: Unit },
}

/// The candidates of the open cells, as the reader of a walkthrough has them pencilled in. A filled
/// cell has none, and a cell with one candidate is open until a step fills it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pencilmarks(pub [Digits; 81]);

impl Pencilmarks {
    pub fn of(&self, cell: Cell) -> Digits {
        self.0[cell.index()]
    }

    /// The cells of `cells` that have `digit`.
    pub fn places(&self, digit: Digit, cells: Cells) -> Cells {
        cells.iter().filter(|&cell| self.of(cell).contains(digit)).collect()
    }

    pub fn apply(&mut self, step: &Step) {
        for &Candidate { cell, digit } in &step.removals {
            self.0[cell.index()] -= digit.into();
        }
        for &Candidate { cell, digit } in &step.placements {
            self.0[cell.index()] = Digits::NONE;
            cell.peers().iter().for_each(|peer| self.0[peer.index()] -= digit.into());
        }
    }
}
