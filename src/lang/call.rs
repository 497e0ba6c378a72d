//! Function calls and their arguments.

use super::{Classification, Expr, Format, Needs, Node, Samples, Scope, SyntaxError, Technique};

/// A call of a function, with its arguments compiled.
#[derive(Clone, Debug)]
pub enum Call {
    Exrate(Expr),
    Explainer(Rating),
    Level,
    /// Whether the hardest step has one of these techniques. With none, its name is wanted.
    Hardest(Vec<Technique>),
    /// With the greatest value that is worked out, if one is given.
    Class(Classification, Option<Expr>),
    Tridagon,
    Determined,
    Implicit,
    Line,
    /// `max` or `min`, the slot if one is named, and the value.
    Extreme(Extreme, Option<Expr>, Expr),
    Mutable(Mutable),
    Required(Required),
    /// With the limit, if one is given.
    Solutions(Option<Expr>),
    Solves(Answer),
    Superfluous {
        positions: bool,
    },
    Symmetrize,
    Uniq(Option<Format>),
}

/// The argument of `solves()`. It stays text, as no number has 81 digits.
#[derive(Clone, Debug)]
pub enum Answer {
    /// `$name` or `$3`: a column or an environment variable.
    Column(Vec<u8>),
    Text(Format),
}

/// What is asked of Sudoku Explainer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    Er,
    Ep,
    Ed,
    /// All three, as `ER/EP/ED`.
    All,
    Pearl,
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Max,
    Min,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mutable {
    Count,
    Positions,
    /// With `classes`, of the essentially different puzzles and not of the digits.
    Max {
        classes: bool,
    },
    Total {
        classes: bool,
    },
    Signature {
        classes: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Required {
    Count,
    Extreme(Extreme),
    Position(Extreme),
    Signature,
    Total,
}

/// A name may be cut to any prefix; the first match wins.
const FUNCTIONS: [&str; 10] = [
    "exrate",
    "determined",
    "implicit",
    "max",
    "min",
    "mutable",
    "required",
    "superfluous",
    "symmetrize",
    "uniq",
];

impl Call {
    /// `None` if no function has that name.
    pub(super) fn parse(
        name: &[u8],
        text: &[u8],
        scope: &Scope,
        depth: usize,
    ) -> Result<Option<Call>, SyntaxError> {
        if let Some(call) = Call::without_arguments(name) {
            let cause = format!("{}(): it takes no argument", name.escape_ascii());
            let is_bare = text.trim_ascii().is_empty();
            return is_bare.then_some(Some(call)).ok_or_else(|| SyntaxError::new(cause, text, 0));
        }
        if name == b"hardest" {
            return hardest(text).map(Some);
        }
        if let Some(classification) = Classification::named(name) {
            let limit =
                (!text.trim_ascii().is_empty()).then(|| Expr::parse_nested(text, scope, depth));
            return Ok(Some(Call::Class(classification, limit.transpose()?)));
        }
        if let Some(call) = Call::about_solutions(name, text, scope, depth) {
            return call.map(Some);
        }
        let Some(&function) = FUNCTIONS.iter().find(|full| full.as_bytes().starts_with(name))
        else {
            return Ok(None);
        };
        let arguments = split_arguments(text);
        let wrong = |cause: &str| SyntaxError::new(format!("{function}(): {cause}"), text, 0);
        let expression = |text: &[u8]| Expr::parse_nested(text, scope, depth);
        let extreme = |letter| if letter == b'a' { Extreme::Max } else { Extreme::Min };
        let call = match (function, arguments.as_slice()) {
            ("exrate", [samples]) => Call::Exrate(expression(samples)?),
            ("max" | "min", [slot @ .., value]) if slot.len() < 2 => {
                let slot = slot.first().map(|slot| expression(slot)).transpose()?;
                Call::Extreme(extreme(function.as_bytes()[1]), slot, expression(value)?)
            }
            ("exrate" | "max" | "min", _) => return Err(wrong("too many arguments")),
            ("determined" | "implicit", _) if !text.trim_ascii().is_empty() => {
                return Err(wrong("it takes no argument"));
            }
            ("determined", _) => Call::Determined,
            ("implicit", _) => Call::Implicit,
            ("symmetrize", _) => Call::Symmetrize,
            ("uniq", [format, ..]) if !format.is_empty() => {
                Call::Uniq(Some(Format::parse_nested(format, scope, depth)?))
            }
            ("uniq", _) => Call::Uniq(None),
            // A keyword is known by its first three letters and, where it matters, its fourth.
            (_, keywords) => match (function, keywords[0].trim_ascii()) {
                ("superfluous", []) => Call::Superfluous { positions: false },
                ("superfluous", [b'p', b'o', b's', ..]) => Call::Superfluous { positions: true },
                ("mutable", word) if let Some(figure) = mutable(word) => Call::Mutable(figure),
                ("required", word) if let Some(figure) = required(word) => Call::Required(figure),
                _ => return Err(wrong("unknown keyword")),
            },
        };
        Ok(Some(call))
    }

    fn about_solutions(
        name: &[u8],
        text: &[u8],
        scope: &Scope,
        depth: usize,
    ) -> Option<Result<Call, SyntaxError>> {
        let arguments = split_arguments(text);
        let arguments: Vec<&[u8]> = arguments.iter().map(|it| it.trim_ascii()).collect();
        Some(match (name, &arguments[..]) {
            (b"solutions", [[]]) => Ok(Call::Solutions(None)),
            (b"solutions", [limit]) => {
                Expr::parse_nested(limit, scope, depth).map(|limit| Call::Solutions(Some(limit)))
            }
            (b"solutions", _) => Err(SyntaxError::new("solutions(): too many arguments", text, 0)),
            (b"solves", [[b'$', word @ ..]]) => Ok(Call::Solves(Answer::Column(word.into()))),
            (b"solves", [format]) if format.contains(&b'%') || format.len() >= 81 => {
                Format::parse_nested(format, scope, depth).map(|it| Call::Solves(Answer::Text(it)))
            }
            (b"solves", _) => {
                let cause =
                    "solves(): a column such as $answer or $3, a format or a grid is wanted";
                Err(SyntaxError::new(cause, text, 0))
            }
            _ => return None,
        })
    }

    /// The functions that the original has not go by their whole names.
    fn without_arguments(name: &[u8]) -> Option<Call> {
        Some(match name {
            b"line" => Call::Line,
            b"er" => Call::Explainer(Rating::Er),
            b"ep" => Call::Explainer(Rating::Ep),
            b"ed" => Call::Explainer(Rating::Ed),
            b"se" => Call::Explainer(Rating::All),
            b"pearl" => Call::Explainer(Rating::Pearl),
            b"diamond" => Call::Explainer(Rating::Diamond),
            b"level" => Call::Level,
            b"tridagon" => Call::Tridagon,
            _ => return None,
        })
    }

    /// What the function and its arguments need. As in `Field::needs`, there is no wildcard arm.
    pub(super) fn needs(&self) -> Needs {
        match self {
            Call::Exrate(samples) => samples.needs.with_samples(match &samples.root {
                Node::Sum(count, terms) if terms.is_empty() => Samples::Always(*count),
                _ => Samples::Various,
            }),
            Call::Extreme(_, None, value) => Needs::STATE | value.needs,
            Call::Extreme(_, Some(slot), value) => Needs::STATE | slot.needs | value.needs,
            Call::Explainer(_) | Call::Level | Call::Hardest(_) => Needs::UNEVEN,
            Call::Class(_, None) => Needs::UNEVEN,
            Call::Class(_, Some(limit)) => Needs::UNEVEN | limit.needs,
            Call::Line => Needs::LINE,
            Call::Solutions(None) => Needs::UNEVEN,
            Call::Solutions(Some(limit)) => limit.needs,
            Call::Solves(Answer::Column(_)) => Needs::NOTHING,
            Call::Solves(Answer::Text(format)) => format.needs,
            Call::Uniq(None) => Needs::STATE,
            Call::Uniq(Some(format)) => Needs::STATE | format.needs,
            Call::Determined
            | Call::Implicit
            | Call::Mutable(_)
            | Call::Required(_)
            | Call::Superfluous { .. }
            | Call::Tridagon
            | Call::Symmetrize => Needs::NOTHING,
        }
    }
}

fn hardest(text: &[u8]) -> Result<Call, SyntaxError> {
    let names = if text.trim_ascii().is_empty() { Vec::new() } else { split_arguments(text) };
    let techniques: Result<_, _> = names.iter().map(|name| Technique::named(name)).collect();
    techniques
        .map(Call::Hardest)
        .map_err(|cause| SyntaxError::new(format!("hardest(): {cause}"), text, 0))
}

fn mutable(keyword: &[u8]) -> Option<Mutable> {
    let classes = keyword.get(3) == Some(&b'u');
    match keyword.get(..3).unwrap_or(keyword) {
        b"" => Some(Mutable::Count),
        b"pos" => Some(Mutable::Positions),
        b"max" => Some(Mutable::Max { classes }),
        b"tot" => Some(Mutable::Total { classes }),
        b"sig" => Some(Mutable::Signature { classes }),
        _ => None,
    }
}

fn required(keyword: &[u8]) -> Option<Required> {
    let of = if keyword.get(3) == Some(&b'p') { Required::Position } else { Required::Extreme };
    match keyword.get(..3).unwrap_or(keyword) {
        b"" => Some(Required::Count),
        b"max" => Some(of(Extreme::Max)),
        b"min" => Some(of(Extreme::Min)),
        b"sig" => Some(Required::Signature),
        b"tot" => Some(Required::Total),
        _ => None,
    }
}

/// Splits at commas outside parentheses. Quirk: quotes are dropped, and protect nothing.
fn split_arguments(text: &[u8]) -> Vec<Vec<u8>> {
    let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        match byte {
            b'"' | b'\'' => {}
            b'\\' => argument.extend(bytes.next()),
            b',' if depth == 0 => arguments.push(std::mem::take(&mut argument)),
            _ => argument.push(byte),
        }
    }
    arguments.push(argument);
    arguments
}
