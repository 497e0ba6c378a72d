//! The vocabulary of the 9x9 grid: digits, cells, units, their sets, puzzles and transformations.

mod cell;
mod digit;
pub mod geometry;
mod packed;
mod puzzle;
#[cfg(test)]
pub mod samples;
mod set;
mod symmetry;
mod transform;
mod unit;

pub use cell::{Cell, Cells};
pub use digit::{Digit, Digits};
pub use packed::PackedGrid;
pub use puzzle::{Clash, Grid, Puzzle};
pub use set::bits;
pub use symmetry::{Motion, Symmetry};
pub use transform::Transform;
pub use unit::{Unit, UnitKind, Units};
