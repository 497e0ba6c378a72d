//! What a person would take for a puzzle, though it may not be a sound one.
//!
//! Text that is about to be passed over, be it a title, a field beside a puzzle or a JSON string,
//! is shown to `find` first. So what looks like a puzzle is listed or reported, and never dropped.

use std::ops::Range;

use super::text::{blank_kind, is_digit, is_plain_cell, is_space, stretches};

/// A stretch of this many cells was meant as a whole puzzle.
pub const MOST_OF_A_PUZZLE: usize = 60;

/// Fewer cells than this could be an id or a date.
pub const PART_OF_A_PUZZLE: usize = 30;

pub fn wrong_count(cells: usize) -> String {
    match cells {
        1 => "1 cell, wanted 81".into(),
        _ => format!("{cells} cells, wanted 81"),
    }
}

/// The number of cells of the first thing in `text` that looks like a puzzle.
pub fn find(text: &[u8]) -> Option<usize> {
    let unbroken = with_blanks(text).next().map(|(_, cells)| cells);
    let full = || {
        let mut long = stretches(text, MOST_OF_A_PUZZLE, is_plain_cell).map(|range| &text[range]);
        long.find(|cells| cells.iter().copied().any(is_digit)).map(<[u8]>::len)
    };
    let spread = || text.split(u8::is_ascii_alphabetic).find_map(spread).map(|cells| cells.len());
    unbroken.or_else(full).or_else(spread)
}

/// The unbroken words of `text` that have the digits and blanks of a puzzle, and how many of those.
pub fn with_blanks(text: &[u8]) -> impl Iterator<Item = (Range<usize>, usize)> {
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || blank_kind(byte).is_some();
    stretches(text, PART_OF_A_PUZZLE, in_word).filter_map(|range| {
        let word = &text[range.clone()];
        let digits = word.iter().filter(|&&byte| is_digit(byte)).count();
        let blanks = count_blanks(word);
        // A long one may have a typing error, or the letters of a larger grid.
        let is_pure = digits + blanks == word.len() || word.len() >= MOST_OF_A_PUZZLE;
        (digits >= 8 && 3 * blanks >= word.len() && is_pure).then_some((range, digits + blanks))
    })
}

/// The cells of a text that has nothing else but separators, after each cell, box or row.
pub fn spread(text: &[u8]) -> Option<Vec<u8>> {
    if text.len() < MOST_OF_A_PUZZLE {
        return None;
    }
    // Beside any other blank, a dash is part of a frame.
    let has_dash_blanks = text.iter().all(|&byte| matches!(blank_kind(byte), None | Some(b'-')));
    let is_separator = |&byte: &u8| {
        is_space(byte) || b",;:|+=/\\'\"[](){}".contains(&byte) || byte == b'-' && !has_dash_blanks
    };
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let cells: Vec<u8> = words().flatten().copied().collect();
    let digits = cells.iter().filter(|&&byte| is_digit(byte)).count();
    let is_regular = [1, 3, 9, 27].into_iter().any(|length| {
        5 * length * words().filter(|word| word.len() == length).count() >= 4 * cells.len()
    });
    let is_pure = digits > 0 && digits + count_blanks(&cells) == cells.len();
    (cells.len() >= MOST_OF_A_PUZZLE && is_regular && is_pure).then_some(cells)
}

/// Whether `text` may have a row: nine cells together, or nine words of cells or pencilmarks.
pub fn has_row(text: &[u8]) -> bool {
    let is_cell = |byte: u8| is_digit(byte) || blank_kind(byte).is_some();
    let is_row = |cells: &[u8]| cells.len() == 9 && matches!(count_blanks(cells), 3..=8);
    let words = text.split(|&byte| is_space(byte) || b"|,{}".contains(&byte));
    let cells =
        words.filter(|word| matches!(word.len(), 1..=9) && word.iter().copied().all(is_cell));
    stretches(text, 9, is_cell).any(|range| is_row(&text[range]))
        || matches!(cells.count(), 9 | 10) && text.iter().copied().any(is_digit)
}

/// How many of `cells` are blanks of the commonest kind.
fn count_blanks(cells: &[u8]) -> usize {
    let mut counts = [0; 128];
    cells.iter().filter_map(|&byte| blank_kind(byte)).for_each(|kind| counts[kind as usize] += 1);
    counts.into_iter().max().unwrap_or_default()
}
