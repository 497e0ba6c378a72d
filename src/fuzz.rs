//! Ways into each parser for the targets in `tests/fuzz`. Only a fuzzing build has them.

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStringExt;

use crate::solver::nxn;
use crate::{cli, input, sudz};

/// Compiles a command line.
pub fn command_line<'a>(args: impl IntoIterator<Item = &'a [u8]>) {
    let args: Vec<OsString> = args.into_iter().map(|arg| OsString::from_vec(arg.into())).collect();
    if let Err(error) = cli::parse(&args) {
        assert!(!error.to_string().is_empty());
    }
}

/// Reads `text` as a file. `settings` picks the kind of puzzle and the columns.
pub fn puzzle_file(settings: u8, text: &[u8]) {
    use input::Kind::*;
    let path = std::env::temp_dir().join(format!("sudoku-fuzz-{}", std::process::id()));
    std::fs::write(&path, text).expect("a temporary file");
    let kinds =
        [Puzzles, Puzzles, Puzzles, Puzzles, Templates, TemplatePatterns, Exemplars, Patterns];
    let columns = ["0", "0", "2,", "1"][usize::from(settings / 8 % 4)];
    let options = input::Options {
        kind: kinds[usize::from(settings % 8)],
        columns: input::Columns::parse(columns.as_bytes()).ok().flatten(),
        ..input::Options::default()
    };
    input::read(&[path.into()], &options, &mut |event| {
        if let input::Event::Puzzle(entry) = event {
            assert!(entry.origin.is_exemplar() || entry.puzzle.clues().clash().is_none());
        }
        ControlFlow::Continue(())
    });
}

/// Reads a sudz file that holds `payload`.
pub fn sudz_payload(payload: &[u8]) {
    let mut packer = bzip2::write::BzEncoder::new(sudz::MAGIC.to_vec(), bzip2::Compression::fast());
    let file = packer.write_all(payload).and_then(|()| packer.finish()).expect("a vector");
    let mut check = |grid: &crate::grid::Grid, _| {
        assert!(grid.count() == 81 && grid.clash().is_none());
        ControlFlow::Continue(())
    };
    sudz::read(&mut file.as_slice(), 1, &mut check).ok();
}

/// Reads `text` as grids of any size.
pub fn nxn_file(text: &[u8]) {
    nxn::Reader::new(text, &nxn::Hints::default()).for_each(drop);
}
