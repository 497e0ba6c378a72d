//! Turns operands into puzzles with their origin.

mod columns;
mod event;
mod origin;
mod text;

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
    /// Fish patterns (`-gX`).
    Exemplars,
    /// Puzzles, read as exemplars with an `X` for each clue (`-gP`).
    Patterns,
}

/// Reads the operands, or the standard input if there are none, until `emit` says to stop.
pub fn read(_operands: &[OsString], _: &Options, _emit: &mut dyn FnMut(Event) -> ControlFlow<()>) {}

/// The operands that are read as files.
pub fn files(operands: &[OsString]) -> Vec<PathBuf> {
    operands.iter().map(PathBuf::from).collect()
}
