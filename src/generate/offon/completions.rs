//! Finds the one or two clues that make a subpuzzle valid, without trying each.
//!
//! Two solutions that share some candidates are a *witness* against all of those, singly and in
//! pairs: as clues they would leave both solutions. A witness rules out some fifty clues, or a
//! thousand pairs, and the solver is steered to candidates that none has ruled out yet.

use super::additions::Partial;
use crate::generate::fills::Fill;
use crate::grid::{Cell, Cells, Digit, Digits, Grid};
use crate::solver::brute::{Candidates, Position, Solutions};

/// The valid puzzles that `partial` can become, in order.
pub fn valid_completions(partial: &Partial) -> Vec<Fill> {
    let mut search = CompletionSearch::default();
    if let Some(position) = Position::new(&partial.clues.into()) {
        match partial.missing {
            1 => search.last_clue(partial, position, Candidates::NONE),
            _ => search.two_clues(partial, position),
        }
    }
    search.found
}

#[derive(Default)]
struct CompletionSearch {
    witnesses: Vec<Candidates>,
    found: Vec<Fill>,
}

impl CompletionSearch {
    fn two_clues(&mut self, partial: &Partial, mut position: Position) {
        // Refutes once what would else be refuted again after each first clue.
        self.sift(&mut position, all_of(Cells::ALL));
        for (cell, digit) in partial.choices() {
            let Some(assumed) = position.assume(cell, digit) else { continue };
            let Some(next) = partial.with(cell, digit) else { continue };
            let against = self.witnesses.iter().filter(|witness| witness.contains(cell, digit));
            let ruled_out = against.fold(Candidates::NONE, |all, &witness| all | witness);
            self.last_clue(&next, assumed, ruled_out);
        }
    }

    fn last_clue(&mut self, partial: &Partial, mut position: Position, ruled_out: Candidates) {
        let mut valid = self.sift(&mut position, all_of(partial.cells) - ruled_out);
        valid.sort_by_key(|&(cell, digit, _)| (cell, digit));
        self.found.extend(valid.iter().map(|(cell, digit, solution)| {
            let mut clues = partial.clues;
            clues.set(*cell, *digit);
            Fill::valid(clues, grid_of(solution))
        }));
    }

    /// The candidates of `open` that are in just one solution, each with that solution.
    /// Those that are in none leave `position`.
    fn sift(
        &mut self,
        position: &mut Position,
        open: Candidates,
    ) -> Vec<(Cell, Digit, Candidates)> {
        let (mut open, mut valid) = (open & position.candidates(), Vec::new());
        while let Some((cell, digit)) = open.first() {
            open.remove(cell, digit);
            let assumed = position.assume(cell, digit);
            match assumed.map_or(Solutions::None, |assumed| assumed.two_solutions(&open)) {
                Solutions::Many(witness) => {
                    open = open - witness;
                    self.witnesses.push(witness);
                }
                Solutions::One(solution) => valid.push((cell, digit, solution)),
                Solutions::None => {
                    let Some(narrower) = position.forbid(cell, digit) else { break };
                    *position = narrower;
                    open = open & position.candidates();
                }
            }
        }
        valid
    }
}

fn all_of(cells: Cells) -> Candidates {
    let mut candidates = Candidates::NONE;
    cells.iter().for_each(|cell| candidates.set(cell, Digits::ALL));
    candidates
}

fn grid_of(solution: &Candidates) -> Grid {
    let value = |cell| solution.digits(Cell::from_index(cell)).first().map_or(0, Digit::value);
    Grid(std::array::from_fn(value))
}
