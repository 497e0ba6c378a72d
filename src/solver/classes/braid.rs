//! Whether a candidate has a braid of a given length.
//!
//! The search places one single after another, depth first. Two things keep it small. The order of
//! the singles does not matter, so one that has been tried is barred from the later branches. And
//! a branch is entered only if placing *all* singles, round after round, reaches a contradiction
//! within the length that is left; that test takes a lane for each branch.

use fearless_simd::Simd;

use crate::solver::brute::{Candidate, Trial, TrialLanes};

pub struct BraidSearch<S: Simd> {
    simd: S,
    length: u32,
    lanes: TrialLanes<S>,
}

impl<S: Simd> BraidSearch<S> {
    #[inline(always)]
    pub fn new(simd: S, length: u32) -> Self {
        BraidSearch { simd, length, lanes: TrialLanes::new(simd) }
    }

    pub fn exists(&mut self, base: &Trial, target: Candidate) -> bool {
        self.extend(*base, target, self.length - 1)
    }

    /// Whether placing `next`, and then at most `budget` singles, gives a contradiction.
    fn extend(&mut self, mut trial: Trial, next: Candidate, budget: u32) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let Some(singles) = trial.place(self.simd, next) else { return true };
                let mut singles = singles.iter().peekable();
                while budget > 0 && singles.peek().is_some() {
                    let (mut choices, mut count) = ([Candidate::default(); 64], 0);
                    self.lanes.start(TrialLanes::<S>::ALL, &trial);
                    for single in singles.by_ref().take(TrialLanes::<S>::WIDTH) {
                        self.lanes.assume(count, single);
                        self.lanes.bar(u64::MAX << count, single);
                        choices[count] = single;
                        count += 1;
                    }
                    let mut running = (1 << count) - 1;
                    if self.run(&mut running, 1) != 0 {
                        return true;
                    }
                    let promising = self.run(&mut running, budget - 1);
                    for (lane, &single) in choices[..count].iter().enumerate() {
                        if promising >> lane & 1 != 0 && self.extend(trial, single, budget - 1) {
                            return true;
                        }
                        trial.known.insert(single);
                    }
                }
                false
            },
        )
    }

    /// Makes so many `rounds` in the `running` lanes, and returns those that are contradicted.
    #[inline(always)]
    fn run(&mut self, running: &mut u64, rounds: u32) -> u64 {
        let mut contradicted = 0;
        for _ in 0..rounds {
            if *running == 0 {
                break;
            }
            let ended = self.lanes.round();
            contradicted |= ended.contradicted & *running;
            *running &= !(ended.contradicted | ended.stalled);
        }
        contradicted
    }
}
