//! Makes the runs of single candidates, each in a 16-bit lane that holds sets of digits.
//!
//! A pass has some dozens of such runs, most of them short, so the 256 bits of `lanes` would be
//! nearly all idle. Here there are few lanes, and one whose run has ended takes the next at once.

mod claims;
mod grids;

use fearless_simd::{Level, dispatch, prelude::*};

use self::grids::{Grids, Masks, Store};
use super::Candidate;
use super::lanes::{Count, Ending, LaneOrder};
use super::proposition::{Run, Verdict};
use crate::grid::bits;
use crate::solver::gsf::Board;

/// The counts up to those of the claims, which are all that these runs have.
const COUNTS: usize = Count::LineClaims as usize + 1;

/// What one run has counted, in the order of `Count`.
pub type RunCounts = [u16; COUNTS];

/// Whether these lanes can follow `order` from `board`. They know no pairs, and no own sets: a
/// claim must not be able to leave one with a single digit.
pub fn can_run(board: &Board, order: LaneOrder) -> bool {
    let has_spare_digits = |cell| {
        let spare = (board.own(cell) - board.live(cell)).bits();
        spare & spare.wrapping_sub(1) != 0
    };
    !order.pairs
        && board.clashes() == 0
        && (!order.claims || board.unsolved().iter().all(has_spare_digits))
}

/// Makes the run of each of `starts`, none longer than `limit`.
pub fn run_all(
    level: Level,
    board: &Board,
    order: LaneOrder,
    limit: u16,
    starts: &[Candidate],
) -> Vec<(Ending, RunCounts)> {
    dispatch!(level, simd => run_in_lanes(simd, board, order, limit, starts))
}

#[inline(always)]
fn run_in_lanes<S: Simd>(
    simd: S,
    board: &Board,
    order: LaneOrder,
    limit: u16,
    starts: &[Candidate],
) -> Vec<(Ending, RunCounts)> {
    let store = Store::new(simd);
    let grids = Grids::new(simd, board, &store);
    let mut results = vec![(Ending::Unfinished, [0; COUNTS]); starts.len()];
    let mut waiting = starts.iter().enumerate();
    let mut counts = LaneCounts([Masks::<S>::splat(simd, 0); COUNTS]);
    let (mut numbers, mut busy) = ([0; 64], 0u64);
    let all_lanes = u64::MAX >> (64 - Masks::<S>::LEN);
    while busy != 0 || waiting.len() > 0 {
        if waiting.len() > 0 {
            let kept = <Masks<S> as SimdBase<S>>::Mask::from_bitmask(simd, busy)
                .select(grids.all(), grids.none());
            grids.reset(kept);
            counts.0.iter_mut().for_each(|count| *count &= kept);
            for (lane, (number, &candidate)) in bits(all_lanes & !busy).zip(&mut waiting) {
                grids.place(lane, candidate);
                (numbers[lane], busy) = (number, busy | 1 << lane);
            }
        }
        let ends = iterate(&grids, order, limit, busy, &mut counts);
        for lane in bits(busy & !ends.moving) {
            let counts: RunCounts = std::array::from_fn(|count| counts.0[count].as_slice()[lane]);
            results[numbers[lane]] = (ends.of(lane, counts[Count::Iterations as usize]), counts);
        }
        busy &= ends.moving;
    }
    results
}

/// What the run in each lane has counted so far.
struct LaneCounts<S: Simd>([Masks<S>; COUNTS]);

impl<S: Simd> LaneCounts<S> {
    #[inline(always)]
    fn add(&mut self, count: Count, amounts: Masks<S>) {
        self.0[count as usize] += amounts;
    }

    /// Counts the moves of one letter, and a batch in each lane that has any.
    #[inline(always)]
    fn add_batch(&mut self, [batches, moves]: [Count; 2], amounts: Masks<S>) {
        self.add(batches, amounts.min(1));
        self.add(moves, amounts);
    }
}

/// What an iteration has found, as sets of lanes.
struct Ends {
    moving: u64,
    is_false: u64,
    full: u64,
    cut: u64,
}

impl Ends {
    /// How the run of a lane has ended, after so many iterations.
    #[inline(always)]
    fn of(&self, lane: usize, iterations: u16) -> Ending {
        let has = |lanes: u64| lanes >> lane & 1 != 0;
        let verdicts = [Verdict::Open, Verdict::True, Verdict::False, Verdict::False];
        let verdict = verdicts[2 * usize::from(has(self.is_false)) + usize::from(has(self.full))];
        // The scan that finds the grid full counts towards the length, if the limit leaves room.
        let run = Run { verdict, length: iterations + u16::from(has(self.full & !self.cut)) };
        if has(self.cut) { Ending::Cut(run) } else { Ending::Natural(run) }
    }
}

/// Makes an iteration in every lane whose grid is not dead or full, or at its limit.
#[inline(always)]
fn iterate<S: Simd>(
    grids: &Grids<S>,
    order: LaneOrder,
    limit: u16,
    busy: u64,
    counts: &mut LaneCounts<S>,
) -> Ends {
    let (none, all) = (grids.none(), grids.all());
    let scan = grids.place_naked();
    let lacking = grids.survey_units();
    let dead = scan.dead.simd_ne(0);
    let full = (scan.forced | scan.open).simd_eq(0) & !dead;
    let cut = counts.0[Count::Iterations as usize].simd_eq(limit) & !dead;
    let active = (dead | full | cut).select(none, all);

    let forced = scan.forced & active;
    let hidden = grids.place_hidden(if order.joint_singles {
        active
    } else {
        forced.simd_eq(0).select(active, none)
    });
    let mut moves = forced | hidden;
    counts.add(Count::Iterations, active & 1);
    counts.add(Count::SinglesCommits, moves.min(1));
    counts.add_batch([Count::ForcedBatches, Count::ForcedMoves], forced);
    counts.add_batch([Count::HiddenBatches, Count::HiddenMoves], hidden);
    let stalled = moves.simd_eq(0).select(active, none);
    if order.claims && stalled.simd_ne(0).to_bitmask() & busy != 0 {
        let claims = grids.apply_claims(stalled);
        counts.add_batch([Count::ClaimBatches, Count::ClaimMoves], claims.moves);
        counts.add(Count::BoxClaims, claims.by_box);
        counts.add(Count::LineClaims, claims.by_line);
        moves |= claims.moves;
    }
    // Quirk: in a grid that is cut off with only forced cells left, no one looks for a missing digit.
    let unchecked = cut & !full & scan.open.simd_eq(0);
    Ends {
        moving: moves.simd_ne(0).to_bitmask(),
        is_false: (dead | (lacking.simd_ne(0) & !unchecked)).to_bitmask(),
        full: full.to_bitmask(),
        cut: cut.to_bitmask(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::gsf::advanced::Candidates;
    use crate::solver::gsf::tests::stalled_boards;
    use crate::support::cpu;

    /// The tests of whole searches compare one level with the engine.
    #[test]
    fn the_number_of_lanes_changes_no_run() {
        let order = LaneOrder { joint_singles: true, claims: true, pairs: false };
        for board in stalled_boards("FN").iter().take(4) {
            let candidates = Candidates::of_board(board);
            let runs = |level| {
                [3, u16::MAX].map(|limit| run_all(level, board, order, limit, candidates.all()))
            };
            for (name, level) in cpu::levels() {
                assert_eq!(runs(level), runs(cpu::level()), "{name}");
            }
        }
    }
}
