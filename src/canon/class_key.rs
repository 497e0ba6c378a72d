//! Keys for sets of puzzles in which isomorphic ones count once.

use super::subgrid::{marked_form, subgrid_form};
use crate::grid::{Cells, Grid};

/// The words that hold a set of cells.
const CELL_WORDS: usize = 3;
/// Ten digits in base 9 fit in a word.
const DIGITS_IN_WORD: usize = 10;
const MOST_WORDS: usize = 2 * CELL_WORDS + 81_usize.div_ceil(DIGITS_IN_WORD);
/// The pattern leaves the top byte of its last word free, and the key's length stands there.
const LENGTH_SHIFT: u32 = 24;

/// A subgrid form in as few words as its clues need: the pattern, the digits, and the marks if
/// there are any. Up to 30 clues take 24 bytes. Nothing is lost, so equal keys mean equal forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassKey([u32; MOST_WORDS]);

impl ClassKey {
    fn new(form: &Grid, marks: Cells) -> ClassKey {
        let cell_words = |cells: Cells| [0, 32, 64].map(|shift| (cells.bits() >> shift) as u32);
        let (pattern, mut digits) = (form.pattern(), [0; 90]);
        for (digit, cell) in digits.iter_mut().zip(pattern) {
            *digit = form.0[cell.index()] - 1;
        }
        let mut words = [0; MOST_WORDS];
        words[..CELL_WORDS].copy_from_slice(&cell_words(pattern));
        let mut length = CELL_WORDS + pattern.len().div_ceil(DIGITS_IN_WORD);
        let groups = digits.as_chunks::<DIGITS_IN_WORD>().0;
        for (word, group) in words[CELL_WORDS..length].iter_mut().zip(groups) {
            *word = group.iter().fold(0, |word, &digit| 9 * word + u32::from(digit));
        }
        if !marks.is_empty() {
            words[length..][..CELL_WORDS].copy_from_slice(&cell_words(marks));
            length += CELL_WORDS;
        }
        words[CELL_WORDS - 1] |= (length as u32) << LENGTH_SHIFT;
        ClassKey(words)
    }

    pub(super) fn words(&self) -> &[u32] {
        first_key(&self.0)
    }
}

/// The words of the key with which `words` starts.
pub(super) fn first_key(words: &[u32]) -> &[u32] {
    &words[..(words[CELL_WORDS - 1] >> LENGTH_SHIFT) as usize]
}

/// A key that two grids share exactly if they are isomorphic.
pub fn class_key(grid: &Grid, transpose: bool) -> ClassKey {
    ClassKey::new(&subgrid_form(grid, transpose), Cells::NONE)
}

/// A key that two grids share exactly if an isomorphism also takes the `marks` of one to the other's.
pub fn marked_key(grid: &Grid, marks: Cells, transpose: bool) -> ClassKey {
    let (form, marks) = marked_form(grid, marks, transpose);
    ClassKey::new(&form, marks)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::grid::Cell;

    #[test]
    fn every_cell_digit_and_mark_shows_in_the_key() {
        let mut contents = HashSet::new();
        for filled in [0, 9, 10, 11, 30, 80, 81] {
            let base = Grid(std::array::from_fn(|cell| if cell < filled { 9 } else { 0 }));
            for cell in Cell::all() {
                contents.insert((base, Cells::from(cell).bits()));
                contents.extend((0..=9).map(|value| {
                    let mut changed = base;
                    changed.0[cell.index()] = value;
                    (changed, 0)
                }));
            }
        }
        let words = |(grid, marks): &(Grid, u128)| {
            ClassKey::new(grid, Cells::from_bits(*marks)).words().to_vec()
        };
        assert_eq!(contents.iter().map(words).collect::<HashSet<_>>().len(), contents.len());
    }

    #[test]
    fn thirty_clues_take_24_bytes() {
        let grid = Grid(std::array::from_fn(|cell| u8::from(cell < 30)));
        assert_eq!(size_of_val(ClassKey::new(&grid, Cells::NONE).words()), 24);
    }
}
