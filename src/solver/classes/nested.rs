//! Trials whose inner rules are more than singles.

use fearless_simd::Simd;

use super::innermost::eliminate;
use crate::lang::Classification;
use crate::solver::brute::{Candidate, Candidates, Trial, apply_singles, paired};

/// T&E(Bp, n): singles and braids up to length p, inside n levels of trial and error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub braids: u32,
    pub depth: u32,
}

impl Rules {
    /// The rules that solve the puzzles of this value or less.
    pub fn of(classification: Classification, value: u32) -> Rules {
        match classification {
            Classification::Depth => Rules { braids: 0, depth: value },
            Classification::Braid => Rules { braids: value, depth: 0 },
            Classification::BxB => Rules { braids: value, depth: 1 },
            Classification::BxBB => Rules { braids: value, depth: 2 },
        }
    }
}

/// The trial of one candidate, as far as it has got.
#[derive(Clone)]
struct Branch {
    assumed: Candidate,
    left: Candidates,
    /// The rules that can remove nothing more from `left`.
    stalled_under: Option<Rules>,
}

/// A grid from which ever stronger rules remove candidates. It keeps the trials that have stalled,
/// and takes them up where they stopped when the grid or the rules have changed.
#[derive(Clone)]
pub struct Resolution<S> {
    simd: S,
    /// The candidates that remain. Singles have been applied to them.
    left: Candidates,
    /// No rule removes these, so they are not tried. Inside a trial, none are known.
    solution: Candidates,
    branches: Vec<Branch>,
    /// The candidates that have a branch, or need none.
    assumed: Candidates,
    /// What `left` was when trials with singles alone last stalled.
    stalled_under_singles: Candidates,
}

impl<S: Simd> Resolution<S> {
    pub fn new(simd: S, left: Candidates, solution: Candidates) -> Self {
        let (assumed, stalled_under_singles) = (Candidates::NONE, Candidates::NONE);
        Resolution { simd, left, solution, branches: Vec::new(), assumed, stalled_under_singles }
    }

    /// The `rules` must be at least as strong as those of any earlier call.
    pub fn solves(&mut self, rules: Rules) -> bool {
        self.apply(rules) == Some(self.solution)
    }

    /// What `rules` leave, or `None` if they end in a contradiction.
    fn apply(&mut self, rules: Rules) -> Option<Candidates> {
        match rules {
            Rules { braids: 0, depth: 0 } => {}
            Rules { braids, depth: 0 } => self.eliminate(Some(braids))?,
            Rules { braids: 0, depth: 1 } => self.eliminate(None)?,
            Rules { braids, depth } => self.simd.vectorize(
                #[inline(always)]
                || self.try_all(Rules { braids, depth: depth - 1 }),
            )?,
        }
        Some(self.left)
    }

    fn eliminate(&mut self, length: Option<u32>) -> Option<()> {
        self.left = eliminate(self.simd, &self.left, &self.solution, length)?;
        if length.is_none() {
            self.stalled_under_singles = self.left;
        }
        Some(())
    }

    /// Tries each candidate with the `inner` rules, until none is removed. After a removal it goes
    /// back to the cheaper ways to make progress.
    #[inline(always)]
    fn try_all(&mut self, inner: Rules) -> Option<()> {
        loop {
            if self.stalled_under_singles != self.left {
                self.eliminate(None)?;
            }
            let before = self.left;
            // The removal of one of these gives a single, and a few singles often solve the grid.
            self.try_each(paired(self.simd, &before), inner)?;
            if self.left == before {
                self.try_each(before - before.solved(), inner)?;
            }
            if self.left == before {
                return Some(());
            }
        }
    }

    /// Tries each of the `wanted` candidates once. Singles must contradict none of them.
    #[inline(always)]
    fn try_each(&mut self, wanted: Candidates, inner: Rules) -> Option<()> {
        let base = Trial::new(self.left);
        for assumed in (wanted - self.solution - self.assumed).iter() {
            let mut trial = base;
            trial.place(self.simd, assumed);
            let left = apply_singles(self.simd, &trial.candidates).unwrap_or(trial.candidates);
            self.branches.push(Branch { assumed, left, stalled_under: None });
        }
        self.assumed = self.assumed | wanted;

        // The trials that have got furthest are the likeliest to fail, and place the most.
        let mut order = Vec::with_capacity(self.branches.len());
        for (at, branch) in self.branches.iter().enumerate() {
            if wanted.contains_candidate(branch.assumed) {
                order.push(((branch.left & self.left).len(), at));
            }
        }
        order.sort_unstable();
        // What a stalled trial has placed leads to no more than that trial did.
        let mut placed = base.known;
        for (_, at) in order {
            let branch = &mut self.branches[at];
            if placed.contains_candidate(branch.assumed)
                || !self.left.contains_candidate(branch.assumed)
            {
                continue;
            }
            if branch.resume(self.simd, &self.left, inner).is_some() {
                placed = placed | branch.left.solved();
            } else {
                self.left.remove_candidate(branch.assumed);
                self.left = apply_singles(self.simd, &self.left)?;
            }
        }
        Some(())
    }
}

impl Branch {
    /// Goes on within what is left of the `outer` grid. `None` at a contradiction.
    #[inline(always)]
    fn resume<S: Simd>(&mut self, simd: S, outer: &Candidates, rules: Rules) -> Option<()> {
        let within = self.left & *outer;
        if self.stalled_under != Some(rules) || within != self.left {
            let start = apply_singles(simd, &within)?;
            self.left = Resolution::new(simd, start, Candidates::NONE).apply(rules)?;
            self.stalled_under = Some(rules);
        }
        Some(())
    }
}
