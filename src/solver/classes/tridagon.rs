//! Tridagons: twelve cells that three digits cannot fill.
//!
//! Four boxes lie in two bands and two stacks. Each has a *triple*: three cells in different rows
//! and columns, which run along the diagonal or the antidiagonal, wrapping round. If an odd number
//! run along the diagonal, no three digits fill all four triples. So where three digits are
//! candidates in all twelve cells, one of the other candidates there, the *guardians*, is true.

use crate::grid::geometry::ORDERS_OF_3;
use crate::grid::{Cell, Digits};
use crate::solver::brute::Candidates;

/// The triples of one or more boxes.
#[derive(Clone, Copy)]
struct Triples {
    /// The digits that all of their cells have.
    common: Digits,
    /// How many candidates their cells have beyond three each.
    guardians: u32,
    /// How many run along the diagonal.
    diagonals: u32,
}

impl Triples {
    /// The triple of a box that has these columns in its three rows, if three digits are common.
    fn of(left: &Candidates, band: usize, stack: usize, columns: [u8; 3]) -> Option<Triples> {
        let cell = |row| Cell::at(3 * band + row, 3 * stack + usize::from(columns[row]));
        let [a, b, c] = [0, 1, 2].map(|row| left.digits(cell(row)));
        ((a & b & c).len() >= 3).then(|| Triples {
            common: a & b & c,
            guardians: (a.len() + b.len() + c.len() - 9) as u32,
            diagonals: u32::from(columns[1] == (columns[0] + 1) % 3),
        })
    }

    fn join(self, other: Triples) -> Option<Triples> {
        let common = self.common & other.common;
        (common.len() >= 3).then_some(Triples {
            common,
            guardians: self.guardians + other.guardians,
            diagonals: self.diagonals + other.diagonals,
        })
    }
}

/// Each way to join one of `these` with one of `those`.
fn joins<'a>(these: &'a [Triples], those: &'a [Triples]) -> impl Iterator<Item = Triples> + 'a {
    these.iter().flat_map(move |this| those.iter().filter_map(|&that| this.join(that)))
}

/// The fewest guardians of any tridagon among the candidates that singles have `left`.
pub fn fewest_guardians(left: &Candidates) -> Option<u32> {
    const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];
    let boxes = [0, 1, 2].map(|band| {
        [0, 1, 2].map(|stack| {
            let triple = |&columns| Triples::of(left, band, stack, columns);
            ORDERS_OF_3.iter().filter_map(triple).collect::<Vec<_>>()
        })
    });
    let fewest_in = |(one, other): (usize, usize)| {
        let bands = boxes.each_ref().map(|band| Vec::from_iter(joins(&band[one], &band[other])));
        let fours = PAIRS.iter().flat_map(|&(upper, lower)| joins(&bands[upper], &bands[lower]));
        fours.filter(|four| four.diagonals % 2 == 1).map(|four| four.guardians).min()
    };
    PAIRS.into_iter().filter_map(fewest_in).min()
}
