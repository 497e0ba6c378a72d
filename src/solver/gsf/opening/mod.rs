//! The openings of many puzzles at once: the iterations of F, N and B before any other entry has
//! a turn. Most puzzles of a collection need no more, and the search of the others goes on from there.

mod grids;
mod lanes;

use super::order::Entry;
use super::{Board, Counters, Order, Settings, Technique};
use crate::grid::{Digits, Puzzle};
use crate::lang::Counter;
use crate::support::cpu;
use fearless_simd::{Level, dispatch};

/// With fewer puzzles, so many lanes are idle that the engine is faster.
const FEWEST_PUZZLES: usize = 16;

/// A puzzle after some whole iterations of its search, with what they have counted. It holds only
/// for the order and settings that it was made for.
#[derive(Clone, Debug)]
pub struct Opening {
    own: [Digits; 81],
    /// For F, N and B.
    batches: [u16; 3],
    moves: [u16; 3],
    /// The instances of B2 and B3.
    claims: [u16; 2],
    /// The batches and moves of F and N before the first of B.
    first_singles: [u16; 2],
    is_solved: bool,
}

/// The opening of each puzzle that has one worth taking. Empty if lanes cannot follow the search.
pub fn openings(
    level: Level,
    puzzles: &[&Puzzle],
    order: &Order,
    settings: &Settings,
) -> Vec<Option<Opening>> {
    let leads = |at: usize, technique: Technique, size: u8, ends_group: bool| {
        order.entries().get(at).is_some_and(|entry: &Entry| {
            let flags = entry.options.flags;
            (entry.technique, entry.size, entry.ends_group) == (technique, size, ends_group)
                && !(flags.batch || flags.single_move || entry.colon.is_some())
        })
    };
    let has_singles =
        leads(0, Technique::NakedSingle, 0, true) && leads(1, Technique::HiddenSingle, 0, true);
    let with_claims =
        leads(2, Technique::BoxLine, 2, false) && leads(3, Technique::BoxLine, 3, true);
    if puzzles.len() < FEWEST_PUZZLES
        || !has_singles
        || order.is_limited()
        || !only_counts(settings)
    {
        return Vec::new();
    }
    dispatch!(level, simd => lanes::run(simd, puzzles, with_claims))
}

/// Whether nothing is asked of an iteration but its moves and their counts.
fn only_counts(settings: &Settings) -> bool {
    let is_regrouped = settings.ungrouped || settings.incremental;
    !(is_regrouped
        || settings.keep_log
        || settings.is_traced()
        || settings.is_steered()
        || settings.exemplar)
}

impl Opening {
    pub(super) fn is_solved(&self) -> bool {
        self.is_solved
    }

    pub(super) fn own_sets(&self) -> &[Digits; 81] {
        &self.own
    }

    /// The board to go on from. A cell without a candidate voids the opening, since the search
    /// would have ended where it first met that.
    pub(super) fn board(&self) -> Option<Board> {
        let board = dispatch!(cpu::level(), _simd => Board::from_sound_sets(&self.own));
        board
            .unsolved()
            .iter()
            .all(|cell| !board.live_if_unsolved(cell).is_empty())
            .then_some(board)
    }

    pub(super) fn has_only_singles(&self) -> bool {
        self.batches[2] == 0
    }

    /// Counts as the commits of these iterations would have.
    #[inline]
    pub(super) fn count(&self, order: &Order, counters: &mut Counters) {
        let (batches, moves) = (self.batches.map(u32::from), self.moves.map(u32::from));
        for (at, entry) in order.entries().iter().take(3).enumerate() {
            counters.bump(Counter::of(entry.technique.letter()), batches[at]);
            counters.bump(Counter::moves(entry.technique.letter()), moves[at]);
            counters.count_commits(entry.group, batches[at]);
        }
        for counter in [Counter::STEPS, Counter::COMMITS_SINCE_PROBE, Counter::COMMITS_BEFORE_PROBE]
        {
            counters.set(counter, batches.iter().sum());
        }
        counters.set(Counter::SINGLES_STEPS, batches[0] + batches[1]);
        counters.set(Counter::SINGLES, moves[0] + moves[1]);
        counters.set(Counter::OPENING_STEPS, self.first_singles[0].into());
        counters.set(Counter::OPENING_SINGLES, self.first_singles[1].into());
        counters.set(Counter::BOX_LINE, self.claims[0].into());
        counters.set(Counter::LINE_BOX, self.claims[1].into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Digit};
    use crate::solver::gsf::tests::{order, puzzles};
    use crate::solver::gsf::{Start, solve, solve_from};

    /// Valid puzzles, each also with a clue less, and with a wrong or clashing one more.
    fn mixed_puzzles() -> Vec<Puzzle> {
        let variants = |(number, (puzzle, _)): (usize, (Puzzle, _))| {
            let (cell, digit) = (Cell::from_index(number % 81), Digit::from_index(number % 9));
            let first_clue = puzzle.clues().pattern().iter().take(1).collect();
            [puzzle.without(first_clue), puzzle.with_own(cell, digit.into()), puzzle]
        };
        puzzles().into_iter().enumerate().flat_map(variants).collect()
    }

    #[test]
    fn a_search_from_an_opening_is_the_whole_search_at_every_level() {
        let (puzzles, settings) = (mixed_puzzles(), Settings::default());
        for order in ["FNBTHWG", "FNB", "FNG"].map(order) {
            for (name, level) in cpu::levels() {
                let openings = openings(level, &Vec::from_iter(&puzzles), &order, &settings);
                assert!(openings.iter().flatten().any(Opening::is_solved));
                for (puzzle, opening) in puzzles.iter().zip(&openings) {
                    let start = opening.as_ref().map_or(Start::Fresh, Start::Opening);
                    let (whole, rest) = (
                        solve(puzzle, &order, &settings, &mut ()),
                        solve_from(start, puzzle, &order, &settings, &mut ()),
                    );
                    assert_eq!(
                        (rest.status, rest.solution, rest.counters),
                        (whole.status, whole.solution, whole.counters),
                        "{name} on {puzzle:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn an_order_that_starts_otherwise_has_no_openings() {
        let puzzles = mixed_puzzles();
        for order in ["NFG", "{FN}G", "{[B]F}NG", "FN{[2]B}"].map(order) {
            assert!(
                openings(cpu::level(), &Vec::from_iter(&puzzles), &order, &Settings::default())
                    .is_empty()
            );
        }
    }
}
