//! Where a mode hands in its puzzles: to be filtered, counted and listed.
//!
//! A worker's desk has one of three roles. With no state that crosses puzzles it does all the
//! work and keeps its *share* of the tally. With such state it *rehearses* each action on a
//! stand-in ledger, which fills the memos of the facts, and passes the action on to the desk that
//! has the *sole* ledger. A wrong guess in a rehearsal costs time, never correctness.

use std::sync::mpsc::Sender;

use super::ordered::{Chunk, Flow, Outbox, Stop};
use super::plan::{Hook, Listing, Plan};
use crate::eval::{Aside, Evaluated, Evaluator, Ledger, Output, Tally};
use crate::facts::{Facts, Status};
use crate::grid::{Grid, Puzzle};
use crate::input::{Fault, Origin};
use crate::lang::Expr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Share,
    Rehearse,
    Sole,
}

/// What can be done with the facts of a puzzle.
#[derive(Clone, Copy)]
pub(super) enum Act {
    /// Apply the filter, and add to the totals.
    Admit,
    /// List, whatever the filter says.
    Show,
    /// Both, the second if the filter lets it.
    List,
    Hook(Hook),
}

pub(super) enum Action {
    On(Act, Facts),
    Count(Tally),
    Text(Vec<u8>),
    Aside(Aside),
    /// The `After` hook of this puzzle is to run even if the limit ends the run first.
    Owe(Facts),
    MarkBase,

    /// A line that is no listing counts toward the limit.
    SpendLimit,
    /// Answer with the number of listings so far.
    Receipt(Sender<u64>),
}

/// What a worker sends to the ordered stage.
#[derive(Default)]
pub(super) struct Report {
    pub output: Output,
    pub tally: Tally,
    pub actions: Vec<Action>,
    /// Items finished, for the progress line.
    pub items: u64,
    /// Nothing that follows is to be put out.
    pub ended: bool,
}

const FULL_TEXT: usize = 256 << 10;
const FULL_LIST: usize = 4096;

impl Chunk for Report {
    fn is_full(&self) -> bool {
        self.output.text.len() >= FULL_TEXT
            || self.actions.len() + self.output.asides.len() >= FULL_LIST
    }
}

/// The ledger, and the limit on listings that goes with it.
#[derive(Default)]
pub(super) struct Books {
    pub ledger: Ledger,
    /// The count of listings at which the run ends.
    pub limit: Option<i64>,

    pub owed: Option<Box<Facts>>,
}

impl Books {
    #[inline]
    pub fn limit_is_reached(&self) -> bool {
        self.limit.is_some_and(|limit| self.ledger.tally.listed as i64 >= limit)
    }
}

pub struct Desk<'a> {
    pub plan: &'static Plan,
    role: Role,
    books: &'a mut Books,
    pub(super) output: Output,
    actions: Vec<Action>,
    /// `None` in the ordered stage.
    outbox: Option<&'a Outbox<Report>>,
}

impl<'a> Desk<'a> {
    pub(super) fn new(
        plan: &'static Plan,
        role: Role,
        books: &'a mut Books,
        outbox: Option<&'a Outbox<Report>>,
    ) -> Desk<'a> {
        if role == Role::Rehearse {
            books.ledger = Ledger::stand_in();
        }
        Desk { plan, role, books, output: Output::default(), actions: Vec::new(), outbox }
    }

    /// The facts of a grid that has not been solved.
    #[inline]
    pub fn facts(&self, puzzle: impl Into<Puzzle>, origin: Origin) -> Facts {
        Facts::unsolved(&self.plan.method, puzzle.into(), origin)
    }

    /// Lists the puzzle if it passes the filter, and says whether it does. A mode that acts on the
    /// answer must say so in its `Staging`.
    #[inline]
    pub fn list(&mut self, facts: &Facts) -> Flow<bool> {
        self.act(Act::List, facts)
    }

    /// Adds the puzzle to the totals if it passes the filter, without listing it.
    pub fn admit(&mut self, facts: &Facts) -> Flow<bool> {
        self.act(Act::Admit, facts)
    }

    /// Lists the puzzle whatever the filter says, and leaves it out of the totals.
    pub fn show(&mut self, facts: &Facts) -> Flow {
        self.act(Act::Show, facts).map(drop)
    }

    #[inline]
    pub fn hook(&mut self, hook: Hook, facts: &Facts) -> Flow {
        // The final format speaks of the last puzzle that was begun or finished.
        let is_noted =
            matches!(hook, Hook::Before | Hook::After) && self.plan.hook(Hook::Final).is_some();
        if is_noted || self.plan.hook(hook).is_some() {
            self.act(Act::Hook(hook), facts)?;
        }
        Ok(())
    }

    /// A hook whose line counts toward the limit, though it is no listing.
    pub fn hook_as_listing(&mut self, hook: Hook, facts: &Facts) -> Flow {
        self.hook(hook, facts)?;
        self.take(Action::SpendLimit)
    }

    /// Has the `After` hook run for `facts` even if the limit is reached before the mode gets to it.
    pub fn owe_after(&mut self, facts: &Facts) -> Flow {
        self.plan.hook(Hook::After).map_or(Ok(()), |_| self.take(Action::Owe(facts.clone())))
    }

    /// Puts out text that no format shapes.
    #[inline]
    pub fn write(&mut self, text: &[u8]) -> Flow {
        match self.role {
            Role::Rehearse => self.actions.push(Action::Text(text.to_vec())),
            _ => self.output.text.extend_from_slice(text),
        }
        self.post()
    }

    /// The same, as a listing.
    pub fn write_as_listing(&mut self, text: &[u8]) -> Flow {
        self.write(text)?;
        self.count(Tally { listed: 1, ..Tally::default() });
        self.within_limit()
    }

    #[inline]
    pub fn count(&mut self, tally: Tally) {
        match self.role {
            Role::Rehearse => self.actions.push(Action::Count(tally)),
            _ => self.books.ledger.tally.add(tally),
        }
    }

    /// Makes the exit status 1, without a message.
    pub fn fail(&mut self) {
        self.count(Tally { failed: true, ..Tally::default() });
    }

    pub fn aside(&mut self, aside: Aside) -> Flow {
        self.take(Action::Aside(aside))
    }

    /// Reports what could not be read.
    pub fn fault(&mut self, fault: Fault) -> Flow {
        if fault.is_puzzle {
            let mut facts = self.facts(Grid::EMPTY, fault.origin.clone());
            facts.fault = Some(fault.cause.as_str().into());
            if matches!(self.plan.listing, Listing::Table(_)) && self.plan.filter.is_none() {
                self.show(&facts)?;
            }
            self.count(Tally { last: Some(Box::new(facts)), ..Tally::default() });
        }
        if fault.unreported { Ok(()) } else { self.aside(Aside::Fault(fault.to_string())) }
    }

    /// Starts the count of listings from one base puzzle or band.
    pub fn mark_base(&mut self) -> Flow {
        self.take(Action::MarkBase)
    }

    /// The value of an expression that steers the search. It must not need the ledger unless the
    /// plan is serial.
    pub fn value(&mut self, expr: &Expr, facts: &Facts) -> Flow<i64> {
        let value = self.evaluator(facts).value(expr);
        self.checked(value)
    }

    pub fn set_variable(&mut self, index: usize, value: i64) {
        let variables = &mut self.books.ledger.variables;
        variables.resize(variables.len().max(index + 1), 0);
        variables[index] = value;
    }

    /// Writes an event of the search as `-v` shows it.
    pub fn trace(&mut self, event: crate::engine::Event<'_>) -> Flow {
        let Plan { context, method, .. } = self.plan;
        let new = || {
            crate::render::trace::Tracer::new(&context.notation, &method.settings, context.width)
        };
        self.books.ledger.tracer.get_or_insert_with(new).write(event, &mut self.output.text);
        self.post()
    }

    /// Does what a worker could not, or passes it on.
    pub(super) fn take(&mut self, action: Action) -> Flow {
        let is_passed_on = self.role == Role::Rehearse
            || (self.role == Role::Share && matches!(action, Action::Receipt(_)));
        let Books { ledger, limit, owed } = self.books;
        match action {
            _ if is_passed_on => self.actions.push(action),
            Action::On(act, facts) => return self.act(act, &facts).map(drop),
            Action::Count(tally) => ledger.tally.add(tally),
            Action::Text(text) => self.output.text.extend(text),
            Action::Aside(aside) => self.output.push(aside),
            Action::Owe(facts) => *owed = Some(Box::new(facts)),
            Action::MarkBase => ledger.base = ledger.tally.listed,

            Action::SpendLimit => *limit = limit.map(|limit| limit - 1),
            Action::Receipt(answer) => answer.send(ledger.tally.listed).unwrap_or(()),
        }
        self.post()?;
        self.within_limit()
    }

    #[inline]
    fn act(&mut self, act: Act, facts: &Facts) -> Flow<bool> {
        let passed = self.perform(act, facts);
        let passed = if self.role == Role::Rehearse {
            self.output.clear();
            self.actions.push(Action::On(act, facts.clone()));
            passed.unwrap_or(true)
        } else {
            self.checked(passed)?
        };
        self.post()?;
        self.within_limit().map(|()| passed)
    }

    #[inline]
    fn perform(&mut self, act: Act, facts: &Facts) -> Evaluated<bool> {
        match act {
            Act::Hook(hook) => self.run_hook(hook, facts)?,

            Act::Admit | Act::List if !self.passes_filter(facts)? => return Ok(false),
            Act::Admit => {}
            Act::List | Act::Show => self.run_listing(facts)?,
        }
        Ok(true)
    }

    fn run_hook(&mut self, hook: Hook, facts: &Facts) -> Evaluated {
        if matches!(hook, Hook::Before | Hook::After) && self.plan.hook(Hook::Final).is_some() {
            match &mut self.books.ledger.tally.last {
                Some(last) => last.take_place_of(facts),
                none => *none = Some(Box::new(facts.showing(Grid::EMPTY.into()))),
            }
        }
        if hook == Hook::After {
            self.books.owed = None;
        }
        let status = if hook.shows_no_puzzle() { Status::NoPuzzle } else { facts.status };
        self.plan
            .hook(hook)
            .map_or(Ok(()), |format| self.evaluator(facts).showing(status).list(format))
    }

    #[inline]
    fn passes_filter(&mut self, facts: &Facts) -> Evaluated<bool> {
        let plan = self.plan;
        if let Some(filter) = &plan.filter
            && self.evaluator(facts).value(filter)? == 0
        {
            return Ok(false);
        }
        if plan.hook(Hook::Final).is_some() {
            let totals = self.books.ledger.tally.totals.get_or_insert_default();
            totals.count(facts, plan.final_needs);
        }
        Ok(true)
    }

    #[inline]
    fn run_listing(&mut self, facts: &Facts) -> Evaluated {
        let listing = &self.plan.listing;
        // Quirk: under `-f-` only puzzles with a solution count as listed.
        let has_no_solution = matches!(facts.status, Status::Stuck | Status::Contradiction);
        if !(has_no_solution && matches!(listing, Listing::Nothing)) {
            let tally = &mut self.books.ledger.tally;
            tally.listed = tally.listed.wrapping_add(1);
        }
        let pictures = &self.plan.pictures;
        if pictures.is_wanted() {
            self.output.push(Aside::Picture(pictures.picture(facts).into()));
        }
        match listing {
            _ if pictures.postscript => Ok(()),
            Listing::Nothing => Ok(()),
            Listing::Format(format) => self.evaluator(facts).list(format),
            Listing::Table(table) => self.evaluator(facts).record(table),
            Listing::Explanation(order) => {
                self.evaluator(facts).explain(order);
                Ok(())
            }
        }
    }

    #[inline]
    fn evaluator<'b>(&'b mut self, facts: &'b Facts) -> Evaluator<'b> {
        Evaluator::new(&self.plan.context, facts, &mut self.books.ledger, &mut self.output)
    }

    /// An error travels in the stream, at its place, and ends the run there.
    #[inline]
    fn checked<T>(&mut self, result: Evaluated<T>) -> Flow<T> {
        result.or_else(|error| {
            self.aside(Aside::Fatal(error.to_string(), error.exit_status())).and(Err(Stop))
        })
    }

    #[inline]
    fn within_limit(&self) -> Flow {
        if self.books.limit_is_reached() { Err(Stop) } else { Ok(()) }
    }

    /// Puts what is finished where the ordered stage can take it, should the next puzzle be slow.
    #[inline]
    fn post(&mut self) -> Flow {
        match self.outbox {
            Some(outbox) if !self.output.is_empty() || !self.actions.is_empty() => {
                outbox.post(|report| {
                    report.output.append(&mut self.output);
                    if !self.actions.is_empty() {
                        report.actions.append(&mut self.actions);
                    }
                })
            }
            _ => Ok(()),
        }
    }

    /// Ends a batch of `items` that came to `flow`.
    pub(super) fn close(mut self, items: u64, flow: Flow) -> Flow {
        let Some(outbox) = self.outbox else { return flow };
        outbox.post(|report| {
            report.output.append(&mut self.output);
            report.actions.append(&mut self.actions);
            if self.role == Role::Share {
                report.tally = std::mem::take(&mut self.books.ledger.tally);
            }
            (report.items, report.ended) = (items, flow.is_err());
        })?;
        flow
    }
}
