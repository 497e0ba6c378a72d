//! Rows: lines whose items are plainly nine cells, or 81 in the fields of a table.

use super::slot::Slot;
use super::stream::Mode;
use super::text::{blank_kind, excerpt, is_digit, is_space};

/// A kind of blank: its character, `.` for `0` as well, or `EMPTY`.
pub type Blank = u8;

pub const EMPTY: Blank = 0;

const SEPARATORS: [u8; 3] = *b",;\t";

pub struct Row {
    pub slots: Vec<Slot>,
    /// The one kind of blank in it, if it has any.
    pub blank: Option<Blank>,
    /// A bar stands between each two cells.
    pub has_cell_bars: bool,
    /// It shows that `-` is not a blank in this puzzle.
    pub rules_out_dashes: bool,
    /// What it shows about how the other lines of its puzzle are written.
    pub mode: Mode,
    /// Why one of its fields is no cell. It still takes the place of a row.
    pub flaw: Option<String>,
}

impl Row {
    pub fn parse(line: &[u8]) -> Option<Row> {
        let has_fields = line.iter().any(|byte| SEPARATORS.contains(byte));
        let separators = || SEPARATORS.into_iter().filter(|_| has_fields);
        separators()
            .find_map(|separator| Row::of_fields(line, separator))
            .or_else(|| Row::of_barred_cells(line))
            .or_else(|| Row::of_characters(line))
            .or_else(|| Row::of_sudocue_words(line))
            .or_else(|| separators().find_map(|separator| Row::flawed(line, separator)))
    }

    /// Cells that are written a character each, in a way that says nothing of their blanks.
    pub fn of_slots(slots: Vec<Slot>) -> Row {
        let mode = Mode::Compact;
        Row { slots, blank: None, has_cell_bars: false, rules_out_dashes: true, mode, flaw: None }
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

    /// `| 5 |   | 3 || ...` or `│ 5 │   │ 3 ║ ...`
    fn of_barred_cells(line: &[u8]) -> Option<Row> {
        if line.iter().filter(|&&byte| (byte == b'|') | !byte.is_ascii()).count() < 8 {
            return None;
        }
        let text = str::from_utf8(line).ok().filter(|text| text.len() < 256)?.trim();
        let mut fields: Vec<&str> = text.split(is_bar).collect();
        if fields.len() > 9 && text.starts_with(is_bar) && text.ends_with(is_bar) {
            fields = fields[1..fields.len() - 1].to_vec();
        }
        if fields.len() > 9 {
            // Double bars between the boxes.
            fields.retain(|field| !field.is_empty());
        }
        let fields: [&str; 9] = fields.try_into().ok()?;
        let items: Vec<u8> = fields.iter().map(|it| item(it.as_bytes())).collect::<Option<_>>()?;
        // Between bars, a dash alone is a blank like any other.
        let items: Vec<u8> = items.iter().map(|&it| if it == b'-' { b'_' } else { it }).collect();
        Some(Row { has_cell_bars: true, ..Row::of_items(&items, true, true)? })
    }

    /// `5,,,2,NaN,,,1,7`
    fn flawed(line: &[u8], separator: u8) -> Option<Row> {
        let fields: Vec<&[u8]> = line.split(|&byte| byte == separator).take(10).collect();
        let items: Vec<u8> = fields.iter().copied().filter_map(item).collect();
        // Pencilmarks are written with tabs or braces too, but never with empty fields.
        let is_table = items.contains(&EMPTY) && !line.contains(&b'{');
        // `Puzzle,1,,,,,,,` is a title.
        let digits = items.iter().filter(|&&item| is_digit(item)).count();
        let is_row = fields.len() == 9
            && items.len() >= 5
            && digits > usize::from(item(fields[0]).is_none());
        let is_cell = |field| item(field).is_some_and(|item| is_digit(item) || is_blank(item));
        let at = fields.iter().position(|field| !is_cell(field)).filter(|_| is_row && is_table)?;
        let flaw = Some(format!("'{}' in field {} is not a cell", excerpt(fields[at]), at + 1));
        Some(Row { blank: Some(EMPTY), flaw, ..Row::of_slots(vec![Slot::Blank; 9]) })
    }

    /// `__3_2_6__` or `│ . 5 3 │ . . 7 │ . . . │`
    fn of_characters(line: &[u8]) -> Option<Row> {
        let is_frame = |byte: u8| matches!(byte, b'|' | b'!');
        let is_item = |byte: &u8| !is_space(*byte) && !is_frame(*byte) && byte.is_ascii();
        let (mut items, mut count) = ([0; 10], 0);
        for byte in line {
            *items.get_mut(count)? = *byte;
            count += usize::from(is_item(byte));
        }
        if count != 9 {
            return None;
        }
        let is_spaced = !line.windows(2).any(|pair| is_item(&pair[1]) & is_digit(pair[0]));
        Row::of_items(&items[..9], is_spaced, line.iter().copied().any(is_frame))
    }

    fn of_items(items: &[u8], is_spaced: bool, has_bar: bool) -> Option<Row> {
        let mut blanks = items.iter().copied().filter(|&item| !is_digit(item));
        let kind = |item| blank_kind(item).unwrap_or(item);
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
            has_cell_bars: false,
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
        let row = Row { rules_out_dashes: false, mode: Mode::Pencil, ..Row::of_slots(slots) };
        (row.slots.len() == 9).then_some(row)
    }
}

/// Whether `character` is the upright line of a frame.
pub fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦')
}

/// Whether `line` has a row of each of several grids, with a wider gap between them than within.
pub fn is_side_by_side(line: &[u8]) -> bool {
    let is_cell = |byte: u8| is_digit(byte) || byte != b'-' && blank_kind(byte).is_some();
    if line.iter().any(|&byte| !is_cell(byte) && byte.is_ascii() && !b" \t|!,;=->".contains(&byte))
    {
        return false;
    }
    let words: Vec<_> = super::text::stretches(line, 1, is_cell).take(81).collect();
    let Some(length @ (1 | 3 | 9)) = words.first().map(|word| word.len()) else { return false };
    let (per_row, rows) = (9 / length, words.len() * length / 9);
    let has_rows = words.iter().all(|word| word.len() == length)
        && words.len().is_multiple_of(per_row)
        && matches!(rows, 2..=8)
        && line.iter().any(|&byte| is_cell(byte) && !is_digit(byte));
    let gaps = |between_rows: bool| {
        let pairs =
            (1..).zip(words.windows(2)).filter(move |(at, _)| (at % per_row == 0) == between_rows);
        pairs
            .map(|(_, pair)| &line[pair[0].end..pair[1].start])
            .map(|gap| gap.len() + 8 * usize::from(gap.contains(&b'\t')))
    };
    // Three rows with little between them are a band of one grid. No grid is folded after two.
    let least_gap = gaps(false).max().unwrap_or(0) + if rows == 3 { 2 } else { 1 };
    has_rows && (rows == 2 || gaps(true).all(|gap| gap >= least_gap))
}

/// The one character of a field, or `EMPTY`. Programs also write `5.0`, `null` and `None`.
fn item(field: &[u8]) -> Option<u8> {
    let mut content = field.iter().copied().filter(|&byte| !is_padding(byte));
    let first = content.next().unwrap_or(EMPTY);
    let mut rest = content.peekable();
    match first {
        _ if rest.peek().is_none() => Some(first),
        b'0'..=b'9' => rest.eq(*b".0").then_some(first),
        b'n' => rest.eq(*b"ull").then_some(EMPTY),
        b'N' => rest.eq(*b"one").then_some(EMPTY),
        _ => None,
    }
}

fn is_blank(item: u8) -> bool {
    item == EMPTY || item != b'-' && blank_kind(item).is_some()
}

fn is_padding(byte: u8) -> bool {
    is_space(byte) || b"[]{}\"".contains(&byte)
}
