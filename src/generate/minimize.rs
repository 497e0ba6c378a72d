//! Removes clues from a valid puzzle until no more can go.

use std::ops::{ControlFlow, RangeInclusive};

use super::crew::Crew;
use super::subsets::Subsets;
use crate::grid::{Cells, Grid, Puzzle, Symmetry};
use crate::support::rng::Rng;

/// A valid puzzle and its *units*: the clues, or orbits of clues, that may be removed.
#[derive(Clone)]
pub struct Minimizer {
    subsets: Subsets,
    /// By their lowest cell.
    units: Vec<Cells>,
    /// The clue counts that a result may have.
    window: RangeInclusive<usize>,
}

/// The state of the search once each unit before `next` is either removed or kept.
#[derive(Clone, Copy)]
struct Choices {
    next: usize,
    clues: Cells,
    /// The clues that every result from here has.
    kept: Cells,
    /// A bit for each unit that was kept though it could have gone. It must become necessary.
    spared: u128,
}

impl Minimizer {
    /// The units are the orbits of the clues under `symmetry`, less the cells not in `removable`.
    pub fn new(
        puzzle: Puzzle,
        solution: &Grid,
        symmetry: Symmetry,
        removable: Cells,
        window: RangeInclusive<usize>,
    ) -> Minimizer {
        let subsets = Subsets::new(puzzle, solution);
        let removable = removable & subsets.pattern();
        let units = symmetry.orbits(removable).map(|orbit| orbit & removable).collect();
        Minimizer { subsets, units, window }
    }

    /// Tries the units in random order and removes each that can go.
    /// There is no result if the clue count ends outside the window.
    pub fn trial(&mut self, rng: &mut Rng) -> Option<Puzzle> {
        let mut units = self.units.clone();
        rng.shuffle(&mut units);
        let (mut clues, mut needed) = (self.subsets.pattern(), 0);
        for unit in units {
            if self.subsets.imply(clues - unit, unit) {
                clues -= unit;
            } else {
                needed += unit.len();
            }
            if needed > *self.window.end() || clues.len() < *self.window.start() {
                return None;
            }
        }
        self.window.contains(&clues.len()).then(|| self.subsets.puzzle(clues))
    }

    /// Visits the results of `count` trials.
    pub fn each_trial<B>(
        &mut self,
        count: u64,
        seed: u64,
        crew: &Crew,
        visit: &mut dyn FnMut(Puzzle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        const BATCH: u64 = 64;
        let trial = |minimizer: &mut Self, number| minimizer.trial(&mut Rng::stream(seed, number));
        if count <= BATCH {
            return (0..count).filter_map(|number| trial(self, number)).try_for_each(visit);
        }
        let batches = crew.map(0..count.div_ceil(BATCH), |batch| {
            let (mut own, first) = (self.clone(), batch * BATCH);
            let numbers = (first..count).take(BATCH as usize);
            numbers.filter_map(|number| trial(&mut own, number)).collect::<Vec<_>>()
        });
        batches.flatten().try_for_each(visit)
    }

    /// Visits every result, in lexicographic order of the lists of units removed.
    pub fn each_result<B>(
        &mut self,
        visit: &mut dyn FnMut(Puzzle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let clues = self.subsets.pattern();
        let kept = self.units.iter().fold(clues, |kept, &unit| kept - unit);
        self.search(Choices { next: 0, clues, kept, spared: 0 }, visit)
    }

    fn search<B>(
        &mut self,
        mut choices: Choices,
        visit: &mut dyn FnMut(Puzzle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        while choices.clues.len() >= *self.window.start()
            && choices.kept.len() <= *self.window.end()
        {
            let Some(&unit) = self.units.get(choices.next) else {
                if self.has_idle_unit(choices) {
                    break;
                }
                return visit(self.subsets.puzzle(choices.clues));
            };
            choices.next += 1;
            if unit.is_subset(choices.kept) {
                continue;
            }
            if !self.subsets.imply(choices.clues - unit, unit) {
                choices.kept |= unit;
                continue;
            }
            self.search(Choices { clues: choices.clues - unit, ..choices }, visit)?;
            choices.spared |= 1 << (choices.next - 1);
            choices.kept |= unit | self.necessary_later(choices);
            if self.has_idle_unit(choices) {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// The units from `next` on that cannot go even now. Knowing them early prunes much.
    fn necessary_later(&mut self, choices: Choices) -> Cells {
        let mut necessary = Cells::NONE;
        for &unit in &self.units[choices.next..] {
            if !unit.is_subset(choices.kept) && !self.subsets.imply(choices.clues - unit, unit) {
                necessary |= unit;
            }
        }
        necessary
    }

    /// Whether the other kept clues imply a spared unit, which then can never become necessary.
    fn has_idle_unit(&mut self, choices: Choices) -> bool {
        let mut spared =
            self.units.iter().enumerate().rev().filter(|(at, _)| choices.spared >> at & 1 != 0);
        spared.any(|(_, &unit)| self.subsets.imply(choices.kept - unit, unit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{random_grid, random_puzzle, solutions};

    fn is_valid(puzzle: &Puzzle) -> bool {
        solutions(puzzle, 2).len() == 1
    }

    /// The definition: remove ascending lists of units, and keep what no unit can leave.
    fn plain_results(puzzle: &Puzzle, units: &[Cells], from: usize, results: &mut Vec<Puzzle>) {
        let present = |unit: Cells| unit.is_subset(puzzle.clues().pattern());
        let can_go: Vec<usize> = (0..units.len())
            .filter(|&at| present(units[at]) && is_valid(&puzzle.without(units[at])))
            .collect();
        if can_go.is_empty() {
            results.push(puzzle.clone());
        }
        for at in can_go.into_iter().filter(|&at| at >= from) {
            plain_results(&puzzle.without(units[at]), units, at + 1, results);
        }
    }

    fn results(minimizer: &mut Minimizer, limit: usize) -> Vec<Puzzle> {
        let mut results = Vec::new();
        let _ = minimizer.each_result(&mut |result| {
            results.push(result);
            if results.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        results
    }

    #[test]
    fn all_results_come_in_the_order_of_the_definition() {
        for item in 0..3 {
            let (clues, solution) = random_puzzle(&mut Rng::stream(2, item));
            let extra: Cells = (!clues.pattern()).iter().step_by(16).collect();
            let base = Puzzle::from(solution.restricted(clues.pattern() | extra));
            let units: Vec<Cells> = base.clues().pattern().iter().map(Cells::from).collect();
            let mut expected = Vec::new();
            plain_results(&base, &units, 0, &mut expected);
            for window in [0..=81, 25..=25] {
                expected.retain(|result| window.contains(&result.clues().count()));
                let mut minimizer =
                    Minimizer::new(base.clone(), &solution, Symmetry::NONE, Cells::ALL, window);
                assert_eq!(results(&mut minimizer, usize::MAX), expected);
            }
        }
    }

    #[test]
    fn results_are_valid_symmetric_and_minimal() {
        let mut rng = Rng::stream(3, 0);
        for symmetry in Symmetry::all().chain([Symmetry::NONE]) {
            let solution = random_grid(&mut rng);
            let mut minimizer =
                Minimizer::new(solution.into(), &solution, symmetry, Cells::ALL, 0..=81);
            let random = minimizer.trial(&mut rng).unwrap();
            let ordered = if symmetry.order() > 1 { results(&mut minimizer, 2) } else { vec![] };
            for result in ordered.iter().chain([&random]) {
                let pattern = result.clues().pattern();
                assert_eq!(solutions(result, 2), [solution]);
                assert!(symmetry.motions().iter().all(|motion| motion.keeps(pattern)));
                assert!(symmetry.orbits(pattern).all(|orbit| !is_valid(&result.without(orbit))));
            }
        }
    }
}
