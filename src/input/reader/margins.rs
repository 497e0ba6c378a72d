//! Reads the lines of grids, and holds back a first line that only the next one can explain.

use super::Reader;
use crate::input::assembler::{Line, Rows};
use crate::input::row::{self, Row};
use crate::input::slot::Slot;
use crate::input::text::{is_plain_cell, split_comment};
use crate::input::{margin, title};

/// A line that may be the first row of a grid.
pub struct Opening {
    number: u64,
    text: Vec<u8>,
    kind: OpeningKind,
}

enum OpeningKind {
    /// It may be column numbers. `is_apart`: a rule or a blank line has come after it.
    Heading { is_apart: bool },
    /// It has a label or quotes, and so may be a title. It is a row if the next line is like it.
    Labelled(Row),
}

impl Opening {
    pub fn note_line_without_cells(&mut self) {
        if let OpeningKind::Heading { is_apart } = &mut self.kind {
            *is_apart = true;
        }
    }

    fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text, whole: None }
    }
}

impl Reader<'_, '_> {
    /// Reads a line that is no record. `body` is its text before any comment.
    pub(super) fn read_grid_line(&mut self, body: &[u8], comment: &[u8], line: Line) {
        let row = Row::parse(body);
        if self.options.columns.is_none() && self.read_margins(body, row.is_some(), comment, line) {
            return;
        }
        if let Some(row) = row {
            self.end_opening(Some((body, row.blank.is_some())));
            self.read_row(&row, comment, line);
        } else if row::is_side_by_side(body) {
            self.read_side_by_side(line);
        } else {
            self.read_title_or_stream(body, line);
        }
    }

    /// Takes the line if it is a heading or has a label. `is_row`: it could be a bare row.
    fn read_margins(&mut self, body: &[u8], is_row: bool, comment: &[u8], line: Line) -> bool {
        let is_heading = margin::is_column_heading(body);
        if self.assembler.is_broken_off() && self.is_between_grids(body, is_heading, is_row) {
            self.give_up_waiting();
        }
        if is_heading && (self.assembler.is_idle() && self.ruled.is_none() || self.scrap.is_some())
        {
            self.end_opening(None);
            self.has_id_column = body.iter().filter(|byte| b",;".contains(byte)).count() > 80;
            self.hold(OpeningKind::Heading { is_apart: false }, line);
            return true;
        }
        if !is_row && let Some(grid) = margin::grid_within(body, self.has_id_column) {
            self.settle(true, line.number);
            self.add_row(&grid, comment, line);
            return true;
        }
        // In `1,5,,,2,4,,,1,` the first field is a cell, unless the rows are known to have labels.
        let is_among_labels = self.assembler.rows() == Some(Rows::Labelled);
        let follows_margin = self.opening.as_ref().is_some_and(|it| Row::parse(&it.text).is_none());
        if is_row && !is_among_labels && !follows_margin {
            return false;
        }
        let (body, comment) = margin::before_identification(body)
            .map_or((body, comment), |end| line.text.split_at(end));
        match margin::row_within(body, self.rows_so_far()) {
            Some(row) => self.read_labelled_row(row, comment, line),
            None if is_among_labels
                && body.iter().filter(|&&it| is_plain_cell(it)).count() >= 7 =>
            {
                let flaw = Some("this row is not a label and 9 cells, as the others are".into());
                self.add_row(&Row { flaw, ..Row::of_slots(vec![Slot::Blank; 9]) }, comment, line);
                true
            }
            None => false,
        }
    }

    /// Whether a line that follows too short a grid shows that no more of that will come.
    fn is_between_grids(&self, body: &[u8], is_heading: bool, is_row: bool) -> bool {
        let waiting = self.assembler.waiting();
        waiting > 72 && body.trim_ascii().is_empty()
            || is_heading && (!is_row || waiting >= 72)
            || !is_row
                && title::is_numbering(body)
                && matches!(self.scanner.count_at_start(body), 1..=6)
    }

    fn hold(&mut self, kind: OpeningKind, line: Line) {
        self.opening = Some(Opening { number: line.number, text: line.text.into(), kind });
    }

    fn rows_so_far(&self) -> usize {
        match &self.opening {
            Some(Opening { kind: OpeningKind::Labelled(_), .. }) => 1,
            _ if self.scrap.is_some() => 0,
            _ => self.assembler.waiting() / 9,
        }
    }

    /// Says false if the line is better read in another way.
    fn read_labelled_row(&mut self, row: Row, comment: &[u8], line: Line) -> bool {
        if self.assembler.waiting() > 0 && self.scrap.is_none() {
            if self.assembler.rows() != Some(Rows::Labelled) {
                return false;
            }
        } else if let Some(opening) = self.opening.take() {
            if let OpeningKind::Labelled(first) = &opening.kind {
                self.add_row(first, &[], opening.line());
            }
        } else if has_repeated_digit(&row) {
            return false;
        } else {
            self.hold(OpeningKind::Labelled(row), line);
            return true;
        }
        self.add_row(&row, comment, line);
        self.assembler.note_rows(Rows::Labelled);
        true
    }

    /// Decides what a held line was. `next` is the line with cells that follows it, if one does,
    /// and whether that has blanks.
    pub(super) fn end_opening(&mut self, next: Option<(&[u8], bool)>) {
        let Some(opening) = self.opening.take() else { return };
        let OpeningKind::Heading { is_apart } = opening.kind else {
            return self.read_title_or_stream(&opening.text, opening.line());
        };
        let (body, comment) = split_comment(&opening.text);
        let (Some((next, has_blanks)), Some(row)) = (next, Row::parse(body)) else { return };
        let has_bars = |text| String::from_utf8_lossy(text).contains(row::is_bar);
        if has_bars(body) == has_bars(next) && !(is_apart && has_blanks) {
            self.add_row(&row, comment, opening.line());
            self.assembler.note_spacers(usize::from(has_blanks));
        }
    }

    /// One fault stands for the nine lines.
    fn read_side_by_side(&mut self, line: Line) {
        if self.side_by_side_rows.is_multiple_of(9) {
            self.read_damaged("grids side by side; put one below the other".into(), line);
        }
        self.side_by_side_rows += 1;
        self.scanner.restart();
    }

    fn read_title_or_stream(&mut self, body: &[u8], line: Line) {
        let is_empty_record =
            self.label_columns.is_some() && body.contains(&b',') && title::is_name(body);
        if is_empty_record || title::is_title(body) && !self.ends_wrapped_puzzle(body) {
            self.read_title(body, line);
        } else {
            self.read_stream(body, line);
        }
    }

    /// Whether `body` starts with just the cells that are missing, before the puzzle's name.
    fn ends_wrapped_puzzle(&self, body: &[u8]) -> bool {
        let waiting = self.assembler.waiting();
        let cells = body[..title::first_word(body).unwrap_or(body.len())].trim_ascii();
        let is_sentence_number = matches!(cells, [b'1'..=b'9', b'.' | b')']);
        waiting > 0
            && !(cells.is_empty()
                || is_sentence_number
                || self.assembler.is_broken_off() && cells.len() < 9)
            && waiting + self.scanner.count(body, waiting) == 81
    }
}

fn has_repeated_digit(row: &Row) -> bool {
    let slots = &row.slots;
    (1..slots.len()).any(|at| slots[at] != Slot::Blank && slots[..at].contains(&slots[at]))
}
