//! Turns operands into puzzles with their origin.
//!
//! The text of an operand passes down these layers:
//!
//! | layer | modules | job |
//! | --- | --- | --- |
//! | operands | `operand`, `header` | files and literals, and the `#!` line of a file |
//! | bytes | `intake`, `bytes`, `utf16` | read, unpack and decode |
//! | lines | `lines`, `columns` | split at line ends, and pick the field of `-c` |
//! | forms | `reader` | try `record`, `near_miss` and `row` on a line, else `stream` |
//! | cells | `assembler` | add cells up to puzzles, and confine damage to one of them |
//! | puzzles | `delivery` | permute, find a `clash`, `edit`, number and report |
//!
//! `plain` is a short cut from bytes to puzzles, for lines that hold 81 cells and nothing else.
//! `other_size` looks at an operand that has failed, to say whether `--nxn` would read it.

mod assembler;
mod bytes;
mod clash;
mod columns;
mod delivery;
mod edit;
mod event;
mod exemplar;
mod header;
mod intake;
mod lines;
mod near_miss;
mod operand;
mod origin;
mod other_size;
mod plain;
mod reader;
mod record;
mod row;
mod slot;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod utf16;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;

pub use columns::Columns;
pub use event::{Entry, Event, Fault};
pub use origin::Origin;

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
    /// The ordinal of the first puzzle (`-N`).
    pub first_ordinal: u64,
    /// Under `-c`, a row with no cell in its column is a fault, and is not passed over.
    pub every_row: bool,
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
            first_ordinal: 1,
            every_row: false,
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
    let outlet = event::Outlet::new(emit, operand::total_size(&operands));
    let mut ordinal = options.first_ordinal.wrapping_sub(1);
    for operand in operands.iter().take_while(|_| outlet.is_open()) {
        let mut delivery = delivery::Delivery::new(&outlet, operand, options, ordinal);
        operand.read(options, &mut delivery);
        ordinal = delivery.finish();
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
