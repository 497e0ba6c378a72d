//! Many searches at once, one in each lane of the widest vector.
//!
//! All lanes are swept together. A lane that has settled or is contradicted is then handled alone:
//! it guesses, backs up or takes the next job, so that no lane waits for another.

use std::ops::ControlFlow;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::candidates::{Candidates, NINE_DIGITS, locate};
use super::search::Search;
use super::shape::{GridPerLane, Vectors};
use super::sweep::sweep;
use crate::grid::bits;

/// Independent searches, numbered from 0. Their reports come interleaved, but each job's
/// solutions come in the order of a lone `Search`.
pub trait Jobs {
    /// Where a job starts, or `None` if it is past the last.
    fn start(&mut self, job: usize) -> Option<Candidates>;
    /// Takes a solution; a break ends that job.
    fn found(&mut self, job: usize, solution: &Candidates) -> ControlFlow<()>;
    /// Learns that a job has no further solution; a break ends all jobs.
    fn exhausted(&mut self, job: usize) -> ControlFlow<()>;
}

/// Runs all `jobs`, unless one of them breaks. Guesses take `preferred` candidates if they can.
pub fn run(level: Level, jobs: &mut dyn Jobs, preferred: &Candidates) -> ControlFlow<()> {
    dispatch!(level, simd => Lanes::new(simd, jobs, preferred).run())
}

struct Lane {
    job: usize,
    search: Search,
}

struct Lanes<'a, S: Simd> {
    simd: S,
    /// The branch that each lane is on.
    grids: Vectors<S::u32s, 3>,
    lanes: Vec<Lane>,
    /// A bit for each lane that has a job.
    busy: u64,
    jobs: &'a mut dyn Jobs,
    next_job: usize,
    preferred: &'a Candidates,
}

impl<'a, S: Simd> Lanes<'a, S> {
    const WIDTH: usize = S::u32s::LEN;
    /// A sweep of all lanes costs about as much as this many sweeps of a lone grid.
    const BREAK_EVEN: u32 = Self::WIDTH as u32 / 4 + 1;

    #[inline(always)]
    fn new(simd: S, jobs: &'a mut dyn Jobs, preferred: &'a Candidates) -> Self {
        let grids = GridPerLane::empty(simd);
        let idle = |_| Lane { job: 0, search: Search::preferring(*preferred) };
        let lanes = (0..Self::WIDTH).map(idle).collect();
        Lanes { simd, grids, lanes, busy: (1 << Self::WIDTH) - 1, jobs, next_job: 0, preferred }
    }

    #[inline(always)]
    fn run(&mut self) -> ControlFlow<()> {
        for lane in 0..Self::WIDTH {
            self.take_job(lane);
        }
        while self.busy.count_ones() > Self::BREAK_EVEN {
            let outcome = sweep::<S, GridPerLane, 3>(self.simd, &mut self.grids);
            let consistent = outcome.contradicted.simd_eq(0).to_bitmask();
            let settled = outcome.changed.simd_eq(0).to_bitmask() & consistent & self.busy;
            // Copying early lets the stores land before a guess loads them as vectors.
            for lane in bits(settled) {
                self.save(lane);
            }
            for lane in bits(!consistent & self.busy) {
                self.back_up(lane)?;
            }
            for lane in bits(settled) {
                self.advance(lane)?;
            }
        }
        for lane in bits(self.busy) {
            self.finish_alone(lane)?;
        }
        ControlFlow::Continue(())
    }

    /// Guesses in a settled lane, or reports its solution.
    #[inline(always)]
    fn advance(&mut self, lane: usize) -> ControlFlow<()> {
        let Lane { job, search } = &mut self.lanes[lane];
        if let Some((cell, digit)) = search.guess(self.simd) {
            let (word, shift) = locate(cell);
            let others = NINE_DIGITS ^ 1 << digit.index();
            self.grids.as_flattened_mut().as_flattened_mut()[word][lane] &= !(others << shift);
        } else if search.pending.pop().is_some_and(|it| self.jobs.found(*job, &it).is_break()) {
            self.take_job(lane);
        } else {
            self.back_up(lane)?;
        }
        ControlFlow::Continue(())
    }

    /// Puts a lane on its next branch, or else on the next job.
    #[inline(always)]
    fn back_up(&mut self, lane: usize) -> ControlFlow<()> {
        let Lane { job, search } = &mut self.lanes[lane];
        search.ask_sat_if_fruitless();
        if let Some(branch) = search.pending.last() {
            GridPerLane::write::<S>(&mut self.grids, lane, branch);
            search.pending.pop();
        } else {
            self.jobs.exhausted(*job)?;
            self.take_job(lane);
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn take_job(&mut self, lane: usize) {
        let Some(start) = self.jobs.start(self.next_job) else {
            self.busy &= !(1 << lane);
            return;
        };
        GridPerLane::write::<S>(&mut self.grids, lane, &start);
        let Lane { job, search } = &mut self.lanes[lane];
        *job = self.next_job;
        search.reset(self.preferred);
        self.next_job += 1;
    }

    /// Does the rest of a lane's job as a lone search.
    fn finish_alone(&mut self, lane: usize) -> ControlFlow<()> {
        self.save(lane);
        let Lane { job, search } = &mut self.lanes[lane];
        while let Some(solution) = search.next_solution(self.simd.level()) {
            if self.jobs.found(*job, &solution).is_break() {
                return ControlFlow::Continue(());
            }
        }
        self.jobs.exhausted(*job)
    }

    /// Makes the branch that a lane is on its last pending one.
    #[inline(always)]
    fn save(&mut self, lane: usize) {
        let branch = self.lanes[lane].search.pending.push_mut(Candidates::NONE);
        GridPerLane::read::<S>(&self.grids, lane, branch);
    }
}
