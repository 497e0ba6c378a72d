//! Reading and listing, with no solving.

use crate::inputs::Input::{File, Puzzles};
use crate::row::{Args, Row};

const LIST: Args = &["-q-", "-f%v", "FILE"];

const COUNT: Args = &["-e(%#An)>1", "-f-", "-Ff%#an/%n", "FILE"];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("read/lines", LIST, Puzzles("unbiased", 500_000), 10.0),
        Row::new("read/sudz/list", LIST, File("band-299.sudz"), 3.0),
        Row::new("read/sudz/count", COUNT, File("band-299.sudz"), 3.0),
    ]
}
