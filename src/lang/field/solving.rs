//! The directives that tell how a puzzle was solved: `%r`, `%q`, `%M`, `%m` and three kinds of `%P`.

use super::{Spelling, given};
use crate::lang::{Counter, Needs};

/// How a rating is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Brought into five digits.
    Squeezed,
    Raw,
    /// From 0.0 to 9.9.
    Tenths,
}

/// The forms of `%q`.
#[derive(Clone, Debug)]
pub enum Constraints {
    /// The inner form for a valid puzzle, and the notice of any other.
    IfValid(Box<Constraints>),
    /// The letters of the constraints that were used.
    Letters,
    /// The same with the sizes of their patterns, and a separator.
    LettersWithSizes(Option<u8>),
    /// The counters of these letters, and a separator.
    Counters(Vec<u8>, Option<u8>),
    /// The order of the first pass.
    Order,
    Groups,
    LastGroup,
    MoveName(Notable),
    MoveGroup(Notable),
    MinimalityLetter,
    MinimalityWords,
    SymmetryName,
    SymmetryNumeral,
    SymmetryDescription,
}

/// A move of the solution that `%q` picks out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notable {
    First,
    Hardest,
    HardestToFirstPlacement,
}

impl Constraints {
    pub(super) fn resolve(spelling: &Spelling) -> Constraints {
        const ALL_COUNTED: &[u8] = b"CSFNBTHWXYKOZPQGMV";
        let separator = given(spelling.modifiers[1]);
        let counters = |letters: &[u8]| {
            let letters = letters.iter().copied().filter(u8::is_ascii_uppercase);
            Constraints::Counters(letters.collect(), separator)
        };
        let if_valid = |inner| Constraints::IfValid(Box::new(inner));
        match spelling.modifiers[0] {
            _ if let Some(letters) = &spelling.argument => if_valid(counters(letters)),
            b'c' => if_valid(counters(ALL_COUNTED)),
            b'C' => counters(ALL_COUNTED),
            b'o' => Constraints::LettersWithSizes(separator),
            b'q' => if_valid(Constraints::Order),
            b'Q' => Constraints::Order,
            b'i' => Constraints::Groups,
            b'I' => Constraints::LastGroup,
            b'd' => Constraints::MoveName(Notable::First),
            b'D' => Constraints::MoveGroup(Notable::First),
            b'h' => Constraints::MoveName(Notable::Hardest),
            b'H' => Constraints::MoveGroup(Notable::Hardest),
            b'p' => Constraints::MoveName(Notable::HardestToFirstPlacement),
            b'P' => Constraints::MoveGroup(Notable::HardestToFirstPlacement),
            b'm' => Constraints::MinimalityLetter,
            b'M' => Constraints::MinimalityWords,
            b's' => Constraints::SymmetryName,
            b't' => Constraints::SymmetryNumeral,
            b'S' => Constraints::SymmetryDescription,
            b'A'..=b'Z' => Constraints::Letters,
            _ => if_valid(Constraints::Letters),
        }
    }

    pub(super) fn needs(&self) -> Needs {
        match self {
            Constraints::IfValid(inner) => inner.needs(),
            Constraints::Letters | Constraints::LettersWithSizes(_) => {
                Needs::COUNTERS | Needs::VALIDITY
            }
            Constraints::Counters(letters, _) => {
                letters.iter().map(|&letter| Needs::of_counter(Counter::of(letter))).collect()
            }
            Constraints::MoveName(_) | Constraints::MoveGroup(_) => Needs::COUNTERS | Needs::LOG,
            Constraints::Order
            | Constraints::Groups
            | Constraints::LastGroup
            | Constraints::MinimalityLetter
            | Constraints::MinimalityWords
            | Constraints::SymmetryName
            | Constraints::SymmetryNumeral
            | Constraints::SymmetryDescription => Needs::NOTHING,
        }
    }
}

/// The forms of `%M`.
#[derive(Clone, Copy, Debug)]
pub enum BackdoorFigure {
    CellsInAny,
    CellsInNone,
    Counter(Counter),
}

impl BackdoorFigure {
    pub(super) fn resolve(modifier: u8) -> BackdoorFigure {
        match modifier.to_ascii_lowercase() {
            b'a' => BackdoorFigure::CellsInAny,
            b'u' => BackdoorFigure::CellsInNone,
            b'b' => BackdoorFigure::Counter(Counter::BACKDOOR_SIZE),
            b'g' => BackdoorFigure::Counter(Counter::BACKDOOR_GUESSES),
            _ => BackdoorFigure::Counter(Counter::BACKDOORS),
        }
    }
}

/// The forms of `%m`.
#[derive(Clone, Copy, Debug)]
pub struct BackdoorList {
    /// The open cells that are in no backdoor are listed instead.
    pub other_cells: bool,
    pub with_digits: bool,
    /// It parts the other cells, or starts each further line of backdoors.
    pub mark: Option<u8>,
}

impl BackdoorList {
    pub(super) fn resolve(spelling: &Spelling) -> BackdoorList {
        let [first, second, _] = spelling.modifiers;
        BackdoorList {
            other_cells: first.eq_ignore_ascii_case(&b'u'),
            with_digits: b"AU".contains(&first),
            mark: given(second),
        }
    }
}

/// The forms of `%P` that have an item for each run of moves by one constraint.
#[derive(Clone, Copy, Debug)]
pub struct MoveList {
    pub with_names: bool,
    pub with_counts: bool,
    pub separator: Option<u8>,
    /// It parts the runs of one step.
    pub step_separator: Option<u8>,
}

impl MoveList {
    pub(super) fn resolve(spelling: &Spelling) -> Option<MoveList> {
        let [kind, separator, step_separator] = spelling.modifiers;
        b"qsS".contains(&kind).then(|| MoveList {
            with_names: kind != b's',
            with_counts: kind != b'q',
            separator: given(separator),
            step_separator: given(step_separator),
        })
    }
}
