//! Random puzzles and grids, the neighbourhood search and templates.

use std::collections::HashSet;

use crate::Result;
use crate::check::{Answers, cells, distinct, ensure, first_words, is_valid, solves};
use crate::inputs::Input::{Count, One, Only, Pattern};
use crate::row::{Args, Peer, Row};

const MINIMAL: Args = &["-g", "-r1", "-mr1", "-qFN", "-f%v", "-nCOUNT"];
const ALL_MINIMALS: Args = &["-m", "-f%v", "FILE"];
const THIRTY_EIGHT_CLUES: &str =
    "..69.1..77952....1.12734..5..14..5...8.1.5.6...78..2..2..6.94.8.5.3.....164.78.3.";
/// The plain solver is slow, so it checks only so many puzzles of an output.
const MOST_CHECKED: usize = 20;

pub fn rows() -> Vec<Row> {
    let search = |name, args, input, target| Row {
        check: finds_no_fewer,
        ..Row::new(name, args, input, target)
    };
    let minimals = |name, target| Row {
        quick_args: Some(&["-m100", "-f%v", "FILE"]),
        ..Row::new(name, ALL_MINIMALS, One(THIRTY_EIGHT_CLUES, "a puzzle of 38 clues"), target)
    };
    vec![
        Row { peers: Vec::new(), ..minimals("minimals", 4.0) },
        Row { method: Row::on_two_threads, ..minimals("minimals/threads", 1.5) },
        Row {
            peers: vec![(Peer::Crate, Some(&["generate", "COUNT"]))],
            check: are_minimal,
            ..Row::new("generate/minimal", MINIMAL, Count(3000, "puzzles"), 2.0)
        },
        Row {
            check: are_grids,
            ..Row::new("generate/grids", &["-gg", "-r1", "-nCOUNT"], Count(20_000, "grids"), 5.0)
        },
        search("search/1", &["-goc{-1+1}", "FILE"], Only("17-clue", 40), 50.0),
        Row {
            quick_args: Some(&["-goc{-2+2}p", "FILE"]),
            ..search("search/2", &["-goc{-2+2}", "FILE"], Only("17-clue", 1), 50.0)
        },
        search("search/3-in-pattern", &["-goc{-3+3}p", "FILE"], Pattern(24, str::to_owned), 10.0),
        search("search/template", &["-gte", "-qFN", "-f%v", "FILE"], Pattern(24, template), 10.0),
    ]
}

/// `puzzle` with its last seven clues left for the program to fill.
fn template(puzzle: &str) -> String {
    let free = puzzle.rmatch_indices(|cell| cell != '.').nth(6).map_or(0, |(at, _)| at);
    puzzle[..free].to_owned() + &puzzle[free..].replace(|cell| cell != '.', "X")
}

fn are_minimal(&Answers { input, ours, theirs }: &Answers) -> Result<()> {
    let output = theirs.unwrap_or(ours);
    let is_minimal = |puzzle: Vec<usize>| {
        let without = |cell: usize| [&puzzle[..cell], &[0], &puzzle[cell + 1..]].concat();
        is_valid(&puzzle) && (0..81).all(|cell| puzzle[cell] == 0 || !is_valid(&without(cell)))
    };
    ensure(distinct(output) == input.count, "a puzzle is missing or repeated")?;
    ensure(output.lines().take(MOST_CHECKED).map(cells).all(is_minimal), "a puzzle is not minimal")
}

fn are_grids(&Answers { input, ours, theirs }: &Answers) -> Result<()> {
    let output = theirs.unwrap_or(ours);
    ensure(distinct(output) == input.count, "a grid is missing or repeated")?;
    ensure(output.lines().all(|grid| solves(&cells(grid), &[0; 81])), "a grid breaks the rules")
}

/// The original's search loses some puzzles, so we may find more.
fn finds_no_fewer(&Answers { ours, theirs, .. }: &Answers) -> Result<()> {
    let found: HashSet<&str> = first_words(ours).collect();
    match theirs {
        Some(theirs) => {
            ensure(first_words(theirs).all(|puzzle| found.contains(puzzle)), "we miss a puzzle")
        }
        None => {
            let mut checked = first_words(ours).take(MOST_CHECKED);
            ensure(!found.is_empty(), "there is no output")?;
            ensure(checked.all(|puzzle| is_valid(&cells(puzzle))), "a puzzle is not valid")
        }
    }
}
