//! Near misses: lines that were meant as records, and that would be misread as anything else.

use std::ops::Range;

use super::lookalike::{MOST_OF_A_PUZZLE, wrong_count};
use super::text::{is_digit, is_plain_blank, is_plain_cell, span, stretches};

/// The fault of a line that has no run with blanks. `has_solution`: it has one without.
pub fn find(line: &[u8], has_solution: bool) -> Option<String> {
    if has_spreadsheet_number(line) {
        return Some("a spreadsheet has made a number of the puzzle; import it as text".into());
    }
    if line.len() < MOST_OF_A_PUZZLE {
        return None;
    }
    let damaged = with_plain_blanks(line, has_solution)
        .or_else(|| with_other_blanks(line))
        .or_else(|| beside_number(line))?;
    Some(wrong_count(damaged.len()))
}

/// Alone on its line, such a stretch may be a part of a wrapped puzzle. Beside a word, in quotes
/// or beside its solution, it is not.
fn with_plain_blanks(line: &[u8], has_solution: bool) -> Option<Range<usize>> {
    let has_word = stretches(line, 2, |byte| byte.is_ascii_alphabetic()).next().is_some();
    stretches(line, MOST_OF_A_PUZZLE, is_plain_cell).find(|stretch| {
        let cells = &line[stretch.clone()];
        let is_suspect = if has_solution {
            !cells.len().is_multiple_of(81) && cells.iter().copied().any(is_plain_blank)
        } else {
            has_word || line[..stretch.start].ends_with(b"\"")
        };
        is_suspect && cells.iter().copied().any(is_digit)
    })
}

/// The stream reader would skip `_*?` as punctuation, and take `xx` for the start of a comment.
fn with_other_blanks(line: &[u8]) -> Option<Range<usize>> {
    b"_*?xo".iter().filter(|blank| line.contains(blank)).find_map(|&blank| {
        let is_cell = |byte| is_digit(byte) | (byte == blank);
        stretches(line, MOST_OF_A_PUZZLE, is_cell).find(|stretch| {
            let cells = &line[stretch.clone()];
            let digits = cells.iter().filter(|&&byte| byte != blank).count();
            let is_lost = !blank.is_ascii_alphabetic() || cells.starts_with(&[blank; 2]);
            is_lost && (9..cells.len()).contains(&digits)
        })
    })
}

/// The stream reader would make up the last few cells from an id or a rating. A whole row beside
/// the stretch, or a cell in braces, may really belong to it.
fn beside_number(line: &[u8]) -> Option<Range<usize>> {
    let is_cell = |byte| is_plain_cell(byte) | matches!(byte, b'-' | b'x' | b'X' | b'o' | b'O');
    stretches(line, 81 - 8, is_cell).find(|stretch| {
        let mut beside = line[..stretch.start].iter().chain(&line[stretch.end..]);
        stretch.len() < 81
            && line[stretch.clone()].iter().copied().any(is_digit)
            && beside.any(u8::is_ascii_digit)
            && !line.contains(&b'{')
    })
}

/// Whether a field is like `4.30021E+78`.
fn has_spreadsheet_number(line: &[u8]) -> bool {
    memchr::memchr_iter(b'+', line).any(|plus| {
        let [before @ .., b'0'..=b'9', b'E' | b'e'] = &line[..plus] else { return false };
        let exponent = &line[plus + 1..];
        let exponent = &exponent[..span(exponent, |byte| byte.is_ascii_digit())];
        let is_in_prose = before.iter().rfind(|&&byte| !is_plain_cell(byte)) == Some(&b' ');
        matches!(exponent, [b'5'..=b'7', _] | b"80") && !is_in_prose
    })
}
