//! Denis Berthier's classes.

use crate::Result;
use crate::check::{Answers, ensure};
use crate::inputs::Input::Puzzles;
use crate::row::{Args, Peer, Row};

const DEPTH: Args = &["-f%(te())x", "FILE"];
const BXB: Args = &["-f%(bxb())x", "FILE"];
const TRIDAGON: Args = &["-f%(tridagon())x", "FILE"];

pub fn rows() -> Vec<Row> {
    let beside_shc = |name, args, theirs: Args, count| Row {
        peers: vec![(Peer::Shc, Some(theirs))],
        check: have_the_same_values,
        ..Row::new(name, args, Puzzles("hardest-11plus", count), 100.0)
    };
    vec![
        beside_shc("classes/depth", DEPTH, &["TE-depth", "FILE"], 500),
        beside_shc("classes/bxb", BXB, &["BxB", "FILE"], 12),
        Row {
            peers: Vec::new(),
            check: have_the_same_values,
            ..Row::new("classes/tridagon", TRIDAGON, Puzzles("unbiased", 100_000), 1.0)
        },
    ]
}

fn have_the_same_values(&Answers { input, ours, theirs }: &Answers) -> Result<()> {
    let values = ours.lines().filter(|line| line.parse::<u32>().is_ok());
    ensure(values.count() == input.count, "a puzzle has no value")?;
    ensure(theirs.unwrap_or(ours).split_whitespace().eq(ours.lines()), "the values differ")
}
