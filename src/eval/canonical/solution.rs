//! The forms that follow from the solution and its bands.

use crate::catalogue::{self, LeastForm};
use crate::eval::Evaluator;
use crate::eval::directive::Value;
use crate::facts::Facts;
use crate::grid::{Grid, Transform};
use crate::lang::field::BandOrder;

/// For a grid that is listed unsolved, and turns out to have none.
const NO_SOLUTION: &str = "no-solution";

/// Every least band begins with these 11 cells: 12345678945.
const COMMON_CELLS: usize = 11;

impl Evaluator<'_> {
    /// What `show` makes of the canonical puzzle, the way to it, and the least form of the solution.
    pub(super) fn least(
        &mut self,
        facts: &Facts,
        show: impl FnOnce(&mut Self, &(Grid, Transform, LeastForm)) -> Value,
    ) -> Value {
        match facts.canonical() {
            Some(canonical) => show(self, canonical),
            None => self.text(NO_SOLUTION),
        }
    }

    /// `%#bc`, `%#Bc`, `%#gc` and `%#Gc`
    pub(super) fn band_indexes(
        &mut self,
        facts: &Facts,
        gangs: bool,
        order: BandOrder,
        separator: u8,
    ) -> Value {
        let Some(solution) = facts.solution() else { return self.text(NO_SOLUTION) };
        let (mut numbers, mut digits) = (catalogue::band_indexes(solution), 3);
        if gangs {
            // Quirk: here the gangs count from 2.
            (numbers, digits) = (numbers.map(|band| u16::from(catalogue::gang(band)) + 1), 2);
        }
        if order != BandOrder::InPlace {
            let triples = numbers.as_chunks_mut::<3>().0;
            triples.iter_mut().for_each(|triple| triple.sort_unstable());
            if order == BandOrder::Sorted {
                triples.sort_unstable();
            }
        }
        let texts = numbers.map(|number| format!("{number:0digits$}").into_bytes());
        self.text(texts.join(&separator))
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
pub(super) fn short_form(band: u16, form: &Grid) -> Vec<u8> {
    let mut text = format!("{band:03}-").into_bytes();
    for run in form.0[27..].chunk_by(|&left, &right| left == 0 && right == 0) {
        text.push(if let [value] = run { b'0' + value } else { b'@' + run.len() as u8 });
    }
    text
}
