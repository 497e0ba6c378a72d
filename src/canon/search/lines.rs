//! The rows and the columns of a grid, as vectors.

use fearless_simd::{Simd, prelude::*, u8x16};

use super::{Lanes, Rows};
use crate::grid::{Cells, Grid};

/// The rows of a grid and those of its transpose, padded with zeros.
pub struct Lines {
    rows: [[Lanes; 9]; 2],
    /// The rows of each that have no clue.
    blank: [Rows; 2],
}

impl Lines {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, grid: &Grid) -> Lines {
        let zero = u8x16::splat(simd, 0);
        let nine =
            u8x16::load_array(simd, [15, 15, 15, 15, 15, 15, 15, 15, 15, 0, 0, 0, 0, 0, 0, 0]);
        let mut vectors = [zero; 16];
        for (row, vector) in vectors[..8].iter_mut().enumerate() {
            *vector = u8x16::from_slice(simd, &grid.0[9 * row..][..16]) & nine;
        }
        vectors[8] = u8x16::from_slice(simd, &grid.0[65..]).shift_elements_left::<7>(0) & nine;
        let columns = interleaved(interleaved(interleaved(interleaved(vectors))));

        let mut lines = Lines { rows: [[[0; 16]; 9]; 2], blank: [0; 2] };
        for (side, vectors) in [vectors, columns].iter().enumerate() {
            let mut any = zero;
            for (row, &vector) in lines.rows[side].iter_mut().zip(vectors) {
                *row = vector.to_array();
                any |= vector;
            }
            lines.blank[1 - side] = any.simd_eq(0).to_bitmask() as Rows;
        }
        lines
    }

    #[inline(always)]
    pub fn of(&self, transposed: bool) -> &[Lanes; 9] {
        &self.rows[usize::from(transposed)]
    }

    /// Makes a search try every order of the lines through `marks`, even of blank ones.
    #[inline(always)]
    pub fn tell_apart(&mut self, marks: Cells) {
        for cell in marks {
            self.blank[0] &= !(1 << cell.row());
            self.blank[1] &= !(1 << cell.column());
        }
    }

    /// The blank rows of `rows` that follow another in their band, and would only repeat its work.
    #[inline(always)]
    pub fn spare_blank_rows(&self, transposed: bool, rows: Rows) -> Rows {
        let blank = self.blank[usize::from(transposed)] & rows;
        blank & (blank << 1 & 0o666 | blank << 2 & 0o444)
    }

    /// Whether a digit stands twice in a row or a column, as it may in an exemplar.
    #[inline(always)]
    pub fn have_repeats<S: Simd>(&self, simd: S) -> bool {
        // A byte has a bit for eight digits only, so 9 takes a second round.
        const DIGIT_BITS: [Lanes; 2] = [
            [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0],
        ];
        let mut repeats = u8x16::splat(simd, 0);
        for rows in &self.rows {
            for bits in DIGIT_BITS {
                let mut seen = u8x16::splat(simd, 0);
                for row in rows {
                    let digits = u8x16::load_array(simd, bits)
                        .swizzle_dyn_within_blocks(u8x16::load_array_ref(simd, row));
                    repeats |= seen & digits;
                    seen |= digits;
                }
            }
        }
        repeats.simd_ne(0).any_true()
    }

    /// For each row, the clue counts of its three minirows as a number in base 4.
    #[inline(always)]
    pub fn minirow_counts<S: Simd>(&self, simd: S, transposed: bool) -> Lanes {
        let mut counts = u8x16::splat(simd, 0);
        for stack in self.of(!transposed).as_chunks::<3>().0 {
            counts += counts;
            counts += counts;
            for column in stack {
                counts += u8x16::load_array_ref(simd, column).min(1);
            }
        }
        counts.to_array()
    }
}

/// One round of a perfect shuffle. Four of them transpose 16 by 16 bytes.
#[inline(always)]
fn interleaved<S: Simd>(vectors: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut result = vectors;
    for index in 0..8 {
        result[2 * index] = vectors[index].zip_low(vectors[index + 8]);
        result[2 * index + 1] = vectors[index].zip_high(vectors[index + 8]);
    }
    result
}
