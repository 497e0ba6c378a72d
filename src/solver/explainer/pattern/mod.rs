//! The techniques that are not chains. Each finds deductions in Explainer's order, and leaves
//! applying them to its caller.

pub mod aligned;
pub mod bug;
pub mod fish;
pub mod hidden_subset;
pub mod locked;
pub mod naked_subset;
pub mod single;
pub mod unique_loop;
pub mod wing;
