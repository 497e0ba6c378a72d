//! The rating: `%r` and `R`.

use super::directive::Value;
use super::{Evaluated, Evaluator};
use crate::lang::Expr;
use crate::lang::field::Scale;

/// Raw ratings above `from`, up to `to`, are spread over `span` values from `start`.
struct Decade {
    from: i64,
    to: i64,
    start: i64,
    span: i64,
}

const DECADES: [Decade; 5] = [
    Decade { from: 90_000, to: 99_999, start: 90_000, span: 4999 },
    Decade { from: 99_999, to: 999_999, start: 95_000, span: 2499 },
    Decade { from: 999_999, to: 9_999_999, start: 97_500, span: 1249 },
    Decade { from: 9_999_999, to: 99_999_999, start: 98_750, span: 624 },
    Decade { from: 99_999_999, to: i32::MAX as i64, start: 99_375, span: 624 },
];

/// Brings a raw rating into five digits. Quirk: one beyond 32 bits comes out above 99999.
fn squeeze(raw: i64) -> i64 {
    match DECADES.iter().rfind(|decade| raw > decade.from) {
        None => raw.max(0),
        Some(&Decade { from, to, start, span }) => {
            start + (i128::from(span) * i128::from(raw - from) / i128::from(to - from)) as i64
        }
    }
}

impl Evaluator<'_> {
    /// The rating by `expression`, or else by that of `-R`.
    pub(super) fn rating(&mut self, expression: Option<&Expr>, scale: Scale) -> Evaluated<i64> {
        let (outer, context) =
            (std::mem::replace(&mut self.raw, scale == Scale::Raw), self.context);
        let value =
            self.call(|inner| inner.value(expression.unwrap_or(&context.rating)))?.whole_part();
        Ok(if std::mem::replace(&mut self.raw, outer) { value } else { squeeze(value) })
    }

    pub(super) fn scaled_rating(
        &mut self,
        scale: Scale,
        expression: Option<&Expr>,
    ) -> Evaluated<Value> {
        let rating = self.rating(expression, scale)?;
        Ok(match scale {
            Scale::Tenths => self.text(format!("{}.{}", rating / 10_000, rating / 1000 % 10)),
            Scale::Squeezed | Scale::Raw => Value::Number(rating),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::squeeze;

    #[test]
    fn ratings_are_squeezed_by_decades() {
        let raw = [-5, 89_999, 90_144, 99_999, 100_000, 200_000, i32::MAX.into()];
        assert_eq!(raw.map(squeeze), [0, 89_999, 90_071, 94_999, 95_000, 95_277, 99_999]);
    }
}
