//! `exrate()`: the mean size of a search that knows only singles and guesses at random.

use super::Method;
use crate::grid::{Cell, Puzzle};
use crate::solver::gsf::{self, Order, Settings};
use crate::support::rng::Rng;

/// What the result is multiplied by, to match the node counts of the program suexrate.
const SCALE: u64 = 9;

pub(super) fn exrate(puzzle: &Puzzle, method: &Method, samples: u64) -> i64 {
    // The clues pick the stream, so a puzzle's value does not depend on its place in the input.
    let item = puzzle
        .clues()
        .0
        .iter()
        .fold(0u64, |hash, &value| hash.wrapping_mul(11).wrapping_add(value.into()));
    let mut search = RandomSearch {
        singles: method.order.singles(),
        rng: Rng::stream(method.seed, item),
        guesses: 0,
        solutions: 0,
    };
    for _ in 0..samples {
        let shuffled = search.rng.transform().apply_to_puzzle(puzzle);
        search.solutions = 0;
        search.visit(&shuffled);
    }
    (SCALE * search.guesses / samples) as i64
}

struct RandomSearch<'a> {
    singles: &'a Order,
    rng: Rng,
    guesses: u64,
    solutions: u32,
}

impl RandomSearch<'_> {
    fn visit(&mut self, puzzle: &Puzzle) {
        let Some(stalled) = gsf::implied(puzzle, self.singles, &Settings::default()) else {
            return;
        };
        let (open, candidates) = (!stalled.clues().pattern(), stalled.candidates());
        let choices = |cell: Cell| candidates[cell.index()];
        let Some(fewest) = open.iter().map(|cell| choices(cell).len()).min() else {
            self.solutions += 1;
            return;
        };
        let best: Vec<Cell> = open.iter().filter(|&cell| choices(cell).len() == fewest).collect();
        let cell = best[self.rng.below(best.len())];
        for digit in choices(cell) {
            if self.solutions < 2 {
                self.guesses += 1;
                self.visit(&stalled.with_own(cell, digit.into()));
            }
        }
    }
}
