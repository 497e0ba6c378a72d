//! One run from its first hook to its exit status, with a mode's items passing through the threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::desk::{Books, Desk, Report, Role};
use super::feed::{Batch, Feed, Note, Pace};
use super::ordered::{self, Flow, Outbox, Stop};
use super::plan::{Hook, Plan};
use super::sink::Sink;
use super::system;
use crate::eval::{Aside, Tally};
use crate::facts::Facts;
use crate::grid::Grid;
use crate::input::Origin;
use crate::lang::{Needs, Samples};

/// What the workers do with each item of a source. It must be a pure function of the item.
pub trait Mode: Send + Sync + 'static {
    type Item: Send + 'static;

    fn process(&self, item: Self::Item, desk: &mut Desk) -> Flow;

    /// For a mode that gains from seeing a batch at once.
    fn process_all(&self, items: Vec<Self::Item>, desk: &mut Desk) -> Flow {
        items.into_iter().try_for_each(|item| self.process(item, desk))
    }
}

/// What a mode needs of the ledger, beyond what the formats do.
#[derive(Clone, Copy, Default)]
pub struct Staging {
    /// The run ends when the count of listings reaches this.
    pub limit: Option<u64>,
    /// The mode acts on whether a puzzle passed the filter.
    pub heeds_filter: bool,
    /// Its listings must meet the ledger one by one, in order.
    pub in_order: bool,
}

pub struct Session {
    pub plan: &'static Plan,
    books: Arc<Mutex<Books>>,
    sink: Arc<Mutex<Sink>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    /// Runs `body` between the initial and the final hook, and gives the exit status.
    pub(super) fn conduct(
        plan: &'static Plan,
        sink: Sink,
        body: impl FnOnce(&Session) -> Flow,
    ) -> u8 {
        let session = Session { plan, books: Arc::default(), sink: Arc::new(Mutex::new(sink)) };
        system::finish_on_signal(Arc::clone(&session.sink));
        let before_first = plan.input.first_ordinal.wrapping_sub(1);
        lock(&session.books).ledger.tally =
            Tally { solved: before_first, listed: before_first, ..Tally::default() };
        let nothing = Facts::unsolved(&plan.method, Grid::EMPTY.into(), Origin::default());
        session
            .at_desk(|desk| desk.hook(Hook::Initial, &nothing))
            .and_then(|()| body(&session))
            .ok();
        // After a failed write a worker may still hold the books, for as long as its puzzle takes.
        if !lock(&session.sink).is_broken() {
            let Tally { last, totals, failed, .. } = session.tally();
            let totals =
                last.map_or(nothing, |last| *last).with_totals(*totals.unwrap_or_default());
            session.at_desk(|desk| desk.hook(Hook::Final, &totals)).ok();
            let mut sink = lock(&session.sink);
            sink.status = sink.status.max(failed.into());
        }
        let mut sink = lock(&session.sink);
        sink.finish();
        sink.status
    }

    pub fn tally(&self) -> Tally {
        lock(&self.books).ledger.tally.clone()
    }

    /// Does `work` on this thread, with the ledger of the run.
    pub fn at_desk(&self, work: impl FnOnce(&mut Desk) -> Flow) -> Flow {
        let mut books = lock(&self.books);
        let mut desk = Desk::new(self.plan, Role::Sole, &mut books, None);
        let flow = work(&mut desk);
        lock(&self.sink).put(desk.output).and(flow)
    }

    /// Runs `source` on a thread of its own, and `mode` on each item that it feeds.
    pub fn run<M: Mode>(
        &self,
        mode: M,
        staging: Staging,
        source: impl FnOnce(&mut Feed<M::Item>) -> Flow + Send + 'static,
    ) -> Flow {
        let (plan, role) = (self.plan, self.role(staging));
        lock(&self.books).limit =
            staging.limit.map(|limit| i64::try_from(limit).unwrap_or(i64::MAX));
        let (pace, gauge) = (Arc::new(Pace::new()), Arc::clone(&lock(&self.sink).progress.gauge));
        let (feed_pace, books) = (Arc::clone(&pace), Arc::clone(&self.books));
        let mut flow = Ok(());
        let ran = ordered::run(
            if role == Role::Sole { 1 } else { plan.threads },
            move |submit| {
                let mut feed = Feed::new(plan, &gauge, &feed_pace, submit);
                source(&mut feed).ok();
                feed.flush().ok();
            },
            move |batch, outbox: &Outbox<Report>| {
                let (mut own, mut shared) =
                    (Books::default(), (role == Role::Sole).then(|| lock(&books)));
                let desk =
                    Desk::new(plan, role, shared.as_deref_mut().unwrap_or(&mut own), Some(outbox));
                work(&mode, batch, desk, &pace)
            },
            |report| {
                flow = self.receive(report, role);
                flow
            },
        );
        if let Err(failure) = ran {
            return lock(&self.sink).aside(Aside::Fatal(failure.to_string(), 1));
        }
        if !lock(&self.sink).is_broken() {
            self.lift_limit()?;
        }
        flow
    }

    /// Ends the limit, with the hook that it may have cut off.
    fn lift_limit(&self) -> Flow {
        let mut books = lock(&self.books);
        let owed = books.owed.take().filter(|_| books.limit_is_reached());
        books.limit = None;
        drop(books);
        owed.map_or(Ok(()), |facts| self.at_desk(|desk| desk.hook(Hook::After, &facts)))
    }

    /// The cheapest role for the workers that gives the right output.
    fn role(&self, staging: Staging) -> Role {
        let plan = self.plan;
        let filter = plan.filter.as_ref().map_or(Needs::NOTHING, |filter| filter.needs);
        let filter_has_state = filter.given_rating(plan.context.rating.needs).has(Needs::LEDGER);
        let in_order = plan.needs.has(Needs::LEDGER)
            || plan.final_needs.counts(b"rR")
            || staging.in_order
            || staging.limit.is_some();
        let can_rehearse = plan.needs.variables == 0 && plan.needs.samples != Samples::Various;
        let serial = plan.is_traced()
            || plan.passes.carry_state()
            || (staging.heeds_filter && filter_has_state)
            || (in_order && (plan.threads == 1 || !can_rehearse));
        match (serial, in_order) {
            (true, _) => Role::Sole,
            (_, true) => Role::Rehearse,
            _ => Role::Share,
        }
    }

    /// The ordered stage.
    fn receive(&self, report: Report, role: Role) -> Flow {
        let Report { output, tally, actions, items, ended } = report;
        let mut flow = lock(&self.sink).put(output);
        if role != Role::Sole {
            let replayed = self.at_desk(|desk| {
                desk.count(tally);
                flow.and_then(|()| actions.into_iter().try_for_each(|action| desk.take(action)))
            });
            flow = flow.and(replayed);
        }
        lock(&self.sink).progress.advance(items);
        if ended { Err(Stop) } else { flow }
    }
}

fn work<M: Mode>(mode: &M, batch: Batch<M::Item>, mut desk: Desk, pace: &Pace) -> Flow {
    let (start, items) = (Instant::now(), batch.items.len());
    let flow = mode.process_all(batch.items, &mut desk).and_then(|()| match batch.note {
        Some(Note::Fault(fault)) => desk.fault(fault),
        Some(Note::Action(action)) => desk.take(*action),
        None => Ok(()),
    });
    if items > 0 {
        pace.learn(items, start.elapsed());
    }
    desk.close(items as u64, flow)
}
