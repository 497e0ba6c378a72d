//! Depth-first search on one grid at a time. State is copied, never undone.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x4};

use super::candidates::Candidates;
use super::guess::best_cell;
use super::sat;
use super::sweep::sweep;
use crate::grid::Digits;

/// The guesses without a solution after which a search is taken to be lost: some milliseconds, and
/// several times what the hardest known proper puzzles need.
const PATIENCE: u32 = 10_000;

/// The part of a search tree that is still to be visited.
pub struct Search {
    /// Disjoint branches; the last is next.
    pub pending: Vec<Candidates>,
    /// A guess takes one of these if it can.
    pub preferred: Candidates,
    /// The guesses since the last solution.
    pub fruitless: u32,
}

impl Search {
    /// A search with no branch yet.
    pub fn preferring(preferred: Candidates) -> Search {
        Search { pending: Vec::with_capacity(8), preferred, fruitless: 0 }
    }

    pub fn new(start: Candidates) -> Search {
        let mut search = Search::preferring(Candidates::NONE);
        search.pending.push(start);
        search
    }

    pub fn next_solution(&mut self, level: Level) -> Option<Candidates> {
        dispatch!(level, simd => self.descend(simd))
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S) -> Option<Candidates> {
        loop {
            if self.is_lost() {
                self.skip_dead_branches();
            }
            let mut branch = self.pending.pop()?;
            while settle(simd, &mut branch) {
                if !self.guess(simd, &mut branch) {
                    return Some(branch);
                }
            }
        }
    }

    /// Narrows a settled `branch` by a guess and keeps the rest for later; false if it is solved.
    #[inline(always)]
    pub fn guess<S: Simd>(&mut self, simd: S, branch: &mut Candidates) -> bool {
        let Some(cell) = best_cell(simd, branch) else {
            self.fruitless = 0;
            return false;
        };
        let digits = branch.digits(cell);
        let liked = digits & self.preferred.digits(cell);
        let choice = if liked.is_empty() { digits } else { liked }.bits();
        let digit = Digits::from_bits(choice & choice.wrapping_neg());
        self.pending.push_mut(*branch).set(cell, digits - digit);
        branch.set(cell, digit);
        self.fruitless += 1;
        true
    }

    #[inline(always)]
    pub fn is_lost(&self) -> bool {
        self.fruitless > PATIENCE
    }

    /// A sparse grid can hide a small contradiction, such as three digits with two cells between
    /// them, under millions of guesses that have nothing to do with it. Clause learning finds it
    /// at once; and where there is a solution instead, it shows the guesses the way.
    #[cold]
    fn skip_dead_branches(&mut self) {
        self.fruitless = 0;
        while let Some(branch) = self.pending.last() {
            if let Some(solution) = sat::solve(branch) {
                self.preferred = solution;
                return;
            }
            self.pending.pop();
        }
    }
}

/// Sweeps until nothing changes; false if that ends in a contradiction.
#[inline(always)]
pub fn settle<S: Simd>(simd: S, branch: &mut Candidates) -> bool {
    // The fourth lane of each vector is idle.
    let used = u32x4::from_slice(simd, &[!0, !0, !0, 0]);
    let mut grid = [[[used]; 3]; 3];
    for (index, [trio]) in grid.as_flattened_mut().iter_mut().enumerate() {
        *trio = u32x4::from_slice(simd, &branch.0[3 * index..][..4]);
    }
    loop {
        let swept = sweep(simd, &mut grid);
        if !(swept.dead & used).simd_eq(0).all_true() {
            return false;
        }
        if (swept.changed & used).simd_eq(0).all_true() {
            break;
        }
    }
    for (index, [trio]) in grid.as_flattened().iter().enumerate() {
        trio.store_slice(&mut branch.0[3 * index..][..4]);
    }
    true
}
