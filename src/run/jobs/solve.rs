//! The usual job: solve each puzzle of the input, and list it.

use std::ops::ControlFlow;

use crate::eval::{OutputEvent, RunCounts};
use crate::facts::{Facts, Method, Status, Uniqueness};
use crate::grid::{Grid, Puzzle};
use crate::input::{Entry, Series};
use crate::lang::Needs;
use crate::plan::{Hook, Listing};
use crate::rate::{self, Known, Reporter, Union};
use crate::run::emitter::{Emitter, Filtering, Role, RunState};
use crate::run::session::Worker;
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, OverBudget};
use crate::support::cpu;
use crate::support::flow::Flow;

pub struct Solve;

impl Worker for Solve {
    type Item = Series;

    fn process(&self, series: Series, emitter: &mut Emitter) -> Flow {
        series.into_entries().try_for_each(|entry| process(entry, None, emitter))
    }

    fn process_all(&self, batch: Vec<Series>, emitter: &mut Emitter) -> Flow {
        let plan = emitter.plan;
        // In bulk there is no time for each puzzle.
        if plan.method.settings.all || plan.needs_anywhere(Needs::TIMES) {
            return batch.into_iter().try_for_each(|series| self.process(series, emitter));
        }
        let Method { order, settings, .. } = &plan.method;
        let (verdicts, openings) = match plan.route.verdict_first {
            true => (verdicts_of(&batch), Vec::new()),
            false => {
                (Vec::new(), gsf::openings(cpu::level(), &puzzles_of(&batch), order, settings))
            }
        };
        batch.into_iter().flat_map(Series::into_entries).enumerate().try_for_each(|(at, entry)| {
            let opening = || openings.get(at)?.as_ref().map(Known::Opening);
            process(entry, verdicts.get(at).map(Known::Verdict).or_else(opening), emitter)
        })
    }
}

fn puzzles_of(batch: &[Series]) -> Vec<&Puzzle> {
    let mut puzzles = Vec::with_capacity(batch.iter().map(Series::count).sum());
    batch.iter().for_each(|series| puzzles.extend(series.puzzles()));
    puzzles
}

pub fn verdicts_of(batch: &[Series]) -> Vec<Verdict> {
    brute::verdicts(&puzzles_of(batch))
}

#[inline]
fn process(entry: Entry, known: Option<Known<'_>>, emitter: &mut Emitter) -> Flow {
    let mut facts = emitter.facts(entry.puzzle, entry.origin);
    emitter.hook(Hook::Before, &facts)?;
    solve_and_list(emitter, &mut facts, known)?;
    if rate::has_failed(emitter.plan, &facts) {
        emitter.fail();
    }
    emitter.hook(Hook::After, &facts)
}

/// All that is done for a puzzle between its hooks.
#[inline]
pub fn solve_and_list(
    emitter: &mut Emitter,
    facts: &mut Facts,
    known: Option<Known<'_>>,
) -> Flow<Filtering> {
    let plan = emitter.plan;
    let lists_solutions = plan.method.settings.all;
    if plan.hints == 1 {
        emitter.list(facts)?;
    }
    let union = match lists_solutions.then(|| list_solutions_quickly(emitter, facts)).transpose()? {
        Some(Shortcut::Taken) => None,
        Some(Shortcut::Unfit) | None => rate::solve(plan, facts, known, emitter)?,
    };
    if plan.needs.has(Needs::COUNTERS) && !lists_solutions && facts.has_backdoor_budget() {
        keep_to_budget(emitter, facts)?;
    }
    let filtering = match (facts.is_searched(), lists_solutions) {
        (false, _) => emitter.list(facts).map(|()| Filtering::Passed)?,
        (true, true) => emitter.filter(facts)?,
        (true, false) => emitter.filter_and_list(facts)?,
    };
    union.map_or(Ok(()), |sets| list_union(emitter, facts, &sets))?;
    Ok(filtering)
}

/// Finds out by a dry run whether the listing asks for backdoors that are too dear. It is then too
/// late for a listing that has begun, so this comes first.
#[cold]
fn keep_to_budget(emitter: &mut Emitter, facts: &mut Facts) -> Flow {
    let mut state = RunState::default();
    let mut dry = Emitter::new(emitter.plan, Role::Speculative, &mut state, None);
    let list = |facts: &Facts| {
        // An error will come again in the real listing.
        let _ = dry.filter_and_list(facts).and_then(|_| dry.hook(Hook::After, facts));
    };
    facts.within_backdoor_budget(list).or_else(|OverBudget| {
        emitter.event(OutputEvent::Fault(format!(
            "{}: too many solutions to find the backdoors; listed as with -u (-M searches on)",
            facts.origin().location()
        )))
    })
}

fn list_union(emitter: &mut Emitter, facts: &Facts, sets: &Union) -> Flow {
    let mut union = if facts.solutions > 0 {
        facts.with_grid(Puzzle::from_own_sets(*sets))
    } else {
        facts.clone()
    };
    // Quirk: without -a the search proves nothing, and the union always says "several".
    if !emitter.plan.method.settings.all {
        union.status = Status::Several;
    }
    emitter.list(&union)
}

enum Shortcut {
    Taken,
    /// Nothing has been done, and the engine must do it.
    Unfit,
}

/// `-a` by the fast solver, where no counter can tell.
fn list_solutions_quickly(emitter: &mut Emitter, facts: &mut Facts) -> Flow<Shortcut> {
    /// The solutions must be sorted, so more than this are left to the engine, which finds them in order.
    const MOST_SORTED: usize = 50_000;

    let plan = emitter.plan;
    if !plan.route.verdict_first || plan.needs.has(Needs::COUNTERS) || plan.pictures.is_wanted() {
        return Ok(Shortcut::Unfit);
    }
    let limit = [plan.limit.unwrap_or(0), plan.method.settings.solution_limit]
        .into_iter()
        .filter(|&limit| limit > 0)
        .min();
    let count = if matches!(plan.listing, Listing::Nothing) {
        let count = facts.count_solutions(limit);
        emitter.count(RunCounts { solved: count, listed: count, ..RunCounts::default() });
        count
    } else {
        let most = limit
            .map_or(MOST_SORTED, |limit| MOST_SORTED.min((limit as usize).saturating_mul(100)));
        let Some(mut solutions) = sorted_solutions(&facts.puzzle, most) else {
            return Ok(Shortcut::Unfit);
        };
        solutions.truncate(limit.map_or(most, |limit| limit as usize));
        for (number, &solution) in (1..).zip(&solutions) {
            let mut line = facts.showing(solution.into());
            (line.solutions, line.givens) = (number, Some(facts.puzzle.clues().count()));
            emitter.count(RunCounts {
                solved: 1,
                searches: (number == 1).into(),
                ..RunCounts::default()
            });
            emitter.list(&line)?;
        }
        solutions.len() as u64
    };
    emitter.count(RunCounts {
        searches: (count == 0 || matches!(plan.listing, Listing::Nothing)).into(),
        ..RunCounts::default()
    });
    let uniqueness = if count > 1 { Uniqueness::Required } else { Uniqueness::Ignored };
    facts.set_verdict(&brute::verdict(&facts.puzzle), uniqueness);
    facts.solutions = count;
    Ok(Shortcut::Taken)
}

/// All solutions, ascending, unless there are more than `most`.
fn sorted_solutions(puzzle: &Puzzle, most: usize) -> Option<Vec<Grid>> {
    let mut solutions = Vec::new();
    brute::each_solution(puzzle, |solution| {
        solutions.push(*solution);
        if solutions.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (solutions.len() <= most).then(|| {
        solutions.sort_unstable();
        solutions
    })
}
