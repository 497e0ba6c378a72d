//! Rating collections, and the default format.

use crate::inputs::Input::Puzzles;
use crate::row::{Args, Row};

const RATE: Args = &["-f%v # %r", "FILE"];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("rate/unbiased", RATE, Puzzles("unbiased", 1500), 50.0),
        Row::new("rate/17-clue", RATE, Puzzles("17-clue", 6000), 25.0),
        Row::new("rate/top1465", RATE, Puzzles("top1465", 60), 70.0),
        Row {
            peers: vec![],
            ..Row::new("rate/gain/unbiased", RATE, Puzzles("unbiased", 20_000), 1.3)
        },
        Row {
            peers: vec![],
            simd: Some("avx2"),
            ..Row::new("rate/gain/avx2", RATE, Puzzles("unbiased", 20_000), 1.5)
        },
        Row {
            peers: vec![],
            ..Row::new("rate/gain/17-clue", RATE, Puzzles("17-clue", 49_000), 1.5)
        },
        Row {
            method: Row::on_two_threads,
            ..Row::new("rate/threads", RATE, Puzzles("unbiased", 200_000), 1.8)
        },
        Row::new("rate/default-format", &["FILE"], Puzzles("unbiased", 1000), 25.0),
    ]
}
