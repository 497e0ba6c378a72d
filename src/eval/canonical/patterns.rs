//! The forms of patterns and exemplars.

use super::symmetry::ASYMMETRIC;
use crate::canon::{self, Arrangement, Weights};
use crate::eval::Evaluator;
use crate::eval::directive::Value;
use crate::facts::Facts;
use crate::grid::Grid;
use crate::lang::field::Shown;

impl Evaluator<'_> {
    /// `%#xc` and `%#Xc`
    pub(super) fn pattern_form(&mut self, clues: &Grid, shown: Shown, with_digits: bool) -> Value {
        self.arranged(canon::least_pattern(clues), shown, clues, |image| match with_digits {
            true => image.text(b'.'),
            false => image.0.map(|value| if value == 0 { b'.' } else { b'X' }),
        })
    }

    /// `%#tc`, `%#Tc`, `%#zc` and `%#Zc`
    pub(super) fn exemplar_form(
        &mut self,
        facts: &Facts,
        shown: Shown,
        symmetric: bool,
        only_weighted: bool,
        weights: Option<&[u8]>,
    ) -> Value {
        if !facts.origin().is_exemplar() {
            return self.text("not-an-exemplar");
        }
        let (exemplar, characters) = (facts.puzzle.clues(), &self.context.exemplar_characters);
        let weights = Weights::parse(weights.unwrap_or(&self.context.exemplar_weights), characters);
        let weighted = weights.cells(exemplar);
        let arrangement = if !symmetric {
            canon::least_exemplar(exemplar, &weights)
        } else {
            match canon::best_symmetry(weighted) {
                // Quirk: the symmetry index stands in for the count.
                Some((symmetry, geometry)) => Arrangement { geometry, count: symmetry.index() },
                None if shown == Shown::Automorphisms => return Value::Number(0),
                None => return self.text(ASYMMETRIC),
            }
        };
        let grid = if only_weighted { &exemplar.restricted(weighted) } else { exemplar };
        let mark = |code: u8| usize::from(code).checked_sub(1).and_then(|at| characters.get(at));
        self.arranged(arrangement, shown, grid, |image| {
            image.0.map(|code| *mark(code).unwrap_or(&b'.'))
        })
    }

    /// The count, the permutation, or the image of `grid` as `spell` writes it.
    fn arranged(
        &mut self,
        Arrangement { geometry, count }: Arrangement,
        shown: Shown,
        grid: &Grid,
        spell: impl FnOnce(Grid) -> [u8; 81],
    ) -> Value {
        match shown {
            Shown::Automorphisms => count.into(),
            Shown::Permutation => self.counted_permutation(&geometry, 'a', count),
            Shown::Grid => self.text(spell(geometry.apply(grid))),
        }
    }
}
