//! Finds too few places for too many values, such as five values confined to four cells of a row.
//!
//! Clause learning can take exponential time to refute such a board, and a matching takes next to
//! none.

use super::board::{Board, DeadEnd};
use super::matching::{self, Crowd};
use super::shape::{Shape, Values};
use crate::grid::bits;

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

    /// The possible partners of each left member, given the values that each cell holds or may.
    fn options(self, shape: &Shape, possible: impl Fn(usize) -> Values) -> Vec<u64> {
        let mut options = vec![0; shape.size];
        match self {
            Pairing::Unit(unit) => {
                for (place, &cell) in shape.units()[unit].iter().enumerate() {
                    possible(cell)
                        .iter()
                        .for_each(|value| options[usize::from(value)] |= 1 << place);
                }
            }
            Pairing::Value(value) => {
                for (columns, row) in options.iter_mut().zip(shape.lines()) {
                    let has_value = row.iter().map(|&cell| possible(cell).contains(value));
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

impl Shortage {
    /// The first shortage, given the values that each cell holds or still may.
    pub fn find(shape: &Shape, possible: &[Values]) -> Option<Shortage> {
        Pairing::all(shape).find_map(|pairing| {
            let crowd = matching::perfect(&pairing.options(shape, |cell| possible[cell])).err()?;
            Some(Shortage { pairing, crowd })
        })
    }

    /// The cells and values that would give the crowd more room. Every solution has one of them.
    pub fn remedies(self, shape: &Shape) -> impl Iterator<Item = (usize, u8)> {
        let others = move || (0..shape.size).filter(move |it| self.crowd.partners >> it & 1 == 0);
        bits(self.crowd.members)
            .flat_map(move |left| others().map(move |it| self.pairing.candidate(shape, left, it)))
    }
}

/// Removes in turn the candidates that no pairing can use and those that logic then rules out.
/// It works on a copy, since fewer candidates would change which of several solutions the search
/// finds first.
pub fn narrowed(board: &Board) -> Result<Board, DeadEnd> {
    let (mut board, shape) = (board.clone(), board.shape);
    while board.open() > 0 {
        let before = board.candidate_count();
        for pairing in Pairing::all(shape) {
            let options = pairing.options(shape, |cell| board.possible(cell));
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
