//! Canonical forms that need no solution, symmetrizers, and distances between grids.

mod class_key;
mod class_set;
mod distance;
mod exemplar;
mod labels;
mod pattern;
mod permutation;
#[cfg(test)]
mod samples;
mod search;
mod subgrid;
mod symmetrize;

pub use class_key::{ClassKey, class_key, marked_key};
pub use class_set::{ClassId, ClassSet, Full, Insertion};
pub use distance::{Measure, compare};
pub use exemplar::{Weights, least_exemplar};
pub use pattern::{Arrangement, dihedral_id, least_in_place, least_pattern};
pub use permutation::{parse_permutation, permutation_text};
pub use subgrid::{subgrid_form, subgrid_transform, top_bands_form};
pub use symmetrize::{
    Centre, Nearness, best_symmetry, closest_image, nearest_symmetry, symmetry_types,
};
