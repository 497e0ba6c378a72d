//! The one-line notations of other programs.

use super::lookalike::wrong_count;
use super::record::grid;
use super::text::{is_digit, is_plain_cell, span};
use crate::grid::{Cell, Digit, Digits, Puzzle};

/// The puzzle of a line in one of these notations, or what is wrong with it.
pub fn parse(line: &[u8]) -> Option<Result<Puzzle, String>> {
    hodoku_line(line).or_else(|| solo_game_id(line))
}

/// A line of a HoDoKu library: `:code:digits:grid:deleted candidates:...`.
fn hodoku_line(line: &[u8]) -> Option<Result<Puzzle, String>> {
    let mut fields = line.strip_prefix(b":")?.split(|&byte| byte == b':');
    let code = fields.next()?.split(|&byte| byte == b'-').next()?;
    let (cells, deleted) = (fields.nth(1)?, fields.next().unwrap_or_default());
    let is_library = matches!(code.len(), 4 | 5)
        && code.iter().all(u8::is_ascii_digit)
        && cells.iter().all(|&byte| is_plain_cell(byte) || byte == b'+');
    is_library.then(|| hodoku_puzzle(cells, deleted))
}

fn hodoku_puzzle(cells: &[u8], deleted: &[u8]) -> Result<Puzzle, String> {
    let cells: Vec<u8> = cells.iter().copied().filter(|&byte| byte != b'+').collect();
    if cells.len() != 81 {
        return Err(wrong_count(cells.len()));
    }
    let clues = grid(&cells);
    let mut own = Puzzle::from(clues).own_sets();
    for word in deleted.split(|&byte| byte == b' ').filter(|word| !word.is_empty()) {
        let digits: Option<Vec<Digit>> = word.iter().copied().map(Digit::from_ascii).collect();
        let Some(&[digit, row, column]) = digits.as_deref() else {
            return Err("a deleted candidate is not a digit, a row and a column".into());
        };
        let cell = Cell::at(row.index(), column.index());
        if clues.get(cell).is_none() {
            own[cell.index()] -= Digits::from(digit);
        }
    }
    Ok(Puzzle::from_own_sets(own))
}

/// A game ID of Simon Tatham's Solo, alone or in a link: `3x3:a2b8_1c...`. The letters `a` to `z`
/// stand for 1 to 26 blanks, and `_` parts two clues.
fn solo_game_id(line: &[u8]) -> Option<Result<Puzzle, String>> {
    let (settings, cells) = memchr::memchr_iter(b':', line).find_map(|colon| {
        let before = line[..colon].rsplit(|byte| !byte.is_ascii_alphanumeric()).next()?;
        let after = &line[colon + 1..];
        let after = &after[..span(after, |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'_'))];
        let is_id = matches!(before, [b'2'..=b'9', b'x' | b'j', ..])
            && after.len() >= 17
            && after.iter().any(|&byte| byte.is_ascii_lowercase() && !b"xo".contains(&byte));
        is_id.then_some((before, after))
    })?;
    if settings != b"3x3" {
        return Some(Err("a Solo game ID that is not of a plain 3x3 puzzle".into()));
    }
    let width = |byte: u8| match byte {
        b'_' => 0,
        b'a'..=b'z' => usize::from(byte - b'a') + 1,
        _ => 1,
    };
    let count: usize = cells.iter().copied().map(width).sum();
    if count != 81 {
        return Some(Err(format!("a Solo game ID with {}", wrong_count(count))));
    }
    let cell =
        |&byte: &u8| std::iter::repeat_n(if is_digit(byte) { byte } else { b'.' }, width(byte));
    Some(Ok(grid(&cells.iter().flat_map(cell).collect::<Vec<u8>>()).into()))
}
