//! The catalogue: one least grid for each class of full grids, filed under its top band.

mod automorphism;
mod bands;
mod block;
mod enumerate;
mod gangs;
mod least;
mod lower;
mod walk;

pub use bands::{BANDS, band, band_indexes, stem};
pub use enumerate::{End, Section, Slice};
pub use gangs::{GANGS, gang};
pub use least::{LeastForm, canonical_puzzle, least_bands, least_form};
pub use walk::Work;
