//! Breadth-first search: before any guess is followed, every candidate is tried once.

use super::solver::{Ending, Mode, Solver};
use super::{Board, EventKind, Move};
use crate::grid::{Cell, Digits};
use crate::lang::Counter;
use std::cmp::Reverse;

/// How a round of looking ahead ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Round {
    Idle,
    Changed,
    /// The solver's board is the solution.
    Solved,
    Dead,
}

impl<const TRACED: bool> Solver<'_, TRACED> {
    pub(super) fn look_ahead(&mut self) -> Round {
        let count = |cell| self.board.live(cell).len();
        let mut cells: Vec<Cell> =
            self.board.unsolved().iter().filter(|&cell| count(cell) > 1).collect();
        cells.sort_by_key(|&cell| (count(cell), Reverse(cell)));
        let mut round = Round::Idle;
        for cell in cells {
            match self.look_ahead_from(cell) {
                Round::Idle => {}
                Round::Changed => round = Round::Changed,
                end => return end,
            }
        }
        round
    }

    fn look_ahead_from(&mut self, cell: Cell) -> Round {
        let (parent, live) = (self.board.clone(), self.board.live(cell));
        let (mut possible, mut survivors) = (Digits::NONE, Vec::new());
        for (digit, number) in live.iter().zip(1..) {
            if survivors.is_empty() && number == live.len() {
                possible = digit.into();
                break;
            }
            self.announce_guess(cell, digit);
            self.board.place(cell, digit);
            match self.propagate(self.main, Mode::Probe).ending {
                Ending::Solved => return Round::Solved,
                Ending::Dead => {}
                Ending::Stalled => {
                    possible = possible.with(digit);
                    survivors.push(*self.board.own_sets());
                }
            }
            self.board.clone_from(&parent);
        }
        let narrowed = (possible != live).then_some((cell, possible));
        let agreed = agreements(&parent, &survivors).filter(|&(other, _)| other != cell);
        let change = |(cell, digits)| Move {
            cell,
            digits,
            removes: false,
            placed: self.board.keep(cell, digits),
        };
        let changes: Vec<Move> = narrowed.into_iter().chain(agreed).map(change).collect();
        if changes.is_empty() { Round::Idle } else { self.follow_up(&changes) }
    }

    fn follow_up(&mut self, changes: &[Move]) -> Round {
        self.counters.bump(Counter::GOOD_GUESSES, changes.len() as u32);
        self.emit_at(1, || EventKind::LookAhead { changes });
        match self.propagate(self.main, Mode::Probe).ending {
            Ending::Solved => Round::Solved,
            Ending::Stalled => Round::Changed,
            Ending::Dead => {
                if self.depth == 1 {
                    self.emit_at(1, || EventKind::LookAheadFailed);
                }
                Round::Dead
            }
        }
    }
}

/// The own sets on which all `survivors` agree, where `board` has another.
fn agreements(board: &Board, survivors: &[[Digits; 81]]) -> impl Iterator<Item = (Cell, Digits)> {
    board.unsolved().iter().filter_map(move |cell| {
        let own = survivors.first()?[cell.index()];
        let agreed = survivors.iter().all(|sets| sets[cell.index()] == own);
        (agreed && own != board.own(cell)).then_some((cell, own))
    })
}
