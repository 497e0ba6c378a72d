//! `%c` and `%C`: the canonical forms.

mod patterns;
mod solution;
mod symmetry;

use super::Evaluator;
use super::directive::Value;
use crate::canon;
use crate::facts::Facts;
use crate::grid::{Grid, Transform};
use crate::lang::Count;
use crate::lang::field::{Form, Image};

impl Evaluator<'_> {
    /// Under `-C` the forms are those of one puzzle of the pair, but the transformation that was
    /// found stands in for the canonical one.
    pub(super) fn canonical(&mut self, form: &Form, width: usize) -> Value {
        let Some(pair) = self.pair() else { return self.form(self.facts, form) };
        let puzzle = self.compared_puzzle(pair, width);
        match *form {
            Form::Plain(blank) => self.text(pair.transform.apply(puzzle.clues()).text(blank)),
            Form::Permutation => {
                let measure = if self.context.similarity { 's' } else { 'd' };
                self.counted_permutation(&pair.transform, measure, pair.score)
            }
            _ => self.form(&self.facts.showing(puzzle.clone()), form),
        }
    }

    fn form(&mut self, facts: &Facts, form: &Form) -> Value {
        if let Some(notice) = self.status.notice().filter(|_| form.is_for_valid_puzzles()) {
            return self.text(notice);
        }
        let clues = facts.puzzle.clues();
        match *form {
            Form::LeastGrid => {
                self.least(facts, |this, (.., least)| this.text(least.grid.text(b'0')))
            }
            Form::Automorphisms => {
                self.least(facts, |_, (.., least)| Value::Number(least.automorphisms.into()))
            }
            Form::Unknown => self.least(facts, |_, _| Value::Number(0)),
            Form::Plain(blank) | Form::Puzzle(blank) => {
                self.least(facts, |this, (puzzle, ..)| this.text(puzzle.text(blank)))
            }
            Form::Permutation => self.least(facts, |this, (_, transform, least)| {
                this.counted_permutation(transform, 'a', least.automorphisms.into())
            }),
            Form::Short => self.least(facts, |this, (puzzle, _, least)| {
                this.text(solution::short_form(least.band, puzzle))
            }),
            Form::Sudz => self.least(facts, |this, (.., least)| {
                this.output.grids.push(least);
                Value::Done
            }),
            Form::Bands { gangs, order, separator } => {
                self.band_indexes(facts, gangs, order, separator)
            }
            Form::Band(index) => self.band_by_index(index),
            Form::Subgrid { blank, bands: Some(bands) } => {
                self.text(canon::top_bands_form(clues, bands).text(blank))
            }
            // Only `-go` has a collection, whose size it gives to each of its finds.
            Form::Collected(_) if facts.position.override_of(Count::Collected).is_none() => {
                self.text("0")
            }
            Form::Subgrid { blank, bands: None } | Form::Collected(blank) => {
                self.text(facts.subgrid_form().text(blank))
            }
            Form::InPlace(image) => self.image(clues, &canon::least_in_place(clues), image),
            Form::Pattern { shown, with_digits } => self.pattern_form(clues, shown, with_digits),
            Form::Exemplar { shown, symmetric, only_weighted, ref weights } => {
                self.exemplar_form(facts, shown, symmetric, only_weighted, weights.as_deref())
            }
            Form::NearestSymmetry { with_centre, described } => {
                self.nearest_symmetry(clues, with_centre, described)
            }
            Form::Symmetrized(image) => match facts.best_symmetry() {
                Some((_, geometry)) => self.image(clues, &geometry, image),
                None => self.text(symmetry::ASYMMETRIC),
            },
            Form::SymmetryIndex => {
                facts.best_symmetry().map_or(0, |(symmetry, _)| symmetry.index()).into()
            }
            Form::SymmetryTypes => self.symmetry_types(clues),
            Form::NearlySymmetrized { with_centre, image } => {
                let (_, geometry) =
                    canon::closest_image(clues.pattern(), symmetry::centre(with_centre));
                self.image(clues, &geometry, image)
            }
            Form::SymmetryDistance { with_centre, name } => {
                self.symmetry_distance(clues, with_centre, name)
            }
        }
    }

    fn image(&mut self, clues: &Grid, transform: &Transform, image: Image) -> Value {
        match image {
            Image::Grid(blank) => self.text(transform.apply(clues).text(blank)),
            Image::Permutation => self.text(canon::permutation_text(transform)),
        }
    }

    /// The permutation, followed by `letter` and `count` if that is above 1.
    fn counted_permutation(&mut self, transform: &Transform, letter: char, count: usize) -> Value {
        self.text(canon::permutation_text(transform));
        if count > 1 { self.text(format!("{letter}{count}")) } else { Value::Text }
    }
}
