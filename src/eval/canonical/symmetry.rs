//! The distance from symmetry, and the symmetrizers.

use super::Request;
use crate::canon::{self, Centre, Nearness};
use crate::eval::directive::Value;
use crate::eval::{Aside, Evaluator};
use crate::facts::Facts;
use crate::grid::Transform;

pub(super) const ASYMMETRIC: &str = "asymmetric";

/// The letter `c`, in either case, leaves the middle box out.
fn centre(letter: u8) -> Centre {
    if letter.eq_ignore_ascii_case(&b'c') { Centre::Ignored } else { Centre::Counted }
}

impl Evaluator<'_> {
    /// `%#oc` and `%#Oc`
    pub(super) fn own_symmetry(&mut self, facts: &Facts, request: Request) -> Value {
        let Nearness { symmetry, distance } =
            canon::nearest_symmetry(facts.puzzle.clues().pattern(), centre(request.option));
        self.text(match request.selector {
            b'o' => format!("{}-{distance}", symmetry.name()),
            _ => format!("{} distance-{distance}", symmetry.description()),
        })
    }

    /// `%#sc` and `%#Sc`
    pub(super) fn symmetrized(&mut self, facts: &Facts, request: Request) -> Value {
        match (request.selector, facts.best_symmetry()) {
            (b'S', best) => best.map_or(0, |(symmetry, _)| symmetry.index()).into(),
            (_, Some((_, geometry))) => self.moved(facts, &geometry, request),
            (_, None) => self.text(ASYMMETRIC),
        }
    }

    /// `%#ac`, which writes lines of its own.
    pub(super) fn symmetry_types(&mut self, facts: &Facts) -> Value {
        let clues = facts.puzzle.clues();
        for (symmetry, geometry) in canon::symmetry_types(clues.pattern()) {
            let (numeral, name) = (symmetry.numeral(), symmetry.name());
            let note =
                format!(" # {numeral:>3} {name:>2}  {}\n", canon::permutation_text(&geometry));
            self.aside(Aside::Text([&geometry.apply(clues).text(b'0'), note.as_bytes()].concat()));
        }
        Value::Text
    }

    /// `%#dc`, `%#Dc`, `%#cc` and `%#Cc`
    pub(super) fn nearly_symmetrized(&mut self, facts: &Facts, request: Request) -> Value {
        let (Nearness { symmetry, distance }, geometry) =
            canon::closest_image(facts.puzzle.clues().pattern(), centre(request.selector));
        let (name, joint) = match request.option {
            _ if request.selector.is_ascii_lowercase() => {
                return self.moved(facts, &geometry, request);
            }
            b's' => (symmetry.name(), "-"),
            b't' => (symmetry.numeral(), "-"),
            b'S' => (symmetry.description(), " distance-"),
            _ => return distance.into(),
        };
        if distance == 0 { self.text(name) } else { self.text(format!("{name}{joint}{distance}")) }
    }

    /// The image of the clues, or with option `p` the way to it.
    fn moved(&mut self, facts: &Facts, geometry: &Transform, request: Request) -> Value {
        match request.option {
            b'p' => self.permutation_of(geometry),
            _ => self.text(geometry.apply(facts.puzzle.clues()).text(request.blank())),
        }
    }
}
