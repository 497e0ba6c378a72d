//! What each directive of a format means, and what it needs.
//!
//! The letters and modifiers of a directive are read here and nowhere else. Everything later works
//! on a `Field`, so a new one does not compile until `needs` and the evaluator both know it.

mod canonical;
mod grid;
mod property;
mod run;
mod solving;

pub use canonical::{BandOrder, Form, Image, Shown, SymmetryName};
pub use grid::{GridView, Marks};
pub use property::{Figures, Property, Sorting};
pub use run::{Count, Dictionary, Name, Time};
pub use solving::{BackdoorFigure, BackdoorList, Constraints, MoveList, Notable, Scale};

use super::{Expr, Needs, SyntaxError};
use crate::support::printf::Layout;

/// A directive as it was typed.
#[derive(Default)]
pub(super) struct Spelling {
    pub letter: u8,
    pub layout: Layout,
    /// A `+` flag stands last among the signs.
    pub plus: bool,
    /// The characters after the first three `#`; 0 where there is none.
    pub modifiers: [u8; 3],
    /// The text in parentheses.
    pub argument: Option<Vec<u8>>,
}

/// What a directive prints. It is resolved once, when the format is compiled.
#[derive(Clone, Debug)]
pub enum Field {
    /// `%v`, `%s`, `%g` and `%h`. A function in the expression can supply another grid.
    Grid(GridView, Option<Expr>),
    /// `%r`, by the expression or else by that of `-R`.
    Rating(Scale, Option<Expr>),
    /// `%#nr`
    GradeNumber,
    /// `%#sr`
    GradeName,
    /// `%(E)x`, with the character that parts the items of a function's list.
    Expression(Expr, Option<u8>),
    /// Plain `%x`: how the first puzzle of a pair maps to the second.
    PairPermutation,
    /// `%q`
    Constraints(Constraints),
    /// `%M`
    BackdoorFigure(BackdoorFigure),
    /// `%m`
    Backdoors(BackdoorList),
    /// `%#qP`, `%#sP` and `%#SP`
    Moves(MoveList),
    /// Any other `%P`, with its separator.
    Figures(Figures, Sorting, Option<u8>),
    /// `%G` and `%X`
    Property(Property),
    /// `%c` and `%C`
    Canonical(Form),
    /// `%n`
    Count(Count),
    /// `%f`, `%i`, `%I` and `%Q`
    Name(Name),
    /// `%t`
    Time(Time),
    /// `%T`, by this format or else by that of `-Ft`.
    Date(Option<Vec<u8>>),
    /// `%D`
    Keys(Option<Dictionary>),
    /// `%F`: the text so far is final, and the stream of this number takes the rest.
    Flush(usize),
    /// `%/`: the next column, with the width of all columns.
    NextColumn(usize),
    /// `%@`: spaces up to this place in the line.
    Align(usize),
}

/// A modifier that is there.
fn given(modifier: u8) -> Option<u8> {
    Some(modifier).filter(|&modifier| modifier != 0)
}

impl Field {
    /// `None` if no directive has this letter. Some fields take a number out of the layout.
    pub(super) fn resolve(
        spelling: &mut Spelling,
        parse: impl Fn(&[u8]) -> Result<Expr, SyntaxError>,
    ) -> Result<Option<Field>, SyntaxError> {
        let (modifier, width) = (spelling.modifiers[0], spelling.layout.width);
        let argument = spelling.argument.as_deref();
        Ok(Some(match spelling.letter {
            b'v' | b's' | b'g' | b'h' => {
                let supplier = argument.filter(|text| !text.starts_with(b":"));
                Field::Grid(GridView::resolve(spelling), supplier.map(parse).transpose()?)
            }
            b'r' => {
                let expression = argument.filter(|text| !text.is_empty()).map(parse).transpose()?;
                match modifier {
                    b'n' => Field::GradeNumber,
                    b's' => Field::GradeName,
                    b'.' => Field::Rating(Scale::Tenths, expression),
                    b'r' => Field::Rating(Scale::Raw, expression),
                    _ => Field::Rating(Scale::Squeezed, expression),
                }
            }
            b'x' => match argument {
                Some(text) => Field::Expression(parse(text)?, given(modifier)),
                None => Field::PairPermutation,
            },
            b'q' => Field::Constraints(Constraints::resolve(spelling)),
            b'M' => Field::BackdoorFigure(BackdoorFigure::resolve(modifier)),
            b'm' => Field::Backdoors(BackdoorList::resolve(spelling)),
            b'P' if let Some(list) = MoveList::resolve(spelling) => Field::Moves(list),
            b'P' => {
                let (figures, sorting) = Figures::resolve(spelling);
                Field::Figures(figures, sorting, given(spelling.modifiers[1]))
            }
            b'G' | b'X' => Field::Property(Property::resolve(spelling)),
            b'c' | b'C' => Field::Canonical(Form::resolve(spelling)),
            b'n' => Field::Count(Count::resolve(modifier)),
            b'f' | b'i' | b'I' | b'Q' => Field::Name(Name::resolve(spelling)),
            b't' => Field::Time(Time::resolve(modifier)),
            b'T' => Field::Date(spelling.argument.clone()),
            b'D' => Field::Keys(Dictionary::resolve(modifier)),
            b'F' => Field::Flush(width),
            b'/' => Field::NextColumn(width),
            b'@' => Field::Align(width),
            _ => return Ok(None),
        }))
    }

    /// There is no wildcard arm here or in the `needs` that it calls. A field that failed to name
    /// the state that it reads would make the output depend on the number of threads.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn needs(&self) -> Needs {
        match self {
            Field::Grid(view, None) => view.needs(),
            Field::Grid(view, Some(supplier)) => view.needs() | supplier.needs,
            Field::Rating(_, None) => Needs::RATING,
            Field::Rating(_, Some(expression)) | Field::Expression(expression, _) => {
                expression.needs
            }
            Field::GradeNumber | Field::GradeName => Needs::COUNTERS | Needs::VALIDITY,
            Field::Constraints(constraints) => constraints.needs(),
            Field::BackdoorFigure(_) | Field::Backdoors(_) => Needs::COUNTERS,
            Field::Moves(_) => Needs::COUNTERS | Needs::LOG,
            Field::Canonical(form) => form.needs(),
            Field::Count(count) => count.needs(),
            Field::Time(time) => time.needs(),
            Field::Keys(_) => Needs::STATE,
            Field::PairPermutation
            | Field::Figures(..)
            | Field::Property(_)
            | Field::Name(_)
            | Field::Date(_)
            | Field::Flush(_)
            | Field::NextColumn(_)
            | Field::Align(_) => Needs::NOTHING,
        }
    }

    /// Whether a number that it yields stays a number in a table.
    pub fn is_figure(&self) -> bool {
        matches!(
            self,
            Field::Rating(..)
                | Field::GradeNumber
                | Field::GradeName
                | Field::Expression(..)
                | Field::PairPermutation
                | Field::Constraints(_)
                | Field::BackdoorFigure(_)
                | Field::Property(_)
                | Field::Count(_)
        )
    }

    /// Whether its width pads it. That of the others is a number of seconds or a set of digits.
    pub(super) fn is_padded(&self) -> bool {
        !matches!(
            self,
            Field::Grid(GridView::Candidates { .. } | GridView::Encoding, _)
                | Field::Property(Property::Duration(_))
        )
    }
}
