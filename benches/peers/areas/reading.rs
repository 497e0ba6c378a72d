//! Reading and listing, with no solving.

use crate::inputs::Input::{File, Puzzles};
use crate::row::{Args, Row};

const LIST: Args = &["-q-", "-f%v", "FILE"];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("read/lines", LIST, Puzzles("unbiased", 500_000), 10.0),
        Row::new("read/sudz", LIST, File("band-299.sudz"), 3.0),
    ]
}
