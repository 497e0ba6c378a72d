//! The distance from symmetry, and the symmetrizers.

use crate::canon::{self, Centre, Nearness};
use crate::eval::directive::Value;
use crate::eval::{Evaluator, OutputEvent};
use crate::grid::Grid;
use crate::lang::field::SymmetryName;

pub(super) const ASYMMETRIC: &str = "asymmetric";

pub(super) fn centre(is_counted: bool) -> Centre {
    if is_counted { Centre::Counted } else { Centre::Ignored }
}

impl Evaluator<'_> {
    /// `%#oc` and `%#Oc`
    pub(super) fn nearest_symmetry(
        &mut self,
        clues: &Grid,
        with_centre: bool,
        described: bool,
    ) -> Value {
        let Nearness { symmetry, distance } =
            canon::nearest_symmetry(clues.pattern(), centre(with_centre));
        self.text(match described {
            true => format!("{} distance-{distance}", symmetry.description()),
            false => format!("{}-{distance}", symmetry.name()),
        })
    }

    /// `%#ac`, which writes lines of its own.
    pub(super) fn symmetry_types(&mut self, clues: &Grid) -> Value {
        for (symmetry, geometry) in canon::symmetry_types(clues.pattern()) {
            let (numeral, name) = (symmetry.numeral(), symmetry.name());
            let note =
                format!(" # {numeral:>3} {name:>2}  {}\n", canon::permutation_text(&geometry));
            self.event(OutputEvent::Text(
                [&geometry.apply(clues).text(b'0'), note.as_bytes()].concat(),
            ));
        }
        Value::Text
    }

    /// `%#Dc` and `%#Cc`
    pub(super) fn symmetry_distance(
        &mut self,
        clues: &Grid,
        with_centre: bool,
        name: Option<SymmetryName>,
    ) -> Value {
        let (Nearness { symmetry, distance }, _) =
            canon::closest_image(clues.pattern(), centre(with_centre));
        let (name, joint) = match name {
            Some(SymmetryName::Letters) => (symmetry.name(), "-"),
            Some(SymmetryName::Numeral) => (symmetry.numeral(), "-"),
            Some(SymmetryName::Description) => (symmetry.description(), " distance-"),
            None => return distance.into(),
        };
        if distance == 0 { self.text(name) } else { self.text(format!("{name}{joint}{distance}")) }
    }
}
