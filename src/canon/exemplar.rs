//! Forms of exemplars: grids of marks, each held as the code of its character.

use super::pattern::{Arrangement, first_arrangement, least_weights};
use crate::grid::geometry::rank;
use crate::grid::{Cells, Grid};

/// The weight of each code. Marks of weight 0 count as blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights([u8; 16]);

impl Weights {
    /// Each of `characters`, or group of them in parentheses, weighs more than those before it in
    /// `text`. The first of `characters` has code 1; `.` has code 0, and may get a weight too.
    pub fn parse(text: &[u8], characters: &[u8]) -> Weights {
        let marks = b".".iter().chain(characters).take(10);
        let mut places = [0_usize; 16];
        let (mut place, mut grouped) = (1, false);
        for &byte in text {
            if matches!(byte, b'(' | b')') {
                grouped = byte == b'(';
            } else if let Some(code) = marks.clone().position(|&mark| mark == byte) {
                places[code] = place;
            }
            place += usize::from(!grouped);
        }
        // Only their order matters, and so they fit in four bits.
        let weight =
            |place: usize| places.iter().filter(|&&other| (1..=place).contains(&other)).count();
        Weights(places.map(|place| weight(place) as u8))
    }

    fn of(&self, exemplar: &Grid) -> Grid {
        Grid(exemplar.0.map(|code| self.0[usize::from(code & 15)]))
    }

    /// The cells of `exemplar` that weigh something.
    pub fn cells(&self, exemplar: &Grid) -> Cells {
        self.of(exemplar).pattern()
    }
}

/// A geometry that gives the least string of weights.
pub fn least_exemplar(exemplar: &Grid, weights: &Weights) -> Arrangement {
    let weights = weights.of(exemplar);
    let least = least_weights(&weights);
    let first = first_arrangement(&least);
    // Quirk: the marks themselves break ties only if two different weights are in use.
    let mut in_use = weights.0.iter().filter(|&&weight| weight != 0);
    let some_weight = in_use.next();
    if in_use.all(|weight| Some(weight) == some_weight) {
        return first;
    }
    let by_marks =
        least.geometries().min_by_key(|geometry| (geometry.apply(exemplar), rank(geometry)));
    Arrangement { geometry: by_marks.unwrap_or(first.geometry), ..first }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::samples::subgrids;
    use crate::grid::Transform;
    use crate::support::rng::Rng;

    const MARKS: &[u8] = b"/X#@*$&";

    #[test]
    fn groups_share_a_weight_and_unnamed_marks_have_none() {
        let Weights(weights) = Weights::parse(b"#(/*)$", MARKS);
        let [blank, slash, cross, hash, _, star, dollar, ..] = weights;
        assert_eq!([blank, cross], [0, 0]);
        assert!(0 < hash && hash < slash && slash == star && star < dollar);
    }

    #[test]
    fn shuffles_keep_the_form() {
        let mut rng = Rng::stream(9, 0);
        let (one, two) = (Weights::parse(b"/", MARKS), Weights::parse(b"X/", MARKS));
        let form =
            |exemplar: &Grid, weights| least_exemplar(exemplar, weights).geometry.apply(exemplar);
        for clues in subgrids(60).filter(|clues| clues.count() > 20) {
            let exemplar = Grid(clues.0.map(|value| value.div_ceil(3)));
            let shuffle = Transform { digits: Transform::IDENTITY.digits, ..rng.transform() };
            let shuffled = shuffle.apply(&exemplar);
            assert_eq!(form(&shuffled, &two), form(&exemplar, &two));
            assert_eq!(one.cells(&form(&shuffled, &one)), one.cells(&form(&exemplar, &one)));
        }
    }
}
