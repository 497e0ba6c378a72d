//! Properties of whole searches, and the boards that the tests of the parts work on.

use super::solver::{Ending, Mode, Solver};
use super::*;
use crate::grid::samples::{grid, solutions};
use crate::grid::{Cell, Cells, Grid, Puzzle};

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

/// The sets of one or two cells that are backdoors, each tried by a probe of its own.
fn plain_backdoors(stalled: &Board, solution: &Grid, order: &Order) -> Vec<Cells> {
    let opens = |set: &Cells| {
        let mut board = stalled.clone();
        set.iter().for_each(|cell| board.place(cell, solution.get(cell).unwrap()));
        probe(board, order).0 == Ending::Solved
    };
    let cells = stalled.unsolved();
    let singles: Vec<Cells> = cells.iter().map(Cells::from).filter(opens).collect();
    let pairs = |first: Cell| {
        cells
            .iter()
            .filter(move |&second| second > first)
            .map(move |second| Cells::from(first).with(second))
    };
    if singles.is_empty() { cells.iter().flat_map(pairs).filter(opens).collect() } else { singles }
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
            let (_, stalled) = probe(Board::new(&puzzle), &order);
            let found = backdoors(&puzzle, &solution, &order, &order, &Settings::default());
            let wanted = if found.size > 2 { &[][..] } else { &found.sets };
            assert_eq!(plain_backdoors(&stalled, &solution, &order), wanted);
            sizes.push(found.size);
        }
    }
    assert!((0..=2).all(|size| sizes.contains(&size)));
}
