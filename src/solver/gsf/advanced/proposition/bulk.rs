//! Makes the runs that a pass will ask for ahead of it, in lanes.
//!
//! A run depends only on the set of its candidates and its limit. So each is made once in an
//! application, and its counts are added as often as the last pass has asked for it.

use super::plain::PlainRunner;
use super::{Run, Runner, UNLIMITED, Verdict};
use crate::lang::Counter;
use crate::solver::gsf::advanced::candidates::Node;
use crate::solver::gsf::advanced::lanes::{
    self, Batch, Count, Ending, LANES, LaneOrder, Layout, Start, Totals,
};
use crate::solver::gsf::advanced::mask_lanes::{self, RunCounts};
use crate::solver::gsf::order::{Entry, Order};
use crate::solver::gsf::{Settings, Technique};
use crate::support::cpu;

/// How lanes can follow `inner`, if they can.
pub fn lane_order(inner: &Order, settings: &Settings) -> Option<LaneOrder> {
    let is_plain = |entry: &Entry| {
        let flags = entry.options.flags;
        flags.batch && !flags.single_move && entry.colon.is_none()
    };
    let steered = settings.stop_at_move || settings.stop_at_placement;
    let regrouped = settings.ungrouped || settings.incremental;
    if steered || regrouped || !settings.skipped_steps.is_empty() || inner.is_limited() {
        return None;
    }
    let mut entries = inner.entries();
    let mut take = |wanted: &[(Technique, u8)]| {
        let Some(end) = entries.iter().position(|entry| entry.ends_group) else { return false };
        let (group, rest) = entries.split_at(end + 1);
        let found = group.iter().map(|entry| (entry.technique, entry.size));
        let matches = found.eq(wanted.iter().copied()) && group.iter().all(is_plain);
        entries = if matches { rest } else { entries };
        matches
    };
    let (forced, hidden) = ((Technique::NakedSingle, 0), (Technique::HiddenSingle, 0));
    let joint_singles = take(&[forced, hidden]);
    let has_singles = joint_singles || (take(&[forced]) && take(&[hidden]));
    let claims = take(&[(Technique::BoxLine, 2), (Technique::BoxLine, 3)]);
    let pairs = take(&[(Technique::NakedSubset, 2), (Technique::HiddenSubset, 2)]);
    (has_singles && entries.is_empty()).then_some(LaneOrder { joint_singles, claims, pairs })
}

/// What is known of a run.
#[derive(Clone, Copy)]
struct KnownRun {
    /// Nothing if lanes cannot make it.
    verdict: Option<Verdict>,
    length: u16,
    /// It is the same under every limit from its length up to this.
    holds_up_to: u16,
    /// How often this pass has asked for it.
    uses: u16,
}

impl From<Ending> for KnownRun {
    fn from(ending: Ending) -> KnownRun {
        let (verdict, length, holds_up_to) = match ending {
            Ending::Natural(run) => (Some(run.verdict), run.length, UNLIMITED),
            Ending::Cut(run) => (Some(run.verdict), run.length, run.length),
            Ending::Irregular => (None, 0, UNLIMITED),
            Ending::Unfinished => (None, 0, 0),
        };
        KnownRun { verdict, length, holds_up_to, uses: 0 }
    }
}

pub struct BulkRunner<'s, 'a, const TRACED: bool> {
    /// Makes the irregular runs.
    plain: PlainRunner<'s, 'a, TRACED>,
    order: LaneOrder,
    /// Made for the first runs in bit lanes.
    layout: Option<Box<Layout<'s>>>,
    /// The index in `made` of the run of each node, and then of each ordered pair of nodes.
    numbers: Vec<u32>,
    /// The first stands for every run that has not been made.
    made: Vec<KnownRun>,
    waiting: Vec<(u32, Start)>,
    /// The counts of the runs in bit lanes, and of those in mask lanes with their numbers.
    batches: Vec<Batch>,
    single_counts: Vec<(u32, RunCounts)>,
}

impl<'s, 'a, const TRACED: bool> BulkRunner<'s, 'a, TRACED> {
    pub fn new(plain: PlainRunner<'s, 'a, TRACED>, order: LaneOrder) -> Self {
        BulkRunner {
            numbers: vec![0; plain.candidates.count()],
            plain,
            order,
            layout: None,
            made: vec![Ending::Unfinished.into()],
            waiting: Vec::with_capacity(LANES / 2),
            batches: Vec::new(),
            single_counts: Vec::new(),
        }
    }

    #[inline]
    fn key(&self, first: Node, second: Option<Node>) -> usize {
        match second {
            None => first.into(),
            Some(second) => {
                (usize::from(first) + 1) * self.plain.candidates.count() + usize::from(second)
            }
        }
    }

    /// Puts a run on the waiting list, unless it is there or is known.
    #[inline]
    fn request(&mut self, first: Node, second: Option<Node>) {
        let key = self.key(first, second);
        let known = self.made.get(self.numbers[key] as usize);
        if known.is_none_or(|made| (made.length..=made.holds_up_to).contains(&self.plain.limit)) {
            return;
        }
        let number = (self.made.len() + self.waiting.len()) as u32;
        let mirrored = second.map_or(key, |second| self.key(second, Some(first)));
        (self.numbers[key], self.numbers[mirrored]) = (number, number);
        self.waiting.push((number, [first, second.unwrap_or(first)]));
    }

    fn run_in_bit_lanes(&mut self) {
        if self.waiting.is_empty() {
            return;
        }
        let starts = std::mem::take(&mut self.waiting);
        self.made.resize(self.made.len() + starts.len(), self.made[0]);
        let (candidates, own) = (self.plain.candidates, self.plain.solver.board.own_sets());
        let layout =
            self.layout.get_or_insert_with(|| Box::new(Layout::new(candidates, own, self.order)));
        for batch in lanes::run_all(layout, self.plain.limit, starts) {
            for &(number, ending) in &batch.lanes {
                self.made[number as usize] = ending.into();
            }
            self.batches.push(batch);
        }
    }

    fn run_in_mask_lanes(&mut self) {
        let PlainRunner { solver, candidates, limit, .. } = &self.plain;
        let starts: Vec<_> =
            self.waiting.iter().map(|&(_, [node, _])| candidates.get(node)).collect();
        let results = mask_lanes::run_all(cpu::level(), &solver.board, self.order, *limit, &starts);
        self.made.extend(results.iter().map(|&(ending, _)| KnownRun::from(ending)));
        let numbered = self.waiting.drain(..).zip(results);
        self.single_counts.extend(numbered.map(|((number, _), (_, counts))| (number, counts)));
    }

    /// The counts of the runs that this pass has used.
    fn take_totals(&mut self) -> Totals {
        let mut totals = Totals::default();
        for (number, counts) in &self.single_counts {
            totals.add_run(counts, std::mem::take(&mut self.made[*number as usize].uses));
        }
        for batch in &self.batches {
            let mut times = [0; LANES];
            for (times, &(number, ending)) in times.iter_mut().zip(&batch.lanes) {
                if ending != Ending::Unfinished {
                    *times = std::mem::take(&mut self.made[number as usize].uses);
                }
            }
            totals.add(&batch.counts, &times);
        }
        totals
    }
}

impl<const TRACED: bool> Runner for BulkRunner<'_, '_, TRACED> {
    fn begin_pass(&mut self, limit: u16) {
        self.plain.begin_pass(limit);
    }

    fn expect_singles(&mut self, nodes: &[Node]) {
        nodes.iter().for_each(|&node| self.request(node, None));
        if !self.waiting.is_empty() && mask_lanes::can_run(&self.plain.solver.board, self.order) {
            self.run_in_mask_lanes();
        } else {
            self.run_in_bit_lanes();
        }
    }

    fn expect_pairs(&mut self, firsts: &[Node], seconds: &[Node]) {
        let candidates = self.plain.candidates;
        self.numbers.resize((candidates.count() + 1) * candidates.count(), 0);
        let [firsts, seconds] = [firsts, seconds].map(|nodes| {
            let mut distinct = nodes.to_vec();
            distinct.sort_unstable();
            distinct.dedup();
            distinct
        });
        let mut excluded_by = vec![Node::MAX; candidates.count()];
        for first in firsts {
            for other in candidates.conflicts(first).chain([first]) {
                excluded_by[usize::from(other)] = first;
            }
            for &second in seconds.iter().filter(|&&node| excluded_by[usize::from(node)] != first) {
                self.request(first, Some(second));
            }
        }
        self.run_in_bit_lanes();
    }

    #[inline(always)]
    fn run(&mut self, first: Node, second: Option<Node>) -> Run {
        let number = self.numbers[self.key(first, second)];
        let made = &mut self.made[number as usize];
        let Some(verdict) = made.verdict else { return self.plain.run(first, second) };
        made.uses += 1;
        Run { verdict, length: made.length }
    }

    fn end_pass(&mut self) {
        let totals = self.take_totals();
        let (solver, entries) = (&mut *self.plain.solver, self.plain.inner.entries());
        solver.counters.bump(Counter::STEPS, totals.get(Count::Iterations));
        for (position, entry) in entries.iter().enumerate() {
            let counts = EntryCounts::of(entry, self.order);
            let letter = entry.technique.letter();
            if let Some([batches, moves]) = counts.of_letter {
                solver.counters.bump(Counter::of(letter), totals.get(batches));
                solver.counters.bump(Counter::moves(letter), totals.get(moves));
            }
            if let Some(instances) = counts.instances {
                solver.counters.bump(Counter::new(letter, entry.size), totals.get(instances));
                solver.credit_entry(position, totals.get(instances));
            }
            if entry.ends_group {
                solver.count_probe_commits(entry.group, totals.get(counts.commits));
            }
        }
    }
}

/// Where lanes keep what an entry counts.
struct EntryCounts {
    /// The batches and moves of its letter, if it is the letter's last entry.
    of_letter: Option<[Count; 2]>,
    instances: Option<Count>,
    /// The commits of its group, if it ends one.
    commits: Count,
}

impl EntryCounts {
    fn of(entry: &Entry, order: LaneOrder) -> EntryCounts {
        use Count::*;
        let (of_letter, instances, commits) = match (entry.technique, entry.size) {
            (Technique::NakedSingle, _) => {
                (Some([ForcedBatches, ForcedMoves]), None, ForcedBatches)
            }
            (Technique::HiddenSingle, _) => {
                let commits = if order.joint_singles { SinglesCommits } else { HiddenBatches };
                (Some([HiddenBatches, HiddenMoves]), None, commits)
            }
            (Technique::BoxLine, 2) => (None, Some(BoxClaims), ClaimBatches),
            (Technique::BoxLine, _) => {
                (Some([ClaimBatches, ClaimMoves]), Some(LineClaims), ClaimBatches)
            }
            (Technique::NakedSubset, _) => {
                (Some([NakedPairBatches, NakedPairMoves]), Some(NakedPairs), PairsCommits)
            }
            _ => (Some([HiddenPairBatches, HiddenPairMoves]), Some(HiddenPairs), PairsCommits),
        };
        EntryCounts { of_letter, instances, commits }
    }
}
