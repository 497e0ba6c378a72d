//! The symmetries that `-s` asks for.

use crate::grid::Symmetry;
use crate::support::rng::Rng;

/// The symmetries in which puzzles are made. No list is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symmetries {
    Named(Symmetry),
    /// Each in turn, on the same grid.
    All(Vec<Symmetry>),
    /// One drawn for each grid.
    Each(Vec<Symmetry>),
    /// One drawn for the run.
    Once(Vec<Symmetry>),
}

impl Default for Symmetries {
    fn default() -> Symmetries {
        Symmetries::Named(Symmetry::NONE)
    }
}

impl Symmetries {
    /// The symmetry of each attempt on a grid, whose stream is `rng`.
    pub fn for_grid(&self, seed: u64, rng: &mut Rng) -> &[Symmetry] {
        let (list, drawn) = match self {
            Symmetries::Named(symmetry) => return std::slice::from_ref(symmetry),
            Symmetries::All(list) => return list,
            Symmetries::Each(list) => (list, rng.below(list.len())),
            Symmetries::Once(list) => (list, Rng::stream(seed, u64::MAX).below(list.len())),
        };
        &list[drawn..=drawn]
    }

    /// The symmetry in which to minimize a puzzle that was read.
    pub fn for_input(&self) -> Symmetry {
        match self {
            Symmetries::Named(symmetry) => *symmetry,
            Symmetries::All(list) => list[0],
            Symmetries::Each(_) | Symmetries::Once(_) => Symmetry::NONE,
        }
    }
}
