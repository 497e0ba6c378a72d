//! Adds cells up to puzzles and keeps their identification.

use std::sync::Arc;

use super::Options;
use super::lookalike::wrong_count;
use super::origin::{Detail, Origin, Place};
use super::plain::PlainLines;
use super::row::Row;
use super::sender::PuzzleSender;
use super::slot::{self, Slot};
use super::stream::Token;
use crate::grid::Puzzle;

/// A line, or under `-c` its chosen field.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1, but 0 in a literal operand.
    pub number: u64,
    pub text: &'a [u8],
    /// The line as it was read, if its fields or its text may be printed.
    pub whole: Option<&'a [u8]>,
}

/// The identification in force, and how many puzzles have begun since it was given.
#[derive(Clone, Default)]
pub struct Identity {
    pub text: Option<Arc<[u8]>>,
    puzzles: u64,
}

/// A blank line or a title within a band. Either the grid is spaced so, or rows are missing.
#[derive(Clone, Copy)]
struct Gap {
    cells_before: usize,
    /// The line of the first cell after it.
    line: u64,
}

/// How the rows of a grid are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rows {
    Bare,
    /// With a label or in quotes.
    Labelled,
}

/// The signs so far that the waiting cells may not be one sound puzzle.
#[derive(Default)]
struct Signs {
    gap: Option<Gap>,
    /// Set if some of its lines were whole rows, so that it is a grid and not a wrapped line.
    rows: Option<Rows>,
    /// How many of its first rows may be none: a spreadsheet's blank lines, or column numbers.
    spacers: usize,
    /// Why it cannot be read, and on which line.
    flaw: Option<(String, u64)>,
}

/// A puzzle with a gap or spacers. The next line shows whether it is what it seems.
struct Doubtful {
    slots: Vec<Slot>,
    signs: Signs,
    origin: Origin,
}

/// Collects cells until there are 81, and passes the puzzle on with its origin. It knows nothing of
/// how cells are written, but is told of gaps, which may show that rows are missing.
pub struct Assembler<'r, 'a> {
    pub sender: &'r mut PuzzleSender<'a>,
    pub identity: Identity,
    options: &'r Options,
    /// The cells that wait for the rest of their puzzle.
    slots: Vec<Slot>,
    /// The number of the line of the first, and the text of that line if it is wanted.
    first_line: u64,
    first_text: Option<Box<[u8]>>,
    signs: Signs,
    doubtful: Option<Doubtful>,
    /// A label that was overruled after the last cell. It is the next puzzle's if this one is cut.
    spare_label: Option<Arc<[u8]>>,
}

impl<'r, 'a> Assembler<'r, 'a> {
    pub fn new(sender: &'r mut PuzzleSender<'a>, options: &'r Options) -> Self {
        Assembler {
            sender,
            identity: Identity::default(),
            options,
            slots: Vec::with_capacity(81),
            first_line: 0,
            first_text: None,
            signs: Signs::default(),
            doubtful: None,
            spare_label: None,
        }
    }

    pub fn waiting(&self) -> usize {
        self.slots.len()
    }

    /// How many of the waiting cells are not blank.
    pub fn waiting_clues(&self) -> usize {
        self.slots.iter().filter(|&&slot| slot != Slot::Blank).count()
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.slots.is_empty() && self.doubtful.is_none()
    }

    pub fn take(&mut self, token: Token, line: Line) {
        match token {
            Token::Cell(slot) => self.take_cells(&[slot], line),
            Token::Label { text, overruled } => self.label(text, overruled),
            Token::Trailing(text) => self.set_id(text),
            Token::End => self.complete(line),
            Token::BadMask => {}
        }
    }

    #[inline]
    pub fn take_cells(&mut self, slots: &[Slot], line: Line) {
        let Some((&first, rest)) = slots.split_first() else { return };
        if self.slots.is_empty() {
            self.first_text = line.whole.map(Box::from);
        }
        self.push(first, line.number);
        self.slots.extend_from_slice(rest);
    }

    #[inline]
    pub fn set_id(&mut self, text: &[u8]) {
        self.identity.text = Some(text.into());
    }

    /// Counts a puzzle that comes whole, sound or not, and gives its origin.
    #[inline(always)]
    pub fn begin_whole(&mut self, line: Line) -> Origin {
        self.identity.puzzles += 1;
        self.origin(line.number, line.whole)
    }

    /// Passes on the sound puzzles of one or more plain lines, from line `number` on.
    pub fn plain_lines(&mut self, PlainLines { grids, ids }: &mut PlainLines, number: u64) {
        let mut origin = self.begin_whole(Line { number, text: &[], whole: None });
        self.identity.puzzles += grids.len() as u64 - 1;
        if let Some(last) = ids.last() {
            self.identity.text = Some(Arc::clone(last));
            origin.id = Some(ids.remove(0));
        }
        self.sender.plain_lines(grids, origin, std::mem::take(ids));
    }

    /// Passes on a puzzle that comes whole, or the reason why it is none.
    pub fn whole(&mut self, puzzle: Result<Puzzle, String>, line: Line) {
        let origin = self.begin_whole(line);
        self.sender.send(puzzle, origin);
    }

    pub fn note_gap(&mut self) {
        if !self.slots.len().is_multiple_of(27) {
            self.signs.gap = Some(Gap { cells_before: self.slots.len(), line: 0 });
        }
    }

    pub fn rows(&self) -> Option<Rows> {
        self.signs.rows
    }

    pub fn note_rows(&mut self, rows: Rows) {
        if !self.slots.is_empty() {
            self.signs.rows = self.signs.rows.max(Some(rows));
        }
    }

    /// Whether the waiting cells are a grid that has come to its last row, or to a gap, too short.
    pub fn is_broken_off(&self) -> bool {
        let is_at_gap = self.signs.gap.is_some_and(|gap| gap.cells_before == self.slots.len());
        self.signs.rows.is_some() && (self.slots.len() > 72 || is_at_gap)
    }

    /// The last `rows` rows may be no part of the puzzle, if it starts with them.
    pub fn note_spacers(&mut self, rows: usize) {
        if self.slots.len() == 9 * rows {
            self.signs.spacers = rows;
        }
    }

    /// Makes a fault of the current puzzle, which is still read to its end.
    pub fn spoil(&mut self, cause: String, line: u64) {
        self.signs.flaw.get_or_insert((cause, line));
    }

    /// Takes `row` as the last of the puzzle before it, if the first row of that was a spacer.
    /// Boxes tell: rows that are out of place nearly always clash.
    pub fn replace_spacer(&mut self, row: &Row) -> bool {
        let Some(doubtful) = self.doubtful.as_mut().filter(|it| it.signs.gap.is_none()) else {
            return false;
        };
        let clashes = |slots: &[Slot]| slot::puzzle(slots).clues().clash().is_some();
        let moved = [&doubtful.slots[9..], &row.slots].concat();
        let has_clue = row.slots.iter().any(|&slot| slot != Slot::Blank);
        let is_taken = row.slots.len() == 9
            && (row.has_cell_bars || clashes(&doubtful.slots) || has_clue && !clashes(&moved));
        if is_taken {
            doubtful.slots = moved;
            doubtful.signs.spacers -= 1;
            doubtful.origin.place.line += u64::from(doubtful.origin.line().is_some());
        }
        if !is_taken || doubtful.signs.spacers == 0 {
            self.accept_doubtful();
        }
        is_taken
    }

    /// Passes on a doubtful puzzle, since no stray cells follow it.
    pub fn accept_doubtful(&mut self) {
        if let Some(Doubtful { slots, origin, .. }) = self.doubtful.take() {
            self.sender.send(Ok(slot::puzzle(&slots)), origin);
        }
    }

    /// Cuts a puzzle with a gap in two, since more cells follow it at once.
    pub fn split_doubtful(&mut self, line: Line) {
        let Some(Doubtful { mut slots, signs, origin }) = self.doubtful.take() else { return };
        let Some(gap) = signs.gap else {
            return self.sender.send(Ok(slot::puzzle(&slots)), origin);
        };
        self.sender.send(Err(wrong_count(gap.cells_before)), origin);
        slots.append(&mut self.slots);
        for &slot in &slots[gap.cells_before..] {
            self.push(slot, gap.line);
            if self.slots.len() == 81 {
                self.complete(line);
            }
        }
    }

    /// Reports the waiting cells as a fault.
    pub fn abandon(&mut self) {
        let origin = self.origin(self.first_line, self.first_text.as_deref());
        self.sender.send(Err(wrong_count(self.slots.len())), origin);
        self.clear();
    }

    /// Drops the waiting cells, which were no part of a puzzle.
    pub fn discard(&mut self) {
        self.identity.puzzles = self.identity.puzzles.saturating_sub(1);
        self.clear();
    }

    fn clear(&mut self) {
        self.slots.clear();
        self.signs = Signs::default();
        if let Some(label) = self.spare_label.take() {
            self.identity.text = Some(label);
        }
    }

    fn push(&mut self, slot: Slot, line: u64) {
        if self.slots.is_empty() {
            self.first_line = line;
            self.identity.puzzles += 1;
        }
        if let Some(gap) =
            self.signs.gap.as_mut().filter(|gap| gap.cells_before == self.slots.len())
        {
            gap.line = line;
        }
        self.spare_label = None;
        self.slots.push(slot);
    }

    fn label(&mut self, text: &[u8], overruled: bool) {
        self.identity.puzzles = 0;
        match overruled {
            _ if text.is_empty() => {}
            false => self.set_id(text),
            true if self.slots.is_empty() => {}
            true => self.spare_label = Some(text.into()),
        }
    }

    fn complete(&mut self, line: Line) {
        self.accept_doubtful();
        // The fields are those of the last line. Without any, a grid has no line of its own.
        let has_line = self.options.columns.is_some() || line.number == self.first_line;
        let mut origin = self.origin(self.first_line, line.whole.filter(|_| has_line));
        if self.options.kind.is_template()
            && let Detail::Text { marks, .. } = &mut origin.detail
        {
            *marks = Some(slot::marks(&self.slots, self.options.kind).into());
        }
        match std::mem::take(&mut self.signs) {
            Signs { flaw: Some((cause, line)), .. } => {
                origin.place.line = line;
                self.sender.send(Err(cause), origin);
            }
            Signs { gap: None, spacers: 0, .. } => {
                self.sender.send(Ok(slot::puzzle(&self.slots)), origin);
            }
            signs => self.doubtful = Some(Doubtful { slots: self.slots.clone(), signs, origin }),
        }
        self.clear();
    }

    #[inline(always)]
    fn origin(&self, line: u64, fields: Option<&[u8]>) -> Origin {
        Origin {
            source: None,
            id: self.identity.text.clone(),
            place: Place { line, in_id: self.identity.puzzles, ..Place::default() },
            detail: Detail::Text { line: fields.map(Box::from), marks: None },
        }
    }
}
