//! Gives each puzzle a lane, chooses which technique the lanes apply next, and counts its moves.

use super::Opening;
use super::grids::{Grids, LANES, Masks};
use crate::grid::{Puzzle, bits};
use fearless_simd::{mask16x32, prelude::*};

/// B is dear, so it waits until this many lanes need it.
const FEWEST_FOR_CLAIMS: u32 = LANES as u32 / 4;

/// When no puzzle is waiting and only this many are left, the engine takes them over.
const STRAGGLERS: u32 = LANES as u32 / 4;

#[inline(always)]
pub fn run<S: Simd>(simd: S, puzzles: &[&Puzzle], with_claims: bool) -> Vec<Option<Opening>> {
    let (mut grids, mut counts) = (Grids::new(simd), Counts::new(simd));
    let mut openings = vec![None; puzzles.len()];
    let mut waiting = puzzles.iter().enumerate().filter(|(_, puzzle)| !puzzle.has_pencilmarks());
    let (mut numbers, mut busy) = ([0; LANES], 0u64);
    loop {
        let idle = !busy & ((1 << LANES) - 1);
        counts.clear(mask16x32::from_bitmask(simd, idle));
        let mut is_last = false;
        for lane in bits(idle) {
            match waiting.find(|(_, puzzle)| grids.load(lane, puzzle.clues())) {
                Some((number, _)) => (numbers[lane], busy) = (number, busy | 1 << lane),
                None => is_last = busy.count_ones() <= STRAGGLERS,
            }
        }
        let ended =
            if is_last { busy } else { advance(&mut grids, &mut counts, busy, with_claims) };
        let (solved, irregular) = (grids.solved(), counts.irregular.simd_ne(0).to_bitmask());
        for lane in bits(ended & !irregular) {
            openings[numbers[lane]] = Some(counts.opening(lane, &grids, solved >> lane & 1 != 0));
        }
        if is_last {
            return openings;
        }
        busy &= !ended;
    }
}

/// Makes some iterations, and gives the `busy` lanes that have no more to make. An iteration that
/// has found nothing yet has changed nothing, so a lane may wait in the middle of one.
#[inline(always)]
fn advance<S: Simd>(
    grids: &mut Grids<S>,
    counts: &mut Counts<S>,
    busy: u64,
    with_claims: bool,
) -> u64 {
    let (mut naked, none) = (grids.none(), grids.none());
    // Most iterations end with F, which is also the cheapest.
    for _ in 0..2 {
        naked = grids.place_naked();
        counts.add(0, naked);
    }
    let hidden = grids.place_hidden(naked.simd_eq(0).select(!none, none));
    counts.add(1, hidden);
    let (is_stalled, solved) = ((naked | hidden).simd_eq(0), busy & grids.solved());
    let stalled = busy & is_stalled.to_bitmask() & !solved;
    if !with_claims {
        return solved | stalled;
    }
    if stalled.count_ones() < FEWEST_FOR_CLAIMS {
        return solved;
    }
    let claims = grids.apply_claims(is_stalled.select(!none, none));
    counts.add(2, claims.moves);
    counts.claims = [counts.claims[0] + claims.by_box, counts.claims[1] + claims.by_line];
    counts.irregular |= claims.placing;
    solved | (stalled & claims.moves.simd_eq(0).to_bitmask())
}

/// The counts of an `Opening`, for each lane.
struct Counts<S: Simd> {
    batches: [Masks<S>; 3],
    moves: [Masks<S>; 3],
    claims: [Masks<S>; 2],
    first_singles: [Masks<S>; 2],
    /// Nonzero if the lane has not done as the engine would.
    irregular: Masks<S>,
}

impl<S: Simd> Counts<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let none = Masks::splat(simd, 0);
        Counts {
            batches: [none; 3],
            moves: [none; 3],
            claims: [none; 2],
            first_singles: [none; 2],
            irregular: none,
        }
    }

    #[inline(always)]
    fn clear(&mut self, lanes: mask16x32<S>) {
        let none = Masks::splat(self.irregular.simd, 0);
        let groups: [&mut [Masks<S>]; 4] =
            [&mut self.batches, &mut self.moves, &mut self.claims, &mut self.first_singles];
        for group in groups {
            for count in group {
                *count = lanes.select(none, *count);
            }
        }
        self.irregular = lanes.select(none, self.irregular);
    }

    /// Counts the moves of F, N or B, by its place among them.
    #[inline(always)]
    fn add(&mut self, technique: usize, moves: Masks<S>) {
        self.batches[technique] += moves.min(1);
        self.moves[technique] += moves;
        let first = self.batches[2].simd_eq(0).select(moves, Masks::splat(moves.simd, 0));
        self.first_singles = [self.first_singles[0] + first.min(1), self.first_singles[1] + first];
    }

    #[inline(always)]
    fn opening(&self, lane: usize, grids: &Grids<S>, is_solved: bool) -> Opening {
        let of_lane = |counts: &Masks<S>| counts[lane % LANES];
        Opening {
            own: grids.own_sets(lane),
            batches: self.batches.each_ref().map(of_lane),
            moves: self.moves.each_ref().map(of_lane),
            claims: self.claims.each_ref().map(of_lane),
            first_singles: self.first_singles.each_ref().map(of_lane),
            is_solved,
        }
    }
}
