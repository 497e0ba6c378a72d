//! Reads the lines of a table, in which `-c` names the column of the puzzles.

use super::Reader;
use crate::input::Columns;
use crate::input::assembler::Line;
use crate::input::columns::Pick;
use crate::input::record::Record;
use crate::input::text::is_plain_cell;

/// A quoted field that is still open after this many bytes was never meant to be.
const LONGEST_BROKEN_ROW: usize = 1 << 16;

/// The lines so far of a table row that has a line break in a quoted field.
pub struct BrokenRow {
    first_line: u64,
    text: Vec<u8>,
}

impl Reader<'_, '_> {
    pub(super) fn read_table_line(&mut self, columns: &Columns, number: u64, text: &[u8]) {
        if let Some(row) = &mut self.broken_row {
            let closes_quote = memchr::memchr_iter(b'"', text).count() % 2 == 1;
            if row.text.len() < LONGEST_BROKEN_ROW && (closes_quote || Record::find(text).is_none())
            {
                row.text.push(b'\n');
                row.text.extend_from_slice(text);
                if closes_quote {
                    self.read_broken_row(columns);
                }
                return;
            }
            self.read_broken_row(columns);
        }
        if columns.ends_in_quotes(text) {
            self.broken_row = Some(BrokenRow { first_line: number, text: text.to_vec() });
        } else {
            self.read_field(columns, number, text);
        }
    }

    /// Reads it as one row if its quotes are closed, and else line by line.
    pub(super) fn read_broken_row(&mut self, columns: &Columns) {
        let Some(BrokenRow { first_line, text }) = self.broken_row.take() else { return };
        if !columns.ends_in_quotes(&text) {
            return self.read_field(columns, first_line, &text);
        }
        for (number, line) in (first_line..).zip(text.split(|&byte| byte == b'\n')) {
            self.read_field(columns, number, line);
        }
    }

    fn read_field(&mut self, columns: &Columns, number: u64, row: &[u8]) {
        let field = |text| Line { number, text, whole: Some(row) };
        match columns.pick(row) {
            Pick::Comment => {}
            Pick::Cells(text) => self.read(field(text)),
            Pick::Misplaced(cause) => self.read_damaged(cause, field(b"")),
            Pick::Other(text) if self.is_at_start() && columns.is_heading(row, text) => {
                self.has_content = true;
                if columns.names().is_empty() {
                    self.assembler.delivery.set_columns(columns.named_by(row));
                }
            }
            Pick::Other(text)
                if self.options.every_row
                    && !text.iter().copied().any(is_plain_cell)
                    && row.iter().any(u8::is_ascii_alphanumeric) =>
            {
                self.read_damaged("no puzzle in its column".into(), field(b""));
            }
            Pick::Other(text) => {
                self.has_content |= !row.trim_ascii().is_empty();
                self.read(field(text));
            }
        }
    }
}
