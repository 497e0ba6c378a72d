//! Parallel trials for any processor: each candidate and each set has a word of 128 trials.

use super::candidates::{Candidates, MOST_SETS};
use super::parallel::Octet;
use crate::engine::Board;
use fearless_simd::{prelude::*, u8x16};

/// A bit for each trial. Byte n belongs to octet n.
type Word<S> = u8x16<S>;

/// A word for each set of each kind.
type BySet<S> = [[Word<S>; MOST_SETS]; 4];

#[derive(Clone, Copy)]
struct Member<S: Simd> {
    /// The trials that have not taken it away.
    kept: Word<S>,
    live: Word<S>,
    /// The trials in which it is placed in this round.
    claimed: Word<S>,
    placed: Word<S>,
    sets: [u8; 4],
}

impl<S: Simd> Member<S> {
    #[inline(always)]
    fn set(&self, kind: usize) -> usize {
        usize::from(self.sets[kind]) % MOST_SETS
    }
}

/// The trials in which a set has at least one member, and at least two.
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    once: Word<S>,
    twice: Word<S>,
}

type Tallies<S> = [[Tally<S>; MOST_SETS]; 4];

struct Slices<S: Simd> {
    members: Vec<Member<S>>,
    /// Whether a cell is unsolved, or a digit free in a unit.
    free: BySet<S>,
    tallies: Tallies<S>,
    set_count: usize,
    none: Word<S>,
}

#[inline(always)]
pub fn run<S: Simd>(
    simd: S,
    board: &Board,
    candidates: &Candidates,
    with_hidden: bool,
    octets: &mut [Octet],
) {
    for (tried, octets) in candidates.tried().chunks(128).zip(octets.chunks_mut(16)) {
        let mut slices = Slices::new(simd, board, candidates, tried);
        let mut rounds = [slices.none; 8];
        loop {
            let moved = slices.round(with_hidden);
            if moved.simd_eq(0).all_true() {
                break;
            }
            for (bit, rounds) in (0..).zip(&mut rounds) {
                *rounds += (moved >> bit) & 1;
            }
        }
        slices.report(&rounds, octets);
    }
}

impl<S: Simd> Slices<S> {
    #[inline(always)]
    fn new(simd: S, board: &Board, candidates: &Candidates, tried: &[u8]) -> Self {
        let none = u8x16::splat(simd, 0);
        let member = |number: usize| {
            let sets = std::array::from_fn(|kind| candidates.sets[kind][number]);
            Member { kept: !none, live: none, claimed: none, placed: none, sets }
        };
        let mut slices = Slices {
            members: (0..candidates.count()).map(member).collect(),
            free: [[!none; MOST_SETS]; 4],
            tallies: [[Tally { once: none, twice: none }; MOST_SETS]; 4],
            set_count: candidates.set_count,
            none,
        };

        for (trial, &number) in tried.iter().enumerate() {
            let mut word = none;
            word[trial / 8] = 1 << (trial % 8);
            slices.members[usize::from(number)].kept ^= word;
            if let Some(other) = candidates.forced_by(board, number.into()) {
                slices.free[0][slices.members[other].set(0)] ^= word;
                place(&mut slices.members[other], &mut slices.free, word);
            }
        }
        slices
    }

    /// Makes one round, and returns the trials that had a move.
    #[inline(always)]
    fn round(&mut self, with_hidden: bool) -> Word<S> {
        self.clear_tallies();
        for member in &mut self.members {
            let mut live = member.kept;
            for (kind, free) in self.free.iter().enumerate() {
                live &= free[member.set(kind)];
            }
            member.live = live;
            tally(&mut self.tallies, member, live);
        }
        let mut naked = self.none;
        for tally in &self.tallies[0][..self.set_count] {
            naked |= tally.once ^ tally.twice;
        }
        let hidden = if with_hidden { !naked } else { self.none };
        self.place_singles(hidden)
    }

    #[inline(always)]
    fn clear_tallies(&mut self) {
        for tallies in &mut self.tallies {
            tallies[..self.set_count].fill(Tally { once: self.none, twice: self.none });
        }
    }

    /// Places the naked singles, and in the trials of `hidden` the hidden ones. Rows come first,
    /// then columns, then boxes, and a cell takes only the first digit that it is offered.
    #[inline(always)]
    fn place_singles(&mut self, hidden: Word<S>) -> Word<S> {
        let (mut movers, mut count) = ([0u8; 256], 0);
        let mut moved = self.none;
        for (number, member) in self.members.iter().enumerate() {
            let crowded = |kind: usize| self.tallies[kind][member.set(kind)].twice;
            let alone = !crowded(0) | (hidden & !(crowded(1) & crowded(2) & crowded(3)));
            moved |= member.live & alone;
            movers[count % 256] = number as u8;
            count += usize::from((member.live & alone).simd_ne(0).any_true());
        }
        let movers = movers[..count].iter().map(|&number| usize::from(number));
        // The last pass, which also has the naked singles, flips for all three.
        for kind in 1..4 {
            for number in movers.clone() {
                let member = &mut self.members[number];
                let crowded = |kind: usize| self.tallies[kind][member.set(kind)].twice;
                let mut alone = hidden & !crowded(kind);
                if kind == 3 {
                    alone |= !crowded(0);
                }
                let unsolved = &mut self.free[0][member.set(0)];
                let claimed = member.live & alone & *unsolved;
                *unsolved ^= claimed;
                member.claimed = if kind == 1 { claimed } else { member.claimed | claimed };
                if kind == 3 {
                    place(member, &mut self.free, member.claimed);
                }
            }
        }
        moved
    }

    #[inline(always)]
    fn report(&mut self, rounds: &[Word<S>; 8], octets: &mut [Octet]) {
        let (mut open, mut lacking, mut repeating) = (self.none, self.none, self.none);
        for tally in &self.tallies[0][..self.set_count] {
            open |= tally.twice;
        }
        let live = self.tallies;
        self.clear_tallies();
        for member in &self.members {
            tally(&mut self.tallies, member, member.placed);
        }
        for kind in 1..4 {
            for (live, placed) in live[kind].iter().zip(&self.tallies[kind]).take(self.set_count) {
                lacking |= !(live.once | placed.once);
                repeating |= placed.twice;
            }
        }
        for (at, octet) in octets.iter_mut().enumerate() {
            (octet.open, octet.lacking, octet.repeating) = (open[at], lacking[at], repeating[at]);
            octet.rounds = rounds.map(|counts| counts[at]);
            for (placed, member) in octet.placed.iter_mut().zip(&self.members) {
                *placed = member.placed[at];
            }
        }
    }
}

/// Counts a member in its four sets, for some trials.
#[inline(always)]
fn tally<S: Simd>(tallies: &mut Tallies<S>, member: &Member<S>, trials: Word<S>) {
    let sets = member.sets;
    for (tallies, set) in tallies.iter_mut().zip(sets) {
        let tally = &mut tallies[usize::from(set) % MOST_SETS];
        *tally = Tally { once: tally.once | trials, twice: tally.twice | (tally.once & trials) };
    }
}

/// Places a member whose cell has been marked solved.
#[inline(always)]
fn place<S: Simd>(member: &mut Member<S>, free: &mut BySet<S>, trials: Word<S>) {
    member.placed |= trials;
    for (kind, free) in free.iter_mut().enumerate().skip(1) {
        free[member.set(kind)] ^= trials;
    }
}
