//! The heads with the least profile. A *head* is a top band and an order of the stacks.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::canon::search::{Branch, Lines, Rows};
use crate::grid::geometry::ORDERS_OF_3;

/// The minirow counts of a row, as a number in base 4, under each order of the stacks.
/// The two lanes to spare exceed any count.
static REORDERED: [[u32; 8]; 64] = {
    let mut table = [[64; 8]; 64];
    let mut index = 0;
    while index < 64 * 6 {
        let (packed, order) = (index / 6, index % 6);
        let counts = [packed as u32 >> 4, packed as u32 >> 2 & 3, packed as u32 & 3];
        let [left, middle, right] = ORDERS_OF_3[order];
        table[packed][order] =
            counts[left as usize] << 4 | counts[middle as usize] << 2 | counts[right as usize];
        index += 1;
    }
    table
};

/// A branch for each head that the subgrid form may have.
#[inline(always)]
pub fn least_heads<S: Simd>(simd: S, lines: &Lines, transpose: bool) -> Vec<Branch> {
    let counts = [lines.minirow_counts(simd, false), lines.minirow_counts(simd, true)];
    let reordered = |side: usize, row: usize| &REORDERED[usize::from(counts[side][row] & 63)];

    // Three bands and then three stacks, with a lane for each order of the boxes.
    let mut profiles = [u32x8::splat(simd, u32::MAX); 6];
    for (chute, profile) in profiles.iter_mut().enumerate() {
        let (side, top) = (chute / 3, chute % 3 * 3);
        if side == 0 || transpose {
            let rows = [reordered(side, top), reordered(side, top + 1), reordered(side, top + 2)];
            *profile = least_profile(simd, rows);
        }
    }
    let (least, mut heads) = least_lanes(&profiles);
    if least == 0 {
        heads = least_lanes(&second_profiles(&profiles)).1;
    }

    let mut branches = Vec::with_capacity(16);
    while heads != 0 {
        let head = heads.trailing_zeros() as usize;
        heads &= heads - 1;
        let (side, first, order) = (head / 24, head / 8 % 3 * 3, head % 8);
        let mut top: [Rows; 3] = [0; 3];
        for row in first..first + 3 {
            for (rows, wanted) in top.iter_mut().zip([least >> 16, least >> 8 & 63, least & 63]) {
                *rows |= Rows::from(reordered(side, row)[order] == wanted) << row;
            }
        }
        branches.push(Branch::new(side == 1, order, 0o777, top));
    }
    branches
}

/// The counts of a band's rows in ascending order, a byte each.
#[inline(always)]
fn least_profile<S: Simd>(simd: S, rows: [&[u32; 8]; 3]) -> u32x8<S> {
    let first = u32x8::load_array_ref(simd, rows[0]);
    let second = u32x8::load_array_ref(simd, rows[1]);
    let third = u32x8::load_array_ref(simd, rows[2]);
    let (low, high) = (first.min(second).min(third), first.max(second).max(third));
    low << 16 | (first ^ second ^ third ^ low ^ high) << 8 | high
}

/// For each empty chute, the lesser profile of the two beside it.
#[inline(always)]
fn second_profiles<S: Simd>(profiles: &[u32x8<S>; 6]) -> [u32x8<S>; 6] {
    let mut seconds = [u32x8::splat(profiles[0].simd, u32::MAX); 6];
    for (chute, second) in seconds.iter_mut().enumerate() {
        let beside = |step: usize| chute / 3 * 3 + (chute + step) % 3;
        if profiles[chute][0] == 0 {
            *second = profiles[beside(1)].min(profiles[beside(2)]);
        }
    }
    seconds
}

/// The least profile, and a bit for each lane that holds it.
#[inline(always)]
fn least_lanes<S: Simd>(profiles: &[u32x8<S>; 6]) -> (u32, u64) {
    let mut least = profiles[0];
    for &profile in profiles {
        least = least.min(profile);
    }
    let (least, mut lanes) = (least.reduce_min(), 0);
    for (chute, profile) in profiles.iter().enumerate() {
        lanes |= profile.simd_eq(least).to_bitmask() << (8 * chute);
    }
    (least, lanes)
}
