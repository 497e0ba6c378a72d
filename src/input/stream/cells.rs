//! The rules in their order, and those for cells and frames.

use super::{Mode, Open, Pass, State, Token};
use crate::grid::Digits;
use crate::input::slot::{Slot, digits_in};
use crate::input::text::{closer, comment_text, is_digit, is_space, span};

impl Pass<'_, '_, '_> {
    pub(super) fn run(&mut self) {
        match self.state().open.take() {
            Some(Open::Label { closer }) => self.label(closer),
            Some(Open::Braces(digits)) => self.braces(digits),
            None if self.is_comment_line() => self.comment(),
            None => {}
        }
        loop {
            if self.cells == 81 {
                self.end_puzzle();
            }
            match self.rest.first() {
                Some(&byte) => self.step(byte),
                None => return,
            }
        }
    }

    /// Takes at least one byte, by the first rule that fits.
    fn step(&mut self, byte: u8) {
        let (is_file, mode) = (self.scanner.is_file, self.scanner.state.mode);
        let is_letter = byte.is_ascii_alphabetic();
        match byte {
            // A tag, such as `<br>`.
            b'<' if is_file => drop(self.take_until(b'>')),
            _ if is_space(byte) => self.skip(1),
            _ if self.template_mark(byte) || self.exemplar_cell(byte) => {}
            _ if is_file && let Some(closer) = closer(byte) => {
                self.skip(1);
                self.label(closer);
            }
            b'#' if is_file && !is_digit(self.peek(1)) => self.comment(),
            _ if is_file && is_letter && mode == Mode::Undecided && self.is_word() => {
                self.comment()
            }
            b'{' => {
                self.skip(1);
                self.braces(Digits::NONE);
            }
            b'1'..=b'9' => self.digit(byte),
            b'|' => self.bar(),
            b'.' if self.peek(1) == b'-' => self.punctuation(byte),
            _ if self.is_punctuation(byte) => self.punctuation(byte),
            _ if is_letter && mode == Mode::Pencil => self.skip(1),
            _ => self.blank(byte),
        }
    }

    fn digit(&mut self, byte: u8) {
        let in_word =
            |byte: u8| is_digit(byte) || byte.is_ascii_alphabetic() || matches!(byte, b'+' | b'-');
        let mode = self.scanner.state.mode;
        let length = match mode {
            Mode::Compact => 1,
            Mode::Pencil => span(self.rest, in_word),
            // Measuring a long run anew for each of its puzzles would take quadratic time.
            Mode::Undecided => span(&self.rest[..self.rest.len().min(10)], in_word),
        };
        if length > 1 && (mode == Mode::Pencil || length <= 9 && self.is_spaced_after(length)) {
            self.state().mode = Mode::Pencil;
            self.cell(Slot::of_word(&self.rest[..length]), length);
            self.skip_punctuation();
        } else {
            if length > 1 || self.peek(1) == b'.' {
                self.state().mode = Mode::Compact;
            }
            self.cell(Slot::of_byte(byte), 1);
        }
    }

    /// Whether a space or tab follows the next `length` bytes and any marks on them.
    fn is_spaced_after(&self, length: usize) -> bool {
        let is_mark = |byte: u8| byte.is_ascii_alphabetic() || b"$#@%*".contains(&byte);
        matches!(self.peek(length + span(&self.rest[length..], is_mark)), b' ' | b'\t')
    }

    fn blank(&mut self, byte: u8) {
        self.state().dash_is_frame |= byte != b'-';
        if byte != b'.' {
            self.state().mode = Mode::Compact;
        }
        self.cell(Slot::Blank, 1);
    }

    fn braces(&mut self, digits: Digits) {
        let (text, is_closed) = self.take_until(b'}');
        let digits = digits | digits_in(text);
        self.state().dash_is_frame = true;
        if is_closed {
            self.cell(Slot::of_set(digits), 0);
            self.skip_punctuation();
        } else {
            self.state().open = Some(Open::Braces(digits));
        }
    }

    fn bar(&mut self) {
        self.skip(1);
        self.state().dash_is_frame = true;
        let next = self.peek(0);
        // A mark on a cell, as in `|*12`, shows pencilmarks; `|--` is only a frame.
        if (next.is_ascii_alphabetic() || self.is_punctuation(next)) && !self.is_own_cell(next) {
            if self.peek(1) != next {
                self.state().mode = Mode::Pencil;
            }
            self.skip(usize::from(next != b'{'));
        }
    }

    fn punctuation(&mut self, byte: u8) {
        self.state().dash_is_frame = true;
        // A dot directly after it is the corner of a frame, as in `.---.`.
        self.skip(if byte != b',' && self.peek(1) == b'.' { 2 } else { 1 });
    }

    pub(super) fn cell(&mut self, slot: Slot, length: usize) {
        self.skip(length);
        if self.cells == 81 {
            (self.sink)(Token::End);
            self.cells = 0;
        }
        self.cells += 1;
        (self.sink)(Token::Cell(slot));
    }

    /// Gives the puzzle the identification that follows it, if any, and ends it.
    pub(super) fn end_puzzle(&mut self) {
        let mut open = None;
        if !self.scanner.state.quoted {
            self.skip(span(self.rest, |byte| {
                is_space(byte) || self.is_punctuation(byte) && !b"\"#[<{".contains(&byte)
            }));
            if let Some(closer) = closer(self.peek(0)) {
                self.skip(1);
                let (text, is_closed) = self.take_until(closer);
                (self.sink)(Token::Trailing(text));
                open = (!is_closed).then_some(Open::Label { closer });
            } else if self.peek(0) == b'#' {
                (self.sink)(Token::Trailing(comment_text(std::mem::take(&mut self.rest))));
            }
        }
        if self.scanner.is_file && self.scanner.options.columns.is_none() {
            self.skip_punctuation();
        }
        (self.sink)(Token::End);
        *self.state() = State { open, ..State::default() };
        self.cells = 0;
    }
}
