//! The innermost trials, one to a lane: T&E(singles, 1), and the first test of a braid.

use fearless_simd::Simd;

use super::braid::BraidSearch;
use crate::grid::bits;
use crate::solver::brute::{Candidate, Candidates, Members, Trial, TrialLanes, apply_singles};

/// Removes each candidate from which singles lead to a contradiction, until there is none; with
/// a `length`, only if a braid that short does. `None` if the grid itself is contradicted.
///
/// Singles must have been applied to `start`. The candidates of `solution` are not tried.
pub fn eliminate<S: Simd>(
    simd: S,
    start: &Candidates,
    solution: &Candidates,
    length: Option<u32>,
) -> Option<Candidates> {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut base = Trial::new(*start);
            let mut queue = Queue::new(base.candidates - base.known - *solution);
            let mut lanes = TrialLanes::new(simd);
            let mut braids = length.map(|length| BraidSearch::new(simd, length));
            let mut assumed = [Candidate::default(); 64];
            // The lanes that have a trial, and those whose trial began on the present base.
            let (mut busy, mut current) = (0, 0);
            loop {
                let idle = TrialLanes::<S>::ALL & !busy;
                lanes.start(idle, &base);
                for lane in bits(idle) {
                    let Some(candidate) = queue.next(&lanes) else { break };
                    lanes.assume(lane, candidate);
                    assumed[lane] = candidate;
                    busy |= 1 << lane;
                    current |= 1 << lane;
                }
                if busy == 0 {
                    return Some(base.candidates);
                }

                let ended = lanes.round();
                lanes.record_placed(ended.stalled & !ended.contradicted & busy & current);
                let (mut left, mut has_removed) = (base.candidates, false);
                for lane in bits(ended.contradicted & busy) {
                    let candidate = assumed[lane];
                    // A braid of length p takes at most p rounds, but p rounds may place more.
                    if left.contains_candidate(candidate)
                        && braids.as_mut().is_none_or(|braids| braids.exists(&base, candidate))
                    {
                        left.remove_candidate(candidate);
                        has_removed = true;
                    }
                }
                busy &= !(ended.contradicted | ended.stalled);
                busy &= !length.map_or(0, |length| lanes.having_made(length));
                if has_removed {
                    base = Trial::new(apply_singles(simd, &left)?);
                    queue.untried = base.candidates - base.known - *solution;
                    lanes.clear_record();
                    current = 0;
                }
            }
        },
    )
}

/// The candidates yet to be tried. They are taken in a cycle, so that after a removal the one that
/// has waited longest comes first.
struct Queue {
    untried: Candidates,
    /// The rest of the present cycle.
    cycle: Members,
}

impl Queue {
    #[inline(always)]
    fn new(untried: Candidates) -> Queue {
        Queue { untried, cycle: untried.iter() }
    }

    /// Skips what a stalled trial has placed: that leads to no more than the trial did.
    #[inline(always)]
    fn next<S: Simd>(&mut self, lanes: &TrialLanes<S>) -> Option<Candidate> {
        loop {
            let candidate = match self.cycle.next() {
                Some(candidate) => candidate,
                None => {
                    self.cycle = self.untried.iter();
                    self.cycle.next()?
                }
            };
            let is_wanted =
                self.untried.contains_candidate(candidate) && !lanes.is_recorded(candidate);
            self.untried.remove_candidate(candidate);
            if is_wanted {
                return Some(candidate);
            }
        }
    }
}
