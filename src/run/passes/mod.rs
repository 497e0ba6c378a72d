//! Solving one puzzle as the plan says: each `-q` pass with its assignments, then `-Q` and `-Z`.

mod assignments;
mod checks;
mod formula;
mod watcher;

use std::borrow::Cow;
use std::time::Duration;

use self::assignments::Assignment;
use self::checks::Check;
use self::watcher::Watcher;
use super::desk::Desk;
use super::ordered::Flow;
use super::plan::Plan;
use crate::brute::{self, Verdict};
use crate::clock;
use crate::engine::{self, Carry, Flags, Observer, Order, Outcome, Settings};
use crate::eval::Tally;
use crate::facts::{Facts, Status};
use crate::grid::Puzzle;
use crate::lang::{Needs, Scope};

/// The joined `-q` texts of one pass.
#[derive(Clone, Debug)]
pub struct PassText {
    pub order: String,
    /// `;name=expression` any number of times.
    pub assignments: String,
}

/// The options that say how a puzzle is solved.
pub struct OrderRequest<'a> {
    /// Never empty.
    pub passes: &'a [PassText],
    pub flags: Flags,
    /// `-Q` and `-Z`, each with the flags that reach it.
    pub require: Option<(String, Flags)>,
    pub retry: Option<(String, Flags)>,
}

struct Pass {
    order: Order,
    assignments: Vec<Assignment>,
    /// The order in its canonical form, and the assignments as typed.
    text: String,
}

pub struct Passes {
    /// Never empty.
    passes: Vec<Pass>,
    /// `-Q` and `-Z`.
    require: Option<Check>,
    retry: Option<Check>,
    /// What the expressions in them need.
    pub needs: Needs,
    /// A puzzle's result can depend on the puzzles before it.
    carry_state: bool,
    /// The fast solver gives the verdict, and the engine runs only if its counters are read.
    verdict_first: bool,
}

impl Passes {
    /// Adds the variables to `scope`. The error is the message of a usage error.
    pub fn compile(request: &OrderRequest, scope: &mut Scope) -> Result<Passes, String> {
        let all_assignments = request.passes.iter().map(|pass| pass.assignments.as_str());
        assignments::declare(all_assignments, scope).map_err(|error| format!("-q: {error}"))?;
        let compile = |pass: &PassText| {
            let order =
                Order::parse(&pass.order, request.flags).map_err(|error| format!("-q: {error}"))?;
            let assignments = assignments::parse(&pass.assignments, scope)
                .map_err(|error| format!("-q: {error}"))?;
            Ok(Pass { text: order.text() + &pass.assignments, order, assignments })
        };
        let passes: Vec<Pass> =
            request.passes.iter().map(compile).collect::<Result<_, String>>()?;
        let main = request.passes.last().map_or("", |pass| &pass.order);
        let check = |given: &Option<(String, Flags)>, option| {
            let check =
                given.as_ref().map(|(text, flags)| Check::compile(text, *flags, main, scope));
            check.transpose().map_err(|error| format!("{option}: {error}"))
        };
        let (require, retry) = (check(&request.require, "-Q")?, check(&request.retry, "-Z")?);
        let assigned = passes.iter().flat_map(|pass| &pass.assignments);
        let needs = (assigned.map(|assignment| assignment.value.needs))
            .chain(require.iter().chain(&retry).map(Check::needs))
            .fold(Needs::NOTHING, |all, needs| all | needs);
        Ok(Passes { passes, require, retry, needs, carry_state: false, verdict_first: false })
    }

    pub fn first_order(&self) -> &Order {
        &self.passes[0].order
    }

    /// `%#qq`
    pub fn first_text(&self) -> String {
        self.passes[0].text.clone()
    }

    /// `%#sQ`
    pub fn text(&self) -> String {
        self.passes.iter().map(|pass| pass.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub fn carry_state(&self) -> bool {
        self.carry_state
    }

    /// Whether an unsolved puzzle makes the exit status 1.
    pub fn must_solve(&self) -> bool {
        self.retry.is_none()
    }

    /// Whether the verdict of the engine is bound to be that of any other solver.
    pub fn are_plain(&self) -> bool {
        self.require.is_none()
            && self.retry.is_none()
            && matches!(&self.passes[..], [pass] if pass.assignments.is_empty() && pass.order.always_solves())
    }

    pub fn verdict_first(&self) -> bool {
        self.verdict_first
    }
}

impl Plan {
    /// Settles how puzzles are solved, now that all that will be asked of them is known.
    pub fn choose_route(&mut self) {
        let (settings, rating) = (&self.method.settings, self.context.rating.needs);
        let needs_counters = |needs: Needs| needs.given_rating(rating).has(Needs::COUNTERS);
        let all_needs = self.needs | self.final_needs;
        let may_spare_search = !needs_counters(self.needs)
            || settings.unique
            || self.filter.as_ref().is_some_and(|filter| !needs_counters(filter.needs));
        let search_shows = self.is_traced()
            || needs_counters(self.final_needs)
            || all_needs.counts(b"n")
            || (all_needs.counts(b"m") && settings.unique && !settings.all)
            || (all_needs.has(Needs::TIMES) && needs_counters(self.needs))
            || self.union
            || is_steered(settings);
        self.passes.verdict_first = self.passes.are_plain() && may_spare_search && !search_shows;

        let before = self.hook(super::Hook::Before).map_or(Needs::NOTHING, |format| format.needs);
        let reads_old_variables = (before.given_rating(rating) | self.final_needs).variables > 0
            || ((settings.all || is_steered(settings) || self.hints > 0)
                && self.needs.variables > 0);
        let assigned = self.passes.passes.iter().flat_map(|pass| &pass.assignments);
        self.passes.carry_state = reads_old_variables
            || self.passes.needs.given_rating(rating).has(Needs::LEDGER)
            || assignments::read_before_set(assigned, rating);
    }
}

/// Whether an option stops the search early, leaves out moves, or lists the grid on the way.
fn is_steered(settings: &Settings) -> bool {
    settings.stop_before_guessing
        || settings.stop_at_move
        || settings.stop_at_placement
        || settings.listed_depth.is_some()
        || settings.listed_steps.is_some()
        || !settings.skipped_steps.is_empty()
}

/// Solves the puzzle of `facts`, and counts the search. `known` spares the fast solver's work.
#[inline]
pub fn solve(desk: &mut Desk, facts: &mut Facts, known: Option<&Verdict>) -> Flow {
    let plan = desk.plan;
    let settings = &plan.method.settings;
    let clock = || {
        (plan.needs | plan.final_needs)
            .has(Needs::TIMES)
            .then(clock::thread_time)
            .unwrap_or_default()
    };
    let start: Duration = clock();
    if plan.passes.verdict_first && !settings.all && !facts.origin.is_exemplar() {
        let unique = settings.unique && settings.solution_limit != 1;
        facts.set_verdict(&known.copied().unwrap_or_else(|| brute::verdict(&facts.puzzle)), unique);
        facts.label = plan.method.order.label().unwrap_or(1);
        desk.count(Tally { searches: 1, solved: (facts.solutions > 0).into(), ..Tally::default() });
    } else {
        for pass in &plan.passes.passes {
            run_pass(desk, facts, pass)?;
        }
        match (facts.status, &plan.passes.require, &plan.passes.retry) {
            (Status::Valid, Some(check), _) => check.require(desk, facts)?,
            (Status::Stuck | Status::Contradiction, _, Some(check)) => check.retry(desk, facts)?,
            _ => {}
        }
    }
    if !start.is_zero() {
        facts.time = clock().saturating_sub(start);
        desk.count(Tally { solving_time: facts.time, ..Tally::default() });
    }
    Ok(())
}

fn run_pass(desk: &mut Desk, facts: &mut Facts, pass: &Pass) -> Flow {
    let settings = settings_for(&desk.plan.method.settings, facts);
    desk.count(Tally { searches: 1, ..Tally::default() });
    let outcome = search(desk, facts, &pass.order, &settings, None)?;
    count_solved(desk, &outcome, &settings);
    take_outcome(facts, outcome);
    if !facts.is_searched() {
        return Ok(());
    }
    facts.label = pass.order.label().unwrap_or(1);
    for assignment in &pass.assignments {
        let value = desk.value(&assignment.value, facts)?;
        desk.set_variable(assignment.variable, value);
    }
    Ok(())
}

/// One file may hold exemplars and the next puzzles, so this setting is made for each.
#[inline]
fn settings_for<'a>(settings: &'a Settings, facts: &Facts) -> Cow<'a, Settings> {
    if !facts.origin.is_exemplar() {
        return Cow::Borrowed(settings);
    }
    Cow::Owned(Settings { exemplar: true, ..settings.clone() })
}

/// Runs the engine on the puzzle of `facts`: for a pass, or with `carry` for an operand.
#[inline]
fn search(
    desk: &mut Desk,
    facts: &mut Facts,
    order: &Order,
    settings: &Settings,
    carry: Option<Carry>,
) -> Flow<Outcome> {
    fn solve(
        (puzzle, order, settings): (&Puzzle, &Order, &Settings),
        carry: Option<Carry>,
        observer: &mut impl Observer,
    ) -> Outcome {
        match carry {
            Some(carry) => engine::solve_operand(puzzle, order, settings, carry, observer),
            None => engine::solve(puzzle, order, settings, observer),
        }
    }
    let (task, mut watcher) =
        ((&facts.puzzle, order, settings), Watcher::new(desk, facts, settings.all));
    let outcome = if settings.is_traced() {
        solve(task, carry, &mut watcher::Traced(&mut watcher))
    } else {
        solve(task, carry, &mut watcher)
    };
    facts.union = watcher.finish(&outcome)?;
    Ok(outcome)
}

/// A search that `-E` or `-kiN` has stopped leaves its grid in place of the puzzle.
#[inline]
fn take_outcome(facts: &mut Facts, outcome: Outcome) {
    match &outcome.stopped_at {
        Some(grid) => *facts = facts.in_progress(grid.clone(), &outcome.counters),
        None => facts.set_outcome(outcome),
    }
}

/// Counts a search that found a solution for `%n`. Under `-a` each solution has been counted.
#[inline]
fn count_solved(desk: &mut Desk, outcome: &Outcome, settings: &Settings) {
    let solved = outcome.solutions > 0 && !settings.all && outcome.stopped_at.is_none();
    desk.count(Tally { solved: solved.into(), ..Tally::default() });
}

/// Whether the puzzle makes the exit status 1.
#[inline]
pub fn has_failed(plan: &Plan, facts: &Facts) -> bool {
    facts.status != Status::Valid && !plan.method.settings.all && plan.passes.must_solve()
}
