//! The sudz file: catalogue grids at a few bytes each. `docs/sudz.md` describes the format.

mod bits;
mod fill;
mod grids;
mod reader;
mod task;
mod unpack;
mod window;
mod writer;

pub use grids::Grids;
pub use reader::read;
pub use writer::Writer;

/// The first bytes of a file.
pub const MAGIC: &[u8; 7] = b"#!sudz\n";

/// What a file says about one of its grids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub automorphisms: u16,
    pub band: u16,
    /// Its place in the file, from 1.
    pub ordinal: u64,
    /// How many grids its window has.
    pub window_grids: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("not a sudz file")]
    NoMagic,
    #[error("the sudz file is cut short")]
    CutShort,
    #[error("the sudz file is damaged: its bzip2 data is not valid")]
    Compression,
    #[error("the sudz file is damaged: grid {ordinal} {damage}")]
    Record { ordinal: u64, damage: Damage },
    #[error("other data follows the end of the sudz file")]
    TrailingData,
}

/// What is wrong with the record of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("has band {0}, which is not 1 to 416")]
    Band(u16),
    #[error("has a field of an unknown kind")]
    Field,
    #[error("takes {0} cells from a grid that does not have them")]
    Shared(usize),
    #[error("puts a digit where it cannot go")]
    Choice,
    #[error("runs past the end of its window")]
    Overrun,
}

#[cfg(test)]
mod tests;
