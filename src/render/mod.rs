//! Values to bytes.

mod field;
mod notation;
pub mod trace;

pub use field::{Field, push_number};
pub use notation::{Notation, NotationError, Operator, push_digits};
