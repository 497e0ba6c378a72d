//! Reads UTF-16 as UTF-8.

use std::collections::VecDeque;
use std::io::{self, Read};

pub struct Utf16<R> {
    source: R,
    to_unit: fn([u8; 2]) -> u16,
    /// Bytes that do not make a whole character yet.
    waiting: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16<R> {
    pub fn new(source: R, to_unit: fn([u8; 2]) -> u16) -> Self {
        Utf16 { source, to_unit, waiting: Vec::new(), decoded: VecDeque::new() }
    }

    fn decode_waiting(&mut self) {
        let mut units: Vec<u16> =
            self.waiting.as_chunks().0.iter().copied().map(self.to_unit).collect();
        // The other half of a surrogate pair is still to come.
        units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        self.decoded.extend(String::from_utf16_lossy(&units).as_bytes());
        self.waiting.drain(..2 * units.len());
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() {
            let mut block = [0; 1 << 14];
            match self.source.read(&mut block)? {
                0 if self.waiting.is_empty() => break,
                0 => return Err(io::Error::other("the UTF-16 text is cut short")),
                count => self.waiting.extend_from_slice(&block[..count]),
            }
            self.decode_waiting();
        }
        self.decoded.read(buffer)
    }
}
