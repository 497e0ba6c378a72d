//! The forms of patterns and exemplars.

use super::Request;
use super::symmetry::ASYMMETRIC;
use crate::canon::{self, Arrangement, Weights};
use crate::eval::Evaluator;
use crate::eval::directive::Value;
use crate::facts::Facts;
use crate::grid::Grid;

impl Evaluator<'_> {
    /// `%#Pc`, `%#xc` and `%#Xc`
    pub(super) fn pattern_form(&mut self, clues: &Grid, request: Request) -> Value {
        if request.selector == b'P' {
            let transform = canon::least_in_place(clues);
            return match request.option {
                b'p' => self.permutation_of(&transform),
                _ => self.text(transform.apply(clues).text(request.blank())),
            };
        }
        self.arranged(canon::least_pattern(clues), request.option, clues, |image| {
            match request.selector {
                b'x' => image.0.map(|value| if value == 0 { b'.' } else { b'X' }),
                _ => image.text(b'.'),
            }
        })
    }

    /// `%#tc`, `%#Tc`, `%#zc` and `%#Zc`
    pub(super) fn exemplar_form(
        &mut self,
        facts: &Facts,
        request: Request,
        weights: Option<&[u8]>,
    ) -> Value {
        if !facts.origin.is_exemplar() {
            return self.text("not-an-exemplar");
        }
        let (exemplar, characters) = (facts.puzzle.clues(), &self.context.exemplar_characters);
        let weights = Weights::parse(weights.unwrap_or(&self.context.exemplar_weights), characters);
        let weighted = weights.cells(exemplar);
        let arrangement = if request.selector.eq_ignore_ascii_case(&b't') {
            canon::least_exemplar(exemplar, &weights)
        } else {
            match canon::best_symmetry(weighted) {
                // Quirk: the symmetry index stands in for the count.
                Some((symmetry, geometry)) => Arrangement { geometry, count: symmetry.index() },
                None if request.option == b'a' => return Value::Number(0),
                None => return self.text(ASYMMETRIC),
            }
        };
        let shown = if request.selector.is_ascii_uppercase() {
            &exemplar.restricted(weighted)
        } else {
            exemplar
        };
        let mark = |code: u8| usize::from(code).checked_sub(1).and_then(|at| characters.get(at));
        self.arranged(arrangement, request.option, shown, |image| {
            image.0.map(|code| *mark(code).unwrap_or(&b'.'))
        })
    }

    /// By `option`: the count, the permutation, or the image of `grid` as `spell` writes it.
    fn arranged(
        &mut self,
        Arrangement { geometry, count }: Arrangement,
        option: u8,
        grid: &Grid,
        spell: impl FnOnce(Grid) -> [u8; 81],
    ) -> Value {
        match option {
            b'a' => count.into(),
            b'p' => self.counted_permutation(&geometry, 'a', count),
            _ => self.text(spell(geometry.apply(grid))),
        }
    }
}
