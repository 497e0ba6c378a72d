//! The lines of an input, with as much look-ahead as a grid needs.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::layout::Layout;
use super::shape::{LARGEST, Shape};
use crate::support::text::decode;

/// Far more than the largest grid on one line takes.
const LONGEST_LINE: u64 = 1 << 20;

pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

/// Comments and the rules drawn between bands are left out.
pub struct Lines<'a> {
    source: Option<Box<dyn BufRead + 'a>>,
    ahead: VecDeque<Line>,
    count: usize,
    /// Lines of dashes that are rows, and no rules, if the next line has dashes for blanks.
    dashes: Vec<Line>,
    /// The length of the last line, if it has dashes for blanks.
    dashed_length: Option<usize>,
    /// What ended the input early.
    pub failure: Option<io::Error>,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl BufRead + 'a) -> Lines<'a> {
        Lines {
            source: Some(Box::new(source)),
            ahead: VecDeque::new(),
            count: 0,
            dashes: Vec::new(),
            dashed_length: None,
            failure: None,
        }
    }

    /// The text of the line that follows the next by `distance`.
    pub fn peek(&mut self, distance: usize) -> Option<&str> {
        while self.ahead.len() <= distance && self.source.is_some() {
            if let Err(error) = self.read_line() {
                (self.source, self.failure) = (None, Some(error));
            }
        }
        self.ahead.get(distance).map(|line| line.text.as_str())
    }

    pub fn take(&mut self) -> Option<Line> {
        self.peek(0);
        self.ahead.pop_front()
    }

    /// Drops up to `limit` lines.
    pub fn skip_while(&mut self, limit: usize, unwanted: impl Fn(&str) -> bool) {
        for _ in 0..limit {
            if !self.peek(0).is_some_and(&unwanted) {
                break;
            }
            self.take();
        }
    }

    /// Drops the empty lines before a grid, and says whether one follows.
    pub fn skip_gap(&mut self) -> bool {
        while let Some(text) = self.peek(0) {
            let (width, is_empty) = (text.len(), text.trim().is_empty());
            let tabs = text.matches('\t').count();
            // Spaces or tabs alone may be a row of blanks.
            if !is_empty
                || (Shape::of(tabs + 1).is_some()
                    && self.peek(1).is_some_and(|next| next.matches('\t').count() == tabs)
                    && self.has_rows(tabs + 1))
                || (Shape::of(width).is_some() && self.peek(1).map(str::len) == Some(width))
            {
                return true;
            }
            self.take();
        }
        false
    }

    /// Whether a gap or the end comes after `size` lines. A spreadsheet saves a blank line between grids just as it saves a row with no clues.
    fn has_rows(&mut self, size: usize) -> bool {
        self.peek(size - 1).is_some() && self.peek(size).is_none_or(|text| text.trim().is_empty())
    }

    /// The lines of the next grid, if it has this layout; fewer if it is cut short.
    pub fn peek_grid(&mut self, layout: Layout) -> Vec<&str> {
        self.find_grid(layout).into_iter().map(|at| self.ahead[at].text.as_str()).collect()
    }

    pub fn take_grid(&mut self, layout: Layout) -> Vec<Line> {
        let wanted = self.find_grid(layout);
        let lines = self.ahead.drain(..wanted.last().map_or(0, |last| last + 1)).enumerate();
        lines.filter(|(at, _)| wanted.contains(at)).map(|(_, line)| line).collect()
    }

    /// How far ahead each line of the next grid is. An empty line may follow each band.
    fn find_grid(&mut self, layout: Layout) -> Vec<usize> {
        let (mut found, mut distance) = (Vec::new(), 0);
        while found.len() < layout.lines()
            && let Some(text) = self.peek(distance)
        {
            let is_row = !text.trim().is_empty() || layout.is_empty_row(text);
            if is_row || distance == 0 {
                found.push(distance);
            } else if found.len() % layout.shape.side != 0 || !found.contains(&(distance - 1)) {
                break;
            }
            distance += 1;
        }
        found
    }

    fn read_line(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        let mut bytes = Vec::new();
        if source.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            self.source = None;
        } else if bytes.contains(&0) {
            return Err(io::Error::other("binary data (or UTF-16 with no byte order mark)"));
        } else if bytes.len() as u64 == LONGEST_LINE {
            return Err(io::Error::other(format!("line {} is too long", self.count + 1)));
        } else {
            let text = decode(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
            text.split('\r').for_each(|line| self.push(line));
        }
        Ok(())
    }

    fn push(&mut self, line: &str) {
        self.count += 1;
        let is_comment = line.trim_start().starts_with('#');
        let is_rule = line.contains("--") && line.chars().all(|c| "-+| \t".contains(c));
        let text = line.split_once(" #").map_or(line, |(cells, _)| cells);
        let (length, line) =
            (text.trim_end().len(), Line { number: self.count, text: text.into() });
        let is_row_of_blanks = is_rule && !text.contains('+');
        if is_row_of_blanks && self.dashed_length == Some(length) {
            self.ahead.push_back(line);
        } else if is_row_of_blanks && self.dashes.len() < LARGEST {
            self.dashes.push(line);
        } else if !is_rule && !is_comment {
            self.dashed_length = text.contains('-').then_some(length);
            let is_row = |dashes: &Line| self.dashed_length == Some(dashes.text.trim_end().len());
            self.ahead.extend(self.dashes.drain(..).filter(is_row));
            self.ahead.push_back(line);
        }
    }
}
