//! Small tools that know nothing of the rest of the program.

pub mod cause;
pub mod clock;
pub mod cpu;
pub mod literal;
pub mod printf;
pub mod rng;
pub mod text;
