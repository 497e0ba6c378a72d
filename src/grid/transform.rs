//! Transformations: moving rows and columns, transposing and relabelling.

use super::{Cell, Digit, Digits, Grid, Puzzle};
use crate::support::rng::Rng;

const IN_PLACE: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// The image of P holds at row i, column j the relabelled `P[rows[i]][columns[j]]`,
/// or `P[columns[j]][rows[i]]` if `transposed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    pub transposed: bool,
    pub rows: [u8; 9],
    pub columns: [u8; 9],
    /// The index of the digit that each digit, by its index, becomes.
    pub digits: [u8; 9],
}

impl Transform {
    pub const IDENTITY: Transform =
        Transform { transposed: false, rows: IN_PLACE, columns: IN_PLACE, digits: IN_PLACE };

    /// The cell whose content comes to `cell`.
    #[inline]
    pub fn source(&self, cell: Cell) -> Cell {
        let row = usize::from(self.rows[cell.row()]);
        let column = usize::from(self.columns[cell.column()]);
        if self.transposed { Cell::at(column, row) } else { Cell::at(row, column) }
    }

    #[inline]
    pub fn relabel(&self, digit: Digit) -> Digit {
        Digit::from_index(usize::from(self.digits[digit.index()]))
    }

    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut values = [0; 16];
        for (value, digit) in values[1..].iter_mut().zip(self.digits) {
            *value = digit + 1;
        }
        let (down, across) = if self.transposed { (1, 9) } else { (9, 1) };
        let mut image = Grid::EMPTY;
        for (line, row) in image.0.chunks_exact_mut(9).zip(self.rows) {
            for (value, column) in line.iter_mut().zip(self.columns) {
                *value =
                    values[usize::from(grid.0[usize::from(row * down + column * across)] & 15)];
            }
        }
        image
    }

    pub fn apply_to_puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        if !puzzle.has_pencilmarks() {
            return self.apply(puzzle.clues()).into();
        }
        let own = puzzle.own_sets();
        Puzzle::from_own_sets(std::array::from_fn(|index| {
            let set = own[self.source(Cell::from_index(index)).index()];
            set.iter().map(|digit| self.relabel(digit)).collect::<Digits>()
        }))
    }

    pub fn inverse(&self) -> Transform {
        let (mut rows, mut columns) = (inverted(self.rows), inverted(self.columns));
        if self.transposed {
            (rows, columns) = (columns, rows);
        }
        Transform { transposed: self.transposed, rows, columns, digits: inverted(self.digits) }
    }

    /// This transformation, and then `next`.
    pub fn then(&self, next: &Transform) -> Transform {
        let (rows, columns) =
            if next.transposed { (self.columns, self.rows) } else { (self.rows, self.columns) };
        Transform {
            transposed: self.transposed != next.transposed,
            rows: next.rows.map(|row| rows[usize::from(row)]),
            columns: next.columns.map(|column| columns[usize::from(column)]),
            digits: self.digits.map(|digit| next.digits[usize::from(digit)]),
        }
    }
}

fn inverted(permutation: [u8; 9]) -> [u8; 9] {
    let mut inverse = [0; 9];
    for (place, value) in (0..).zip(permutation) {
        inverse[usize::from(value)] = place;
    }
    inverse
}

impl Rng {
    /// One of the transformations that keep a puzzle valid, uniformly.
    pub fn transform(&mut self) -> Transform {
        let mut digits = Transform::IDENTITY.digits;
        self.shuffle(&mut digits);
        let transposed = self.below(2) == 1;
        Transform { transposed, rows: self.lines(), columns: self.lines(), digits }
    }

    /// An order of nine lines that keeps each three together.
    fn lines(&mut self) -> [u8; 9] {
        let mut chutes = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        self.shuffle(&mut chutes);
        for chute in &mut chutes {
            self.shuffle(chute);
        }
        std::array::from_fn(|line| chutes[line / 3][line % 3])
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::samples::{EASY, grid};
    use crate::support::rng::Rng;

    #[test]
    fn transforms_compose_and_invert() {
        let (easy, mut rng) = (grid(EASY), Rng::stream(1, 0));
        for _ in 0..100 {
            let (first, second) = (rng.transform(), rng.transform());
            assert_eq!(first.then(&second).apply(&easy), second.apply(&first.apply(&easy)));
            assert_eq!(first.inverse().apply(&first.apply(&easy)), easy);
            assert_eq!(first.apply(&easy).clash(), None);
        }
    }
}
