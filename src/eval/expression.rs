//! The value of an expression.

use super::{EvalError, Evaluated, Evaluator};
use crate::facts::Status;
use crate::lang::field::Scale;
use crate::lang::{Binary, Counter, Expr, Format, GroupFigure, Needs, Node, Unary};
use crate::support::literal;

/// More nodes within each other than any one expression may have, and fewer than fill the stack.
const DEPTH_LIMIT: usize = 16_000;

impl Evaluator<'_> {
    pub fn value(&mut self, expr: &Expr) -> Evaluated<i64> {
        self.node(&expr.root, expr.has_effects)
    }

    #[inline]
    fn node(&mut self, node: &Node, effects: bool) -> Evaluated<i64> {
        if let Node::Sum(constant, terms) = node {
            return Ok(constant.wrapping_add(match self.totals {
                Some(totals) => Counter::weigh(terms, |counter| totals.get(counter)),
                None => self.facts.sum(terms),
            }));
        }
        if self.depth == DEPTH_LIMIT {
            return Err(EvalError::TooDeep);
        }
        self.depth += 1;
        let value = self.compound(node, effects);
        self.depth -= 1;
        value
    }

    fn compound(&mut self, node: &Node, effects: bool) -> Evaluated<i64> {
        let origin = self.facts.origin();
        Ok(match node {
            Node::Sum(..) => self.node(node, effects)?,
            Node::Derived(counter) => self.counter_or_rating(*counter)?,
            Node::Group(figure, group) => self.group_figure(*figure, *group),
            Node::Variable(index) => self.state.variables.get(*index).copied().unwrap_or(0),
            Node::Column(name) if origin.field_names().iter().any(|known| **known == **name) => {
                origin.field_named(name).map_or(0, number_in)
            }
            Node::Column(name) => {
                return Err(EvalError::UnknownField(name.escape_ascii().to_string()));
            }
            Node::Dollar(word) => self.column_or_variable(word).map_or(0, |text| number_in(&text)),
            Node::Format(format) => self.number_from(format)?,
            Node::Call(call) => self.function(call)?,
            Node::Unary(op, operand) => match (op, self.node(operand, effects)?) {
                (Unary::Negate, value) => value.wrapping_neg(),
                (Unary::Not, value) => (value == 0).into(),
                (Unary::Complement, value) => !value,
            },
            Node::Chain(first, rest) => self.chain(first, rest, effects)?,
            Node::Choice(condition, then, otherwise) => {
                self.choice(condition, then.as_deref(), otherwise, effects)?
            }
            Node::Raw(raw, operand) => {
                self.raw = *raw;
                self.node(operand, effects)?
            }
        })
    }

    pub(super) fn counter_or_rating(&mut self, counter: Counter) -> Evaluated<i64> {
        match (counter, self.totals) {
            (Counter::RATING, None) => self.rating(None, Scale::Squeezed),
            _ => Ok(self.counter(counter)),
        }
    }

    fn group_figure(&self, figure: GroupFigure, group: usize) -> i64 {
        self.facts.history().map_or(0, |outcome| {
            let hardest = outcome.figures.get(group);
            i64::from(match figure {
                GroupFigure::Position => hardest.position,
                GroupFigure::Steps => hardest.batches,
                GroupFigure::Instances => hardest.instances,
                GroupFigure::Unknown => 0,
            })
        })
    }

    fn number_from(&mut self, format: &Format) -> Evaluated<i64> {
        Ok(literal::signed(&self.text_of(format, Status::Valid)?).0)
    }

    fn chain(&mut self, first: &Node, rest: &[(Binary, Node)], effects: bool) -> Evaluated<i64> {
        let mut left = self.node(first, effects)?;
        for (op, right) in rest {
            left = match op {
                Binary::Or if left != 0 => self.pass_over(right, effects).map(|()| 1)?,
                Binary::And if left == 0 => self.pass_over(right, effects).map(|()| 0)?,
                _ => apply(left, *op, self.node(right, effects)?)?,
            };
        }
        Ok(left)
    }

    fn choice(
        &mut self,
        condition: &Node,
        then: Option<&Node>,
        otherwise: &Node,
        effects: bool,
    ) -> Evaluated<i64> {
        match (self.node(condition, effects)?, then) {
            (0, None) => self.node(otherwise, effects),
            // Quirk: the last operand of `a?:c` is always evaluated.
            (value, None) => self.node(otherwise, effects).map(|_| value),
            (0, Some(then)) => {
                self.pass_over(then, effects).and_then(|()| self.node(otherwise, effects))
            }
            (_, Some(then)) => {
                let value = self.node(then, effects)?;
                self.pass_over(otherwise, effects).map(|()| value)
            }
        }
    }

    /// Quirk: a `(%format)` runs even in a branch that is not taken. It shows if it changes the state.
    fn pass_over(&mut self, node: &Node, effects: bool) -> Evaluated {
        let inner: Vec<&Node> = match node {
            _ if !effects => return Ok(()),
            Node::Format(format) if format.needs.has(Needs::STATE) => {
                return self.number_from(format).map(drop);
            }
            Node::Unary(_, operand) | Node::Raw(_, operand) => vec![operand],
            Node::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|link| &link.1)).collect()
            }
            Node::Choice(condition, then, otherwise) => {
                [Some(&**condition), then.as_deref(), Some(otherwise)]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            _ => Vec::new(),
        };
        inner.into_iter().try_for_each(|node| self.pass_over(node, effects))
    }
}

fn apply(left: i64, op: Binary, right: i64) -> Evaluated<i64> {
    Ok(match op {
        Binary::Or => (left != 0 || right != 0).into(),
        Binary::And => (left != 0 && right != 0).into(),
        Binary::BitOr => left | right,
        Binary::BitXor => left ^ right,
        Binary::BitAnd => left & right,
        Binary::Equal => (left == right).into(),
        Binary::NotEqual => (left != right).into(),
        Binary::Less => (left < right).into(),
        Binary::AtMost => (left <= right).into(),
        Binary::Greater => (left > right).into(),
        Binary::AtLeast => (left >= right).into(),
        Binary::ShiftLeft => left.wrapping_shl(right as u32),
        Binary::ShiftRight => left.wrapping_shr(right as u32),
        Binary::Add => left.wrapping_add(right),
        Binary::Subtract => left.wrapping_sub(right),
        Binary::Multiply => left.wrapping_mul(right),
        Binary::Divide | Binary::Remainder if right == 0 => return Err(EvalError::DivisionByZero),
        Binary::Divide => left.wrapping_div(right),
        Binary::Remainder => left.wrapping_rem(right),
        Binary::Logarithm if right < 2 => return Err(EvalError::LogarithmBase(right)),
        Binary::Logarithm => logarithm(left, right),
        // Quirk: an exponent below 1 counts as 1.
        Binary::Power => power(left, right.max(1)),
    })
}

/// Roughly rounded: what is left after the divisions counts if it is over half the base.
fn logarithm(mut number: i64, base: i64) -> i64 {
    let mut divisions = 0;
    while number > base {
        number /= base;
        divisions += 1;
    }
    divisions + i64::from(number > base / 2)
}

/// By squaring, as `wrapping_pow` takes only 32 bits of exponent.
fn power(base: i64, exponent: i64) -> i64 {
    (0..i64::BITS - exponent.leading_zeros()).rev().fold(1i64, |result, bit| {
        result.wrapping_mul(result).wrapping_mul(if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

/// A field or environment variable as a number. Quirk: a 0 with other text after it is 1.
fn number_in(text: &[u8]) -> i64 {
    let (value, length) = literal::signed(text);
    let mut rest = &text[length..];
    if let Some(fraction) = rest.strip_prefix(b".") {
        rest = &fraction[fraction.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
    }
    let rest = rest.trim_ascii_start();
    if value == 0 { (!rest.is_empty() && rest.len() < text.len()).into() } else { value }
}
