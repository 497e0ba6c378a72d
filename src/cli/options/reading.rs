//! The options that say how the input is read, and which of its puzzles are compared.

use super::Form::{Rest, Short, Text};
use super::{Spec, flag, option, set};
use crate::canon;
use crate::cli::args::Args;
use crate::cli::value::{Checked, number, text};
use crate::input::Columns;
use crate::plan::{Comparison, Pairing};

#[rustfmt::skip]
pub const OPTIONS: &[Spec] = &[
    option(b'c', "columns", (Text, "N[C[NAMES]]|NAME"),
        "Read the puzzle from column N, or from the one headed NAME", columns),
    option(b'x', "xml-tag", (Text, "NAME"), "The XML element that holds puzzles",
        |args, value| set(&mut args.input.xml_tag, value.into())),
    option(b'l', "label", (Text, "TEXT"), "The title of a picture",
        |args, value| set(&mut args.input.label, value.into())),
    option(b'N', "first-ordinal", (Short, "N"), "Number puzzles from N", first_ordinal),
    option(b'p', "permute", (Rest, "PERMUTATION"),
        "Permute the input, or find the map between pairs",
        permute),
    flag(0, "expand", "Add its singles to each puzzle that is read or found",
        |args| args.expand = true),
    option(b'C', "compare", (Rest, "FLAGS"), "Print the distance between pairs of puzzles",
        compare),
];

fn columns(args: &mut Args, value: &[u8]) -> Checked<()> {
    set(&mut args.input.columns, Columns::parse(value).map_err(|error| error.to_string())?)
}

fn first_ordinal(args: &mut Args, value: &[u8]) -> Checked<()> {
    args.input.first_ordinal = match value.strip_prefix(b"-") {
        Some(size) => number(size)?.wrapping_neg(),
        None => number(value)?,
    };
    Ok(())
}

fn permute(args: &mut Args, value: &[u8]) -> Checked<()> {
    if let b"" | b"p" | b"l" | b"f" = value {
        let finder = Comparison { finds_permutation: true, ..Comparison::default() };
        return set(&mut args.permutations, Some(comparison(value, finder)?));
    }
    let permutation = canon::parse_permutation(&text(value)).map_err(|error| error.to_string())?;
    match args.input.permutation.replace(permutation) {
        Some(_) => Err("only one permutation may be given".into()),
        None => Ok(()),
    }
}

fn compare(args: &mut Args, value: &[u8]) -> Checked<()> {
    args.distances = Some(comparison(value, args.distances.unwrap_or_default())?);
    Ok(())
}

/// `comparison` as the letters of `-C` or `-p` change it.
fn comparison(letters: &[u8], mut comparison: Comparison) -> Checked<Comparison> {
    for letter in letters {
        match letter {
            b'p' => comparison.pairing = Pairing::Disjoint,
            b'l' => comparison.pairing = Pairing::Last,
            b'f' => comparison.pairing = Pairing::First,
            b'a' => comparison.all = true,
            b'S' => comparison.similarity = true,
            b'D' => {}
            _ => return Err("the letters a, f, l, p, D and S are known".into()),
        }
    }
    Ok(comparison)
}
