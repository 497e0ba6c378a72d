//! How hard a puzzle is for a person, in six words.

use std::ops::RangeInclusive;

/// A range of Sudoku Explainer's rating, and so of the hardest technique that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Hidden singles.
    Easy,
    /// Naked singles, and pointing or a hidden pair that places a digit at once.
    Medium,
    /// Pointing, claiming, pairs, triples, X-wings and swordfish.
    Hard,
    /// Wings, uniqueness, quads and chains of one digit.
    Expert,
    /// Chains of several digits, and forcing chains.
    Master,
    Extreme,
}

impl Level {
    pub const ALL: [Level; 6] =
        [Level::Easy, Level::Medium, Level::Hard, Level::Expert, Level::Master, Level::Extreme];
    pub const NAMES: [&str; 6] = ["easy", "medium", "hard", "expert", "master", "extreme"];

    /// The level of a rating in tenths. A rating of 0 is none.
    pub fn of(rating: u8) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.ratings().contains(&rating))
    }

    /// In tenths.
    pub fn ratings(self) -> RangeInclusive<u8> {
        match self {
            Level::Easy => 10..=15,
            Level::Medium => 16..=23,
            Level::Hard => 24..=40,
            Level::Expert => 41..=69,
            Level::Master => 70..=89,
            Level::Extreme => 90..=u8::MAX,
        }
    }

    pub fn name(self) -> &'static str {
        Level::NAMES[self as usize]
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
