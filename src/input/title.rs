//! Titles: lines of words, whose numbers are no cells.

use super::text::{is_plain_cell, is_space, span, stretches};
use crate::support::text::decode;

/// Whether `line` is a title, a sentence, a date or a table row with no puzzle.
pub fn is_title(line: &[u8]) -> bool {
    let names_cell = |text: &[u8]| matches!(text, [b'r' | b'R', b'1'..=b'9', b'c', b'1'..=b'9']);
    let has_words = first_word(line).is_some() || line.windows(4).any(names_cell);
    (has_words || has_quoted_field(line)) && !may_hold_row(line) || is_date(line) || is_trace(line)
}

/// Whether `line` is a step of the trace of `-v`, such as `[1]  N2  [38][21]=4`.
fn is_trace(line: &[u8]) -> bool {
    let is_cell = |text: &[u8]| matches!(text, [b'[', b'1'..=b'9', b'1'..=b'9', b']']);
    match line.trim_ascii_start() {
        [b'[' | b'A'..=b'Z', rest @ ..] if rest.windows(4).any(is_cell) => {
            stretches(line, 9, is_plain_cell).next().is_none()
        }
        _ => false,
    }
}

/// Whether `text` is not blank, and has nothing like a row.
pub fn is_name(text: &[u8]) -> bool {
    !text.trim_ascii().is_empty() && !may_hold_row(text) && super::lookalike::find(text).is_none()
}

/// Where the first word starts, in any script. The letters of `%#As` and `x` blanks make none.
pub fn first_word(line: &[u8]) -> Option<usize> {
    let may_be_cell = |byte: &u8| matches!(byte, b'A'..=b'R' | b'X' | b'x' | b'o');
    let is_word = |range: &std::ops::Range<usize>| {
        let word = &line[range.clone()];
        if !word.is_ascii() {
            return decode(word).chars().any(char::is_alphabetic);
        }
        // Letters that stand for cells come in threes and nines, or among digits.
        let stands_alone = matches!(word.len(), 4..=8)
            && !line[..range.start].last().is_some_and(u8::is_ascii_digit)
            && !line.get(range.end).is_some_and(u8::is_ascii_digit);
        word.iter().any(|&byte| byte != word[0]) && (stands_alone || !word.iter().all(may_be_cell))
    };
    let mut words = stretches(line, 2, |byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    words.find(is_word).map(|range| range.start)
}

/// Whether a quote opens or closes a field of a table.
pub fn has_quoted_field(line: &[u8]) -> bool {
    let is_separator = |byte: Option<&u8>| matches!(byte, Some(b',' | b';' | b'\t'));
    memchr::memchr_iter(b'"', line)
        .any(|at| is_separator(line[..at].last()) || is_separator(line.get(at + 1)))
}

/// Whether the title starts as `17 clues` or `2024-05-01` does, and not as `1. Easy`.
pub fn starts_with_number(line: &[u8]) -> bool {
    let digits = span(line, |byte| byte.is_ascii_digit());
    digits > 0 && line.get(digits) == Some(&b' ') || is_date(line)
}

/// Whether `line` only numbers what follows, as `12`, `3.`, `(4)`, `P5`, `7.2` and `-- 6 --` do.
pub fn is_numbering(line: &[u8]) -> bool {
    let count = |fits: fn(&u8) -> bool| line.iter().filter(|byte| fits(byte)).count();
    let has_decimal_point = line.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'.');
    count(|&byte| byte == b'.') == usize::from(has_decimal_point)
        && count(u8::is_ascii_alphanumeric) <= 6
}

/// Whether `line` has nine cells together, three groups of three, or eight words that may be cells.
fn may_hold_row(line: &[u8]) -> bool {
    let words = || line.split(|&byte| is_space(byte) || byte == b'|').filter(|it| !it.is_empty());
    let has_series = |count: usize, fits: fn(&[u8]) -> bool| {
        let mut series = 0;
        words().any(|word| {
            series = if fits(word) { series + 1 } else { 0 };
            series == count
        })
    };
    stretches(line, 9, is_plain_cell).next().is_some()
        || has_series(3, |word| word.len() == 3 && word.iter().copied().all(is_plain_cell))
        || has_series(8, |word| word.iter().take(2).copied().any(is_plain_cell))
}

/// `2024-05-01`, `1/5/2024` or `01.05.2024`, and maybe a time of day.
fn is_date(line: &[u8]) -> bool {
    let mut words = line.trim_ascii().splitn(2, |&byte| byte == b' ' || byte == b'T');
    let (date, time) = (words.next().unwrap_or_default(), words.next());
    let is_year = |part: &[u8]| matches!(part, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    let is_short = |part: &[u8]| matches!(part.len(), 1 | 2);
    let has_parts = |separator: &u8| match date.split(|it| it == separator).collect::<Vec<_>>()[..]
    {
        [first, month, last] => {
            [first, month, last].concat().iter().all(u8::is_ascii_digit)
                && is_short(month)
                && (is_year(first) && is_short(last) || is_short(first) && is_year(last))
        }
        _ => false,
    };
    // Nine characters could be a row with dashes for blanks.
    let is_long_enough = date.len() == 10 || matches!(date.len(), 8 | 9) && date.contains(&b'/');
    is_long_enough && b"-/.".iter().any(has_parts) && time.is_none_or(|time| time.contains(&b':'))
}
