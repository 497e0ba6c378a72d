//! Removes clues from a valid puzzle until no more can go.

mod minimals;

use std::ops::{ControlFlow, RangeInclusive};

use self::minimals::{Minimals, Scope};
use super::subsets::Subsets;
use crate::grid::{Cells, Grid, Puzzle, Symmetry};
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

/// The parts of a search do not share what they learn, so a short search stays whole.
const RESULTS_BEFORE_THREADS: usize = if cfg!(test) { 2 } else { 500 };
/// With this many clues to decide, a part takes some milliseconds.
const CLUES_OF_A_PART: usize = if cfg!(test) { 4 } else { 23 };

/// Finds the minimal puzzles inside a valid one, at random or all in order. It removes whole
/// *orbits*: the clues that a symmetry maps to each other, or single clues if there is none.
#[derive(Clone)]
pub struct Minimizer {
    subsets: Subsets,
    /// By their lowest cell.
    orbits: Vec<Cells>,
    /// The clue counts that a result may have.
    clue_counts: RangeInclusive<usize>,
}

impl Minimizer {
    /// Only the clues in `removable` belong to an orbit.
    pub fn new(
        puzzle: Puzzle,
        solution: &Grid,
        symmetry: Symmetry,
        removable: Cells,
        clue_counts: RangeInclusive<usize>,
    ) -> Minimizer {
        let subsets = Subsets::new(puzzle, solution);
        let removable = removable & subsets.pattern();
        let orbits = symmetry.orbits(removable).map(|orbit| orbit & removable).collect();
        Minimizer { subsets, orbits, clue_counts }
    }

    /// Tries the orbits in random order and removes each that can go.
    /// There is no result if it ends with too few or too many clues.
    pub fn trial(&mut self, rng: &mut Rng) -> Option<Puzzle> {
        let mut orbits = self.orbits.clone();
        rng.shuffle(&mut orbits);
        let (mut clues, mut needed) = (self.subsets.pattern(), 0);
        for orbit in orbits {
            if self.subsets.imply(clues - orbit, orbit) {
                clues -= orbit;
            } else {
                needed += orbit.len();
            }
            if needed > *self.clue_counts.end() || clues.len() < *self.clue_counts.start() {
                return None;
            }
        }
        self.clue_counts.contains(&clues.len()).then(|| self.subsets.puzzle(clues))
    }

    /// Visits the results of `count` trials.
    pub fn each_trial<B>(
        &mut self,
        count: u64,
        seed: u64,
        threads: &ThreadBudget,
        visit: &mut dyn FnMut(Puzzle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        const BATCH: u64 = 64;
        let trial = |minimizer: &mut Self, number| minimizer.trial(&mut Rng::stream(seed, number));
        if count <= BATCH {
            return (0..count).filter_map(|number| trial(self, number)).try_for_each(visit);
        }
        let batches = threads.map(0..count.div_ceil(BATCH), |batch| {
            let (mut own, first) = (self.clone(), batch * BATCH);
            let numbers = (first..count).take(BATCH as usize);
            numbers.filter_map(|number| trial(&mut own, number)).collect::<Vec<_>>()
        });
        batches.flatten().try_for_each(visit)
    }

    /// Visits every result, in lexicographic order of the lists of orbits removed.
    pub fn each_result<B>(
        &self,
        threads: &ThreadBudget,
        visit: &mut dyn FnMut(Puzzle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut orbits = [Cells::NONE; 81];
        for &orbit in &self.orbits {
            orbit.iter().for_each(|cell| orbits[cell.index()] = orbit);
        }
        let scope = Scope { subsets: &self.subsets, orbits, clue_counts: self.clue_counts.clone() };
        let mut visit = |clues| visit(self.subsets.puzzle(clues));
        let mut minimals = Minimals::new(&scope);
        let alone = if threads.total() > 1 { RESULTS_BEFORE_THREADS } else { usize::MAX };
        minimals.by_ref().take(alone).try_for_each(&mut visit)?;

        let parts = std::iter::from_fn(|| minimals.next_part(CLUES_OF_A_PART));
        threads.map(parts, |part| Vec::from_iter(part.clone())).flatten().try_for_each(visit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{random_grid, solutions};

    fn is_valid(puzzle: &Puzzle) -> bool {
        solutions(puzzle, 2).len() == 1
    }

    /// The definition: remove ascending lists of orbits, and keep what no orbit can leave.
    fn plain_results(puzzle: &Puzzle, orbits: &[Cells], from: usize, results: &mut Vec<Puzzle>) {
        let present = |orbit: Cells| orbit.is_subset(puzzle.clues().pattern());
        let can_go: Vec<usize> = (0..orbits.len())
            .filter(|&at| present(orbits[at]) && is_valid(&puzzle.without(orbits[at])))
            .collect();
        if can_go.is_empty() {
            results.push(puzzle.clone());
        }
        for at in can_go.into_iter().filter(|&at| at >= from) {
            plain_results(&puzzle.without(orbits[at]), orbits, at + 1, results);
        }
    }

    fn results(minimizer: &Minimizer, threads: usize, limit: usize) -> Vec<Puzzle> {
        let mut results = Vec::new();
        let _ = minimizer.each_result(&ThreadBudget::new(threads), &mut |result| {
            results.push(result);
            if results.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        results
    }

    #[test]
    fn all_results_come_in_the_order_of_the_definition() {
        let symmetries = [Symmetry::NONE; 2].into_iter().chain(Symmetry::all().take(3));
        for (item, symmetry) in (0..).zip(symmetries) {
            let rng = &mut Rng::stream(2, item);
            let solution = random_grid(rng);
            let mut full = Minimizer::new(solution.into(), &solution, symmetry, Cells::ALL, 0..=81);
            let clues = *full.trial(rng).unwrap().clues();
            let extra: Cells = (!clues.pattern()).iter().step_by(19).collect();
            let pattern = symmetry.orbits(clues.pattern() | extra).flatten().collect();
            let base = Puzzle::from(solution.restricted(pattern));
            // Every other puzzle must keep its first clues.
            let fixed: Cells = pattern.iter().take(item as usize % 2 * 3).collect();
            let removable = pattern - fixed;
            let orbits: Vec<Cells> = symmetry.orbits(removable).map(|it| it & removable).collect();
            let mut all = Vec::new();
            plain_results(&base, &orbits, 0, &mut all);
            let middle = all[all.len() / 2].clues().count();
            for clue_counts in [0..=81, middle..=81, 0..=middle, middle..=middle] {
                let mut expected = all.clone();
                expected.retain(|result| clue_counts.contains(&result.clues().count()));
                let minimizer =
                    Minimizer::new(base.clone(), &solution, symmetry, removable, clue_counts);
                for threads in [1, 3] {
                    assert_eq!(results(&minimizer, threads, usize::MAX), expected);
                }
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
            let ordered = if symmetry.order() > 1 { results(&minimizer, 1, 2) } else { vec![] };
            for result in ordered.iter().chain([&random]) {
                let pattern = result.clues().pattern();
                assert_eq!(solutions(result, 2), [solution]);
                assert!(symmetry.motions().iter().all(|motion| motion.keeps(pattern)));
                assert!(symmetry.orbits(pattern).all(|orbit| !is_valid(&result.without(orbit))));
            }
        }
    }
}
