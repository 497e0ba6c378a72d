//! Canonical forms that need no solution, symmetrizers, and distances between grids.

mod class_key;
mod geometry;
mod labels;
mod permutation;
mod subgrid;

pub use class_key::{ClassKey, class_key};
pub use permutation::{parse_permutation, permutation_text};
pub use subgrid::{subgrid_form, subgrid_transform};
