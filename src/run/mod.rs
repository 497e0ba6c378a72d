//! Carries out a plan. Only this module and `lib.rs` print.

mod batcher;
mod best;
mod emitter;
mod files;
mod jobs;
mod known;
pub mod nxn;
mod ordered;
mod pictures;
mod progress;
mod session;
#[cfg(unix)]
mod signals;
mod sink;
mod state_file;

pub use sink::{complain, write_failure};

use crate::plan::Plan;
use crate::support::exit::ExitStatus;
use crate::support::threads;

pub fn run(plan: Plan) -> ExitStatus {
    // The threads are never joined, so the plan must outlive this function.
    let plan: &'static Plan = Box::leak(Box::new(plan));
    if let Err(clash) = files::check(plan) {
        complain(clash);
        return ExitStatus::Usage;
    }
    if plan.low_priority {
        threads::lower_priority();
    }
    keep_freed_memory();
    let shared = &*Box::leak(Box::new(emitter::Shared::new(plan)));
    let status = match sink::Sink::open(plan, &shared.cutoff) {
        Ok(sink) => session::Session::run_job(plan, shared, sink, jobs::run),
        Err(status) => status,
    };
    if plan.wait {
        loop {
            std::thread::park();
        }
    }
    status
}

/// Quirk of glibc: it gives free memory back to the system once that is twice the largest block
/// freed so far, and each batch would then pay for fresh pages. So a larger block is freed first.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}
