//! What an emitter does for a hunt: it ranks listings, records finds, and minds the time.

use std::sync::OnceLock;
use std::time::Instant;

use super::{Deferred, Emitter, Role};
use crate::canon::ClassSet;
use crate::eval::{Evaluated, OutputEvent};
use crate::facts::Facts;
use crate::generate::offon::{Record, Score};
use crate::lang::Needs;
use crate::plan::Plan;
use crate::plan::hunt::Ranking;
use crate::run::best::Cutoff;
use crate::support::flow::Flow;

/// What all threads of a run read, and what the plan cannot hold as it comes about in the run.
pub struct Shared {
    /// The classes of `--known`, once they are loaded.
    pub known: OnceLock<ClassSet>,
    pub cutoff: Cutoff,
    deadline: Option<Instant>,
}

/// What an emitter has outside a session, as in a dry run: nothing is known, beaten or late.
pub(super) static UNSHARED: Shared =
    Shared { known: OnceLock::new(), cutoff: Cutoff::lowest(), deadline: None };

impl Shared {
    pub fn new(plan: &Plan) -> Shared {
        let deadline = plan.hunt.time.and_then(|time| Instant::now().checked_add(time));
        Shared { known: OnceLock::new(), cutoff: Cutoff::lowest(), deadline }
    }

    #[inline]
    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Emitter<'_> {
    /// Does `work`, which lists one find and gives its record. The ordered stage gets the listing
    /// and the record together, so that a run which stops cleanly has written both or neither.
    pub fn recorded(&mut self, work: impl FnOnce(&mut Self) -> (Flow, Option<Record>)) -> Flow {
        let (outbox, start) = (self.outbox.take(), self.deferred.len());
        let (flow, record) = work(self);
        self.outbox = outbox;
        match record {
            // It must come first, or `-n` would end the replay between the two.
            Some(record) if self.role == Role::Speculative => {
                self.deferred.insert(start, Deferred::Record(record));
            }
            Some(record) => record.write(&mut self.output.records),
            None => {}
        }
        self.post()?;
        flow.and_then(|()| self.within_limit())
    }

    /// Renders a listing for the sink to hold back, unless it is already known to lose. An error
    /// in it is held back too, so it makes no difference which listings are rendered.
    pub(super) fn rank_listing(&mut self, ranking: &Ranking, facts: &Facts) -> Evaluated {
        let score = Score::from(self.evaluator(facts).full_value(&ranking.by)?);
        let has_effects = self.plan.listing.needs().has(Needs::STATE);
        if !has_effects && !self.shared.cutoff.is_beaten_by(score) {
            return Ok(());
        }
        let earlier = std::mem::take(&mut self.output);
        if let Err(error) = self.render_listing(facts) {
            self.output.push(OutputEvent::Fatal(error.to_string(), error.exit_status()));
        }
        let listing = std::mem::replace(&mut self.output, earlier);
        self.output.push(OutputEvent::Ranked(score, Box::new(listing)));
        Ok(())
    }
}
