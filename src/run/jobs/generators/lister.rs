//! Lists what a generator has made, or under `-m` the minimal puzzles inside it.

use std::ops::ControlFlow;

use crate::eval::RunCounts;
use crate::facts::{CountOverride, Facts, Uniqueness};
use crate::generate::Minimizer;
use crate::grid::{Cell, Cells, Grid, Puzzle, Symmetry};
use crate::lang::Count;
use crate::plan::Hook;
use crate::plan::generator::Minimizing;
use crate::rate::{self, Known, Reporter};
use crate::run::emitter::{Emitter, Filtering};
use crate::run::jobs::solve::solve_and_list;
use crate::solver::brute::{self, Minimality, Verdict};
use crate::support::flow::Flow;
use crate::support::thread_budget::ThreadBudget;

/// What became of a puzzle that was offered for listing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Solved,
    /// It was not solved, or it was to be minimized and is not valid.
    Failed,
}

/// Lists the puzzles that a generator has made from one input or grid, within the limit of `-n`.
pub struct Lister<'a> {
    pub minimizing: Option<&'a Minimizing>,
    /// Minimizing keeps as much of this symmetry as the base puzzle has.
    pub symmetry: Symmetry,
    /// The cells that may lose their clue.
    pub removable: Cells,
    /// The seed of the random trials of `-mr`.
    pub seed: u64,
    /// The listings that `-n` still allows for this input.
    pub left: u64,
    pub threads: &'a ThreadBudget,
}

impl<'a> Lister<'a> {
    pub fn new(
        minimizing: Option<&'a Minimizing>,
        seed: u64,
        threads: &'a ThreadBudget,
    ) -> Lister<'a> {
        let (symmetry, removable) = (Symmetry::NONE, Cells::ALL);
        Lister { minimizing, symmetry, removable, seed, left: u64::MAX, threads }
    }

    pub fn offer(
        &mut self,
        emitter: &mut Emitter,
        facts: &mut Facts,
        known: Option<Verdict>,
    ) -> Flow<Offer> {
        let Some(minimizing) = self.minimizing else {
            let passed = list_made(emitter, facts, known)?.passed();
            self.left = self.left.saturating_sub(passed.into());
            return Ok(if rate::has_failed(emitter.plan, facts) {
                Offer::Failed
            } else {
                Offer::Solved
            });
        };
        let Some(solution) = solve_base(emitter, facts, known)? else { return Ok(Offer::Failed) };
        self.minimize(emitter, minimizing, facts, &solution).map(|()| Offer::Solved)
    }

    fn minimize(
        &mut self,
        emitter: &mut Emitter,
        how: &Minimizing,
        base: &Facts,
        solution: &Grid,
    ) -> Flow {
        emitter.mark_base()?;
        let pattern = base.puzzle.clues().pattern();
        let symmetry = Symmetry::largest(|motion| {
            self.symmetry.motions().contains(&motion) && motion.keeps(pattern)
        });
        let (mut puzzle, mut removable) = (base.puzzle.clone(), self.removable);
        if emitter.plan.method.octdoku {
            removable -= give_nines(&mut puzzle, solution);
            emitter.hook(Hook::Omitted, &base.showing(puzzle.clone()))?;
        }
        let is_plain = symmetry == Symmetry::NONE && removable == Cells::ALL;
        let is_random = how.random && symmetry == Symmetry::NONE;
        let mut wanted = if is_random { u64::MAX } else { how.count };
        let left = &mut self.left;
        let mut list = |result: Puzzle| {
            let known_minimal = is_plain && !result.has_pencilmarks();
            let mut facts = base.showing(result);
            let flow = match is_random && how.classify {
                true => classify(emitter, &mut facts),
                false => list_result(emitter, &mut facts, solution, known_minimal),
            };
            let Ok(passed) = flow.map(Filtering::passed) else {
                return ControlFlow::Break(flow.map(drop));
            };
            (*left, wanted) = (*left - u64::from(passed), wanted - u64::from(passed));
            if *left == 0 || wanted == 0 {
                ControlFlow::Break(Ok(()))
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut minimizer =
            Minimizer::new(puzzle, solution, symmetry, removable, how.clues.clone());
        let end = match is_random {
            true => minimizer.each_trial(how.count, self.seed, self.threads, &mut list),
            false => minimizer.each_result(self.threads, &mut list),
        };
        end.break_value().unwrap_or(Ok(()))
    }
}

/// Solves and lists a puzzle, without the extra listing that `-h` gives an input.
pub fn list_made(
    emitter: &mut Emitter,
    facts: &mut Facts,
    known: Option<Verdict>,
) -> Flow<Filtering> {
    if emitter.is_known(&facts.puzzle)? {
        return Ok(Filtering::Rejected);
    }
    if emitter.plan.hints != 1 || emitter.plan.method.settings.all {
        return solve_and_list(emitter, facts, known.as_ref().map(Known::Verdict));
    }
    rate::solve(emitter.plan, facts, known.as_ref().map(Known::Verdict), emitter)?;
    emitter.filter_and_list(facts)
}

/// The solution of a puzzle that is valid and that the constraints solve. It is not listed, so
/// the engine runs only if it might fail or has something to print on its way.
pub fn solve_base(
    emitter: &mut Emitter,
    facts: &mut Facts,
    known: Option<Verdict>,
) -> Flow<Option<Grid>> {
    let verdict = known.unwrap_or_else(|| brute::verdict(&facts.puzzle));
    let mut is_searched = false;
    if emitter.plan.route.search_is_visible || !emitter.plan.passes.are_plain() {
        let mut searched = facts.clone();
        rate::solve(emitter.plan, &mut searched, Some(Known::Verdict(&verdict)), emitter)?;
        is_searched = searched.is_searched();
        if is_searched {
            *facts = searched;
        } else {
            // `-E` or `-kiN` has stopped it, and the puzzle counts as solved.
            emitter.list(&searched)?;
        }
    }
    if !is_searched {
        facts.set_verdict(&verdict, Uniqueness::Required);
        emitter.count(RunCounts { solved: (facts.solutions > 0).into(), ..RunCounts::default() });
    }
    Ok(match verdict {
        Verdict::One(solution) if facts.is_solved() => Some(solution),
        _ => None,
    })
}

/// Makes every 9 of the solution a clue, and gives their cells.
fn give_nines(puzzle: &mut Puzzle, solution: &Grid) -> Cells {
    let nines: Cells = Cell::all().filter(|cell| solution.0[cell.index()] == 9).collect();
    for (cell, nine) in solution.restricted(nines).filled() {
        *puzzle = puzzle.with_own(cell, nine.into());
    }
    nines
}

fn classify(emitter: &mut Emitter, facts: &mut Facts) -> Flow<Filtering> {
    if emitter.is_known(&facts.puzzle)? {
        return Ok(Filtering::Rejected);
    }
    facts
        .position
        .overrides
        .push((Count::Class, CountOverride::Value(facts.puzzle.clues().count() as u64)));
    emitter.hook_as_listing(Hook::Classified, facts).map(|()| Filtering::Passed)
}

fn list_result(
    emitter: &mut Emitter,
    facts: &mut Facts,
    solution: &Grid,
    is_minimal: bool,
) -> Flow<Filtering> {
    if is_minimal && emitter.plan.route.verdict_first {
        facts.set_minimality(Minimality::Minimal);
    }
    list_made(emitter, facts, Some(Verdict::One(*solution)))
}
