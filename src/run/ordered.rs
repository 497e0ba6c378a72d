//! The pipeline of threads: jobs are done in any order, and their results consumed in the order given.
//!
//! Each job has an outbox of bounded size. The source queues the outboxes in order and the
//! consumer drains them in turn, so memory stays constant even if one job never ends.

use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::support::flow::{Flow, Stop};
use crate::support::threads::spawn;

/// Results are missing, so the output must not look complete.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("cannot start a thread: {0}")]
    Spawn(#[from] std::io::Error),
    #[error("a thread failed; the output is incomplete")]
    Panic,
}

/// The results that a job has posted and the consumer has not yet taken.
pub trait Chunk: Default + Send + 'static {
    /// Whether the job must wait for the consumer.
    fn is_full(&self) -> bool;

    /// What the consumer gets while all jobs so far are consumed and the source gives no more.
    fn idle() -> Self {
        Self::default()
    }
}

/// How long finished results may wait behind the slow end of their job.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Working,
    Done,
    Lost,
    Cancelled,
}

#[derive(Default)]
struct Slot<C> {
    contents: Mutex<(C, State)>,
    changed: Condvar,
}

impl<C> Slot<C> {
    fn lock(&self) -> MutexGuard<'_, (C, State)> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self, state: State) {
        let mut contents = self.lock();
        if contents.1 == State::Working {
            contents.1 = state;
            drop(contents);
            self.changed.notify_all();
        }
    }
}

/// A job's end of its slot. Dropped before the job is done, as by a panic, it marks the loss.
pub struct Outbox<C>(Arc<Slot<C>>);

impl<C: Chunk> Outbox<C> {
    pub fn post(&self, add: impl FnOnce(&mut C)) -> Flow {
        let mut contents = self.0.lock();
        add(&mut contents.0);
        if contents.0.is_full() {
            self.0.changed.notify_all();
            let blocked =
                |(chunk, state): &mut (C, State)| chunk.is_full() && *state == State::Working;
            contents = self.0.changed.wait_while(contents, blocked).map_err(|_| Stop)?;
        }
        if contents.1 == State::Working { Ok(()) } else { Err(Stop) }
    }
}

impl<C> Drop for Outbox<C> {
    fn drop(&mut self) {
        self.0.close(State::Lost);
    }
}

/// The consumer's end of a slot. Dropping it cancels the job.
struct Inbox<C>(Arc<Slot<C>>);

impl<C: Chunk> Inbox<C> {
    /// What has been posted by the time the job is done, the slot is full, or patience runs out.
    fn take(&self) -> (C, State) {
        let waiting =
            |(chunk, state): &mut (C, State)| !chunk.is_full() && *state == State::Working;
        let woken = self.0.changed.wait_timeout_while(self.0.lock(), PATIENCE, waiting);
        let mut contents = woken.unwrap_or_else(PoisonError::into_inner).0;
        let taken = (std::mem::take(&mut contents.0), contents.1);
        drop(contents);
        if taken.1 == State::Working {
            self.0.changed.notify_all();
        }
        taken
    }
}

impl<C> Drop for Inbox<C> {
    fn drop(&mut self) {
        self.0.close(State::Cancelled);
    }
}

/// Hands a job to the workers, once there is room for it.
pub type Submit<'a, J> = &'a mut dyn FnMut(J) -> Flow;

/// Whether some jobs take far longer than the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Even,
    /// Many finished jobs may wait behind a slow one, so that the other workers need not. Each
    /// must therefore be small.
    Uneven,
}

/// How many jobs may wait for a worker.
fn backlog(threads: usize) -> usize {
    4 * threads + 4
}

/// Runs `source` on one thread and `work` on up to `threads` more, and calls `consume` on this one.
/// A worker retires when `work` says stop. Nothing is joined: the source may be blocked on input.
pub fn run<J: Send + 'static, C: Chunk>(
    threads: usize,
    load: Load,
    source: impl FnOnce(Submit<J>) + Send + 'static,
    work: impl Fn(J, &Outbox<C>) -> Flow + Send + Sync + 'static,
    mut consume: impl FnMut(C) -> Flow,
) -> Result<(), Failure> {
    let ahead = if load == Load::Uneven { 1024 * (threads - 1) } else { 0 };
    let (queue_sender, queue) = sync_channel(backlog(threads) + ahead);
    // The source is started first, as the one thread that the run cannot do without.
    spawn(move || {
        let mut hand_over = start_workers(threads, work);
        source(&mut |job| {
            let slot = Arc::<Slot<C>>::default();
            queue_sender.send(Some(Inbox(Arc::clone(&slot)))).map_err(|_| Stop)?;
            hand_over(job, Outbox(slot))
        });
        // Without this mark, a source that panicked would look like one that ended.
        queue_sender.send(None).ok();
    })?;
    loop {
        let inbox = match queue.recv_timeout(PATIENCE) {
            Ok(Some(inbox)) => inbox,
            Ok(None) => return Ok(()),
            // An empty chunk lets the consumer show that a slow source is still at work.
            Err(RecvTimeoutError::Timeout) if consume(C::idle()).is_ok() => continue,
            Err(RecvTimeoutError::Timeout) => return Ok(()),
            Err(RecvTimeoutError::Disconnected) => return Err(Failure::Panic),
        };
        loop {
            let (chunk, state) = inbox.take();
            match (consume(chunk), state) {
                (Err(Stop), _) => return Ok(()),
                (_, State::Working) => {}
                (_, State::Done) => break,
                (_, State::Lost | State::Cancelled) => return Err(Failure::Panic),
            }
        }
    }
}

type HandOver<J, C> = Box<dyn FnMut(J, Outbox<C>) -> Flow>;

/// Goes on with as many workers as the system gives. With none, or if one thread is wanted, the
/// source does the work itself, while its items are in the cache.
fn start_workers<J: Send + 'static, C: Chunk>(
    threads: usize,
    work: impl Fn(J, &Outbox<C>) -> Flow + Send + Sync + 'static,
) -> HandOver<J, C> {
    let finish = move |job, outbox: Outbox<C>| {
        let flow = work(job, &outbox);
        outbox.0.close(State::Done);
        flow
    };
    let (sender, jobs) = sync_channel(backlog(threads));
    let shared = Arc::new((Mutex::new(jobs), finish));
    let start = |_| {
        let shared = Arc::clone(&shared);
        let worker = spawn(move || {
            let (jobs, finish) = &*shared;
            let next = || jobs.lock().ok()?.recv().ok();
            std::iter::from_fn(next).try_for_each(|(job, outbox)| finish(job, outbox))
        });
        worker.ok()
    };
    if threads > 1 && (0..threads).map_while(start).count() > 0 {
        return Box::new(move |job, outbox| sender.send((job, outbox)).map_err(|_| Stop));
    }
    let mut flow = Ok(());
    Box::new(move |job, outbox| {
        flow = flow.and_then(|()| shared.1(job, outbox));
        flow
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Chunk for Vec<u32> {
        fn is_full(&self) -> bool {
            false
        }
    }

    fn collect(
        source: impl FnOnce(Submit<u32>) + Send + 'static,
        work: fn(u32) -> u32,
    ) -> (Vec<u32>, Result<(), Failure>) {
        let mut seen = Vec::new();
        let post = move |job, outbox: &Outbox<Vec<u32>>| {
            let result = work(job);
            outbox.post(|results| results.push(result))
        };
        let ran = run(3, Load::Even, source, post, |results| {
            seen.extend(results);
            Ok(())
        });
        (seen, ran)
    }

    #[test]
    fn results_come_in_the_order_of_their_jobs() {
        let (seen, ran) = collect(|submit| (0..500).try_for_each(submit).unwrap(), |job| job * 2);
        assert!(ran.is_ok());
        assert_eq!(seen, (0..500).map(|job| job * 2).collect::<Vec<_>>());
    }

    #[test]
    fn with_an_uneven_load_many_jobs_pass_a_slow_one() {
        let gate = Arc::new(std::sync::Barrier::new(2));
        let work = move |job, _: &Outbox<Vec<u32>>| {
            if job == 0 || job == 900 {
                gate.wait();
            }
            Ok(())
        };
        let source = |submit: Submit<u32>| (0..1000).try_for_each(submit).unwrap();
        assert!(run(2, Load::Uneven, source, work, |_| Ok(())).is_ok());
    }

    #[test]
    fn a_worker_that_panics_is_no_silent_gap() {
        let work = |job| if job == 3 { panic!("on purpose") } else { job };
        let (seen, ran) = collect(|submit| (0..9).try_for_each(submit).unwrap_or(()), work);
        assert_eq!(seen, [0, 1, 2]);
        assert!(matches!(ran, Err(Failure::Panic)));
    }

    #[test]
    fn a_source_that_panics_is_no_silent_end() {
        let source = |submit: Submit<u32>| {
            submit(7).unwrap();
            panic!("on purpose");
        };
        let (seen, ran) = collect(source, |job| job);
        assert_eq!(seen, [7]);
        assert!(matches!(ran, Err(Failure::Panic)));
    }
}
