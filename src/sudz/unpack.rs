//! Decompresses one bzip2 stream, handing out only bytes whose checksum has been verified.
//!
//! A plain bzip2 reader yields a block's bytes first and complains afterwards, by which time
//! wrong grids would have been listed.

use std::io::{BufRead, ErrorKind};

use bzip2::{Decompress, Status};

use super::Error;

pub struct Unpacker<'a> {
    input: &'a mut dyn BufRead,
    stream: Decompress,
    verified: Vec<u8>,
    ended: bool,
}

impl<'a> Unpacker<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Unpacker<'a> {
        Unpacker { input, stream: Decompress::new(false), verified: Vec::new(), ended: false }
    }

    /// The next `length` bytes, or fewer at the end of the stream.
    pub fn take(&mut self, length: usize) -> Result<Vec<u8>, Error> {
        while self.verified.len() < length && !self.ended {
            self.feed()?;
            self.drain()?;
        }
        let rest = self.verified.split_off(length.min(self.verified.len()));
        Ok(std::mem::replace(&mut self.verified, rest))
    }

    /// Passes on some input. With no room for output, the stream stops at the end of a block.
    fn feed(&mut self) -> Result<(), Error> {
        if at_end(self.input)? {
            return Err(Error::CutShort);
        }
        let before = self.stream.total_in();
        let status = self.stream.decompress(self.input.fill_buf()?, &mut []);
        self.input.consume((self.stream.total_in() - before) as usize);
        self.note(status)
    }

    /// Takes the block that has been fed, if there is one. With no input, the stream stops after
    /// comparing that block's checksum.
    fn drain(&mut self) -> Result<(), Error> {
        while !self.ended {
            self.verified.reserve(1 << 16);
            let status = self.stream.decompress_vec(&[], &mut self.verified);
            self.note(status)?;
            if self.verified.len() < self.verified.capacity() {
                break;
            }
        }
        Ok(())
    }

    fn note(&mut self, status: Result<Status, bzip2::Error>) -> Result<(), Error> {
        match status.map_err(|_| Error::Compression)? {
            Status::MemNeeded => return Err(Error::Io(ErrorKind::OutOfMemory.into())),
            status => self.ended = status == Status::StreamEnd,
        }
        Ok(())
    }
}

pub fn at_end(input: &mut dyn BufRead) -> std::io::Result<bool> {
    loop {
        match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            buffer => return buffer.map(<[u8]>::is_empty),
        }
    }
}
