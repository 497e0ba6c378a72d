//! Walkthroughs, and puzzles made to a level.

use crate::Result;
use crate::check::{Answers, cells, distinct, ensure, is_valid, solves};
use crate::inputs::Input::{Nothing, Puzzles};
use crate::row::{Peer, Row};

const LEVELS: &str = "--level=easy,medium,hard,expert,master";

pub fn rows() -> Vec<Row> {
    vec![
        Row {
            peers: vec![(Peer::Hodoku, Some(&[]))],
            check: solve_each_puzzle,
            ..Row::new("steps/unbiased", &["--steps", "FILE"], Puzzles("unbiased", 500), 30.0)
        },
        Row {
            peers: Vec::new(),
            quick_args: Some(&["--make=1", LEVELS, "-sp", "-r1", "-f%v"]),
            check: are_symmetric_puzzles,
            ..Row::new(
                "steps/levels",
                &["--make=40", LEVELS, "-sp", "-r1", "-f%v"],
                Nothing("40 puzzles of each level"),
                1.0,
            )
        },
    ]
}

fn solve_each_puzzle(&Answers { input, ours, theirs }: &Answers) -> Result<()> {
    if let Some(theirs) = theirs {
        let puzzles = theirs.lines().filter(|line| line.contains(" #"));
        return ensure(puzzles.count() == input.count, "a puzzle is missing");
    }
    let solutions: Vec<&str> =
        ours.lines().filter_map(|line| line.strip_prefix("Solution: ")).collect();
    let is_right = |(grid, puzzle): (&&str, &String)| solves(&cells(grid), &cells(puzzle));
    ensure(solutions.len() == input.count, "a walkthrough does not end")?;
    ensure(solutions.iter().zip(&input.lines).all(is_right), "a solution is wrong")
}

fn are_symmetric_puzzles(&Answers { ours, .. }: &Answers) -> Result<()> {
    let is_sound = |puzzle: Vec<usize>| {
        (0..81).all(|cell| (puzzle[cell] == 0) == (puzzle[80 - cell] == 0)) && is_valid(&puzzle)
    };
    ensure(!ours.is_empty() && distinct(ours) == ours.lines().count(), "a puzzle is repeated")?;
    ensure(ours.lines().map(cells).all(is_sound), "a puzzle is not symmetric, or not valid")
}
