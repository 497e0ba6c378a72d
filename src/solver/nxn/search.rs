//! Lists the solutions of a board in constant memory.
//!
//! A solution in hand is followed down, a cell at a time. Each such choice leaves a branch, "the
//! cell has another value", and the branches hold every other solution exactly once. Logic tries
//! a branch first, and then a solver, which keeps what it learns from one to the next.

use super::board::{Assumption, Board, DeadEnd, Step};
use super::learner::Learner;
use super::sat::Sat;
use super::shortage;

/// The most candidates to an open cell, on average, on a board for the `Learner`. On a looser
/// one it can lose itself in a row whose last cells lack a value between them.
const TIGHT: usize = 12;
/// The same where some values are confined to as many cells, so that one wrong choice among them
/// leaves such a row.
const TIGHT_IF_CONFINED: usize = 8;

enum Solver {
    Tight(Box<Learner>),
    Loose(Box<Sat>),
}

impl Solver {
    fn new(board: &Board, has_confined_values: bool) -> Solver {
        let most = if has_confined_values { TIGHT_IF_CONFINED } else { TIGHT };
        match board.candidate_count() <= most * board.open() {
            true => Solver::Tight(Box::new(Learner::new(board))),
            false => Solver::Loose(Box::new(Sat::new(board))),
        }
    }
}

/// A choice whose other branch is still to be searched.
struct Branch {
    /// As it was before the choice.
    board: Board,
    /// The place of the choice in the path.
    depth: usize,
}

pub struct Search {
    start: Board,
    has_confined_values: bool,
    solver: Option<Solver>,
    /// The assumptions that lead from the start to the present branch.
    path: Vec<Assumption>,
    branches: Vec<Branch>,
    /// The last solution and its branch. It is followed down only if another is asked for.
    last: Option<(Board, Vec<u8>)>,
    started: bool,
}

impl Search {
    /// Fails if a shortage shows that there is nothing to find.
    pub fn new(start: Board) -> Result<Search, DeadEnd> {
        let narrowed = shortage::narrowed(&start)?;
        let has_confined_values = narrowed.candidate_count() < start.candidate_count();
        let (path, branches) = (Vec::new(), Vec::new());
        Ok(Search {
            start,
            has_confined_values,
            solver: None,
            path,
            branches,
            last: None,
            started: false,
        })
    }

    pub fn next(&mut self, note: &mut dyn FnMut(Step)) -> Option<Vec<u8>> {
        if !std::mem::replace(&mut self.started, true) {
            return self.solve(self.start.clone(), note);
        }
        if let Some((board, solution)) = self.last.take() {
            self.follow(board, &solution);
        }
        while let Some(Branch { mut board, depth }) = self.branches.pop() {
            self.path.truncate(depth + 1);
            self.path[depth].holds = false;
            let Assumption { cell, value, .. } = self.path[depth];
            note(Step::Exclude { cell, value });
            board.remove(cell, value);
            if board.propagate(note).is_ok()
                && let Some(solution) = self.solve(board, note)
            {
                return Some(solution);
            }
        }
        None
    }

    /// A solution of the present branch, whose board is `board`.
    fn solve(&mut self, board: Board, note: &mut dyn FnMut(Step)) -> Option<Vec<u8>> {
        let solution = board.solution().or_else(|| {
            note(Step::Search { open: board.open() });
            let first_solver = || Solver::new(&self.start, self.has_confined_values);
            match self.solver.get_or_insert_with(first_solver) {
                Solver::Tight(learner) => learner.solve(&self.path, note),
                Solver::Loose(sat) => sat.solve(&self.path, note),
            }
        })?;
        self.last = Some((board, solution.clone()));
        Some(solution)
    }

    fn follow(&mut self, mut board: Board, solution: &[u8]) {
        while let Some(cell) = board.tightest_cell() {
            self.branches.push(Branch { board: board.clone(), depth: self.path.len() });
            self.path.push(Assumption { cell, value: solution[cell], holds: true });
            board.place(cell, solution[cell]);
            board.propagate(&mut |_| {}).expect("logic keeps every solution");
        }
    }
}
