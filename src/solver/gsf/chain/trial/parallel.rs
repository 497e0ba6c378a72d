//! All trials of a board at once, one to a bit.

use super::candidates::Candidates;
use super::list::trial_list;
use super::{Knot, TrialEdge, sliced};
use crate::grid::{Cells, Digit, bits};
use crate::solver::gsf::Board;
use crate::solver::gsf::board::replay;
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

/// How eight trials have ended. Each byte has a bit for each of them.
#[derive(Clone)]
pub struct Octet {
    /// By candidate, with room to read 64 bytes from any of them.
    pub placed: [u8; 320],
    /// The number of rounds with moves of each trial.
    pub rounds: [u8; 8],
    /// Some cell still has two candidates.
    pub open: u8,
    /// Some digit is neither placed nor live in a unit.
    pub lacking: u8,
    /// Some digit is placed twice in a unit.
    pub repeating: u8,
}

impl Octet {
    pub const NONE: Octet =
        Octet { placed: [0; 320], rounds: [0; 8], open: 0, lacking: 0, repeating: 0 };
}

pub struct ParallelTrials {
    candidates: Candidates,
    octets: Vec<Octet>,
    level: Level,
}

impl ParallelTrials {
    /// Runs rounds of naked singles, and of hidden ones if `with_hidden`. Returns `None` for a
    /// board whose candidates cannot be numbered.
    pub fn run(board: &Board, with_hidden: bool, level: Level) -> Option<Box<ParallelTrials>> {
        let mut trials =
            Box::new(ParallelTrials { candidates: Candidates::NONE, octets: Vec::new(), level });
        let ParallelTrials { candidates, octets, .. } = &mut *trials;
        dispatch!(level, simd => candidates.load(simd, board))?;
        octets.resize(candidates.tried().len().div_ceil(8), Octet::NONE);
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(simd) = level.as_avx512() {
            super::permuted::run(simd, board, candidates, with_hidden, octets);
            return Some(trials);
        }
        dispatch!(level, simd => sliced::run(simd, board, candidates, with_hidden, octets));
        Some(trials)
    }

    pub fn is_empty(&self) -> bool {
        self.octets.is_empty()
    }

    /// The candidates from `start` on, up to 64, that a trial has placed.
    #[inline(always)]
    fn placed<S: Simd>(&self, simd: S, trial: usize, start: usize) -> u64 {
        let placed = u8x64::from_slice(simd, &self.octets[trial / 8].placed[start % 256..][..64]);
        (placed & (1 << (trial % 8))).simd_ne(0).to_bitmask()
    }

    pub fn edges(&self) -> Vec<TrialEdge> {
        dispatch!(self.level, simd => self.find_edges(simd))
    }

    #[inline(always)]
    fn find_edges<S: Simd>(&self, simd: S) -> Vec<TrialEdge> {
        let Candidates { cells, starts, .. } = &self.candidates;
        // For each candidate, the candidates of its digit that its trial has placed.
        let mut implied = [0u64; 256];
        let mut mutual = [Cells::NONE; 81];
        let mut edges = Vec::with_capacity(128);
        let tried = self.candidates.tried();
        let mut first = 0;
        for digit in Digit::all() {
            let (start, end) = (starts[digit.index()], starts[digit.index() + 1]);
            let own_digit = ((1u128 << (end - start)) - 1) as u64;
            let mut last = first;
            while let Some(&number) = tried.get(last).filter(|&&number| usize::from(number) < end) {
                implied[usize::from(number)] = self.placed(simd, last, start) & own_digit;
                last += 1;
            }
            for number in tried[first..last].iter().map(|&number| usize::from(number)) {
                let (from, place) = (cells[number], number - start);
                for other in bits(implied[number] >> place << place).map(|at| (start + at) % 256) {
                    let (to, two_way) = (cells[other], implied[other] >> place & 1 != 0);
                    if !from.peers().contains(to) {
                        edges.push(TrialEdge { digit, from, to, two_way });
                        mutual[from.index()] |= if two_way { to.into() } else { Cells::NONE };
                    }
                }
            }
            first = last;
        }
        edges.retain(|edge| edge.two_way || !mutual[edge.from.index()].contains(edge.to));
        edges
    }

    pub fn knots(&self, board: &Board) -> Vec<Knot> {
        let (mut sizes, mut any) = ([0; 256], false);
        for (trial, &number) in self.candidates.tried().iter().enumerate() {
            if self.is_knot(board, trial) {
                sizes[usize::from(number)] = self.octets[trial / 8].rounds[trial % 8] + 1;
                any = true;
            }
        }
        let knot = |candidate @ (cell, digit)| {
            let size = sizes[self.candidates.number(cell, digit)].into();
            (size > 0).then_some(Knot { candidate, size, witness: None })
        };
        if any { trial_list(board).into_iter().filter_map(knot).collect() } else { Vec::new() }
    }

    fn is_knot(&self, board: &Board, trial: usize) -> bool {
        let Octet { open, lacking, repeating, placed, .. } = &self.octets[trial / 8];
        let holds = |trials: &u8| trials >> (trial % 8) & 1 != 0;
        if holds(open) || !holds(lacking) || holds(repeating) {
            return holds(lacking);
        }
        // Only empty cells are left, and whether the replay trips over them depends on their place.
        let (Candidates { cells, starts, .. }, mut own) = (&self.candidates, *board.own_sets());
        let tried = usize::from(self.candidates.tried()[trial]);
        for digit in Digit::all() {
            for number in starts[digit.index()]..starts[digit.index() + 1] {
                let set = &mut own[cells[number].index()];
                let unless_placed = if number == tried { set.without(digit) } else { *set };
                *set = if holds(&placed[number]) { digit.into() } else { unless_placed };
            }
        }
        replay(&own).is_some()
    }
}
