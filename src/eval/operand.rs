//! The value of a part of an expression, and numbers read from text.

use super::arithmetic::apply;
use super::{EvalError, Evaluated, Evaluator, OutputEvent};
use crate::lang::Binary;
use crate::support::literal;
use crate::support::number::Number;

const CUT: &str = "a column or variable with a fraction is cut to a whole number among integers; \
                   to read it in full, let it meet a decimal, as in $2>11.0 or $2*1.0";

const TOO_LARGE: &str = "a number does not fit 64 bits, and counts as the nearest that does";

/// A number, or one that depends on what it meets.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Number(Number),
    Text(Reading),
    /// An integer beyond 64 bits, such as a solution's 81 digits, and the nearest that fits.
    TooLarge(i64),
}

/// Text such as `11.9`, or arithmetic on it and integers.
///
/// Quirk: among integers it is 11, as in the original. If it meets a decimal it is 11.9.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// Each is `None` if that way has come to an error.
    cut: Option<i64>,
    millionths: Option<i64>,
    /// A column or variable has lost a fraction. The output of a format is cut without a word.
    has_lost: bool,
}

impl From<i64> for Operand {
    #[inline]
    fn from(value: i64) -> Operand {
        Operand::Number(value.into())
    }
}

impl Operand {
    /// A column or environment variable. Quirk: a 0 with other text after it is 1.
    pub fn of_column(text: &[u8]) -> Operand {
        let (value, length) = literal::signed(text);
        let mut rest = &text[length..];
        if let Some(fraction) = rest.strip_prefix(b".") {
            rest = &fraction[fraction.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
        }
        let rest = rest.trim_ascii_start();
        let cut =
            if value == 0 { (!rest.is_empty() && rest.len() < text.len()).into() } else { value };
        match Operand::of_text(text, cut) {
            Operand::Text(reading) => {
                let has_lost = reading.millionths.is_none_or(|full| Number::Decimal(full) != cut);
                Operand::Text(Reading { has_lost, ..reading })
            }
            number => number,
        }
    }

    pub fn of_output(text: &[u8]) -> Operand {
        Operand::of_text(text, literal::signed(text).0)
    }

    fn of_text(text: &[u8], cut: i64) -> Operand {
        if literal::is_too_large(text) {
            return Operand::TooLarge(cut);
        }
        Number::read_decimal(text).map_or(cut.into(), |(full, _)| {
            let millionths = full.map(|full| full.millionths() as i64);
            Operand::Text(Reading { cut: Some(cut), millionths, has_lost: false })
        })
    }

    /// The value with all text read in full.
    pub fn full(self) -> Evaluated<Number> {
        match self {
            Operand::Number(number) => Ok(number),
            Operand::Text(Reading { millionths: Some(full), .. }) => Ok(Number::Decimal(full)),
            Operand::Text(Reading { cut: None, .. }) => Err(EvalError::DivisionByZero),
            Operand::Text(_) | Operand::TooLarge(_) => Err(EvalError::DecimalRange),
        }
    }

    #[inline]
    fn cut(self) -> Evaluated<Number> {
        match self {
            Operand::Number(number) => Ok(number),
            Operand::TooLarge(nearest) => Ok(nearest.into()),
            Operand::Text(reading) => {
                reading.cut.map(Number::from).ok_or(EvalError::DivisionByZero)
            }
        }
    }

    fn has_lost(self) -> bool {
        matches!(self, Operand::Text(Reading { has_lost: true, .. }))
    }

    fn is_decimal(self) -> bool {
        matches!(self, Operand::Number(Number::Decimal(_)))
    }
}

impl Evaluator<'_> {
    /// The value of an operand that has met no decimal.
    #[inline]
    pub(super) fn settle(&mut self, operand: Operand) -> Evaluated<Number> {
        if operand.has_lost() {
            self.event(OutputEvent::WarningOnce(CUT.into()));
        } else if let Operand::TooLarge(_) = operand {
            self.event(OutputEvent::WarningOnce(TOO_LARGE.into()));
        }
        operand.cut()
    }

    #[inline]
    pub(super) fn combine(
        &mut self,
        left: Operand,
        op: Binary,
        right: Operand,
    ) -> Evaluated<Operand> {
        match (left, right) {
            (Operand::Number(left), Operand::Number(right)) => {
                apply(left, op, right).map(Operand::Number)
            }
            (Operand::TooLarge(_), Operand::TooLarge(_)) if op.is_comparison() => {
                Err(EvalError::BothTooLarge)
            }
            (Operand::TooLarge(_), _) | (_, Operand::TooLarge(_)) => {
                apply(self.settle(left)?, op, self.settle(right)?).map(Operand::Number)
            }
            _ => self.combine_text(left, op, right),
        }
    }

    #[cold]
    fn combine_text(&mut self, left: Operand, op: Binary, right: Operand) -> Evaluated<Operand> {
        let full = || apply(left.full()?, op, right.full()?);
        if (left.is_decimal() || right.is_decimal()) && (op.is_arithmetic() || op.is_comparison()) {
            return full().map(Operand::Number);
        }
        if !op.is_arithmetic() {
            return apply(self.settle(left)?, op, self.settle(right)?).map(Operand::Number);
        }
        let cut = left.cut().and_then(|left| apply(left, op, right.cut()?));
        Ok(Operand::Text(Reading {
            cut: cut.ok().map(Number::whole_part),
            millionths: full().ok().and_then(|full| full.millionths().try_into().ok()),
            has_lost: left.has_lost() || right.has_lost(),
        }))
    }
}
