//! The forms that follow from the solution and its bands.

use super::Request;
use crate::catalogue;
use crate::eval::directive::Value;
use crate::eval::{Aside, Evaluator};
use crate::facts::Facts;
use crate::grid::Grid;

/// For a grid that is listed unsolved, and turns out to have none.
const NO_SOLUTION: &str = "no-solution";

/// Every least band begins with these 11 cells: 12345678945.
const COMMON_CELLS: usize = 11;

impl Evaluator<'_> {
    /// `%C`
    pub(super) fn least_grid(&mut self, facts: &Facts, modifier: u8) -> Value {
        match (facts.canonical(), modifier) {
            (None, _) => self.text(NO_SOLUTION),
            (Some((.., least)), 0) => self.text(least.grid.text(b'0')),
            (Some((.., least)), b'a') => Value::Number(least.automorphisms.into()),
            _ => Value::Number(0),
        }
    }

    /// `%c`, `%#pc`, `%#Lc` and `%#ec`
    pub(super) fn canonical_puzzle(&mut self, facts: &Facts, request: Request) -> Value {
        let Some((form, transform, least)) = facts.canonical() else {
            return self.text(NO_SOLUTION);
        };
        match request.selector {
            b'p' => self.counted_permutation(transform, 'a', least.automorphisms.into()),
            b'L' => self.text(short_form(least.band, form)),
            b'e' => {
                self.aside(Aside::Grid(Box::new(*least)));
                Value::Done
            }
            _ => self.text(form.text(request.blank())),
        }
    }

    /// `%#bc`, `%#Bc`, `%#gc` and `%#Gc`
    pub(super) fn band_indexes(&mut self, facts: &Facts, request: Request) -> Value {
        let Some(solution) = facts.solution() else { return self.text(NO_SOLUTION) };
        let (mut numbers, mut digits) = (catalogue::band_indexes(solution), 3);
        if request.selector.eq_ignore_ascii_case(&b'g') {
            // Quirk: here the gangs count from 2.
            (numbers, digits) = (numbers.map(|band| u16::from(catalogue::gang(band)) + 1), 2);
        }
        if request.selector.is_ascii_lowercase() {
            let triples = numbers.as_chunks_mut::<3>().0;
            triples.iter_mut().for_each(|triple| triple.sort_unstable());
            if request.option != b'x' {
                triples.sort_unstable();
            }
        }
        let texts = numbers.map(|number| format!("{number:0digits$}").into_bytes());
        self.text(texts.join(&request.fill.unwrap_or(b',')))
    }

    /// `%N#ic`
    pub(super) fn band_by_index(&mut self, index: usize) -> Value {
        match u16::try_from(index).ok().and_then(catalogue::band) {
            Some(band) => self.text(&band.map(|value| b'0' + value)[COMMON_CELLS..]),
            None => self.text("invalid-band-index"),
        }
    }
}

/// The index of the top band, and the rows below it with a letter for each run of blanks.
fn short_form(band: u16, form: &Grid) -> Vec<u8> {
    let mut text = format!("{band:03}-").into_bytes();
    for run in form.0[27..].chunk_by(|&left, &right| left == 0 && right == 0) {
        text.push(if let [value] = run { b'0' + value } else { b'@' + run.len() as u8 });
    }
    text
}
