//! The values of `-gb` and `-gB`.

use super::value::Checked;
use crate::catalogue::{BANDS, End, GANGS};
use crate::plan::{BandTable, Catalogue, Selection};

/// `text` is the value of `-g`.
pub fn parse(text: &[u8]) -> Checked<Catalogue> {
    let (letters, [first, last]) = split(&text[1..])?;
    if text[0] == b'B' {
        return Ok(Catalogue::Bands(BandTable {
            by_gang: first == Some(GANGS.into()),
            all: letters.contains(&b'a'),
        }));
    }
    let (first, last) = match (first, last.filter(|&last| last != 0)) {
        (Some(0), None) => (1, BANDS.into()),
        (first, last) => (first.unwrap_or(1).max(1), last.or(first).unwrap_or(1)),
    };
    if first.max(last) > BANDS.into() {
        return Err(format!("the greatest band index is {BANDS}"));
    }
    Ok(Catalogue::Grids(Selection { bands: first as u16..=last as u16, ends: None }))
}

/// The grids of each band that the value of `-m` picks.
pub fn ends(text: &[u8]) -> &'static [End] {
    match leading_number(text).0 {
        None | Some(0) => &[End::Least, End::Greatest],
        Some(1) => &[End::Least],
        Some(2) => &[End::Greatest],
        Some(_) => &[],
    }
}

/// The option letters of a `-g` value, and the one or two numbers among them.
fn split(text: &[u8]) -> Checked<(Vec<u8>, [Option<u64>; 2])> {
    let (letters, numbers): (Vec<u8>, Vec<u8>) =
        text.iter().partition(|byte| byte.is_ascii_alphabetic());
    let (first, rest) = leading_number(&numbers);
    let (first, (last, rest)) = match rest {
        [b',' | b'.' | b'/' | b'-', rest @ ..] => (first.or(Some(0)), leading_number(rest)),
        _ => (first, (None, rest)),
    };
    if rest.is_empty() {
        Ok((letters, [first, last]))
    } else {
        Err("a band or a range of bands is wanted, such as b299 or b400,416".into())
    }
}

fn leading_number(text: &[u8]) -> (Option<u64>, &[u8]) {
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let push =
        |number: u64, digit: &u8| number.saturating_mul(10).saturating_add((digit - b'0').into());
    ((!digits.is_empty()).then(|| digits.iter().fold(0, push)), rest)
}
