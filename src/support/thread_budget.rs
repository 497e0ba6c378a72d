//! Spreads a search over threads without changing its order.
//!
//! The workers of `run` take one item each, so they cannot speed up a single long item, nor a
//! search whose next tasks follow from its last results. The threads of a budget borrow from such a
//! search, and end with each batch.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Batches start at one task, so that a short search starts no thread and an early stop wastes
/// little. They grow to about this long, so that threads seldom wait for the last task.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// Bounds the results that are held at one time.
const MOST_TASKS: usize = 1 << 12;
/// A shorter batch does not repay the start of a thread.
const WORTH_THREADS: Duration = Duration::from_micros(300);

/// The threads that all searches of a run may borrow between them.
pub struct ThreadBudget {
    spare: AtomicUsize,
    total: usize,
}

impl ThreadBudget {
    pub fn new(threads: usize) -> ThreadBudget {
        ThreadBudget { spare: AtomicUsize::new(threads.saturating_sub(1)), total: threads }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    /// As `tasks.map(work)`, but it takes the tasks ahead, in batches.
    pub fn map<T: Sync, R: Send>(
        &self,
        mut tasks: impl Iterator<Item = T>,
        work: impl Fn(&T) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        let (mut size, mut took) = (1, Duration::ZERO);
        let batches = std::iter::from_fn(move || {
            let batch: Vec<T> = tasks.by_ref().take(size).collect();
            let started = Instant::now();
            let helpers = if took < WORTH_THREADS { 0 } else { batch.len().saturating_sub(1) };
            let results = self.run(&batch, helpers, &work);
            took = started.elapsed();
            if self.total > 1 && (took < BATCH_TIME || size < 4 * self.total) {
                size = MOST_TASKS.min(2 * size);
            } else if took > 4 * BATCH_TIME {
                size = size.div_ceil(2);
            }
            (!batch.is_empty()).then_some(results)
        });
        batches.flatten()
    }

    /// Calls `work` as often as there are threads, and at the same time on those that are spare.
    pub fn on_each(&self, work: impl Fn() + Sync) {
        self.run(&vec![(); self.total], self.total.saturating_sub(1), &|()| work());
    }

    fn run<T: Sync, R: Send>(
        &self,
        batch: &[T],
        wanted: usize,
        work: &(impl Fn(&T) -> R + Sync),
    ) -> Vec<R> {
        let take = |spare: usize| Some(spare.saturating_sub(wanted));
        let helpers = self.spare.fetch_update(Relaxed, Relaxed, take).unwrap_or(0).min(wanted);
        if helpers == 0 {
            return batch.iter().map(work).collect();
        }
        let next = AtomicUsize::new(0);
        let share = || {
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            claims.map_while(|at| Some((at, work(batch.get(at)?)))).collect::<Vec<_>>()
        };
        let mut results = std::thread::scope(|scope| {
            // If the system has no more threads to give, the others do the work.
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, share).ok();
            let started: Vec<_> = (0..helpers).filter_map(start).collect();
            let mut results = share();
            for helper in started {
                results
                    .extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        });
        self.spare.fetch_add(helpers, Relaxed);
        results.sort_by_key(|&(at, _)| at);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_endless_tasks() {
        let slow_square = |&number: &u64| {
            std::thread::sleep(Duration::from_micros(number % 7 * 100));
            number * number
        };
        for threads in [1, 2, 7] {
            let squares: Vec<u64> =
                ThreadBudget::new(threads).map(0.., slow_square).take(100).collect();
            assert_eq!(squares, (0..100).map(|number| number * number).collect::<Vec<_>>());
        }
    }
}
