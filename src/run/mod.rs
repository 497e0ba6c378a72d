//! Carries out a plan. Only this module and `lib.rs` print.

mod batcher;
mod emitter;
mod jobs;
pub mod nxn;
mod ordered;
mod pictures;
mod progress;
mod session;
mod sink;
mod system;

pub use ordered::spawn;
pub use sink::{complain, write_failure};

use crate::input;
use crate::plan::Plan;
use crate::support::exit::ExitStatus;

pub fn run(plan: Plan) -> ExitStatus {
    // The threads are never joined, so the plan must outlive this function.
    let plan: &'static Plan = Box::leak(Box::new(plan));
    if overwrites_input(plan) {
        complain("the output file is also an input; nothing was written");
        return ExitStatus::Usage;
    }
    if plan.low_priority {
        system::lower_priority();
    }
    let status = match sink::Sink::open(plan) {
        Ok(sink) => session::Session::run_job(plan, sink, jobs::run),
        Err(status) => status,
    };
    if plan.wait {
        loop {
            std::thread::park();
        }
    }
    status
}

fn overwrites_input(plan: &Plan) -> bool {
    let mut files = input::files(&plan.operands);
    files.extend(plan.grids.clone());
    let reads_stdin =
        plan.operands.is_empty() || plan.operands.iter().any(|operand| operand == "-");
    let mut drawn = [&plan.pictures.svg, &plan.pictures.pdf].into_iter().flatten();
    system::is_also_input(plan.output.as_deref(), &files, reads_stdin)
        || drawn.any(|path| system::is_also_input(Some(path), &files, reads_stdin))
}
