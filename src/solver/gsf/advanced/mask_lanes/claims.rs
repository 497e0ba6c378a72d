//! `{B2B3}` in the lanes that have no single.
//!
//! A *triad* is the three cells that a line shares with a box. A digit of a triad that the rest of
//! the box lacks is cleared from the rest of the line, and the other way round.

use fearless_simd::prelude::*;

use super::grids::{Grids, Masks};

/// The triads of each cell, in its row and in its column. The nine of a band or stack are numbered
/// in a row, line by line.
pub static TRIADS: [[u8; 2]; 81] = {
    let mut triads = [[0; 2]; 81];
    let mut cell = 0;
    while cell < 81 {
        triads[cell as usize] = [cell / 3, 27 + cell % 9 * 3 + cell / 27];
        cell += 1;
    }
    triads
};

/// For each lane: the candidates that were removed, and the claims of boxes and of lines.
pub struct ClaimCounts<S: Simd> {
    pub moves: Masks<S>,
    pub by_box: Masks<S>,
    pub by_line: Masks<S>,
}

/// The digits of the nine triads of a band or stack: three for each line, one for each box.
type Chute<S> = [Masks<S>; 9];

impl<S: Simd> Grids<'_, S> {
    #[inline(always)]
    pub fn apply_claims(&self, lanes: Masks<S>) -> ClaimCounts<S> {
        let (cells, none) = (&self.store.cells, self.none());
        let mut triads = [none; 64];
        for (triad, three) in triads.iter_mut().zip(cells.as_chunks::<3>().0) {
            *triad = (three[0].live.get() | three[1].live.get() | three[2].live.get()) & lanes;
        }
        for (band, cells) in cells.as_chunks::<27>().0.iter().enumerate() {
            for column in 0..9 {
                let live = cells[column].live.get()
                    | cells[column + 9].live.get()
                    | cells[column + 18].live.get();
                triads[27 + 3 * column + band] = live & lanes;
            }
        }
        let mut counts = ClaimCounts { moves: none, by_box: none, by_line: none };
        for chute in &mut triads.as_chunks_mut::<9>().0[..6] {
            *chute = cleared(chute, &mut counts);
        }
        for cell in &self.open {
            let [across, down] = cell.triads;
            let cleared = triads[usize::from(across) % 64] | triads[usize::from(down) % 64];
            let removed = cell.digits.live.get() & cleared;
            cell.digits.kept.set(cell.digits.kept.get() ^ removed);
            counts.moves += removed.count_ones();
        }
        counts
    }
}

/// The digits that each triad of a chute loses. Counts the claims that have a target.
#[inline(always)]
fn cleared<S: Simd>(triads: &Chute<S>, counts: &mut ClaimCounts<S>) -> Chute<S> {
    let (mut by_box, mut by_line) = (*triads, *triads);
    for at in 0..9 {
        let (in_line, in_box) = (rest_of_line::<S>(triads, at), rest_of_box::<S>(triads, at));
        by_box[at] &= in_line & !in_box;
        by_line[at] &= in_box & !in_line;
    }
    // A box, or a line, claims a digit for one of its triads at most.
    for at in 0..3 {
        counts.by_box += (by_box[at] | rest_of_box::<S>(&by_box, at)).count_ones();
        counts.by_line += (by_line[3 * at] | rest_of_line::<S>(&by_line, 3 * at)).count_ones();
    }
    let mut cleared = by_box;
    for (at, cleared) in cleared.iter_mut().enumerate() {
        *cleared = rest_of_line::<S>(&by_box, at) | rest_of_box::<S>(&by_line, at);
    }
    cleared
}

#[inline(always)]
fn rest_of_line<S: Simd>(chute: &Chute<S>, at: usize) -> Masks<S> {
    chute[at - at % 3 + (at + 1) % 3] | chute[at - at % 3 + (at + 2) % 3]
}

#[inline(always)]
fn rest_of_box<S: Simd>(chute: &Chute<S>, at: usize) -> Masks<S> {
    chute[(at + 3) % 9] | chute[(at + 6) % 9]
}
