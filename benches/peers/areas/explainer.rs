//! Sudoku Explainer's ratings.

use crate::Result;
use crate::check::{Answers, ensure, first_words, same_bytes};
use crate::inputs::Input::{self, Only, Puzzles};
use crate::row::{Args, Peer, Row};

const RATE: Args = &["-f%v ED=%(se())x", "FILE"];

pub fn rows() -> Vec<Row> {
    let beside_skfr = |name, input: Input, target| Row {
        peers: vec![(Peer::Skfr, Some(&[]))],
        check: rate_each_puzzle,
        ..Row::new(name, RATE, input, target)
    };
    let beside_serate = |name, input: Input| Row {
        peers: vec![(Peer::Serate, Some(&["--format=%g ED=%r/%p/%d"]))],
        check: same_bytes,
        ..Row::new(name, RATE, input, 500.0)
    };
    vec![
        beside_skfr("explainer/skfr/unbiased", Puzzles("unbiased", 5000), 20.0),
        beside_skfr("explainer/skfr/top1465", Puzzles("top1465", 300), 20.0),
        beside_skfr("explainer/skfr/hardest", Only("hardest-375", 25), 15.0),
        beside_serate("explainer/serate/unbiased", Puzzles("unbiased", 300)),
        beside_serate("explainer/serate/top1465", Puzzles("top1465", 20)),
        Row {
            peers: Vec::new(),
            ..beside_skfr("explainer/all-hardest", Only("hardest-375", 375), 1.0)
        },
        Row {
            method: Row::on_two_threads,
            ..Row::new("explainer/threads", RATE, Puzzles("top1465", 1465), 1.8)
        },
    ]
}

/// skfr's ratings are only near Explainer's, so they are not compared.
fn rate_each_puzzle(&Answers { input, ours, theirs }: &Answers) -> Result<()> {
    let output = theirs.unwrap_or(ours);
    let are_rated = output.lines().all(|line| line.contains(" ED=") && !line.contains("=0.0"));
    ensure(are_rated && first_words(output).count() == input.count, "a puzzle has no rating")
}
