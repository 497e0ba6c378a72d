//! What an emitter does with a puzzle, whatever its role: the filter, the listing and the hooks.

use super::Emitter;
use crate::eval::{Evaluated, OutputEvent, fault_record, field_names, push_blame};
use crate::facts::{Facts, Guide, Position, Status};
use crate::input::{Fault, Origin};
use crate::plan::{Hook, Listing};
use crate::render::{Datum, push_record};

/// What can be done with the facts of a puzzle.
#[derive(Clone, Copy)]
pub enum Op {
    /// Apply the filter, and add to the totals.
    Filter,
    /// List, whatever the filter says.
    List,
    FilterAndList,
    Hook(Hook),
}

/// What the filter made of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filtering {
    Passed,
    Rejected,
}

impl Filtering {
    #[inline]
    pub fn passed(self) -> bool {
        self == Filtering::Passed
    }
}

impl Emitter<'_> {
    /// A puzzle to which the filter is not applied has passed it.
    #[inline]
    pub(super) fn perform(&mut self, op: Op, facts: &Facts) -> Evaluated<Filtering> {
        match op {
            Op::Hook(hook) => self.run_hook(hook, facts)?,
            Op::Filter | Op::FilterAndList if !self.passes_filter(facts)? => {
                return Ok(Filtering::Rejected);
            }
            Op::Filter => {}
            Op::FilterAndList | Op::List => self.run_listing(facts)?,
        }
        Ok(Filtering::Passed)
    }

    fn run_hook(&mut self, hook: Hook, facts: &Facts) -> Evaluated {
        if self.notes_puzzle(hook) {
            self.note_last(Position { pair: None, ..facts.position.clone() });
        }
        if hook == Hook::After {
            self.state.pending_after = None;
        }
        let status = if hook.shows_no_puzzle() { Status::NoPuzzle } else { facts.status };
        self.plan
            .hook(hook)
            .map_or(Ok(()), |format| self.evaluator(facts).showing(status).list(format))
    }

    #[inline]
    fn passes_filter(&mut self, facts: &Facts) -> Evaluated<bool> {
        let plan = self.plan;
        if let Some(filter) = &plan.filter
            && self.evaluator(facts).value(filter)? == 0
        {
            return Ok(false);
        }
        if plan.hook(Hook::Final).is_some() {
            let totals = self.state.eval.counts.totals.get_or_insert_default();
            totals.count(facts, plan.final_needs);
        }
        Ok(true)
    }

    #[inline]
    fn run_listing(&mut self, facts: &Facts) -> Evaluated {
        let listing = &self.plan.listing;
        // Quirk: under `-f-` only puzzles with a solution count as listed.
        let has_no_solution = matches!(facts.status, Status::Stuck | Status::Contradiction);
        if !(has_no_solution && matches!(listing, Listing::Nothing)) {
            self.count_listing();
        }
        match &self.plan.hunt.best_listings {
            Some(ranking) => self.rank_listing(ranking, facts),
            None => self.render_listing(facts),
        }
    }

    #[inline]
    pub(super) fn render_listing(&mut self, facts: &Facts) -> Evaluated {
        let listing = &self.plan.listing;
        let pictures = &self.plan.pictures;
        if pictures.is_wanted() {
            pictures.events(facts, listing).into_iter().for_each(|event| self.output.push(event));
        }
        match listing {
            _ if pictures.postscript => Ok(()),
            Listing::Nothing => Ok(()),
            Listing::Format(format) => self.evaluator(facts).list(format),
            Listing::Table(table, _) | Listing::Summary(table, _) => {
                let record = self.evaluator(facts).record(table, facts.origin())?;
                self.put_record(&record, facts.origin());
                Ok(())
            }
            Listing::Walkthrough { guide, in_json } => {
                self.evaluator(facts).explain(guide, *in_json);
                Ok(())
            }
        }
    }

    /// Prints a record, or counts it for the summary.
    fn put_record(&mut self, record: &[Datum], origin: &Origin) {
        if let Listing::Table(table, dialect) = &self.plan.listing {
            push_record(*dialect, &field_names(table, origin), record, &mut self.output.text);
        } else {
            self.state.eval.counts.summary.get_or_insert_default().count(record);
        }
    }

    /// Gives a damaged puzzle its record in a table, and reports it.
    pub(super) fn report_fault(&mut self, fault: Fault) {
        if fault.is_puzzle {
            if let (Some(table), None) = (self.plan.listing.table(), &self.plan.filter) {
                self.count_listing();
                self.put_record(&fault_record(table, &fault), &fault.origin);
            }
            self.blame_clash(&fault);
            self.note_last(fault.origin.clone().into());
        }
        if !fault.unreported {
            self.output.push(OutputEvent::Fault(fault.to_string()));
        }
    }

    /// A wrong entry often shows as a digit twice in a unit, so `--steps` looks for it there too.
    fn blame_clash(&mut self, fault: &Fault) {
        if let Listing::Walkthrough { guide: Guide::Explainer { .. }, in_json } = self.plan.listing
            && let (Some(puzzle), None) = (&fault.clashing, &self.plan.filter)
            && !self.plan.pictures.postscript
        {
            push_blame(puzzle, &fault.origin, in_json, &mut self.output.text);
        }
    }

    #[inline]
    fn count_listing(&mut self) {
        let listed = &mut self.state.eval.counts.listed;
        *listed = listed.wrapping_add(1);
    }

    fn note_last(&mut self, position: Position) {
        **self.state.eval.counts.last.get_or_insert_default() = position;
    }

    /// Whether the puzzle is kept for the final format, which speaks of the last one that was
    /// begun or finished.
    #[inline]
    pub(super) fn notes_puzzle(&self, hook: Hook) -> bool {
        matches!(hook, Hook::Before | Hook::After) && self.plan.hook(Hook::Final).is_some()
    }
}
