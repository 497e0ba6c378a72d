//! The rest of a file as UTF-8, which the JSON and XML parsers insist on.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use super::lines::{LONGEST_LINE, Lines};
use super::text::span;
use crate::support::text::decode;

/// How far a parser has read. The parser owns the stream, so its caller looks here.
#[derive(Default)]
pub struct Position {
    line: Cell<u64>,
    /// The bytes since `mark` was called, which the parser may be holding in memory.
    unmarked: Cell<usize>,
}

impl Position {
    pub fn at(line: u64) -> Position {
        Position { line: line.into(), ..Position::default() }
    }

    pub fn line(&self) -> u64 {
        self.line.get()
    }

    /// Notes that the parser has given up a value, and returns the line.
    pub fn mark(&self) -> u64 {
        self.unmarked.set(0);
        self.line()
    }
}

/// Takes from `Lines` only what is consumed, so that lines can be read on where a parser stops.
pub struct Utf8Stream<'s, 'a> {
    lines: &'s mut Lines<'a>,
    position: &'s Position,
    /// So many of the unread bytes are known to be ASCII.
    ascii: usize,
    /// What is left of a stretch of other bytes, decoded.
    decoded: io::Cursor<Vec<u8>>,
}

impl<'s, 'a> Utf8Stream<'s, 'a> {
    pub fn new(lines: &'s mut Lines<'a>, position: &'s Position) -> Self {
        position.line.set(lines.number());
        Utf8Stream { lines, position, ascii: 0, decoded: io::Cursor::default() }
    }

    #[cold]
    fn next_stretch(&mut self) -> io::Result<()> {
        if self.lines.unread().is_empty() && !self.lines.refill()? {
            return Ok(());
        }
        let near = &self.lines.unread()[..self.lines.unread().len().min(256)];
        let mut length = span(near, |byte| byte.is_ascii());
        self.ascii = length;
        if length == 0 {
            // A read may have ended within a character.
            loop {
                length += span(&self.lines.unread()[length..], |byte| !byte.is_ascii());
                if length < self.lines.unread().len() || !self.lines.refill()? {
                    break;
                }
            }
            self.decoded =
                io::Cursor::new(decode(&self.lines.unread()[..length]).as_bytes().into());
            self.lines.consume(length);
        }
        self.position.unmarked.update(|bytes| bytes + length);
        if self.position.unmarked.get() > LONGEST_LINE {
            return Err(io::Error::other("a value of more than 256 MiB"));
        }
        Ok(())
    }
}

impl BufRead for Utf8Stream<'_, '_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.ascii == 0 && self.decoded.fill_buf()?.is_empty() {
            self.next_stretch()?;
        }
        match self.ascii {
            0 => self.decoded.fill_buf(),
            ascii => Ok(&self.lines.unread()[..ascii]),
        }
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        if self.ascii == 0 {
            return self.decoded.consume(count);
        }
        self.ascii -= count;
        self.lines.consume(count);
        self.position.line.set(self.lines.number());
    }
}

impl Read for Utf8Stream<'_, '_> {
    /// One byte at a time, which is how `serde_json` asks.
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(&byte), Some(place)) = (self.fill_buf()?.first(), buffer.first_mut()) else {
            return Ok(0);
        };
        *place = byte;
        self.consume(1);
        Ok(1)
    }
}
