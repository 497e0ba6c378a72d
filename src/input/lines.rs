//! Splits bytes into lines, at LF, CR LF or CR.

use std::io::{self, Read};

use super::bytes::Bytes;

const BLOCK: usize = 1 << 16;
/// How far ahead a reader may look to tell the format of a file.
pub const LOOKAHEAD: usize = 1 << 16;
pub const LONGEST_LINE: usize = 256 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const CTRL_Z: &[u8] = b"\x1a";

/// A buffer over the text of a file, which knows the number of the line that it has reached.
pub struct Lines<'a> {
    source: Bytes<'a>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has been read but not given out.
    start: usize,
    end: usize,
    /// The line of the first unread byte, from 1.
    number: u64,
    /// The last byte given out was a CR, so an LF may yet belong to it.
    after_return: bool,
    /// Whether the bytes that `consume` took last ended a line.
    is_at_line_start: bool,
    /// A last line with no line end is left out.
    drops_torn_line: bool,
    /// An error that was met in looking ahead. It is reported after the lines before it.
    failure: Option<io::Error>,
}

impl<'a> Lines<'a> {
    pub fn new(source: Bytes<'a>) -> Self {
        let buffer = Vec::new();
        Lines {
            source,
            buffer,
            start: 0,
            end: 0,
            number: 1,
            after_return: false,
            is_at_line_start: true,
            drops_torn_line: false,
            failure: None,
        }
    }

    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// For a file that may still be written to, or whose writer may have been killed.
    pub fn drop_torn_line(&mut self) {
        self.drops_torn_line = true;
    }

    /// The next line, without its line end, and its number.
    pub fn next(&mut self) -> io::Result<Option<(u64, &[u8])>> {
        let mut searched = 0;
        let line = loop {
            if self.start < self.end && std::mem::take(&mut self.after_return) {
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let unread = &self.buffer[self.start..self.end];
            if let Some(found) = memchr::memchr3(b'\n', b'\r', 0, &unread[searched..]) {
                let (start, end) = (self.start, self.start + searched + found);
                if self.buffer[end] == 0 {
                    return Err(io::Error::other(
                        "binary data (or UTF-16 with no byte order mark)",
                    ));
                }
                let line_end = &self.buffer[end..self.end];
                self.after_return = line_end == b"\r";
                self.start = end + if line_end.starts_with(b"\r\n") { 2 } else { 1 };
                break &self.buffer[start..end];
            }
            searched = unread.len();
            if !self.refill()? {
                let rest = &self.buffer[..std::mem::take(&mut self.end)];
                match rest.strip_suffix(CTRL_Z).unwrap_or(rest) {
                    [] => return Ok(None),
                    _ if self.drops_torn_line => return Ok(None),
                    last => break last,
                }
            }
        };
        self.number += 1;
        Ok(Some((self.number - 1, line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line))))
    }

    /// The bytes that have been read but not given out.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over `bytes` of `unread`, which are known to be `lines` whole lines.
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.number += lines;
    }

    /// Passes over `bytes` of `unread`, and counts the lines that end among them.
    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        for &byte in &self.buffer[self.start..self.start + bytes] {
            self.number += u64::from(byte == b'\r' || byte == b'\n' && !self.after_return);
            self.after_return = byte == b'\r';
            self.is_at_line_start = matches!(byte, b'\n' | b'\r');
        }
        self.start += bytes;
    }

    /// Passes over what is left of a line, however long it is.
    pub fn skip_rest_of_line(&mut self) {
        while !self.is_at_line_start && self.look_ahead(|text| text.first().copied()).is_some() {
            let end = memchr::memchr2(b'\n', b'\r', self.unread());
            self.consume(end.map_or(self.unread().len(), |end| end + 1));
        }
    }

    /// Shows `judge` more and more of the unread bytes, until it gives an answer. There is none if
    /// the input or `LOOKAHEAD` ends first. A pipe is not waited for once the answer is known.
    pub fn look_ahead<T>(&mut self, mut judge: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
        loop {
            // The limit keeps the answer the same however the reads fall.
            let answer = judge(&self.unread()[..self.unread().len().min(LOOKAHEAD)]);
            if answer.is_some() || self.unread().len() >= LOOKAHEAD {
                return answer;
            }
            if !self.refill().map_err(|error| self.failure = Some(error)).ok()? {
                return None;
            }
        }
    }

    /// Moves the unread bytes to the front and reads on. False at the end of the input.
    pub fn refill(&mut self) -> io::Result<bool> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end > LONGEST_LINE {
            return Err(io::Error::other("a line of more than 256 MiB"));
        }
        if self.end == self.buffer.len() {
            let size = (2 * self.end).clamp(BLOCK, LONGEST_LINE + 1);
            self.buffer
                .try_reserve_exact(size - self.end)
                .map_err(|_| io::Error::other("a line too long for the memory"))?;
            self.buffer.resize(size, 0);
        }
        let count = self.source.read(&mut self.buffer[self.end..])?;
        self.end += count;
        Ok(count > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(source: impl Read) -> Vec<String> {
        let mut lines = Lines::new(Box::new(source));
        std::iter::from_fn(|| Some(String::from_utf8_lossy(lines.next().unwrap()?.1).into()))
            .collect()
    }

    #[test]
    fn lines_are_the_same_wherever_a_read_ends() {
        let text = "\u{feff}a\r\nb\r\rc\n\n\u{feff}d\x1a".as_bytes();
        for cut in 0..text.len() {
            let (front, back) = text.split_at(cut);
            assert_eq!(lines(front.chain(back)), ["a", "b", "", "c", "", "d"], "cut at {cut}");
        }
    }

    #[test]
    fn a_line_may_be_longer_than_a_block() {
        let long = "x".repeat(3 * BLOCK);
        assert_eq!(lines(format!("a\n{long}\nb\n").as_bytes()), ["a", &long, "b"]);
    }
}
