//! How hard a puzzle is for a person, in six words.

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

    /// The level of a rating in tenths.
    pub fn of(rating: u8) -> Level {
        match rating {
            ..=15 => Level::Easy,
            16..=23 => Level::Medium,
            24..=40 => Level::Hard,
            41..=69 => Level::Expert,
            70..=89 => Level::Master,
            90.. => Level::Extreme,
        }
    }

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "master", "extreme"][self as usize]
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
