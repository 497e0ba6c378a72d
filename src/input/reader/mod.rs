//! Decides which form each line has.
//!
//! A line goes to the first of these that fits: record, near miss, row, the stream reader.

mod records;
mod rows;
mod step;
mod table;

use self::records::Covered;
use self::rows::Ruled;
use self::step::Scrap;
use self::table::BrokenRow;
use super::assembler::{Assembler, Line};
use super::delivery::Delivery;
use super::other_size::Head;
use super::record::{self, Record};
use super::row::{Blank, Row};
use super::stream::Scanner;
use super::text::{comment_text, plain_typography, split_comment, without_row_label};
use super::{Kind, Options, exemplar, near_miss, plain};

/// The most lines that are kept of exemplars which stand to the right of others.
const MOST_RIGHT_HALVES: usize = 32;

pub struct Reader<'r, 'a> {
    options: &'r Options,
    is_file: bool,
    scanner: Scanner<'r>,
    assembler: Assembler<'r, 'a>,
    /// Records, near misses and rows are looked for. Not so in templates, exemplars and XML.
    has_forms: bool,
    /// There has been more than blank lines and `#` lines.
    has_content: bool,
    has_warned: bool,
    has_bad_mask: bool,
    covered: Option<Covered>,
    scrap: Option<Scrap>,
    ruled: Option<Ruled>,
    broken_row: Option<BrokenRow>,
    /// The blank of the last row that had one.
    blank: Option<Blank>,
    right_halves: Vec<(u64, Vec<u8>)>,
    head: Head,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(options: &'r Options, is_file: bool, delivery: &'r mut Delivery<'a>) -> Self {
        Reader {
            options,
            is_file,
            scanner: Scanner::new(options, is_file),
            assembler: Assembler::new(delivery, options.kind),
            has_forms: options.kind.is_ordinary(),
            has_content: false,
            has_warned: false,
            has_bad_mask: false,
            covered: None,
            scrap: None,
            ruled: None,
            broken_row: None,
            blank: None,
            right_halves: Vec::new(),
            head: Head::default(),
        }
    }

    #[inline]
    pub fn wants_more(&self) -> bool {
        !self.has_bad_mask && self.assembler.delivery.outlet.is_open()
    }

    /// Reads any plain lines at the start of `text`, which follows line `number`, and counts them.
    /// Returns their length in bytes.
    #[inline]
    pub fn read_plain_lines(&mut self, number: &mut u64, text: &[u8]) -> usize {
        let is_worth_trying = matches!(text.get(81), Some(b'\n' | b'\r'))
            && self.options.columns.is_none()
            && self.takes_plain_lines()
            && self.assembler.delivery.changes_nothing();
        if !is_worth_trying {
            return 0;
        }
        plain::read(
            text,
            #[inline(always)]
            |clues| {
                *number += 1;
                let origin =
                    self.assembler.begin_whole(Line { number: *number, text: &[], whole: None });
                self.assembler.delivery.sound(clues, origin);
                self.assembler.delivery.outlet.is_open()
            },
        )
    }

    pub fn read_line(&mut self, number: u64, text: &[u8]) {
        self.head.push(text);
        let line = Line { number, text, whole: None };
        match &self.options.columns {
            Some(columns) => self.read_table_line(columns, number, text),
            None if self.options.kind == Kind::Exemplars => self.read_exemplars(line),
            None => self.read(Line { text: without_row_label(text), ..line }),
        }
    }

    /// Ends the operand. `error` is the line at which reading failed, and why.
    pub fn finish(mut self, error: Option<(u64, String)>) {
        if let Some(columns) = &self.options.columns {
            self.read_broken_row(columns);
        }
        self.read_right_halves();
        self.scrap.take_if(|scrap| *scrap != Scrap::Dashes);
        self.settle(true, 0);
        let delivery = self.assembler.delivery;
        let has_no_puzzle = self.has_content && delivery.is_empty();
        if let Some((line, cause)) = error {
            delivery.file_fault(line, cause);
        } else if has_no_puzzle {
            delivery.file_fault(0, "no puzzle found".into());
        }
        if (has_no_puzzle || delivery.is_damaged())
            && let Some(hint) = self.head.hint()
        {
            delivery.warn(0, &hint);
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
            self.assembler.whole(clues.into(), line);
        } else {
            self.read_any_form(Line { text: &plain_typography(line.text), ..line });
        }
    }

    /// Whether a plain line is a puzzle with no more ado, since nothing waits.
    #[inline]
    fn takes_plain_lines(&self) -> bool {
        self.has_forms
            && self.assembler.is_idle()
            && self.scanner.is_fresh()
            && self.covered.is_none()
            && self.ruled.is_none()
    }

    fn is_at_start(&self) -> bool {
        self.assembler.is_idle() && self.assembler.delivery.is_empty() && self.covered.is_none()
    }

    #[inline(never)]
    fn read_any_form(&mut self, line: Line) {
        self.has_content |= !matches!(line.text.trim_ascii_start(), [] | [b'#', ..]);
        self.has_forms &= !(self.is_file && starts_xml(line.text));
        if !self.has_forms {
            return self.read_stream(line);
        }
        let (body, _) = split_comment(line.text);
        // With the space before it: a `#` that touches the last cell may be mere punctuation.
        let comment = &line.text[body.trim_ascii_end().len()..];
        if let Some(puzzle) = record::library_line(body) {
            return match puzzle {
                Ok(puzzle) => {
                    self.settle(true, line.number);
                    self.end_record_puzzle(puzzle, comment, line);
                }
                Err(cause) => self.read_damaged(cause, line),
            };
        }
        match Record::find(body) {
            Some(record) if record.has_blanks => self.read_record(&record, line),
            record => match (near_miss::find(body, record.is_some()), record) {
                (Some(cause), _) => self.read_damaged(cause, line),
                (None, Some(record)) => self.read_record(&record, line),
                (None, None) => match Row::parse(body) {
                    Some(row) => self.read_row(&row, comment, line),
                    None => self.read_stream(line),
                },
            },
        }
    }
}

fn starts_xml(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [b'<', next, ..] if next.is_ascii_alphabetic() || b"?!".contains(next) => true,
        _ => line.starts_with(b"<"),
    }
}
