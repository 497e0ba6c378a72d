//! Reads a file, a window at a time.

use std::io::{BufRead, Read};
use std::ops::ControlFlow;

use super::unpack::{Unpacker, at_end};
use super::window::{Decoder, FIRST_WINDOW_BYTES, Record, WINDOW_BYTES};
use super::{Damage, Error, MAGIC, Stamp};

use crate::grid::Grid;

type Visit<'a> = &'a mut dyn FnMut(&Grid, Stamp) -> ControlFlow<()>;

/// Visits the grids of a file, from its magic on. Files that are joined read as one.
/// Of a cut or damaged file, it visits the windows that are whole and then fails.
pub fn read(input: &mut dyn BufRead, visit: Visit<'_>) -> Result<(), Error> {
    if !take_magic(input)? {
        return Err(Error::NoMagic);
    }
    let mut reader = Reader { visit, listed: 0, records: Vec::new(), changes: Vec::new() };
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
    /// A window is held back until all of it is known to be sound.
    records: Vec<Record>,
    /// The cells of each of its grids from the first that differs from the previous grid's.
    changes: Vec<u8>,
}

impl Reader<'_> {
    fn read_stream(&mut self, input: &mut dyn BufRead) -> Result<ControlFlow<()>, Error> {
        let mut payload = Unpacker::new(input);
        let mut bytes = payload.take(FIRST_WINDOW_BYTES)?;
        while !bytes.is_empty() {
            if let Err(damage) = self.decode(&bytes) {
                let ordinal = self.listed + self.records.len() as u64 + 1;
                return Err(Error::Record { ordinal, damage });
            }
            if self.list().is_break() {
                return Ok(ControlFlow::Break(()));
            }
            bytes = payload.take(WINDOW_BYTES)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<(), Damage> {
        self.records.clear();
        self.changes.clear();
        let mut decoder = Decoder::new(bytes)?;
        for _ in 0..decoder.grids {
            let (grid, record) = decoder.next_grid()?;
            self.changes.extend_from_slice(&grid.0[record.unchanged.into()..]);
            self.records.push(record);
        }
        Ok(())
    }

    fn list(&mut self) -> ControlFlow<()> {
        let window_grids = self.records.len() as u32;
        let (mut grid, mut changes) = (Grid::EMPTY, self.changes.as_slice());
        for &Record { band, automorphisms, unchanged } in &self.records {
            let changed = &mut grid.0[unchanged.into()..];
            changed.copy_from_slice(&changes[..changed.len()]);
            changes = &changes[changed.len()..];
            self.listed += 1;
            (self.visit)(&grid, Stamp { automorphisms, band, ordinal: self.listed, window_grids })?;
        }
        ControlFlow::Continue(())
    }
}
