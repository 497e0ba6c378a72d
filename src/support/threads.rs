//! How many threads a run uses, and how they are started.

use std::io;
use std::thread::{Builder, JoinHandle, available_parallelism};

/// Room for the deepest expression.
const STACK_SIZE: usize = 16 << 20;

pub fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    Builder::new().stack_size(STACK_SIZE).spawn(work)
}

/// The number that is wanted, or else one for each core; but no more than memory allows.
pub fn count(wanted: Option<usize>) -> usize {
    let wanted = wanted.unwrap_or_else(|| available_parallelism().map_or(1, usize::from));
    affordable().map_or(wanted, |most| wanted.min(most).max(1))
}

/// Threads that start until none can would leave no memory to work in, so under `ulimit -v` or
/// `ulimit -d` they get half of it.
#[cfg(unix)]
fn affordable() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};

    /// The addresses that glibc sets aside for the heap of each thread.
    const HEAP_SIZE: usize = 64 << 20;
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let bytes = usize::try_from(limits.into_iter().flatten().min()?).ok()?;
    Some(bytes / 2 / (STACK_SIZE + HEAP_SIZE))
}

#[cfg(not(unix))]
fn affordable() -> Option<usize> {
    None
}

/// It must come before any thread is started, since threads inherit it.
pub fn lower_priority() {
    #[cfg(unix)]
    if let Ok(niceness) = rustix::process::nice(10) {
        // On Linux that is for this thread alone, and `ps` shows the priority of the first.
        rustix::process::setpriority_process(Some(rustix::process::getpid()), niceness).ok();
    }
}
