//! Puzzles without clues, in which candidates alone leave one solution.

use super::singles::{Board, Singles};
use super::unavoidable::difference;
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle};
use crate::support::rng::Rng;

/// Removes a candidate of each other solution in turn. Every cell keeps two, and an even
/// `fewest_candidates` asks that the fullest cells lose theirs first.
pub fn make(solution: &Grid, fewest_candidates: usize, rng: &mut Rng) -> Option<Puzzle> {
    let mut sets = [Digits::ALL; 81];
    let mut others = OtherSolutions { solution, waiting: vec![Board::new(&Grid::EMPTY.into())] };
    let mut left = 729;
    while let Some(other) = others.next(rng) {
        if left <= fewest_candidates {
            return None;
        }
        let size = |cell: &Cell| sets[cell.index()].len();
        let mut cells: Vec<Cell> = difference(solution, &other).iter().collect();
        let fullest = cells.iter().map(size).max()?;
        let least = if fewest_candidates.is_multiple_of(2) { fullest.max(3) } else { 3 };
        cells.retain(|cell| size(cell) >= least);
        let cell = *cells.get(rng.below(cells.len()))?;
        let digit = other.get(cell)?;
        sets[cell.index()] -= digit.into();
        left -= 1;
        others.waiting.iter_mut().for_each(|board| board.eliminate(cell, digit));
    }
    Some(Puzzle::from_own_sets(sets))
}

/// Finds the solutions other than the intended one. The puzzle of a seed depends on which comes
/// next, so this does not use the fast solver, whose order may change.
struct OtherSolutions<'a> {
    solution: &'a Grid,
    /// Boards that together hold every remaining solution. What one call has refuted stays
    /// refuted, as candidates only go.
    waiting: Vec<Board>,
}

impl OtherSolutions<'_> {
    fn next(&mut self, rng: &mut Rng) -> Option<Grid> {
        while let Some(board) = self.waiting.pop() {
            let Some(mut board) = board.settled(Singles::BOTH) else { continue };
            let Some(cell) = tightest_cell(&board) else {
                if board.grid() == *self.solution {
                    continue;
                }
                return Some(board.grid());
            };
            let digits = board.digits(cell);
            let digit: Digit = digits.iter().nth(rng.below(digits.len()))?;
            let mut guessed = board;
            guessed.place(cell, digit);
            board.eliminate(cell, digit);
            self.waiting.extend([board, guessed]);
        }
        None
    }
}

/// An open cell with the fewest candidates.
fn tightest_cell(board: &Board) -> Option<Cell> {
    let pairs: Cells = board.open() - board.crowding()[2];
    pairs.first().or_else(|| board.open().iter().min_by_key(|&cell| board.digits(cell).len()))
}
