//! Which solver answers, and whether one puzzle must wait for the one before it.

use super::assignments;
use crate::lang::Needs;
use crate::run::plan::{Hook, Plan};
use crate::solver::gsf::Settings;

impl Plan {
    /// Whether the engine must run even if the verdict is known and no counter is read.
    pub fn watches_search(&self) -> bool {
        self.is_traced() || self.method.settings.all || is_steered(&self.method.settings)
    }

    /// Settles how puzzles are solved, now that all that will be asked of them is known.
    pub fn choose_route(&mut self) {
        let (settings, rating) = (&self.method.settings, self.context.rating.needs);
        let needs_counters = |needs: Needs| needs.given_rating(rating).has(Needs::COUNTERS);
        let all_needs = self.needs | self.final_needs;
        let may_spare_search = !needs_counters(self.needs)
            || settings.unique
            || self.filter.as_ref().is_some_and(|filter| !needs_counters(filter.needs));
        let search_shows = self.is_traced()
            || needs_counters(self.final_needs)
            || all_needs.counts(b"n")
            || (all_needs.counts(b"m") && settings.unique && !settings.all)
            || (all_needs.has(Needs::TIMES) && needs_counters(self.needs))
            || self.union
            || is_steered(settings);
        self.passes.verdict_first = self.passes.are_plain() && may_spare_search && !search_shows;

        let before = self.hook(Hook::Before).map_or(Needs::NOTHING, |format| format.needs);
        let reads_old_variables = (before.given_rating(rating) | self.final_needs).variables > 0
            || ((settings.all || is_steered(settings) || self.hints > 0)
                && self.needs.variables > 0);
        let assigned = self.passes.passes.iter().flat_map(|pass| &pass.assignments);
        self.passes.carry_state = reads_old_variables
            || self.passes.needs.given_rating(rating).has(Needs::LEDGER)
            || assignments::read_before_set(assigned, rating);
    }
}

/// Whether an option stops the search early, leaves out moves, or lists the grid on the way.
fn is_steered(settings: &Settings) -> bool {
    settings.stop_before_guessing
        || settings.stop_at_move
        || settings.stop_at_placement
        || settings.listed_depth.is_some()
        || settings.listed_steps.is_some()
        || !settings.skipped_steps.is_empty()
}
