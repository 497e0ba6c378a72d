//! Reads a file, a window at a time.
//!
//! While one window is decoded, the caller's thread lists the one before it and decompresses the
//! one after. That takes about as long as the decoding, so more threads would gain little.

use std::io::{BufRead, Read};
use std::ops::ControlFlow;

use super::task::Task;
use super::unpack::{Unpacker, at_end};
use super::window::{Decoder, FIRST_WINDOW_BYTES, Record, WINDOW_BYTES};
use super::{Damage, Error, MAGIC, Stamp};

use crate::grid::Grid;

/// Takes some grids and the stamp of the first. Those of the others differ only in the ordinal.
type Visit<'a> = &'a mut dyn FnMut(&[Grid], Stamp) -> ControlFlow<()>;

/// The most grids of one visit: few enough for the cache.
const MOST_VISITED: usize = 512;

/// Whether to go on reading.
type Outcome = Result<ControlFlow<()>, Error>;

/// Visits the grids of a file, from its magic on. Files that are joined read as one.
/// Of a cut or damaged file, it visits the windows that are whole and then fails.
pub fn read(input: &mut dyn BufRead, threads: usize, visit: Visit<'_>) -> Result<(), Error> {
    if !take_magic(input)? {
        return Err(Error::NoMagic);
    }
    let mut reader = Reader { visit, threads, listed: 0, decoding: None, spare: Window::default() };
    let end = reader.read_streams(input);
    // The last whole window comes before whatever ended the input.
    if reader.list_decoded(None)?.is_break() { Ok(()) } else { end }
}

fn take_magic(input: &mut dyn BufRead) -> std::io::Result<bool> {
    let mut start = Vec::new();
    input.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(start == MAGIC)
}

struct Reader<'a> {
    visit: Visit<'a>,
    threads: usize,
    listed: u64,
    decoding: Option<Task<Window>>,
    /// The last window listed, whose memory the next one takes over.
    spare: Window,
}

impl Reader<'_> {
    fn read_streams(&mut self, input: &mut dyn BufRead) -> Result<(), Error> {
        while self.read_stream(input)?.is_continue() && !at_end(input)? {
            if !take_magic(input)? {
                return Err(Error::TrailingData);
            }
        }
        Ok(())
    }

    fn read_stream(&mut self, input: &mut dyn BufRead) -> Outcome {
        let mut payload = Unpacker::new(input);
        let mut bytes = payload.take(FIRST_WINDOW_BYTES)?;
        while !bytes.is_empty() {
            let window = std::mem::take(&mut self.spare);
            let task = Task::start(self.threads, move || window.decoded(&bytes));
            // One thread has nothing to gain by holding a window back.
            if self.list_decoded(Some(task))?.is_break()
                || (self.threads == 1 && self.list_decoded(None)?.is_break())
            {
                return Ok(ControlFlow::Break(()));
            }
            bytes = payload.take(WINDOW_BYTES)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Lists the window that was being decoded, if any. `next` takes its place unless that ends
    /// the reading.
    fn list_decoded(&mut self, next: Option<Task<Window>>) -> Outcome {
        if let Some(task) = self.decoding.take() {
            self.spare = task.wait();
            if let Some(damage) = self.spare.damage {
                let ordinal = self.listed + self.spare.records.len() as u64 + 1;
                return Err(Error::Record { ordinal, damage });
            }
            if self.spare.list(&mut self.listed, self.visit).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.decoding = next;
        Ok(ControlFlow::Continue(()))
    }
}

/// The grids of a window. They are held back until all of it is known to be sound.
#[derive(Default)]
struct Window {
    records: Vec<Record>,
    /// A grid's worth of padding, then the cells of each grid from the first that differs from the
    /// previous grid's.
    changes: Vec<u8>,
    /// What is wrong with the record after the last.
    damage: Option<Damage>,
}

impl Window {
    fn decoded(mut self, bytes: &[u8]) -> Window {
        self.damage = self.decode(bytes).err();
        self
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<(), Damage> {
        self.records.clear();
        self.changes.clear();
        self.changes.extend(Grid::EMPTY.0);
        let mut decoder = Decoder::new(bytes)?;
        for _ in 0..decoder.grids {
            let (grid, record) = decoder.next_grid()?;
            self.changes.extend_from_slice(&grid.0[record.unchanged.into()..]);
            self.records.push(record);
        }
        Ok(())
    }

    fn list(&self, listed: &mut u64, visit: Visit<'_>) -> ControlFlow<()> {
        let window_grids = self.records.len() as u32;
        let (mut grid, mut changes, mut grids) = (Grid::EMPTY, self.changes.as_slice(), Vec::new());
        let alike = |a: &Record, b: &Record| (a.band, a.automorphisms) == (b.band, b.automorphisms);
        for records in self.records.chunk_by(alike).flat_map(|run| run.chunks(MOST_VISITED)) {
            grids.clear();
            grids.extend(records.iter().map(|record| {
                changes = &changes[81 - usize::from(record.unchanged)..];
                overlay(&mut grid, record.unchanged, &changes[..81]);
                grid
            }));
            let Record { band, automorphisms, .. } = records[0];
            visit(&grids, Stamp { automorphisms, band, ordinal: *listed + 1, window_grids })?;
            *listed += records.len() as u64;
        }
        ControlFlow::Continue(())
    }
}

/// Gives `grid` the `cells` from `start` on. Unlike a copy of that length, it has no branch.
#[inline(always)]
fn overlay(grid: &mut Grid, start: u8, cells: &[u8]) {
    static MASKS: [[u8; 81]; 2] = [[0; 81], [0xff; 81]];
    let mask = &MASKS.as_flattened()[81 - usize::from(start)..][..81];
    for ((cell, new), mask) in grid.0.iter_mut().zip(cells).zip(mask) {
        *cell ^= (*cell ^ new) & mask;
    }
}
