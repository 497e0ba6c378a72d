//! The grids of a batch of runs, and their scan.

use fearless_simd::prelude::*;

use super::counts::{Increments, LaneCounts};
use super::layout::Layout;
use super::word::{self, Seen, Word};
use super::{Count, Start};
use crate::grid::Digit;

/// A word for each place set. There are at most 243, and a byte indexes 256 without a check.
type ByPlaceSet<S> = Box<[Word<S>; 256]>;

/// Each word holds the lanes in which something is so.
pub struct Grids<'a, S: Simd> {
    pub simd: S,
    pub layout: &'a Layout<'a>,

    /// By node: it is placed; it is in its cell's own set; it was live at the last scan.
    pub placed: Vec<Word<S>>,
    pub own: Vec<Word<S>>,
    pub live: Vec<Word<S>>,
    /// By node, if the order has claims: one of them has removed it.
    pub claimed: Vec<Word<S>>,

    /// By open cell: it is unsolved; it had one candidate at the last scan.
    pub unsolved: Vec<Word<S>>,
    pub forced: Vec<Word<S>>,
    /// By open cell: F has solved it; N has. Both may have.
    pub was_forced: Vec<Word<S>>,
    pub was_hidden: Vec<Word<S>>,
    /// By open cell and digit, if the order has pairs: it is in the own set but never live.
    pub spare: Vec<[Word<S>; 9]>,

    /// Its digit has been placed an even number of times; it has one live place.
    free: ByPlaceSet<S>,
    pub alone: ByPlaceSet<S>,

    /// By square, if the order has claims: the segments that have the digit.
    pub segments: Vec<[Word<S>; 9]>,

    pub irregular: Word<S>,
    pub increments: Increments<S>,
}

/// The lanes in which a scan met each kind of cell.
pub struct Scan<S: Simd> {
    pub unsolved: Word<S>,
    /// No candidate; one; several.
    pub dead: Word<S>,
    pub forced: Word<S>,
    pub open: Word<S>,
}

impl<'a, S: Simd> Grids<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, layout: &'a Layout<'a>) -> Self {
        let none = Word::splat(simd, 0);
        let (nodes, cells) = (layout.candidates.count(), layout.cells.len());
        Grids {
            simd,
            layout,
            placed: vec![none; nodes],
            own: vec![none; nodes],
            live: vec![none; nodes],
            claimed: vec![none; if layout.order.claims { nodes } else { 0 }],
            unsolved: vec![none; cells],
            forced: vec![none; cells],
            was_forced: vec![none; cells],
            was_hidden: vec![none; cells],
            spare: vec![[none; 9]; if layout.order.pairs { cells } else { 0 }],
            free: Box::new([none; 256]),
            alone: Box::new([none; 256]),
            segments: Vec::new(),
            irregular: none,
            increments: Increments::new(),
        }
    }

    #[inline(always)]
    pub fn none(&self) -> Word<S> {
        Word::splat(self.simd, 0)
    }

    /// Starts a run in each of the first lanes, and gives those lanes.
    #[inline(always)]
    pub fn start(&mut self, starts: impl Iterator<Item = Start>) -> Word<S> {
        let none = self.none();
        self.placed.fill(none);
        self.own.fill(!none);
        self.claimed.fill(none);
        self.was_hidden.fill(none);
        self.was_forced.fill(none);
        self.irregular = none;
        for (spare, cell) in self.spare.iter_mut().zip(&self.layout.cells) {
            for digit in Digit::all() {
                spare[digit.index()] = if cell.spare.contains(digit) { !none } else { none };
            }
        }
        for (lane, start) in starts.enumerate() {
            for node in start {
                word::insert(&mut self.placed[usize::from(node)], lane);
            }
        }
        let mut started = none;
        for (unsolved, cell) in self.unsolved.iter_mut().zip(&self.layout.cells) {
            let mut solved = none;
            for &placed in &self.placed[cell.nodes.clone()] {
                solved |= placed;
            }
            *unsolved = !solved;
            started |= solved;
        }
        started
    }

    #[inline(always)]
    pub fn scan(&mut self) -> Scan<S> {
        let (none, layout) = (self.none(), self.layout);
        let (free, placed) = (&mut *self.free, &self.placed[..]);
        layout.for_each_place_set(
            #[inline(always)]
            |set, nodes| {
                let mut even = !none;
                for &node in nodes {
                    even ^= placed[usize::from(node)];
                }
                free[usize::from(set)] = even;
            },
        );
        let mut scan = Scan { unsolved: none, dead: none, forced: none, open: none };
        let (live, own, sets) = (&mut self.live[..], &self.own[..], &layout.sets_of[..]);
        let (unsolved, forced) = (&self.unsolved[..], &mut self.forced[..]);
        layout.for_each_cell(
            #[inline(always)]
            |at, first, size| {
                let (live, own) = (&mut live[first..][..size], &own[first..][..size]);
                let (sets, unsolved) = (&sets[first..][..size], unsolved[at]);
                let mut digits = Seen::new(none.simd);
                for node in 0..size {
                    let [row, column, block] = sets[node].map(usize::from);
                    live[node] = unsolved & own[node] & free[row] & free[column] & free[block];
                    digits.see(live[node]);
                }
                forced[at] = digits.exactly_once();
                scan.unsolved |= unsolved;
                scan.dead |= unsolved & !digits.once;
                scan.forced |= digits.exactly_once();
                scan.open |= digits.twice;
            },
        );
        scan
    }

    /// Makes an iteration in the `active` lanes, and gives those in which it was productive.
    #[inline(always)]
    pub fn iterate(&mut self, active: Word<S>, scan: &Scan<S>) -> Word<S> {
        self.increments.push(Count::Iterations, active);
        let singles = self.place_singles(active, active & scan.forced);
        let mut removals = self.none();
        if self.layout.order.claims && !word::is_empty(active & !singles) {
            removals = self.apply_claims(active & !singles);
        }
        if self.layout.order.pairs && !word::is_empty(active & !(singles | removals)) {
            removals |= self.apply_pairs(active & !(singles | removals));
        }
        if !word::is_empty(removals) {
            self.place_last_own_digits(removals);
        }
        singles | removals
    }

    /// A removal that leaves one own digit places it on the spot.
    #[inline(always)]
    fn place_last_own_digits(&mut self, lanes: Word<S>) {
        for (at, cell) in self.layout.cells.iter().enumerate() {
            // Claims remove live digits only.
            if !self.layout.order.pairs && cell.spare.len() > 1 {
                continue;
            }
            let mut digits = Seen::new(self.simd);
            if let Some(spare) = self.spare.get(at) {
                for &own in spare {
                    digits.see(own);
                }
            } else if !cell.spare.is_empty() {
                digits.see(lanes);
            }
            for &own in &self.own[cell.nodes.clone()] {
                digits.see(own);
            }
            let mut last = lanes & self.unsolved[at] & !digits.twice;
            self.unsolved[at] &= !last;
            for node in cell.nodes.clone() {
                let placed = last & self.own[node] & self.live[node];
                self.placed[node] |= placed;
                last &= !placed;
            }
            self.irregular |= last;
        }
    }

    /// The lanes in which, at the last scan, some digit was neither placed nor live in some unit.
    #[inline(always)]
    pub fn lacking(&self) -> Word<S> {
        let (none, layout) = (self.none(), self.layout);
        let mut lacking = if layout.lacks_a_digit { !none } else { none };
        layout.for_each_place_set(
            #[inline(always)]
            |set, nodes| {
                let mut present = if layout.held[usize::from(set)] { !none } else { none };
                for &node in nodes {
                    present |= self.live[usize::from(node)] | self.placed[usize::from(node)];
                }
                lacking |= !present;
            },
        );
        lacking
    }

    /// Ends the batch. A move of F, N or B is never found in two iterations of a run, so they are
    /// all counted now.
    #[inline(always)]
    pub fn take_counts(&mut self) -> LaneCounts {
        self.increments.extend(Count::ForcedMoves, &self.was_forced);
        self.increments.extend(Count::HiddenMoves, &self.was_hidden);
        self.increments.extend(Count::ClaimMoves, &self.claimed);
        self.increments.take_counts()
    }
}
