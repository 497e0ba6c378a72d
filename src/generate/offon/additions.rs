//! The ways to add clues to a subpuzzle, in ascending order of cell and digit.

use crate::generate::singles::{Board, Singles};
use crate::grid::{Cell, Cells, Digit, Grid};

/// A subpuzzle with some of its new clues.
#[derive(Clone)]
pub struct Partial {
    pub clues: Grid,
    /// How many clues are still to come.
    pub missing: usize,
    /// The cells where they may go: allowed, after the last one added, and left open by singles.
    pub cells: Cells,
    board: Board,
    singles: Singles,
}

impl Partial {
    /// There is none if singles meet a contradiction, or leave too few of `cells` open.
    pub fn new(clues: Grid, missing: usize, cells: Cells, singles: Singles) -> Option<Partial> {
        Partial { clues, missing, cells, board: Board::new(&clues.into()), singles }.settled()
    }

    fn settled(mut self) -> Option<Partial> {
        if self.missing > 0 {
            self.board = self.board.settled(self.singles)?;
            self.cells &= self.board.open();
        }
        (self.cells.len() >= self.missing).then_some(self)
    }

    /// The clues that may come next.
    pub fn choices(&self) -> impl Iterator<Item = (Cell, Digit)> + use<> {
        let (board, roomy) = (self.board, self.cells.len() + 1 - self.missing);
        let choices = move |cell| board.digits(cell).iter().map(move |digit| (cell, digit));
        self.cells.iter().take(roomy).flat_map(choices)
    }

    pub fn with(&self, cell: Cell, digit: Digit) -> Option<Partial> {
        let mut next = self.clone();
        next.clues.set(cell, digit);
        next.board.place(cell, digit);
        next.cells -= Cells::from_bits((2 << cell.index()) - 1);
        next.missing -= 1;
        next.settled()
    }

    /// Every puzzle that it can become, in order.
    pub fn completions(self) -> Vec<Grid> {
        let mut puzzles = Vec::new();
        for partial in self.descendants(1) {
            puzzles.extend(partial.choices().map(|(cell, digit)| {
                let mut clues = partial.clues;
                clues.set(cell, digit);
                clues
            }));
        }
        puzzles
    }

    /// Its descendants that lack at most `missing` clues, in order; itself if it is one.
    pub fn descendants(self, missing: usize) -> impl Iterator<Item = Partial> {
        let (mut path, mut next) = (Vec::new(), Some(self));
        std::iter::from_fn(move || {
            loop {
                match next.take() {
                    Some(partial) if partial.missing <= missing => return Some(partial),
                    Some(partial) => path.push((partial.choices(), partial)),
                    None => {}
                }
                let (choices, parent) = path.last_mut()?;
                match choices.next() {
                    Some((cell, digit)) => next = parent.with(cell, digit),
                    None => drop(path.pop()),
                }
            }
        })
    }
}
