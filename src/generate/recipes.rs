//! The ways to choose a puzzle's clues from a solution grid.

use super::pencilmarks;
use super::subsets::Subsets;
use crate::grid::{Cell, Cells, Digit, Grid, Puzzle, Symmetry};
use crate::support::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// Every clue.
    Whole,
    /// Random orbits, until the puzzle is valid and has enough clues or the orbits run out.
    Orbits { most_orbits: usize, fewest_clues: usize },
    /// Random cells among those of the lowest digits; it has many solutions.
    FewDigits { clues: usize, digits: u8 },
    /// No clues, only candidates.
    Pencilmarks { fewest_candidates: usize },
    /// The "hardest sudoku formula": sparse clues at every `step`th cell.
    Formula { step: usize },
    /// A puzzle from which any one clue can go.
    Superfluous,
}

/// What a recipe made.
pub struct Made {
    pub puzzle: Puzzle,
    pub is_valid: bool,
}

impl Recipe {
    /// Makes a puzzle of some of the clues that `source` has, unless the attempt fails.
    pub fn attempt(self, source: &mut Subsets, symmetry: Symmetry, rng: &mut Rng) -> Option<Made> {
        let (clues, known_valid) = match self {
            Recipe::Whole => (source.pattern(), false),
            Recipe::Orbits { most_orbits, fewest_clues } => {
                let orbits = random_orbits(source.pattern(), symmetry, rng);
                add_until_valid(source, &orbits[..most_orbits.min(orbits.len())], fewest_clues)
            }
            Recipe::FewDigits { clues, digits } => (few_digits(source, clues, digits, rng), false),
            Recipe::Pencilmarks { fewest_candidates } => {
                let puzzle = pencilmarks::make(source.solution(), fewest_candidates, rng)?;
                return Some(Made { puzzle, is_valid: true });
            }
            Recipe::Formula { step } => (formula(source, step)?, true),
            Recipe::Superfluous => (thin_out(source, symmetry, rng), false),
        };
        Some(Made { puzzle: source.puzzle(clues), is_valid: known_valid || source.is_valid(clues) })
    }
}

/// The orbits of `cells`, each drawn through a uniformly chosen cell of those that are left.
fn random_orbits(cells: Cells, symmetry: Symmetry, rng: &mut Rng) -> Vec<Cells> {
    let mut order = Vec::with_capacity(81);
    order.extend(cells);
    rng.shuffle(&mut order);
    let (mut orbits, mut left) = (Vec::with_capacity(81), cells);
    for cell in order {
        if left.contains(cell) {
            let orbit = symmetry.orbit(cell) & cells;
            orbits.push(orbit);
            left -= orbit;
        }
    }
    orbits
}

/// The shortest run of `orbits` that is valid and has enough clues; else all of them, and false.
fn add_until_valid(source: &mut Subsets, orbits: &[Cells], fewest_clues: usize) -> (Cells, bool) {
    let (mut clues, mut orbits) = (Cells::NONE, orbits.iter());
    // No run can be valid before it meets a missed set, so any such set leads to the same end.
    let mut missed = Cells::ALL;
    loop {
        while (clues & missed).is_empty() || clues.len() < fewest_clues {
            let Some(&orbit) = orbits.next() else { return (clues, false) };
            clues |= orbit;
        }
        let Some(set) = source.missed_set(clues) else { return (clues, true) };
        missed = set;
    }
}

fn few_digits(source: &Subsets, clues: usize, digits: u8, rng: &mut Rng) -> Cells {
    let is_low = |cell: &Cell| source.solution().0[cell.index()] <= digits;
    let mut cells: Vec<Cell> = source.pattern().iter().filter(is_low).collect();
    rng.shuffle(&mut cells);
    cells.into_iter().take(clues).collect()
}

/// Takes each digit at most once in a band or stack, and one clue in a minirow or minicolumn.
fn formula(source: &mut Subsets, step: usize) -> Option<Cells> {
    const FIRST_TRY: usize = 18;
    let solution: Grid = *source.solution();
    let (mut clues, mut crowded, mut by_digit) = (Cells::NONE, !source.pattern(), [Cells::NONE; 9]);
    let shares_chute = |one: Cell, other: Cell| {
        one.row() / 3 == other.row() / 3 || one.column() / 3 == other.column() / 3
    };
    for cap in [2, 3] {
        for cell in (0..81).map(|visit| Cell::from_index(visit * step % 81)) {
            let same = &mut by_digit[solution.get(cell).map(Digit::index)?];
            let is_barred = same.len() >= cap || same.iter().any(|clue| shares_chute(clue, cell));
            if is_barred || crowded.contains(cell) {
                continue;
            }
            let [row, column, block] = cell.units().map(|unit| unit.cells());
            crowded |= block & (row | column);
            (*same, clues) = (same.with(cell), clues.with(cell));
            if clues.len() >= FIRST_TRY && source.is_valid(clues) {
                return Some(clues);
            }
        }
    }
    None
}

/// Removes orbits while every remaining clue stays superfluous. One pass will do, since an
/// orbit that must stay in a puzzle must stay in its subsets.
fn thin_out(source: &mut Subsets, symmetry: Symmetry, rng: &mut Rng) -> Cells {
    let mut clues = source.pattern();
    if !source.is_valid(clues) {
        return clues;
    }
    for orbit in random_orbits(clues, symmetry, rng) {
        let rest = clues - orbit;
        if source.imply(rest, orbit) && rest.iter().all(|cell| source.is_superfluous(rest, cell)) {
            clues = rest;
        }
    }
    clues
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{random_grid, solutions};

    fn attempt(recipe: Recipe, symmetry: Symmetry, item: u64) -> (Option<Made>, Grid) {
        let mut rng = Rng::stream(4, item);
        let solution = random_grid(&mut rng);
        (
            recipe.attempt(&mut Subsets::new(solution.into(), &solution), symmetry, &mut rng),
            solution,
        )
    }

    #[test]
    fn orbits_are_added_until_the_puzzle_is_valid_and_no_longer() {
        for (item, symmetry) in (0..).zip(Symmetry::all().chain([Symmetry::NONE])) {
            let orbits = |most_orbits| Recipe::Orbits { most_orbits, fewest_clues: 16 };
            let (made, solution) = attempt(orbits(81), symmetry, item);
            let puzzle = made.unwrap().puzzle;
            assert_eq!(solutions(&puzzle, 2), [solution]);
            assert!(symmetry.motions().iter().all(|motion| motion.keeps(puzzle.clues().pattern())));
            let used = symmetry.orbits(puzzle.clues().pattern()).count();
            let shorter = attempt(orbits(used - 1), symmetry, item).0.unwrap();
            assert_eq!((solutions(&shorter.puzzle, 2).len(), shorter.is_valid), (2, false));
        }
    }

    #[test]
    fn any_one_clue_of_a_superfluous_puzzle_can_go() {
        let (made, solution) = attempt(Recipe::Superfluous, Symmetry::NONE, 0);
        let puzzle = made.unwrap().puzzle;
        assert!(puzzle.clues().count() < 42);
        for cell in puzzle.clues().pattern() {
            assert_eq!(solutions(&puzzle.without(cell.into()), 2), [solution]);
        }
    }
}
