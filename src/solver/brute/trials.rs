//! Trials: a candidate is assumed, and singles follow round by round, alone or one to a lane.

use fearless_simd::{Simd, prelude::*};

use super::candidates::{Candidate, Candidates};
use super::shape::{GridPerLane, LoneGrid, Vectors};
use super::singles::{RoundState, round};

/// What is left of `candidates` after all singles, or `None` if they end in a contradiction.
pub fn apply_singles<S: Simd>(simd: S, candidates: &Candidates) -> Option<Candidates> {
    simd.vectorize(
        #[inline(always)]
        || {
            let solved = LoneGrid::load(simd, &candidates.solved());
            let candidates = LoneGrid::load(simd, candidates);
            let mut grid = RoundState { candidates, due: solved, known: solved };
            loop {
                let outcome = round::<S, LoneGrid, 1>(simd, &mut grid);
                if LoneGrid::any(outcome.contradicted) {
                    return None;
                }
                if !LoneGrid::any(outcome.changed) {
                    let mut left = Candidates::NONE;
                    LoneGrid::store(&grid.candidates, &mut left);
                    return Some(left);
                }
            }
        },
    )
}

/// A grid in which singles are placed one at a time, by choice.
#[derive(Clone, Copy)]
pub struct Trial {
    pub candidates: Candidates,
    /// The singles that are not on offer: those placed, and those that the caller has barred.
    pub known: Candidates,
}

impl Trial {
    /// Starts from `candidates`, to which singles have been applied.
    #[inline(always)]
    pub fn new(candidates: Candidates) -> Trial {
        Trial { candidates, known: candidates.solved() }
    }

    /// Places `candidate`, and returns the singles on offer, or `None` at a contradiction.
    #[inline(always)]
    pub fn place<S: Simd>(&mut self, simd: S, candidate: Candidate) -> Option<Candidates> {
        let mut singles = Candidates::NONE;
        singles.insert(candidate);
        self.known.insert(candidate);
        let mut grid = RoundState {
            candidates: LoneGrid::load(simd, &self.candidates),
            due: LoneGrid::load(simd, &singles),
            known: LoneGrid::load(simd, &self.known),
        };
        let outcome = round::<S, LoneGrid, 1>(simd, &mut grid);
        LoneGrid::store(&grid.candidates, &mut self.candidates);
        LoneGrid::store(&grid.due, &mut singles);
        (!LoneGrid::any(outcome.contradicted)).then_some(singles)
    }
}

/// A trial in each lane of the widest vector. Each round places all singles on offer at once.
/// A set of lanes is a word with a bit for each.
pub struct TrialLanes<S: Simd> {
    simd: S,
    grids: RoundState<S::u32s, 3>,
    /// The rounds that each lane has made since its start.
    rounds: S::u32s,
    /// What each lane had placed at the times of `record_placed`.
    recorded: Vectors<S::u32s, 3>,
}

/// The lanes that need no further round.
pub struct Ended {
    pub contradicted: u64,
    /// No single is left. A contradicted lane may be among them.
    pub stalled: u64,
}

impl<S: Simd> TrialLanes<S> {
    pub const WIDTH: usize = S::u32s::LEN;
    pub const ALL: u64 = (1 << Self::WIDTH) - 1;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let (rounds, empty) = (S::u32s::splat(simd, 0), GridPerLane::empty(simd));
        let grids = RoundState { candidates: empty, due: empty, known: empty };
        TrialLanes { simd, grids, rounds, recorded: empty }
    }

    /// Puts a copy of `trial` in each of `lanes`.
    #[inline(always)]
    pub fn start(&mut self, lanes: u64, trial: &Trial) {
        let (simd, kept) = (self.simd, self.outside(lanes));
        let none = S::u32s::splat(simd, 0);
        let RoundState { candidates, due, known } = &mut self.grids;
        let (candidates, due, known) = (words(candidates), words(due), words(known));
        for at in 0..candidates.len() {
            let (given, given_known) = (trial.candidates.0[at], trial.known.0[at]);
            candidates[at] = kept.select(candidates[at], S::u32s::splat(simd, given));
            known[at] = kept.select(known[at], S::u32s::splat(simd, given_known));
            due[at] = kept.select(due[at], none);
        }
        self.rounds = kept.select(self.rounds, none);
    }

    /// Has the next round place `candidate` in `lane`.
    #[inline(always)]
    pub fn assume(&mut self, lane: usize, candidate: Candidate) {
        let bit = self.only_in(1 << lane, candidate.mask());
        words(&mut self.grids.due)[candidate.word()] |= bit;
        words(&mut self.grids.known)[candidate.word()] |= bit;
    }

    /// Keeps `lanes` from placing `candidate` as a single.
    #[inline(always)]
    pub fn bar(&mut self, lanes: u64, candidate: Candidate) {
        let bit = self.only_in(lanes, candidate.mask());
        words(&mut self.grids.known)[candidate.word()] |= bit;
    }

    /// Out of line, so that the largest kernel is compiled once for each level.
    #[inline(never)]
    pub fn round(&mut self) -> Ended {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let outcome = round::<S, GridPerLane, 3>(self.simd, &mut self.grids);
                self.rounds += 1;
                Ended {
                    contradicted: Self::ALL ^ outcome.contradicted.simd_eq(0).to_bitmask(),
                    stalled: outcome.changed.simd_eq(0).to_bitmask(),
                }
            },
        )
    }

    /// The lanes that have made just this many rounds.
    #[inline(always)]
    pub fn having_made(&self, rounds: u32) -> u64 {
        self.rounds.simd_eq(rounds).to_bitmask()
    }

    /// Adds to the record what the stalled `lanes` have placed.
    #[inline(always)]
    pub fn record_placed(&mut self, lanes: u64) {
        let chosen = self.only_in(lanes, u32::MAX);
        for (record, known) in
            words(&mut self.recorded).iter_mut().zip(words(&mut self.grids.known))
        {
            *record |= *known & chosen;
        }
    }

    #[inline(always)]
    pub fn is_recorded(&self, candidate: Candidate) -> bool {
        let word = self.recorded.as_flattened().as_flattened()[candidate.word()];
        (word & candidate.mask()).simd_eq(0).to_bitmask() != Self::ALL
    }

    #[inline(always)]
    pub fn clear_record(&mut self) {
        self.recorded = GridPerLane::empty(self.simd);
    }

    #[inline(always)]
    fn outside(&self, lanes: u64) -> S::mask32s {
        (S::u32s::from_fn(self.simd, |lane| 1 << lane) & lanes as u32).simd_eq(0)
    }

    /// `word` in `lanes`, and 0 in the others.
    #[inline(always)]
    fn only_in(&self, lanes: u64, word: u32) -> S::u32s {
        self.outside(lanes).select(S::u32s::splat(self.simd, 0), S::u32s::splat(self.simd, word))
    }
}

#[inline(always)]
fn words<W>(vectors: &mut Vectors<W, 3>) -> &mut [W] {
    vectors.as_flattened_mut().as_flattened_mut()
}
