//! Rows: lines whose items are plainly nine cells, or 81 in the fields of a table.

use super::slot::Slot;
use super::stream::Mode;
use super::text::{excerpt, is_digit, is_plain_blank, is_space};

/// A kind of blank: its character, `.` for `0` as well, or `EMPTY`.
pub type Blank = u8;

pub const EMPTY: Blank = 0;

const SEPARATORS: [u8; 3] = *b",;\t";

pub struct Row {
    pub slots: Vec<Slot>,
    /// The one kind of blank in it, if it has any.
    pub blank: Option<Blank>,
    /// It shows that `-` is not a blank in this puzzle.
    pub rules_out_dashes: bool,
    /// What it shows about how the other lines of its puzzle are written.
    pub mode: Mode,
    /// Why one of its fields is no cell. It still takes the place of a row.
    pub flaw: Option<String>,
}

impl Row {
    pub fn parse(line: &[u8]) -> Option<Row> {
        SEPARATORS
            .into_iter()
            .find_map(|separator| Row::of_fields(line, separator))
            .or_else(|| Row::of_characters(line))
            .or_else(|| Row::of_sudocue_words(line))
            .or_else(|| SEPARATORS.into_iter().find_map(|separator| Row::flawed(line, separator)))
    }

    /// Whether it could be a ruled line, such as `*********` or `,,,,,,,,`.
    pub fn may_be_rule(&self) -> bool {
        self.flaw.is_none()
            && self.blank != Some(b'.')
            && self.slots.iter().all(|&slot| slot == Slot::Blank)
    }

    /// `5,,,2,4,,,1,7` or `[5, 0, 0, 2, 4, 0, 0, 1, 7],`
    fn of_fields(line: &[u8], separator: u8) -> Option<Row> {
        let separators = memchr::memchr_iter(separator, line).count();
        if !matches!(separators, 8 | 9 | 80 | 81) {
            return None;
        }
        let mut items: Vec<u8> =
            line.split(|&byte| byte == separator).map(item).collect::<Option<_>>()?;
        if separators.is_multiple_of(9) {
            items.pop_if(|item| *item == EMPTY)?;
        }
        Row::of_items(&items, true, false)
    }

    /// `5,,,2,NaN,,,1,7`
    fn flawed(line: &[u8], separator: u8) -> Option<Row> {
        let fields: Vec<&[u8]> = line.split(|&byte| byte == separator).take(10).collect();
        let items: Vec<u8> = fields.iter().copied().filter_map(item).collect();
        // Pencilmarks are written with tabs or braces too, but never with empty fields.
        let is_table = items.contains(&EMPTY) && !line.contains(&b'{');
        let is_row = fields.len() == 9 && items.len() >= 5 && items.iter().copied().any(is_digit);
        let is_cell = |field| item(field).is_some_and(|item| is_digit(item) || is_blank(item));
        let at = fields.iter().position(|field| !is_cell(field)).filter(|_| is_row && is_table)?;
        let flaw = Some(format!("'{}' in field {} is not a cell", excerpt(fields[at]), at + 1));
        let slots = vec![Slot::Blank; 9];
        Some(Row { slots, blank: Some(EMPTY), rules_out_dashes: true, mode: Mode::Compact, flaw })
    }

    /// `__3_2_6__` or `│ . 5 3 │ . . 7 │ . . . │`
    fn of_characters(line: &[u8]) -> Option<Row> {
        let is_bar = |byte: u8| matches!(byte, b'|' | b'!');
        let is_item = |byte: &u8| !is_space(*byte) && !is_bar(*byte) && byte.is_ascii();
        let items: Vec<u8> = line.iter().copied().filter(is_item).take(10).collect();
        if items.len() != 9 {
            return None;
        }
        let is_spaced = !line.windows(2).any(|pair| is_digit(pair[0]) && is_item(&pair[1]));
        Row::of_items(&items, is_spaced, line.iter().copied().any(is_bar))
    }

    fn of_items(items: &[u8], is_spaced: bool, has_bar: bool) -> Option<Row> {
        let mut blanks = items.iter().copied().filter(|&item| !is_digit(item));
        let kind = |item| if is_plain_blank(item) { b'.' } else { item };
        let blank = blanks.next().map(kind);
        let is_known = blank.is_none_or(is_blank);
        if !is_known || !blanks.all(|item| Some(kind(item)) == blank) {
            return None;
        }
        // Spaced digits and dots could as well be a line of a grid with pencilmarks.
        let is_undecided = is_spaced && items.iter().all(|&item| is_digit(item) || item == b'.');
        Some(Row {
            slots: items.iter().copied().map(Slot::of_byte).collect(),
            blank,
            rules_out_dashes: has_bar || blank.is_some(),
            mode: if is_undecided { Mode::Undecided } else { Mode::Compact },
            flaw: None,
        })
    }

    /// `2 679 u5 1 46 ...`, where `u` marks a digit that the player has placed.
    fn of_sudocue_words(line: &[u8]) -> Option<Row> {
        memchr::memchr(b'u', line)?;
        let slot = |word: &[u8]| match word {
            [b'u', digit] if is_digit(*digit) => Some(Slot::of_byte(*digit)),
            _ => word.iter().copied().all(is_digit).then(|| Slot::of_word(word)),
        };
        let words = line.split(|&byte| is_space(byte)).filter(|word| !word.is_empty());
        let slots: Vec<Slot> = words.take(10).map(slot).collect::<Option<_>>()?;
        let row =
            Row { slots, blank: None, rules_out_dashes: false, mode: Mode::Pencil, flaw: None };
        (row.slots.len() == 9).then_some(row)
    }
}

/// The one character of a field, or `EMPTY`. Programs that take cells for fractions add `.0`.
fn item(field: &[u8]) -> Option<u8> {
    let mut content = field.iter().copied().filter(|&byte| !is_padding(byte));
    let first = content.next().unwrap_or(EMPTY);
    let mut rest = content.peekable();
    (rest.peek().is_none() || first.is_ascii_digit() && rest.eq(*b".0")).then_some(first)
}

fn is_blank(item: u8) -> bool {
    item == EMPTY || b".0_*?xXoO".contains(&item)
}

fn is_padding(byte: u8) -> bool {
    is_space(byte) || b"[]{}\"".contains(&byte)
}
