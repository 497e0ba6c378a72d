//! Reads the array literals of Python, NumPy, JavaScript, C and the like, a line at a time.
//!
//! It knows brackets, quotes, keys and comments, and no language. All kinds of bracket are alike.

use super::{Collector, TooDeep};
use crate::input::text::{is_space, span};

fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'{' | b'(')
}

fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b'}' | b')')
}

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

/// Whether a literal that may hold a grid starts in `line`. A label in brackets, a single row and
/// pencilmarks in braces are none.
pub fn starts(line: &[u8]) -> bool {
    let mut openers = memchr::memchr3_iter(b'[', b'{', b'(', line).peekable();
    if openers.peek().is_none() || line.trim_ascii_start().starts_with(b"//") {
        return false;
    }
    let count = |is: fn(u8) -> bool| line.iter().filter(|&&byte| is(byte)).count();
    let stays_open = count(is_opener) > count(is_closer);
    (stays_open || line.len() >= 100)
        && openers.take(64).any(|at| match line[at + 1..].trim_ascii_start() {
            [] | [b'/', b'/', ..] => true,
            [next, ..] if is_opener(*next) || is_quote(*next) => true,
            rest => {
                let list = &rest[..span(rest, |byte| !is_closer(byte))];
                let items = list.split(|&byte| byte == b',' || is_space(byte));
                let cells = items.filter(|it| !it.is_empty()).take_while(|it| is_short_value(it));
                cells.count() >= if list.len() == rest.len() { 3 } else { 10 }
            }
        })
}

fn is_short_value(word: &[u8]) -> bool {
    word.len() <= 2 && !word[0].is_ascii_alphabetic() || matches!(word, b"None" | b"null")
}

/// Whether `line` goes on with the literal that is open. A bracket that is never closed must not
/// swallow the grids below it.
pub fn continues(line: &[u8], collector: &Collector) -> bool {
    let is_syntax =
        |&byte: &u8| is_opener(byte) || is_closer(byte) || is_quote(byte) || byte == b',';
    collector.is_open()
        && !line.trim_ascii_start().starts_with(b"#")
        && (collector.is_among_cells() || line.iter().any(is_syntax))
}

/// Reads a line, and calls `pause` after each value, so that what was found need not pile up.
pub fn read(
    mut rest: &[u8],
    line: u64,
    collector: &mut Collector,
    mut pause: impl FnMut(&mut Collector),
) -> Result<(), TooDeep> {
    // Between two commas, or a bracket and a comma, stands a blank.
    let mut lacks_item = false;
    while let [first, after @ ..] = rest.trim_ascii_start() {
        let (token, first) = (rest.trim_ascii_start(), *first);
        rest = after;
        match first {
            b'#' => break,
            b'/' if after.starts_with(b"/") => break,
            b'/' if after.starts_with(b"*") => {
                rest = memchr::memmem::find(after, b"*/").map_or(&[], |end| &after[end + 2..]);
            }
            // The lines of a long string are read as any others.
            b'"' | b'\'' if after.starts_with(&[first; 2]) => rest = &after[2..],
            b',' if lacks_item => collector.word(b"", line),
            b',' | b';' | b':' | b'=' => {}
            _ if is_opener(first) => collector.open(line)?,
            _ if is_closer(first) => collector.close(),
            _ => {
                let text;
                (text, rest) =
                    if is_quote(first) { split_string(after, first) } else { split_word(token) };
                match rest.trim_ascii_start().first() {
                    Some(b':' | b'=') => collector.key(text, line),
                    _ if is_quote(first) => collector.string(text, line),
                    _ => collector.word(text, line),
                }
            }
        }
        lacks_item = first == b',' || is_opener(first);
        pause(collector);
    }
    Ok(())
}

/// Splits at the closing quote, or else at the end of the line.
fn split_string(text: &[u8], quote: u8) -> (&[u8], &[u8]) {
    let mut is_escaped = false;
    let end = text.iter().position(|&byte| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map_or((text, &[]), |end| (&text[..end], &text[end + 1..]))
}

fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let ends_word = |byte: u8| {
        is_space(byte) || is_opener(byte) || is_closer(byte) || b",;:=\"".contains(&byte)
    };
    text.split_at(1 + span(&text[1..], |byte| !ends_word(byte)))
}
