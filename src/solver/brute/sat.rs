//! Solves by clause learning: slow to start, but it wastes no time on guesses that do not matter.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::candidates::Candidates;
use crate::grid::{Cell, Digit, Unit};

/// Any one solution within `branch`.
pub fn solve(branch: &Candidates) -> Option<Candidates> {
    let mut solver = BasicSolver::default();
    let mut literals = [[None; 9]; 81];
    for cell in Cell::all() {
        for digit in branch.digits(cell) {
            literals[cell.index()][digit.index()] = Some(Lit::new(solver.new_var_default(), true));
        }
        exactly_one(&mut solver, literals[cell.index()].into_iter().flatten().collect());
    }
    for unit in Unit::all() {
        for digit in Digit::all() {
            let places =
                unit.cells().iter().filter_map(|cell| literals[cell.index()][digit.index()]);
            exactly_one(&mut solver, places.collect());
        }
    }
    if solver.solve_limited(&[]) != lbool::TRUE {
        return None;
    }
    let holds =
        |literal: Option<Lit>| literal.is_some_and(|it| solver.value_lit(it) == lbool::TRUE);
    let mut solution = Candidates::NONE;
    for (cell, literals) in Cell::all().zip(literals) {
        solution.set(cell, Digit::all().filter(|digit| holds(literals[digit.index()])).collect());
    }
    Some(solution)
}

fn exactly_one(solver: &mut BasicSolver, mut literals: Vec<Lit>) {
    let mut pair = Vec::with_capacity(2);
    for (index, &first) in literals.iter().enumerate() {
        for &second in &literals[..index] {
            pair.clear();
            pair.extend([!first, !second]);
            solver.add_clause_reuse(&mut pair);
        }
    }
    solver.add_clause_reuse(&mut literals);
}
