//! Classes of bytes, and small helpers on lines of text.

use std::borrow::Cow;
use std::ops::Range;

/// The blanks besides `.` and `0`, in the order in which they are tried.
pub const OTHER_BLANKS: &[u8] = b"-_*?xXoO";

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// 1 to 9: a 0 is a blank.
pub fn is_digit(byte: u8) -> bool {
    byte.wrapping_sub(b'1') < 9
}

pub fn is_plain_blank(byte: u8) -> bool {
    (byte == b'.') | (byte == b'0')
}

/// The blank that `byte` is, if any. `0` and `.` are one kind.
pub fn blank_kind(byte: u8) -> Option<u8> {
    if is_plain_blank(byte) { Some(b'.') } else { OTHER_BLANKS.contains(&byte).then_some(byte) }
}

/// 0 to 9 or a dot.
pub fn is_plain_cell(byte: u8) -> bool {
    // No short circuit, so that loops over it compile to vector code.
    byte.is_ascii_digit() | (byte == b'.')
}

/// As `bytes.contains`, but loops over it compile to vector code.
#[inline(always)]
pub fn is_one_of<const N: usize>(byte: u8, bytes: &[u8; N]) -> bool {
    bytes.iter().fold(false, |found, &other| found | (other == byte))
}

/// How many bytes at the start of `text` fit.
#[inline]
pub fn span(text: &[u8], fits: impl Fn(u8) -> bool) -> usize {
    let all_fit = |block: &&[u8; 16]| block.iter().fold(true, |all, &byte| all & fits(byte));
    let whole = 16 * text.as_chunks().0.iter().take_while(all_fit).count();
    whole + text[whole..].iter().take_while(|&&byte| fits(byte)).count()
}

/// The longest stretches of bytes that fit, if they have at least `least` bytes.
#[inline]
pub fn stretches(
    text: &[u8],
    least: usize,
    fits: impl Fn(u8) -> bool + Copy,
) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while at + least <= text.len() {
            let stretch = at..at + span(&text[at..], fits);
            at = stretch.end + 1;
            if stretch.len() >= least {
                return Some(stretch);
            }
        }
        None
    })
}

/// Splits a line before its `#` comment, which may be empty. A `#` within a link starts none.
pub fn split_comment(line: &[u8]) -> (&[u8], &[u8]) {
    // Remembering a closer that the rest lacks keeps a line of `[[[` linear.
    let (mut from, mut absent) = (0, [false; 2]);
    while let Some(found) = memchr::memchr3(b'#', b'"', b'[', &line[from..]) {
        let at = from + found;
        from = at + 1;
        if let Some(closer) = closer(line[at]) {
            let absent = &mut absent[usize::from(closer == b']')];
            let length = if *absent { None } else { memchr::memchr(closer, &line[from..]) };
            *absent = length.is_none();
            from += length.map_or(0, |length| length + 1);
        } else if is_in_link(&line[..at]) {
            continue;
        } else if at == 0 || at >= 81 || !line.get(from).copied().is_some_and(is_digit) {
            // Before the end of a puzzle, `#27` may be a marked cell.
            return line.split_at(at);
        }
    }
    (line, &[])
}

/// Whether `text` ends within a web address.
fn is_in_link(text: &[u8]) -> bool {
    let near = &text[text.len().saturating_sub(200)..];
    let word = near.rsplit(|&byte| is_space(byte)).next().unwrap_or_default();
    memchr::memmem::find(word, b"://").is_some()
}

/// The identification in a comment: what follows its first white space.
pub fn comment_text(comment: &[u8]) -> &[u8] {
    let rest = &comment[span(comment, |byte| !is_space(byte))..];
    &rest[span(rest, is_space)..]
}

/// The byte that ends the identification which `opener` starts.
pub fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'"' => Some(b'"'),
        b'[' => Some(b']'),
        _ => None,
    }
}

/// `line` less a row label such as the `A ` of `A | . 2 .`.
pub fn without_row_label(line: &[u8]) -> &[u8] {
    if let [b'A'..=b'J', b' ', b'|', b' ', ..] = line { &line[2..] } else { line }
}

/// `line` with ASCII for full-width cells, and for what word processors make of spaces and dots.
/// Its comment is kept as it is.
pub fn plain_typography(line: &[u8]) -> Cow<'_, [u8]> {
    if encoding_rs::mem::is_ascii(line) {
        return line.into();
    }
    let (body, comment) = split_comment(line);
    let mut plain = Vec::with_capacity(line.len());
    for chunk in body.utf8_chunks() {
        let valid = chunk.valid().replace('\u{a0}', " ").replace('·', ".").replace('…', "...");
        plain.extend_from_slice(narrow(valid).as_bytes());
        // The same three characters in the Windows code pages.
        plain.extend_from_slice(match chunk.invalid() {
            [0xa0] => b" ",
            [0xb7] => b".",
            [0x85] => b"...",
            other => other,
        });
    }
    plain.extend_from_slice(comment);
    plain.into()
}

/// `text` with ASCII for full-width digits, blanks and separators, unless it is a title.
fn narrow(text: String) -> String {
    let narrow = |wide: char| match wide {
        '\u{3000}' => Some(' '),
        '・' | '□' => Some('.'),
        '０'..='９' | '．' | '＊' | '，' | '－' | '？' | '＿' | '｜' => {
            char::from_u32(wide as u32 - 0xfee0)
        }
        _ => None,
    };
    if text.chars().any(char::is_alphabetic) && text.chars().filter_map(narrow).count() < 9 {
        return text;
    }
    text.chars().map(|character| narrow(character).unwrap_or(character)).collect()
}

/// `text` as a message may show it.
pub fn printable(text: &[u8]) -> String {
    String::from_utf8_lossy(text).replace(char::is_control, "?")
}

/// The start of `text`, as a message may show it.
pub fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 24;
    if text.len() > LONGEST { printable(&text[..LONGEST]) + "…" } else { printable(text) }
}
