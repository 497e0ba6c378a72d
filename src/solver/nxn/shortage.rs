//! Finds too few places for too many values, such as five values confined to four cells of a row.
//!
//! Clause learning can take exponential time to refute such a board, and a matching takes next to
//! none.

use super::board::{Board, DeadEnd};
use super::matching::{self, Crowd};
use super::shape::Shape;

/// Two sets that every solution pairs off. Each pair is a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    /// The values, with the cells of this unit.
    Unit(usize),
    /// The rows, with the columns in which they have this value.
    Value(u8),
}

impl Pairing {
    fn all(shape: &Shape) -> impl Iterator<Item = Pairing> {
        let values = (0..shape.size as u8).map(Pairing::Value);
        (0..shape.units().len()).map(Pairing::Unit).chain(values)
    }

    /// The cell and the value of a pair.
    fn candidate(self, shape: &Shape, left: usize, right: usize) -> (usize, u8) {
        match self {
            Pairing::Unit(unit) => (shape.units()[unit][right], left as u8),
            Pairing::Value(value) => (left * shape.size + right, value),
        }
    }

    /// The possible partners of each left member.
    fn options(self, board: &Board) -> Vec<u64> {
        let shape = board.shape;
        let mut options = vec![0; shape.size];
        match self {
            Pairing::Unit(unit) => {
                for (place, &cell) in shape.units()[unit].iter().enumerate() {
                    board
                        .possible(cell)
                        .iter()
                        .for_each(|value| options[usize::from(value)] |= 1 << place);
                }
            }
            Pairing::Value(value) => {
                for (columns, row) in options.iter_mut().zip(shape.lines()) {
                    let has_value = row.iter().map(|&cell| board.possible(cell).contains(value));
                    *columns = has_value.rfold(0, |set, has| set << 1 | u64::from(has));
                }
            }
        }
        options
    }
}

/// A pairing that cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortage {
    pub pairing: Pairing,
    pub crowd: Crowd,
}

/// Removes in turn the candidates that no pairing can use and those that logic then rules out.
/// It works on a copy, since fewer candidates would change which of several solutions the search
/// finds first.
pub fn narrowed(board: &Board) -> Result<Board, DeadEnd> {
    let (mut board, shape) = (board.clone(), board.shape);
    while board.open() > 0 {
        let before = board.candidate_count();
        for pairing in Pairing::all(shape) {
            let options = pairing.options(&board);
            let shortage = |crowd| DeadEnd::Shortage(Shortage { pairing, crowd });
            for (left, right) in matching::unusable(&options).map_err(shortage)? {
                let (cell, value) = pairing.candidate(shape, left, right);
                board.remove(cell, value);
            }
        }
        if board.candidate_count() == before {
            break;
        }
        board.propagate(&mut |_| {})?;
    }
    Ok(board)
}
