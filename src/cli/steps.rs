//! The listings of `--steps` and `--explain`.

use super::UsageError;
use super::args::Args;
use crate::facts::Guide;
use crate::plan::Listing;
use crate::solver::gsf::{Flags, Order};

impl Args {
    /// The option that asks for a walkthrough, if one does.
    pub fn walkthrough_option(&self) -> Option<&'static str> {
        self.steps.map(|_| "--steps").or(self.explain.then_some("--explain"))
    }

    pub fn walkthrough_listing(&self) -> Result<Option<Listing>, UsageError> {
        let guide = match self.steps {
            Some(limit) => Guide::Explainer { limit },
            None if self.explain => {
                let flags = Flags { single_move: true, ..Flags::default() };
                let order = Order::parse(&self.orders.passes()[0].order, flags);
                Guide::Constraints(order.map_err(|error| UsageError::of("-q", error))?)
            }
            None => return Ok(None),
        };
        Ok(Some(Listing::Walkthrough { guide, in_json: self.dialect.is_some() }))
    }
}
