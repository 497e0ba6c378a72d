//! Grids of other sizes.
