//! Solving and counting. Every program proves that the solution is the only one.

use crate::Result;
use crate::check::{self, Answers, cells, ensure, solves};
use crate::inputs::Input::Puzzles;
use crate::row::{Args, Peer, Row};

const CORPORA: [(&str, usize); 3] =
    [("unbiased", 100_000), ("17-clue", 100_000), ("hardest-11plus", 5000)];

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
    solving.into_iter().chain(counting).collect()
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
