//! Makes grids and puzzles, and searches near known ones. It knows no filter and prints nothing.
//!
//! The puzzles of a seed are a promise, so nothing here depends on which of several solutions the
//! solver finds first, nor on the number of threads.

pub mod enumerate;
mod fills;
mod minimize;
pub mod offon;
mod padding;
mod pencilmarks;
mod projection;
mod recipes;
mod relatives;
mod singles;
mod subsets;
mod symmetries;
mod unavoidable;
mod uniform;
mod variation;

pub use fills::{Fill, Template, Wanted, trial_batches};
pub use minimize::Minimizer;
pub use padding::add_clues;
pub use projection::{Ambiguity, Projection, project};
pub use recipes::{Made, Recipe};
pub use relatives::{each_solution_ascending, least_solution, made_superfluous};
pub use singles::Singles;
pub use subsets::Subsets;
pub use symmetries::Symmetries;
pub use uniform::random_grid;
pub use variation::Variation;
