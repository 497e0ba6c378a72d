//! A cell as it is read, and the puzzle that 81 of them make.

use super::Kind;
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Blank,
    Clue(Digit),
    Pencilmarks(Digits),
    /// The two marks of a template.
    X,
    O,
}

/// The cells of a template that are marked `X`, and those marked `O`.
pub type Marks = (Cells, Cells);

impl Slot {
    /// A clue for 1 to 9, and else a blank.
    pub fn of_byte(byte: u8) -> Slot {
        Digit::from_ascii(byte).map_or(Slot::Blank, Slot::Clue)
    }

    /// Pencilmarks, unless there is just one digit.
    pub fn of_set(digits: Digits) -> Slot {
        digits.single().map_or(Slot::Pencilmarks(digits), Slot::Clue)
    }

    /// The cell that has the digits among `word`.
    pub fn of_word(word: &[u8]) -> Slot {
        Slot::of_set(digits_in(word))
    }

    fn own_set(self) -> Digits {
        match self {
            Slot::Clue(digit) => digit.into(),
            Slot::Pencilmarks(digits) => digits,
            Slot::Blank | Slot::X | Slot::O => Digits::ALL,
        }
    }
}

pub fn digits_in(text: &[u8]) -> Digits {
    text.iter().copied().filter_map(Digit::from_ascii).collect()
}

/// The puzzle of 81 slots.
pub fn puzzle(slots: &[Slot]) -> Puzzle {
    if slots.iter().any(|slot| matches!(slot, Slot::Pencilmarks(_))) {
        return Puzzle::from_own_sets(std::array::from_fn(|index| slots[index].own_set()));
    }
    let value = |index| if let Slot::Clue(digit) = slots[index] { digit.value() } else { 0 };
    Grid(std::array::from_fn(value)).into()
}

/// The marks of the template in 81 slots.
pub fn marks(slots: &[Slot], kind: Kind) -> Marks {
    let marks_clues = kind != Kind::TemplatePatterns
        && !slots.iter().any(|slot| matches!(slot, Slot::X | Slot::O));
    let is_x = |slot| match slot {
        Slot::X | Slot::Pencilmarks(_) => true,
        Slot::Clue(_) => marks_clues,
        Slot::Blank | Slot::O => false,
    };
    (
        Cell::all().filter(|cell| is_x(slots[cell.index()])).collect(),
        Cell::all().filter(|cell| slots[cell.index()] == Slot::O).collect(),
    )
}

/// The exemplar that has an `X`, which is code 2, for each clue.
pub fn pattern(clues: &Grid) -> Grid {
    Grid(clues.0.map(|value| if value == 0 { 0 } else { 2 }))
}
