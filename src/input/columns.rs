//! Splitting lines into fields (`-c`).

use std::borrow::Cow;

use super::lookalike;
use super::record::Record;
use super::text::{is_plain_cell, is_space, stretches};
use crate::support::literal;
use crate::support::text::decode;

/// Which field of each line holds the puzzle, and how fields are separated and named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// From 1. It is 0 until a heading has shown where `puzzle_name` is.
    number: usize,
    puzzle_name: Option<Vec<u8>>,
    separator: Option<u8>,
    names: Vec<Vec<u8>>,
    /// The number of fields in the first row, where a table is to be printed.
    first_width: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ColumnsError {
    #[error("the number or the name of the puzzle's column must come first, as in -c2,")]
    NoNumber,
    #[error("the column number is too large")]
    TooLarge,
}

impl Columns {
    /// Reads `N[C[names]]`, or the name of the puzzle's column. Column 0 turns columns off.
    pub fn parse(text: &[u8]) -> Result<Option<Columns>, ColumnsError> {
        if text.is_empty() {
            return Ok(None);
        }
        if text[0].is_ascii_alphabetic() || text[0] == b'_' || !text[0].is_ascii() {
            let puzzle_name = Some(text.to_vec());
            return Ok(Some(Columns { puzzle_name, ..Columns::default() }));
        }
        let (number, length) = literal::unsigned(text).ok_or(ColumnsError::NoNumber)?;
        let number =
            number.and_then(|number| number.try_into().ok()).ok_or(ColumnsError::TooLarge)?;
        let rest = &text[length..];
        let separator = rest.first().copied().filter(|&byte| byte != b' ');
        let mut columns = Columns { number, separator, ..Columns::default() };
        if let [_, names @ ..] = rest
            && !names.is_empty()
        {
            columns.names = columns.split(names).map(<[u8]>::to_vec).collect();
        }
        Ok((number != 0).then_some(columns))
    }

    /// The name of the puzzle's column, while no heading has been found for it.
    pub(super) fn missing_name(&self) -> Option<&[u8]> {
        self.puzzle_name.as_deref().filter(|_| self.number == 0)
    }

    /// The columns of the table that `line` is the heading of, if it has the missing name. The
    /// separator is the first that sets the name apart.
    pub(super) fn found_in(&self, line: &[u8]) -> Option<Columns> {
        let wanted = decode(self.missing_name()?).to_lowercase();
        let separators = b",;\t|".map(Some).into_iter().chain([None]);
        separators.filter(|it| it.is_none_or(|separator| line.contains(&separator))).find_map(
            |separator| {
                let mut columns = Columns { separator, ..self.clone() }.named_by(line);
                let names = || columns.names.iter().map(|name| name.trim_ascii());
                let exact = names().position(|name| Some(name) == self.missing_name());
                let place = exact
                    .or_else(|| names().position(|name| decode(name).to_lowercase() == wanted))?;
                columns.number = place + 1;
                // A comment that mentions the name is no heading.
                (separator.is_some() || !self.is_comment(line)).then_some(columns)
            },
        )
    }

    pub(super) fn separator(&self) -> Option<u8> {
        self.separator
    }

    pub(super) fn width(&self) -> usize {
        self.first_width.max(self.names.len())
    }

    pub(super) fn with_first_row(&self, row: &[u8]) -> Columns {
        Columns { first_width: self.split(row).count(), ..self.clone() }
    }

    pub(super) fn names(&self) -> &[Vec<u8>] {
        &self.names
    }

    pub(super) fn split<'a>(&self, line: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let separator = self.separator;
        let mut rest = Some(if separator.is_some() { line } else { line.trim_ascii_start() });
        std::iter::from_fn(move || {
            let text = rest?;
            let end = match separator {
                Some(separator) => field_end(text, separator),
                None => text.iter().position(|&byte| is_space(byte)),
            };
            rest = end.map(|end| match separator {
                Some(_) => &text[end + 1..],
                None => text[end + 1..].trim_ascii_start(),
            });
            Some(&text[..end.unwrap_or(text.len())])
        })
    }

    /// The part of `line` that is to be read for cells.
    pub(super) fn pick<'a>(&self, line: &'a [u8]) -> Pick<'a> {
        if self.is_comment(line) {
            return Pick::Comment;
        }
        let field = self.split(line).nth(self.number - 1);
        match field.map(unquoted) {
            Some(text)
                if has_nine_cells(text)
                    || lookalike::find(text).is_some()
                    || Record::find(text).is_some() =>
            {
                Pick::Cells(text)
            }
            _ if Record::find(line).is_some() => Pick::Misplaced(match field {
                Some(_) => format!("the puzzle is not in column {}", self.number),
                None => format!("no column {}{}", self.number, self.missing_separator(line)),
            }),
            _ => Pick::Other(field.unwrap_or_default()),
        }
    }

    fn is_comment(&self, line: &[u8]) -> bool {
        let start = if self.separator.is_some() { line } else { line.trim_ascii_start() };
        start.starts_with(b"#") || start.starts_with(b"//")
    }

    fn missing_separator(&self, line: &[u8]) -> String {
        let missing = self.separator.filter(|separator| !line.contains(separator));
        missing.map_or(String::new(), |byte| format!(": the line has no {:?}", char::from(byte)))
    }

    /// Whether `line` ends within a quoted field, as it does if a spreadsheet cell has a line break.
    pub(super) fn ends_in_quotes(&self, line: &[u8]) -> bool {
        let is_open = |field: &[u8]| field.starts_with(b"\"") && quoted_length(field).is_none();
        self.separator.is_some_and(|separator| separator != b'"')
            && memchr::memchr_iter(b'"', line).count() % 2 == 1
            && !self.is_comment(line)
            && self.split(line).any(is_open)
    }

    /// Whether `field`, picked from `line`, can be the name of its column.
    pub(super) fn may_be_heading(&self, line: &[u8], field: &[u8]) -> bool {
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        self.puzzle_name.is_none()
            && unquoted(field).trim_ascii_start().first().is_some_and(is_letter)
            && field.iter().filter(|&&byte| is_plain_cell(byte)).count() <= 2
            && self.split(line).nth(1).is_some()
    }

    /// These columns, named by a heading line.
    pub(super) fn named_by(&self, heading: &[u8]) -> Columns {
        let names = self.split(heading).map(|name| cell_text(name).into_owned()).collect();
        Columns { names, ..self.clone() }
    }
}

/// What the chosen field of a line holds.
pub(super) enum Pick<'a> {
    /// The line as a whole is a comment.
    Comment,
    /// Plainly cells. Quotes round them have been removed.
    Cells(&'a [u8]),
    /// Any other text. It is empty if the line has no such field.
    Other(&'a [u8]),
    /// The line's puzzle is somewhere else; with the cause to report.
    Misplaced(String),
}

/// The fields of our own tables that may look like a second puzzle, and only name the first.
pub(super) const LABEL_FIELDS: [&[u8]; 2] = [b"id", b"canonical"];

fn comma_fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    Columns { separator: Some(b','), ..Columns::default() }.split(line)
}

/// The places of the `LABEL_FIELDS` in `line`, if it is a CSV heading with a column `puzzle`.
pub(super) fn label_columns(line: &[u8]) -> Option<Vec<usize>> {
    let labels = comma_fields(line).enumerate().filter(|(_, name)| LABEL_FIELDS.contains(name));
    comma_fields(line).any(|name| name == b"puzzle").then(|| labels.map(|(at, _)| at).collect())
}

/// The place of the CSV field in which the byte at `offset` stands.
pub(super) fn column_at(line: &[u8], offset: usize) -> usize {
    let mut end = 0;
    let is_before = |field: &&[u8]| {
        end += field.len() + 1;
        end <= offset
    };
    comma_fields(line).take_while(is_before).count()
}

/// The text that a field stands for: without its quotes, and with `"` for each `""` within them.
pub fn cell_text(field: &[u8]) -> Cow<'_, [u8]> {
    let inner = unquoted(field);
    if inner.len() == field.len() || !inner.contains(&b'"') {
        return inner.into();
    }
    let mut is_first_of_pair = false;
    let keeps = |&byte: &u8| {
        is_first_of_pair = byte == b'"' && !is_first_of_pair;
        byte != b'"' || is_first_of_pair
    };
    inner.iter().copied().filter(keeps).collect()
}

fn has_nine_cells(text: &[u8]) -> bool {
    stretches(text, 9, is_plain_cell).next().is_some()
}

fn unquoted(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner,
        _ => field,
    }
}

/// Where the separator after the first field of `text` is. One between quotes does not count.
fn field_end(text: &[u8], separator: u8) -> Option<usize> {
    let quoted = text.first() == Some(&b'"') && separator != b'"' && !is_space(separator);
    let from = if quoted { quoted_length(text).unwrap_or(0) } else { 0 };
    memchr::memchr(separator, &text[from..]).map(|at| from + at)
}

/// The length of the quoted text at the start of `text`, in which `""` stands for a quote.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut end = 0;
    while text.get(end) == Some(&b'"') {
        end += memchr::memchr(b'"', &text[end + 1..])? + 2;
    }
    Some(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(option: &str, line: &str) -> Vec<String> {
        let columns = Columns::parse(option.as_bytes()).unwrap().unwrap();
        columns.split(line.as_bytes()).map(|field| String::from_utf8_lossy(field).into()).collect()
    }

    #[test]
    fn lines_split_at_white_space_or_at_a_separator_outside_quotes() {
        assert_eq!(fields("1", "  a \t b "), ["a", "b", ""]);
        assert_eq!(fields("1,", " a ,,b"), [" a ", "", "b"]);
        assert_eq!(fields("1,", r#""a,"",b",c"#), [r#""a,"",b""#, "c"]);
        assert_eq!(fields("1,", r#""a,b"#), [r#""a"#, "b"]);
    }

    #[test]
    fn the_option_gives_a_number_a_separator_and_names() {
        let columns = Columns::parse(b"0x10;id;grid").unwrap().unwrap();
        assert_eq!((columns.number, columns.separator), (16, Some(b';')));
        assert_eq!(columns.names, [b"id".to_vec(), b"grid".to_vec()]);
        assert_eq!(Columns::parse(b"0"), Ok(None));
        assert_eq!(Columns::parse(b",2"), Err(ColumnsError::NoNumber));
        assert_eq!(Columns::parse(b"99999999999999999999"), Err(ColumnsError::TooLarge));
    }
}
