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

fn events(text: &[u8], options: &input::Options) -> Vec<input::Event> {
    let path = std::env::temp_dir().join(format!("sudoku-fuzz-{}", std::process::id()));
    std::fs::write(&path, text).expect("a temporary file");
    let mut events = Vec::new();
    input::read(&[path.into()], options, &mut |event| {
        if let input::Event::Puzzles(series) = &event {
            let is_sound = series.puzzles().all(|puzzle| puzzle.clues().clash().is_none());
            assert!(is_sound || series.origin().is_exemplar());
        }
        events.push(event);
        ControlFlow::Continue(())
    });
    events
}

/// `text` with a puzzle, a solution and so on for the bytes 1 to 8, as a fuzzer would not find them.
fn with_puzzles(text: &[u8]) -> Vec<u8> {
    const PUZZLE: &str =
        ".2.81.74.7....31...9...28.5..9.4..874..2.8..316..3.2..3.27...6...56....8.76.51.9.";
    const SOLUTION: &str =
        "523816749784593126691472835239145687457268913168937254342789561915624378876351492";
    let (rows, spaced) = ("[0,0,0,0,0,0,0,0,0],".repeat(8), ". . . . . . . . .\n".repeat(4));
    let pieces = [
        PUZZLE,
        SOLUTION,
        &PUZZLE[1..],
        &PUZZLE[..9],
        "[0,2,0,8,1,0,7,4,0]",
        &rows,
        &spaced,
        "1 2 3 4 5 6 7 8 9",
    ];
    let piece = |byte| pieces.get(usize::from(byte).wrapping_sub(1)).map(|piece| piece.as_bytes());
    text.chunks(1).flat_map(|byte| piece(byte[0]).unwrap_or(byte)).copied().collect()
}

/// Reads `text` as a file. `settings` picks the kind of puzzle and the columns.
pub fn puzzle_file(settings: u8, text: &[u8]) {
    use input::Kind::*;
    let kinds =
        [Puzzles, Puzzles, Puzzles, Puzzles, Templates, TemplatePatterns, Exemplars, Patterns];
    let columns = ["0", "0", "0", "0", "2,", "2,", "1", "p"][usize::from(settings / 8 % 8)];
    let options = input::Options {
        kind: kinds[usize::from(settings % 8)],
        columns: input::Columns::parse(columns.as_bytes()).ok().flatten(),
        every_row: settings & 64 != 0,
        keeps_lines: settings & 128 != 0,
        ..input::Options::default()
    };
    events(&with_puzzles(text), &options);
}

/// Reads `text` after `start`, which picks the format. A last puzzle, written between the two parts
/// of `around`, must then be listed unless a fault is reported.
pub fn structured_file(start: &str, text: &[u8], around: [&str; 2]) {
    let last = format!("\n{}987{}{}\n", around[0], ".".repeat(78), around[1]);
    let text = [start.as_bytes(), &with_puzzles(text), last.as_bytes()].concat();
    assert!(events(&text, &input::Options::default()).iter().any(|event| match event {
        input::Event::Puzzles(series) => series.puzzles().any(|it| it.clues().0[..3] == [9, 8, 7]),
        event => matches!(event, input::Event::Fault(_)),
    }));
}

/// Reads a sudz file that holds `payload`.
pub fn sudz_payload(payload: &[u8]) {
    let mut packer = bzip2::write::BzEncoder::new(sudz::MAGIC.to_vec(), bzip2::Compression::fast());
    let file = packer.write_all(payload).and_then(|()| packer.finish()).expect("a vector");
    let mut check = |grids: &[crate::grid::Grid], _| {
        assert!(grids.iter().all(|grid| grid.count() == 81 && grid.clash().is_none()));
        ControlFlow::Continue(())
    };
    sudz::read(&mut file.as_slice(), 1, &mut check).ok();
}

/// Reads `text` as grids of any size.
pub fn nxn_file(text: &[u8]) {
    nxn::Reader::new(text, &nxn::Hints::default()).for_each(drop);
}
