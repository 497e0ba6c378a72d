//! Turns operands into puzzles with their origin.
//!
//! The text of an operand passes down these layers:
//!
//! | layer | modules | job |
//! | --- | --- | --- |
//! | operands | `operand`, `header` | files and literals, and the `#!` line of a file |
//! | bytes | `polling`, `bytes`, `lines` | read, unpack, decode and buffer |
//! | formats | `values`, `xml`, `utf8` | parse JSON, array literals and XML |
//! | lines | `reader`, `columns` | pick the field of `-c`, and tell the form of each line |
//! | forms | `record`, `notation`, `near_miss`, `row`, `margin`, `title`, `stream` | one form each |
//! | cells | `assembler` | add cells up to puzzles, and confine damage to one of them |
//! | puzzles | `sender` | permute, find a `clash`, `edit`, number and report |
//!
//! `lookalike` says what must not be passed over in silence.
//! `plain` is a short cut from bytes to puzzles, for lines that hold 81 cells and at most a comment.
//! These, and the grids of a sudz file, are passed on many at a time, as a `series`.
//! `other_size` looks at an operand that has failed, to say whether `--nxn` would read it.

mod assembler;
mod bytes;
mod clash;
mod columns;
mod edit;
mod event;
mod exemplar;
mod header;
mod lines;
mod lookalike;
mod margin;
mod near_miss;
mod notation;
mod operand;
mod origin;
mod other_size;
mod plain;
mod polling;
mod reader;
mod record;
mod row;
mod sender;
mod series;
mod slot;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod title;
mod utf8;
mod values;
mod xml;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;

pub use columns::{Columns, cell_text};
pub use event::{Entry, Event, Fault};
pub use operand::open_text;
pub use origin::Origin;
pub use series::Series;

use crate::grid::Transform;

/// How to read. A file's header can change some of this for that file.
#[derive(Clone, Debug)]
pub struct Options {
    pub columns: Option<Columns>,
    /// The XML element that holds a puzzle (`-x`).
    pub xml_tag: Vec<u8>,
    /// The text of `-l`.
    pub label: Vec<u8>,
    pub kind: Kind,
    /// The nth of these (`-Fy`) is read as the digit n.
    pub exemplar_characters: Vec<u8>,
    pub permutation: Option<Transform>,
    /// Each puzzle is replaced by its singles expansion.
    pub expand: bool,
    /// The ordinal of the first puzzle (`-N`).
    pub first_ordinal: u64,
    /// Under `-c`, a row with no cell in its column is a fault, and is not passed over.
    pub every_row: bool,
    /// Each puzzle carries the text of its line, for `line()`.
    pub keeps_lines: bool,
    /// Those of the run. With more than one, a sudz file is decoded beside the reading.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            columns: None,
            xml_tag: b"question".to_vec(),
            label: Vec::new(),
            kind: Kind::Puzzles,
            exemplar_characters: b"/X#@*$&".to_vec(),
            permutation: None,
            expand: false,
            first_ordinal: 1,
            every_row: false,
            keeps_lines: false,
            threads: 1,
        }
    }
}

/// What the text holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Puzzles,
    /// Templates to fill (`-gt`): if a template has only clues, they are dropped and marked `X`.
    Templates,
    /// Templates whose clues stay as they are (`-gtp`).
    TemplatePatterns,
    /// Templates that are not to be filled (`#!template`): clues may be marked, but they stay.
    MarkedPuzzles,
    /// Fish patterns (`-gX`, `#!exemplar`).
    Exemplars,
    /// Puzzles, read as exemplars with an `X` for each clue (`-gP`).
    Patterns,
}

impl Kind {
    fn is_template(self) -> bool {
        matches!(self, Kind::Templates | Kind::TemplatePatterns | Kind::MarkedPuzzles)
    }

    /// Whether cells hold the codes of exemplar characters in place of digits.
    fn is_exemplar(self) -> bool {
        matches!(self, Kind::Exemplars | Kind::Patterns)
    }

    /// Whether the text is that of ordinary puzzles, with no characters of its own.
    fn is_ordinary(self) -> bool {
        matches!(self, Kind::Puzzles | Kind::Patterns)
    }
}

/// Reads the operands, or the standard input if there are none, until `emit` says to stop.
pub fn read(
    operands: &[OsString],
    options: &Options,
    emit: &mut dyn FnMut(Event) -> ControlFlow<()>,
) {
    let operands = operand::classify(operands);
    let events = event::EventSender::new(emit, operand::total_size(&operands));
    let mut ordinal = options.first_ordinal.wrapping_sub(1);
    for operand in operands.iter().take_while(|_| events.is_open()) {
        let mut sender = sender::PuzzleSender::new(&events, operand, options, ordinal);
        operand.read(options, &mut sender);
        ordinal = sender.finish();
    }
}

/// The operands that are read as files.
pub fn files(operands: &[OsString]) -> Vec<PathBuf> {
    operand::classify(operands)
        .iter()
        .filter_map(operand::Operand::path)
        .map(PathBuf::from)
        .collect()
}
