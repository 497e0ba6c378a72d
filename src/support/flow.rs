//! The signal that a run is over, which passes up through every loop and search.

use std::ops::ControlFlow;

/// The run is over: its limit is reached, its reader has left, or an error is on its way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop;

pub type Flow<T = ()> = Result<T, Stop>;

/// Passes the end of the run through a search that takes a callback.
#[inline]
pub fn to_control<T>(flow: Flow<T>) -> ControlFlow<(), T> {
    flow.map_or(ControlFlow::Break(()), ControlFlow::Continue)
}

pub fn to_flow(control: ControlFlow<()>) -> Flow {
    control.continue_value().ok_or(Stop)
}
