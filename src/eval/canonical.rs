//! `%c` and `%C`: the canonical forms.

use super::directive::Value;
use super::{Aside, Evaluated, Evaluator};
use crate::lang::Directive;
use crate::printf::Field;

impl Evaluator<'_> {
    /// The value is laid out in `field`, which starts as the directive's own.
    pub(super) fn canonical(
        &mut self,
        directive: &Directive,
        _field: &mut Field,
    ) -> Evaluated<Value> {
        let facts = self.facts;
        if directive.first_letter() == b'm' {
            return Ok(self.text(facts.subgrid_form().text(b'0')));
        }
        self.if_valid(|valid| {
            Ok(match (facts.canonical(), directive.letter, directive.first_letter()) {
                (None, ..) => valid.text("no-solution"),
                (Some((_, _, least)), b'C', _) => valid.text(least.grid.text(b'0')),
                (Some((_, _, least)), _, b'e') => {
                    valid.aside(Aside::Grid(Box::new(*least)));
                    Value::Done
                }
                (Some((form, ..)), ..) => valid.text(form.text(b'0')),
            })
        })
    }
}
