//! Keeps the cells of many lines in step, so that damage costs one puzzle and no more.

use super::Reader;
use crate::input::assembler::Line;
use crate::input::lookalike::{self, MOST_OF_A_PUZZLE, wrong_count};
use crate::input::stream::Token;
use crate::input::text::{OTHER_BLANKS, is_plain_cell};
use crate::input::{columns, title};

/// A quote or bracket that is still open after this many bytes was never meant to be.
const LONGEST_OPEN_LABEL: usize = 1 << 20;

/// What the waiting cells may turn out to be, if no puzzle is made of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrap {
    /// A ruled line of dashes.
    Rule,
    /// The count of a file's puzzles, or the number of the next one.
    Numbering,
    /// Any other short number. Above a grid it is a title, but among records it is a fault.
    Number,
}

impl Reader<'_, '_> {
    /// Reads a line a character at a time. `body` is its text before any comment.
    pub(super) fn read_stream(&mut self, body: &[u8], line: Line) {
        if self.scanner.open_label_length() > LONGEST_OPEN_LABEL {
            self.close_label(line.number);
        }
        let count = self.scanner.count(line.text, self.assembler.waiting());
        if self.report_lost_puzzle(body, count, line) {
            return;
        }
        if count == 0 {
            let is_gap = line.text.trim_ascii().is_empty() || line.text[0].is_ascii_alphabetic();
            self.note_line_without_cells(is_gap);
        } else if self.is_rule(body, count) {
            return self.note_line_without_cells(false);
        } else if !self.prepare_for_cells(body, line) {
            return;
        }
        self.scanner.scan(line.text, self.assembler.waiting(), &mut |token| {
            if let Token::Label { .. } = token
                && let Some(covered) = &mut self.covered
            {
                covered.identity = None;
            }
            self.has_stopped |= matches!(token, Token::BadMask);
            self.assembler.take(token, line);
        });
        if self.has_stopped {
            self.assembler.whole(Err("a mask must be three octal numbers of 27 bits".into()), line);
        }
    }

    pub(super) fn read_title(&mut self, body: &[u8], line: Line) {
        if self.report_lost_puzzle(body, 0, line) {
            return;
        }
        if self.is_at_start() && title::starts_with_number(body) {
            self.numeric_title = Some(line.number);
        }
        if self.is_at_start() && self.label_columns.is_none() {
            self.label_columns = columns::label_columns(body);
        }
        self.note_line_without_cells(true);
        if !title::has_quoted_field(body) {
            self.covered.iter_mut().for_each(|covered| covered.identity = None);
            self.read_labels(line.text, line);
        }
    }

    /// The one check on all text that is passed over as a title, a label or a tag. If it looks
    /// like a puzzle, or like one of several rows, and hardly a cell would be read, it is a fault.
    fn report_lost_puzzle(&mut self, body: &[u8], cells_read: usize, line: Line) -> bool {
        if !self.options.kind.is_ordinary() || cells_read >= 9 {
            return false;
        }
        self.lost_rows += usize::from(cells_read == 0 && lookalike::has_row(body));
        let cause = match lookalike::find(body) {
            Some(81) => "81 cells in a form that cannot be read".into(),
            Some(cells) => wrong_count(cells),
            // A sparse grid has rows that do not look like any.
            None if self.lost_rows == 7 => {
                "the rows of a grid, in a form that cannot be read".into()
            }
            None => return false,
        };
        self.read_damaged(cause, line);
        true
    }

    /// `is_gap`: it is a blank line or a title, and not a part of a frame.
    fn note_line_without_cells(&mut self, is_gap: bool) {
        self.assembler.accept_doubtful();
        self.opening.iter_mut().for_each(|opening| opening.note_line_without_cells());
        if is_gap {
            self.assembler.note_gap();
        }
    }

    /// Whether the `count` cells of `body` are dashes between puzzles, too many for a row.
    fn is_rule(&self, body: &[u8], count: usize) -> bool {
        let is_between_puzzles = self.assembler.waiting() == 0 || self.scrap.is_some();
        // The first band of a puzzle may be empty.
        let may_be_cells = count <= 9 || count == 27 && self.assembler.waiting() == 0;
        self.has_only_dashes(body) && is_between_puzzles && !may_be_cells
    }

    fn has_only_dashes(&self, body: &[u8]) -> bool {
        self.options.kind.is_ordinary()
            && !body.iter().any(|&byte| byte.is_ascii_alphanumeric() || b".{".contains(&byte))
    }

    /// Deals with all that a line of cells decides. Says false if the line itself is a fault.
    fn prepare_for_cells(&mut self, body: &[u8], line: Line) -> bool {
        if self.has_only_dashes(body) {
            self.opening.iter_mut().for_each(|opening| opening.note_line_without_cells());
        } else {
            self.end_opening(Some((body, true)));
        }
        let alone = self.scanner.count_at_start(line.text);
        if self.scrap.is_some() && !self.has_only_dashes(body) && matches!(alone, 9 | 81) {
            self.drop_scrap_above_row(false);
        }
        self.ruled = None;
        let scrap = self.scrap_after(body);
        if matches!(alone, 73..=80 | 82..=89) {
            // It is a damaged record, and has no label.
            self.resolve_covered(true);
        }
        if scrap.is_none() {
            self.expect_cells(line);
        }
        let mut count = self.scanner.count(line.text, self.assembler.waiting());
        if self.make_room(count) {
            count = self.scanner.count(line.text, 0);
        }
        if count > 81 && !count.is_multiple_of(81) {
            self.assembler.whole(Err(wrong_count(count)), line);
            self.scanner.scan(line.text, 0, &mut |_| {});
            self.scanner.restart();
            return false;
        }
        self.scrap = scrap;
        true
    }

    /// What the waiting cells may be once those of `body` are among them.
    fn scrap_after(&self, body: &[u8]) -> Option<Scrap> {
        let (text, waiting) = (body.trim_ascii(), self.assembler.waiting());
        let is_bare = text.iter().all(u8::is_ascii_digit);
        if waiting > 0 && self.scrap.is_none() || waiting >= 72 {
            None
        } else if self.has_only_dashes(text) {
            self.scrap.or(Some(Scrap::Rule))
        } else if is_bare && text.len() <= 8 && !text.starts_with(b"0") && self.is_at_start() {
            Some(Scrap::Numbering)
        } else if !title::is_numbering(text)
            || self.assembler.waiting_clues() > 4
            || !self.options.kind.is_ordinary()
        {
            None
        } else {
            let next = self.sent() + 1 + u64::from(self.covered.is_some());
            let counts_on = is_bare && text == next.to_string().as_bytes();
            let has_inner_dot = text.split_last().is_some_and(|(_, start)| start.contains(&b'.'));
            let is_marked =
                !is_bare && !has_inner_dot && !text.iter().any(|byte| OTHER_BLANKS.contains(byte));
            Some(if counts_on || is_marked { Scrap::Numbering } else { Scrap::Number })
        }
    }

    /// Drops a number or a rule that stands above a row. Nine dashes may be a row themselves,
    /// unless this row has other blanks.
    pub(super) fn drop_scrap_above_row(&mut self, has_other_blanks: bool) {
        let waiting = self.assembler.waiting();
        let is_title = has_other_blanks || !waiting.is_multiple_of(9);
        if self.scrap.take().is_some() && is_title {
            self.assembler.discard();
            self.scanner.restart();
        }
    }

    /// A line has cells and is no record, which decides what was in doubt.
    pub(super) fn expect_cells(&mut self, line: Line) {
        (self.numeric_title, self.side_by_side_rows, self.lost_rows) = (None, 0, 0);
        self.resolve_covered(false);
        self.assembler.split_doubtful(line);
    }

    /// A row, or most of a puzzle, does not straddle two puzzles: if `count` cells would, those
    /// that wait are given up. Returns whether they were.
    pub(super) fn make_room(&mut self, count: usize) -> bool {
        let waiting = self.assembler.waiting();
        let starts_anew = waiting > 0
            && waiting + count > 81
            && (matches!(count, 8..=10) || count >= MOST_OF_A_PUZZLE);
        if starts_anew {
            self.give_up_waiting();
        }
        starts_anew
    }

    /// Deals with all that waits, because a whole puzzle or the end of the operand has come.
    pub(super) fn settle(&mut self, covered_are_puzzles: bool, line: u64) {
        self.end_opening(None);
        // A list has no titles, so one that starts with a number may be what is left of a record.
        if let Some(number) = self.numeric_title.take() {
            let cause = "a title that starts with a number; put # before it".into();
            self.assembler.whole(Err(cause), Line { number, text: &[], whole: None });
        }
        self.resolve_covered(covered_are_puzzles);
        self.assembler.accept_doubtful();
        if self.assembler.waiting() > 0 {
            self.give_up_waiting();
        }
        self.close_label(line);
        (self.ruled, self.scrap, self.lost_rows) = (None, None, 0);
    }

    pub(super) fn give_up_waiting(&mut self) {
        match self.scrap.take() {
            Some(Scrap::Rule | Scrap::Numbering) => self.assembler.discard(),
            Some(Scrap::Number) | None => self.assembler.abandon(),
        }
        self.scanner.restart();
    }

    /// Gives up a label that is still open, with a fault if it may have swallowed a puzzle.
    pub(super) fn close_label(&mut self, number: u64) {
        let text = self.scanner.close();
        if text.iter().filter(|&&byte| is_plain_cell(byte)).count() >= 81 {
            let lines = text.iter().filter(|&&byte| byte == b'\n').count() as u64;
            let line = Line { number: number.saturating_sub(lines), text: &[], whole: None };
            self.assembler.whole(Err("a quote or bracket is never closed".into()), line);
        }
    }
}
