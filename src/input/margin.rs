//! What stands around a grid: column numbers above it, and labels or quotes beside its rows.

use super::row::Row;
use super::slot::Slot;
use super::text::{blank_kind, is_digit, is_plain_cell, is_space, stretches};
use super::{lookalike, title};

/// A longer text before a row is a sentence.
const WIDEST: usize = 48;

/// Whether `line` names the columns: `1` to `9`, `0` to `8`, `A` to `I`, or the 81 cells.
pub fn is_column_heading(line: &[u8]) -> bool {
    let spells = |wanted: &[u8], is_part: fn(&u8) -> bool| {
        line.iter()
            .filter(|byte| is_part(byte))
            .map(u8::to_ascii_lowercase)
            .eq(wanted.iter().copied())
    };
    let counts_from = |first: usize| {
        let numbers = stretches(line, 1, |byte| byte.is_ascii_digit());
        let numbers = numbers.map(|range| str::from_utf8(&line[range]).ok()?.parse().ok());
        numbers.eq((first..first + 81).map(Some))
    };
    let is_numbered = spells(b"123456789", u8::is_ascii_digit)
        || spells(b"012345678", u8::is_ascii_digit)
        || line.len() > 200 && (counts_from(0) || counts_from(1));
    // With blanks, the same digits could be a whole puzzle.
    is_numbered && !line.iter().any(|byte| b"._*?-".contains(byte))
        || line.len() > 9 && spells(b"abcdefghi", u8::is_ascii_alphanumeric)
}

/// The row within a line such as `r1: 53..7....`, `4 | 5 3 . ... | 4` or `- "53..7....",`. A bare
/// number is a label only if it counts the rows, of which `rows_before` have been read.
pub fn row_within(line: &[u8], rows_before: usize) -> Option<Row> {
    let is_row_number = |text: &[u8]| {
        let mut alphanumeric = text.iter().filter(|byte| byte.is_ascii_alphanumeric());
        let digit = alphanumeric.next().and_then(|&byte| char::from(byte).to_digit(10));
        let number = digit.filter(|_| alphanumeric.next().is_none()).map(|it| it as usize);
        number.is_some_and(|it| [rows_before, rows_before + 1, 9 - rows_before].contains(&it))
    };
    let starts = label_ends(line).filter(|&at| is_name(&line[..at]) || is_row_number(&line[..at]));
    let may_lack_label = without_repeated_label(line, line) == line;
    starts.take(12).chain(may_lack_label.then_some(0)).find_map(|start| {
        let rest = without_repeated_label(&line[..start], &line[start..]);
        // `Title,,,,,,,,,` is no empty row.
        let is_credible = |row: &Row| row.slots.len() == 9 && (!row.may_be_rule() || start <= 4);
        let ends = ends(rest, is_row_number).filter(|&end| start > 0 || end < line.len());
        ends.filter_map(|end| Row::parse(&rest[..end]))
            .find(|it| it.flaw.is_none() && is_credible(it))
    })
}

/// The 81 cells of a line such as `easy: 5 3 0 ...` or `12,5,3,0,...`. One digit before them could
/// be a cell too many, and is a label only if `has_id_column`.
pub fn grid_within(line: &[u8], has_id_column: bool) -> Option<Row> {
    let is_number = |text: &[u8]| match text.trim_ascii().split_last() {
        Some((last, digits)) if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            b":)".contains(last) || b",;".contains(last) && (has_id_column || digits.len() > 1)
        }
        _ => false,
    };
    let starts = label_ends(line).filter(|&at| is_name(&line[..at]) || is_number(&line[..at]));
    starts.take(12).filter(|_| line.len() > 81).find_map(|start| {
        let rest = &line[start..];
        let rest = &rest[..title::first_word(rest).unwrap_or(rest.len())];
        Row::parse(rest).filter(|row| row.slots.len() == 81).or_else(|| {
            let cells = lookalike::spread(rest).filter(|cells| cells.len() == 81)?;
            Some(Row::of_slots(cells.into_iter().map(Slot::of_byte).collect()))
        })
    })
}

/// Where the `"name"` or `[name]` starts that follows the last row of a grid, if one does.
pub fn before_identification(line: &[u8]) -> Option<usize> {
    let start = line.windows(2).rposition(|pair| matches!(pair, [b' ', b'"' | b'[']))?;
    let cells = line[..start].iter().filter(|&&byte| is_digit(byte) || blank_kind(byte).is_some());
    (cells.count() >= 9 && line.get(start + 2).is_some_and(u8::is_ascii_alphabetic))
        .then_some(start)
}

/// The places where a label at the start of `line` may end.
fn label_ends(line: &[u8]) -> impl Iterator<Item = usize> {
    let ends_label = |byte: u8| is_space(byte) || b":|,;=\"'()[".contains(&byte);
    (1..line.len().min(WIDEST)).filter(move |at| ends_label(line[at - 1]))
}

/// Whether `text` has letters, a quote or the dash of a list, and at most one number after them.
fn is_name(text: &[u8]) -> bool {
    let has_mark = text.iter().any(|&byte| byte.is_ascii_alphabetic() || b"\"'([".contains(&byte));
    let last_word = text.rsplit(u8::is_ascii_alphabetic).next().unwrap_or_default();
    (has_mark || title::first_word(text).is_some() || text.trim_ascii() == b"-")
        && stretches(last_word, 1, is_plain_cell).count() <= 1
}

/// `row` less `label`, if that stands again after the frame, as in `4 | 5 3 . ... | 4`.
fn without_repeated_label<'t>(label: &[u8], row: &'t [u8]) -> &'t [u8] {
    let is_framed = memchr::memchr_iter(b'|', row).count() <= 4;
    let name = label.split(|&byte| byte == b'|').next().map(<[u8]>::trim_ascii);
    let name = name.filter(|name| !name.is_empty());
    let framed = name.and_then(|name| row.trim_ascii_end().strip_suffix(name));
    framed.filter(|it| is_framed && it.trim_ascii_end().ends_with(b"|")).unwrap_or(row)
}

/// Where a row that starts `text` may end: at its end, or before a word, a label or a quote.
fn ends(text: &[u8], is_row_number: impl Fn(&[u8]) -> bool) -> impl Iterator<Item = usize> {
    let is_closing = |byte: &u8| is_space(*byte) || b"\"'()[],;+\\".contains(byte);
    let before_quote = text.iter().rposition(|byte| !is_closing(byte)).map(|last| last + 1);
    let before_label = match text.trim_ascii_end() {
        [row @ .., b' ' | b'|', label]
            if label.is_ascii_alphabetic() || is_row_number(&[*label]) =>
        {
            Some(row.len() + 1)
        }
        _ => None,
    };
    let shorter = [before_quote, before_label, title::first_word(text)].into_iter().flatten();
    [text.len()].into_iter().chain(shorter.filter(|&end| end < text.trim_ascii_end().len()))
}
