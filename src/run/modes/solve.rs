//! The usual job: solve each puzzle of the input, and list it.

use std::ops::ControlFlow;

use crate::eval::Tally;
use crate::facts::{Facts, Status};
use crate::grid::{Grid, Puzzle};
use crate::input::Entry;
use crate::lang::Needs;
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::run::passes;
use crate::run::plan::{Hook, Listing};
use crate::run::session::Mode;
use crate::solver::brute::{self, Verdict};

pub struct Solve;

impl Mode for Solve {
    type Item = Entry;

    fn process(&self, entry: Entry, desk: &mut Desk) -> Flow {
        process(entry, None, desk)
    }

    fn process_all(&self, entries: Vec<Entry>, desk: &mut Desk) -> Flow {
        let plan = desk.plan;
        // In bulk there is no time for each puzzle.
        if !plan.passes.verdict_first()
            || plan.method.settings.all
            || (plan.needs | plan.final_needs).has(Needs::TIMES)
        {
            return entries.into_iter().try_for_each(|entry| self.process(entry, desk));
        }
        let verdicts = verdicts_of(&entries);
        entries
            .into_iter()
            .zip(&verdicts)
            .try_for_each(|(entry, verdict)| process(entry, Some(verdict), desk))
    }
}

pub fn verdicts_of(entries: &[Entry]) -> Vec<Verdict> {
    brute::verdicts(&entries.iter().map(|entry| &entry.puzzle).collect::<Vec<_>>())
}

#[inline]
fn process(entry: Entry, known: Option<&Verdict>, desk: &mut Desk) -> Flow {
    let mut facts = desk.facts(entry.puzzle, entry.origin);
    desk.hook(Hook::Before, &facts)?;
    solve_and_list(desk, &mut facts, known)?;
    if passes::has_failed(desk.plan, &facts) {
        desk.fail();
    }
    desk.hook(Hook::After, &facts)
}

/// All that is done for a puzzle between its hooks. Says whether it passed the filter.
#[inline]
pub fn solve_and_list(desk: &mut Desk, facts: &mut Facts, known: Option<&Verdict>) -> Flow<bool> {
    let plan = desk.plan;
    let lists_solutions = plan.method.settings.all;
    if plan.hints == 1 {
        desk.show(facts)?;
    }
    if !(lists_solutions && list_solutions_quickly(desk, facts)?) {
        passes::solve(desk, facts, known)?;
    }
    let passed = match (facts.is_searched(), lists_solutions) {
        (false, _) => desk.show(facts).map(|()| true)?,
        (true, true) => desk.admit(facts)?,
        (true, false) => desk.list(facts)?,
    };
    if plan.union {
        show_union(desk, facts)?;
    }
    Ok(passed)
}

fn show_union(desk: &mut Desk, facts: &Facts) -> Flow {
    let Some(sets) = &facts.union else { return Ok(()) };
    let mut union = if facts.solutions > 0 {
        facts.with_grid(Puzzle::from_own_sets(**sets))
    } else {
        facts.clone()
    };
    // Quirk: without -a the search proves nothing, and the union always says "several".
    if !desk.plan.method.settings.all {
        union.status = Status::Several;
    }
    desk.show(&union)
}

/// `-a` by the fast solver, where no counter can tell. Says whether it has done the work.
fn list_solutions_quickly(desk: &mut Desk, facts: &mut Facts) -> Flow<bool> {
    /// The solutions must be sorted, so more than this are left to the engine, which finds them in order.
    const MOST_SORTED: usize = 50_000;

    let plan = desk.plan;
    if !plan.passes.verdict_first() || plan.needs.has(Needs::COUNTERS) || plan.pictures.is_wanted()
    {
        return Ok(false);
    }
    let limit = [plan.limit.unwrap_or(0), plan.method.settings.solution_limit]
        .into_iter()
        .filter(|&limit| limit > 0)
        .min();
    let count = if matches!(plan.listing, Listing::Nothing) {
        let count = brute::count(&facts.puzzle, limit.unwrap_or(u64::MAX));
        desk.count(Tally { solved: count, listed: count, ..Tally::default() });
        count
    } else {
        let most = limit
            .map_or(MOST_SORTED, |limit| MOST_SORTED.min((limit as usize).saturating_mul(100)));
        let Some(mut solutions) = sorted_solutions(&facts.puzzle, most) else { return Ok(false) };
        solutions.truncate(limit.map_or(most, |limit| limit as usize));
        for (number, &solution) in (1..).zip(&solutions) {
            let mut line = facts.showing(solution.into());
            (line.solutions, line.givens) = (number, Some(facts.puzzle.clues().count()));
            desk.count(Tally { solved: 1, searches: (number == 1).into(), ..Tally::default() });
            desk.show(&line)?;
        }
        solutions.len() as u64
    };
    desk.count(Tally {
        searches: (count == 0 || matches!(plan.listing, Listing::Nothing)).into(),
        ..Tally::default()
    });
    facts.set_verdict(&brute::verdict(&facts.puzzle), count > 1);
    facts.solutions = count;
    Ok(true)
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
