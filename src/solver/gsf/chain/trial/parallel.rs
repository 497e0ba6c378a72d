//! All trials of a board, run in lanes, and the edges and knots that they show.

use super::lanes::{self, End, Ends};
use super::list::{trial_list, tried_cells};
use super::{Candidate, Knot, TrialEdge};
use crate::grid::{Cells, Digit};
use crate::solver::gsf::Board;
use crate::solver::gsf::board::replay;
use crate::support::cpu;
use fearless_simd::{Level, dispatch, prelude::*};

pub struct ParallelTrials {
    /// The candidates that are tried, by digit and then cell. That numbers the trials.
    tried: Vec<Candidate>,
    /// By digit and cell: the number of the trial, or one beyond all trials.
    numbers: Box<[[u16; 81]; 9]>,
    ends: Ends,
}

impl ParallelTrials {
    /// Runs rounds of naked singles, and of hidden ones if `with_hidden`. Returns `None` for a
    /// board on which a trial could bring to life a digit that is not live at the start.
    pub fn run(board: &Board, with_hidden: bool, level: Level) -> Option<ParallelTrials> {
        dispatch!(level, simd => ParallelTrials::run_with(simd, board, with_hidden))
    }

    #[inline(always)]
    fn run_with<S: Simd>(simd: S, board: &Board, with_hidden: bool) -> Option<ParallelTrials> {
        let cells = tried_cells(simd, board).filter(|_| board.clashes() == 0)?;
        let (mut tried, mut numbers) = (Vec::with_capacity(128), Box::new([[u16::MAX; 81]; 9]));
        for (digit, cells) in Digit::all().zip(cells) {
            for cell in cells {
                numbers[digit.index()][cell.index()] = tried.len() as u16;
                tried.push((cell, digit));
            }
        }
        let ends = lanes::run(simd, board, &tried, with_hidden);
        Some(ParallelTrials { tried, numbers, ends })
    }

    pub fn is_empty(&self) -> bool {
        self.tried.is_empty()
    }

    #[inline(always)]
    fn number(&self, (cell, digit): Candidate) -> usize {
        self.numbers[digit.index()][cell.index()].into()
    }

    fn trials(&self) -> impl Iterator<Item = (Candidate, &End)> {
        self.tried.iter().copied().zip(&self.ends.by_trial)
    }

    pub fn edges(&self) -> Vec<TrialEdge> {
        // The later levels have quicker instructions for bits.
        dispatch!(cpu::level(), _simd => self.find_edges())
    }

    #[inline(always)]
    fn find_edges(&self) -> Vec<TrialEdge> {
        let (mut edges, mut mutual) = (Vec::with_capacity(128), [Cells::NONE; 81]);
        for ((from, digit), end) in self.trials() {
            let later = Cells::from_bits(Cells::ALL.bits() << from.index());
            for to in (end.reached & later) - from.peers() {
                let back = self.ends.by_trial.get(self.number((to, digit)));
                let two_way = back.unwrap_or(&End::default()).reached.contains(from);
                edges.push(TrialEdge { digit, from, to, two_way });
                mutual[from.index()] |= Cells::from_bits(u128::from(two_way) << to.index());
            }
        }
        edges.retain(|edge| edge.two_way | !mutual[edge.from.index()].contains(edge.to));
        edges
    }

    pub fn knots(&self, board: &Board) -> Vec<Knot> {
        let size = |(candidate, end)| {
            self.is_knot(board, candidate, end).then_some(u32::from(end.rounds) + 1)
        };
        let sizes: Vec<Option<u32>> = self.trials().map(size).collect();
        if sizes.iter().all(Option::is_none) {
            return Vec::new();
        }
        let knot = |candidate| {
            Some(Knot { candidate, size: sizes[self.number(candidate)]?, witness: None })
        };
        trial_list(board).into_iter().filter_map(knot).collect()
    }

    fn is_knot(&self, board: &Board, (cell, digit): Candidate, end: &End) -> bool {
        if end.is_open || !end.is_lacking {
            return end.is_lacking;
        }
        // No cell is open, and whether the replay trips over the empty ones depends on their place.
        let mut own = self.ends.own_sets(board, end);
        own[cell.index()] -= digit.into();
        replay(&own).is_some()
    }
}
