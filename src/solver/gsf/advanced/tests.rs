//! These techniques within whole searches.

use crate::grid::samples::random_puzzle;
use crate::grid::{Cell, Digits, Grid, Puzzle};
use crate::lang::Counter;
use crate::solver::gsf::{Flags, Observer, Optimal, Order, Outcome, Settings, Status, solve};
use crate::support::rng::Rng;

const BATCH: Flags = Flags { assume: false, batch: true, single_move: false };

/// At `-v3` every run goes through the engine.
struct Traced;

impl Observer for Traced {
    const TRACES: bool = true;
}

fn solve_with(puzzle: &Puzzle, order: &str, flags: Flags, settings: &Settings) -> Outcome {
    solve(puzzle, &Order::parse(order, flags).unwrap(), settings, &mut ())
}

/// Puzzles that singles do not solve.
fn puzzles(seed: u64, count: usize) -> impl Iterator<Item = (Puzzle, Grid)> {
    let all = (0..).map(move |number| random_puzzle(&mut Rng::stream(seed, number)));
    let stalls = |puzzle: &Puzzle| {
        solve_with(puzzle, "FN", BATCH, &Settings::default()).status == Status::NoSolution
    };
    all.map(|(clues, solution)| (clues.into(), solution)).filter(move |p| stalls(&p.0)).take(count)
}

#[track_caller]
fn assert_lanes_agree(puzzle: &Puzzle, order: &str, settings: &Settings) {
    let parsed = Order::parse(order, BATCH).unwrap();
    let settings = Settings { keep_log: true, ..settings.clone() };
    let lanes = solve(puzzle, &parsed, &settings, &mut ());
    let plain = solve(puzzle, &parsed, &Settings { verbosity: 3, ..settings }, &mut Traced);
    assert!(plain.counters.get(Counter::PROPOSITIONS) > 0, "{order} made no run on {puzzle:?}");
    assert_eq!(
        (lanes.status, lanes.counters, lanes.figures),
        (plain.status, plain.counters, plain.figures),
        "{order} on {puzzle:?}"
    );
}

const INNER_ORDERS: [&str; 5] = ["{FN}", "FN", "{FN}B", "{FN}{T2H2}", "{FN}B{T2H2}"];

#[test]
fn runs_in_lanes_count_as_the_engine_does() {
    let least = Settings { optimal: Optimal::Size, eliminations_only: true, ..Settings::default() };
    for (puzzle, _) in puzzles(53, 6) {
        for inner in INNER_ORDERS {
            assert_lanes_agree(&puzzle, &format!("{{FN}}P*({inner})"), &Settings::default());
            assert_lanes_agree(&puzzle, &format!("{{FN}}P({inner})"), &least);
        }
    }
}

#[test]
fn nested_runs_in_lanes_count_as_the_engine_does() {
    for ((puzzle, _), inner) in puzzles(54, 5).zip(INNER_ORDERS) {
        for test_bits in [0, Settings::NO_MEMORY, Settings::SKIP_EARLIER] {
            let settings = Settings { test_bits, eliminations_only: true, ..Settings::default() };
            assert_lanes_agree(&puzzle, &format!("{{FN}}P1.2.2({inner})"), &settings);
        }
    }
}

/// With tight own sets a removal places a digit, and the order of removals can matter.
#[test]
fn lanes_follow_pencilmarks_and_forced_cells() {
    for (number, (puzzle, _)) in puzzles(55, 6).enumerate() {
        let mut own = puzzle.candidates();
        for cell in Cell::all().filter(|cell| cell.index() % 6 == number) {
            let spare = (!own[cell.index()]).first().filter(|_| puzzle.clues().get(cell).is_none());
            own[cell.index()] |= spare.map_or(Digits::NONE, Digits::from);
        }
        let marked = Puzzle::from_own_sets(own);
        for inner in INNER_ORDERS {
            assert_lanes_agree(&marked, &format!("P({inner})FN"), &Settings::default());
        }
    }
}

#[test]
fn no_technique_loses_the_solution() {
    for (puzzle, solution) in puzzles(56, 6) {
        for order in ["FNP*G", "FNZ4.3G", "FNtG", "FNt(FNB)G", "FNbG"] {
            for flags in [Flags::default(), BATCH] {
                let outcome = solve_with(&puzzle, order, flags, &Settings::default());
                assert_eq!(outcome.solution, Some(solution), "{order} on {puzzle:?}");
            }
        }
    }
}
