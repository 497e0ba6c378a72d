//! The distribution of each field over the puzzles of a run (`--summary`).

use std::collections::BTreeMap;
use std::io::Write;

use super::record::{Datum, push_heading, push_record};
use crate::lang::Dialect;
use crate::support::number::Number;
use crate::support::text::decode;

/// More different numbers than this are put in bins.
const MOST_NUMBERS: usize = 25;
/// The text form names only so many of a field's commonest words.
const MOST_WORDS: usize = 40;
const LONGEST_BAR: u64 = 40;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Number(Number),
    Truth(bool),
    Text(Vec<u8>),
    Absent,
}

impl From<&Datum<'_>> for Value {
    fn from(datum: &Datum) -> Value {
        match datum {
            Datum::Absent => Value::Absent,
            Datum::Truth(truth) => Value::Truth(*truth),
            Datum::Decimal(number) => Value::Number(*number),
            Datum::Number(number) => Value::Number((*number).into()),
            Datum::Text(text) | Datum::Cell { text, .. } if text.is_empty() => Value::Absent,
            Datum::Text(text) | Datum::Cell { text, .. } => Value::Text(text.to_vec()),
        }
    }
}

impl Value {
    fn datum(&self) -> Datum<'_> {
        match self {
            Value::Number(number) => Datum::Decimal(*number),
            Value::Truth(truth) => Datum::Truth(*truth),
            Value::Text(text) => Datum::Text(text.into()),
            Value::Absent => Datum::Absent,
        }
    }

    fn label(&self) -> String {
        match self {
            Value::Number(number) => number.to_string(),
            Value::Truth(truth) => truth.to_string(),
            Value::Text(text) => decode(text).replace(char::is_control, " "),
            Value::Absent => "(none)".into(),
        }
    }

    /// The number that it is, or that the text of a column spells. `007` is a name.
    fn number(&self) -> Option<Number> {
        match self {
            Value::Number(number) => Some(*number),
            Value::Text(text) => {
                let text = str::from_utf8(text).ok()?.trim();
                let digits = text.trim_start_matches('-').as_bytes();
                let is_plain =
                    digits.len() < 13 && !matches!(digits, [b'0', b'0'..=b'9' | b'x', ..]);
                text.parse().ok().filter(|_| is_plain)
            }
            Value::Truth(_) | Value::Absent => None,
        }
    }
}

/// How often each field has had each value. The summaries of a run's parts add up.
#[derive(Clone, Default)]
pub struct Summary {
    fields: Vec<BTreeMap<Value, u64>>,
}

impl Summary {
    pub fn count(&mut self, record: &[Datum]) {
        self.fields.resize_with(record.len(), BTreeMap::new);
        for (counts, datum) in self.fields.iter_mut().zip(record) {
            *counts.entry(datum.into()).or_default() += 1;
        }
    }

    pub fn add(&mut self, other: Summary) {
        self.fields.resize_with(self.fields.len().max(other.fields.len()), BTreeMap::new);
        for (counts, others) in self.fields.iter_mut().zip(other.fields) {
            others
                .into_iter()
                .for_each(|(value, count)| *counts.entry(value).or_default() += count);
        }
    }

    /// Prints it as text, or else as records. Each field comes with its name, and with the words
    /// that it may have in their natural order, if they have one.
    pub fn push<'a>(
        &self,
        fields: impl Iterator<Item = (&'a [u8], Vec<&'static str>)>,
        dialect: Option<Dialect>,
        out: &mut Vec<u8>,
    ) {
        let heading = [&b"field"[..], b"value", b"count"].map(|name| Datum::Text(name.into()));
        dialect.inspect(|&dialect| push_heading(dialect, &heading, out));
        for (at, ((name, order), counts)) in fields.zip(&self.fields).enumerate() {
            let rows = rows(counts, &order);
            let Some(dialect) = dialect else {
                out.extend((at > 0).then_some(b'\n'));
                push_text(name, rows, out);
                continue;
            };
            for (value, count) in &rows {
                let data = [Datum::Text(name.into()), value.datum(), Datum::Number(*count as i64)];
                push_record(dialect, &heading, &data, out);
            }
        }
    }
}

/// Numbers ascending, or words in their `order` and else the commonest first. Absent is last.
fn rows(counts: &BTreeMap<Value, u64>, order: &[&str]) -> Vec<(Value, u64)> {
    let present = || counts.iter().filter(|(value, _)| **value != Value::Absent);
    let mut numbers = BTreeMap::new();
    let are_numbers = present().all(|(value, count)| {
        value.number().map(|number| *numbers.entry(number).or_default() += count).is_some()
    });
    let mut rows: Vec<(Value, u64)> = if !are_numbers {
        let place = |value: &Value| order.iter().position(|word| *word == value.label());
        let mut words: Vec<_> = present().map(|(value, count)| (value.clone(), *count)).collect();
        words.sort_by_key(|(value, count)| (place(value), u64::MAX - count));
        words
    } else if numbers.len() <= MOST_NUMBERS {
        numbers.into_iter().map(|(number, count)| (Value::Number(number), count)).collect()
    } else {
        bins(&numbers)
    };
    rows.extend(counts.get(&Value::Absent).map(|&count| (Value::Absent, count)));
    rows
}

/// 1, 2, 5, 10, 20 and so on, times `unit`.
fn round_numbers(unit: i128) -> impl Iterator<Item = i128> {
    (0..).flat_map(move |power| [1, 2, 5].map(|factor| factor * unit * 10_i128.pow(power)))
}

/// Bins of one round width, or of growing widths if most numbers would share the first of those.
/// Each is named by its least and greatest possible value.
fn bins(numbers: &BTreeMap<Number, u64>) -> Vec<(Value, u64)> {
    let values: Vec<(i128, u64)> =
        numbers.iter().map(|(it, &count)| (it.millionths(), count)).collect();
    let (least, most) = (values[0].0, values[values.len() - 1].0);
    let mut units = (0..=Number::PLACES as u32).rev().map(|places| 10_i128.pow(places));
    let unit = units.find(|unit| values.iter().all(|(value, _)| value % unit == 0)).unwrap_or(1);
    let fits =
        |width: &i128| most.div_euclid(*width) - least.div_euclid(*width) < MOST_NUMBERS as i128;
    let width = round_numbers(unit).find(fits).unwrap_or(unit);
    let count_in = |start: i128, end: i128| -> u64 {
        let place = |edge: i128| values.partition_point(|(value, _)| *value < edge);
        values[place(start)..place(end)].iter().map(|(_, count)| count).sum()
    };
    let is_skewed =
        least >= 0 && most > 1000 * unit && 2 * count_in(0, width) > count_in(0, most + 1);
    let edges: Box<dyn Iterator<Item = i128>> = match is_skewed {
        true => Box::new([0].into_iter().chain(round_numbers(unit))),
        false => Box::new((least.div_euclid(width)..).map(|step| step * width)),
    };
    let text = |millionths: i128| match Number::from_millionths(millionths) {
        Some(decimal) if unit < Number::ONE => decimal.to_string(),
        _ => (millionths / Number::ONE).to_string(),
    };
    let (mut rows, mut edges) = (Vec::new(), edges.peekable());
    while let (Some(start), Some(&end)) =
        (edges.next().filter(|&start| start <= most), edges.peek())
    {
        let (first, last) = (text(start), text(end - unit));
        let name = if first == last { first } else { format!("{first}..{last}") };
        rows.extend((end > least).then(|| (Value::Text(name.into()), count_in(start, end))));
    }
    rows
}

fn push_text(name: &[u8], rows: Vec<(Value, u64)>, out: &mut Vec<u8>) {
    let mut rows: Vec<(String, u64)> =
        rows.iter().map(|(value, count)| (value.label(), *count)).collect();
    if rows.len() > MOST_WORDS + 1 {
        let others = rows.split_off(MOST_WORDS);
        rows.push((format!("({} others)", others.len()), others.iter().map(|row| row.1).sum()));
    }
    let total: u64 = rows.iter().map(|row| row.1).sum();
    let most = rows.iter().map(|row| row.1).max().unwrap_or(1);
    let label_width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0).min(90);
    let count_width = most.to_string().len();
    out.extend(name.iter().chain(b"\n"));
    for (label, count) in rows {
        let share = 100.0 * count as f64 / total as f64;
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(most) as usize);
        let line = format!("  {label:label_width$}  {count:count_width$}  {share:5.1}%  {bar}");
        writeln!(out, "{}", line.trim_end()).expect("a line goes into a vector");
    }
}
