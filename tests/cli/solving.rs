//! Solutions, counts and minimality through the binary, at every vector level.

use std::collections::BTreeSet;

use crate::common::{EASY, EASY_SOLUTION, Ran, command, finish, output, run, simd_levels};

/// Parts of `EASY_SOLUTION`, each with the number of its solutions.
const AMBIGUOUS: [(&str, usize); 3] = [
    ("52..1...978.....2..9....8....91..6......6.9....8.37....4...95......24378..635.49.", 16),
    ("5.3.16..97...9.12.6.14.2.35...1....7...2..9.3...9....43.......1.1.6.437......1...", 1160),
    (".2.8....9....9......1...8.5...1..68..5726..1....937...34..8.5..91.6..3.8...3.1..2", 9),
];

/// In each, three digits have two cells between them in one box, which singles never see.
const SPARSE_AND_UNSOLVABLE: [&str; 2] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    "...............9........72....84.26........7........9.5.................79...2...",
];

fn run_at(level: &str, args: &[&str], stdin: &str) -> Ran {
    finish(command(args).env("SUDOKU_SIMD", level), stdin)
}

/// `grid` with its digits and its bands rotated: as hard, but another puzzle.
fn disguised(grid: &str, turn: usize) -> String {
    let rotate = |digit: u32| char::from_digit((digit + turn as u32) % 9 + 1, 10).unwrap();
    let cells = grid.chars().cycle().skip(turn / 9 % 3 * 27).take(81);
    cells.map(|cell| cell.to_digit(10).map_or(cell, rotate)).collect()
}

/// Enough lines to fill every lane many times.
fn disguises(grid: &str) -> String {
    (0..200).map(|turn| disguised(grid, turn) + "\n").collect()
}

#[test]
fn every_level_solves_a_batch_in_order() {
    for level in simd_levels() {
        let ran = run_at(level, &["-f%s"], &disguises(EASY));
        assert_eq!((ran.status, ran.stdout), (Some(0), disguises(EASY_SOLUTION)), "{level}");
    }
}

#[test]
fn every_level_tallies_no_several_and_one_solution() {
    let unsolvable = SPARSE_AND_UNSOLVABLE.join("\n");
    let ambiguous = AMBIGUOUS.map(|(puzzle, _)| disguises(puzzle)).concat();
    let puzzles = format!("{ambiguous}{unsolvable}\n{}", disguises(EASY));
    for level in simd_levels() {
        assert_eq!(run_at(level, &["-gq"], &puzzles).stdout, "2 600 200\n", "{level}");
    }
}

#[test]
fn every_level_lists_all_solutions_once_and_in_the_same_order() {
    for (puzzle, count) in AMBIGUOUS {
        let listing = output(&["-a", "-f%v", puzzle], "");
        let solutions = BTreeSet::from_iter(listing.lines());
        assert_eq!((listing.lines().count(), solutions.len()), (count, count));
        assert!(solutions.contains(EASY_SOLUTION));
        assert_eq!(output(&["-a", "-f-", "-Ff%n", puzzle], ""), format!("{count}\n"));
        for level in simd_levels() {
            assert_eq!(run_at(level, &["-a", "-f%v", puzzle], "").stdout, listing, "{level}");
        }
    }
}

#[test]
fn a_sparse_unsolvable_puzzle_gets_its_status() {
    for puzzle in SPARSE_AND_UNSOLVABLE {
        let ran = run(&["-qFN", "-f%s", puzzle], "");
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), "no-solution\n"));
    }
}

#[test]
fn the_empty_grid_has_several_solutions() {
    assert_eq!(output(&["-gq"], ".".repeat(81)), "0 1 0\n");
}

#[test]
fn every_level_tells_minimal_puzzles_from_others() {
    const MINIMAL: &str =
        "......9.5...2.7..4..5...6.3..85.....2..631..9.....97..7.9...4..6..4.8...1.3......";
    const NEEDS_EVERY_ORBIT: &str =
        "......9.5...2.7..4..5...6.3..8.7.3..2..6.1..9..1.4.7..7.9...4..6..4.8...1.3......";
    let puzzles = [EASY_SOLUTION, MINIMAL, NEEDS_EVERY_ORBIT].join("\n");
    for level in simd_levels() {
        assert_eq!(run_at(level, &["-f%(C1)x"], &puzzles).stdout, "0\n1\n2\n", "{level}");
    }
}
