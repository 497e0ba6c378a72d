//! Reading and listing, with no solving, and sudz files.

use crate::inputs::Input::{File, Nothing, Puzzles, Written};
use crate::row::{Args, Row};

const LIST: Args = &["-q-", "-f%v", "FILE"];

const COUNT: Args = &["-e(%#An)>1", "-f-", "-Ff%#an/%n", "FILE"];

const SELECT: Args = &["-q-", "-e(%#An)>1", "-f%v", "FILE"];

/// A file of several windows, from a band whose grids are quickly found; and a short one.
const WRITE: Args = &["-gb2", "--shard=1/4", "-f%#ec"];
const WRITE_LITTLE: Args = &["-gb370,380", "-f%#ec"];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("read/lines", LIST, Puzzles("unbiased", 500_000), 10.0),
        Row::new("read/sudz/list", LIST, File("band-299.sudz"), 3.0),
        Row::new("read/sudz/count", COUNT, File("band-299.sudz"), 3.0),
        Row {
            peers: vec![],
            method: Row::on_two_threads,
            ..Row::new("sudz/read/threads", SELECT, Written(WRITE, WRITE_LITTLE), 1.7)
        },
        Row {
            peers: vec![],
            method: Row::on_two_threads,
            quick_args: Some(WRITE_LITTLE),
            ..Row::new("sudz/write/threads", WRITE, Nothing("none"), 1.7)
        },
    ]
}
