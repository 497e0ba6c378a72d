//! The options that say which puzzles are listed, and how.

use std::path::PathBuf;

use super::Form::{Count, Flag, Rest, Short, Text};
use super::{Spec, flag, option, set};
use crate::cli::args::Args;
use crate::cli::value::{Checked, decimal, increase, number, os_string};
use crate::lang::Dialect;
use crate::picture::{Answers, Paper, PerPage};

#[rustfmt::skip]
pub const OPTIONS: &[Spec] = &[
    option(b'e', "filter", (Text, "EXPRESSION"), "List only puzzles for which EXPRESSION is not 0",
        |args, value| set(&mut args.filter, Some(value.into()))),
    option(b'R', "rating", (Text, "EXPRESSION"), "The rating expression", rating),
    option(b'f', "format", (Text, "FORMAT"), "What to print for each puzzle; - for nothing",
        format),
    option(b'F', "hook", (Text, "LETTERFORMAT"), "Set one of the other formats", hook),
    option(b'n', "limit", (Count, "N"), "Stop after N listings",
        |args, value| increase(&mut args.limit, value)),
    option(b'h', "hints", (Count, "N"), "Draw candidates, or list the grid at depth N - 1",
        |args, value| increase(&mut args.hints, value)),
    option(b'w', "width", (Short, "N"), "Fold the trace at N columns", width),
    flag(b'H', "header", "Copy the first #! header to the output",
        |args| args.copy_header = true),
    option(b'o', "output", (Text, "FILE"), "Write to FILE", output),
    option(0, "csv", (Flag, ""), "One CSV row for each puzzle, under a heading",
        |args, _| table(args, Dialect::Csv)),
    option(0, "json", (Flag, ""), "One JSON object a line for each puzzle, or each step",
        |args, _| table(args, Dialect::JsonLines)),
    option(0, "fields", (Text, "LIST"), "The fields of --csv, --json and --summary",
        |args, value| set(&mut args.fields, Some(value.into()))),
    option(0, "steps", (Rest, "N"), "Solve as a person would, step by step; --steps=1 is a hint",
        steps),
    flag(0, "summary", "Print how often each value of the fields occurs",
        |args| args.summary = true),
    flag(0, "explain", "Explain each solution by the constraints of -q",
        |args| args.explain = true),
    flag(b'P', "postscript", "Draw each puzzle in PostScript",
        |args| args.pictures.postscript = true),
    option(0, "svg", (Text, "FILE"), "Draw each puzzle in an SVG file",
        |args, value| set(&mut args.pictures.svg, Some(file(value)?))),
    option(0, "pdf", (Text, "FILE"), "Write a book of the puzzles and their answers",
        |args, value| set(&mut args.pictures.pdf, Some(file(value)?))),
    option(0, "per-page", (Text, "1|2|4|6"), "Puzzles on each page of --pdf", per_page)
        .suggesting(|| vec!["1", "2", "4", "6"]),
    option(0, "paper", (Text, "SIZE"), "The paper of --pdf: a4, letter, 6x9in, 148x210mm", paper)
        .suggesting(|| vec!["a4", "letter"]),
    option(0, "answers", (Text, "N"), "Answers on each page of --pdf; 0 draws none", answers),
];

fn rating(args: &mut Args, value: &[u8]) -> Checked<()> {
    set(&mut args.rating, Some(value.into()).filter(|_| !matches!(value, b"" | b"-")))
}

fn format(args: &mut Args, value: &[u8]) -> Checked<()> {
    match value {
        b"-" => args.silent = true,
        _ => args.set_format(b's', value),
    }
    Ok(())
}

fn hook(args: &mut Args, value: &[u8]) -> Checked<()> {
    let [letter @ (b'a'..=b'z' | b'C'), format @ ..] = value else {
        return Err("a lower case letter or C must come before the format".into());
    };
    args.set_format(*letter, format);
    Ok(())
}

fn width(args: &mut Args, value: &[u8]) -> Checked<()> {
    const LEAST: u64 = 40;
    set(&mut args.width, Some(number(value)?.clamp(LEAST, u32::MAX.into()) as usize))
}

fn output(args: &mut Args, value: &[u8]) -> Checked<()> {
    set(&mut args.output, Some(os_string(value).into()).filter(|_| !matches!(value, b"" | b"-")))
}

fn table(args: &mut Args, dialect: Dialect) -> Checked<()> {
    match args.dialect.replace(dialect) {
        Some(earlier) if earlier != dialect => Err("--csv and --json exclude each other".into()),
        _ => Ok(()),
    }
}

fn steps(args: &mut Args, value: &[u8]) -> Checked<()> {
    let limit = if value.is_empty() { u64::MAX } else { decimal(value, 1..=u64::MAX)? };
    set(&mut args.steps, Some(limit.try_into().unwrap_or(usize::MAX)))
}

fn file(value: &[u8]) -> Checked<PathBuf> {
    if value.is_empty() { Err("a file name is wanted".into()) } else { Ok(os_string(value).into()) }
}

fn per_page(args: &mut Args, value: &[u8]) -> Checked<()> {
    set(&mut args.pictures.per_page, Some(PerPage::named(value).ok_or("1, 2, 4 or 6 is wanted")?))
}

fn paper(args: &mut Args, value: &[u8]) -> Checked<()> {
    let wanted = "a4, letter, or a size such as 6x9in or 148x210mm is wanted, of 1 to 200 inches";
    set(&mut args.pictures.paper, Some(Paper::named(value).ok_or(wanted)?))
}

fn answers(args: &mut Args, value: &[u8]) -> Checked<()> {
    let wanted = || format!("a number from 0 to {} is wanted", Answers::MOST);
    set(&mut args.pictures.answers, Some(Answers::named(value).ok_or_else(wanted)?))
}
