//! Values taken as cells, and the grids that lists of them make.

use super::{Found, Role, role_of};
use crate::input::lookalike::{MOST_OF_A_PUZZLE, wrong_count};
use crate::input::slot::{self, Slot};
use crate::input::text::{blank_kind, excerpt, is_digit, plain_typography};

/// The items of an array, or those of several rows. Only the first 81 are kept.
#[derive(Default)]
pub struct CellList {
    slots: Vec<Slot>,
    count: usize,
    /// How many are cells, and stand in a row of the right length.
    sound: usize,
    /// What is first wrong with it.
    flaw: Option<String>,
    first_line: u64,
}

impl CellList {
    /// The cells of a string such as `53..7....` or `5 3 . | . 7 . | . . .`, if it is about a row.
    pub fn of_row(text: &[u8], line: u64) -> Option<CellList> {
        if !matches!(text.len(), 7..=64) {
            return None;
        }
        let text = plain_typography(text);
        let has_space_blanks = text.len() == 9 && text.iter().all(|&it| is_digit(it) || it == b' ');
        let cells = text.iter().filter(|byte| has_space_blanks || !b" \t\n|,".contains(byte));
        let is_cell = |&byte: &u8| is_digit(byte) || byte == b' ' || blank_kind(byte).is_some();
        let is_rule =
            text.len() != 9 && text.starts_with(b"--") && !text.iter().copied().any(is_digit);
        (cells.clone().all(is_cell) && !is_rule).then(|| {
            let mut row = CellList::default();
            cells.for_each(|&byte| row.push(&[byte], line));
            row
        })
    }

    pub fn sound(&self) -> usize {
        self.sound
    }

    pub fn line(&self) -> u64 {
        self.first_line
    }

    pub fn is_all_cells(&self) -> bool {
        self.count > 0 && self.sound == self.count
    }

    pub fn push(&mut self, text: &[u8], line: u64) {
        if self.count == 0 {
            self.first_line = line;
        }
        let slot = cell(text);
        self.count += 1;
        self.sound += usize::from(slot.is_some());
        if slot.is_none() && self.flaw.is_none() {
            self.flaw = Some(match text {
                b"[]" => "a cell is an array or an object, not a digit".into(),
                _ => format!("'{}' is not a cell", excerpt(text)),
            });
        }
        if self.count <= 81 {
            self.slots.push(slot.unwrap_or(Slot::Blank));
        }
    }

    /// Adds `row`, unless it is too short or too long to have been meant as one.
    pub fn push_row(&mut self, row: &CellList) {
        if !matches!(row.count, 7..=25) {
            return;
        }
        if self.count == 0 {
            self.first_line = row.first_line;
        }
        if self.flaw.is_none() {
            let uneven = || format!("row {} has {} cells", self.count / 9 + 1, row.count);
            self.flaw = (row.count != 9).then(uneven).or_else(|| row.flaw.clone());
        }
        self.count += row.count;
        self.sound += if row.count == 9 { row.sound } else { 0 };
        self.slots.extend(row.slots.iter().take(81 - self.slots.len()));
    }

    /// The puzzle or the fault that it makes, if it is anything like a grid.
    pub fn to_grid(&self) -> Option<(Found, Role)> {
        let is_mostly_sound = self.sound >= MOST_OF_A_PUZZLE * 3 / 4 && 2 * self.sound > self.count;
        let (puzzle, role) = match (&self.flaw, self.count) {
            (None, 81) => {
                let puzzle = slot::puzzle(&self.slots);
                let role = role_of(&puzzle);
                (Ok(puzzle), role)
            }
            (flaw, count) if is_mostly_sound || matches!(count, 81 | 256 | 625) => {
                let blanks = self.slots.iter().filter(|&&slot| slot == Slot::Blank).count();
                let is_puzzle = is_mostly_sound && 5 * blanks >= self.slots.len();
                let cause = flaw.clone().unwrap_or_else(|| wrong_count(count));
                (Err(cause), if is_puzzle { Role::Puzzle } else { Role::Annex })
            }
            _ => return None,
        };
        Some((Found { puzzle, line: self.first_line }, role))
    }
}

/// A digit, maybe written as a fraction, or any of the ways in which programs write "none".
fn cell(text: &[u8]) -> Option<Slot> {
    match text {
        [digit @ b'0'..=b'9'] | [digit @ b'0'..=b'9', b'.'] | [digit @ b'0'..=b'9', b'.', b'0'] => {
            Some(Slot::of_byte(*digit))
        }
        [byte] if blank_kind(*byte).is_some() => Some(Slot::Blank),
        b"" | b" " | b"-1" | b"null" | b"None" | b"nil" | b"undefined" | b"nan" | b"NaN"
        | b"NA" => Some(Slot::Blank),
        _ => None,
    }
}
