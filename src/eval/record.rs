//! The record of a puzzle, for `--csv` and `--json`.

use super::constraints::used_letters;
use super::directive::Value;
use super::{EvalError, Evaluated, Evaluator};
use crate::facts::Status;
use crate::grid::{Digit, Digits, Grid, Puzzle, Symmetry};
use crate::lang::{Format, Needs, Piece, Source, Table};
use crate::render::{Datum, push_record};
use crate::solver::brute::{self, Minimality, Verdict};

fn owned(text: impl AsRef<[u8]>) -> Datum<'static> {
    Datum::Text(text.as_ref().to_vec().into())
}

fn borrowed(text: Option<&[u8]>) -> Datum<'_> {
    text.filter(|text| !text.is_empty()).map_or(Datum::Absent, |text| Datum::Text(text.into()))
}

impl<'a> Evaluator<'a> {
    pub fn record(mut self, table: &Table) -> Evaluated {
        let verdict = self.facts.fault.is_none().then(|| self.verdict());
        let datum = |(name, source): &(Vec<u8>, Source)| self.datum(name, source, verdict.as_ref());
        let data: Vec<Datum> = table.fields.iter().map(datum).collect::<Evaluated<_>>()?;
        push_record(table, &data, &mut self.output.text);
        Ok(())
    }

    /// The true verdict, which the constraints of `-q` may be too weak to reach.
    fn verdict(&self) -> Verdict {
        match self.facts.is_solved().then(|| self.facts.solution()).flatten() {
            Some(&solution) if self.facts.method.settings.solution_limit != 1 => {
                Verdict::One(solution)
            }
            _ => brute::verdict(&self.facts.puzzle),
        }
    }

    /// `verdict` is `None` for what could not be read.
    fn datum(
        &mut self,
        name: &[u8],
        source: &Source,
        verdict: Option<&Verdict>,
    ) -> Evaluated<Datum<'a>> {
        let (facts, origin) = (self.facts, &self.facts.origin);
        let is_rated = matches!(verdict, Some(Verdict::One(_))) && facts.is_solved();
        Ok(match (source, verdict) {
            (Source::File, _) => borrowed(Some(origin.typed_path())),
            (Source::Line, _) => {
                origin.line().map_or(Datum::Absent, |line| Datum::Number(line as i64))
            }
            (Source::Id, _) => {
                origin.field_named(name).map_or(borrowed(origin.own_id()), |id| owned(unquoted(id)))
            }
            (Source::Error, _) => borrowed(facts.fault.as_deref().map(str::as_bytes)),
            (Source::Column, _) => self.column(name, verdict.is_some())?,
            (Source::Status, None) => owned("malformed"),
            (Source::Status, Some(Verdict::None)) => owned("none"),
            (Source::Status, Some(Verdict::One(_))) => owned("unique"),
            (Source::Status, Some(Verdict::Many(_))) => owned("multiple"),
            (_, None) => Datum::Absent,
            _ if !is_rated && source.needs().has(Needs::COUNTERS | Needs::RATING) => Datum::Absent,
            (Source::Puzzle, _) => owned(puzzle_text(&facts.puzzle)),
            (Source::Clues, _) => Datum::Number(facts.puzzle.clues().count() as i64),
            (Source::Symmetry, _) if facts.symmetry() == Symmetry::NONE => owned("none"),
            (Source::Symmetry, _) => owned(facts.symmetry().name()),
            (Source::Rating, _) => Datum::Number(self.rating(None, false)?),
            (Source::Grade, _) => owned(facts.grade_name()),
            (Source::Techniques, _) => owned(used_letters(facts).collect::<Vec<u8>>()),
            (Source::Steps, _) => Datum::Number(facts.counter(b'I', 0)),
            (Source::Format(format), _) => self.formatted(format)?,
            (Source::Solution, Some(Verdict::One(solution))) => owned(solution.text(b'.')),
            (Source::Minimal, Some(Verdict::One(solution))) => {
                Datum::Truth(self.is_minimal(solution))
            }
            (Source::Canonical, Some(Verdict::One(_))) => {
                facts.canonical().map_or(Datum::Absent, |canonical| owned(canonical.0.text(b'.')))
            }
            (Source::Solution | Source::Minimal | Source::Canonical, _) => Datum::Absent,
        })
    }

    fn is_minimal(&self, solution: &Grid) -> bool {
        let facts = self.facts;
        let minimality = if facts.is_solved() {
            facts.minimality()
        } else {
            brute::minimality(facts.puzzle.clues(), solution)
        };
        minimality == Minimality::Minimal
    }

    fn column(&self, name: &[u8], is_puzzle: bool) -> Evaluated<Datum<'a>> {
        let is_known = name.iter().all(u8::is_ascii_digit)
            || self.facts.origin.field_names().iter().any(|known| known == name);
        if is_puzzle && !is_known {
            return Err(EvalError::UnknownField(name.escape_ascii().to_string()));
        }
        Ok(self.field(name).map_or(Datum::Absent, |field| owned(unquoted(field))))
    }

    /// A format that is one plain directive keeps its number a number.
    fn formatted(&mut self, format: &Format) -> Evaluated<Datum<'a>> {
        if let [Piece::Directive(directive)] = &format.pieces[..]
            && directive.field == Default::default()
            && directive.index.is_empty()
            && b"GMXnqrx".contains(&directive.letter)
        {
            let start = self.output.text.len();
            let value = self.directive_value(directive, &mut Default::default());
            let text = self.output.text.split_off(start);
            return Ok(if let Value::Number(number) = value? {
                Datum::Number(number)
            } else {
                Datum::Text(text.into())
            });
        }
        let status = if self.facts.is_searched() { self.status } else { Status::Valid };
        Ok(Datum::Text(self.text_of(format, status)?.into()))
    }
}

/// The text of a CSV cell.
fn unquoted(field: &[u8]) -> Vec<u8> {
    let Some(inner) = field.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")) else {
        return field.to_vec();
    };
    let mut is_second_quote = false;
    let keeps = |&byte: &u8| {
        is_second_quote = byte == b'"' && !is_second_quote;
        byte != b'"' || is_second_quote
    };
    inner.iter().copied().filter(keeps).collect()
}

/// 81 characters, or with pencilmarks nine for each cell.
fn puzzle_text(puzzle: &Puzzle) -> Vec<u8> {
    if !puzzle.has_pencilmarks() {
        return puzzle.clues().text(b'.').into();
    }
    let marks = |set: Digits| {
        Digit::all().map(move |digit| if set.contains(digit) { digit.ascii() } else { b'.' })
    };
    puzzle.own_sets().into_iter().flat_map(marks).collect()
}
