//! The record of a puzzle, for `--csv`, `--json` and `--summary`.

use super::classes::class_datum;
use super::columns::{all_cells, puzzle_text};
use super::directive::Value;
use super::names::column;
use super::{EvalError, Evaluated, Evaluator};
use crate::facts::{GRADES, Status};
use crate::grid::{Grid, Symmetry};
use crate::input::{Fault, Origin, cell_text};
use crate::lang::field::Scale;
use crate::lang::{Counter, Dialect, Format, InputPart, Needs, Source, Table};
use crate::render::{Datum, Summary};
use crate::solver::brute::{self, Minimality, Verdict};
use crate::solver::step::Level;

const STATUSES: [&str; 4] = ["unique", "multiple", "none", "malformed"];

fn owned(text: impl AsRef<[u8]>) -> Datum<'static> {
    Datum::Text(text.as_ref().to_vec().into())
}

fn borrowed(text: Option<&[u8]>) -> Datum<'_> {
    text.filter(|text| !text.is_empty()).map_or(Datum::Absent, |text| Datum::Text(text.into()))
}

/// The record of something that could not be read as a puzzle.
pub fn fault_record<'a>(table: &Table, fault: &'a Fault) -> Vec<Datum<'a>> {
    let mut data = Vec::new();
    for (name, source) in &table.fields {
        match source {
            _ if push_input_data(name, source, &fault.origin, &mut data) => {}
            Source::Status => data.push(owned("malformed")),
            Source::Error => data.push(owned(&fault.cause)),
            _ => data.push(Datum::Absent),
        }
    }
    data
}

/// Appends the summary of the records of a run, as text unless there is a `dialect`.
pub fn push_summary(summary: &Summary, table: &Table, dialect: Option<Dialect>, out: &mut Vec<u8>) {
    let fields =
        table.fields.iter().map(|(name, source)| (name.as_slice(), words_in_order(source)));
    summary.push(fields, dialect, out);
}

fn words_in_order(source: &Source) -> Vec<&'static str> {
    match source.ours() {
        Source::Status => STATUSES.into(),
        Source::Grade => GRADES.into(),
        Source::Level => Level::NAMES.into(),
        _ => Vec::new(),
    }
}

/// Appends the values of a field if they come from the input, and says whether they do.
fn push_input_data<'a>(
    name: &[u8],
    source: &Source,
    origin: &'a Origin,
    data: &mut Vec<Datum<'a>>,
) -> bool {
    let text = |field| Datum::Text(cell_text(field));
    let part = match source {
        Source::Input(part) => *part,
        Source::ColumnOr(_) if has_column(origin, name) => InputPart::Column,
        _ => return false,
    };
    match part {
        InputPart::File => data.push(borrowed(Some(origin.typed_path()))),
        InputPart::Line => {
            data.push(origin.line().map_or(Datum::Absent, |line| Datum::Number(line as i64)));
        }
        InputPart::Id => {
            data.push(origin.field_named(name).map_or(borrowed(origin.own_id()), text))
        }
        InputPart::Column => data.push(column(origin, name).map_or(Datum::Absent, text)),
        InputPart::AllColumns => data.extend(all_cells(origin)),
    }
    true
}

fn has_column(origin: &Origin, name: &[u8]) -> bool {
    name.iter().all(u8::is_ascii_digit) || origin.has_field_name(name)
}

impl Evaluator<'_> {
    /// `origin` is the puzzle's. The record borrows from it, and outlives the evaluator.
    pub fn record<'o>(mut self, table: &Table, origin: &'o Origin) -> Evaluated<Vec<Datum<'o>>> {
        let verdict = self.verdict();
        let mut data = Vec::with_capacity(table.fields.len());
        for (name, source) in &table.fields {
            if matches!(source, Source::Input(InputPart::Column)) && !has_column(origin, name) {
                return Err(EvalError::UnknownField(name.escape_ascii().to_string()));
            }
            if !push_input_data(name, source, origin, &mut data) {
                data.push(self.datum(source, &verdict)?);
            }
        }
        Ok(data)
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

    fn datum(&mut self, source: &Source, verdict: &Verdict) -> Evaluated<Datum<'static>> {
        let facts = self.facts;
        let is_rated = matches!(verdict, Verdict::One(_)) && facts.is_solved();
        Ok(match (source, verdict) {
            (Source::Input(_) | Source::Error, _) => Datum::Absent,
            (Source::ColumnOr(source), _) => self.datum(source, verdict)?,
            (Source::Solutions, Verdict::None) => Datum::Number(0),
            (Source::Solutions, Verdict::One(_)) => Datum::Number(1),
            (Source::Solutions, Verdict::Many(_)) => {
                Datum::Number(facts.count_solutions(None) as i64)
            }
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
    fn formatted(&mut self, format: &Format) -> Evaluated<Datum<'static>> {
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
