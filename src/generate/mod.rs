//! Makes grids and puzzles. It yields candidates and knows no filter.
