//! Runs a format from end to end: branches, columns, flushes and the closing newline.

use super::directive::Value;
use super::{Evaluated, Evaluator, OutputEvent};
use crate::facts::Status;
use crate::lang::{Format, Piece};
use crate::render::push_columns;

const MOST_COLUMNS: usize = 7;
const PAGE_WIDTH: usize = 80;

/// The text being collected: the end of the output, from `start` on.
#[derive(Default)]
pub(super) struct Sheet {
    start: usize,
    /// Where each column but the first starts.
    columns: Vec<usize>,
    column_width: usize,
    to_standard_error: bool,
}

impl Sheet {
    #[inline]
    pub(super) fn starting_at(start: usize) -> Sheet {
        Sheet { start, ..Sheet::default() }
    }
}

impl Evaluator<'_> {
    /// Appends the text of `format` to the output, and a newline unless there is no text.
    #[inline]
    pub fn list(mut self, format: &Format) -> Evaluated {
        let kept = self.pieces(&format.pieces);
        if !matches!(kept, Ok(true)) {
            self.output.text.truncate(self.listing_start);
        } else if self.output.text.len() > self.sheet.start {
            self.output.text.push(b'\n');
            self.close_sheet();
        }
        kept.map(drop)
    }

    /// The text of `format` for a puzzle of `status`, which is not put out.
    pub(super) fn text_of(&mut self, format: &Format, status: Status) -> Evaluated<Vec<u8>> {
        let start = self.output.text.len();
        let sheet = std::mem::replace(&mut self.sheet, Sheet::starting_at(start));
        let status = std::mem::replace(&mut self.status, status);
        let kept = self.call(|inner| inner.pieces(&format.pieces));
        (self.sheet, self.status) = (sheet, status);
        let text = self.output.text.split_off(start);
        Ok(if kept? { text } else { Vec::new() })
    }

    /// Whether the listing is to be kept.
    fn pieces(&mut self, pieces: &[Piece]) -> Evaluated<bool> {
        for (at, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) => self.output.text.extend_from_slice(text),
                Piece::Directive(directive) => self.directive(directive)?,
                Piece::Include(format) if self.pieces(&format.pieces)? => {}
                Piece::Include(_) => return Ok(false),
                Piece::Branch => return self.branch(&pieces[at + 1..]),
            }
        }
        Ok(true)
    }

    /// `%?`: `rest` holds what a valid puzzle shows, another `%?`, and what any other shows.
    fn branch(&mut self, rest: &[Piece]) -> Evaluated<bool> {
        let second = rest.iter().position(|piece| matches!(piece, Piece::Branch));
        match (self.status == Status::Valid, second) {
            (true, Some(0)) | (false, None) => Ok(false),
            (true, _) => self.pieces(&rest[..second.unwrap_or(rest.len())]),
            (false, Some(second)) => self.pieces(&rest[second + 1..]),
        }
    }

    /// Sets the columns side by side, and sends the text where it belongs.
    #[inline]
    fn close_sheet(&mut self) {
        if !self.sheet.columns.is_empty() {
            self.merge_columns();
        }
        if self.sheet.to_standard_error {
            let text = self.output.text.split_off(self.sheet.start);
            self.event(OutputEvent::ErrorText(text));
        }
    }

    fn merge_columns(&mut self) {
        let (start, starts) = (self.sheet.start, std::mem::take(&mut self.sheet.columns));
        let text = self.output.text.split_off(start);
        let edges: Vec<usize> =
            [0].into_iter().chain(starts.iter().map(|at| at - start)).chain([text.len()]).collect();
        let columns: Vec<&[u8]> = edges.windows(2).map(|edge| &text[edge[0]..edge[1]]).collect();
        let width = if self.sheet.column_width > 0 {
            self.sheet.column_width
        } else {
            PAGE_WIDTH / columns.len()
        };
        push_columns(&columns, width, &mut self.output.text);
    }

    /// `%F`: the text so far is final. Stream 1 or 2 takes the rest.
    pub(super) fn flush(&mut self, stream: usize) -> Value {
        if self.calls > 0 {
            return Value::Done;
        }
        self.close_sheet();
        self.sheet.start = self.output.text.len();
        self.listing_start = self.sheet.start;
        if stream == 1 || stream == 2 {
            self.sheet.to_standard_error = stream == 2;
        }
        Value::Done
    }

    /// `%/`: what follows goes in a new column.
    pub(super) fn next_column(&mut self, width: usize) -> Value {
        if width > 0 {
            self.sheet.column_width = width;
        }
        if self.sheet.columns.len() + 1 < MOST_COLUMNS {
            let text = &mut self.output.text;
            self.sheet.columns.push(text.len());
            // Quirk: after an unfinished line, the new column starts one line down.
            if text[self.sheet.start..].last().is_some_and(|&last| last != b'\n') {
                text.push(b'\n');
            }
        }
        Value::Done
    }

    /// `%@`: pads the line to `width` characters.
    pub(super) fn align(&mut self, width: usize) -> Value {
        let text = &mut self.output.text;
        let sheet = &text[self.sheet.start..];
        // Quirk: one space fewer on any line but the first, and when there is no text yet.
        let length = match sheet.iter().rposition(|&byte| byte == b'\n') {
            Some(newline) => sheet.len() - newline,
            None => sheet.len().max(1),
        };
        text.resize(text.len() + width.saturating_sub(length), b' ');
        Value::Done
    }
}
