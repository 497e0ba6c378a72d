//! Reads a file, a window at a time.

use std::io::{BufRead, Read};
use std::ops::ControlFlow;

use super::unpack::{Unpacker, at_end};
use super::window::{Decoder, FIRST_WINDOW_BYTES, WINDOW_BYTES};
use super::{Error, MAGIC, Stamp};
use crate::catalogue::LeastForm;
use crate::grid::Grid;

type Visit<'a> = &'a mut dyn FnMut(&Grid, Stamp) -> ControlFlow<()>;

/// Visits the grids of a file, from its magic on. Files that are joined read as one.
/// Of a cut or damaged file, it visits the windows that are whole and then fails.
pub fn read(input: &mut dyn BufRead, visit: Visit<'_>) -> Result<(), Error> {
    if !take_magic(input)? {
        return Err(Error::NoMagic);
    }
    let mut reader = Reader { visit, listed: 0, window: Vec::new() };
    while reader.read_stream(input)?.is_continue() && !at_end(input)? {
        if !take_magic(input)? {
            return Err(Error::TrailingData);
        }
    }
    Ok(())
}

fn take_magic(input: &mut dyn BufRead) -> std::io::Result<bool> {
    let mut start = Vec::new();
    input.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(start == MAGIC)
}

struct Reader<'a> {
    visit: Visit<'a>,
    listed: u64,
    /// Held back until all of it is known to be sound.
    window: Vec<LeastForm>,
}

impl Reader<'_> {
    fn read_stream(&mut self, input: &mut dyn BufRead) -> Result<ControlFlow<()>, Error> {
        let mut payload = Unpacker::new(input);
        let mut bytes = payload.take(FIRST_WINDOW_BYTES)?;
        while !bytes.is_empty() {
            self.decode(&bytes)?;
            if self.list().is_break() {
                return Ok(ControlFlow::Break(()));
            }
            bytes = payload.take(WINDOW_BYTES)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.window.clear();
        let decoded = Decoder::new(bytes).and_then(|mut decoder| {
            (0..decoder.grids)
                .try_for_each(|_| decoder.next_grid().map(|form| self.window.push(*form)))
        });
        let ordinal = self.listed + self.window.len() as u64 + 1;
        decoded.map_err(|damage| Error::Record { ordinal, damage })
    }

    fn list(&mut self) -> ControlFlow<()> {
        let window_grids = self.window.len() as u32;
        for &LeastForm { ref grid, automorphisms, band } in &self.window {
            self.listed += 1;
            (self.visit)(grid, Stamp { automorphisms, band, ordinal: self.listed, window_grids })?;
        }
        ControlFlow::Continue(())
    }
}
