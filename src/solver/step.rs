//! One deduction, as a value. Solvers yield steps; words, JSON and drawings are made from them.

mod level;
mod proof;
mod technique;
mod walkthrough;

pub use level::Level;
pub use proof::{Argument, Cause, House, Literal, Node, Proof};
pub use walkthrough::{Pencilmarks, Walkthrough};

use crate::grid::{Cell, Cells, Digit, Digits, Unit, Units};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
}

/// As a placement: `r3c4 = 7`.
impl std::fmt::Display for Candidate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} = {}", self.cell, self.digit)
    }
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
    Unproved(Finding),
}

/// What the original's engine finds by a search that is too wide to write down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Each of the `templates`, the ways to place `digit` nine times, agrees with the step.
    Overlay {
        digit: Digit,
        templates: u32,
    },
    /// The opposite of the step fails in a trial that uses more than singles.
    Trial,
    Proposition,
    GeneralFish,
    Net,
    /// The digit is taken from the solution.
    Guess,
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

impl Step {
    /// The cells that make up its pattern. A proof has none.
    pub fn cells(&self, marks: &Pencilmarks) -> Cells {
        let placed: Cells = self.placements.iter().map(|placed| placed.cell).collect();
        match self.reason {
            Reason::NakedSingle | Reason::HiddenSingle(_) => placed,
            _ => self.reason.cells(marks),
        }
    }
}

impl Reason {
    fn cells(&self, marks: &Pencilmarks) -> Cells {
        match *self {
            Reason::Direct { ref pattern, .. } => pattern.cells(marks),
            Reason::Locked { digit, base, cover } => {
                marks.places(digit, base.cells() & cover.cells())
            }
            Reason::Fish { digit, bases, covers } => {
                marks.places(digit, cells_of(bases) & cells_of(covers))
            }
            Reason::Wing { pivot, wings, .. } => wings.into_iter().chain([pivot]).collect(),
            Reason::Subset(Subset { cells, .. })
            | Reason::Aligned { cells, .. }
            | Reason::UniqueLoop { cells, .. } => cells,
            Reason::Bug { ref extras, .. } => extras.iter().map(|extra| extra.cell).collect(),
            Reason::NakedSingle
            | Reason::HiddenSingle(_)
            | Reason::Chain(_)
            | Reason::Unproved(_) => Cells::NONE,
        }
    }

    /// The type that solvers give a unique rectangle, a unique loop or a bivalue universal grave.
    pub fn type_number(&self) -> Option<u8> {
        let (Reason::UniqueLoop { escape, .. } | Reason::Bug { escape, .. }) = self else {
            return None;
        };
        Some(match escape {
            Escape::OneCell => 1,
            Escape::OneDigit(_) => 2,
            Escape::Subset(_) => 3,
            Escape::Locked { .. } => 4,
        })
    }
}

fn cells_of(units: Units) -> Cells {
    units.iter().flat_map(Unit::cells).collect()
}
