//! Small tools that know nothing of the rest of the program.

pub mod cause;
pub mod clock;
pub mod cpu;
pub mod date;
pub mod exit;
pub mod flow;
pub mod identity;
pub mod literal;
pub mod number;
pub mod printf;
pub mod replace;
pub mod rng;
pub mod shard;
pub mod stream;
pub mod text;
pub mod thread_budget;
pub mod threads;
