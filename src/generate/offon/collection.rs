//! The puzzles that a search has collected.

use crate::grid::{Grid, PackedGrid};

/// The puzzle that stands for a class, as it was found.
#[derive(Clone, Copy)]
pub struct Member {
    clues: PackedGrid,
    /// The index of the input that it descends from.
    input: u32,
}

impl Member {
    pub fn new(clues: &Grid, input: usize) -> Member {
        Member { clues: PackedGrid::new(clues), input: input as u32 }
    }

    pub fn clues(&self) -> Grid {
        self.clues.unpack()
    }

    pub fn input(&self) -> usize {
        self.input as usize
    }
}
