//! Parallel trials for any processor: each candidate and each set has a word of 128 trials.
//!
//! Sets are visited in order of size, so that the loops over their members are predicted.

use super::candidates::{Candidates, MOST_SETS};
use super::parallel::Octet;
use crate::grid::bits;
use crate::solver::gsf::Board;
use fearless_simd::{prelude::*, u8x16, u8x64};

/// A bit for each trial. Byte n belongs to octet n.
type Word<S> = u8x16<S>;

/// The members of the sets. Those of cells come first, and a unit's set is `MOST_SETS` times its
/// kind, plus its number.
struct Incidence {
    members: [[u8; 16]; 256],
    /// For each candidate, its four sets.
    sets: [[u8; 4]; 256],
    cells: BySize<MOST_SETS>,
    units: BySize<256>,
}

/// Sets, listed by how many members they have.
struct BySize<const ROOM: usize> {
    sets: [[u8; ROOM]; 10],
    counts: [u8; 10],
}

impl<const ROOM: usize> BySize<ROOM> {
    #[inline(always)]
    fn new(sets: impl Iterator<Item = usize>, sizes: &[u8; 256]) -> Self {
        let mut lists = BySize { sets: [[0; ROOM]; 10], counts: [0; 10] };
        for set in sets {
            let size = usize::from(sizes[set % 256]).min(9);
            lists.sets[size][usize::from(lists.counts[size]) % ROOM] = set as u8;
            lists.counts[size] += 1;
        }
        lists
    }

    #[inline(always)]
    fn of(&self, size: usize) -> &[u8] {
        &self.sets[size][..self.counts[size].into()]
    }
}

/// Runs `$body` on each set of a `BySize`, with the loops of the usual sizes unrolled.
macro_rules! for_sets {
    ($incidence:ident.$lists:ident, |$set:ident, $members:ident| $body:block) => {
        for_sets!(@ $incidence.$lists, $set, $members, $body, [2], [3], [4], [5], [1, 6, 7, 8, 9])
    };
    (@ $incidence:ident.$lists:ident, $set:ident, $members:ident, $body:block, $($sizes:expr),*) => {$(
        for size in $sizes {
            for $set in $incidence.$lists.of(size).iter().map(|&set| usize::from(set)) {
                let $members = &$incidence.members[$set][..size];
                $body
            }
        }
    )*};
}

impl Incidence {
    #[inline(always)]
    fn new(candidates: &Candidates) -> Incidence {
        let (mut members, mut sets, mut sizes) = ([[0; 16]; 256], [[0; 4]; 256], [0; 256]);
        for (number, sets) in sets.iter_mut().enumerate().take(candidates.count()) {
            for (kind, set) in sets.iter_mut().enumerate() {
                *set = (kind * MOST_SETS) as u8 + candidates.sets[kind][number];
                let size = &mut sizes[usize::from(*set)];
                members[usize::from(*set)][usize::from(*size) % 16] = number as u8;
                *size += 1;
            }
        }
        let of_kind = |kind: usize| (kind * MOST_SETS..).take(candidates.set_count);
        let cells = BySize::new(of_kind(0), &sizes);
        let units = BySize::new((1..4).flat_map(of_kind), &sizes);
        Incidence { members, sets, cells, units }
    }

    #[inline(always)]
    fn sets_of(&self, number: usize) -> [usize; 4] {
        let [cell, row, column, block] = self.sets[number % 256];
        [cell.into(), row.into(), column.into(), block.into()]
    }
}

struct Slices<S: Simd> {
    /// For each candidate: the trials that have not taken it away, where it is live, and placed.
    kept: [Word<S>; 256],
    live: [Word<S>; 256],
    placed: [Word<S>; 256],
    /// For each set: the trials where the cell is unsolved, or the digit free in the unit, and
    /// where two members or more are live.
    free: [Word<S>; 256],
    crowded: [Word<S>; 256],
    none: Word<S>,
}

/// The trials in which a set has at least one member, and at least two.
struct MemberCount<S: Simd> {
    once: Word<S>,
    twice: Word<S>,
}

impl<S: Simd> MemberCount<S> {
    #[inline(always)]
    fn new(none: Word<S>) -> Self {
        MemberCount { once: none, twice: none }
    }

    #[inline(always)]
    fn add(&mut self, trials: Word<S>) {
        self.twice |= self.once & trials;
        self.once |= trials;
    }
}

/// The candidates that move in some trial. They are flagged first and listed later, since a store
/// whose address waits for a test can hold up the loads after it.
struct Movers {
    flags: [u8; 256],
    numbers: [u8; 256],
    count: usize,
}

impl Movers {
    #[inline(always)]
    fn flag<S: Simd>(&mut self, number: usize, trials: Word<S>) {
        self.flags[number % 256] = any(trials).into();
    }

    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S) -> &[u8] {
        let mut listed = 0;
        for start in (0..self.count).step_by(64) {
            let flags = u8x64::from_slice(simd, &self.flags[start..][..64]);
            for at in bits(flags.simd_ne(0).to_bitmask()) {
                self.numbers[listed % 256] = (start + at) as u8;
                listed += 1;
            }
        }
        &self.numbers[..listed]
    }
}

#[inline(always)]
fn any<S: Simd>(trials: Word<S>) -> bool {
    trials.simd_ne(0).any_true()
}

#[inline(always)]
pub fn run<S: Simd>(
    simd: S,
    board: &Board,
    candidates: &Candidates,
    with_hidden: bool,
    octets: &mut [Octet],
) {
    let (incidence, none) = (&Incidence::new(candidates), u8x16::splat(simd, 0));
    let mut movers = Movers { flags: [0; 256], numbers: [0; 256], count: candidates.count() };
    for (tried, octets) in candidates.tried().chunks(128).zip(octets.chunks_mut(16)) {
        let mut slices = Slices {
            kept: [!none; 256],
            live: [none; 256],
            placed: [none; 256],
            free: [!none; 256],
            crowded: [none; 256],
            none,
        };
        let mut unfinished = none;
        for (trial, &number) in tried.iter().enumerate() {
            let word = u8x16::from_slice(simd, &(1u128 << trial).to_le_bytes());
            unfinished |= if with_hidden { word } else { none };
            slices.kept[usize::from(number)] ^= word;
            if let Some(other) = candidates.forced_by(board, number.into()) {
                slices.place(incidence, other, word);
            }
        }
        let mut rounds = [none; 8];
        for pass in 1.. {
            let mut moved = slices.place_naked(incidence, &mut movers);
            // Hidden singles cost the most to find, and trials need not keep in step, so those
            // that are out of naked ones may wait a pass for company.
            if (pass % 2 == 0 || !any(moved)) && any(unfinished & !moved) {
                moved |= slices.place_hidden(incidence, unfinished & !moved, &mut movers);
                unfinished &= moved;
            }
            if !any(moved) {
                break;
            }
            for (bit, rounds) in (0..).zip(&mut rounds) {
                *rounds += (moved >> bit) & 1;
            }
        }
        slices.report(incidence, candidates.count(), &rounds, octets);
    }
}

impl<S: Simd> Slices<S> {
    /// Quirk: a unit's set is flipped, so a digit that is placed twice in it is free again.
    #[inline(always)]
    fn place(&mut self, incidence: &Incidence, number: usize, trials: Word<S>) {
        self.placed[number % 256] |= trials;
        for set in incidence.sets_of(number) {
            self.free[set] ^= trials;
        }
    }

    /// Finds what is live, and places the naked singles. Returns the trials that had one.
    #[inline(always)]
    fn place_naked(&mut self, incidence: &Incidence, movers: &mut Movers) -> Word<S> {
        let mut moved = self.none;
        for_sets!(incidence.cells, |cell, members| {
            let (mut seen, mut lives) = (MemberCount::new(self.none), [self.none; 9]);
            let unsolved = self.free[cell];
            for at in 0..members.len() {
                let number = usize::from(members[at]);
                let [_, row, column, block] = incidence.sets_of(number);
                let free = self.free[row] & self.free[column] & self.free[block];
                let live = self.kept[number] & unsolved & free;
                (self.live[number], lives[at]) = (live, live);
                seen.add(live);
            }
            self.crowded[cell] = seen.twice;
            moved |= seen.once ^ seen.twice;
            for at in 0..members.len() {
                movers.flag(members[at].into(), lives[at] & !seen.twice);
            }
        });
        for &number in movers.list(self.none.simd) {
            let number = usize::from(number);
            let naked = self.live[number] & !self.crowded[incidence.sets_of(number)[0]];
            self.place(incidence, number, naked);
        }
        moved
    }

    /// Places the hidden singles of some trials, and returns those that had one. Rows come first,
    /// then columns, then boxes, and a cell takes only the first digit that it is offered.
    #[inline(always)]
    fn place_hidden(
        &mut self,
        incidence: &Incidence,
        trials: Word<S>,
        movers: &mut Movers,
    ) -> Word<S> {
        for_sets!(incidence.units, |set, members| {
            let mut seen = MemberCount::new(self.none);
            for &number in members {
                seen.add(self.live[usize::from(number)]);
            }
            self.crowded[set] = seen.twice;
        });
        let mut moved = self.none;
        for number in 0..movers.count.min(256) {
            let [_, row, column, block] = incidence.sets_of(number);
            let crowded = self.crowded[row] & self.crowded[column] & self.crowded[block];
            movers.flag(number, self.live[number] & trials & !crowded);
        }
        let movers = movers.list(self.none.simd);
        for kind in 1..4 {
            for &number in movers {
                let number = usize::from(number);
                let sets = incidence.sets_of(number);
                let hidden = self.live[number] & trials & !self.crowded[sets[kind]];
                moved |= hidden;
                self.place(incidence, number, hidden & self.free[sets[0]]);
            }
        }
        moved
    }

    #[inline(always)]
    fn report(
        &self,
        incidence: &Incidence,
        count: usize,
        rounds: &[Word<S>; 8],
        octets: &mut [Octet],
    ) {
        let (mut open, mut lacking, mut repeating) = (self.none, self.none, self.none);
        for &crowded in &self.crowded[..MOST_SETS] {
            open |= crowded;
        }
        for_sets!(incidence.units, |set, members| {
            let (mut live, mut placed) = (self.none, MemberCount::new(self.none));
            for &number in members {
                live |= self.live[usize::from(number)];
                placed.add(self.placed[usize::from(number)]);
            }
            lacking |= !(live | placed.once);
            repeating |= placed.twice;
        });
        for (at, octet) in octets.iter_mut().enumerate() {
            (octet.open, octet.lacking, octet.repeating) = (open[at], lacking[at], repeating[at]);
            octet.rounds = rounds.map(|counts| counts[at]);
            for (byte, placed) in octet.placed.iter_mut().zip(&self.placed[..count]) {
                *byte = placed[at];
            }
        }
    }
}
