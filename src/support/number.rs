//! The values of expressions: integers, and decimals with six places.

use std::cmp::Ordering;
use std::fmt;

use super::literal;

/// An integer or a decimal. Both are exact, and they compare by value: 7 equals 7.0.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Integer(i64),
    /// In millionths.
    Decimal(i64),
}

impl Number {
    pub const PLACES: usize = 6;
    /// One, in millionths.
    pub const ONE: i128 = 1_000_000;

    pub fn from_tenths(tenths: u8) -> Number {
        Number::Decimal(i64::from(tenths) * (Number::ONE / 10) as i64)
    }

    pub fn from_millionths(millionths: i128) -> Option<Number> {
        millionths.try_into().ok().map(Number::Decimal)
    }

    pub fn millionths(self) -> i128 {
        match self {
            Number::Integer(value) => i128::from(value) * Number::ONE,
            Number::Decimal(millionths) => millionths.into(),
        }
    }

    /// What stands before the point.
    #[inline]
    pub fn whole_part(self) -> i64 {
        match self {
            Number::Integer(value) => value,
            Number::Decimal(millionths) => millionths / Number::ONE as i64,
        }
    }

    /// The decimal that `text` starts with, after any white space and sign: digits on at least the
    /// right of a point. Gives its value, cut to six places, unless that is too large, and its length.
    pub fn read_decimal(text: &[u8]) -> Option<(Option<Number>, usize)> {
        let digits_of = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let signed = text.trim_ascii_start();
        let unsigned = literal::without_sign(signed);
        let (whole, rest) = unsigned.split_at(digits_of(unsigned));
        let rest = rest.strip_prefix(b".").filter(|rest| digits_of(rest) > 0)?;
        let (fraction, rest) = rest.split_at(digits_of(rest));
        let places = fraction.iter().chain(std::iter::repeat(&b'0')).take(Number::PLACES);
        let size = whole
            .iter()
            .chain(places)
            .try_fold(0i64, |size, digit| size.checked_mul(10)?.checked_add((digit - b'0').into()));
        let value = size.map(|size| Number::Decimal(if signed[0] == b'-' { -size } else { size }));
        Some((value, text.len() - rest.len()))
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(value: i64) -> Number {
        Number::Integer(value)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        self.millionths().cmp(&other.millionths())
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Number) -> bool {
        self.millionths() == other.millionths()
    }
}

impl Eq for Number {}

impl PartialEq<i64> for Number {
    #[inline]
    fn eq(&self, other: &i64) -> bool {
        *self == Number::Integer(*other)
    }
}

/// A decimal has as many places as it needs, and at least one. A precision rounds it to that many.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Number::Decimal(millionths) = *self else { return write!(f, "{}", self.whole_part()) };
        let size = millionths.unsigned_abs();
        let step = |places: usize| 10u64.pow(Number::PLACES.saturating_sub(places) as u32);
        let needed = (1..).find(|&places| size % step(places) == 0);
        let places = f.precision().or(needed).unwrap_or(Number::PLACES).max(1);
        let size = (size + step(places) / 2) / step(places) * step(places);
        let sign = if millionths < 0 && size > 0 { "-" } else { "" };
        let fraction = format!("{:06}", size % step(0));
        write!(f, "{sign}{}.{fraction:0<places$.places$}", size / step(0))
    }
}

/// Reads what `Display` writes.
impl std::str::FromStr for Number {
    type Err = ();

    fn from_str(text: &str) -> Result<Number, ()> {
        let integer = || Some(literal::signed(text.as_bytes())).map(|it| (Some(it.0.into()), it.1));
        match Number::read_decimal(text.as_bytes()).or_else(integer) {
            Some((Some(number), length)) if length == text.len() && length > 0 => Ok(number),
            _ => Err(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_they_are_read() {
        for text in ["7.2", "-0.05", "11.0", "0.000001", "-12", "9223372036854.775807"] {
            assert_eq!(text.parse::<Number>().unwrap().to_string(), text);
        }
        assert!(
            ["", "7.", "7.2x", "9223372036855.0"]
                .iter()
                .all(|text| text.parse::<Number>().is_err())
        );
    }

    #[test]
    fn a_precision_rounds_halves_away_from_zero() {
        let number = |text: &str| text.parse::<Number>().unwrap();
        let shown = format!("{:.1} {:.1} {:.8}", number("-9.95"), number("-0.04"), number("7.2"));
        assert_eq!(shown, "-10.0 0.0 7.20000000");
    }
}
