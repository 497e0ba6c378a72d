//! The directives about the run and a puzzle's place in it: counts, names and times.

use super::{Spelling, given};
use crate::lang::Needs;

/// The forms of `%n`. A job may give any of them a value of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The puzzles solved so far.
    Solved,
    /// Quirk: an unknown modifier gives the same, even where a job overrides `Solved`.
    Unknown,
    Listed,
    /// The listings since the start of the band, or of the puzzle that is being minimized.
    ListedSinceBase,
    /// The number of the first of those in the run.
    FirstOfBase,
    Guesses,
    Searches,
    /// The calls of `uniq()`.
    Lookups,
    Ordinal,
    OrdinalInFile,
    /// The ordinal among the puzzles that share an identification.
    OrdinalInId,
    Line,
    Solutions,
    Automorphisms,
    Band,
    OrdinalInBand,
    GridsInWindow,
    /// The distance or similarity of a pair.
    Score,
    /// Under `-go`, the ordinal of the input that a find comes from; under `-mrc`, the clues.
    Class,
    /// Under `-go`, the puzzles that the search holds.
    Collected,
    /// Under `-go`, 1.
    Equivalents,
    /// Quirk: `%#Sn` is always 0.
    Zero,
}

impl Count {
    pub(super) fn resolve(modifier: u8) -> Count {
        match modifier {
            b'a' => Count::Listed,
            b'r' => Count::ListedSinceBase,
            b'R' => Count::FirstOfBase,
            b'n' => Count::Guesses,
            b's' => Count::Searches,
            b'u' => Count::Lookups,
            b'i' => Count::Ordinal,
            b'p' => Count::OrdinalInFile,
            b'o' => Count::OrdinalInId,
            b'l' => Count::Line,
            b'm' => Count::Solutions,
            b'A' => Count::Automorphisms,
            b'B' => Count::Band,
            b'I' => Count::OrdinalInBand,
            b'W' => Count::GridsInWindow,
            b'C' => Count::Score,
            b'c' => Count::Class,
            b'd' => Count::Collected,
            b'e' => Count::Equivalents,
            b'S' => Count::Zero,
            0 | b'v' => Count::Solved,
            _ => Count::Unknown,
        }
    }

    pub(super) fn needs(self) -> Needs {
        Needs::count(self)
            | match self {
                Count::Guesses => Needs::STATE | Needs::COUNTERS,
                Count::Solved
                | Count::Unknown
                | Count::Listed
                | Count::ListedSinceBase
                | Count::FirstOfBase
                | Count::Searches
                | Count::Lookups => Needs::STATE,
                // These come with the puzzle.
                Count::Ordinal
                | Count::OrdinalInFile
                | Count::OrdinalInId
                | Count::Line
                | Count::Solutions
                | Count::Automorphisms
                | Count::Band
                | Count::OrdinalInBand
                | Count::GridsInWindow
                | Count::Score
                | Count::Class
                | Count::Collected
                | Count::Equivalents
                | Count::Zero => Needs::NOTHING,
            }
    }
}

/// The forms of `%f`, `%i`, `%I` and `%Q`: texts that come with the puzzle or the command line.
#[derive(Clone, Debug)]
pub enum Name {
    File,
    Path,
    /// All the columns of `-c`, with a separator.
    Columns(Option<u8>),
    /// The column of this number or name.
    Column(Vec<u8>),
    /// That column, or else the environment variable.
    ColumnOrVariable(Vec<u8>),
    /// The names of the columns, parted by this or else as in the input.
    ColumnNames(Option<u8>),
    Id,
    /// The word `distance` or `similarity`.
    Measure,
    Program,
    SolvingOrders,
    BackdoorOrder,
    SinglesOrder,
}

impl Name {
    pub(super) fn resolve(spelling: &Spelling) -> Name {
        match (spelling.letter, spelling.modifiers[0], spelling.argument.as_deref()) {
            (b'f', separator, Some(b"*" | b"@" | b"$*" | b"$@")) => Name::Columns(given(separator)),
            (b'f', _, Some([b'$', word @ ..])) => Name::ColumnOrVariable(word.into()),
            (b'f', _, Some(word)) => Name::Column(word.into()),
            (b'f', b'p', None) => Name::Path,
            (b'f', ..) => Name::File,
            (b'i', b'C', _) => Name::Measure,
            (b'i', ..) => Name::Id,
            (b'I', 0, _) => Name::Program,
            (b'I', b'I', _) => Name::ColumnNames(None),
            (b'I', separator, _) => Name::ColumnNames(Some(separator)),
            (_, b's', _) => Name::SolvingOrders,
            (_, b'm', _) => Name::BackdoorOrder,
            _ => Name::SinglesOrder,
        }
    }
}

/// The forms of `%t`, which are all processor time.
#[derive(Clone, Copy, Debug)]
pub enum Time {
    Search,
    AllSearches,
    Run,
    /// Since the last such directive.
    Lap,
}

impl Time {
    pub(super) fn resolve(modifier: u8) -> Time {
        match modifier {
            b't' => Time::AllSearches,
            b'e' => Time::Run,
            b'p' => Time::Lap,
            _ => Time::Search,
        }
    }

    pub(super) fn needs(self) -> Needs {
        match self {
            Time::Search => Needs::TIMES,
            Time::AllSearches => Needs::TIMES | Needs::STATE,
            Time::Run => Needs::NOTHING,
            Time::Lap => Needs::STATE,
        }
    }
}

/// One of the two sets that `uniq` keeps.
#[derive(Clone, Copy, Debug)]
pub enum Dictionary {
    /// That of `uniq(FORMAT)`.
    Texts,
    /// That of `uniq()`.
    CanonicalForms,
}

impl Dictionary {
    pub(super) fn resolve(modifier: u8) -> Option<Dictionary> {
        match modifier {
            b'u' => Some(Dictionary::Texts),
            b'U' => Some(Dictionary::CanonicalForms),
            _ => None,
        }
    }
}
