//! The operators, on integers and decimals.

use super::{EvalError, Evaluated};
use crate::lang::Binary;
use crate::support::number::Number;

/// Two integers give an integer. With a decimal, arithmetic gives a decimal.
#[inline]
pub(super) fn apply(left: Number, op: Binary, right: Number) -> Evaluated<Number> {
    match (left, right) {
        (Number::Integer(left), Number::Integer(right)) => {
            on_integers(left, op, right).map(Number::from)
        }
        _ => on_decimals(left, op, right),
    }
}

/// The value of a number that must have no fraction.
pub(super) fn whole(number: Number) -> Evaluated<i64> {
    Some(number.whole_part()).filter(|whole| number == *whole).ok_or(EvalError::Fraction(number))
}

fn on_decimals(left: Number, op: Binary, right: Number) -> Evaluated<Number> {
    let (a, b) = (left.millionths(), right.millionths());
    let millionths = match op {
        Binary::Add => Some(a + b),
        Binary::Subtract => Some(a - b),
        Binary::Multiply => product(a, b),
        Binary::Divide | Binary::Remainder if b == 0 => return Err(EvalError::DivisionByZero),
        Binary::Divide => Some(rounded_quotient(a * Number::ONE, b)),
        Binary::Remainder => Some(a % b),
        Binary::Power => power(Number::ONE, a, whole(right)?, product),
        Binary::Or | Binary::And => {
            return apply(i64::from(a != 0).into(), op, i64::from(b != 0).into());
        }
        _ if op.is_comparison() => return on_integers(a.cmp(&b) as i64, op, 0).map(Number::from),
        _ => return on_integers(whole(left)?, op, whole(right)?).map(Number::from),
    };
    millionths.and_then(Number::from_millionths).ok_or(EvalError::DecimalRange)
}

fn product(a: i128, b: i128) -> Option<i128> {
    Some(rounded_quotient(a.checked_mul(b)?, Number::ONE))
}

/// Halves go away from zero.
fn rounded_quotient(a: i128, b: i128) -> i128 {
    a / b + if (a % b).abs() * 2 >= b.abs() { a.signum() * b.signum() } else { 0 }
}

#[inline]
fn on_integers(left: i64, op: Binary, right: i64) -> Evaluated<i64> {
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
        Binary::Power => power(1, left, right, |a: i64, b| Some(a.wrapping_mul(b))).unwrap_or(0),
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
/// Quirk: an exponent below 1 counts as 1.
fn power<T: Copy>(one: T, base: T, exponent: i64, times: impl Fn(T, T) -> Option<T>) -> Option<T> {
    let exponent = exponent.max(1);
    (0..i64::BITS - exponent.leading_zeros()).rev().try_fold(one, |result, bit| {
        times(times(result, result)?, if exponent >> bit & 1 == 1 { base } else { one })
    })
}
