//! Bytes to puzzles, each with its origin.
