//! The candidates that clues and singles leave.

use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle, Unit};

/// The kinds of singles to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Singles {
    pub naked: bool,
    pub hidden: bool,
}

impl Singles {
    pub const NONE: Singles = Singles { naked: false, hidden: false };
    pub const BOTH: Singles = Singles { naked: true, hidden: true };
}

/// The candidates of the open cells. Unlike the fast solver it deduces only what it is asked to,
/// so what a generator lists may depend on it.
#[derive(Clone, Copy)]
pub struct Board {
    /// For each digit, the cells where it is a candidate or has been placed.
    places: [Cells; 9],
    open: Cells,
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Board {
        let mut board = Board { places: [Cells::ALL; 9], open: Cells::ALL };
        if puzzle.has_pencilmarks() {
            for (cell, own) in Cell::all().zip(puzzle.own_sets()) {
                (!own).iter().for_each(|digit| board.eliminate(cell, digit));
            }
        }
        puzzle.clues().filled().for_each(|(cell, digit)| board.place(cell, digit));
        board
    }

    pub fn open(&self) -> Cells {
        self.open
    }

    pub fn digits(&self, cell: Cell) -> Digits {
        Digit::all().filter(|digit| self.places[digit.index()].contains(cell)).collect()
    }

    #[inline]
    pub fn place(&mut self, cell: Cell, digit: Digit) {
        let others = !Cells::from(cell);
        let own = self.places[digit.index()] - cell.peers();
        self.places.iter_mut().for_each(|places| *places &= others);
        self.places[digit.index()] = own;
        self.open &= others;
    }

    pub fn eliminate(&mut self, cell: Cell, digit: Digit) {
        self.places[digit.index()] -= cell.into();
    }

    /// The cells with at least one, two and three candidates.
    #[inline]
    pub fn crowding(&self) -> [Cells; 3] {
        self.places.iter().fold([Cells::NONE; 3], |[one, two, three], &places| {
            [one | places, two | one & places, three | two & places]
        })
    }

    /// The board after all `singles`, unless they meet a contradiction.
    pub fn settled(mut self, singles: Singles) -> Option<Board> {
        loop {
            let ([one, two, _], before) = (self.crowding(), self.open);
            if singles != Singles::NONE && one != Cells::ALL {
                return None;
            }
            if singles.naked && !(self.open - two).is_empty() {
                self.place_naked(self.open - two);
            } else if singles.hidden {
                Digit::all().try_for_each(|digit| self.place_hidden(digit))?;
            }
            if self.open == before {
                let is_dead = singles.naked && !singles.hidden && self.lacks_a_place();
                return (!is_dead).then_some(self);
            }
        }
    }

    /// Whether some unit has no place left for some digit.
    fn lacks_a_place(&self) -> bool {
        let misses_a_unit =
            |&places: &Cells| Unit::all().any(|unit| (places & unit.cells()).is_empty());
        self.places.iter().any(misses_a_unit)
    }

    /// Two of `cells` that clash lose their last candidate, which the next round sees.
    fn place_naked(&mut self, cells: Cells) {
        for places in &mut self.places {
            for cell in *places & cells {
                *places -= cell.peers();
            }
        }
        self.open -= cells;
    }

    fn place_hidden(&mut self, digit: Digit) -> Option<()> {
        for unit in Unit::all() {
            let places = self.places[digit.index()] & unit.cells();
            if places.bits() & places.bits().checked_sub(1)? == 0 && places.is_subset(self.open) {
                self.place(places.first()?, digit);
            }
        }
        Some(())
    }

    /// The digits of the solved cells.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (digit, places) in Digit::all().zip(self.places) {
            (places - self.open).iter().for_each(|cell| grid.set(cell, digit));
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{EASY, grid, solutions};

    #[test]
    fn either_kind_of_single_finds_only_the_solution() {
        let easy = Puzzle::from(grid(EASY));
        let solution = solutions(&easy, 1)[0];
        for (naked, hidden) in [(true, false), (false, true), (true, true)] {
            assert_eq!(
                Board::new(&easy).settled(Singles { naked, hidden }).unwrap().grid(),
                solution
            );
        }
        assert_eq!(Board::new(&easy).settled(Singles::NONE).unwrap().grid(), grid(EASY));
    }

    #[test]
    fn a_wrong_digit_ends_in_a_contradiction() {
        let mut board = Board::new(&grid(EASY).into());
        board.place(Cell::at(0, 0), Digit::from_index(5));
        assert!(board.settled(Singles::BOTH).is_none());
    }

    #[test]
    fn a_digit_without_a_place_is_a_contradiction_even_to_naked_singles() {
        let mut board = Board::new(&Grid::EMPTY.into());
        Unit::row(0).cells().iter().for_each(|cell| board.eliminate(cell, Digit::from_index(0)));
        assert!(board.settled(Singles { naked: true, hidden: false }).is_none());
    }
}
