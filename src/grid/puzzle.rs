//! Grids of digits, and puzzles, which may have pencilmarks too.

use super::{Cell, Cells, Digit, Digits, Unit};

/// A value for each cell: a digit 1 to 9, or 0 for a blank. Grids compare as strings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub [u8; 81]);

/// A digit that stands twice in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} twice in {unit}", digit.value())]
pub struct Clash {
    pub digit: Digit,
    pub unit: Unit,
}

impl Grid {
    pub const EMPTY: Grid = Grid([0; 81]);

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Digit) {
        self.0[cell.index()] = digit.value();
    }
    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        self.0[cell.index()] = 0;
    }

    /// How many cells are not blank.
    #[inline]
    pub fn count(&self) -> usize {
        usize::from(self.0.iter().map(|&value| u8::from(value != 0)).sum::<u8>())
    }

    /// The cells that are not blank.
    #[inline]
    pub fn pattern(&self) -> Cells {
        let mut bits = u128::from(self.0[80] != 0) << 80;
        for (at, values) in self.0.as_chunks::<8>().0.iter().enumerate() {
            // Adding 0x7f sets the top bit of each byte that is not 0; the product gathers them.
            let tops =
                (u64::from_le_bytes(*values) + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
            bits |= u128::from(tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * at);
        }
        Cells::from_bits(bits)
    }

    /// The cells that are not blank with their digits, ascending.
    #[inline]
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        let digit = |cell: Cell| Digit::from_index(usize::from(self.0[cell.index()] - 1));
        self.pattern().iter().map(move |cell| (cell, digit(cell)))
    }

    /// This grid with blanks outside `cells`.
    pub fn restricted(&self, cells: Cells) -> Grid {
        let mut grid = Grid::EMPTY;
        for cell in cells {
            grid.0[cell.index()] = self.0[cell.index()];
        }
        grid
    }

    /// The 81 characters, with `blank` for blanks.
    #[inline]
    pub fn text(&self, blank: u8) -> [u8; 81] {
        let mut text = [0; 81];
        for (character, &value) in text.iter_mut().zip(&self.0) {
            *character = if value == 0 { blank } else { value | b'0' };
        }
        text
    }

    /// The digits that each unit holds.
    #[inline]
    pub fn digits_by_unit(&self) -> [Digits; 27] {
        let mut held = [Digits::NONE; 27];
        for (cell, digit) in self.filled() {
            for unit in cell.units() {
                held[unit.index()] |= digit.into();
            }
        }
        held
    }

    /// The first digit that repeats an earlier one of a unit.
    pub fn clash(&self) -> Option<Clash> {
        let mut seen = [Digits::NONE; 27];
        for (cell, digit) in self.filled() {
            for unit in cell.units() {
                if seen[unit.index()].contains(digit) {
                    return Some(Clash { digit, unit });
                }
                seen[unit.index()] |= digit.into();
            }
        }
        None
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.text(b'.')))
    }
}

/// Clues, and for each other cell its *own set*: its pencilmarks, or else all nine digits.
/// An own set of one digit is a clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    clues: Grid,
    /// Every own set, if an open cell lacks a digit. Most puzzles are spared the space.
    marks: Option<Box<[Digits; 81]>>,
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(clues: Grid) -> Puzzle {
        Puzzle { clues, marks: None }
    }
}

impl Puzzle {
    pub fn from_own_sets(own: [Digits; 81]) -> Puzzle {
        let clues = Grid(own.map(|set| set.single().map_or(0, Digit::value)));
        let marked = own.iter().any(|&set| set != Digits::ALL && set.len() != 1);
        Puzzle { clues, marks: marked.then(|| Box::new(own)) }
    }

    #[inline]
    pub fn clues(&self) -> &Grid {
        &self.clues
    }

    #[inline]
    pub fn has_pencilmarks(&self) -> bool {
        self.marks.is_some()
    }

    #[inline]
    pub fn own_sets(&self) -> [Digits; 81] {
        match &self.marks {
            Some(marks) => **marks,
            None => self.clues.0.map(|value| Digit::new(value).map_or(Digits::ALL, Digits::from)),
        }
    }

    /// For an open cell, its own set less the clues among its peers; for a clue, its digit.
    pub fn candidates(&self) -> [Digits; 81] {
        let taken = self.clues.digits_by_unit();
        let mut sets = self.own_sets();
        for cell in !self.clues.pattern() {
            for unit in cell.units() {
                sets[cell.index()] -= taken[unit.index()];
            }
        }
        sets
    }

    /// This puzzle with another own set in one cell.
    pub fn with_own(&self, cell: Cell, set: Digits) -> Puzzle {
        let mut own = self.own_sets();
        own[cell.index()] = set;
        Puzzle::from_own_sets(own)
    }

    /// This puzzle with blanks in `cells`.
    pub fn without(&self, cells: Cells) -> Puzzle {
        let mut puzzle = self.clone();
        for cell in cells {
            puzzle.clues.clear(cell);
            if let Some(marks) = &mut puzzle.marks {
                marks[cell.index()] = Digits::ALL;
            }
        }
        puzzle.marks.map_or(puzzle.clues.into(), |marks| Puzzle::from_own_sets(*marks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{EASY, grid};

    #[test]
    fn the_pattern_is_the_cells_with_a_digit() {
        let easy = grid(EASY);
        let plain: Cells = Cell::all().filter(|&cell| easy.get(cell).is_some()).collect();
        assert_eq!(easy.pattern(), plain);
        assert_eq!(easy.count(), plain.len());
        assert_eq!(Grid([9; 81]).pattern(), Cells::ALL);
    }

    #[test]
    fn a_clash_names_its_digit_and_unit() {
        let mut clues = Grid::EMPTY;
        clues.0[0] = 5;
        assert_eq!(clues.clash(), None);
        clues.0[10] = 5;
        assert_eq!(clues.clash().unwrap().to_string(), "5 twice in box 1");
    }

    #[test]
    fn an_own_set_of_one_digit_is_a_clue() {
        let (cell, five) = (Cell::at(0, 0), Digit::from_index(4));
        let puzzle = Puzzle::from(Grid::EMPTY).with_own(cell, five.into());
        assert_eq!(puzzle.clues().get(cell), Some(five));
        assert!(!puzzle.has_pencilmarks());
        assert_eq!(puzzle.candidates()[1], Digits::ALL.without(five));
    }
}
