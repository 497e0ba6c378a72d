//! The directives for canonical forms: `%c` and `%C`.

use super::Spelling;
use crate::lang::Needs;

/// The forms of `%c` and `%C`. A `u8` is the character for blanks.
#[derive(Clone, Debug)]
pub enum Form {
    /// `%C`: the least form of the solution.
    LeastGrid,
    Automorphisms,
    /// Quirk: `%C` with an unknown modifier prints 0.
    Unknown,
    /// `%c`: the puzzle in that form; in a comparison, its image under the map that was found.
    Plain(u8),
    /// The puzzle in that form, in a comparison too.
    Puzzle(u8),
    /// The permutation to that form.
    Permutation,
    /// The index of its top band, and the rest with a letter for each run of blanks.
    Short,
    /// A record of a sudz file.
    Sudz,
    /// The indexes of the solution's bands and stacks, or those of their gangs.
    Bands {
        gangs: bool,
        order: BandOrder,
        separator: u8,
    },
    /// The band of this index.
    Band(usize),
    /// The least form of the clues, which needs no solution; or that of the top bands alone.
    Subgrid {
        blank: u8,
        bands: Option<usize>,
    },
    /// The same, for a puzzle that `-go` holds.
    Collected(u8),
    /// The least form that keeps the pattern.
    InPlace(Image),
    /// The least form of the pattern, filled with crosses or with the digits.
    Pattern {
        shown: Shown,
        with_digits: bool,
    },
    /// An exemplar in its least or its most symmetric form, by these weights or those of `-Fw`.
    Exemplar {
        shown: Shown,
        symmetric: bool,
        only_weighted: bool,
        weights: Option<Vec<u8>>,
    },
    /// The symmetry nearest to the pattern as it stands, and the distance from it.
    NearestSymmetry {
        with_centre: bool,
        described: bool,
    },
    /// An equivalent puzzle of the highest symmetry.
    Symmetrized(Image),
    SymmetryIndex,
    /// An equivalent puzzle of each type of symmetry.
    SymmetryTypes,
    /// The equivalent puzzle that is nearest to a symmetry.
    NearlySymmetrized {
        with_centre: bool,
        image: Image,
    },
    /// Its distance from that symmetry, after the name if one is asked for.
    SymmetryDistance {
        with_centre: bool,
        name: Option<SymmetryName>,
    },
}

/// What is printed of a transformation.
#[derive(Clone, Copy, Debug)]
pub enum Image {
    /// The puzzle's image, with this character for blanks.
    Grid(u8),
    Permutation,
}

/// What is printed of the arrangement of a pattern or an exemplar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Grid,
    Permutation,
    Automorphisms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BandOrder {
    InPlace,
    /// The three bands are sorted, and so are the three stacks.
    EachSorted,
    /// And then the lesser triple comes first.
    Sorted,
}

#[derive(Clone, Copy, Debug)]
pub enum SymmetryName {
    Letters,
    Numeral,
    Description,
}

impl Form {
    pub(super) fn resolve(spelling: &mut Spelling) -> Form {
        match (spelling.letter, spelling.modifiers[0]) {
            (b'C', 0) => Form::LeastGrid,
            (b'C', b'a') => Form::Automorphisms,
            (b'C', _) => Form::Unknown,
            _ => Form::of_puzzle(spelling),
        }
    }

    /// The first letter among the modifiers selects the form, and the second is its option. What
    /// is no letter, or else a third letter, fills the blanks.
    fn of_puzzle(spelling: &mut Spelling) -> Form {
        let modifiers = spelling.modifiers.into_iter().filter(|&modifier| modifier != 0);
        let mut letters = modifiers.clone().filter(u8::is_ascii_alphabetic);
        let (selector, option) = (letters.next(), letters.next());
        let fill = modifiers.clone().find(|byte| !byte.is_ascii_alphabetic()).or(letters.next());
        let (blank, layout) = (fill.unwrap_or(b'0'), &mut spelling.layout);
        // Quirk: a lone number is the precision after a selector, and the width without one.
        if selector.is_some() == (layout.precision == 0) {
            std::mem::swap(&mut layout.width, &mut layout.precision);
        }
        let Some(selector) = selector else { return Form::Plain(blank) };
        let (image, shown) = match option {
            Some(b'p') => (Image::Permutation, Shown::Permutation),
            Some(b'a') => (Image::Grid(blank), Shown::Automorphisms),
            _ => (Image::Grid(blank), Shown::Grid),
        };
        let is_capital = selector.is_ascii_uppercase();
        match selector {
            b'p' => Form::Permutation,
            b'L' => Form::Short,
            b'e' => Form::Sudz,
            b'b' | b'B' | b'g' | b'G' => Form::Bands {
                gangs: selector.eq_ignore_ascii_case(&b'g'),
                order: match option {
                    _ if is_capital => BandOrder::InPlace,
                    Some(b'x') => BandOrder::EachSorted,
                    _ => BandOrder::Sorted,
                },
                separator: fill.unwrap_or(b','),
            },
            b'i' => Form::Band(std::mem::take(&mut layout.precision)),
            b'm' => {
                let bands = matches!(layout.precision, 27 | 54).then_some(layout.precision / 27);
                Form::Subgrid { blank, bands }
            }
            b'k' => Form::Collected(blank),
            b'P' => Form::InPlace(image),
            b'x' | b'X' => Form::Pattern { shown, with_digits: is_capital },
            b't' | b'T' | b'z' | b'Z' => Form::Exemplar {
                shown,
                symmetric: selector.eq_ignore_ascii_case(&b'z'),
                only_weighted: is_capital,
                weights: spelling.argument.clone(),
            },
            b'o' | b'O' => Form::NearestSymmetry {
                with_centre: !matches!(option, Some(b'c' | b'C')),
                described: is_capital,
            },
            b's' => Form::Symmetrized(image),
            b'S' => Form::SymmetryIndex,
            b'a' => Form::SymmetryTypes,
            b'c' | b'd' => Form::NearlySymmetrized { with_centre: selector == b'd', image },
            b'C' | b'D' => Form::SymmetryDistance {
                with_centre: selector == b'D',
                name: match option {
                    Some(b's') => Some(SymmetryName::Letters),
                    Some(b't') => Some(SymmetryName::Numeral),
                    Some(b'S') => Some(SymmetryName::Description),
                    _ => None,
                },
            },
            _ => Form::Puzzle(blank),
        }
    }

    /// Whether a puzzle that is not valid gets its notice in place of this form.
    pub fn is_for_valid_puzzles(&self) -> bool {
        !matches!(
            self,
            Form::Band(_)
                | Form::Subgrid { .. }
                | Form::Collected(_)
                | Form::InPlace(_)
                | Form::Pattern { .. }
                | Form::Exemplar { .. }
                | Form::NearestSymmetry { .. }
        )
    }

    pub(super) fn needs(&self) -> Needs {
        match self {
            Form::Sudz => Needs::SUDZ,
            Form::LeastGrid
            | Form::Automorphisms
            | Form::Unknown
            | Form::Plain(_)
            | Form::Puzzle(_)
            | Form::Permutation
            | Form::Short
            | Form::Bands { .. }
            | Form::Band(_)
            | Form::Subgrid { .. }
            | Form::Collected(_)
            | Form::InPlace(_)
            | Form::Pattern { .. }
            | Form::Exemplar { .. }
            | Form::NearestSymmetry { .. }
            | Form::Symmetrized(_)
            | Form::SymmetryIndex
            | Form::SymmetryTypes
            | Form::NearlySymmetrized { .. }
            | Form::SymmetryDistance { .. } => Needs::NOTHING,
        }
    }
}
