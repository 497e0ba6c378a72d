//! Pictures of puzzles. A page becomes a scene of plain shapes, which each format writes.

mod board;
mod book;
mod canvas;
mod overlay;
mod page;
mod paper;
mod pdf;
pub mod postscript;
mod scene;
mod step;
pub mod svg;
mod typeface;

pub use board::{Board, Mark};
pub use book::{Book, Entry, Layout};
pub use overlay::CycleOverlay;
pub use page::{Legend, Page};
pub use paper::{Answers, Paper, PerPage};
pub use step::{Caption, StepPage};

/// One puzzle or step, in the forms that are asked for.
#[derive(Clone, Debug)]
pub struct Picture {
    pub page: Option<Page>,
    pub entry: Option<Entry>,
}
