//! Splits bytes into lines, at LF, CR LF or CR.

use std::io::{self, Read};

const BLOCK: usize = 1 << 16;
const LONGEST_LINE: usize = 256 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const CTRL_Z: &[u8] = b"\x1a";

pub struct Lines<R> {
    source: R,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has been read but not given out.
    start: usize,
    end: usize,
    /// The last line ended in CR, at the end of a read, so an LF may yet belong to it.
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines { source, buffer: Vec::new(), start: 0, end: 0, after_return: false }
    }

    /// The next line, without its line end.
    pub fn next(&mut self) -> io::Result<Option<&[u8]>> {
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
                    last => break last,
                }
            }
        };
        Ok(Some(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)))
    }

    /// The bytes that have been read but not given out. They start a line.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over whole lines of `unread`.
    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Moves the unfinished line to the front and reads on. False at the end of the input.
    fn refill(&mut self) -> io::Result<bool> {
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
        let mut lines = Lines::new(source);
        std::iter::from_fn(|| Some(String::from_utf8_lossy(lines.next().unwrap()?).into()))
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
