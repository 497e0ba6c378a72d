//! Reads rows, and holds back those that may be ruled lines.

use super::Reader;
use crate::input::assembler::{Line, Rows};
use crate::input::row::{Blank, EMPTY, Row};
use crate::input::slot::Slot;

/// Rows with no digit, which may be ruled lines, that wait for a row with the same blank.
#[derive(Clone, Copy)]
pub struct Ruled {
    blank: Option<Blank>,
    rows: usize,
    first_line: u64,
}

impl Reader<'_, '_> {
    pub(super) fn read_row(&mut self, row: &Row, comment: &[u8], line: Line) {
        self.close_label(line.number);
        if row.flaw.is_none() && self.assembler.replace_spacer(row) {
            return;
        }
        let continues_puzzle =
            !self.assembler.is_idle() && self.scrap.is_none() && self.blank == row.blank;
        if row.may_be_rule() && !continues_puzzle {
            self.assembler.accept_doubtful();
            let earlier = self.ruled.filter(|ruled| ruled.blank == row.blank);
            let ruled =
                earlier.unwrap_or(Ruled { blank: row.blank, rows: 0, first_line: line.number });
            self.ruled = Some(Ruled { rows: ruled.rows + row.slots.len() / 9, ..ruled });
            return;
        }
        self.add_row(row, comment, line);
    }

    /// Adds a row that is known to be one, after any empty rows that were held back.
    pub(super) fn add_row(&mut self, row: &Row, comment: &[u8], line: Line) {
        self.drop_scrap_above_row(row.blank.is_some());
        self.blank = row.blank.or(self.blank);
        if let Some(ruled) = self.ruled.take()
            && ruled.blank == self.blank
            && 9 * ruled.rows + row.slots.len() + self.assembler.waiting() <= 81
        {
            let line = Line { number: ruled.first_line, ..line };
            self.add_cells(&vec![Slot::Blank; 9 * ruled.rows], line);
            if ruled.blank == Some(EMPTY) {
                self.assembler.note_spacers(ruled.rows);
            }
        }
        self.add_cells(&row.slots, line);
        self.assembler.note_rows(Rows::Bare);
        if let Some(flaw) = &row.flaw {
            self.assembler.spoil(flaw.clone(), line.number);
        }
        self.scanner.follow_row(row.mode, row.rules_out_dashes);
        if self.assembler.waiting() == 81 {
            let rest =
                self.scanner.end_puzzle(comment, &mut |token| self.assembler.take(token, line));
            self.read_labels(rest, line);
        } else {
            self.read_labels(comment, line);
        }
    }

    fn add_cells(&mut self, slots: &[Slot], line: Line) {
        self.expect_cells(line);
        self.make_room(slots.len());
        self.assembler.take_cells(slots, line);
    }
}
