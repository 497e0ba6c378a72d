//! Questions about the subsets of one puzzle's clues, all with the same solution.

use super::unavoidable::{difference, line_swaps};
use crate::grid::{Cell, Cells, Grid, Puzzle};
use crate::solver::brute;

/// More sets than this cost more to scan than they save.
const MOST_SETS: usize = 512;

/// Answers by singles or by a known unavoidable set where it can, and else by the solver, whose
/// second solutions it remembers. What it has learnt changes its speed, never its answers.
#[derive(Clone)]
pub struct Subsets {
    puzzle: Puzzle,
    pattern: Cells,
    solution: Grid,
    /// The cells of each digit in the solution.
    places: [Cells; 9],
    unavoidable: Vec<Cells>,
    /// How many sets have made way for newer ones.
    replaced: usize,
}

impl Subsets {
    pub fn new(puzzle: Puzzle, solution: &Grid) -> Subsets {
        let mut places = [Cells::NONE; 9];
        for (cell, digit) in solution.filled() {
            places[digit.index()] |= cell.into();
        }
        // Pencilmarks may rule out the rearrangement of a set.
        let unavoidable = if puzzle.has_pencilmarks() { Vec::new() } else { line_swaps(solution) };
        let pattern = puzzle.clues().pattern();
        Subsets { puzzle, pattern, solution: *solution, places, unavoidable, replaced: 0 }
    }

    /// The cells of all the clues.
    pub fn pattern(&self) -> Cells {
        self.pattern
    }

    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The puzzle with only these of its clues.
    pub fn puzzle(&self, clues: Cells) -> Puzzle {
        if self.puzzle.has_pencilmarks() {
            self.puzzle.without(self.pattern - clues)
        } else {
            self.solution.restricted(clues).into()
        }
    }

    pub fn is_valid(&mut self, clues: Cells) -> bool {
        self.missed_set(clues).is_none()
    }

    /// The unavoidable sets that it remembers.
    pub fn known_sets(&self) -> &[Cells] {
        &self.unavoidable
    }

    /// Some unavoidable set without one of `clues`. Which one is up to the solver.
    pub fn missed_set(&mut self, clues: Cells) -> Option<Cells> {
        if let Some(&set) = self.unavoidable.iter().find(|&&set| (set & clues).is_empty()) {
            return Some(set);
        }
        let other = brute::other_solution(&self.puzzle(clues), &self.solution)?;
        Some(difference(&self.solution, &other)).inspect(|&set| self.learn(set))
    }

    /// Whether all solutions of `clues` agree with ours in `cells`. So if `clues | cells` is
    /// valid, whether `cells` can go.
    pub fn imply(&mut self, clues: Cells, cells: Cells) -> bool {
        let refutes = |&set: &Cells| (set & clues).is_empty() && !(set & cells).is_empty();
        self.are_singles(clues, cells)
            || !self.unavoidable.iter().any(refutes)
                && self.solve_through(clues, cells).map(|set| self.learn(set)).is_none()
    }

    /// Some unavoidable set with one of `cells` and none of `clues`, without the remembered sets.
    pub fn find_set_through(&self, clues: Cells, cells: Cells) -> Option<Cells> {
        if self.are_singles(clues, cells) { None } else { self.solve_through(clues, cells) }
    }

    /// Whether the valid puzzle `clues` stays valid without the one in `cell`.
    pub fn is_superfluous(&mut self, clues: Cells, cell: Cell) -> bool {
        self.imply(clues.without(cell), cell.into())
    }

    fn solve_through(&self, clues: Cells, cells: Cells) -> Option<Cells> {
        let other = brute::alternative(&self.puzzle(clues | cells), &self.solution, cells)?;
        Some(difference(&self.solution, &other))
    }

    fn learn(&mut self, set: Cells) {
        if self.unavoidable.len() < MOST_SETS {
            self.unavoidable.push(set);
        } else {
            self.unavoidable[MOST_SETS - 1 - self.replaced % MOST_SETS] = set;
            self.replaced += 1;
        }
    }

    fn are_singles(&self, clues: Cells, cells: Cells) -> bool {
        cells.iter().all(|cell| self.is_single(clues, cell))
    }

    /// Whether `clues` make the blank `cell` a naked or a hidden single.
    fn is_single(&self, clues: Cells, cell: Cell) -> bool {
        let seen = clues & cell.peers();
        if self.places.iter().filter(|&&places| !(places & seen).is_empty()).count() == 8 {
            return true;
        }
        let same = self.places[usize::from(self.solution.0[cell.index()] - 1)] & clues;
        let excluded = same.iter().fold(clues.with(cell), |all, clue| all | clue.peers());
        cell.units().iter().any(|unit| unit.cells().is_subset(excluded))
    }
}
