//! Depth-first search on one grid at a time. State is copied, never undone.

use fearless_simd::{Level, Simd, dispatch};

use super::candidates::{Candidates, occupied};
use super::guess::best_cell;
use super::sat;
use super::shape::LoneGrid;
use super::sweep::sweep;
use crate::grid::{Cell, Cells, Digit};

/// The guesses without a solution after which a search asks the SAT solver: some milliseconds,
/// and several times what the hardest known proper puzzles need.
pub const GUESSES_BEFORE_SAT: u32 = 10_000;

/// How many guesses of a steered search take a preferred candidate, however wide its cell.
/// Later ones would too often be wrong.
const STEERED_GUESSES: u32 = 3;

/// A depth-first search for the solutions of a grid. It holds the part of the tree that is still to
/// be visited, so it can stop at each solution and go on later. `lanes` drives the same search.
pub struct Search {
    /// Disjoint branches; the last is next.
    pub pending: Vec<Candidates>,
    /// A guess takes one of these if it can.
    preferred: Candidates,
    /// The cells of the guesses are chosen to take as many of them as can be.
    pub steered: bool,
    /// The guesses since the last solution.
    pub fruitless: u32,
}

impl Search {
    /// A search with no branch yet.
    pub fn preferring(preferred: Candidates) -> Search {
        Search { pending: Vec::with_capacity(8), preferred, steered: false, fruitless: 0 }
    }

    pub fn new(start: Candidates) -> Search {
        let mut search = Search::preferring(Candidates::NONE);
        search.pending.push(start);
        search
    }

    /// Becomes `Search::preferring(preferred)`, without allocating.
    #[inline(always)]
    pub fn reset(&mut self, preferred: &Candidates) {
        self.pending.clear();
        self.preferred = *preferred;
        self.steered = false;
        self.fruitless = 0;
    }

    pub fn next_solution(&mut self, level: Level) -> Option<Candidates> {
        dispatch!(level, simd => self.descend(simd))
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S) -> Option<Candidates> {
        loop {
            let mut branch = self.pending.pop()?;
            while settle(simd, &mut branch) {
                self.pending.push(branch);
                let Some((cell, digit)) = self.guess(simd) else { return self.pending.pop() };
                branch.set(cell, digit.into());
            }
            self.ask_sat_if_fruitless();
        }
    }

    /// Chooses a guess in the last pending branch, which must be settled, and leaves that branch
    /// the other digits of the cell. `None` if the branch is a solution.
    #[inline(always)]
    pub fn guess<S: Simd>(&mut self, simd: S) -> Option<(Cell, Digit)> {
        let branch = self.pending.last_mut()?;
        let wanted = match self.steered {
            true => occupied((*branch & self.preferred).vectors(simd)),
            false => Cells::NONE,
        };
        let only_wanted = self.steered && self.fruitless < STEERED_GUESSES;
        let Some(cell) = best_cell(simd, branch, wanted, only_wanted) else {
            self.fruitless = 0;
            return None;
        };
        let digits = branch.digits(cell);
        let preferred = digits & self.preferred.digits(cell);
        let digit =
            std::hint::select_unpredictable(preferred.is_empty(), digits, preferred).first()?;
        branch.remove(cell, digit);
        self.fruitless += 1;
        Some((cell, digit))
    }

    /// To be called at each dead end.
    #[inline(always)]
    pub fn ask_sat_if_fruitless(&mut self) {
        if self.fruitless > GUESSES_BEFORE_SAT {
            self.drop_unsolvable_branches();
        }
    }

    /// A sparse grid can hide a small contradiction, such as three digits with two cells between
    /// them, under millions of guesses that have nothing to do with it. Clause learning finds it
    /// at once; and where there is a solution instead, the next guesses follow it.
    #[cold]
    fn drop_unsolvable_branches(&mut self) {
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

/// What sweeps leave of `branch`, or `None` if they end in a contradiction.
#[inline]
pub fn settled(level: Level, mut branch: Candidates) -> Option<Candidates> {
    dispatch!(level, simd => settle(simd, &mut branch)).then_some(branch)
}

/// Sweeps until nothing changes; false if that ends in a contradiction.
#[inline(always)]
fn settle<S: Simd>(simd: S, branch: &mut Candidates) -> bool {
    let mut grid = LoneGrid::load(simd, branch);
    loop {
        let outcome = sweep::<S, LoneGrid, 1>(simd, &mut grid);
        if LoneGrid::any(outcome.contradicted) {
            return false;
        }
        if !LoneGrid::any(outcome.changed) {
            LoneGrid::store(&grid, branch);
            return true;
        }
    }
}
