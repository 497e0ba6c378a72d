//! The directives for figures that need no counter: `%G`, `%X` and most kinds of `%P`.

use super::Spelling;

/// The forms of `%G` and `%X`.
#[derive(Clone, Copy, Debug)]
pub enum Property {
    /// The clues of the puzzle that was searched, whatever grid is listed in its place.
    Givens,
    /// The fewest candidates above 1 that a cell has.
    FewestCandidates,
    CellsWithFewestCandidates,
    Clues,
    NakedSingles,
    DistinctDigits,
    /// The unavoidable sets of this many cells.
    UnavoidableSets(u8),
    DihedralId,
    /// The digits that the pencilmarks rule out.
    Exclusions,
    Density,
    Seed,
    /// The seed of a run that goes on after this puzzle.
    NextSeed,
    /// This many seconds, written as a time.
    Duration(u64),
    /// The tuples up to this degree.
    Tuples(usize),
    /// Quirk: an unknown modifier prints 0.
    Unknown,
}

impl Property {
    pub(super) fn resolve(spelling: &Spelling) -> Property {
        let ([modifier, second, _], width) = (spelling.modifiers, spelling.layout.width);
        match (spelling.letter, modifier) {
            (b'G', b'C') => Property::FewestCandidates,
            (b'G', b'c') => Property::CellsWithFewestCandidates,
            (b'G', _) => Property::Givens,
            (_, b'c') => Property::Clues,
            (_, b'f') => Property::NakedSingles,
            (_, b'v') => Property::DistinctDigits,
            (_, b'u') if second.is_ascii_digit() => Property::UnavoidableSets(second - b'0'),
            (_, b'u') => Property::UnavoidableSets(4),
            (_, b'F') => Property::DihedralId,
            (_, b'E') => Property::Exclusions,
            (_, b'd') => Property::Density,
            (_, b'R') => Property::Seed,
            (_, b'r') => Property::NextSeed,
            (_, b'e') => Property::Duration(width as u64),
            (_, b't') => Property::Tuples(if width > 0 { width } else { 9 }),
            _ => Property::Unknown,
        }
    }
}

/// The forms of `%P` that list figures of the grid.
#[derive(Clone, Copy, Debug)]
pub enum Figures {
    CellsByCandidateCount,
    TuplesByDegree,
    DigitsByClueCount,
    CluesOfDigits,
    CandidatesOfDigits,
    /// The ways to place all nine of each digit.
    TemplatesOfDigits,
    CluesOfRows,
    CluesOfColumns,
    CluesOfBoxes,
}

#[derive(Clone, Copy, Debug)]
pub enum Sorting {
    Unsorted,
    Ascending,
    Descending,
}

impl Figures {
    pub(super) fn resolve(spelling: &Spelling) -> (Figures, Sorting) {
        let sorting = match (spelling.plus, spelling.layout.left) {
            (true, _) => Sorting::Ascending,
            (_, true) => Sorting::Descending,
            _ => Sorting::Unsorted,
        };
        match spelling.modifiers[0] {
            b'o' => (Figures::CluesOfDigits, sorting),
            b'v' => (Figures::CandidatesOfDigits, sorting),
            b'r' => (Figures::TemplatesOfDigits, sorting),
            b'R' => (Figures::CluesOfRows, sorting),
            b'C' => (Figures::CluesOfColumns, sorting),
            b'B' => (Figures::CluesOfBoxes, sorting),
            b'd' => (Figures::TuplesByDegree, Sorting::Unsorted),
            b'g' => (Figures::DigitsByClueCount, Sorting::Unsorted),
            _ => (Figures::CellsByCandidateCount, Sorting::Unsorted),
        }
    }
}
