//! Reads text a line at a time, and decides which form each line has.
//!
//! A line goes to the first of these that fits: array literal, record, near miss, row, title, the
//! stream reader.

mod alignment;
mod margins;
mod records;
mod rows;
mod table;

use self::alignment::Scrap;
use self::margins::Opening;
use self::records::Covered;
use self::rows::Ruled;
use self::table::BrokenRow;
use super::assembler::{Assembler, Line};
use super::other_size::Head;
use super::plain::PlainLines;
use super::record::{self, Record};
use super::row::Blank;
use super::sender::PuzzleSender;
use super::stream::Scanner;
use super::text::{comment_text, plain_typography, without_row_label};
use super::values::{Collector, Found, literal};
use super::{Kind, Options, exemplar, near_miss, notation, plain};

/// The most lines that are kept of exemplars which stand to the right of others.
const MOST_RIGHT_HALVES: usize = 32;

/// The reader of one operand's lines. The JSON and XML readers pass what they find through it, so
/// that puzzles are counted and faults reported in one way.
pub struct Reader<'r, 'a> {
    options: &'r Options,
    is_file: bool,
    scanner: Scanner<'r>,
    assembler: Assembler<'r, 'a>,
    literal: Collector,
    /// There has been more than blank lines and `#` lines.
    has_content: bool,
    has_file_fault: bool,
    has_warned: bool,
    /// Nothing more of this operand can be read.
    has_stopped: bool,
    opening: Option<Opening>,
    covered: Option<Covered>,
    scrap: Option<Scrap>,
    ruled: Option<Ruled>,
    broken_row: Option<BrokenRow>,
    /// The blank of the last row that had one.
    blank: Option<Blank>,
    /// A heading has named a column before those of the 81 cells.
    has_id_column: bool,
    side_by_side_rows: usize,
    /// The lines like rows that have been passed over since the last cell.
    lost_rows: usize,
    /// Under a heading like that of `--csv`: the columns in which a puzzle is only a label.
    label_columns: Option<Vec<usize>>,
    /// The line of a title such as `17 clues` at the start, until it is known what follows it.
    numeric_title: Option<u64>,
    right_halves: Vec<(u64, Vec<u8>)>,
    head: Head,
    /// Room for what `plain` reads.
    plain_lines: PlainLines,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(options: &'r Options, is_file: bool, sender: &'r mut PuzzleSender<'a>) -> Self {
        Reader {
            options,
            is_file,
            scanner: Scanner::new(options, is_file),
            assembler: Assembler::new(sender, options),
            literal: Collector::default(),
            has_content: false,
            has_file_fault: false,
            has_warned: false,
            has_stopped: false,
            opening: None,
            covered: None,
            scrap: None,
            ruled: None,
            broken_row: None,
            blank: None,
            has_id_column: false,
            side_by_side_rows: 0,
            lost_rows: 0,
            label_columns: None,
            numeric_title: None,
            right_halves: Vec::new(),
            head: Head::default(),
            plain_lines: PlainLines::default(),
        }
    }

    #[inline]
    pub fn wants_more(&self) -> bool {
        !self.has_stopped && self.assembler.sender.events.is_open()
    }

    /// Whether each puzzle is to carry the text of its line.
    pub fn keeps_lines(&self) -> bool {
        self.options.keeps_lines
    }

    /// How many puzzles, sound or damaged, have been passed on.
    pub fn sent(&self) -> u64 {
        self.assembler.sender.sent()
    }

    /// Reads any plain lines at the start of `text`, which follows line `number`, and counts them.
    /// Returns their length in bytes.
    #[inline]
    pub fn read_plain_lines(&mut self, number: &mut u64, text: &[u8]) -> usize {
        let is_worth_trying = plain::is_ahead(text)
            && self.options.columns.is_none()
            && !self.options.keeps_lines
            && self.takes_plain_lines()
            && self.assembler.sender.changes_nothing();
        if !is_worth_trying {
            return 0;
        }
        let length = plain::read(text, &mut self.plain_lines);
        if length > 0 {
            self.assembler.plain_lines(&mut self.plain_lines, *number + 1);
            *number += self.plain_lines.grids.len() as u64;
        }
        length
    }

    pub fn read_line(&mut self, number: u64, text: &[u8]) {
        self.head.push(text);
        if self.options.columns.is_some() {
            self.read_table_line(number, text);
        } else {
            self.read_line_of_text(Line {
                number,
                text,
                whole: self.keeps_lines().then_some(text),
            });
        }
    }

    /// Reads a line of the text within an XML element.
    pub fn read_fragment(&mut self, number: u64, text: &[u8]) {
        self.read_line_of_text(Line { number, text, whole: None });
    }

    /// Passes on what `collector` has found. `whole` is the line that holds it, if that is wanted.
    pub fn read_found(&mut self, collector: &mut Collector, whole: Option<&[u8]>) {
        self.has_content = true;
        for Found { puzzle, line: number } in collector.drain() {
            self.numeric_title = None;
            self.drop_scrap_above_row(true);
            self.settle(true, number);
            self.assembler.whole(puzzle, Line { number, text: &[], whole });
        }
    }

    /// Reports a place that should hold a puzzle and does not.
    pub fn read_missing(&mut self, cause: String, number: u64) {
        self.read_damaged(cause, Line { number, text: &[], whole: None });
    }

    /// Reports a fault that stands for no puzzle. Line 0 means the file as a whole.
    pub fn file_fault(&mut self, line: u64, cause: String) {
        self.has_file_fault = true;
        self.assembler.sender.file_fault(line, cause);
    }

    /// Ends a part of the input that no puzzle reaches out of: an element, a table row, or all.
    pub fn end_part(&mut self) {
        if self.literal.is_open() {
            let mut collector = std::mem::take(&mut self.literal);
            collector.close_all();
            self.read_found(&mut collector, None);
        }
        self.read_right_halves();
        self.end_opening(None);
        self.numeric_title = None;
        self.scrap.take_if(|scrap| *scrap != Scrap::Rule);
        self.settle(true, 0);
    }

    /// Ends the operand. `error` is the line at which reading failed, and why.
    pub fn finish(mut self, error: Option<(u64, String)>) {
        self.read_broken_row();
        self.end_part();
        let has_no_puzzle = self.has_content && self.sent() == 0;
        if let Some((line, cause)) = error {
            self.file_fault(line, cause);
        } else if has_no_puzzle && !self.has_file_fault {
            self.file_fault(0, self.missing_column().unwrap_or("no puzzle found".into()));
        }
        let sender = self.assembler.sender;
        if (has_no_puzzle || sender.is_damaged())
            && let Some(hint) = self.head.hint()
        {
            sender.warn(0, &hint);
        }
    }

    fn read_line_of_text(&mut self, line: Line) {
        match self.options.kind {
            Kind::Exemplars => self.read_exemplars(line),
            _ => self.read(Line { text: without_row_label(line.text), ..line }),
        }
    }

    fn read_exemplars(&mut self, line: Line) {
        let pair = exemplar::split_pair(line.text).filter(|_| self.is_file);
        let text = pair.map_or(line.text, |(left, _)| left);
        self.right_halves.extend(pair.map(|(_, right)| (line.number, right.to_vec())));
        self.read(Line { text: without_row_label(text), ..line });
        let kept = self.right_halves.len();
        let is_break = line.text.trim_ascii().is_empty() || kept >= MOST_RIGHT_HALVES;
        if is_break && self.assembler.waiting() == 0 || kept >= 2 * MOST_RIGHT_HALVES {
            self.read_right_halves();
        }
    }

    fn read_right_halves(&mut self) {
        for (number, text) in std::mem::take(&mut self.right_halves) {
            self.read(Line { number, text: &text, whole: None });
        }
    }

    fn read(&mut self, line: Line) {
        if self.takes_plain_lines()
            && let Some((clues, comment)) = record::plain(line.text)
        {
            if !comment.is_empty() {
                self.assembler.set_id(comment_text(comment));
            }
            self.assembler.whole(Ok(clues.into()), line);
        } else {
            self.read_any_form(Line { text: &plain_typography(line.text), ..line });
        }
    }

    /// Whether a plain line is simply a puzzle, since no earlier line waits for it.
    #[inline]
    fn takes_plain_lines(&self) -> bool {
        self.options.kind.is_ordinary()
            && self.assembler.is_idle()
            && self.scanner.is_fresh()
            && self.covered.is_none()
            && self.ruled.is_none()
            && self.opening.is_none()
            && self.numeric_title.is_none()
    }

    fn is_at_start(&self) -> bool {
        self.assembler.is_idle() && self.sent() == 0 && self.covered.is_none()
    }

    #[inline(never)]
    fn read_any_form(&mut self, line: Line) {
        self.has_content |= !matches!(line.text.trim_ascii_start(), [] | [b'#', ..]);
        if !self.options.kind.is_ordinary() {
            return self.read_stream(line.text, line);
        }
        let (body, _) = record::split_before_comment(line.text);
        // With the space before it: a `#` that touches the last cell may be mere punctuation.
        let comment = &line.text[body.trim_ascii_end().len()..];
        let record = Record::find(body).map(|record| self.without_labels(record, body));
        // Beside a puzzle in a string, only many commas show that there is a grid in an array.
        let may_be_array =
            |record: &Record| record.covered && memchr::memchr_iter(b',', body).count() >= 72;
        let starts_literal = record.as_ref().is_none_or(may_be_array) && literal::starts(body);
        if starts_literal || literal::continues(line.text, &self.literal) {
            return self.read_literal(comment.trim_ascii_start(), line);
        }
        if let Some(puzzle) = notation::parse(body) {
            self.settle(true, line.number);
            self.end_record_puzzle(puzzle, comment, line);
            return;
        }
        match record {
            Some(record) if record.has_blanks => self.read_record(&record, body, line),
            record => match (near_miss::find(body, record.is_some()), record) {
                (Some(cause), _) => self.read_damaged(cause, line),
                (None, Some(record)) => self.read_record(&record, body, line),
                (None, None) => self.read_grid_line(body, comment, line),
            },
        }
    }

    fn read_literal(&mut self, comment: &[u8], line: Line) {
        if !comment.is_empty() {
            self.assembler.set_id(comment_text(comment));
        }
        // A literal that began on an earlier line has no line of its own.
        let whole = line.whole.filter(|_| !self.literal.is_open());
        let mut collector = std::mem::take(&mut self.literal);
        match literal::read(line.text, line.number, &mut collector, |it| self.read_found(it, whole))
        {
            Ok(()) => self.literal = collector,
            Err(error) => self.read_damaged(error.to_string(), line),
        }
    }
}
