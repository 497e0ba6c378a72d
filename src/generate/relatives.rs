//! Puzzles that follow from one valid puzzle without any search for clues.

use std::ops::ControlFlow;

use super::subsets::Subsets;
use crate::grid::{Cells, Grid, Puzzle};
use crate::solver::brute::{self, Verdict};

/// Visits the solutions in ascending order, which unlike the solver's order will never change.
pub fn each_solution_ascending<B>(
    puzzle: &Puzzle,
    visit: &mut dyn FnMut(&Grid) -> ControlFlow<B>,
) -> ControlFlow<B> {
    match brute::verdict(puzzle) {
        Verdict::None => ControlFlow::Continue(()),
        Verdict::One(solution) => visit(&solution),
        Verdict::Many(_) => (!puzzle.clues().pattern()).iter().take(1).try_for_each(|cell| {
            puzzle.candidates()[cell.index()].iter().try_for_each(|digit| {
                each_solution_ascending(&puzzle.with_own(cell, digit.into()), visit)
            })
        }),
    }
}

pub fn least_solution(puzzle: &Puzzle) -> Option<Grid> {
    each_solution_ascending(puzzle, &mut |solution| ControlFlow::Break(*solution)).break_value()
}

/// Adds clues to a valid puzzle until each is superfluous, always the one that helps the most.
/// Before each, `report` gets the number of superfluous clues and that of all.
pub fn made_superfluous(
    puzzle: &Puzzle,
    solution: &Grid,
    mut report: impl FnMut(usize, usize),
) -> Puzzle {
    let mut grown = puzzle.clone();
    let mut subsets = Subsets::new((*solution).into(), solution);
    let mut still_needed = |grown: &Puzzle, among: Cells| -> Cells {
        let clues = grown.clues().pattern();
        let can_go = |&cell: &_| match grown.has_pencilmarks() {
            true => brute::can_drop(grown, solution, Cells::from(cell)),
            false => subsets.is_superfluous(clues, cell),
        };
        among - among.iter().filter(can_go).collect()
    };
    let mut needed = still_needed(&grown, puzzle.clues().pattern());
    while !needed.is_empty() {
        let clues = grown.clues().count();
        report(clues - needed.len(), clues);
        let blanks = solution.restricted(!grown.clues().pattern());
        let options = blanks.filled().map(|(cell, digit)| {
            let option = grown.with_own(cell, digit.into());
            (still_needed(&option, needed), option)
        });
        let Some(best) = options.min_by_key(|(needed, _)| needed.len()) else { break };
        (needed, grown) = best;
    }
    grown
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{random_puzzle, solutions};
    use crate::support::rng::Rng;

    #[test]
    fn solutions_ascend() {
        let (clues, _) = random_puzzle(&mut Rng::stream(5, 0));
        let loose = Puzzle::from(clues).without(clues.pattern().first().unwrap().into());
        let mut expected = solutions(&loose, usize::MAX);
        expected.sort();
        let mut found = Vec::new();
        let _ = each_solution_ascending::<()>(&loose, &mut |solution| {
            found.push(*solution);
            ControlFlow::Continue(())
        });
        assert!(found.len() > 1);
        assert_eq!(found, expected);
    }

    #[test]
    fn added_clues_make_every_clue_superfluous() {
        let (clues, solution) = random_puzzle(&mut Rng::stream(5, 1));
        let mut reports = Vec::new();
        let grown =
            made_superfluous(&clues.into(), &solution, |spare, all| reports.push((spare, all)));
        assert_eq!(reports[0], (0, clues.count()));
        assert_eq!(reports.len(), grown.clues().count() - clues.count());
        for cell in grown.clues().pattern() {
            assert_eq!(solutions(&grown.without(cell.into()), 2), [solution]);
        }
    }
}
