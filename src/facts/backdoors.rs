//! The backdoors, and the budget that keeps a puzzle with many solutions from stalling a run.

use std::cell::{Cell, OnceCell};

use super::{Facts, Method, Status, Uniqueness, Work};
use crate::grid::Cells;
use crate::lang::Counter;
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, Backdoors, OverBudget};

#[derive(Clone, Default)]
pub(super) struct BackdoorMemo {
    found: OnceCell<Backdoors>,
    budget: Cell<Budget>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Budget {
    #[default]
    Unlimited,
    Limited,
    Spent,
}

impl Facts {
    /// Those of a solved puzzle that needed guesses or propositions.
    pub fn backdoors(&self) -> Option<&Backdoors> {
        let Method { order, backdoor_order, settings, .. } = self.method;
        if !self.is_solved() || !(self.used(b'G') || self.used(b'P')) {
            return None;
        }
        let (solution, orders) = (self.solution()?, [order, backdoor_order.as_ref()?]);
        let BackdoorMemo { found, budget } = &self.memos().backdoors;
        if found.get().is_none() && budget.get() != Budget::Spent {
            let work = (budget.get() == Budget::Limited).then_some(gsf::BACKDOOR_BUDGET);
            match gsf::backdoors(self.searched(), solution, orders, settings, work) {
                Ok(backdoors) => return Some(found.get_or_init(|| backdoors)),
                Err(OverBudget) => budget.set(Budget::Spent),
            }
        }
        found.get()
    }

    /// The cells that are in some backdoor.
    pub fn backdoor_cells(&self) -> Cells {
        let sets = self.backdoors().map_or(&[][..], |backdoors| &backdoors.sets);
        sets.iter().fold(Cells::NONE, |all, &set| all | set)
    }

    /// Whether the budget applies: the puzzle passes as valid, but has several solutions.
    #[inline]
    pub fn has_backdoor_budget(&self) -> bool {
        let (Method { backdoor_order, settings, .. }, Work::Search(outcome)) =
            (self.method, &self.work)
        else {
            return false;
        };
        let may_have_several = match outcome.get() {
            Some(outcome) => {
                outcome.nodes > 0
                    || settings.breadth_first
                    || outcome.counters.get(Counter::LUCK) > 0
            }
            // The fast solver's verdict has kept the solution, if that is the only one.
            None => self.solution.get().is_none(),
        };
        may_have_several
            && self.status == Status::Valid
            && backdoor_order.is_some()
            && !settings.unlimited_backdoors
            && brute::count(&self.puzzle, 2) > 1
    }

    /// Lets `read` ask for what it will, with a budget on the backdoors. If they exceed it, what
    /// `read` saw is void, and these become the facts that `-u` would have given.
    pub fn within_backdoor_budget(&mut self, read: impl FnOnce(&Facts)) -> Result<(), OverBudget> {
        self.memos().backdoors.budget.set(Budget::Limited);
        read(self);
        if self.memos().backdoors.budget.replace(Budget::Unlimited) != Budget::Spent {
            return Ok(());
        }
        let verdict = self.solution().map_or(Verdict::None, |&first| Verdict::Many(first));
        self.set_verdict(&verdict, Uniqueness::Required);
        (self.minimality, self.memos) = Default::default();
        Err(OverBudget)
    }
}
