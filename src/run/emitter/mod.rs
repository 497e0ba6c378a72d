//! Where a job hands in its puzzles: to be filtered, counted and listed.

mod batch_output;
mod hunt;
mod ops;

pub(super) use batch_output::{BatchOutput, Deferred};
pub(super) use hunt::Shared;
pub(super) use ops::Filtering;

use std::sync::Arc;
use std::time::Instant;

use self::ops::Op;
use super::ordered::Outbox;
use super::progress::UnderWay;
use crate::eval::{EvalState, Evaluated, Evaluator, Output, OutputEvent, RunCounts, push_summary};
use crate::facts::{Facts, Status};
use crate::grid::{Grid, Puzzle};
use crate::input::Origin;
use crate::lang::Expr;
use crate::plan::{Hook, Listing, Plan};
use crate::rate::Reporter;
use crate::render::trace::Tracer;
use crate::solver::gsf::Event;
use crate::support::flow::{Flow, Stop};
use crate::support::number::Number;

/// How an emitter stands to the state that lasts from one puzzle to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// No format reads that state. The worker does all the work, and its counts are added up later.
    Parallel,
    /// The worker evaluates everything on a placeholder, which fills the memos of the facts, and
    /// defers it to the ordered stage. A wrong guess costs time, never correctness.
    Speculative,
    /// The emitter holds the state of the run, so there is only one at a time.
    Serial,
}

/// The state of evaluation, and the limit on listings that goes with it.
#[derive(Default)]
pub(super) struct RunState {
    pub eval: EvalState,
    /// The count of listings at which the run ends.
    pub limit: Option<i64>,
    /// The puzzle whose `After` hook has yet to run.
    pub pending_after: Option<Box<Facts>>,
}

impl RunState {
    #[inline]
    pub fn limit_is_reached(&self) -> bool {
        self.limit.is_some_and(|limit| self.eval.counts.listed as i64 >= limit)
    }
}

/// Turns the facts of puzzles into output: it applies the filter, runs the listing and the hooks,
/// and keeps the counts. Each batch gets one, which posts what is finished to the ordered stage.
/// A job is written as if it had the only one; the `Role` makes that hold on any number of threads.
pub struct Emitter<'a> {
    pub plan: &'static Plan,
    pub shared: &'static Shared,
    role: Role,
    state: &'a mut RunState,
    pub(super) output: Output,
    deferred: Vec<Deferred>,
    /// `None` in the ordered stage.
    outbox: Option<&'a Outbox<BatchOutput>>,
    /// Where the progress line looks for a slow puzzle.
    pub(super) under_way: Option<Arc<UnderWay>>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(
        plan: &'static Plan,
        role: Role,
        state: &'a mut RunState,
        outbox: Option<&'a Outbox<BatchOutput>>,
    ) -> Emitter<'a> {
        if role == Role::Speculative {
            state.eval = EvalState::speculative();
        }
        Emitter {
            plan,
            shared: &hunt::UNSHARED,
            role,
            state,
            output: Output::default(),
            deferred: Vec::new(),
            outbox,
            under_way: None,
        }
    }

    /// The facts of a grid that has not been solved.
    #[inline]
    pub fn facts(&self, puzzle: impl Into<Puzzle>, origin: Origin) -> Facts {
        Facts::unsolved(&self.plan.method, puzzle.into(), origin.into())
    }

    /// Lists the puzzle if it passes the filter, and says whether it does. A job that acts on the
    /// answer must say so in its `Scheduling`.
    #[inline]
    pub fn filter_and_list(&mut self, facts: &Facts) -> Flow<Filtering> {
        self.apply(Op::FilterAndList, facts)
    }

    /// Adds the puzzle to the totals if it passes the filter, without listing it.
    pub fn filter(&mut self, facts: &Facts) -> Flow<Filtering> {
        self.apply(Op::Filter, facts)
    }

    #[inline]
    pub fn hook(&mut self, hook: Hook, facts: &Facts) -> Flow {
        if hook == Hook::Before
            && let Some(Ok(mut puzzle)) = self.under_way.as_deref().map(UnderWay::lock)
        {
            *puzzle = Some((facts.origin().clone(), Instant::now()));
        }
        if self.notes_puzzle(hook) || self.plan.hook(hook).is_some() {
            self.apply(Op::Hook(hook), facts)?;
        }
        Ok(())
    }

    /// A hook whose line counts toward the limit, though it is no listing.
    pub fn hook_as_listing(&mut self, hook: Hook, facts: &Facts) -> Flow {
        self.hook(hook, facts)?;
        self.take(Deferred::SpendLimit)
    }

    /// Has the `After` hook run for `facts` even if the limit is reached before the job gets to it.
    pub fn ensure_after_hook(&mut self, facts: &Facts) -> Flow {
        self.plan
            .hook(Hook::After)
            .map_or(Ok(()), |_| self.take(Deferred::EnsureAfterHook(facts.clone())))
    }

    /// Puts out text that no format shapes, and counts it as a listing.
    pub fn write_as_listing(&mut self, text: &[u8]) -> Flow {
        self.write(text)?;
        self.count(RunCounts { listed: 1, ..RunCounts::default() });
        self.within_limit()
    }

    /// Makes the exit status 1, without a message.
    pub fn fail(&mut self) {
        self.count(RunCounts { failed: true, ..RunCounts::default() });
    }

    pub fn event(&mut self, event: OutputEvent) -> Flow {
        self.take(Deferred::OutputEvent(event))
    }

    /// Starts the count of listings from one base puzzle or band.
    pub fn mark_base(&mut self) -> Flow {
        self.take(Deferred::MarkBase)
    }

    /// Prints the summary, if that is the listing.
    pub(super) fn summary(&mut self) -> Flow {
        if let Listing::Summary(table, dialect) = &self.plan.listing {
            let summary = self.state.eval.counts.summary.take().unwrap_or_default();
            push_summary(&summary, table, *dialect, &mut self.output.text);
        }
        self.post()
    }

    /// Runs the final format, which speaks of the totals and of the last puzzle's position.
    pub(super) fn final_hook(&mut self) -> Flow {
        let Some(format) = self.plan.hook(Hook::Final) else { return Ok(()) };
        let RunCounts { last, totals, .. } = self.state.eval.counts.clone();
        let facts =
            Facts::unsolved(&self.plan.method, Grid::EMPTY.into(), *last.unwrap_or_default());
        let totals = totals.unwrap_or_default();
        let listed =
            self.evaluator(&facts).with_totals(&totals).showing(Status::NoPuzzle).list(format);
        self.checked(listed)
    }

    /// Does what needs the state of the run, or passes it on to the emitter that has it.
    pub(super) fn take(&mut self, work: Deferred) -> Flow {
        let is_passed_on = self.role == Role::Speculative
            || (self.role == Role::Parallel && matches!(work, Deferred::ReportListed(_)));
        let RunState { eval, limit, pending_after } = self.state;
        match work {
            _ if is_passed_on => self.deferred.push(work),
            Deferred::On(op, facts) => return self.apply(op, &facts).map(drop),
            Deferred::Count(counts) => eval.counts.add(counts),
            Deferred::Text(text) => self.output.text.extend(text),
            Deferred::Fault(fault) => self.report_fault(fault),
            Deferred::OutputEvent(event) => self.output.push(event),
            Deferred::EnsureAfterHook(facts) => *pending_after = Some(Box::new(facts)),
            Deferred::MarkBase => eval.listed_before_base = eval.counts.listed,
            Deferred::SpendLimit => *limit = limit.map(|limit| limit - 1),
            Deferred::Record(record) => record.write(&mut self.output.records),
            Deferred::ReportListed(answer) => answer.send(eval.counts.listed).unwrap_or(()),
        }
        self.post()?;
        self.within_limit()
    }

    #[inline]
    fn apply(&mut self, op: Op, facts: &Facts) -> Flow<Filtering> {
        let filtering = self.perform(op, facts);
        let filtering = if self.role == Role::Speculative {
            self.output.clear();
            self.deferred.push(Deferred::On(op, facts.clone()));
            filtering.unwrap_or(Filtering::Passed)
        } else {
            self.checked(filtering)?
        };
        self.post()?;
        self.within_limit().map(|()| filtering)
    }

    #[inline]
    fn evaluator<'b>(&'b mut self, facts: &'b Facts) -> Evaluator<'b> {
        Evaluator::new(&self.plan.context, facts, &mut self.state.eval, &mut self.output)
    }

    /// An error travels in the stream, at its place, and ends the run there.
    #[inline]
    fn checked<T>(&mut self, result: Evaluated<T>) -> Flow<T> {
        result.or_else(|error| {
            self.event(OutputEvent::Fatal(error.to_string(), error.exit_status())).and(Err(Stop))
        })
    }

    /// Stops at the limit of `-n`. A serial worker also stops at that of `--time`: it holds the
    /// state of the run, so the ordered stage cannot go on without it.
    #[inline]
    pub fn within_limit(&self) -> Flow {
        let minds_time = self.role == Role::Serial && self.outbox.is_some();
        if self.state.limit_is_reached() || minds_time && self.shared.is_out_of_time() {
            Err(Stop)
        } else {
            Ok(())
        }
    }

    /// Puts what is finished where the ordered stage can take it, should the next puzzle be slow.
    #[inline]
    fn post(&mut self) -> Flow {
        match self.outbox {
            Some(outbox) if !self.output.is_empty() || !self.deferred.is_empty() => {
                outbox.post(|posted| {
                    posted.output.append(&mut self.output);
                    if !self.deferred.is_empty() {
                        posted.deferred.append(&mut self.deferred);
                    }
                    // The batch may never be closed, and the final format must count its listings.
                    if self.role == Role::Parallel && self.plan.hunt.time.is_some() {
                        posted.counts.add(std::mem::take(&mut self.state.eval.counts));
                    }
                })
            }
            _ => Ok(()),
        }
    }

    /// Ends a batch of `items` that came to `flow`.
    pub(super) fn close(mut self, items: u64, flow: Flow) -> Flow {
        let Some(outbox) = self.outbox else { return flow };
        outbox.post(|posted| {
            posted.output.append(&mut self.output);
            posted.output.grids.code();
            posted.deferred.append(&mut self.deferred);
            if self.role == Role::Parallel {
                posted.counts.add(std::mem::take(&mut self.state.eval.counts));
            }
            (posted.items, posted.ended) = (items, flow.is_err());
        })?;
        flow
    }
}

impl Reporter for Emitter<'_> {
    #[inline(always)]
    fn count(&mut self, counts: RunCounts) {
        match self.role {
            Role::Speculative => self.deferred.push(Deferred::Count(counts)),
            _ => self.state.eval.counts.add(counts),
        }
    }

    /// The expression must not need the state of the run, unless the role is serial.
    fn value(&mut self, expr: &Expr, facts: &Facts) -> Flow<Number> {
        let value = self.evaluator(facts).value(expr);
        self.checked(value)
    }

    fn set_variable(&mut self, index: usize, value: Number) {
        self.state.eval.set_variable(index, value);
    }

    fn trace(&mut self, event: Event<'_>) -> Flow {
        let Plan { context, method, .. } = self.plan;
        let new = || Tracer::new(&context.notation, &method.settings, context.width);
        self.state.eval.tracer.get_or_insert_with(new).write(event, &mut self.output.text);
        self.post()
    }

    /// The puzzle is left out of the totals.
    fn list(&mut self, facts: &Facts) -> Flow {
        self.apply(Op::List, facts).map(drop)
    }

    #[inline]
    fn write(&mut self, text: &[u8]) -> Flow {
        match self.role {
            Role::Speculative => self.deferred.push(Deferred::Text(text.to_vec())),
            _ => self.output.text.extend_from_slice(text),
        }
        self.post()
    }
}
