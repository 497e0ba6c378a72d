//! The text of `-v`.
