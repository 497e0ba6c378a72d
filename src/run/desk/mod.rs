//! Where a mode hands in its puzzles: to be filtered, counted and listed.
//!
//! A worker's desk has one of three roles. With no state that crosses puzzles it does all the
//! work and keeps its *share* of the tally. With such state it *rehearses* each action on a
//! stand-in ledger, which fills the memos of the facts, and passes the action on to the desk that
//! has the *sole* ledger. A wrong guess in a rehearsal costs time, never correctness.

mod acts;
mod report;

pub(super) use report::{Action, Report};

use self::acts::Act;
use super::ordered::{Flow, Outbox, Stop};
use super::plan::{Hook, Listing, Plan};
use crate::eval::{Aside, Evaluated, Evaluator, Ledger, Output, Tally};
use crate::facts::Facts;
use crate::grid::{Grid, Puzzle};
use crate::input::{Fault, Origin};
use crate::lang::Expr;
use crate::render::trace::Tracer;
use crate::solver::gsf::Event;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Share,
    Rehearse,
    Sole,
}

/// The ledger, and the limit on listings that goes with it.
#[derive(Default)]
pub(super) struct Books {
    pub ledger: Ledger,
    /// The count of listings at which the run ends.
    pub limit: Option<i64>,
    /// The puzzle whose `After` hook has yet to run.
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
        if self.notes_puzzle(hook) || self.plan.hook(hook).is_some() {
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
    pub fn trace(&mut self, event: Event<'_>) -> Flow {
        let Plan { context, method, .. } = self.plan;
        let new = || Tracer::new(&context.notation, &method.settings, context.width);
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
