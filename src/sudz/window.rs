//! Windows: the parts of the payload, each of which decodes by itself.

use super::bits::{BitReader, BitWriter};
use super::fill::{Chooser, choice_width, fill};
use super::{Damage, MAGIC};
use crate::catalogue::{LeastForm, Section};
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
    /// The last grid. Until a band has had one, only the cells that the band gives are filled.
    form: LeastForm,
}

impl<'a> Decoder<'a> {
    pub fn new(window: &'a [u8]) -> Result<Decoder<'a>, Damage> {
        let mut bits = BitReader::new(window);
        let grids = bits.take(COUNT_BITS);
        let form = LeastForm { grid: Grid::EMPTY, automorphisms: 1, band: 0 };
        let mut decoder = Decoder { bits, grids, form };
        decoder.take_band()?;
        Ok(decoder)
    }

    #[inline]
    pub fn next_grid(&mut self) -> Result<&LeastForm, Damage> {
        let record = self.take_record();
        if self.bits.has_overrun() {
            return Err(Damage::Overrun);
        }
        record.map(|()| &self.form)
    }

    #[inline]
    fn take_record(&mut self) -> Result<(), Damage> {
        self.form.automorphisms = 1;
        while self.bits.take(1) == 1 {
            if self.bits.take(1) == 0 {
                let code = self.bits.take(AUTOMORPHISM_BITS);
                self.form.automorphisms = AUTOMORPHISM_COUNTS[code as usize];
            } else if self.bits.take(1) == 0 {
                self.take_band()?;
            } else {
                return Err(Damage::Field);
            }
        }
        let shared = self.bits.take(SHARED_BITS) as usize;
        let start = FIRST_CODED + shared;
        if self.form.grid.0.get(start - 1).is_none_or(|&value| value == 0) {
            return Err(Damage::Shared(shared));
        }
        fill(&mut self.form.grid, start, &mut self.bits).ok_or(Damage::Choice)
    }

    fn take_band(&mut self) -> Result<(), Damage> {
        let band = self.bits.take(BAND_BITS) as u16;
        if self.bits.has_overrun() {
            return Err(Damage::Overrun);
        }
        let stem = Section::stem(band).ok_or(Damage::Band(band))?;
        if band != self.form.band {
            (self.form.band, self.form.grid) = (band, stem);
        }
        Ok(())
    }
}

impl Chooser for BitReader<'_> {
    #[inline]
    fn choose(&mut self, _row: usize, _value: u8, mut listed: u16) -> Option<usize> {
        for _ in 0..self.take(choice_width(listed)) {
            listed &= listed.wrapping_sub(1);
        }
        (listed != 0).then(|| listed.trailing_zeros() as usize)
    }
}

/// Encodes the records of one window.
pub struct Encoder {
    bits: BitWriter,
    capacity: usize,
    grids: u32,
    last: LeastForm,
}

impl Encoder {
    /// A window of up to `capacity` bytes that holds `first`.
    pub fn new(capacity: usize, first: &LeastForm) -> Encoder {
        let mut encoder = Encoder { bits: BitWriter::default(), capacity, grids: 1, last: *first };
        encoder.bits.put(0, COUNT_BITS);
        encoder.bits.put(first.band.into(), BAND_BITS);
        encoder.put_grid(first, 0);
        encoder
    }

    /// Adds a grid, or says that the window is full without it.
    pub fn push(&mut self, form: &LeastForm) -> bool {
        let mut shared = 0;
        if form.band == self.last.band {
            let cells = form.grid.0.iter().zip(&self.last.grid.0).skip(FIRST_CODED);
            shared = cells.take_while(|(new, old)| new == old).count();
        } else {
            self.bits.put(0b110, 3);
            self.bits.put(form.band.into(), BAND_BITS);
        }
        self.put_grid(form, shared);
        self.last = *form;
        // Quirk: a record may not end on the window's last bit. What there is room for stays.
        let fits = self.bits.bits() < 8 * self.capacity;
        self.grids += u32::from(fits);
        fits
    }

    fn put_grid(&mut self, form: &LeastForm, shared: usize) {
        if form.automorphisms > 1 {
            // Quirk: a count that has no code, as some have without transposition, becomes 1.
            let code = AUTOMORPHISM_COUNTS.iter().position(|&count| count == form.automorphisms);
            self.bits.put(0b10, 2);
            self.bits.put(code.unwrap_or(0) as u32, AUTOMORPHISM_BITS);
        }
        self.bits.put(shared as u32, 1 + SHARED_BITS);
        let mut recorder = Recorder { grid: &form.grid, bits: &mut self.bits };
        let filled = fill(&mut { form.grid }, FIRST_CODED + shared, &mut recorder);
        debug_assert!(filled.is_some(), "a least form is a valid grid");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = self.bits.into_bytes();
        bytes.truncate(self.capacity);
        bytes[..3].copy_from_slice(&self.grids.to_be_bytes()[1..]);
        bytes
    }
}

/// Makes the choices that lead to `grid`, and writes them down.
struct Recorder<'a> {
    grid: &'a Grid,
    bits: &'a mut BitWriter,
}

impl Chooser for Recorder<'_> {
    #[inline]
    fn choose(&mut self, row: usize, value: u8, listed: u16) -> Option<usize> {
        let column = self.grid.0[9 * row..9 * row + 9].iter().position(|&cell| cell == value)?;
        self.bits.put((listed & ((1 << column) - 1)).count_ones(), choice_width(listed));
        Some(column)
    }
}
