//! The stream reader: finds cells and identifications in any text, a character at a time.
//!
//! It takes the lines that are no records, near misses or rows: framed grids, pencilmarks, wrapped
//! puzzles, templates and exemplars. It follows the original's reader rule for rule.

mod cells;
mod labels;
mod marks;

use super::Options;
use super::slot::Slot;
use super::text::{is_one_of, is_plain_cell, is_space, span};
use crate::grid::Digits;

#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    Cell(Slot),
    /// An identification before or within a puzzle. An earlier one in quotes overrules it.
    Label {
        text: &'a [u8],
        overruled: bool,
    },
    /// An identification after the last cell.
    Trailing(&'a [u8]),
    /// The puzzle is whole.
    End,
    BadMask,
}

pub type Sink<'a> = &'a mut dyn FnMut(Token);

/// How the cells of a puzzle are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Undecided,
    /// A character a cell.
    Compact,
    /// A word a cell.
    Pencil,
}

/// What a line has left unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Open {
    Label { closer: u8 },
    Braces(Digits),
}

/// What is known about the current puzzle. Each starts from the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct State {
    mode: Mode,
    /// `-` is part of a frame, and not a blank.
    dash_is_frame: bool,
    /// It has an identification in quotes.
    quoted: bool,
    /// An exemplar with spaces between its cells.
    spaced: bool,
    open: Option<Open>,
}

/// Reads one line after another, and remembers how the current puzzle is written.
pub struct Scanner<'a> {
    options: &'a Options,
    /// A literal operand has no tags, and no identification before its last cell.
    is_file: bool,
    state: State,
    /// The text so far of an identification that spans lines.
    open_label: Vec<u8>,
}

impl<'a> Scanner<'a> {
    pub fn new(options: &'a Options, is_file: bool) -> Self {
        Scanner { options, is_file, state: State::default(), open_label: Vec::new() }
    }

    /// Reads a line, when `waiting` cells of the current puzzle have been read.
    pub fn scan(&mut self, line: &[u8], waiting: usize, sink: Sink) {
        Pass { scanner: self, rest: line, cells: waiting, sink }.run();
    }

    /// How many cells `scan` would find.
    pub fn count(&self, line: &[u8], waiting: usize) -> usize {
        let mut count = 0;
        let mut trial = Scanner { open_label: Vec::new(), ..*self };
        trial.scan(line, waiting, &mut |token| {
            count += usize::from(matches!(token, Token::Cell(_)))
        });
        count
    }

    /// How many cells `line` has if it starts a puzzle.
    pub fn count_at_start(&self, line: &[u8]) -> usize {
        Scanner::new(self.options, self.is_file).count(line, 0)
    }

    /// Reads text beside the cells of a record or row, for its identifications alone.
    pub fn scan_labels(&mut self, text: &[u8], sink: Sink) {
        let before = self.state;
        self.state.mode = Mode::Undecided;
        self.scan(text, 0, &mut |token| {
            if let Token::Label { .. } = token {
                sink(token);
            }
        });
        let open = self.state.open.filter(|open| matches!(open, Open::Label { .. }));
        self.state = State { quoted: self.state.quoted, open, ..before };
    }

    /// Ends a puzzle of a record or row, given the text after it. Returns what is left of that.
    pub fn end_puzzle<'t>(&mut self, text: &'t [u8], sink: Sink) -> &'t [u8] {
        // Numbers here are no cells, so an identification after them is still this puzzle's.
        let skipped = |byte| is_plain_cell(byte) | is_one_of(byte, b",;/ \t");
        let text = if self.state.quoted { text } else { &text[span(text, skipped)..] };
        self.state.dash_is_frame = true;
        let mut pass = Pass { scanner: self, rest: text, cells: 81, sink };
        pass.end_puzzle();
        &text[text.len() - pass.rest.len()..]
    }

    /// Takes note of how a row of the current puzzle was written.
    pub fn follow_row(&mut self, mode: Mode, rules_out_dashes: bool) {
        if self.state.mode == Mode::Undecided {
            self.state.mode = mode;
        }
        self.state.dash_is_frame |= rules_out_dashes;
    }

    /// Gives up a quote, bracket or brace that is open. Returns the text that a label has taken.
    pub fn close(&mut self) -> Vec<u8> {
        self.state.open = None;
        std::mem::take(&mut self.open_label)
    }

    pub fn open_label_length(&self) -> usize {
        self.open_label.len()
    }

    /// Forgets the current puzzle.
    pub fn restart(&mut self) {
        self.state = State { open: self.state.open, ..State::default() };
    }

    #[inline]
    pub fn is_fresh(&self) -> bool {
        self.state == State::default()
    }
}

/// The scanner at work on one line.
struct Pass<'p, 'a, 't> {
    scanner: &'p mut Scanner<'a>,
    rest: &'t [u8],
    cells: usize,
    sink: Sink<'p>,
}

impl<'t> Pass<'_, '_, 't> {
    fn state(&mut self) -> &mut State {
        &mut self.scanner.state
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.rest.get(ahead).copied().unwrap_or(b'\n')
    }

    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    /// Takes the text before `closer`, and that too. Without one, it takes all and says false.
    fn take_until(&mut self, closer: u8) -> (&'t [u8], bool) {
        let found = memchr::memchr(closer, self.rest);
        let text = &self.rest[..found.unwrap_or(self.rest.len())];
        self.skip(text.len() + usize::from(found.is_some()));
        (text, found.is_some())
    }

    fn is_punctuation(&self, byte: u8) -> bool {
        match byte {
            b'-' => self.scanner.state.dash_is_frame,
            _ => !is_space(byte) && !byte.is_ascii_alphanumeric() && byte != b'.',
        }
    }

    /// Skips punctuation that trails a cell, up to the next braces or tag.
    fn skip_punctuation(&mut self) {
        self.skip(span(self.rest, |byte| self.is_punctuation(byte) && !b"{<".contains(&byte)));
    }
}
