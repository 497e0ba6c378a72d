//! Every level of this processor against plain backtracking.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fearless_simd::Level;

use super::*;
use crate::grid::samples::{self, grid, random_puzzle};
use crate::grid::{Cell, Digit, Digits, Symmetry, Unit};
use crate::support::rng::Rng;

/// Three digits have two cells between them in one box.
const SPARSE_AND_UNSOLVABLE: [&str; 2] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    "...............9........72....84.26........7........9.5.................79...2...",
];

/// Puzzles with more solutions than this are left out of the samples.
const MOST: usize = 60;

/// Minimal puzzles with their solutions.
static MINIMAL: LazyLock<Vec<(Grid, Grid)>> =
    LazyLock::new(|| (0..16).map(|item| random_puzzle(&mut Rng::stream(4, item))).collect());

/// Puzzles of every kind, each with all of its solutions.
static SAMPLES: LazyLock<Vec<(Puzzle, BTreeSet<Grid>)>> = LazyLock::new(|| {
    let rng = &mut Rng::stream(5, 0);
    let puzzles = MINIMAL.iter().flat_map(|(clues, solution)| variations(clues, solution, rng));
    let solved = puzzles.map(|puzzle| {
        let solutions = BTreeSet::from_iter(samples::solutions(&puzzle, MOST + 1));
        (puzzle, solutions)
    });
    solved.filter(|(_, solutions)| solutions.len() <= MOST).collect()
});

fn levels() -> impl Iterator<Item = Level> {
    crate::support::cpu::levels().map(|(_, level)| level)
}

fn any_of(cells: Cells, rng: &mut Rng) -> Cell {
    cells.iter().nth(rng.below(cells.len())).unwrap()
}

fn any_digit(rng: &mut Rng) -> Digit {
    Digit::from_index(rng.below(9))
}

/// The puzzle, its solution, and versions with a clue less, a stray clue, or pencilmarks.
fn variations(clues: &Grid, solution: &Grid, rng: &mut Rng) -> Vec<Puzzle> {
    let puzzle = Puzzle::from(*clues);
    let mut all = vec![puzzle.clone(), (*solution).into()];
    for _ in 0..4 {
        let looser = puzzle.without(any_of(clues.pattern(), rng).into());
        let mut own = looser.own_sets();
        for _ in 0..20 {
            own[any_of(!clues.pattern(), rng).index()] -= any_digit(rng).into();
        }
        all.push(Puzzle::from_own_sets(own));
        all.push(puzzle.with_own(any_of(!clues.pattern(), rng), any_digit(rng).into()));
        all.push(Puzzle::from(*solution).with_own(any_of(Cells::ALL, rng), any_digit(rng).into()));
        all.push(looser);
    }
    all.push(puzzle.with_own(any_of(Cells::ALL, rng), Digits::NONE));
    all
}

fn search_all(level: Level, puzzle: &Puzzle) -> Vec<Grid> {
    let mut search = Search::new(Candidates::of_puzzle(level, puzzle));
    std::iter::from_fn(|| search.next_solution(level)).map(|found| found.to_grid(level)).collect()
}

fn is_unique(clues: &Grid) -> bool {
    samples::solutions(&(*clues).into(), 2).len() == 1
}

#[test]
fn the_samples_cover_every_verdict_with_and_without_pencilmarks() {
    let kind = |(puzzle, all): &(Puzzle, BTreeSet<_>)| (puzzle.has_pencilmarks(), all.len().min(2));
    assert_eq!(SAMPLES.iter().map(kind).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn every_level_finds_each_solution_once_and_in_the_same_order() {
    for (puzzle, expected) in &*SAMPLES {
        let found = search_all(level(), puzzle);
        assert_eq!(found.len(), expected.len(), "{puzzle:?}");
        assert_eq!(&BTreeSet::from_iter(found.clone()), expected, "{puzzle:?}");
        for level in levels() {
            assert_eq!(search_all(level, puzzle), found, "{level:?} {puzzle:?}");
        }
    }
}

#[test]
fn a_batch_of_any_size_gets_the_verdicts_of_its_puzzles() {
    let puzzles: Vec<&Puzzle> = SAMPLES.iter().map(|(puzzle, _)| puzzle).collect();
    let expected: Vec<Verdict> = puzzles.iter().map(|puzzle| verdict(puzzle)).collect();
    for (verdict, (_, all)) in expected.iter().zip(&*SAMPLES) {
        match verdict {
            Verdict::None => assert!(all.is_empty()),
            Verdict::One(only) => assert!(all.len() == 1 && all.contains(only)),
            Verdict::Many(one) => assert!(all.len() > 1 && all.contains(one)),
        }
    }
    for level in levels() {
        assert_eq!(bulk::verdicts(level, &[]), []);
        for size in [1, 5, 17, puzzles.len()] {
            let found = puzzles.chunks(size).flat_map(|batch| bulk::verdicts(level, batch));
            assert_eq!(found.collect::<Vec<_>>(), expected, "{level:?} in batches of {size}");
        }
    }
}

#[test]
fn a_count_stops_at_its_limit() {
    for (puzzle, all) in &*SAMPLES {
        for limit in [0, 1, 3, u64::MAX] {
            assert_eq!(count(puzzle, limit), limit.min(all.len() as u64));
        }
    }
    assert_eq!(count(&Grid::EMPTY.into(), 20_000), 20_000);
}

#[test]
fn the_counter_agrees_with_the_search_at_every_level_whole_and_in_parts() {
    let loose = MINIMAL.iter().take(6).map(|(clues, _)| {
        let puzzle = Puzzle::from(*clues).without(clues.pattern().iter().take(3).collect());
        (search_all(level(), &puzzle).len(), puzzle)
    });
    let few = SAMPLES.iter().step_by(3).map(|(puzzle, all)| (all.len(), puzzle.clone()));
    let samples: Vec<(usize, Puzzle)> = loose.chain(few).collect();
    assert!(samples.iter().any(|&(count, _)| count > 1000));
    for level in levels() {
        // One cache serves all puzzles.
        let mut counter = Counter::new();
        for (expected, puzzle) in &samples {
            let (start, expected) = (Candidates::of_puzzle(level, puzzle), *expected as u64);
            assert_eq!(counter.count(level, &start, expected / 2), expected / 2);
            assert_eq!(counter.count(level, &start, u64::MAX), expected, "{level:?} {puzzle:?}");
        }
    }
    for (expected, puzzle) in &samples[..8] {
        let (start, expected) = (Candidates::of_puzzle(level(), puzzle), *expected as u64);
        let in_parts = |limit| count::count_in_parts(level(), start, limit, &ThreadBudget::new(3));
        assert_eq!([expected / 2, u64::MAX].map(in_parts), [expected / 2, expected]);
    }
}

#[test]
fn the_counter_gets_out_of_a_sparse_grid_with_no_solution() {
    for text in SPARSE_AND_UNSOLVABLE {
        let start = Candidates::of_grid(level(), &grid(text));
        assert_eq!(Counter::new().count(level(), &start, u64::MAX), 0);
    }
}

#[test]
fn paired_candidates_have_one_alternative_in_their_cell_or_a_unit() {
    for (level, (clues, _)) in Vec::from_iter(levels()).into_iter().cycle().zip(&*MINIMAL) {
        let start = Candidates::of_grid(level, clues);
        let grid = fearless_simd::dispatch!(level, simd => apply_singles(simd, &start)).unwrap();
        let found = fearless_simd::dispatch!(level, simd => paired(simd, &grid));
        for cell in Cell::all() {
            let is_paired = |&digit: &Digit| {
                let places = |unit: &Unit| {
                    unit.cells().iter().filter(|&it| grid.digits(it).contains(digit)).count()
                };
                grid.digits(cell).len() == 2 || cell.units().iter().any(|unit| places(unit) == 2)
            };
            assert_eq!(found.digits(cell), grid.digits(cell).iter().filter(is_paired).collect());
        }
    }
}

#[test]
fn clause_learning_agrees_with_backtracking() {
    for (puzzle, all) in SAMPLES.iter().step_by(3) {
        match sat::solve(&Candidates::of_puzzle(level(), puzzle)) {
            Some(found) => assert!(all.contains(&found.to_grid(level())), "{puzzle:?}"),
            None => assert!(all.is_empty(), "{puzzle:?}"),
        }
    }
}

#[test]
fn a_search_that_asks_the_sat_solver_misses_no_solution() {
    for (puzzle, all) in SAMPLES.iter().filter(|(_, all)| all.len() < 20) {
        let mut search = Search::new(Candidates::of_puzzle(level(), puzzle));
        let found = std::iter::from_fn(|| {
            search.fruitless = search::GUESSES_BEFORE_SAT;
            search.next_solution(level()).map(|found| found.to_grid(level()))
        });
        assert_eq!(&found.collect::<BTreeSet<_>>(), all);
    }
}

#[test]
fn sparse_unsolvable_puzzles_get_a_verdict_however_they_are_shuffled() {
    let rng = &mut Rng::stream(6, 0);
    let texts = SPARSE_AND_UNSOLVABLE.repeat(3);
    let puzzles: Vec<Puzzle> =
        texts.iter().map(|text| rng.transform().apply(&grid(text)).into()).collect();
    assert_eq!(verdicts(&Vec::from_iter(&puzzles)), [Verdict::None; 6]);
}

#[test]
fn an_alternative_differs_in_the_blanked_cells_and_keeps_the_other_clues() {
    let rng = &mut Rng::stream(7, 0);
    for (clues, solution) in MINIMAL.iter().cycle().take(100) {
        let spare: Cells = (0..15).map(|_| any_of(Cells::ALL, rng)).collect();
        let pattern = clues.pattern() | spare;
        let blanked: Cells = (0..=rng.below(4)).map(|_| any_of(pattern, rng)).collect();
        let (puzzle, rest) = (solution.restricted(pattern), solution.restricted(pattern - blanked));
        let found = alternative(&puzzle.into(), solution, blanked);
        assert_eq!(found.is_none(), is_unique(&rest));
        if let Some(other) = found {
            assert_eq!((other.count(), other.clash()), (81, None));
            assert_eq!(other.restricted(pattern - blanked), rest);
            assert_ne!(other.restricted(blanked), solution.restricted(blanked));
        }
    }
}

#[test]
fn every_level_tells_minimal_puzzles_from_others() {
    let rng = &mut Rng::stream(8, 0);
    for (clues, solution) in &*MINIMAL {
        let more = solution.restricted(clues.pattern().with(any_of(!clues.pattern(), rng)));
        let fewer = |count| solution.restricted(clues.pattern().iter().take(count).collect());
        for level in levels() {
            let minimality = |clues: &Grid| minimal::minimality(level, clues, solution);
            assert_eq!(minimality(clues), Minimality::Minimal);
            assert_eq!(minimality(&more), Minimality::Not);
            assert_eq!(minimality(solution), Minimality::Not);
            assert_eq!(minimality(&fewer(15)), Minimality::Not);
            assert_eq!(minimality(&fewer(16)), Minimality::Minimal);
            // The full first band has spare clues, but the puzzle has several solutions.
            let band = solution.restricted(Cell::all().take(27).collect());
            assert_eq!(minimality(&band), Minimality::Minimal);
        }
    }
}

#[test]
fn a_puzzle_that_needs_every_orbit_is_minimal_or_symmetric() {
    for (symmetry, (_, solution)) in Symmetry::all().zip(&*MINIMAL) {
        let mut orbits: Vec<Cells> = symmetry.orbits(Cells::ALL).collect();
        Rng::stream(9, 0).shuffle(&mut orbits);
        let suffices = |pattern| is_unique(&solution.restricted(pattern));
        let drop =
            |pattern, orbit| if suffices(pattern - orbit) { pattern - orbit } else { pattern };
        let pattern = orbits.into_iter().fold(Cells::ALL, drop);
        let has_spare = pattern.iter().any(|cell| suffices(pattern.without(cell)));
        let expected = if has_spare { Minimality::Symmetric } else { Minimality::Minimal };
        assert_eq!(minimality(&solution.restricted(pattern), solution), expected);
    }
}

#[test]
fn a_position_splits_its_solutions_between_assume_and_forbid() {
    let rng = &mut Rng::stream(10, 0);
    let as_set = |grid| Candidates::of_grid(level(), grid);
    for (puzzle, all) in &*SAMPLES {
        let (cell, digit) = (any_of(Cells::ALL, rng), any_digit(rng));
        let position = Position::new(puzzle);
        let assumed = position.and_then(|position| position.assume(cell, digit));
        let forbidden = position.and_then(|position| position.forbid(cell, digit));
        for (position, holds) in [(assumed, true), (forbidden, false)] {
            let left = all.iter().filter(|grid| (grid.get(cell) == Some(digit)) == holds);
            let left: Vec<Candidates> = left.map(as_set).collect();
            match position.map_or(Solutions::None, |it| it.two_solutions(&Candidates::NONE)) {
                Solutions::None => assert_eq!(left, []),
                Solutions::One(only) => assert_eq!(left, [only]),
                Solutions::Many(shared) => {
                    let sharing = left.iter().filter(|&&solution| solution & shared == shared);
                    assert!(sharing.count() >= 2);
                }
            }
        }
    }
}
