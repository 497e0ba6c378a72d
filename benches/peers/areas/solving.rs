//! Solving and counting. Every program that solves proves that the solution is the only one.

use crate::Result;
use crate::check::{self, Answers, cells, ensure, solves};
use crate::inputs::Input::{One, Puzzles};
use crate::row::{Args, Peer, Row};

const CORPORA: [(&str, usize); 3] =
    [("unbiased", 100_000), ("17-clue", 100_000), ("hardest-11plus", 5000)];

const COUNT_ALL: Args = &["-a", "-f-", "-Fa%#mn", "FILE"];
const SIXTEEN_CLUES: &str =
    "....................2.34...............1.5.6...78..2.......94.8.5.......16..7....";

pub fn rows() -> Vec<Row> {
    let drivers = |args: Args| vec![(Peer::Tdoku, Some(args)), (Peer::Crate, Some(args))];
    let solving = CORPORA.map(|(corpus, count)| Row {
        peers: drivers(&["solve", "FILE"]),
        check: are_solutions,
        ..Row::new(format!("solve/{corpus}"), &["-f%s", "FILE"], Puzzles(corpus, count), 1.2)
    });
    let counting = CORPORA.map(|(corpus, count)| Row {
        peers: drivers(&["count", "FILE"]),
        check: all_are_valid,
        ..Row::new(format!("count/{corpus}"), &["-gq", "FILE"], Puzzles(corpus, count), 1.2)
    });
    let count_all = |name, target| Row {
        check: |answers| ensure(answers.ours.trim() == "715330", "the count is wrong"),
        ..Row::new(name, COUNT_ALL, One(SIXTEEN_CLUES, "a puzzle with 715,330 solutions"), target)
    };
    let one_count = [
        Row { peers: Vec::new(), ..count_all("count/solutions", 2.0) },
        Row { method: Row::on_two_threads, ..count_all("count/solutions/threads", 1.5) },
    ];
    solving.into_iter().chain(counting).chain(one_count).collect()
}

fn are_solutions(answers: &Answers) -> Result<()> {
    if answers.theirs.is_some() {
        return check::same_bytes(answers);
    }
    let mut pairs = answers.ours.lines().zip(&answers.input.lines);
    ensure(answers.ours.lines().count() == answers.input.count, "a solution is missing")?;
    ensure(pairs.all(|(grid, puzzle)| solves(&cells(grid), &cells(puzzle))), "a solution is wrong")
}

fn all_are_valid(&Answers { input, ours, theirs }: &Answers) -> Result<()> {
    ensure(theirs.unwrap_or(ours).trim() == format!("0 0 {}", input.count), "the counts are wrong")
}
