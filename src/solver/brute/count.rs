//! Counts many solutions without visiting each.
//!
//! Once a grid has settled, its count depends only on the candidates of its open cells. The search
//! always branches on the first open cell, so that the rows fill up in order, and many ways to
//! fill them leave the same candidates below. Those counts come from a cache.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch, prelude::*};
use foldhash::fast::FixedState;

use super::candidates::{Candidates, occupied};
use super::sat;
use super::search::{GUESSES_BEFORE_SAT, settled};
use super::shape::{GridPerLane, Vectors};
use super::sweep::sweep;
use crate::grid::{Cell, Digits, bits};
use crate::support::thread_budget::ThreadBudget;

/// About a megabyte. A larger cache saves few nodes, and each look-up takes longer.
const CACHE_SLOTS: usize = 1 << 13;

/// Counts the solutions of one grid after another, and keeps its cache between them. Each count is
/// a depth-first search in every lane; a lane that has finished takes a branch from another.
pub struct Counter {
    /// Open candidates with their count. A newer entry replaces an older one.
    cache: Vec<(Candidates, u64)>,
    /// For each lane, the nodes above the grid that it is sweeping.
    paths: Vec<Vec<Node>>,
    total: u64,
}

/// A settled grid whose branches are being counted.
struct Node {
    grid: Candidates,
    cell: Cell,
    untried: Digits,
    count: u64,
    /// Its place in the cache; `None` once another lane has taken part of the count.
    slot: Option<usize>,
}

impl Node {
    #[inline(always)]
    fn next_branch(&mut self) -> Option<Candidates> {
        let digit = self.untried.first()?;
        self.untried = self.untried.without(digit);
        let mut branch = self.grid;
        branch.set(self.cell, digit.into());
        Some(branch)
    }
}

impl Counter {
    pub fn new() -> Counter {
        Counter { cache: vec![(Candidates::NONE, 0); CACHE_SLOTS], paths: Vec::new(), total: 0 }
    }

    /// The number of solutions within `start`, or `limit` if that is less.
    pub fn count(&mut self, level: Level, start: &Candidates, limit: u64) -> u64 {
        dispatch!(level, simd => self.search(simd, start, limit));
        self.total.min(limit)
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, start: &Candidates, limit: u64) {
        let all_lanes = (1 << S::u32s::LEN) - 1;
        self.paths.resize_with(S::u32s::LEN, Vec::new);
        self.paths.iter_mut().for_each(Vec::clear);
        self.total = 0;
        let mut grids = GridPerLane::empty(simd);
        GridPerLane::write::<S>(&mut grids, 0, start);
        let (mut busy, mut fruitless_sweeps) = (1, 0);
        let mut settled_grids = [Candidates::NONE; 16];
        while busy != 0 && self.total < limit {
            let outcome = sweep::<S, GridPerLane, 3>(simd, &mut grids);
            let consistent = outcome.contradicted.simd_eq(0).to_bitmask();
            let settled = outcome.changed.simd_eq(0).to_bitmask() & consistent & busy;
            let total_before = self.total;
            // Copying early lets the stores land before they are loaded as vectors.
            for lane in bits(settled) {
                GridPerLane::read::<S>(&grids, lane, &mut settled_grids[lane]);
            }
            for lane in bits(settled) {
                self.enter(simd, lane, &settled_grids[lane]);
            }
            for lane in bits(settled | !consistent & busy) {
                busy ^= u64::from(!self.advance::<S>(lane, &mut grids)) << lane;
            }
            for lane in bits(all_lanes & !busy) {
                let Some(branch) = self.take_shallowest_branch() else { break };
                GridPerLane::write::<S>(&mut grids, lane, &branch);
                busy |= 1 << lane;
            }
            fruitless_sweeps = if self.total == total_before { fruitless_sweeps + 1 } else { 0 };
            if fruitless_sweeps > GUESSES_BEFORE_SAT {
                self.drop_unsolvable_branches();
                fruitless_sweeps = 0;
            }
        }
    }

    /// Takes the count of a settled grid from the cache, or else makes it a node.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, lane: usize, grid: &Candidates) {
        let open = *grid - grid.solved();
        let slot = FixedState::default().hash_one(open.0) as usize % CACHE_SLOTS;
        let path = &mut self.paths[lane];
        let count = match occupied(open.vectors(simd)).first() {
            None => 1,
            Some(_) if (self.cache[slot].0 ^ open).is_empty() => self.cache[slot].1,
            Some(cell) => {
                let untried = grid.digits(cell);
                return path.push(Node { grid: *grid, cell, untried, count: 0, slot: Some(slot) });
            }
        };
        self.total = self.total.saturating_add(count);
        add_to_last(path, count);
    }

    /// Puts a lane on its next branch, and says whether it has one.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, lane: usize, grids: &mut Vectors<S::u32s, 3>) -> bool {
        let path = &mut self.paths[lane];
        while let Some(node) = path.last_mut() {
            if let Some(branch) = node.next_branch() {
                GridPerLane::write::<S>(grids, lane, &branch);
                return true;
            }
            let count = node.count;
            if let Some(slot) = node.slot {
                self.cache[slot] = (node.grid - node.grid.solved(), count);
            }
            path.pop();
            add_to_last(path, count);
        }
        false
    }

    /// The untried branch nearest the start of any lane's path, which is likely the largest.
    fn take_shallowest_branch(&mut self) -> Option<Candidates> {
        let shallowest = self.paths.iter_mut().filter_map(|path| {
            let depth = path.iter().position(|node| !node.untried.is_empty())?;
            Some(&mut path[..=depth])
        });
        let nodes = shallowest.min_by_key(|nodes| nodes.last().map(|node| node.cell))?;
        nodes.iter_mut().for_each(|node| node.slot = None);
        nodes.last_mut()?.next_branch()
    }

    /// As a lone `Search` does when its guesses lead nowhere.
    #[cold]
    fn drop_unsolvable_branches(&mut self) {
        for path in &mut self.paths {
            for node in path.iter_mut().rev().take_while(|node| sat::solve(&node.grid).is_none()) {
                node.untried = Digits::NONE;
            }
        }
    }
}

#[inline(always)]
fn add_to_last(path: &mut [Node], count: u64) {
    if let Some(node) = path.last_mut() {
        node.count = node.count.saturating_add(count);
    }
}

/// As `Counter::count`, with a counter for each thread. They take one part after another.
pub fn count_in_parts(level: Level, start: Candidates, limit: u64, threads: &ThreadBudget) -> u64 {
    /// Parts differ much in size, so it takes many to keep all threads busy to the end.
    const PARTS_PER_THREAD: usize = 64;
    let parts = split(level, start, PARTS_PER_THREAD * threads.total());
    let (next, total) = (AtomicUsize::new(0), AtomicU64::new(0));
    threads.on_each(|| {
        let mut counter = Counter::new();
        while let Some(part) = parts.get(next.fetch_add(1, Relaxed)) {
            let count = counter.count(level, part, limit - total.load(Relaxed));
            total.update(Relaxed, Relaxed, |total| total.saturating_add(count).min(limit));
        }
    });
    total.into_inner()
}

/// Disjoint parts that hold all solutions within `start`: at least `wanted`, if there are so many.
fn split(level: Level, start: Candidates, wanted: usize) -> Vec<Candidates> {
    let mut parts = vec![start];
    for cell in Cell::all() {
        if parts.len() >= wanted {
            break;
        }
        let branches = |part: &Candidates| {
            let part = *part;
            part.digits(cell).iter().filter_map(move |digit| {
                let mut branch = part;
                branch.set(cell, digit.into());
                settled(level, branch)
            })
        };
        parts = parts.iter().flat_map(branches).collect();
    }
    parts
}
