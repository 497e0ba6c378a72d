//! The rules for comments and identifications.

use super::{Mode, Open, Pass, Scanner, Token};
use crate::input::text::{comment_text, is_digit, span};

impl Pass<'_, '_, '_> {
    /// Whether the line is a comment, where the rules for single characters would find cells.
    pub(super) fn is_comment_line(&self) -> bool {
        if !self.scanner.is_file {
            return false;
        }
        match self.rest {
            [b'#', rest @ ..] if self.is_own_cell(b'#') => self.is_title(rest.trim_ascii_start()),
            [b'#', ..] => true,
            _ => self.scanner.state.mode == Mode::Compact && self.is_title(self.rest),
        }
    }

    /// Whether `text` starts with a word that cannot be a row of blanks or of solution letters.
    fn is_title(&self, text: &[u8]) -> bool {
        let word = &text[..span(text, |byte| byte.is_ascii_alphabetic())];
        let may_be_cell = |&byte| matches!(byte, b'A'..=b'R' | b'X' | b'x' | b'o');
        word.iter().any(|&byte| byte != word[0])
            && !word.iter().all(|byte| may_be_cell(byte) || self.is_own_cell(*byte))
    }

    /// Whether the next letter starts a word, and not a puzzle with letters for blanks.
    pub(super) fn is_word(&self) -> bool {
        let is_cell = |byte: &u8| byte.is_ascii_digit() || byte.is_ascii_uppercase();
        let is_solution = self.rest.get(..21).is_some_and(|start| start.iter().all(is_cell));
        !is_digit(self.peek(1)) && !is_solution
    }

    pub(super) fn comment(&mut self) {
        let text = comment_text(std::mem::take(&mut self.rest));
        (self.sink)(Token::Label { text, overruled: self.scanner.state.quoted });
    }

    pub(super) fn label(&mut self, closer: u8) {
        let (part, is_closed) = self.take_until(closer);
        let Scanner { state, open_label: text, .. } = self.scanner;
        text.extend_from_slice(part);
        if is_closed {
            (self.sink)(Token::Label { text, overruled: state.quoted });
            state.quoted |= closer == b'"' && !text.is_empty();
            text.clear();
        } else {
            text.push(b'\n');
            state.open = Some(Open::Label { closer });
        }
    }
}
