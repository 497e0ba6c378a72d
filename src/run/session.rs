//! One run from its first hook to its exit status, with a job's items passing through the threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::batcher::{Batch, BatchSizer, Batcher};
use super::emitter::{BatchOutput, Emitter, Role, RunState, Shared};
use super::ordered::{self, Load, Outbox, Submit};
use super::sink::Sink;
use super::state_file::Lines;
use crate::eval::{OutputEvent, RunCounts};
use crate::facts::Facts;
use crate::grid::Grid;
use crate::lang::{Count, Needs, Samples};
use crate::plan::{Hook, Plan};
use crate::rate::Reporter;
use crate::support::exit::ExitStatus;
use crate::support::flow::{Flow, Stop};

/// What the workers do with each item of a source. It must be a pure function of the item.
pub trait Worker: Send + Sync + 'static {
    type Item: Send + 'static;

    fn process(&self, item: Self::Item, emitter: &mut Emitter) -> Flow;

    /// For a job that gains from seeing a batch at once.
    fn process_all(&self, items: Vec<Self::Item>, emitter: &mut Emitter) -> Flow {
        items.into_iter().try_for_each(|item| self.process(item, emitter))
    }
}

/// What a job needs of the state of the run, beyond what the formats do.
#[derive(Clone, Copy, Default)]
pub struct Scheduling {
    /// The run ends when the count of listings reaches this.
    pub limit: Option<u64>,
    /// The job acts on whether a puzzle passed the filter.
    pub acts_on_filter: bool,
    /// Its listings must meet that state one by one, in order.
    pub in_order: bool,
}

/// The work on one batch, whatever the type of its items. With this, the threads' code exists once.
type Task = Box<dyn FnOnce(Emitter) -> Flow + Send>;
type Source = Box<dyn FnOnce(Submit<Task>) + Send>;

/// A run under way: its plan, its state and its sink. A job runs one or more pipelines in it.
pub struct Session {
    pub plan: &'static Plan,
    pub shared: &'static Shared,
    state: Arc<Mutex<RunState>>,
    sink: Arc<Mutex<Sink>>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    /// Runs `body` between the initial and the final hook, and gives the exit status.
    pub(super) fn run_job(
        plan: &'static Plan,
        shared: &'static Shared,
        sink: Sink,
        body: impl FnOnce(&Session) -> Flow,
    ) -> ExitStatus {
        let session =
            Session { plan, shared, state: Arc::default(), sink: Arc::new(Mutex::new(sink)) };
        #[cfg(unix)]
        super::signals::finish_on_signal(Arc::clone(&session.sink));
        let before_first = plan.input.first_ordinal.wrapping_sub(1);
        lock(&session.state).eval.counts =
            RunCounts { solved: before_first, listed: before_first, ..RunCounts::default() };
        let nothing = Facts::unsolved(&plan.method, Grid::EMPTY.into(), Default::default());
        session
            .emit(|emitter| emitter.hook(Hook::Initial, &nothing))
            .and_then(|()| body(&session))
            .ok();
        // After a failed write a worker may still hold the state, for as long as its puzzle takes.
        if !lock(&session.sink).is_broken() {
            lock(&session.sink).put_best();
            session.emit(|emitter| emitter.summary().and_then(|()| emitter.final_hook())).ok();
            if session.counts().failed {
                let mut sink = lock(&session.sink);
                sink.status = sink.status.max(ExitStatus::Failure);
            }
        }
        let mut sink = lock(&session.sink);
        sink.finish();
        sink.status
    }

    pub fn counts(&self) -> RunCounts {
        lock(&self.state).eval.counts.clone()
    }

    /// Whether an earlier run of the same search has begun the output.
    pub fn continues_output(&self) -> bool {
        lock(&self.sink).continues_output
    }

    /// The records that earlier runs have left in the state file, if there is one.
    pub fn recorded_lines(&self) -> Option<Lines> {
        lock(&self.sink).state.as_mut()?.take_lines()
    }

    /// Does `work` on this thread, with the state of the run.
    pub fn emit(&self, work: impl FnOnce(&mut Emitter) -> Flow) -> Flow {
        let mut state = lock(&self.state);
        let mut emitter = Emitter::new(self.plan, Role::Serial, &mut state, None);
        emitter.shared = self.shared;
        let flow = work(&mut emitter);
        lock(&self.sink).put(emitter.output).and(flow)
    }

    /// Runs `source` on a thread of its own, and `worker` on each item that it gives.
    pub fn run<M: Worker>(
        &self,
        worker: M,
        scheduling: Scheduling,
        source: impl FnOnce(&mut Batcher<M::Item>) -> Flow + Send + 'static,
    ) -> Flow {
        let (plan, gauge) = (self.plan, Arc::clone(&lock(&self.sink).progress.gauge));
        let shared = Arc::new((worker, BatchSizer::new(self.load())));
        let source = move |submit: Submit<Task>| {
            let mut submit_batch = |batch| {
                let shared = Arc::clone(&shared);
                submit(Box::new(move |emitter| work(&shared.0, batch, emitter, &shared.1)))
            };
            let mut batcher = Batcher::new(plan, &gauge, &shared.1, &mut submit_batch);
            source(&mut batcher).ok();
            batcher.flush().ok();
        };
        self.run_pipeline(scheduling, Box::new(source))
    }

    fn run_pipeline(&self, scheduling: Scheduling, source: Source) -> Flow {
        let (plan, role, state) = (self.plan, self.role(scheduling), Arc::clone(&self.state));
        lock(&self.state).limit =
            scheduling.limit.map(|limit| i64::try_from(limit).unwrap_or(i64::MAX));
        let shared = self.shared;
        let (gauge, mut flow) = (Arc::clone(&lock(&self.sink).progress.gauge), Ok(()));
        let ran = ordered::run(
            if role == Role::Serial { 1 } else { plan.threads },
            self.load(),
            source,
            move |task: Task, outbox: &Outbox<BatchOutput>| {
                let (mut own, mut held) =
                    (RunState::default(), (role == Role::Serial).then(|| lock(&state)));
                let mut emitter =
                    Emitter::new(plan, role, held.as_deref_mut().unwrap_or(&mut own), Some(outbox));
                (emitter.shared, emitter.under_way) = (shared, gauge.watch_batch());
                task(emitter)
            },
            |posted| {
                flow = self.receive(posted, role);
                flow
            },
        );
        if let Err(failure) = ran {
            return lock(&self.sink)
                .event(OutputEvent::Fatal(failure.to_string(), ExitStatus::Failure));
        }
        if !lock(&self.sink).is_broken() {
            self.lift_limit()?;
        }
        flow
    }

    /// Ends the limit, with the hook that it may have cut off.
    fn lift_limit(&self) -> Flow {
        let mut state = lock(&self.state);
        let pending_after = state.pending_after.take().filter(|_| state.limit_is_reached());
        state.limit = None;
        drop(state);
        pending_after.map_or(Ok(()), |facts| self.emit(|emitter| emitter.hook(Hook::After, &facts)))
    }

    fn load(&self) -> Load {
        if self.plan.needs.has(Needs::UNEVEN) { Load::Uneven } else { Load::Even }
    }

    /// The cheapest role for the workers that gives the right output.
    fn role(&self, scheduling: Scheduling) -> Role {
        let plan = self.plan;
        let filter_has_state = plan.filter_needs().has(Needs::STATE);
        let in_order = plan.needs.has(Needs::STATE)
            || plan.final_needs.counts(&[Count::ListedSinceBase, Count::FirstOfBase])
            || scheduling.in_order
            || scheduling.limit.is_some();
        let can_speculate = plan.needs.variables == 0 && plan.needs.samples != Samples::Various;
        // Under `--time`, only a worker that does not hold the state can be left at its puzzle.
        let is_cheaper_alone = plan.threads == 1 && plan.hunt.time.is_none();
        let serial = plan.is_traced()
            || plan.route.carries_state
            || (scheduling.acts_on_filter && filter_has_state)
            || (in_order && (is_cheaper_alone || !can_speculate));
        match (serial, in_order) {
            (true, _) => Role::Serial,
            (_, true) => Role::Speculative,
            _ => Role::Parallel,
        }
    }

    /// The ordered stage.
    fn receive(&self, posted: BatchOutput, role: Role) -> Flow {
        let BatchOutput { output, counts, deferred, items, ended, is_idle } = posted;
        let mut flow = lock(&self.sink).put(output);
        if role != Role::Serial {
            let replayed = self.emit(|emitter| {
                emitter.count(counts);
                flow.and_then(|()| deferred.into_iter().try_for_each(|next| emitter.take(next)))
            });
            flow = flow.and(replayed);
        }
        lock(&self.sink).progress.advance(items);
        let is_late = (role != Role::Serial || is_idle) && self.shared.is_out_of_time();
        if ended || is_late { Err(Stop) } else { flow }
    }
}

fn work<M: Worker>(
    worker: &M,
    batch: Batch<M::Item>,
    mut emitter: Emitter,
    sizer: &BatchSizer,
) -> Flow {
    let (start, items) = (Instant::now(), batch.count);
    let flow = (emitter.within_limit())
        .and_then(|()| worker.process_all(batch.items, &mut emitter))
        .and_then(|()| batch.then.map_or(Ok(()), |next| emitter.take(*next)));
    if items > 0 {
        sizer.learn(items, start.elapsed());
    }
    emitter.close(items as u64, flow)
}
