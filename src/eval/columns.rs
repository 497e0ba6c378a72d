//! The input's own text in expressions and tables: `line()`, `solves()` and the `*` of `--fields`.

use foldhash::HashSet;

use super::{Evaluated, Evaluator};
use crate::facts::Status;
use crate::grid::{Cell, Digit, Digits, Grid, Puzzle};
use crate::input::{Origin, cell_text};
use crate::lang::{Answer, InputPart, Source, Table};
use crate::render::Datum;

impl Evaluator<'_> {
    /// A grid of several lines stands for itself. The value is the number of the line.
    pub(super) fn line(&mut self) -> i64 {
        let origin = self.facts.origin();
        let text = origin.line_text().map_or_else(|| puzzle_text(&self.facts.puzzle), Vec::from);
        self.function_text = Some(text);
        origin.line().unwrap_or(0) as i64
    }

    pub(super) fn solves(&mut self, answer: &Answer) -> Evaluated<bool> {
        let text = match answer {
            Answer::Column(word) => self.column_or_variable(word).unwrap_or_default(),
            Answer::Text(format) => self.text_of(format, Status::Valid)?.into(),
        };
        let own = self.facts.puzzle.own_sets();
        let fits = |(cell, digit): (Cell, Digit)| own[cell.index()].contains(digit);
        Ok(full_grid(&text).is_some_and(|grid| grid.clash().is_none() && grid.filled().all(fits)))
    }
}

/// The grid of a text that has 81 digits 1 to 9, and between them no letter and no blank.
fn full_grid(text: &[u8]) -> Option<Grid> {
    let cells = text.iter().filter(|byte| byte.is_ascii_alphanumeric() || **byte == b'.');
    let values = cells.map(|&byte| Digit::from_ascii(byte).map(|_| byte - b'0'));
    Some(Grid(values.collect::<Option<Vec<u8>>>()?.try_into().ok()?))
}

/// 81 characters, or with pencilmarks nine for each cell.
pub(super) fn puzzle_text(puzzle: &Puzzle) -> Vec<u8> {
    if !puzzle.has_pencilmarks() {
        return puzzle.clues().text(b'.').into();
    }
    let marks = |set: Digits| {
        Digit::all().map(move |digit| if set.contains(digit) { digit.ascii() } else { b'.' })
    };
    puzzle.own_sets().into_iter().flat_map(marks).collect()
}

/// A cell for each column of the input. The last takes the fields that a long row has too many.
pub(super) fn all_cells(origin: &Origin) -> Vec<Datum<'_>> {
    let (fields, width): (Vec<&[u8]>, _) = (origin.fields().collect(), origin.width());
    let cell = |at: usize| match fields.get(at..).unwrap_or_default() {
        [] => Datum::Absent,
        rest @ [_, _, ..] if at + 1 == width && rest[1..].iter().any(|it| !it.is_empty()) => {
            let texts: Vec<_> = rest.iter().map(|field| cell_text(field)).collect();
            let text = texts.join(&origin.separator().unwrap_or(b' ')).into();
            Datum::Cell { text, is_quoted: false }
        }
        [field, ..] => {
            let text = cell_text(field);
            Datum::Cell { is_quoted: text.len() < field.len(), text }
        }
    };
    (0..width).map(cell).collect()
}

/// The names of a table's fields, with those of `origin`'s columns for `*`. A column with no name
/// goes by its number, and a name that the input has taken gets `_2` after it.
pub fn field_names<'a>(table: &'a Table, origin: &Origin) -> Vec<Datum<'a>> {
    if !table.has_all_columns() {
        return table.fields.iter().map(|(name, _)| Datum::Text(name.into())).collect();
    }
    let mut taken = HashSet::default();
    let mut unused = |name: &[u8]| {
        let numbered = (2..).map(|number| [name, format!("_{number}").as_bytes()].concat());
        let mut names = [name.to_vec()].into_iter().chain(numbered);
        names.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    let column = |at: usize| {
        let name = origin.field_names().get(at).cloned();
        unused(&name.unwrap_or_else(|| (at + 1).to_string().into()))
    };
    let mut columns: Vec<Vec<u8>> = (0..origin.width()).map(column).collect();
    let mut names = Vec::new();
    for (name, source) in &table.fields {
        if let Source::Input(InputPart::AllColumns) = source {
            let cell = |name: Vec<u8>| Datum::Cell { text: name.into(), is_quoted: false };
            names.extend(columns.drain(..).map(cell));
        } else {
            names.push(Datum::Text(unused(name).into()));
        }
    }
    names
}
