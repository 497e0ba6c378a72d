//! Makes hundreds of runs at once, one in each bit (*lane*) of a vector word.
//!
//! This serves the inner orders whose moves are all deferred, so that an iteration is a few
//! straight passes: "live" is an AND, "single" an exactly-one, and a placement an XOR into its
//! three place sets. No candidate comes alive that was dead before the run, so only live ones get a
//! word.

mod claims;
mod counts;
mod grids;
mod layout;
mod pairs;
mod singles;
mod word;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use self::counts::LaneCounts;
pub use self::counts::{Count, Totals};
use self::grids::Grids;
pub use self::layout::Layout;
pub use self::word::LANES;
use self::word::{Mask, Word};
use super::candidates::Node;
use super::proposition::{Run, Verdict};
use crate::support::cpu;

/// An inner order that lanes can follow. It starts with F and N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneOrder {
    /// F and N are one group. If not, N waits until F has no move.
    pub joint_singles: bool,
    /// `{B2B3}` follows.
    pub claims: bool,
    /// `{T2H2}` ends the order.
    pub pairs: bool,
}

/// The two candidates that a run places. They are the same in a run of one.
pub type Start = [Node; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It ends in this way under any limit that is not below its length.
    Natural(Run),
    /// The limit ended it.
    Cut(Run),
    /// Removals emptied an own set or left it a dead digit, so that their order matters.
    Irregular,
    /// It was given up, to be made again in a batch of long runs.
    Unfinished,
}

/// Up to `LANES` runs that were made together.
pub struct Batch {
    /// For each lane, the caller's number for its run, and how it ended.
    pub lanes: Vec<(u32, Ending)>,
    pub counts: LaneCounts,
}

/// Makes the numbered runs, none longer than `limit`.
pub fn run_all(layout: &Layout<'_>, limit: u16, starts: Vec<(u32, Start)>) -> Vec<Batch> {
    dispatch!(cpu::level(), simd => run_in_batches(Grids::new(simd, layout), limit, starts))
}

#[inline(always)]
fn run_in_batches<S: Simd>(
    mut grids: Grids<'_, S>,
    limit: u16,
    mut starts: Vec<(u32, Start)>,
) -> Vec<Batch> {
    let mut batches = Vec::new();
    while !starts.is_empty() {
        // Most runs are short. Rather than carry a few long ones in each batch, gather them.
        let stragglers = if starts.len() > 3 * LANES { LANES as u32 / 6 } else { 0 };
        let mut unfinished = Vec::new();
        for starts in starts.chunks(LANES) {
            let batch = run_batch(&mut grids, limit, starts, stragglers);
            let lanes = starts.iter().zip(&batch.lanes);
            unfinished.extend(lanes.filter(|(_, lane)| lane.1 == Ending::Unfinished).map(|l| l.0));
            batches.push(batch);
        }
        starts = unfinished;
    }
    batches
}

/// The lanes of a batch by how they ended.
struct Ends<S: Simd> {
    lengths: [u16; LANES],
    /// A cell had no candidate.
    dead: Word<S>,
    full: Word<S>,
    cut: Word<S>,
    /// Cut off with nothing but forced cells left; no one looks for a missing digit then.
    unchecked: Word<S>,
}

impl<S: Simd> Ends<S> {
    #[inline(always)]
    fn set_length(&mut self, lanes: Word<S>, length: u16) {
        word::for_each_lane(lanes.into(), |lane| self.lengths[lane] = length);
    }
}

/// Iterates until no more than `stragglers` lanes are left.
#[inline(always)]
fn run_batch<S: Simd>(
    grids: &mut Grids<'_, S>,
    limit: u16,
    starts: &[(u32, Start)],
    stragglers: u32,
) -> Batch {
    let none = grids.none();
    let mut ends = Ends { lengths: [0; LANES], dead: none, full: none, cut: none, unchecked: none };
    let mut active = grids.start(starts.iter().map(|&(_, start)| start));
    for length in 0..=limit {
        let scan = grids.scan();
        let (dead, full) = (active & scan.dead, active & !scan.unsolved);
        ends.dead |= dead;
        ends.full |= full;
        if length == limit {
            ends.cut = active & !dead;
            ends.unchecked = ends.cut & !full & !scan.open;
            ends.set_length(active, limit);
            active = none;
            break;
        }
        ends.set_length(dead, length);
        active &= !(dead | full);
        if word::count(active.into()) <= stragglers {
            ends.set_length(full, length + 1);
            break;
        }
        let stalled = active & !grids.iterate(active, &scan);
        ends.set_length(full | stalled, length + 1);
        active &= !(stalled | grids.irregular);
    }
    finish(grids, starts, &ends, active)
}

/// Lanes that have ended make no more moves, so the last scan shows each as it ended.
#[inline(always)]
fn finish<S: Simd>(
    grids: &mut Grids<'_, S>,
    starts: &[(u32, Start)],
    ends: &Ends<S>,
    unfinished: Word<S>,
) -> Batch {
    let false_runs = ends.dead | (grids.lacking() & !ends.unchecked);
    let masks: [Mask; 3] = [false_runs.into(), ends.full.into(), ends.cut.into()];
    let mut lanes = Vec::with_capacity(starts.len());
    for (lane, (&(number, _), &length)) in starts.iter().zip(&ends.lengths).enumerate() {
        let [is_false, full, cut] = masks.map(|mask| mask[lane / 64] >> (lane % 64) & 1 != 0);
        let verdict = match (is_false, full) {
            (true, _) => Verdict::False,
            (false, true) => Verdict::True,
            (false, false) => Verdict::Open,
        };
        let run = Run { verdict, length };
        lanes.push((number, if cut { Ending::Cut(run) } else { Ending::Natural(run) }));
    }
    word::for_each_lane(unfinished.into(), |lane| lanes[lane].1 = Ending::Unfinished);
    word::for_each_lane(grids.irregular.into(), |lane| lanes[lane].1 = Ending::Irregular);
    Batch { lanes, counts: grids.take_counts() }
}
