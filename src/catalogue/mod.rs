//! The catalogue: one least grid for each class of full grids, filed under its top band.

mod bands;
mod block;
mod gangs;
mod least;

pub use bands::{BANDS, band, band_indexes};
pub use gangs::{GANGS, gang};
pub use least::{LeastForm, canonical_puzzle, least_form};
