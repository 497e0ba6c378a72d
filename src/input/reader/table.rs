//! Reads the lines of a table, in which `-c` names the column of the puzzles.

use super::Reader;
use crate::input::assembler::Line;
use crate::input::columns::Pick;
use crate::input::record::Record;
use crate::input::text::{is_plain_cell, printable};
use crate::input::{Columns, lookalike};

/// A quoted field that is still open after this many bytes was never meant to be.
const LONGEST_BROKEN_ROW: usize = 1 << 16;

/// The lines so far of a table row that has a line break in a quoted field.
pub struct BrokenRow {
    first_line: u64,
    text: Vec<u8>,
}

impl Reader<'_, '_> {
    pub(super) fn read_table_line(&mut self, number: u64, text: &[u8]) {
        let Some(columns) = self.assembler.sender.columns() else { return };
        if columns.missing_name().is_some() {
            return self.look_for_heading(columns, number, text);
        }
        if let Some(row) = &mut self.broken_row {
            let closes_quote = memchr::memchr_iter(b'"', text).count() % 2 == 1;
            if row.text.len() < LONGEST_BROKEN_ROW && (closes_quote || Record::find(text).is_none())
            {
                row.text.push(b'\n');
                row.text.extend_from_slice(text);
                if closes_quote {
                    self.read_broken_row();
                }
                return;
            }
            self.read_broken_row();
        }
        if columns.ends_in_quotes(text) {
            self.broken_row = Some(BrokenRow { first_line: number, text: text.to_vec() });
        } else {
            self.read_field(columns, number, text);
        }
    }

    /// Passes over titles, until a heading has the name of the column. No puzzle may come first.
    fn look_for_heading(&mut self, columns: &Columns, number: u64, text: &[u8]) {
        let is_comment = text.starts_with(b"#");
        if let Some(found) = columns.found_in(text) {
            self.assembler.sender.set_columns(found);
        } else if let Some(cause) = self.missing_column()
            && !is_comment
            && lookalike::find(text).is_some()
        {
            self.file_fault(number, cause);
            self.has_stopped = true;
        } else {
            self.has_content |= !is_comment && !text.trim_ascii().is_empty();
        }
    }

    /// The fault of a table whose heading has not been found.
    pub(super) fn missing_column(&self) -> Option<String> {
        let name = self.assembler.sender.columns()?.missing_name()?;
        Some(format!("no heading names a column '{}'", printable(name)))
    }

    /// Reads a broken row as one if its quotes are closed, and else line by line.
    pub(super) fn read_broken_row(&mut self) {
        let Some(columns) = self.assembler.sender.columns() else { return };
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
        let before = (self.sent(), self.assembler.waiting());
        let is_record = self.options.every_row && row.iter().any(u8::is_ascii_alphanumeric);
        let pick = columns.pick(row);
        if is_record && self.is_at_start() && !matches!(pick, Pick::Comment) {
            self.assembler.sender.set_columns(columns.with_first_row(row));
        }
        match pick {
            Pick::Comment => return,
            Pick::Cells(text) => self.read(field(text)),
            Pick::Misplaced(cause) => self.read_damaged(cause, field(b"")),
            Pick::Other(text) if self.is_at_start() && columns.may_be_heading(row, text) => {
                self.has_content = true;
                if self.options.columns.as_ref().is_some_and(|given| given.names().is_empty()) {
                    self.assembler.sender.set_columns(columns.named_by(row));
                }
                return;
            }
            Pick::Other(text) => {
                self.has_content |= !row.trim_ascii().is_empty();
                if !self.options.every_row || text.iter().copied().any(is_plain_cell) {
                    self.read(field(text));
                }
            }
        }
        if is_record {
            self.account_for_row(before, field(b""));
        }
    }

    /// Sees that a table row has given a puzzle or a fault, unless it is a row or band of a grid.
    fn account_for_row(&mut self, (sent, waiting): (u64, usize), line: Line) {
        if !matches!(self.assembler.waiting().checked_sub(waiting), Some(9 | 27)) {
            self.end_part();
            if self.sent() == sent {
                self.read_damaged("no puzzle in its column".into(), line);
            }
        }
    }
}
