//! Runs the passes on one puzzle, and counts their searches.

use std::borrow::Cow;

use super::Pass;
use super::watcher::{Traced, Watcher};
use crate::eval::Tally;
use crate::facts::{Facts, Status};
use crate::grid::Puzzle;
use crate::lang::Needs;
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::run::plan::Plan;
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, Carry, Observer, Order, Outcome, Settings};
use crate::support::clock;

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
    let start = clock();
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
pub fn settings_for<'a>(settings: &'a Settings, facts: &Facts) -> Cow<'a, Settings> {
    if !facts.origin.is_exemplar() {
        return Cow::Borrowed(settings);
    }
    Cow::Owned(Settings { exemplar: true, ..settings.clone() })
}

/// Runs the engine on the puzzle of `facts`: for a pass, or with `carry` for an operand.
#[inline]
pub fn search(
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
            Some(carry) => gsf::solve_operand(puzzle, order, settings, carry, observer),
            None => gsf::solve(puzzle, order, settings, observer),
        }
    }
    let (task, mut watcher) =
        ((&facts.puzzle, order, settings), Watcher::new(desk, facts, settings.all));
    let outcome = if settings.is_traced() {
        solve(task, carry, &mut Traced(&mut watcher))
    } else {
        solve(task, carry, &mut watcher)
    };
    facts.union = watcher.finish(&outcome)?;
    Ok(outcome)
}

/// A search that `-E` or `-kiN` has stopped leaves its grid in place of the puzzle.
#[inline]
pub fn take_outcome(facts: &mut Facts, outcome: Outcome) {
    match &outcome.stopped_at {
        Some(grid) => *facts = facts.in_progress(grid.clone(), &outcome.counters),
        None => facts.set_outcome(outcome),
    }
}

/// Counts a search that found a solution for `%n`. Under `-a` each solution has been counted.
#[inline]
pub fn count_solved(desk: &mut Desk, outcome: &Outcome, settings: &Settings) {
    let solved = outcome.solutions > 0 && !settings.all && outcome.stopped_at.is_none();
    desk.count(Tally { solved: solved.into(), ..Tally::default() });
}

/// Whether the puzzle makes the exit status 1.
#[inline]
pub fn has_failed(plan: &Plan, facts: &Facts) -> bool {
    facts.status != Status::Valid && !plan.method.settings.all && plan.passes.must_solve()
}
