//! Lists what a generator has made, or under `-m` the minimal puzzles inside it.

use std::ops::ControlFlow;

use super::Minimizing;
use crate::eval::Tally;
use crate::facts::{Facts, Stamp};
use crate::generate::{Crew, Minimizer};
use crate::grid::{Cell, Cells, Grid, Puzzle, Symmetry};
use crate::run::desk::Desk;
use crate::run::modes::solve::solve_and_list;
use crate::run::ordered::Flow;
use crate::run::passes;
use crate::run::plan::Hook;
use crate::solver::brute::{self, Minimality, Verdict};

pub struct Lister<'a> {
    pub minimizing: Option<&'a Minimizing>,
    /// As much of it is kept as the base has.
    pub symmetry: Symmetry,
    /// The cells that may lose their clue.
    pub removable: Cells,
    /// That of the random trials of `-mr`.
    pub seed: u64,
    /// The listings that `-n` still allows for this input.
    pub left: u64,
    pub crew: &'a Crew,
}

impl<'a> Lister<'a> {
    pub fn new(minimizing: Option<&'a Minimizing>, seed: u64, crew: &'a Crew) -> Lister<'a> {
        let (symmetry, removable) = (Symmetry::NONE, Cells::ALL);
        Lister { minimizing, symmetry, removable, seed, left: u64::MAX, crew }
    }

    /// Says whether the puzzle was solved and, if it was to be minimized, valid.
    pub fn offer(
        &mut self,
        desk: &mut Desk,
        facts: &mut Facts,
        known: Option<Verdict>,
    ) -> Flow<bool> {
        let Some(minimizing) = self.minimizing else {
            let passed = list_made(desk, facts, known)?;
            self.left = self.left.saturating_sub(passed.into());
            return Ok(!passes::has_failed(desk.plan, facts));
        };
        let Some(solution) = solve_base(desk, facts, known)? else { return Ok(false) };
        self.minimize(desk, minimizing, facts, &solution).map(|()| true)
    }

    fn minimize(
        &mut self,
        desk: &mut Desk,
        how: &Minimizing,
        base: &Facts,
        solution: &Grid,
    ) -> Flow {
        desk.mark_base()?;
        let pattern = base.puzzle.clues().pattern();
        let symmetry = Symmetry::largest(|motion| {
            self.symmetry.motions().contains(&motion) && motion.keeps(pattern)
        });
        let (mut puzzle, mut removable) = (base.puzzle.clone(), self.removable);
        if desk.plan.method.octdoku {
            removable -= give_nines(&mut puzzle, solution);
            desk.hook(Hook::Omitted, &base.showing(puzzle.clone()))?;
        }
        let is_plain = symmetry == Symmetry::NONE && removable == Cells::ALL;
        let is_random = how.random && symmetry == Symmetry::NONE;
        let mut wanted = if is_random { u64::MAX } else { how.count };
        let left = &mut self.left;
        let mut list = |result: Puzzle| {
            let known_minimal = is_plain && !result.has_pencilmarks();
            let mut facts = base.showing(result);
            let flow = match is_random && how.classify {
                true => classify(desk, &mut facts),
                false => list_result(desk, &mut facts, solution, known_minimal),
            };
            let Ok(passed) = flow else { return ControlFlow::Break(flow.map(drop)) };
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
            true => minimizer.each_trial(how.count, self.seed, self.crew, &mut list),
            false => minimizer.each_result(&mut list),
        };
        end.break_value().unwrap_or(Ok(()))
    }
}

/// Solves and lists a puzzle, without the extra listing that `-h` gives an input.
pub fn list_made(desk: &mut Desk, facts: &mut Facts, known: Option<Verdict>) -> Flow<bool> {
    if desk.plan.hints != 1 || desk.plan.method.settings.all {
        return solve_and_list(desk, facts, known.as_ref());
    }
    passes::solve(desk, facts, known.as_ref())?;
    desk.list(facts)
}

/// The solution of a puzzle that is valid and that the constraints solve. It is not listed, so
/// the engine runs only if it might fail or has something to print on its way.
pub fn solve_base(
    desk: &mut Desk,
    facts: &mut Facts,
    known: Option<Verdict>,
) -> Flow<Option<Grid>> {
    let verdict = known.unwrap_or_else(|| brute::verdict(&facts.puzzle));
    let mut is_searched = false;
    if desk.plan.watches_search() || !desk.plan.passes.are_plain() {
        let mut searched = facts.clone();
        passes::solve(desk, &mut searched, Some(&verdict))?;
        is_searched = searched.is_searched();
        if is_searched {
            *facts = searched;
        } else {
            // `-E` or `-kiN` has stopped it, and the puzzle counts as solved.
            desk.show(&searched)?;
        }
    }
    if !is_searched {
        facts.set_verdict(&verdict, true);
        desk.count(Tally { solved: (facts.solutions > 0).into(), ..Tally::default() });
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

fn classify(desk: &mut Desk, facts: &mut Facts) -> Flow<bool> {
    facts.stamps.push((b'c', Stamp::Value(facts.puzzle.clues().count() as i64)));
    desk.hook_as_listing(Hook::Classified, facts).map(|()| true)
}

fn list_result(
    desk: &mut Desk,
    facts: &mut Facts,
    solution: &Grid,
    is_minimal: bool,
) -> Flow<bool> {
    if is_minimal && desk.plan.passes.verdict_first() {
        facts.set_minimality(Minimality::Minimal);
    }
    list_made(desk, facts, Some(Verdict::One(*solution)))
}
