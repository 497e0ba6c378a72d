//! Solution grids, each of the 6.67e21 with the same probability.
//!
//! A grid is a top band; for each stack, a choice of the digits in each column of the other two
//! bands; and for each of those bands, an order within its columns. Every trial draws all of these
//! from ranges whose sizes never vary, and distinct draws give distinct grids. So the first trial
//! that breaks no rule is uniform. About one in 75 succeeds.

use fearless_simd::{Simd, dispatch, prelude::*, u8x16};

use crate::grid::Grid;
use crate::grid::geometry::ORDERS_OF_3;
use crate::support::cpu;
use crate::support::rng::Rng;

/// The digit indexes of a box, line by line; the lines are its rows or its columns.
/// Seven idle bytes fill a vector.
type Lines = [u8; 16];

/// A band's boxes, each column by column, in any order within a column.
type Columns = [Lines; 3];

/// The row in each box of a band, by digit index.
type Rows = [[u8; 16]; 3];

/// The 216 ways to give the three places of each line three different ranks.
static RANKS: [[u8; 9]; 216] = {
    let mut ranks = [[0; 9]; 216];
    let mut at = 0;
    while at < 216 * 9 {
        let (way, place) = (at / 9, at % 9);
        ranks[way][place] = ORDERS_OF_3[way / [1, 6, 36][place / 3] % 6][place % 3];
        at += 1;
    }
    ranks
};

/// For each of those ways to order the rows of a box, its places column by column.
static COLUMNS: [Lines; 216] = {
    let mut columns = [[0; 16]; 216];
    let mut at = 0;
    while at < 216 * 9 {
        let (way, column, row) = (at / 9, at % 9 / 3, at % 3);
        columns[way][at % 9] = 3 * row as u8 + RANKS[way][3 * row + column];
        at += 1;
    }
    columns
};

/// The 56 ways to deal the places of a box to the lines of the other two boxes of its chute.
/// A digit moves on by one line in one of them and by two in the other, and the lines come out
/// even if each sends the same number of digits one line on.
static DEALS: [[Lines; 2]; 56] = {
    let mut deals = [[[0; 16]; 2]; 56];
    let (mut found, mut by_one) = (0, 0u32);
    while by_one < 512 {
        let sent = (by_one & 0o7).count_ones();
        if sent == (by_one & 0o70).count_ones() && sent == (by_one & 0o700).count_ones() {
            deals[found] = [deal(by_one), deal(!by_one)];
            found += 1;
        }
        by_one += 1;
    }
    deals
};

/// The places, line by line, after those in `by_one` have moved one line on and the others two.
const fn deal(by_one: u32) -> Lines {
    let (mut lines, mut lengths, mut place) = ([0; 16], [0; 3], 0);
    while place < 9 {
        let line = (place / 3 + 2 - (by_one >> place & 1) as usize) % 3;
        lines[3 * line + lengths[line]] = place as u8;
        lengths[line] += 1;
        place += 1;
    }
    lines
}

/// For three digits of a column with these rows in the first box (in base 3), the two ways to
/// give them three different rows in the second. There is none if they shared a row.
static SECOND_ROWS: [[Option<[u8; 3]>; 2]; 27] = {
    let mut table = [[None; 2]; 27];
    let mut at = 0;
    while at < 27 * 6 {
        let (first, second) = ((at / 6) as u8, ORDERS_OF_3[at % 6]);
        if second[0] != first / 9 && second[1] != first / 3 % 3 && second[2] != first % 3 {
            let way = table[at / 6][0].is_some() as usize;
            table[at / 6][way] = Some(second);
        }
        at += 1;
    }
    table
};

pub fn random_grid(rng: &mut Rng) -> Grid {
    dispatch!(cpu::level(), simd => first_success(simd, rng))
}

#[inline(always)]
fn first_success<S: Simd>(simd: S, rng: &mut Rng) -> Grid {
    loop {
        let top = top_band(simd, rng);
        let mut deal = || &DEALS[rng.below(DEALS.len())];
        let deals = [deal(), deal(), deal()];
        let middle = dealt(simd, &top, deals, 0);
        let Some(middle_rows) = try_rows(&middle, rng) else { continue };
        let bottom = dealt(simd, &top, deals, 1);
        let Some(bottom_rows) = try_rows(&bottom, rng) else { continue };
        let rows = [rows_in_order(&top), middle_rows, bottom_rows];
        return assemble([top, middle, bottom], rows, rng);
    }
}

#[inline(always)]
fn pick<S: Simd>(simd: S, lines: &Lines, places: &Lines) -> Lines {
    let (lines, places) = (u8x16::from_slice(simd, lines), u8x16::from_slice(simd, places));
    lines.swizzle_dyn_within_blocks(places).into()
}

/// A band with a fixed first box; its columns read from top to bottom.
#[inline(always)]
fn top_band<S: Simd>(simd: S, rng: &mut Rng) -> Columns {
    let [second, third] = &DEALS[rng.below(DEALS.len())];
    let second = pick(simd, second, &COLUMNS[rng.below(COLUMNS.len())]);
    [COLUMNS[0], second, pick(simd, third, &COLUMNS[rng.below(COLUMNS.len())])]
}

/// The columns of the first or second band below `top`.
#[inline(always)]
fn dealt<S: Simd>(simd: S, top: &Columns, deals: [&[Lines; 2]; 3], band: usize) -> Columns {
    [
        pick(simd, &top[0], &deals[0][band]),
        pick(simd, &top[1], &deals[1][band]),
        pick(simd, &top[2], &deals[2][band]),
    ]
}

/// A digit as an index; the mask spares the check of its bounds.
#[inline(always)]
fn slot(digit: u8) -> usize {
    usize::from(digit & 15)
}

fn rows_in_order(band: &Columns) -> Rows {
    band.map(|columns| rows_by_digit(&columns, &RANKS[0]))
}

#[inline(always)]
fn rows_by_digit(columns: &Lines, ranks: &[u8; 9]) -> [u8; 16] {
    let mut rows = [0; 16];
    for (&digit, &rank) in columns.iter().zip(ranks) {
        rows[slot(digit)] = rank;
    }
    rows
}

/// Draws one of 216 orders for the first box and one of 8 for the second, which leave no choice in
/// the third, and keeps them if they make a band.
#[inline(always)]
fn try_rows(band: &Columns, rng: &mut Rng) -> Option<Rows> {
    let first = rows_by_digit(&band[0], &RANKS[rng.below(RANKS.len())]);
    let (ways, mut second) = (rng.below(8), [0; 16]);
    for (at, column) in band[1][..9].as_chunks::<3>().0.iter().enumerate() {
        let code = column.iter().fold(0, |code, &digit| 3 * code + first[slot(digit)]);
        let rows = SECOND_ROWS[usize::from(code)][ways >> at & 1]?;
        for (&digit, row) in column.iter().zip(rows) {
            second[slot(digit)] = row;
        }
    }
    let third = |digit: usize| 3 - first[digit] - second[digit];
    let taken = (0..9)
        .fold(0u16, |taken, at| taken | 1 << (at / 3 * 3 + usize::from(third(slot(band[2][at])))));
    (taken == 0o777).then(|| [first, second, std::array::from_fn(third)])
}

/// Writes the bands out under a random relabelling, which frees the first box.
fn assemble(bands: [Columns; 3], rows: [Rows; 3], rng: &mut Rng) -> Grid {
    let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut values);
    let mut grid = Grid::EMPTY;
    for block in 0..9 {
        let (band, stack) = (block / 3, block % 3);
        for (at, &digit) in bands[band][stack][..9].iter().enumerate() {
            let row = 3 * band + usize::from(rows[band][stack][usize::from(digit)]);
            grid.0[9 * row + 3 * stack + at / 3] = values[usize::from(digit)];
        }
    }
    grid
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::unavoidable::line_swaps;
    use crate::grid::Cell;

    /// Uniform grids hold 11.58 four-cell unavoidable sets on average, with a deviation near 3.7.
    #[test]
    fn grids_are_valid_and_unbiased() {
        const SAMPLE: u64 = 20_000;
        let (mut rectangles, mut corners) = (0, [0; 9]);
        for item in 0..SAMPLE {
            let grid = random_grid(&mut Rng::stream(1, item));
            assert_eq!((grid.count(), grid.clash()), (81, None));
            rectangles += line_swaps(&grid).iter().filter(|set| set.len() == 4).count();
            corners[grid.get(Cell::at(8, 8)).unwrap().index()] += 1;
        }
        let mean = rectangles as f64 / SAMPLE as f64;
        assert!((mean - 11.58).abs() < 0.1, "{mean}");
        assert!(corners.iter().all(|count| (2050..2400).contains(count)), "{corners:?}");
    }
}
