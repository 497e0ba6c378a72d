//! `%c` and `%C`: the canonical forms.

mod patterns;
mod solution;
mod symmetry;

use super::directive::Value;
use super::{Evaluated, Evaluator};
use crate::canon;
use crate::facts::{Facts, Pair, Status};
use crate::grid::Transform;
use crate::lang::Directive;
use crate::support::printf::Field;

/// What the modifiers of `%c` ask for. Each part is 0 or `None` if absent.
#[derive(Clone, Copy)]
struct Request {
    /// The first letter: which form.
    selector: u8,
    /// The second letter.
    option: u8,
    /// The first modifier that is no letter, or else a third letter.
    fill: Option<u8>,
}

impl Request {
    fn of(directive: &Directive) -> Request {
        let modifiers = directive.modifiers.into_iter().filter(|&modifier| modifier != 0);
        let mut letters = modifiers.clone().filter(u8::is_ascii_alphabetic);
        let (selector, option) = (letters.next().unwrap_or(0), letters.next().unwrap_or(0));
        let fill = modifiers.clone().find(|modifier| !modifier.is_ascii_alphabetic());
        Request { selector, option, fill: fill.or(letters.next()) }
    }

    fn blank(self) -> u8 {
        self.fill.unwrap_or(b'0')
    }
}

/// Whether `-go` holds the puzzle in its collection, whose size only that mode stamps.
fn is_collected(facts: &Facts) -> bool {
    facts.stamps.iter().any(|&(modifier, _)| modifier == b'd')
}

impl Evaluator<'_> {
    /// The value is laid out in `field`, which starts as the directive's own.
    pub(super) fn canonical(
        &mut self,
        directive: &Directive,
        field: &mut Field,
    ) -> Evaluated<Value> {
        let request = Request::of(directive);
        // Quirk: a lone number is the precision after a selector, and the width without one.
        if directive.letter == b'c' && (request.selector != 0) == (field.precision == 0) {
            std::mem::swap(&mut field.width, &mut field.precision);
        }
        let facts = self.facts;
        match facts.pair.as_deref().filter(|_| self.status != Status::NoPuzzle) {
            Some(pair) => self.compared_form(pair, directive, request, field),
            None => self.form(facts, directive, request, field),
        }
    }

    /// Under `-C` the forms are those of the first puzzle, or with width 2 of the second, but the
    /// transformation that was found stands in for the canonical one.
    fn compared_form(
        &mut self,
        pair: &Pair,
        directive: &Directive,
        request: Request,
        field: &mut Field,
    ) -> Evaluated<Value> {
        let puzzle = if field.width == 2 { &self.facts.puzzle } else { &pair.first };
        match (directive.letter, request.selector) {
            (b'c', 0) => Ok(self.text(pair.transform.apply(puzzle.clues()).text(request.blank()))),
            (b'c', b'p') => {
                let measure = if self.context.similarity { 's' } else { 'd' };
                Ok(self.counted_permutation(&pair.transform, measure, pair.score))
            }
            _ => self.form(&self.facts.showing(puzzle.clone()), directive, request, field),
        }
    }

    fn form(
        &mut self,
        facts: &Facts,
        directive: &Directive,
        request: Request,
        field: &mut Field,
    ) -> Evaluated<Value> {
        if directive.letter == b'C' {
            return self.if_valid(|valid| Ok(valid.least_grid(facts, directive.modifiers[0])));
        }
        Ok(match request.selector {
            b'm' => self.subgrid(facts, request, field.precision),
            b'P' | b'x' | b'X' => self.pattern_form(facts.puzzle.clues(), request),
            b't' | b'T' | b'z' | b'Z' => {
                self.exemplar_form(facts, request, directive.argument.as_deref())
            }
            b'i' => self.band_by_index(std::mem::take(&mut field.precision)),
            b'o' | b'O' => self.own_symmetry(facts, request),
            b'k' if is_collected(facts) => self.text(facts.subgrid_form().text(request.blank())),
            b'k' => self.text("0"),
            _ => self.if_valid(|valid| {
                Ok(match request.selector {
                    b's' | b'S' => valid.symmetrized(facts, request),
                    b'a' => valid.symmetry_types(facts),
                    b'c' | b'C' | b'd' | b'D' => valid.nearly_symmetrized(facts, request),
                    b'b' | b'B' | b'g' | b'G' => valid.band_indexes(facts, request),
                    _ => valid.canonical_puzzle(facts, request),
                })
            })?,
        })
    }

    /// A `length` of one or two bands asks for the form of those by themselves.
    fn subgrid(&mut self, facts: &Facts, request: Request, length: usize) -> Value {
        let form = match length {
            27 | 54 => &canon::top_bands_form(facts.puzzle.clues(), length / 27),
            _ => facts.subgrid_form(),
        };
        self.text(form.text(request.blank()))
    }

    fn permutation_of(&mut self, transform: &Transform) -> Value {
        self.text(canon::permutation_text(transform))
    }

    /// The permutation, followed by `letter` and `count` if that is above 1.
    fn counted_permutation(&mut self, transform: &Transform, letter: char, count: usize) -> Value {
        self.permutation_of(transform);
        if count > 1 { self.text(format!("{letter}{count}")) } else { Value::Text }
    }
}
