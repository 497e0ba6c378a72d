//! The puzzles that a search keeps as bases.

use std::cmp::{Ordering, Reverse};

use crate::grid::{Grid, PackedGrid};
use crate::support::number::Number;

/// The value of `--by` for a puzzle; the greater is the better. It is never NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score(pub f64);

impl From<Number> for Score {
    fn from(value: Number) -> Score {
        Score(match value {
            Number::Integer(value) => value as f64,
            Number::Decimal(millionths) => millionths as f64 / Number::ONE as f64,
        })
    }
}

impl Eq for Score {}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The puzzle that stands for a class, as it was found. It has no padding, so that ten million
/// of them and their classes fit in a gigabyte.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Member {
    score: Score,
    clues: PackedGrid,
    /// The index of the input that it descends from.
    input: u32,
    /// Its ordinal among the classes of the search.
    number: u32,
}

impl Member {
    pub(super) fn new(clues: &Grid, input: usize, number: usize, score: Option<Score>) -> Member {
        let (score, clues) = (score.unwrap_or_default(), PackedGrid::new(clues));
        Member { score, clues, input: input as u32, number: number as u32 }
    }

    pub(super) fn clues(&self) -> Grid {
        self.clues.unpack()
    }

    pub(super) fn input(&self) -> usize {
        self.input as usize
    }

    /// Sorts the best first, and of equal ones the first found.
    pub(super) fn rank(&self) -> Rank {
        (Reverse(self.score), self.number)
    }
}

pub(super) type Rank = (Reverse<Score>, u32);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{EASY, grid};

    #[test]
    fn a_member_takes_little_room_and_gives_its_puzzle_back() {
        assert_eq!(size_of::<Member>(), 52);
        for clues in [grid(EASY), Grid([9; 81])] {
            assert_eq!(Member::new(&clues, 7, 8, None).clues(), clues);
        }
    }
}
