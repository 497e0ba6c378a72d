//! The ratings for the hardest puzzles, and the fish finder.

use crate::inputs::Input::Puzzles;
use crate::row::{Args, Row};

const Q1: Args = &["-q1", "-f%v # %r", "FILE"];
const Q2: Args = &["-q2", "-f%v # %r", "FILE"];
const HARDEST: Args = &["-qhardest", "-f%v # %r", "FILE"];
const FISH: Args = &["-q-KO+Z", "-f%v # %r", "FILE"];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("hard/q1/hardest-375", Q1, Puzzles("hardest-375", 5), 25.0),
        Row::new("hard/q2/hardest-375", Q2, Puzzles("hardest-375", 5), 25.0),
        Row::new("hard/q1/top1465", Q1, Puzzles("top1465", 500), 8.0),
        Row::new("hard/q2/top1465", Q2, Puzzles("top1465", 500), 8.0),
        Row { peers: vec![], ..Row::new("hard/gain/q1", Q1, Puzzles("top1465", 1465), 2.0) },
        Row { peers: vec![], ..Row::new("hard/gain/q2", Q2, Puzzles("top1465", 1465), 2.0) },
        Row::new("hard/qhardest/hardest-375", HARDEST, Puzzles("hardest-375", 1), 20.0),
        Row::new("hard/qhardest/top1465", HARDEST, Puzzles("top1465", 100), 20.0),
        Row::new("hard/fish", FISH, Puzzles("top1465", 20), 50.0),
    ]
}
