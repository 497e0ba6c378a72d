//! One record as a CSV row or a line of JSON.

use std::borrow::Cow;

use crate::lang::Dialect;
use crate::support::number::Number;
use crate::support::printf::push_number;
use crate::support::text::decode;

/// The value of one field.
#[derive(PartialEq)]
pub enum Datum<'a> {
    Absent,
    Truth(bool),
    Decimal(Number),
    Number(i64),
    Text(Cow<'a, [u8]>),
    /// A cell of the input, which is copied as it is: in quotes if it had them, and unguarded.
    Cell {
        text: Cow<'a, [u8]>,
        is_quoted: bool,
    },
}

/// The line of field names that a CSV file starts with.
pub fn push_heading(dialect: Dialect, names: &[Datum], out: &mut Vec<u8>) {
    if dialect == Dialect::Csv {
        push_record(dialect, names, names, out);
    }
}

pub fn push_record(dialect: Dialect, names: &[Datum], data: &[Datum], out: &mut Vec<u8>) {
    let is_json = dialect == Dialect::JsonLines;
    out.extend(is_json.then_some(b'{'));
    for (at, (name, datum)) in names.iter().zip(data).enumerate() {
        out.extend((at > 0).then_some(b','));
        if is_json && let Datum::Text(name) | Datum::Cell { text: name, .. } = name {
            push_json_text(name, out);
            out.push(b':');
        }
        match datum {
            Datum::Absent if is_json => out.extend(b"null"),
            // An empty line would be no row at all.
            Datum::Absent if data.len() == 1 => out.extend(b"\"\""),
            Datum::Absent => {}
            Datum::Decimal(number) => out.extend(number.to_string().bytes()),
            Datum::Truth(truth) => out.extend(if *truth { "true" } else { "false" }.bytes()),
            Datum::Number(number) => push_number(*number, out),
            Datum::Text(text) | Datum::Cell { text, .. } if is_json => push_json_text(text, out),
            Datum::Text(text) => push_csv_text(text, at == 0, out),
            Datum::Cell { text, is_quoted } => {
                let is_quoted =
                    *is_quoted || needs_quotes(text, at == 0) || data.len() == 1 && text.is_empty();
                push_csv_cell(b"", text, is_quoted, out);
            }
        }
    }
    out.extend(is_json.then_some(b'}'));
    out.push(b'\n');
}

fn push_json_text(text: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &decode(text)).expect("a string goes into a vector");
}

/// Whether `text` is a number with a sign, such as `-0.2`, and so no formula.
fn is_signed_number(text: &[u8]) -> bool {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"+-.,eE".contains(byte);
    let parses = |text: &str| text.replacen(',', ".", 1).parse::<f64>().is_ok();
    text.iter().all(is_numeric) && str::from_utf8(text).is_ok_and(parses)
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe first.
fn push_csv_text(text: &[u8], is_first: bool, out: &mut Vec<u8>) {
    let is_formula = matches!(text, [b'\t' | b'\r', ..])
        || matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..])
            && !is_signed_number(text.trim_ascii());
    // Some spreadsheets split at semicolons and tabs too, which would start a new cell.
    let is_quoted = text.is_empty()
        || needs_quotes(text, is_first)
        || text.iter().any(|byte| matches!(byte, b';' | b'\t'));
    push_csv_cell(if is_formula { b"'" } else { b"" }, text, is_quoted, out);
}

fn needs_quotes(text: &[u8], is_first: bool) -> bool {
    // Read back, a row that starts so would be a comment.
    is_first && matches!(text.trim_ascii_start(), [b'#', ..] | [b'/', b'/', ..])
        || text.iter().any(|byte| matches!(byte, b'"' | b',' | b'\r' | b'\n'))
}

fn push_csv_cell(prefix: &[u8], text: &[u8], is_quoted: bool, out: &mut Vec<u8>) {
    out.extend(is_quoted.then_some(b'"'));
    out.extend_from_slice(prefix);
    for part in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(part);
        out.extend(part.ends_with(b"\"").then_some(b'"'));
    }
    out.extend(is_quoted.then_some(b'"'));
}
