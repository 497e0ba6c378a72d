//! Windows: the parts of the payload, each of which decodes by itself.

use super::bits::{BitReader, BitWriter};
use super::fill::{Chooser, Columns, Fill};
use super::{Damage, MAGIC};
use crate::catalogue::{LeastForm, stem};
use crate::grid::Grid;

pub const WINDOW_BYTES: usize = 1 << 20;
/// Quirk: the magic counts towards the first window, though it is no part of the payload.
pub const FIRST_WINDOW_BYTES: usize = WINDOW_BYTES - MAGIC.len();

/// The band gives the cells before this one: its own, and a 2.
const FIRST_CODED: usize = 28;
const AUTOMORPHISM_COUNTS: [u16; 16] = [1, 2, 3, 4, 6, 8, 9, 12, 18, 27, 36, 54, 72, 108, 162, 648];

const COUNT_BITS: u32 = 24;
const BAND_BITS: u32 = 9;
const AUTOMORPHISM_BITS: u32 = 4;
const SHARED_BITS: u32 = 6;

/// Decodes the records of one window.
pub struct Decoder<'a> {
    bits: BitReader<'a>,
    pub grids: u32,
    /// Until a band has had a grid, only the cells that the band gives are filled.
    fill: Fill,
    record: Record,
}

/// What a record says, but for the cells.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub band: u16,
    pub automorphisms: u16,
    /// How many cells are as in the previous grid.
    pub unchanged: u8,
}

impl<'a> Decoder<'a> {
    pub fn new(window: &'a [u8]) -> Result<Decoder<'a>, Damage> {
        let mut bits = BitReader::new(window);
        let grids = bits.take(COUNT_BITS);
        let mut decoder =
            Decoder { bits, grids, fill: Fill::new(&Grid::EMPTY), record: Record::default() };
        decoder.take_band()?;
        Ok(decoder)
    }

    #[inline]
    pub fn next_grid(&mut self) -> Result<(&Grid, Record), Damage> {
        let taken = self.take_record();
        if self.bits.has_overrun() {
            return Err(Damage::Overrun);
        }
        taken.map(|()| (&self.fill.grid, self.record))
    }

    #[inline]
    fn take_record(&mut self) -> Result<(), Damage> {
        self.record.automorphisms = 1;
        while self.bits.take(1) == 1 {
            if self.bits.take(1) == 0 {
                let code = self.bits.take(AUTOMORPHISM_BITS);
                self.record.automorphisms = AUTOMORPHISM_COUNTS[code as usize];
            } else if self.bits.take(1) == 0 {
                self.take_band()?;
            } else {
                return Err(Damage::Field);
            }
        }
        let shared = self.bits.take(SHARED_BITS) as usize;
        let start = FIRST_CODED + shared;
        let band_is_new = self.fill.grid.0[FIRST_CODED] == 0;
        if start > 81 || (band_is_new && shared > 0) {
            return Err(Damage::Shared(shared));
        }
        self.record.unchanged = if band_is_new { 0 } else { start as u8 };
        self.fill.refill(start, &mut self.bits).ok_or(Damage::Choice)
    }

    fn take_band(&mut self) -> Result<(), Damage> {
        let band = self.bits.take(BAND_BITS) as u16;
        if self.bits.has_overrun() {
            return Err(Damage::Overrun);
        }
        let stem = stem(band).ok_or(Damage::Band(band))?;
        if band != self.record.band {
            (self.record.band, self.fill) = (band, Fill::new(&stem));
        }
        Ok(())
    }
}

impl Chooser for BitReader<'_> {
    #[inline]
    fn choose(&mut self, _row: usize, _value: u8, listed: Columns) -> Option<usize> {
        listed.nth(self.take(listed.choice_width()))
    }
}

/// Encodes the records of one window.
pub struct Encoder {
    bits: BitWriter,
    capacity: usize,
    grids: u32,
    band: u16,
    fill: Fill,
}

impl Encoder {
    /// A window of up to `capacity` bytes that holds `first`.
    pub fn new(capacity: usize, first: &LeastForm) -> Encoder {
        let (band, fill) = (first.band, Fill::new(&first.grid));
        let mut encoder = Encoder { bits: BitWriter::default(), capacity, grids: 1, band, fill };
        encoder.bits.put(0, COUNT_BITS);
        encoder.bits.put(first.band.into(), BAND_BITS);
        encoder.put_grid(first, 0);
        encoder
    }

    /// Adds a grid, or says that the window is full without it.
    pub fn push(&mut self, form: &LeastForm) -> bool {
        let mut shared = 0;
        if form.band == self.band {
            shared = shared_cells(&form.grid, &self.fill.grid);
        } else {
            (self.band, self.fill) = (form.band, Fill::new(&form.grid));
            self.bits.put(0b110, 3);
            self.bits.put(form.band.into(), BAND_BITS);
        }
        self.put_grid(form, shared);
        // Quirk: a record may not end on the window's last bit. What there is room for stays.
        let fits = self.bits.bits() < 8 * self.capacity;
        self.grids += u32::from(fits);
        fits
    }

    /// Adds the grids of `sequel`, which must follow the last one, or says that they do not all fit.
    pub fn join(&mut self, sequel: Sequel) -> bool {
        let Sequel(Encoder { bits, grids, band, fill, .. }) = sequel;
        let fits = self.bits.bits() + bits.bits() < 8 * self.capacity;
        if fits {
            self.bits.extend(bits);
            (self.grids, self.band, self.fill) = (self.grids + grids, band, fill);
        }
        fits
    }

    fn put_grid(&mut self, form: &LeastForm, shared: usize) {
        if form.automorphisms > 1 {
            // Quirk: a count that has no code, as some have without transposition, becomes 1.
            let code = AUTOMORPHISM_COUNTS.iter().position(|&count| count == form.automorphisms);
            self.bits.put(0b10, 2);
            self.bits.put(code.unwrap_or(0) as u32, AUTOMORPHISM_BITS);
        }
        // The extra bit is the 0 that ends the fields.
        self.bits.put(shared as u32, 1 + SHARED_BITS);
        let mut recorder = Recorder { grid: &form.grid, bits: &mut self.bits };
        let filled = self.fill.refill(FIRST_CODED + shared, &mut recorder);
        debug_assert!(filled.is_some(), "a least form is a valid grid");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = self.bits.into_bytes();
        bytes.truncate(self.capacity);
        bytes[..3].copy_from_slice(&self.grids.to_be_bytes()[1..]);
        bytes
    }
}

/// The records of some grids, which are the same in any window that has the grid before them.
pub struct Sequel(Encoder);

impl Sequel {
    pub fn new(previous: &LeastForm, forms: &[LeastForm]) -> Sequel {
        let opened = Encoder::new(usize::MAX / 8, previous);
        let mut encoder = Encoder { bits: BitWriter::default(), grids: 0, ..opened };
        for form in forms {
            encoder.push(form);
        }
        Sequel(encoder)
    }
}

/// How many of the coded cells two grids share before they first differ.
#[inline]
fn shared_cells(one: &Grid, other: &Grid) -> usize {
    // The last five cells follow from the others.
    let words = |grid: &Grid| -> [u128; 3] {
        std::array::from_fn(|at| u128::from_le_bytes(grid.0[FIRST_CODED..].as_chunks().0[at]))
    };
    let differences = words(one).into_iter().zip(words(other)).map(|(one, other)| one ^ other);
    let first = differences.enumerate().find(|&(_, difference)| difference != 0);
    first.map_or(81 - FIRST_CODED, |(at, bits)| 16 * at + bits.trailing_zeros() as usize / 8)
}

/// Makes the choices that lead to `grid`, and writes them down.
struct Recorder<'a> {
    grid: &'a Grid,
    bits: &'a mut BitWriter,
}

impl Chooser for Recorder<'_> {
    #[inline]
    fn choose(&mut self, row: usize, value: u8, listed: Columns) -> Option<usize> {
        const ONES: u64 = u64::MAX / 255;
        let differences =
            u64::from_le_bytes(*self.grid.0[9 * row..].first_chunk()?) ^ (ONES * u64::from(value));
        // The first byte that is 0 is the first to borrow. If none is, the column is the ninth.
        let column = (differences.wrapping_sub(ONES) & ONES << 7).trailing_zeros() as usize / 8;
        self.bits.put(listed.place_of(column), listed.choice_width());
        Some(column)
    }
}
