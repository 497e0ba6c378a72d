//! Sends each directive to the code that knows it, and lays its value out as the directive asks.

use super::{Evaluated, Evaluator, OutputEvent};
use crate::facts::GRADE_NAMES;
use crate::lang::{Directive, Expr, Field};
use crate::support::literal;
use crate::support::number::Number;
use crate::support::printf::Layout;

/// What a directive yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Number(i64),
    Decimal(Number),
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
        if let Some(warning) = &directive.deprecation {
            self.event(OutputEvent::WarningOnce(warning.clone()));
        }
        let (start, mut layout) = (self.output.text.len(), directive.layout);
        let value = self.field(&directive.field, &mut layout)?;
        self.lay_out(value, start, layout, &directive.index);
        Ok(())
    }

    /// Some fields read or change the `layout` of their value.
    #[inline]
    pub(super) fn field(&mut self, field: &Field, layout: &mut Layout) -> Evaluated<Value> {
        Ok(match field {
            Field::Grid(view, supplier) => self.grid_view(view, supplier.as_ref(), *layout)?,
            Field::Rating(scale, expression) => self.scaled_rating(*scale, expression.as_ref())?,
            Field::GradeNumber => self.text(format!("{:X}", self.facts.grade())),
            Field::GradeName => {
                self.text(self.status.notice().unwrap_or_else(|| GRADE_NAMES[self.facts.grade()]))
            }
            Field::Expression(expression, separator) => self.expression(expression, *separator)?,
            Field::PairPermutation => self.pair_permutation(),
            Field::Constraints(form) => self.constraints(form, layout)?,
            Field::BackdoorFigure(figure) => self.backdoor_figure(*figure),
            Field::Backdoors(list) => {
                self.if_valid(|valid| Ok(valid.backdoor_list(*list, layout.width)))?
            }
            Field::Moves(list) => self.moves(*list, *layout),
            Field::Figures(figures, sorting, separator) => {
                self.figures(*figures, *sorting, *separator, *layout)
            }
            Field::Property(property) => self.property(*property),
            Field::Canonical(form) => self.canonical(form, layout.width),
            Field::Count(count) => self.count(*count),
            Field::Name(name) => self.name(name),
            Field::Time(time) => self.time(*time),
            Field::Date(format) => self.date(format.as_ref().unwrap_or(&self.context.time_format)),
            Field::Keys(dictionary) => self.keys(*dictionary),
            Field::Flush(stream) => self.flush(*stream),
            Field::NextColumn(width) => self.next_column(*width),
            Field::Align(width) => self.align(*width),
        })
    }

    /// `start` is where the value's text, if it has any, begins.
    #[inline]
    fn lay_out(&mut self, value: Value, start: usize, layout: Layout, index: &[Vec<u8>]) {
        let out = &mut self.output.text;
        match value {
            Value::Done => {}
            Value::Number(number) if index.is_empty() => layout.number(number, out),
            Value::Number(number) => {
                let entry = usize::try_from(number).ok().and_then(|at| index.get(at));
                push_string(entry.map_or(&[], Vec::as_slice), layout, out);
            }
            Value::Decimal(number) if index.is_empty() => layout.decimal(number, out),
            Value::Decimal(number) => {
                self.lay_out(Value::Number(number.whole_part()), start, layout, index)
            }
            Value::Text if layout == Layout::default() => {}
            Value::Text => push_string(&out.split_off(start), layout, out),
        }
    }

    /// `%(E)x`: the value, or the text of the last function that has one.
    fn expression(&mut self, expression: &Expr, separator: Option<u8>) -> Evaluated<Value> {
        self.function_text = None;
        let value = self.value(expression)?;
        let Some(mut text) = self.function_text.take() else {
            return Ok(match value {
                Number::Integer(value) => Value::Number(value),
                Number::Decimal(_) => Value::Decimal(value),
            });
        };
        if let Some(separator) = separator {
            text.dedup_by(|a, b| *a == b' ' && *b == b' ');
            text.iter_mut().filter(|byte| **byte == b' ').for_each(|byte| *byte = separator);
        }
        Ok(self.text(text))
    }
}

/// Quirk: with the `0` flag, a string that is empty or wholly a number that fits is laid out as a number.
fn push_string(text: &[u8], layout: Layout, out: &mut Vec<u8>) {
    match layout.zeros.then(|| literal::signed(text)) {
        Some((number, length)) if length == text.len() && !literal::is_too_large(text) => {
            layout.number(number, out)
        }
        _ => layout.text(text, out),
    }
}
