//! Backdoors: the smallest sets of cells whose right digits let the constraints solve a puzzle.

use super::memo::ProbeMemo;
use super::solver::{Ending, Mode, Solver};
use super::{Board, Order, Settings};
use crate::grid::{Cell, Cells, Grid, Puzzle};
use crate::solver::brute;

const LARGEST_SIZE: usize = 8;

/// All backdoors of the least size that a puzzle has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Backdoors {
    /// 0 if the puzzle needs none, and -1 if none was found.
    pub size: i32,
    /// In lexicographic order of their cells.
    pub sets: Vec<Cells>,
    /// An estimate of the guesses that it takes to hit one.
    pub guesstimate: i64,
}

/// Finds the backdoors to `solution` by the order `backdoor`, from where `main` stalls.
pub fn backdoors(
    puzzle: &Puzzle,
    solution: &Grid,
    main: &Order,
    backdoor: &Order,
    settings: &Settings,
) -> Backdoors {
    let Settings { ungrouped, test_bits, .. } = *settings;
    let settings = Settings { ungrouped, test_bits, ..Settings::default() };
    let (input, listener) = (Board::new(puzzle), &mut ());
    let mut solver = Solver::new(input.clone(), main, &settings, listener);
    if solver.propagate(main, Mode::Probe).ending != Ending::Stalled {
        return Backdoors::default();
    }
    let stalled = solver.board.clone();
    solver.memo = backdoor.is_stateless().then(ProbeMemo::default);
    let unavoidable = Vec::from_iter(unavoidable_set(&stalled, solution));
    let is_confluent = backdoor.is_confluent();
    let mut search = BackdoorSearch {
        solver,
        order: backdoor,
        is_confluent,
        solution,
        unavoidable,
        sets: Vec::new(),
    };
    for size in 1..=LARGEST_SIZE {
        search.extend(&stalled, Cells::NONE, stalled.unsolved(), size);
        if !search.sets.is_empty() {
            let guesstimate = guesstimate(&input, &search.sets);
            return Backdoors { size: size as i32, sets: search.sets, guesstimate };
        }
    }
    Backdoors { size: -1, ..Backdoors::default() }
}

struct BackdoorSearch<'a> {
    solver: Solver<'a, false>,
    order: &'a Order,
    is_confluent: bool,
    solution: &'a Grid,
    /// For other solutions, the cells in which they differ. The techniques are sound, so a
    /// backdoor has a cell of each.
    unavoidable: Vec<Cells>,
    sets: Vec<Cells>,
}

impl BackdoorSearch<'_> {
    /// Tries every way to add `missing` of the `later` cells to those `chosen`.
    fn extend(&mut self, board: &Board, chosen: Cells, mut later: Cells, missing: usize) {
        if missing == 1 {
            return self.complete(board, chosen, later);
        }
        for cell in later {
            later = later.without(cell);
            self.place(board, cell);
            if self.is_confluent {
                // A cell that follows from the chosen ones adds nothing, and no smaller set will do.
                self.solver.propagate(self.order, Mode::Probe);
            }
            let board = self.solver.board.clone();
            self.extend(&board, chosen.with(cell), later & board.unsolved(), missing - 1);
        }
    }

    /// Tries each of the `untried` cells as the last of a set.
    fn complete(&mut self, board: &Board, chosen: Cells, mut untried: Cells) {
        for &unavoidable_set in self
            .unavoidable
            .iter()
            .filter(|&&unavoidable_set| (unavoidable_set & chosen).is_empty())
        {
            untried &= unavoidable_set;
        }
        let mut last_cells = Cells::NONE;
        while let Some(cell) = untried.first() {
            untried = untried.without(cell);
            self.place(board, cell);
            if self.solver.probe_solves(self.order) {
                self.sets.push(chosen.with(cell));
                last_cells = last_cells.with(cell);
                self.set_last_cells(last_cells);
                continue;
            }
            if self.is_confluent {
                // The cells that this one has solved lead no further than it does.
                untried &= self.solver.board.unsolved();
            }
            if !self.unavoidable.is_empty()
                && let Some(unavoidable_set) = unavoidable_set(&self.solver.board, self.solution)
            {
                untried &= unavoidable_set;
                self.unavoidable.push(unavoidable_set);
            }
        }
        self.set_last_cells(Cells::NONE);
    }

    /// Lets probes stop at the cells that are known to complete the present set.
    fn set_last_cells(&mut self, last_cells: Cells) {
        if self.is_confluent
            && let Some(memo) = &mut self.solver.memo
        {
            memo.last_cells = last_cells;
        }
    }

    /// Gives the solver `board` with the right digit in `cell`.
    fn place(&mut self, board: &Board, cell: Cell) {
        self.solver.board.clone_from(board);
        self.solver.board.keep(cell, self.solution.get(cell).into_iter().collect());
    }
}

/// The cells in which some other solution of `board` differs from `solution`.
fn unavoidable_set(board: &Board, solution: &Grid) -> Option<Cells> {
    let other = brute::other_solution(&board.puzzle(), solution)?;
    Some(Cell::all().filter(|&cell| other.get(cell) != solution.get(cell)).collect())
}

/// Weighs the candidates that a guesser who starts with the narrowest cells would try in vain.
fn guesstimate(input: &Board, sets: &[Cells]) -> i64 {
    let (size, count) = (sets[0].len(), sets.len() as i64);
    if size >= 3 {
        return 81 * 81 * 81 / count;
    }
    let last_cells = sets.iter().fold(Cells::NONE, |all, &set| all | set);
    let width = |cell: Cell| input.live(cell).len() as i64;
    let least = last_cells.iter().map(width).min().unwrap_or(0);
    let total = |cells: Cells, wanted: &dyn Fn(i64) -> bool| -> i64 {
        cells.iter().map(width).filter(|&width| wanted(width)).sum()
    };
    let narrower = total(input.unsolved(), &|width| width < least);
    let misses = total(input.unsolved() - last_cells, &|width| width == least);
    let hits = total(last_cells, &|width| width == least);
    let guesses = ((narrower + (misses + 2) / 2) / (hits / 2).max(1)).max(1);
    if size == 2 { guesses * (81 * 81 / count) } else { guesses }
}
