//! Backdoors: the smallest sets of cells whose right digits let the constraints solve a puzzle.
//!
//! Sets are tried by rising size. The techniques are sound, so they solve no grid that still has
//! a second solution: a backdoor has a cell of every unavoidable set. That prunes the search of a
//! puzzle with several solutions, which alone has such sets.

use super::memo::ProbeMemo;
use super::solver::{Ending, Mode, Solver};
use super::unavoidable::{self, UnavoidableSets};
use super::{Board, Order, Settings};
use crate::grid::{Cell, Cells, Grid, Puzzle};

const LARGEST_SIZE: usize = 8;

/// The work of a probe for each entry of its order, and that of a call of the fast solver, where
/// a look at a known unavoidable set is 1. The weights follow their usual times.
const ENTRY_WORK: u64 = 300;
const SOLVER_WORK: u64 = 500;

/// The work that a puzzle with several solutions may take: a few seconds.
pub const BACKDOOR_BUDGET: u64 = 900_000_000;

/// The puzzle has several solutions, and its backdoors take more work than was allowed, or more
/// cells than are ever tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverBudget;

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

/// Finds the backdoors to `solution` by the order `backdoor`, from where `main` stalls. The
/// `budget` binds only a puzzle with several solutions.
pub fn backdoors(
    puzzle: &Puzzle,
    solution: &Grid,
    [main, backdoor]: [&Order; 2],
    settings: &Settings,
    budget: Option<u64>,
) -> Result<Backdoors, OverBudget> {
    let Settings { ungrouped, test_bits, .. } = *settings;
    let settings = Settings { ungrouped, test_bits, ..Settings::default() };
    let (input, listener) = (Board::new(puzzle), &mut ());
    let mut solver = Solver::new(input.clone(), main, &settings, listener);
    if solver.propagate(main, Mode::Probe).ending != Ending::Stalled {
        return Ok(Backdoors::default());
    }
    let stalled = solver.board.clone();
    solver.memo = backdoor.is_stateless().then(ProbeMemo::default);
    let is_ambiguous = unavoidable::find(&stalled, solution, Cells::NONE).is_some();
    let mut search = BackdoorSearch {
        solver,
        order: backdoor,
        is_confluent: backdoor.is_confluent(),
        is_ambiguous,
        solution,
        unavoidable: UnavoidableSets::default(),
        work_left: budget.filter(|_| is_ambiguous).unwrap_or(u64::MAX),
        sets: Vec::new(),
    };
    for size in 1..=LARGEST_SIZE {
        search.extend(&stalled, Cells::NONE, stalled.unsolved(), size)?;
        if !search.sets.is_empty() {
            let mut sets = search.sets;
            sets.sort_unstable_by(|one, other| one.iter().cmp(other.iter()));
            return Ok(Backdoors {
                size: size as i32,
                guesstimate: guesstimate(&input, &sets),
                sets,
            });
        }
    }
    if is_ambiguous && budget.is_some() {
        return Err(OverBudget);
    }
    Ok(Backdoors { size: -1, ..Backdoors::default() })
}

struct BackdoorSearch<'a> {
    solver: Solver<'a, false>,
    order: &'a Order,
    is_confluent: bool,
    /// Whether the puzzle has several solutions.
    is_ambiguous: bool,
    solution: &'a Grid,
    /// The known sets that the chosen cells miss.
    unavoidable: UnavoidableSets,
    work_left: u64,
    sets: Vec<Cells>,
}

impl BackdoorSearch<'_> {
    /// Tries every way to add `missing` of the `allowed` cells to those `chosen`.
    fn extend(
        &mut self,
        board: &Board,
        chosen: Cells,
        mut allowed: Cells,
        missing: usize,
    ) -> Result<(), OverBudget> {
        self.spend(self.unavoidable.len() as u64)?;
        if missing == 1 {
            return self.complete(board, chosen, self.unavoidable.shared_cells(allowed));
        }
        // One disjoint set more than there are cells to choose would settle the matter.
        let (mut disjoint, mut covered) = self.unavoidable.disjoint(allowed, missing + 1);
        while disjoint <= missing
            && let Some(set) = self.learn_set(board, covered)?
        {
            (disjoint, covered) = (disjoint + 1, covered | (set & allowed));
        }
        if disjoint > missing {
            return Ok(());
        }
        if disjoint == missing {
            allowed &= covered;
        }
        for cell in self.unavoidable.narrowest(allowed) {
            allowed = allowed.without(cell);
            self.place(board, cell);
            if self.is_confluent {
                // A cell that follows from the chosen ones adds nothing, and no smaller set will do.
                self.spend(self.probe_work())?;
                self.solver.propagate(self.order, Mode::Probe);
            }
            let board = self.solver.board.clone();
            self.spend(self.unavoidable.len() as u64)?;
            self.unavoidable.choose(cell);
            self.extend(&board, chosen.with(cell), allowed & board.unsolved(), missing - 1)?;
            self.unavoidable.unchoose();
        }
        Ok(())
    }

    /// Tries each of the `untried` cells as the last of a set.
    fn complete(
        &mut self,
        board: &Board,
        chosen: Cells,
        mut untried: Cells,
    ) -> Result<(), OverBudget> {
        let mut last_cells = Cells::NONE;
        while let Some(cell) = untried.first() {
            untried = untried.without(cell);
            if let Some(set) = self.learn_set(board, cell.into())? {
                untried &= set;
                continue;
            }
            self.spend(self.probe_work())?;
            self.place(board, cell);
            if self.solver.probe_solves(self.order) {
                self.sets.push(chosen.with(cell));
                last_cells = last_cells.with(cell);
                self.set_last_cells(last_cells);
            } else if self.is_confluent {
                // The cells that this one has solved lead no further than it does.
                untried &= self.solver.board.unsolved();
            }
        }
        self.set_last_cells(Cells::NONE);
        Ok(())
    }

    /// Looks for an unavoidable set of `board` outside the `fixed` cells, and remembers it.
    fn learn_set(&mut self, board: &Board, fixed: Cells) -> Result<Option<Cells>, OverBudget> {
        if !self.is_ambiguous {
            return Ok(None);
        }
        let set = unavoidable::find(board, self.solution, fixed);
        // Showing that a set is minimal takes a call for each of its cells.
        self.spend(SOLVER_WORK * (1 + set.map_or(0, Cells::len) as u64))?;
        Ok(set.inspect(|&set| self.unavoidable.insert(set)))
    }

    fn probe_work(&self) -> u64 {
        ENTRY_WORK * self.order.entries().len() as u64
    }

    fn spend(&mut self, work: u64) -> Result<(), OverBudget> {
        self.work_left = self.work_left.checked_sub(work).ok_or(OverBudget)?;
        Ok(())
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
