//! The sudz format for catalogues of solution grids.
