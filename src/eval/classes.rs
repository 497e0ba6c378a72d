//! Denis Berthier's classes, in expressions and tables.

use super::arithmetic::whole;
use super::{EvalError, Evaluated, Evaluator};
use crate::lang::{Classification, Expr};
use crate::render::Datum;

impl Evaluator<'_> {
    pub(super) fn class(
        &mut self,
        classification: Classification,
        limit: Option<&Expr>,
    ) -> Evaluated<i64> {
        let limit = limit.map(|limit| self.class_limit(limit)).transpose()?;
        Ok(class_number(self.facts.class(classification, limit)))
    }

    fn class_limit(&mut self, limit: &Expr) -> Evaluated<u32> {
        let limit = self.value(limit)?;
        let in_range = whole(limit).ok().and_then(|limit| u16::try_from(limit).ok());
        in_range.map(u32::from).ok_or(EvalError::ClassLimit(limit))
    }
}

pub(super) fn class_number(value: Option<u32>) -> i64 {
    value.map_or(-1, i64::from)
}

pub(super) fn class_datum(value: Option<u32>) -> Datum<'static> {
    value.map_or(Datum::Absent, |value| Datum::Number(value.into()))
}
