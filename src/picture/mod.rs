//! Pictures of puzzles. A page becomes a scene of plain shapes, which each format writes.

mod board;
mod book;
mod latin;
mod overlay;
mod page;
mod pdf;
pub mod postscript;
mod scene;
pub mod svg;

pub use board::{Board, Mark};
pub use book::{Book, Entry, Paper, PerPage};
pub use overlay::Chains;
pub use page::{Legend, Page};

/// One puzzle, in the forms that are asked for.
#[derive(Clone, Debug)]
pub struct Picture {
    pub page: Option<Page>,
    pub entry: Option<Entry>,
}
