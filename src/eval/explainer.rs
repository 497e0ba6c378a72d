//! Sudoku Explainer's ratings, in expressions and tables.

use super::Evaluator;
use crate::facts::Status;
use crate::lang::Rating;
use crate::render::Datum;
use crate::solver::explainer::Rater;
use crate::support::number::Number;

impl Evaluator<'_> {
    /// Asks Explainer. A puzzle without exactly one solution has no answer, and fails the run.
    pub(super) fn ask_explainer<T>(&mut self, ask: impl FnOnce(&mut Rater) -> T) -> Option<T> {
        let answer = self.facts.explainer(ask);
        self.state.counts.failed |= answer.is_none() && self.status != Status::NoPuzzle;
        answer
    }

    /// A rating that is missing is 0.0, as `serate` has it.
    pub(super) fn explainer_value(&mut self, rating: Rating) -> Number {
        let none = Number::from_tenths(0);
        if rating == Rating::All {
            let ratings = self.ask_explainer(all_three).unwrap_or([none; 3]);
            self.function_text = Some(joined(ratings));
        }
        let none = if matches!(rating, Rating::Pearl | Rating::Diamond) { 0.into() } else { none };
        self.ask_explainer(|rater| value_of(rater, rating)).unwrap_or(none)
    }

    pub(super) fn explainer_datum(&mut self, rating: Rating) -> Datum<'static> {
        let datum = |rater: &mut Rater| match rating {
            Rating::All => Datum::Text(joined(all_three(rater)).into()),
            _ => Datum::Decimal(value_of(rater, rating)),
        };
        self.ask_explainer(datum).unwrap_or(Datum::Absent)
    }
}

fn value_of(rater: &mut Rater, rating: Rating) -> Number {
    match rating {
        Rating::Er | Rating::All => Number::from_tenths(rater.er()),
        Rating::Ep => Number::from_tenths(rater.ep()),
        Rating::Ed => Number::from_tenths(rater.ed()),
        Rating::Pearl => i64::from(rater.is_pearl()).into(),
        Rating::Diamond => i64::from(rater.is_diamond()).into(),
    }
}

fn all_three(rater: &mut Rater) -> [Number; 3] {
    [Rating::Er, Rating::Ep, Rating::Ed].map(|rating| value_of(rater, rating))
}

fn joined([er, ep, ed]: [Number; 3]) -> Vec<u8> {
    format!("{er}/{ep}/{ed}").into()
}
