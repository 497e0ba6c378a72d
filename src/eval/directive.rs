//! Sends each directive to the code that knows it, and lays its value out in its field.

use super::{Aside, Evaluated, Evaluator};
use crate::lang::Directive;
use crate::support::literal;
use crate::support::printf::Field;

/// What a directive yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Number(i64),
    /// The text that the directive has appended to the output.
    Text,
    /// The directive has done its own layout.
    Done,
}

impl From<usize> for Value {
    fn from(count: usize) -> Value {
        Value::Number(count as i64)
    }
}

impl Evaluator<'_> {
    #[inline]
    pub(super) fn text(&mut self, text: impl AsRef<[u8]>) -> Value {
        self.output.text.extend_from_slice(text.as_ref());
        Value::Text
    }

    /// The notice of a puzzle that is not valid, and else the value of `otherwise`.
    #[inline]
    pub(super) fn if_valid(
        &mut self,
        otherwise: impl FnOnce(&mut Self) -> Evaluated<Value>,
    ) -> Evaluated<Value> {
        match self.status.notice() {
            Some(notice) => Ok(self.text(notice)),
            None => otherwise(self),
        }
    }

    pub(super) fn directive(&mut self, directive: &Directive) -> Evaluated {
        if let Some(old) = directive.deprecated {
            let [old, modifier, new] =
                [old, directive.modifiers[0], directive.letter].map(char::from);
            self.aside(Aside::WarningOnce(format!("%{old} is deprecated; use %#{modifier}{new}")));
        }
        let (start, mut field) = (self.output.text.len(), directive.field);
        let value = self.directive_value(directive, &mut field)?;
        self.lay_out(value, start, field, &directive.index);
        Ok(())
    }

    /// Some directives change the `field` in which their value is laid out.
    #[inline]
    pub(super) fn directive_value(
        &mut self,
        directive: &Directive,
        field: &mut Field,
    ) -> Evaluated<Value> {
        Ok(match directive.letter {
            b'v' | b's' | b'g' | b'h' => self.grid_directive(directive)?,
            b'r' => self.rating_directive(directive)?,
            b'x' => self.expression_directive(directive)?,
            b'q' => self.constraints(directive, field)?,
            b'c' | b'C' => self.canonical(directive, field)?,
            b'M' => self.backdoor_figure(directive.modifiers[0]),
            b'm' => self.if_valid(|valid| Ok(valid.backdoor_list(directive)))?,
            b'G' => self.givens(directive.modifiers[0]),
            b'X' => self.property(directive),
            b'P' => self.property_list(directive),
            b'F' | b'/' | b'@' => {
                match directive.letter {
                    b'F' => self.flush(field.width),
                    b'/' => self.next_column(field.width),
                    _ => self.align(field.width),
                }
                Value::Done
            }
            _ => self.name_directive(directive),
        })
    }

    /// `start` is where the value's text, if it has any, begins.
    #[inline]
    fn lay_out(&mut self, value: Value, start: usize, field: Field, index: &[Vec<u8>]) {
        let out = &mut self.output.text;
        match value {
            Value::Done => {}
            Value::Number(number) if index.is_empty() => field.number(number, out),
            Value::Number(number) => {
                let entry = usize::try_from(number).ok().and_then(|at| index.get(at));
                push_string(entry.map_or(&[], Vec::as_slice), field, out);
            }
            Value::Text if field == Field::default() => {}
            Value::Text => push_string(&out.split_off(start), field, out),
        }
    }

    /// `%(E)x`: the value, or the text of the last function that has one.
    fn expression_directive(&mut self, directive: &Directive) -> Evaluated<Value> {
        let Some(expression) = &directive.expression else { return Ok(self.permutation()) };
        self.function_text = None;
        let value = self.value(expression)?;
        let Some(mut text) = self.function_text.take() else { return Ok(Value::Number(value)) };
        if let separator @ 1.. = directive.modifiers[0] {
            text.dedup_by(|a, b| *a == b' ' && *b == b' ');
            text.iter_mut().filter(|byte| **byte == b' ').for_each(|byte| *byte = separator);
        }
        Ok(self.text(text))
    }
}

/// Quirk: with the `0` flag, a string that is empty or wholly a number is laid out as a number.
fn push_string(text: &[u8], field: Field, out: &mut Vec<u8>) {
    match field.zeros.then(|| literal::signed(text)) {
        Some((number, length)) if length == text.len() => field.number(number, out),
        _ => field.text(text, out),
    }
}
