//! Work that goes on beside its caller.

use std::sync::{Arc, Mutex};

use crate::support::threads;

/// Work that a thread of its own does, if the run has more than one and the system gives it.
/// Otherwise it is done when its result is asked for.
pub struct Task<T>(Arc<Mutex<State<T>>>);

struct State<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    result: Option<T>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(threads: usize, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let state = Arc::new(Mutex::new(State { work: Some(Box::new(work)), result: None }));
        if threads > 1 {
            let state = Arc::clone(&state);
            threads::spawn(move || state.lock().map(|mut it| it.run()).ok()).ok();
        }
        Task(state)
    }

    pub fn wait(self) -> T {
        let mut state = self.0.lock().expect("the work did not panic");
        state.run();
        state.result.take().expect("only one caller takes the result")
    }
}

impl<T> State<T> {
    fn run(&mut self) {
        if let Some(work) = self.work.take() {
            self.result = Some(work());
        }
    }
}
