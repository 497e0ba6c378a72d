//! Solves and rates one puzzle as the plan says: each `-q` pass with its assignments, then `-Q` or
//! `-Z`. Nothing is printed here; what a search has to tell goes to a `Reporter`.

mod checks;
mod observer;
mod reporter;

use std::borrow::Cow;

pub use reporter::{Reporter, Silent};

use self::observer::{SearchObserver, Traced};
use crate::eval::RunCounts;
use crate::facts::{Facts, Status, Uniqueness};
use crate::grid::Digits;
use crate::lang::Needs;
use crate::plan::{Pass, Plan};
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, Opening, Order, Outcome, Settings, Start};
use crate::support::clock;
use crate::support::flow::Flow;

/// The digits that each cell has in the solutions that a search has met.
pub type Union = [Digits; 81];

/// What has been worked out for a puzzle ahead of its turn, together with the rest of its batch.
#[derive(Clone, Copy)]
pub enum Known<'a> {
    Verdict(&'a Verdict),
    /// The first iterations of the first pass.
    Opening(&'a Opening),
}

/// Solves the puzzle of `facts`, and counts the search. `known` spares some of the work.
/// Under `-U` it gives the union of the solutions.
#[inline]
pub fn solve(
    plan: &Plan,
    facts: &mut Facts,
    known: Option<Known<'_>>,
    reporter: &mut impl Reporter,
) -> Flow<Option<Box<Union>>> {
    let start = plan.needs_anywhere(Needs::TIMES).then(clock::thread_time);
    let mut rater = Rater { plan, reporter, union: None };
    if plan.route.verdict_first && !plan.method.settings.all && !facts.origin().is_exemplar() {
        match known {
            Some(Known::Verdict(verdict)) => rater.take_verdict(facts, verdict),
            _ => rater.take_verdict(facts, &brute::verdict(&facts.puzzle)),
        }
    } else if let Some(Known::Opening(opening)) = known
        && !facts.origin().is_exemplar()
    {
        rater.run_passes(facts, Start::Opening(opening))?;
    } else {
        rater.run_passes(facts, Start::Fresh)?;
    }
    if let Some(start) = start {
        facts.time = clock::thread_time().saturating_sub(start);
        rater.reporter.count(RunCounts { solving_time: facts.time, ..RunCounts::default() });
    }
    Ok(rater.union)
}

/// Whether the puzzle makes the exit status 1.
#[inline]
pub fn has_failed(plan: &Plan, facts: &Facts) -> bool {
    facts.status != Status::Valid && !plan.method.settings.all && plan.passes.must_solve()
}

/// The searches of one puzzle.
struct Rater<'a, R> {
    plan: &'a Plan,
    reporter: &'a mut R,
    /// Under `-U`, the union of the last search.
    union: Option<Box<Union>>,
}

impl<R: Reporter> Rater<'_, R> {
    #[inline]
    fn take_verdict(&mut self, facts: &mut Facts, verdict: &Verdict) {
        let (settings, order) = (&self.plan.method.settings, &self.plan.method.order);
        let is_checked = settings.unique && settings.solution_limit != 1;
        facts.set_verdict(
            verdict,
            if is_checked { Uniqueness::Required } else { Uniqueness::Ignored },
        );
        facts.label = order.label().unwrap_or(1);
        let solved = (facts.solutions > 0).into();
        self.reporter.count(RunCounts { searches: 1, solved, ..RunCounts::default() });
    }

    /// The first pass goes on from `start`.
    fn run_passes(&mut self, facts: &mut Facts, mut start: Start<'_>) -> Flow {
        let passes = &self.plan.passes;
        for pass in &passes.passes {
            self.run_pass(facts, pass, std::mem::replace(&mut start, Start::Fresh))?;
        }
        match (facts.status, &passes.require, &passes.retry) {
            (Status::Valid, Some(check), _) => self.require(check, facts),
            (Status::Stuck | Status::Contradiction, _, Some(check)) => self.retry(check, facts),
            _ => Ok(()),
        }
    }

    fn run_pass(&mut self, facts: &mut Facts, pass: &Pass, start: Start<'_>) -> Flow {
        let settings = settings_for(&self.plan.method.settings, facts);
        self.reporter.count(RunCounts { searches: 1, ..RunCounts::default() });
        let outcome = self.search(facts, &pass.order, &settings, start)?;
        self.count_solved(&outcome, &settings);
        self.take_outcome(facts, outcome);
        if !facts.is_searched() {
            return Ok(());
        }
        facts.label = pass.order.label().unwrap_or(1);
        for assignment in &pass.assignments {
            let value = self.reporter.value(&assignment.value, facts)?;
            self.reporter.set_variable(assignment.variable, value);
        }
        Ok(())
    }

    /// Runs the engine on the puzzle of `facts`, for a pass or for an operand.
    #[inline]
    fn search(
        &mut self,
        facts: &Facts,
        order: &Order,
        settings: &Settings,
        start: Start<'_>,
    ) -> Flow<Outcome> {
        let mut observer = SearchObserver::new(self.plan, self.reporter, facts, settings);
        let outcome = if settings.is_traced() {
            gsf::solve_from(start, &facts.puzzle, order, settings, &mut Traced(&mut observer))
        } else {
            gsf::solve_from(start, &facts.puzzle, order, settings, &mut observer)
        };
        self.union = observer.finish(&outcome)?;
        Ok(outcome)
    }

    /// A search that `-E` or `-kiN` has stopped leaves its grid in place of the puzzle.
    #[inline]
    fn take_outcome(&mut self, facts: &mut Facts, outcome: Outcome) {
        match &outcome.stopped_at {
            Some(grid) => {
                (*facts, self.union) = (facts.in_progress(grid.clone(), &outcome.counters), None)
            }
            None => facts.set_outcome(outcome),
        }
    }

    /// Counts a search that found a solution for `%n`. Under `-a` each solution has been counted.
    #[inline]
    fn count_solved(&mut self, outcome: &Outcome, settings: &Settings) {
        let solved = outcome.solutions > 0 && !settings.all && outcome.stopped_at.is_none();
        self.reporter.count(RunCounts { solved: solved.into(), ..RunCounts::default() });
    }
}

/// One file may hold exemplars and the next puzzles, so this setting is made for each.
#[inline]
fn settings_for<'a>(settings: &'a Settings, facts: &Facts) -> Cow<'a, Settings> {
    if !facts.origin().is_exemplar() {
        return Cow::Borrowed(settings);
    }
    Cow::Owned(Settings { exemplar: true, ..settings.clone() })
}
