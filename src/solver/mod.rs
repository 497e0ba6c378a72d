//! The solvers. Each stands alone: they share the grid's vocabulary and little else.

pub mod blame;
pub mod brute;
pub mod classes;
pub mod explainer;
pub mod gsf;
pub mod nxn;
pub mod step;
