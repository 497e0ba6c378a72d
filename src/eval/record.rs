//! The record of a puzzle, for `--csv` and `--json`.

use super::classes::class_datum;
use super::directive::Value;
use super::names::column;
use super::{EvalError, Evaluated, Evaluator};
use crate::facts::Status;
use crate::grid::{Digit, Digits, Grid, Puzzle, Symmetry};
use crate::input::{Fault, Origin};
use crate::lang::field::Scale;
use crate::lang::{Counter, Format, InputPart, Needs, Source, Table};
use crate::render::{Datum, push_record};
use crate::solver::brute::{self, Minimality, Verdict};

fn owned(text: impl AsRef<[u8]>) -> Datum<'static> {
    Datum::Text(text.as_ref().to_vec().into())
}

fn borrowed(text: Option<&[u8]>) -> Datum<'_> {
    text.filter(|text| !text.is_empty()).map_or(Datum::Absent, |text| Datum::Text(text.into()))
}

/// Appends the record of something that could not be read as a puzzle.
pub fn push_fault_record(table: &Table, fault: &Fault, out: &mut Vec<u8>) {
    let datum = |(name, source): &(Vec<u8>, Source)| match source {
        Source::Input(part) => input_datum(*part, name, &fault.origin),
        Source::Status => owned("malformed"),
        Source::Error => owned(&fault.cause),
        _ => Datum::Absent,
    };
    push_record(table, &table.fields.iter().map(datum).collect::<Vec<_>>(), out);
}

fn input_datum<'a>(part: InputPart, name: &[u8], origin: &'a Origin) -> Datum<'a> {
    match part {
        InputPart::File => borrowed(Some(origin.typed_path())),
        InputPart::Line => origin.line().map_or(Datum::Absent, |line| Datum::Number(line as i64)),
        InputPart::Id => {
            origin.field_named(name).map_or(borrowed(origin.own_id()), |id| owned(unquoted(id)))
        }
        InputPart::Column => {
            column(origin, name).map_or(Datum::Absent, |text| owned(unquoted(text)))
        }
    }
}

fn has_column(origin: &Origin, name: &[u8]) -> bool {
    name.iter().all(u8::is_ascii_digit) || origin.field_names().iter().any(|known| known == name)
}

impl<'a> Evaluator<'a> {
    pub fn record(mut self, table: &Table) -> Evaluated {
        let verdict = self.verdict();
        let datum = |(name, source): &(Vec<u8>, Source)| self.datum(name, source, &verdict);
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

    fn datum(&mut self, name: &[u8], source: &Source, verdict: &Verdict) -> Evaluated<Datum<'a>> {
        let (facts, origin) = (self.facts, self.facts.origin());
        let is_rated = matches!(verdict, Verdict::One(_)) && facts.is_solved();
        Ok(match (source, verdict) {
            (Source::Input(InputPart::Column), _) if !has_column(origin, name) => {
                return Err(EvalError::UnknownField(name.escape_ascii().to_string()));
            }
            (Source::Input(part), _) => input_datum(*part, name, origin),
            (Source::Error, _) => Datum::Absent,
            (Source::Status, Verdict::None) => owned("none"),
            (Source::Status, Verdict::One(_)) => owned("unique"),
            (Source::Status, Verdict::Many(_)) => owned("multiple"),
            _ if !is_rated && source.needs().has(Needs::COUNTERS | Needs::RATING) => Datum::Absent,
            (Source::Puzzle, _) => owned(puzzle_text(&facts.puzzle)),
            (Source::Clues, _) => Datum::Number(facts.puzzle.clues().count() as i64),
            (Source::Symmetry, _) if facts.symmetry() == Symmetry::NONE => owned("none"),
            (Source::Symmetry, _) => owned(facts.symmetry().name()),
            (Source::Rating, _) => Datum::Number(self.rating(None, Scale::Squeezed)?),
            (Source::Grade, _) => owned(facts.grade_name()),
            (Source::Techniques, _) => {
                let start = self.output.text.len();
                self.push_used_letters();
                Datum::Text(self.output.text.split_off(start).into())
            }
            (Source::Class(classification), _) => class_datum(facts.class(*classification, None)),
            (Source::Tridagon, _) => class_datum(facts.tridagon()),
            (Source::Explainer(rating), _) => self.explainer_datum(*rating),
            (Source::Level, _) => self.level().map_or(Datum::Absent, |level| owned(level.name())),
            (Source::Hardest, _) => {
                self.hardest().map_or(Datum::Absent, |hardest| owned(hardest.name()))
            }
            (Source::Steps, _) => Datum::Number(facts.counter(Counter::STEPS)),
            (Source::Format(format), _) => self.formatted(format)?,
            (Source::Solution, Verdict::One(solution)) => owned(solution.text(b'.')),
            (Source::Minimal, Verdict::One(solution)) => Datum::Truth(self.is_minimal(solution)),
            (Source::Canonical, Verdict::One(_)) => {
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

    /// A format that is one plain directive keeps its number a number.
    fn formatted(&mut self, format: &Format) -> Evaluated<Datum<'a>> {
        if let Some(field) = format.bare_field().filter(|field| field.is_figure()) {
            let start = self.output.text.len();
            let value = self.field(field, &mut Default::default());
            let text = self.output.text.split_off(start);
            return Ok(match value? {
                Value::Number(number) => Datum::Number(number),
                Value::Decimal(number) => Datum::Decimal(number),
                Value::Text | Value::Done => Datum::Text(text.into()),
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
