//! `{T2H2}` in the lanes that have no single and no claim.
//!
//! Every cell there has two candidates or more. So a naked pair is a unit's only two cells with
//! just two given digits, and a hidden pair is two digits with the same two places in a unit.

use fearless_simd::prelude::*;

use super::Count;
use super::grids::Grids;
use super::word::{self, Seen, Word};
use crate::grid::{Cell, Cells, Digit, Digits, Unit};

/// The search of all units for the pairs of two digits.
struct PairFinder<S: Simd> {
    digits: [Digit; 2],
    /// By cell: the lanes, of those searched, in which it has exactly two candidates.
    bivalue: [Word<S>; 81],
    /// By cell: the lanes in which it loses the two digits, and those in which it keeps only them.
    /// Several units may find the same move, which counts once.
    moves: [[Word<S>; 2]; 81],
    moved: Cells,
}

impl<S: Simd> Grids<'_, S> {
    /// Gives the lanes that had a move.
    #[inline(always)]
    pub fn apply_pairs(&mut self, lanes: Word<S>) -> Word<S> {
        let (none, candidates) = (self.none(), self.layout.candidates);
        let mut search = PairFinder {
            digits: [Digit::from_index(0); 2],
            bivalue: [none; 81],
            moves: [[none; 2]; 81],
            moved: Cells::NONE,
        };
        for cell in &self.layout.cells {
            let mut digits = Seen::new(self.simd);
            for &live in &self.live[cell.nodes.clone()] {
                digits.see(live);
            }
            search.bivalue[cell.cell.index()] = digits.exactly_twice() & lanes;
        }
        let mut productive = [none; 2];
        for low in Digit::all() {
            for high in Digit::all().skip(low.index() + 1) {
                search.digits = [low, high];
                let (with_low, with_high) = (candidates.places(low), candidates.places(high));
                let (shared, either) = (with_low & with_high, with_low | with_high);
                for unit in Unit::all().filter(|unit| (unit.cells() & shared).len() > 1) {
                    self.search_unit(&mut search, unit.cells() & either, lanes);
                }
                self.perform(&mut search, &mut productive);
            }
        }
        let [naked, hidden] = productive;
        self.increments.push(Count::NakedPairBatches, naked);
        self.increments.push(Count::HiddenPairBatches, hidden);
        self.increments.push(Count::PairsCommits, naked | hidden);
        naked | hidden
    }

    #[inline(always)]
    fn live_at(&self, cell: Cell, digit: Digit) -> Word<S> {
        let candidates = self.layout.candidates;
        if candidates.live(cell).contains(digit) {
            self.live[usize::from(candidates.node(cell, digit))]
        } else {
            self.none()
        }
    }

    /// `cells` are those of one unit that have either digit.
    #[inline(always)]
    fn search_unit(&mut self, search: &mut PairFinder<S>, cells: Cells, lanes: Word<S>) {
        let [low, high] = search.digits;
        let (mut with_both, mut with_just_both) = (Seen::new(self.simd), Seen::new(self.simd));
        let (mut with_one, mut with_more) = (self.none(), self.none());
        for cell in cells {
            let (low, high) = (self.live_at(cell, low), self.live_at(cell, high));
            let bivalue = search.bivalue[cell.index()];
            with_both.see(low & high);
            with_just_both.see(low & high & bivalue);
            with_one |= low ^ high;
            with_more |= low & high & !bivalue;
        }
        let naked = with_just_both.exactly_twice() & (with_one | with_more);
        let hidden = with_both.exactly_twice() & !with_one & with_more & lanes;
        if word::is_empty(naked | hidden) {
            return;
        }
        self.increments.push(Count::NakedPairs, naked);
        self.increments.push(Count::HiddenPairs, hidden);
        search.moved |= cells;
        for cell in cells {
            let (low, high) = (self.live_at(cell, low), self.live_at(cell, high));
            let target = (low | high) & !(low & high & search.bivalue[cell.index()]);
            let [loses, keeps] = &mut search.moves[cell.index()];
            *loses |= naked & target;
            *keeps |= hidden & target;
        }
    }

    /// Cuts the own sets. The live sets stay as they were scanned, which defers the moves.
    #[inline(always)]
    fn perform(&mut self, search: &mut PairFinder<S>, productive: &mut [Word<S>; 2]) {
        let moved = std::mem::take(&mut search.moved);
        if moved.is_empty() {
            return;
        }
        let pair: Digits = search.digits.into_iter().collect();
        for (at, open) in self.layout.cells.iter().enumerate() {
            if !moved.contains(open.cell) {
                continue;
            }
            let moves = &mut search.moves[open.cell.index()];
            let [loses, keeps] = std::mem::replace(moves, [self.none(); 2]);
            self.increments.push(Count::NakedPairMoves, loses);
            self.increments.push(Count::HiddenPairMoves, keeps);
            *productive = [productive[0] | loses, productive[1] | keeps];
            for (node, digit) in open.nodes.clone().zip(self.layout.candidates.live(open.cell)) {
                self.own[node] &= !(if pair.contains(digit) { loses } else { keeps });
            }
            for digit in open.spare {
                self.spare[at][digit.index()] &=
                    !(if pair.contains(digit) { loses } else { keeps });
            }
        }
    }
}
