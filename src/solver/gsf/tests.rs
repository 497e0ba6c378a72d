//! Properties of whole searches, and the boards that the tests of the parts work on.

use super::solver::{Ending, Mode, Solver};
use super::*;
use crate::grid::samples::{grid, solutions};
use crate::grid::{Cells, Grid, Puzzle};

/// Valid puzzles, from easy ones to those that need guesses, each with its solution.
pub fn puzzles() -> Vec<(Puzzle, Grid)> {
    let puzzles =
        include_str!("../../../tests/golden/valid.txt").lines().map(|line| grid(line).into());
    puzzles.map(|puzzle| (Puzzle::clone(&puzzle), solutions(&puzzle, 1)[0])).collect()
}

pub fn order(text: &str) -> Order {
    Order::parse(text, Flags::default()).unwrap()
}

/// How a probe ends, and on what board.
pub fn probe(board: Board, order: &Order) -> (Ending, Board) {
    let (settings, listener) = (Settings::default(), &mut ());
    let mut solver = Solver::<false>::new(board, order, &settings, listener);
    (solver.propagate(order, Mode::Probe).ending, solver.board)
}

/// The boards on which an order stalls.
pub fn stalled_boards(text: &str) -> Vec<Board> {
    let probes = puzzles().into_iter().map(|(puzzle, _)| probe(Board::new(&puzzle), &order(text)));
    probes.filter(|(ending, _)| *ending == Ending::Stalled).map(|(_, board)| board).collect()
}

/// Collects the moves of a search.
#[derive(Default)]
struct Steps(Vec<(Technique, Move)>);

impl Observer for Steps {
    const TRACES: bool = true;

    fn event(&mut self, event: Event<'_>) {
        if let EventKind::Step { batches, .. } = event.kind {
            for batch in batches {
                self.0.extend(batch.moves.iter().map(|&cut| (batch.technique, cut)));
            }
        }
    }
}

fn steps(puzzle: &Puzzle, order: &Order, verbosity: u32) -> Vec<(Technique, Move)> {
    let mut steps = Steps::default();
    solve(puzzle, order, &Settings { verbosity, ..Settings::default() }, &mut steps);
    steps.0
}

#[test]
fn no_technique_removes_a_true_candidate() {
    let mut used = Vec::new();
    for (puzzle, solution) in puzzles() {
        for text in ["FB", "FNT", "FH", "FNW", "FNX", "FNY", "FNK", "FNO", "{[B]FNBTHWXYKO}"] {
            for (technique, cut) in steps(&puzzle, &order(text), 1) {
                let digit = solution.get(cut.cell).unwrap();
                assert!(cut.kept().contains(digit), "{text} on {:?}: {cut:?}", puzzle.clues());
                used.push(technique.symbol());
            }
        }
    }
    assert!(b"FNBTHWXYKO".iter().all(|symbol| used.contains(symbol)));
}

/// `-v2` takes the explained graphs and the plain trials, and `-v` the compact and parallel ones.
#[test]
fn compact_chains_make_the_moves_of_the_explained_ones() {
    let orders = ["FNBTHWXYKOG", "FNXG", "FNYG", "FN{XYK}", "{FN}{[B]BXY}"].map(order);
    for (at, (puzzle, _)) in puzzles().iter().enumerate() {
        for order in [&orders[0], &orders[1 + at % 4]] {
            let text = order.text();
            assert_eq!(steps(puzzle, order, 1), steps(puzzle, order, 2), "{text} on {puzzle:?}");
        }
    }
}

#[test]
fn a_digit_with_very_many_cells_gets_the_same_moves() {
    let mut moves = 0;
    for (puzzle, _) in puzzles().iter().step_by(5) {
        let ones = puzzle.clues().filled().filter(|(_, digit)| digit.value() == 1);
        let sparse = puzzle.without(ones.map(|(cell, _)| cell).collect());
        let explained = steps(&sparse, &order("XFNG"), 2);
        assert_eq!(steps(&sparse, &order("XFNG"), 1), explained);
        moves += explained.iter().filter(|(technique, _)| *technique == Technique::XCycle).count();
    }
    assert!(moves > 0);
}

#[test]
fn tracing_changes_no_counter() {
    let order = order("FNBTHWXYKOG");
    for (puzzle, solution) in puzzles() {
        let first_clue = puzzle.clues().pattern().first().unwrap();
        assert_eq!(solve(&puzzle, &order, &Settings::default(), &mut ()).solution, Some(solution));
        // With a clue less, Y first assumes uniqueness and then finds that it was wrong to.
        for puzzle in [puzzle.without(first_clue.into()), puzzle] {
            let settings = Settings { verbosity: 1, unique: true, ..Settings::default() };
            let untraced = solve(&puzzle, &order, &settings, &mut ());
            let traced = solve(&puzzle, &order, &settings, &mut Steps::default());
            assert_eq!((untraced.status, untraced.counters), (traced.status, traced.counters));
        }
    }
}

#[test]
fn deferred_moves_never_give_a_false_solution() {
    let order = Order::parse("FNG", Flags { batch: true, ..Flags::default() }).unwrap();
    for (puzzle, solution) in puzzles() {
        let outcome =
            solve(&puzzle, &order, &Settings { unique: true, ..Settings::default() }, &mut ());
        assert_eq!((outcome.status, outcome.solution), (Status::Solved, Some(solution)));
    }
}

/// The backdoors of `missing` more cells from `later`, in order, each tried by a probe of its own.
fn plain_backdoors(
    board: &Board,
    solution: &Grid,
    order: &Order,
    mut later: Cells,
    missing: i32,
) -> Vec<Cells> {
    if missing == 0 {
        return Vec::from_iter(
            (probe(board.clone(), order).0 == Ending::Solved).then_some(Cells::NONE),
        );
    }
    let mut sets = Vec::new();
    for cell in later {
        later = later.without(cell);
        let mut board = board.clone();
        board.place(cell, solution.get(cell).unwrap());
        let rests = plain_backdoors(&board, solution, order, later, missing - 1);
        sets.extend(rests.into_iter().map(|rest| rest.with(cell)));
    }
    sets
}

/// Compares the backdoors with the plain ones, up to a size, and gives theirs.
fn check_backdoors(puzzle: &Puzzle, solution: &Grid, order: &Order, largest: i32) -> i32 {
    let (_, stalled) = probe(Board::new(puzzle), order);
    let found = backdoors(puzzle, solution, [order; 2], &Settings::default(), None).unwrap();
    for size in 1..=found.size.min(largest) {
        let wanted = if size == found.size { &found.sets[..] } else { &[] };
        assert_eq!(plain_backdoors(&stalled, solution, order, stalled.unsolved(), size), wanted);
    }
    assert_eq!(found.size == 0, stalled.unsolved().is_empty());
    found.size
}

#[test]
fn backdoors_are_those_of_separate_probes() {
    let mut sizes = Vec::new();
    for order in ["FNG", "FNBTHWXYKOG"].map(order) {
        // Some with a clue less, and so with several solutions.
        let loosened = puzzles().into_iter().step_by(9).map(|(puzzle, solution)| {
            (puzzle.without(puzzle.clues().pattern().iter().take(1).collect()), solution)
        });
        for (puzzle, solution) in puzzles().into_iter().chain(loosened) {
            sizes.push(check_backdoors(&puzzle, &solution, &order, 2));
        }
    }
    assert!((0..=2).all(|size| sizes.contains(&size)));
}

/// A full grid less three digits has few cells, but many unavoidable sets.
#[test]
fn unavoidable_sets_prune_no_backdoor() {
    let mut sizes = Vec::new();
    for (number, (_, solution)) in puzzles().into_iter().take(8).enumerate() {
        let kept = solution.filled().filter(|(_, digit)| digit.index() % 3 != number % 3);
        let puzzle = solution.restricted(kept.map(|(cell, _)| cell).collect()).into();
        sizes.push(check_backdoors(&puzzle, &solution, &order(["FG", "FNG"][number % 2]), 4));
    }
    assert!(sizes.contains(&3) && sizes.contains(&4), "{sizes:?}");
}

#[test]
fn the_budget_binds_only_a_puzzle_with_several_solutions() {
    let (order, settings) = (order("FG"), Settings::default());
    let stalls =
        |(puzzle, _): &(Puzzle, Grid)| probe(Board::new(puzzle), &order).0 == Ending::Stalled;
    let (valid, solution) = puzzles().into_iter().find(stalls).unwrap();
    let loose = valid.without(valid.clues().pattern().iter().take(3).collect());
    let find = |puzzle, budget| backdoors(puzzle, &solution, [&order; 2], &settings, budget);
    assert_eq!(find(&valid, Some(1)), find(&valid, None));
    assert_eq!(find(&loose, Some(1)), Err(OverBudget));
    assert_eq!(find(&loose, Some(BACKDOOR_BUDGET)), find(&loose, None));
}
