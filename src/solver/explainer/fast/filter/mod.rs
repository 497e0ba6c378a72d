//! Quick tests of where a pattern can be. Nearly always it is nowhere, and is not searched for.
//!
//! Each may be asked only if all techniques before its own have failed.

pub mod aligned;
pub mod loops;
pub mod matching;
