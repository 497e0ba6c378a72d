//! Which solver answers, and whether one puzzle must wait for the one before it.

use super::{Hook, Hooks, Passes};
use crate::lang::{Assignment, Count, Expr, Needs};
use crate::solver::gsf::Settings;

/// The cheapest way to solve puzzles that gives all that is asked of them. Every route prints the
/// same bytes, so a wrong choice towards the engine costs only time.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// The fast solver gives the verdict, and the engine runs only if its counters are read.
    pub verdict_first: bool,
    /// The engine prints or stops on its way, so it must run even where the verdict is known.
    pub search_is_visible: bool,
    /// A puzzle's result can depend on the puzzles before it.
    pub carries_state: bool,
}

/// The parts of a plan that the route depends on. All needs include those of the rating.
pub struct Demands<'a> {
    pub settings: &'a Settings,
    pub passes: &'a Passes,
    pub hooks: &'a Hooks,
    pub filter: Option<&'a Expr>,
    pub rating: Needs,
    /// What is needed for each puzzle, and for the final format.
    pub needs: Needs,
    pub final_needs: Needs,
    /// The union of the solutions is listed.
    pub union: bool,
    /// Grids are listed before the search is over (`-h`).
    pub lists_early: bool,
}

impl Route {
    pub fn choose(demands: &Demands) -> Route {
        let settings = demands.settings;
        Route {
            verdict_first: demands.passes.are_plain()
                && demands.verdict_spares_work()
                && !demands.shows_search(),
            search_is_visible: settings.is_traced() || settings.all || settings.is_steered(),
            carries_state: demands.carries_state(),
        }
    }
}

impl Demands<'_> {
    fn verdict_spares_work(&self) -> bool {
        let needs_counters = |needs: Needs| needs.given_rating(self.rating).has(Needs::COUNTERS);
        // The engine never runs.
        !needs_counters(self.needs)
            // It need not search on for a second solution.
            || self.settings.unique
            // It runs only on what passes the filter.
            || self.filter.is_some_and(|filter| !needs_counters(filter.needs))
    }

    /// Whether the output tells of a search that the engine would make only on demand, or not whole.
    fn shows_search(&self) -> bool {
        let (settings, all_needs) = (self.settings, self.needs | self.final_needs);
        settings.is_traced()
            || settings.is_steered()
            // The totals run to the end of the search for a second solution.
            || self.final_needs.has(Needs::COUNTERS)
            // The guesses of all puzzles are counted, listed or not.
            || all_needs.counts(&[Count::Guesses])
            // The engine may count more than two solutions before it stops.
            || (all_needs.counts(&[Count::Solutions]) && settings.unique && !settings.all)
            // The time of a search must include the engine's.
            || (all_needs.has(Needs::TIMES) && self.needs.has(Needs::COUNTERS))
            // The union is of the solutions that the engine meets.
            || self.union
    }

    fn carries_state(&self) -> bool {
        let before = self.hooks.needs(Hook::Before).given_rating(self.rating);
        let lists_in_search = self.settings.all || self.settings.is_steered() || self.lists_early;
        let assignments = self.passes.passes.iter().flat_map(|pass| &pass.assignments);
        // These formats see the variables as an earlier puzzle left them.
        (before | self.final_needs).variables > 0
            || (lists_in_search && self.needs.variables > 0)
            // So does an assignment that reads a variable which is set after it.
            || Assignment::any_reads_before_set(assignments, self.rating)
            // An expression that steers the search reads the state of the run.
            || self.passes.needs.given_rating(self.rating).has(Needs::STATE)
    }
}
