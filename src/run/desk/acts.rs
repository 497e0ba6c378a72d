//! What a desk does with a puzzle, whatever its role: the filter, the listing and the hooks.

use super::Desk;
use crate::eval::{Aside, Evaluated};
use crate::facts::{Facts, Status};
use crate::grid::Grid;
use crate::run::plan::{Hook, Listing};

/// What can be done with the facts of a puzzle.
#[derive(Clone, Copy)]
pub enum Act {
    /// Apply the filter, and add to the totals.
    Admit,
    /// List, whatever the filter says.
    Show,
    /// Both, the second if the filter lets it.
    List,
    Hook(Hook),
}

impl Desk<'_> {
    /// Says whether the puzzle passed the filter, if that was applied.
    #[inline]
    pub(super) fn perform(&mut self, act: Act, facts: &Facts) -> Evaluated<bool> {
        match act {
            Act::Hook(hook) => self.run_hook(hook, facts)?,
            Act::Admit | Act::List if !self.passes_filter(facts)? => return Ok(false),
            Act::Admit => {}
            Act::List | Act::Show => self.run_listing(facts)?,
        }
        Ok(true)
    }

    fn run_hook(&mut self, hook: Hook, facts: &Facts) -> Evaluated {
        if self.notes_puzzle(hook) {
            match &mut self.books.ledger.tally.last {
                Some(last) => last.take_place_of(facts),
                none => *none = Some(Box::new(facts.showing(Grid::EMPTY.into()))),
            }
        }
        if hook == Hook::After {
            self.books.owed = None;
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
            let totals = self.books.ledger.tally.totals.get_or_insert_default();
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
            let tally = &mut self.books.ledger.tally;
            tally.listed = tally.listed.wrapping_add(1);
        }
        let pictures = &self.plan.pictures;
        if pictures.is_wanted() {
            self.output.push(Aside::Picture(pictures.picture(facts).into()));
        }
        match listing {
            _ if pictures.postscript => Ok(()),
            Listing::Nothing => Ok(()),
            Listing::Format(format) => self.evaluator(facts).list(format),
            Listing::Table(table) => self.evaluator(facts).record(table),
            Listing::Explanation(order) => {
                self.evaluator(facts).explain(order);
                Ok(())
            }
        }
    }

    /// Whether the puzzle is kept for the final format, which speaks of the last one that was
    /// begun or finished.
    #[inline]
    pub(super) fn notes_puzzle(&self, hook: Hook) -> bool {
        matches!(hook, Hook::Before | Hook::After) && self.plan.hook(Hook::Final).is_some()
    }
}
