//! Keeps the cells of many lines in step, so that damage costs one puzzle and no more.

use super::Reader;
use crate::input::assembler::Line;
use crate::input::near_miss::{MOST_OF_A_PUZZLE, wrong_count};
use crate::input::stream::Token;
use crate::input::text::is_plain_cell;

/// A quote or bracket that is still open after this many bytes was never meant to be.
const LONGEST_OPEN_LABEL: usize = 1 << 20;

/// Waiting cells that may be dropped without a word, if nothing makes a puzzle of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrap {
    /// A number that starts a file: the count of its puzzles.
    Count,
    Dashes,
    /// The first fields of a table row that has a line break in a quoted field.
    Fields,
}

impl Reader<'_, '_> {
    pub(super) fn read_stream(&mut self, line: Line) {
        if self.scanner.open_label_length() > LONGEST_OPEN_LABEL {
            self.close_label(line.number);
        }
        if self.scanner.count(line.text, self.assembler.waiting()) == 0 {
            self.note_line_without_cells(line.text);
        } else {
            self.ruled = None;
            self.expect_cells(line);
            let mut count = self.scanner.count(line.text, self.assembler.waiting());
            if self.make_room(count) {
                count = self.scanner.count(line.text, 0);
            }
            if count > 81 && !count.is_multiple_of(81) {
                self.assembler.damaged(wrong_count(count), line);
                self.scanner.scan(line.text, 0, &mut |_| {});
                return self.scanner.restart();
            }
            self.scrap = self.scrap_after(line.text);
        }
        self.scanner.scan(line.text, self.assembler.waiting(), &mut |token| {
            if let Token::Label { .. } = token
                && let Some(covered) = &mut self.covered
            {
                covered.identity = None;
            }
            self.has_bad_mask |= matches!(token, Token::BadMask);
            self.assembler.take(token, line);
        });
        if self.has_bad_mask {
            self.assembler.damaged("a mask must be three octal numbers of 27 bits".into(), line);
        }
    }

    fn note_line_without_cells(&mut self, text: &[u8]) {
        self.assembler.accept_doubtful();
        if text.trim_ascii().is_empty() || text[0].is_ascii_alphabetic() {
            self.assembler.note_gap();
        }
    }

    /// What the waiting cells will be once those of `text` are among them.
    fn scrap_after(&self, text: &[u8]) -> Option<Scrap> {
        let text = text.trim_ascii();
        if self.is_at_start() && text.len() <= 8 && text.iter().all(u8::is_ascii_digit) {
            return Some(Scrap::Count);
        }
        let opens_field = text.windows(2).any(|pair| matches!(pair, [b',' | b';' | b'\t', b'"']));
        if opens_field
            && self.assembler.waiting() == 0
            && text.len() < 81
            && memchr::memchr_iter(b'"', text).count() % 2 == 1
        {
            return Some(Scrap::Fields);
        }
        let is_rule = !text.iter().any(|&byte| byte.is_ascii_alphanumeric() || byte == b'.');
        let follows_rules = self.assembler.waiting() == 0 || self.scrap == Some(Scrap::Dashes);
        (is_rule && follows_rules && self.has_forms).then_some(Scrap::Dashes)
    }

    /// A line has cells and is no record, which decides what was in doubt.
    pub(super) fn expect_cells(&mut self, line: Line) {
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
        self.resolve_covered(covered_are_puzzles);
        self.assembler.accept_doubtful();
        if self.assembler.waiting() > 0 {
            self.give_up_waiting();
        }
        self.close_label(line);
        (self.ruled, self.scrap) = (None, None);
    }

    fn give_up_waiting(&mut self) {
        match self.scrap.take() {
            Some(_) => self.assembler.discard(),
            None => self.assembler.abandon(),
        }
        self.scanner.restart();
    }

    /// Gives up a label that is still open, with a fault if it may have swallowed a puzzle.
    pub(super) fn close_label(&mut self, number: u64) {
        let text = self.scanner.close();
        if text.iter().filter(|&&byte| is_plain_cell(byte)).count() >= 81 {
            let lines = text.iter().filter(|&&byte| byte == b'\n').count() as u64;
            let line = Line { number: number.saturating_sub(lines), text: &[], whole: None };
            self.assembler.damaged("a quote or bracket is never closed".into(), line);
        }
    }
}
