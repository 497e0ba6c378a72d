//! The value of an expression.

use super::arithmetic::{apply, whole};
use super::directive::Value;
use super::operand::Operand;
use super::{EvalError, Evaluated, Evaluator};
use crate::facts::Status;
use crate::lang::field::Scale;
use crate::lang::{Binary, CALL_LIMIT, Counter, Expr, Format, GroupFigure, Needs, Node, Unary};
use crate::support::number::Number;

/// More nodes within each other than any one expression may have, and fewer than fill the stack.
const DEPTH_LIMIT: usize = 16_000;

impl Evaluator<'_> {
    pub fn value(&mut self, expr: &Expr) -> Evaluated<Number> {
        // The commonest filter, such as `C<20` or `(%#An)>1`, needs no `Operand`.
        if let Node::Chain(first, rest) = &expr.root
            && let [(op, second)] = &rest[..]
            && op.is_comparison()
            && self.depth + 1 < DEPTH_LIMIT
            && let Some(left) = self.integer(first)
            && let Some(right) = self.integer(second)
        {
            return apply(left.into(), *op, right.into());
        }
        let operand = self.node(&expr.root, expr.has_effects)?;
        self.settle(operand)
    }

    /// The value with the fractions of its columns, which `value` cuts off among integers.
    pub fn full_value(&mut self, expr: &Expr) -> Evaluated<Number> {
        self.node(&expr.root, expr.has_effects)?.full()
    }

    /// The value of a node that is plainly an integer, and has no effect and no node within it.
    #[inline]
    fn integer(&self, node: &Node) -> Option<i64> {
        match node {
            Node::Sum(constant, terms) => Some(constant.wrapping_add(match self.totals {
                Some(totals) => Counter::weigh(terms, |counter| totals.get(counter)),
                None => self.facts.sum(terms),
            })),
            // A count need not be printed and read back.
            Node::Format(format) if self.calls < CALL_LIMIT => {
                match self.count(format.bare_count()?) {
                    Value::Number(count @ 0..) => Some(count),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    #[inline]
    fn node(&mut self, node: &Node, effects: bool) -> Evaluated<Operand> {
        if let Some(integer) = self.integer(node) {
            return Ok(integer.into());
        }
        if self.depth == DEPTH_LIMIT {
            return Err(EvalError::TooDeep);
        }
        self.depth += 1;
        let value = self.compound(node, effects);
        self.depth -= 1;
        value
    }

    fn compound(&mut self, node: &Node, effects: bool) -> Evaluated<Operand> {
        match node {
            Node::Sum(..) => self.node(node, effects),
            Node::Decimal(number) => Ok(Operand::Number(*number)),
            Node::TooLarge => Ok(Operand::TooLarge(i64::MAX)),
            Node::Derived(counter) => self.counter_or_rating(*counter).map(Operand::from),
            Node::Group(figure, group) => Ok(self.group_figure(*figure, *group).into()),
            Node::Variable(index) => {
                Ok(self.state.variables.get(*index).copied().map_or(0.into(), Operand::Number))
            }
            Node::Column(name) => self.named_column(name),
            Node::Dollar(word) => Ok(self.dollar(word)),
            Node::Format(format) => self.number_from(format),
            Node::Call(call) => self.function(call).map(Operand::Number),
            Node::Unary(op, operand) => self.unary(*op, operand, effects),
            Node::Chain(first, rest) => self.chain(first, rest, effects),
            Node::Choice(condition, then, otherwise) => {
                self.choice(condition, then.as_deref(), otherwise, effects)
            }
            Node::Raw(raw, operand) => {
                self.raw = *raw;
                self.node(operand, effects)
            }
        }
    }

    fn named_column(&self, name: &[u8]) -> Evaluated<Operand> {
        let origin = self.facts.origin();
        if !origin.has_field_name(name) {
            return Err(EvalError::UnknownField(name.escape_ascii().to_string()));
        }
        Ok(origin.field_named(name).map_or(0.into(), Operand::of_column))
    }

    fn dollar(&mut self, word: &[u8]) -> Operand {
        self.column_or_variable(word).map_or(0.into(), |text| Operand::of_column(&text))
    }

    fn unary(&mut self, op: Unary, operand: &Node, effects: bool) -> Evaluated<Operand> {
        let value = self.node(operand, effects)?;
        match op {
            Unary::Negate => self.combine(0.into(), Binary::Subtract, value),
            Unary::Not => Ok(i64::from(self.settle(value)? == 0).into()),
            Unary::Complement => Ok((!whole(self.settle(value)?)?).into()),
        }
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

    fn number_from(&mut self, format: &Format) -> Evaluated<Operand> {
        Ok(Operand::of_output(&self.text_of(format, Status::Valid)?))
    }

    fn chain(
        &mut self,
        first: &Node,
        rest: &[(Binary, Node)],
        effects: bool,
    ) -> Evaluated<Operand> {
        let mut left = self.node(first, effects)?;
        for (op, right) in rest {
            left = match op {
                Binary::Or if self.settle(left)? != 0 => {
                    self.pass_over(right, effects).map(|()| 1.into())?
                }
                Binary::And if self.settle(left)? == 0 => {
                    self.pass_over(right, effects).map(|()| 0.into())?
                }
                _ => {
                    let right = self.node(right, effects)?;
                    self.combine(left, *op, right)?
                }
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
    ) -> Evaluated<Operand> {
        let value = self.node(condition, effects)?;
        match (self.settle(value)? != 0, then) {
            (false, None) => self.node(otherwise, effects),
            // Quirk: the last operand of `a?:c` is always evaluated.
            (true, None) => self.node(otherwise, effects).map(|_| value),
            (false, Some(then)) => {
                self.pass_over(then, effects).and_then(|()| self.node(otherwise, effects))
            }
            (true, Some(then)) => {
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
