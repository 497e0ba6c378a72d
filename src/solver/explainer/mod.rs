//! The ratings of Nicolas Juillerat's Sudoku Explainer, version 1.2.1, and the steps behind them.
//!
//! Explainer goes down a fixed list of techniques, and takes one deduction of the first that has
//! any. A rating is the greatest difficulty of such steps. Which deduction is taken changes later
//! steps, so every order and tie here is Explainer's.
//!
//! `pattern` and `chain` are the plain forms of the techniques. `fast` finds the same steps much
//! sooner, and calls on them only for the pattern or the proof of the step that is taken.

mod chain;
mod deduction;
mod difficulty;
mod fast;
mod order;
mod path;
mod pattern;
mod rater;
mod state;
mod technique;
#[cfg(test)]
mod tests;

pub use path::Path;
pub use rater::Rater;
