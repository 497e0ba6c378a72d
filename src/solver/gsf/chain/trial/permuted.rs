//! Parallel trials for processors that permute 64 bytes in one instruction.
//!
//! A byte holds eight trials. The candidates lie in a few vectors and the sets of one kind in one,
//! so that going from members to their sets, or back, is a handful of permutations.

use super::candidates::Candidates;
use super::parallel::Octet;
use crate::solver::gsf::Board;
use fearless_simd::{Avx512, prelude::*, u8x64, u64x8};

type Bytes64 = u8x64<Avx512>;

/// A byte for each candidate. The last is never one, and always 0.
type ByCandidate<const N: usize> = [Bytes64; N];

/// A byte for each set of each kind.
type BySet = [Bytes64; 4];

/// So many octets take turns, so that the processor can overlap their rounds.
const INTERLEAVED: usize = 4;

const NUMBERS: [u8; 256] = {
    let mut numbers = [0; 256];
    let mut number = 0;
    while number < 256 {
        numbers[number] = number as u8;
        number += 1;
    }
    numbers
};

pub fn run(
    simd: Avx512,
    board: &Board,
    candidates: &Candidates,
    with_hidden: bool,
    octets: &mut [Octet],
) {
    simd.vectorize(
        #[inline(always)]
        || match candidates.count() {
            0..128 => {
                Incidence::<2>::new(simd, candidates, with_hidden).run(board, candidates, octets)
            }
            128..192 => {
                Incidence::<3>::new(simd, candidates, with_hidden).run(board, candidates, octets)
            }
            _ => Incidence::<4>::new(simd, candidates, with_hidden).run(board, candidates, octets),
        },
    );
}

/// The permutations between `N` vectors of candidates and their sets.
struct Incidence<const N: usize> {
    /// The first member of each set, the second, and so on.
    members: [BySet; 9],
    /// The most members that a set has.
    width: usize,
    /// For each kind, the set of each candidate.
    sets: [ByCandidate<N>; 4],
    /// The next lower candidate of the same cell.
    lower: ByCandidate<N>,
    /// All ones if hidden singles are placed.
    hidden: Bytes64,
    none: Bytes64,
}

/// The state of eight trials.
#[derive(Clone, Copy)]
struct OctetState<const N: usize> {
    kept: ByCandidate<N>,
    placed: ByCandidate<N>,
    /// Whether a cell is unsolved, or a digit free in a unit.
    free: BySet,
    /// A byte for each trial.
    rounds: u64,
}

/// The trials in which a set has at least one member, and at least two.
struct MemberCount {
    once: BySet,
    twice: BySet,
}

/// The trials that are set in any byte.
#[inline(always)]
fn any(bytes: Bytes64) -> u8 {
    let words: u64x8<Avx512> = bytes.bitcast();
    let word = words.to_array().into_iter().fold(0, |all, word| all | word);
    let half = word >> 32 | word;
    let quarter = half >> 16 | half;
    (quarter >> 8 | quarter) as u8
}

/// Moves bit n of a byte to the lowest bit of byte n.
#[inline(always)]
fn spread_bits(byte: u8) -> u64 {
    const LOWEST: u64 = 0x0101_0101_0101_0101;
    ((((u64::from(byte) * LOWEST) & 0x8040_2010_0804_0201) + 0x7f * LOWEST) >> 7) & LOWEST
}

#[inline(always)]
fn load<const N: usize>(simd: Avx512, bytes: &[u8; 256]) -> ByCandidate<N> {
    let mut vectors = [u8x64::splat(simd, 0); N];
    for (vector, bytes) in vectors.iter_mut().zip(bytes.chunks_exact(64)) {
        *vector = u8x64::from_slice(simd, bytes);
    }
    vectors
}

/// The bytes of the candidates that `numbers` names.
#[inline(always)]
fn gather<const N: usize>(bytes: &ByCandidate<N>, numbers: Bytes64) -> Bytes64 {
    if N == 2 {
        return bytes[0].concat_swizzle_dyn(bytes[1], numbers);
    }
    let low = bytes[0].concat_swizzle_dyn(bytes[1], numbers & 127);
    let high = match N {
        3 => bytes[N - 1].swizzle_dyn(numbers & 63),
        _ => bytes[N - 2].concat_swizzle_dyn(bytes[N - 1], numbers & 127),
    };
    numbers.simd_lt(128).select(low, high)
}

/// Toggles some trials of the candidate `number`.
#[inline(always)]
fn toggle<const N: usize>(
    bytes: &mut ByCandidate<N>,
    numbers: &ByCandidate<N>,
    number: u8,
    trials: u8,
) {
    for (bytes, numbers) in bytes.iter_mut().zip(numbers) {
        *bytes = numbers.simd_eq(number).select(*bytes ^ trials, *bytes);
    }
}

#[inline(always)]
fn unite<const N: usize>(bytes: &mut ByCandidate<N>, others: &ByCandidate<N>) {
    for (bytes, &others) in bytes.iter_mut().zip(others) {
        *bytes |= others;
    }
}

impl<const N: usize> Incidence<N> {
    const NO_MEMBER: u8 = (64 * N - 1) as u8;

    #[inline(always)]
    fn new(simd: Avx512, candidates: &Candidates, with_hidden: bool) -> Self {
        // Chain the members of each set, and then follow all chains at once.
        let (mut last, mut earlier) = ([[Self::NO_MEMBER; 64]; 4], [[Self::NO_MEMBER; 256]; 4]);
        for number in 0..candidates.count().min(256) {
            for kind in 0..4 {
                let last = &mut last[kind][usize::from(candidates.sets[kind][number]) % 64];
                earlier[kind][number] = std::mem::replace(last, number as u8);
            }
        }
        let none = u8x64::splat(simd, 0);
        let mut incidence = Incidence {
            members: [[none; 4]; 9],
            width: 0,
            sets: [[none; N]; 4],
            lower: load(simd, &earlier[0]),
            hidden: if with_hidden { !none } else { none },
            none,
        };
        let mut next = [none; 4];
        for kind in 0..4 {
            incidence.sets[kind] = load(simd, &candidates.sets[kind]);
            next[kind] = u8x64::from_slice(simd, &last[kind]);
        }
        while (next[0] & next[1] & next[2] & next[3]).simd_ne(Self::NO_MEMBER).any_true() {
            incidence.members[incidence.width] = next;
            incidence.width += 1;
            for kind in 0..4 {
                next[kind] = gather::<N>(&load(simd, &earlier[kind]), next[kind]);
            }
        }
        incidence
    }

    #[inline(always)]
    fn run(&self, board: &Board, candidates: &Candidates, octets: &mut [Octet]) {
        let none = self.none;
        let mut states =
            [OctetState { kept: [none; N], placed: [none; N], free: [none; 4], rounds: 0 };
                INTERLEAVED];
        for (tried, octets) in
            candidates.tried().chunks(8 * INTERLEAVED).zip(octets.chunks_mut(INTERLEAVED))
        {
            for (trials, tried) in states.iter_mut().zip(tried.chunks(8)) {
                *trials = self.start(board, candidates, tried);
            }
            let (mut queue, mut head, mut tail) = (NUMBERS, 0, octets.len());
            while head < tail {
                let at = queue[head % 256];
                queue[tail % 256] = at;
                tail += usize::from(self.round(&mut states[usize::from(at) % INTERLEAVED]));
                head += 1;
            }
            for (trials, octet) in states.iter().zip(octets) {
                self.report(trials, candidates.set_count, octet);
            }
        }
    }

    #[inline(always)]
    fn start(&self, board: &Board, candidates: &Candidates, tried: &[u8]) -> OctetState<N> {
        let (simd, none) = (self.none.simd, self.none);
        let numbers: ByCandidate<N> = load(simd, &NUMBERS);
        let all = none | (u8::MAX >> (8 - tried.len()));
        let mut trials =
            OctetState { kept: [none; N], placed: [none; N], free: [!none; 4], rounds: 0 };
        for (kept, numbers) in trials.kept.iter_mut().zip(numbers) {
            *kept = numbers.simd_lt(candidates.count() as u8).select(all, none);
        }
        let (mut forced, mut any_forced) = ([none; N], false);
        for (bit, &number) in tried.iter().enumerate() {
            toggle(&mut trials.kept, &numbers, number, 1 << bit);
            if let Some(other) = candidates.forced_by(board, number.into()) {
                toggle(&mut forced, &numbers, other as u8, 1 << bit);
                any_forced = true;
            }
        }
        if any_forced {
            trials.place(&forced, &self.flips(&forced).0);
        }
        trials
    }

    #[inline(always)]
    fn live(&self, trials: &OctetState<N>) -> ByCandidate<N> {
        let mut live = trials.kept;
        for kind in 0..4 {
            for (live, &sets) in live.iter_mut().zip(&self.sets[kind]) {
                *live &= trials.free[kind].swizzle_dyn(sets);
            }
        }
        live
    }

    #[inline(always)]
    fn count_members(&self, bytes: &ByCandidate<N>) -> MemberCount {
        let mut seen = MemberCount { once: [self.none; 4], twice: [self.none; 4] };
        for members in &self.members[..self.width] {
            for (kind, &members) in members.iter().enumerate() {
                let member = gather(bytes, members);
                seen.twice[kind] |= seen.once[kind] & member;
                seen.once[kind] |= member;
            }
        }
        seen
    }

    /// The sets with an odd number of `chosen` members, and the cells with several.
    #[inline(always)]
    fn flips(&self, chosen: &ByCandidate<N>) -> (BySet, Bytes64) {
        let (mut flips, mut contested) = ([self.none; 4], self.none);
        for members in &self.members[..self.width] {
            contested |= flips[0] & gather(chosen, members[0]);
            for kind in 0..4 {
                flips[kind] ^= gather(chosen, members[kind]);
            }
        }
        (flips, contested)
    }

    /// Makes one round, and tells whether any trial had a move.
    #[inline(always)]
    fn round(&self, trials: &mut OctetState<N>) -> bool {
        let live = self.live(trials);
        let MemberCount { once, twice } = self.count_members(&live);
        let mut singles = [once[0] ^ twice[0]; 4];
        let hidden = self.hidden & !any(singles[0]);
        let (mut claims, mut chosen) = ([live; 4], [self.none; N]);
        for kind in 0..4 {
            if kind > 0 {
                singles[kind] = (once[kind] ^ twice[kind]) & hidden;
            }
            for at in 0..N {
                claims[kind][at] &= singles[kind].swizzle_dyn(self.sets[kind][at]);
                chosen[at] |= claims[kind][at];
            }
        }
        let moved = any(singles[0] | singles[1] | singles[2] | singles[3]);
        let (mut flips, contested) = self.flips(&chosen);
        if contested.simd_ne(0).any_true() {
            chosen = self.settle(&claims);
            flips = self.flips(&chosen).0;
        }
        trials.place(&chosen, &flips);
        trials.rounds += spread_bits(moved);
        moved != 0
    }

    /// Leaves each cell one of its claims: rows beat columns, which beat boxes, and then the
    /// lowest digit wins.
    #[inline(always)]
    fn settle(&self, claims: &[ByCandidate<N>; 4]) -> ByCandidate<N> {
        let mut chosen = claims[0];
        unite(&mut chosen, &claims[1]);
        for claims in &claims[2..] {
            let mut taken = self.none;
            for members in &self.members[..self.width] {
                taken |= gather(&chosen, members[0]);
            }
            for at in 0..N {
                chosen[at] |= claims[at] & !taken.swizzle_dyn(self.sets[0][at]);
            }
        }
        let mut beaten = [self.none; N];
        for _ in 1..self.width {
            let mut so_far = chosen;
            unite(&mut so_far, &beaten);
            for (beaten, &lower) in beaten.iter_mut().zip(&self.lower) {
                *beaten = gather(&so_far, lower);
            }
        }
        for at in 0..N {
            chosen[at] &= !beaten[at];
        }
        chosen
    }

    #[inline(always)]
    fn report(&self, trials: &OctetState<N>, set_count: usize, octet: &mut Octet) {
        let (live, placed) =
            (self.count_members(&self.live(trials)), self.count_members(&trials.placed));
        let (mut present, mut repeated) = (!self.none, self.none);
        for kind in 1..4 {
            present &= live.once[kind] | placed.once[kind];
            repeated |= placed.twice[kind];
        }
        let is_set = u8x64::from_slice(self.none.simd, &NUMBERS[..64]).simd_lt(set_count as u8);
        octet.open = any(live.twice[0]);
        octet.lacking = any(is_set.select(!present, self.none));
        octet.repeating = any(repeated);
        octet.rounds = trials.rounds.to_le_bytes();
        for (bytes, placed) in octet.placed.chunks_exact_mut(64).zip(trials.placed) {
            placed.store_slice(bytes);
        }
    }
}

impl<const N: usize> OctetState<N> {
    #[inline(always)]
    fn place(&mut self, chosen: &ByCandidate<N>, flips: &BySet) {
        unite(&mut self.placed, chosen);
        for (free, &flips) in self.free.iter_mut().zip(flips) {
            *free ^= flips;
        }
    }
}
