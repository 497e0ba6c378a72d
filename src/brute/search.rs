//! Depth-first search with singles, on one set of cells for each digit.

use std::ops::ControlFlow;

use crate::grid::{Cell, Cells, Digit, Grid, Puzzle, Unit};

#[derive(Clone, Copy)]
struct Board {
    places: [Cells; 9],
    open: Cells,
}

pub fn each<B>(puzzle: &Puzzle, visit: &mut dyn FnMut(&Grid) -> ControlFlow<B>) -> ControlFlow<B> {
    let mut board = Board { places: [Cells::NONE; 9], open: Cells::ALL };
    for (cell, set) in Cell::all().zip(puzzle.own_sets()) {
        set.iter().for_each(|digit| board.places[digit.index()] |= cell.into());
    }
    board.search(visit)
}

impl Board {
    fn place(&mut self, cell: Cell, digit: usize) {
        self.places.iter_mut().for_each(|places| *places = places.without(cell));
        self.places[digit] = (self.places[digit] - cell.peers()).with(cell);
        self.open = self.open.without(cell);
    }

    /// Places all singles, and returns the open cells of two digits, or `None` if the board is dead.
    fn propagate(&mut self) -> Option<Cells> {
        loop {
            let [mut one, mut two, mut three] = [Cells::NONE; 3];
            for places in self.places {
                three |= two & places;
                two |= one & places;
                one |= places;
            }
            if one != Cells::ALL {
                return None;
            }
            let before = self.open;
            for cell in self.open - two {
                self.place(cell, self.places.iter().position(|places| places.contains(cell))?);
            }
            if self.open != before {
                continue;
            }
            for digit in 0..9 {
                for unit in Unit::all() {
                    let places = self.places[digit] & unit.cells();
                    if places == (places.first()?).into() && places.is_subset(self.open) {
                        self.place(places.first()?, digit);
                    }
                }
            }
            if self.open == before {
                return Some(two - three);
            }
        }
    }

    fn search<B>(mut self, visit: &mut dyn FnMut(&Grid) -> ControlFlow<B>) -> ControlFlow<B> {
        let Some(pairs) = self.propagate() else { return ControlFlow::Continue(()) };
        let Some(cell) = pairs.first().or(self.open.first()) else {
            let mut solution = Grid::EMPTY;
            for (digit, places) in Digit::all().zip(self.places) {
                places.iter().for_each(|cell| solution.set(cell, digit));
            }
            return visit(&solution);
        };
        for digit in (0..9).filter(|&digit| self.places[digit].contains(cell)) {
            let mut guess = self;
            guess.place(cell, digit);
            guess.search(visit)?;
        }
        ControlFlow::Continue(())
    }
}
