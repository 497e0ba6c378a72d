//! Every level of this processor against the plain definitions.

use std::sync::LazyLock;

use super::plain::Board;
use super::*;
use crate::grid::samples::{grid, random_puzzle, solutions};
use crate::grid::{Cells, Digit, Digits};
use crate::lang::Classification::{Braid, BxB, BxBB, Depth};
use crate::support::rng::Rng;

/// Puzzles of depth 2, to which SHC 6.2 gives a BxB of 1 to 5.
const DEPTH_2: [&str; 5] = [
    "..5.48...8....6.7.6...7...5..4.9.......8......6..57..8....8..4.7..4...92.59...6.1",
    ".6..9..7.8..5.7...9..46......7......5....46.964..89........5..4....7.386.8...61..",
    "..7..65....9..84.6.8.5......9685...44..9.76..75..64.......7.1.9.....9.....4...3..",
    ".47.96.8.5....8...68.54.9...9.85....4..9.76..75..64.......7.2.......9..4......3..",
    ".47.96...9....84...8.5......9685....4....76..75..64.9..6..7.1..........5......3..",
];

/// Pencilmarks to which SHC 6.2 gives depth 3 and a BxBB of 1. The tridagon is in boxes 1, 2, 4, 5.
const DEPTH_3: &str = "
    123   4     7      123    9       68     5     123    68
    5     123   89     7      123     68     234   1239   469
    6     89    123    5      4       123    7     1239   38
    123   569   46     89     567     123    1236  78     12347
    48    123   29     469    123     47     12346 58     13457
    7     56    1238   123    68      45     9     346    123
    89    1237  1235   468    23567   12357  12348 2467   123459
    1234  13678 356    12348  12357   12459  23468 345679 123579
    12349 2378  123456 123468 1235678 134579 12368 234679 2359";

/// Random minimal puzzles, each also with a clue turned into pencilmarks, and their solutions.
static ORDINARY: LazyLock<Vec<(Puzzle, Grid)>> = LazyLock::new(|| {
    let both = |item| {
        let (clues, solution) = random_puzzle(&mut Rng::stream(11, item));
        let puzzle = Puzzle::from(clues);
        let loosened = clues.filled().zip(Digit::all().cycle()).map(|((cell, clue), other)| {
            puzzle.with_own(cell, [clue, other].into_iter().collect())
        });
        let mut valid = loosened.filter(|it| it.has_pencilmarks() && solutions(it, 2).len() == 1);
        let marked = valid.next();
        [Some(puzzle), marked].into_iter().flatten().map(move |puzzle| (puzzle, solution))
    };
    (0..24).flat_map(both).collect()
});

fn depth_3() -> Puzzle {
    let digits = |cell: &str| cell.bytes().filter_map(|byte| Digit::new(byte - b'0')).collect();
    let sets: Vec<Digits> = DEPTH_3.split_whitespace().map(digits).collect();
    Puzzle::from_own_sets(sets.try_into().unwrap())
}

fn depth_2() -> [Puzzle; 5] {
    DEPTH_2.map(|text| grid(text).into())
}

fn solved(puzzle: Puzzle) -> (Puzzle, Grid) {
    let solution = solutions(&puzzle, 1)[0];
    (puzzle, solution)
}

fn plain_value(class: Classification, (puzzle, solution): &(Puzzle, Grid), limit: u32) -> u32 {
    let solves = |&value: &u32| {
        Board::new(puzzle).apply(Rules::of(class, value), solution).unwrap().placed == Cells::ALL
    };
    (0..=limit).find(solves).unwrap_or(limit + 1)
}

fn assert_levels_agree(class: Classification, sample: &(Puzzle, Grid), limit: u32) -> u32 {
    let (expected, (puzzle, solution)) = (plain_value(class, sample, limit), sample);
    let levels = crate::support::cpu::levels().map(|(_, level)| level);
    for level in levels {
        let value = classify_at(level, class, puzzle, solution, Some(limit));
        assert_eq!(value, Some(expected), "{level:?} {class:?} {puzzle:?}");
    }
    expected
}

#[test]
fn depth_and_b_follow_the_definitions() {
    let mut values = Vec::new();
    for sample in &*ORDINARY {
        assert_levels_agree(Depth, sample, 1);
        values.push(assert_levels_agree(Braid, sample, 4));
    }
    assert!((0..=4).all(|value| values.contains(&value)), "{values:?}");
    assert!(ORDINARY.iter().any(|(puzzle, _)| puzzle.has_pencilmarks()));
}

#[test]
fn nested_trials_follow_the_definitions() {
    for (bxb, sample) in (1..=3).zip(depth_2().map(solved)) {
        assert_eq!(assert_levels_agree(Depth, &sample, 2), 2);
        assert_eq!(assert_levels_agree(BxB, &sample, 2), bxb);
    }
}

#[test]
fn shuffled_copies_of_deep_puzzles_get_the_values_of_another_program() {
    let rng = &mut Rng::stream(12, 0);
    let mut shuffled_values = |puzzle: &Puzzle| {
        let (puzzle, solution) = solved(rng.transform().apply_to_puzzle(puzzle));
        [Depth, Braid, BxB, BxBB].map(|class| classify(class, &puzzle, &solution, None))
    };
    for (bxb, puzzle) in (1..).zip(depth_2()) {
        assert_eq!(shuffled_values(&puzzle), [Some(2), None, Some(bxb), Some(0)]);
    }
    assert_eq!(shuffled_values(&depth_3()), [Some(3), None, None, Some(1)]);
}

#[test]
fn a_value_beyond_the_limit_is_one_more_than_the_limit() {
    let (bxb_3, deepest) = (solved(grid(DEPTH_2[2]).into()), solved(depth_3()));
    let limited = |class, (puzzle, solution): &(Puzzle, Grid), limit| {
        classify(class, puzzle, solution, Some(limit)).unwrap()
    };
    assert_eq!([0, 1, 2, 3, 4].map(|limit| limited(BxB, &bxb_3, limit)), [1, 2, 3, 3, 3]);
    assert_eq!([0, 2, 9].map(|limit| limited(Depth, &deepest, limit)), [1, 3, 3]);
    assert_eq!([0, 50].map(|limit| limited(BxB, &deepest, limit)), [1, 51]);
}

#[test]
fn tridagons_follow_the_definition() {
    let rng = &mut Rng::stream(13, 0);
    let deep = depth_2().map(|puzzle| rng.transform().apply_to_puzzle(&puzzle));
    // With clues missing, most puzzles have tridagons, with many guardians.
    let sparse = ORDINARY
        .iter()
        .take(12)
        .map(|(puzzle, _)| puzzle.without(puzzle.clues().pattern().iter().step_by(3).collect()));
    let mut counts = Vec::new();
    for puzzle in deep.into_iter().chain(sparse) {
        counts.push(tridagon(&puzzle));
        assert_eq!(counts.last(), Some(&Board::new(&puzzle).fewest_guardians().unwrap_or(0)));
    }
    assert_eq!(counts[..5], [0, 2, 1, 1, 1]);
    assert!(counts.iter().any(|&count| count > 9));
}

#[test]
fn the_expansion_adds_just_the_singles() {
    for (puzzle, solution) in &*ORDINARY {
        let (expanded, board) = (singles_expansion(puzzle), Board::new(puzzle));
        assert_eq!(*expanded.clues(), solution.restricted(board.placed));
        assert_eq!(expanded.candidates(), board.candidates);
    }
}

#[test]
fn a_puzzle_that_singles_contradict_is_not_expanded() {
    let puzzle = Puzzle::from(grid(&format!("{:.<81}", "1234567...........9..........9")));
    let clash = puzzle.with_own(Cell::at(0, 8), Digit::from_index(0).into());
    assert_eq!(singles_expansion(&puzzle), puzzle);
    assert_eq!(singles_expansion(&clash), clash);
}
