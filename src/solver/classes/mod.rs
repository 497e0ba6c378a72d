//! Denis Berthier's classes of hardness: trial-and-error depth, B, BxB and BxBB; and tridagons.
//!
//! Each class is the least strength of some set of rules that solves a puzzle. The rules only
//! remove false candidates, and what they can remove they still can after any other removal. So
//! the order of work never changes a value, and it is chosen for speed alone.

mod braid;
mod innermost;
mod nested;
#[cfg(test)]
mod plain;
#[cfg(test)]
mod tests;
mod tridagon;

use fearless_simd::{Level, Simd, dispatch};

use crate::grid::{Cell, Grid, Puzzle};
use crate::lang::Classification;
use crate::solver::brute::{Candidates, apply_singles};
use crate::support::cpu::level;
use nested::{Resolution, Rules};

/// The value of `puzzle`, whose only solution is `solution`, or `None` if it is too deep to have
/// one. With a `limit`, the answer is `limit + 1` in that case and for any value above the limit.
pub fn classify(
    classification: Classification,
    puzzle: &Puzzle,
    solution: &Grid,
    limit: Option<u32>,
) -> Option<u32> {
    classify_at(level(), classification, puzzle, solution, limit)
}

fn classify_at(
    level: Level,
    classification: Classification,
    puzzle: &Puzzle,
    solution: &Grid,
    limit: Option<u32>,
) -> Option<u32> {
    let (start, solution) = (after_singles(level, puzzle)?, Candidates::of_grid(level, solution));
    let value = dispatch!(level, simd => least_value(simd, classification, start, solution, limit));
    value.or(limit.map(|limit| limit.saturating_add(1)))
}

fn least_value<S: Simd>(
    simd: S,
    classification: Classification,
    start: Candidates,
    solution: Candidates,
    limit: Option<u32>,
) -> Option<u32> {
    let mut resolution = Resolution::new(simd, start, solution);
    (0..=limit.unwrap_or(u32::MAX)).find_map(|value| {
        let rules = Rules::of(classification, value);
        // Braids of unbounded length are as strong as one more level of trials.
        let unbounded = Rules { braids: 0, depth: rules.depth + 1 };
        if rules.braids == 1 && !resolution.clone().solves(unbounded) {
            return Some(None);
        }
        resolution.solves(rules).then_some(Some(value))
    })?
}

/// After singles, the fewest guardians of any tridagon of `puzzle`, or 0 if it has none.
pub fn tridagon(puzzle: &Puzzle) -> u32 {
    after_singles(level(), puzzle).and_then(|left| tridagon::fewest_guardians(&left)).unwrap_or(0)
}

/// The puzzle with all of its singles as clues. If they end in a contradiction, their order would
/// decide the result, so the puzzle stays as it is.
pub fn singles_expansion(puzzle: &Puzzle) -> Puzzle {
    let Some(left) = after_singles(level(), puzzle) else { return puzzle.clone() };
    let mut own = puzzle.own_sets();
    for cell in Cell::all().filter(|&cell| left.digits(cell).len() == 1) {
        own[cell.index()] = left.digits(cell);
    }
    Puzzle::from_own_sets(own)
}

fn after_singles(level: Level, puzzle: &Puzzle) -> Option<Candidates> {
    let candidates = Candidates::of_puzzle(level, puzzle);
    dispatch!(level, simd => apply_singles(simd, &candidates))
}
