//! All that the rules of levels 1 to 4 make of one root, in any order.
//!
//! A closure only grows as the puzzle loses candidates, so it is kept from step to step, and does
//! only the work that their going makes.

use std::rc::Rc;

use super::graph::{Graph, HOUSES, HouseId};
use super::outlook::Outlook;
use super::patterns::Stall;
use super::position::Position;
use super::set::{Set, Table};
use super::sweep::Sweep;
use super::tally::Tally;
use crate::solver::explainer::chain::Rule;

#[derive(Clone)]
pub struct Closure<const W: usize> {
    /// The candidates that are neither true nor false.
    open: Set<W>,
    trues: Set<W>,
    has_failed: bool,
    tally: Tally,
    /// From level 2 up: what simple chains make false from each true candidate. Each is in the set
    /// of each that is in its own. Paths through candidates that have gone do no harm.
    reach: Option<Box<Table<Set<W>, W>>>,
}

impl<const W: usize> Closure<W> {
    /// The closure of no root. No rule may apply in `position`.
    pub fn new(position: &Position<W>, reach: Option<&Table<Set<W>, W>>) -> Self {
        let (open, tally, reach) = (position.alive, position.tally, reach.copied().map(Box::new));
        Closure { open, trues: Set::NONE, has_failed: false, tally, reach }
    }

    /// The candidates that are not false, unless there is a contradiction.
    #[inline(always)]
    pub fn possible(&self) -> Option<Set<W>> {
        (!self.has_failed).then_some(self.open | self.trues)
    }

    /// Makes `falses` false, with all that follows at `level`, which is at most 3.
    #[inline(always)]
    pub fn exclude(
        &mut self,
        graph: &Graph<W>,
        mut falses: Set<W>,
        level: u8,
        is_new: bool,
        small: &mut Vec<HouseId>,
    ) {
        small.clear();
        let mut has_changed = is_new;
        while !self.has_failed {
            self.has_failed = !(falses & self.trues).is_empty();
            falses &= self.open;
            if !falses.is_empty() {
                has_changed = true;
                falses = self.remove(graph, falses, small);
            } else if let Some(house) = small.pop() {
                falses = self.examine(graph, house);
            } else if level == 3 && std::mem::take(&mut has_changed) {
                falses = self.static_chains(graph);
            } else {
                return;
            }
        }
        self.reach = None;
    }

    /// Gives what the singles that arise make false. Lists the houses that get two or three members.
    #[inline(always)]
    fn remove(&mut self, graph: &Graph<W>, falses: Set<W>, small: &mut Vec<HouseId>) -> Set<W> {
        let mut next = Set::NONE;
        self.open -= falses;
        for id in falses.iter() {
            for house in graph.houses[id] {
                self.tally.remove(id, house);
                match self.tally.count(house) {
                    1 => {
                        let last = self.tally.last(house);
                        self.has_failed |= !self.open.contains(last);
                        self.open -= Set::of(last);
                        self.trues |= Set::of(last);
                        graph.houses[last].into_iter().for_each(|house| self.tally.close(house));
                        next |= graph.seen[last];
                    }
                    2 | 3 => small.push(house),
                    _ => {}
                }
            }
        }
        next
    }

    /// What the patterns at a small house remove, and the chains through it.
    #[inline(always)]
    fn examine(&mut self, graph: &Graph<W>, house: HouseId) -> Set<W> {
        let mut falses = Set::NONE;
        let count = self.tally.count(house);
        if count > 3 {
            return falses;
        }
        let stall = Stall { graph, working: self.open, tally: &self.tally };
        stall.visit(Rule::Locked, house, |pattern| falses |= pattern.removals);
        if count == 3 {
            return falses;
        }
        let Some(reach) = &mut self.reach else {
            stall.visit(Rule::HiddenPair, house, |pattern| falses |= pattern.removals);
            stall.visit(Rule::NakedPair, house, |pattern| falses |= pattern.removals);
            stall.visit(Rule::XWing, house, |pattern| falses |= pattern.removals);
            return falses;
        };
        // Pairs and X-wings are chains too. What makes one member false now makes the other true.
        let a = (graph.members(house) & self.open).first();
        let b = self.tally.other(house, a);
        let (from_a, from_b) = (reach[a] & self.open, reach[b] & self.open);
        from_a.iter().for_each(|id| reach[id] |= from_b);
        from_b.iter().for_each(|id| reach[id] |= from_a);
        falses | from_a & from_b
    }

    /// What is false whichever member of some house is true.
    #[inline(always)]
    fn static_chains(&self, graph: &Graph<W>) -> Set<W> {
        let Some(reach) = &self.reach else { return Set::NONE };
        let mut shared = [Set::ALL; HOUSES];
        for id in self.open.iter() {
            for house in graph.houses[id] {
                shared[usize::from(house)] &= reach[id];
            }
        }
        let mut falses = Set::NONE;
        for (house, &shared) in (0..).zip(&shared) {
            falses |=
                if (graph.members(house) & self.open).is_empty() { Set::NONE } else { shared };
        }
        falses
    }

    /// Goes on from level 3 to level 4, whose chains are those of level 0.
    #[inline(always)]
    pub fn exclude_by_trials(
        &mut self,
        graph: &Rc<Graph<W>>,
        sweep: &mut Sweep<W>,
        outlook: &mut Outlook<W>,
    ) {
        let mut is_fresh = true;
        while !self.has_failed {
            let position = Position::with_tally(graph, self.open, self.tally);
            if std::mem::take(&mut is_fresh) {
                sweep.restart(&position);
            }
            sweep.settle_fully(&position, outlook);
            let mut falses = outlook.doubtful;
            for (house, shared) in (0..).zip(outlook.shared(&position)) {
                falses |= if position.members(house).is_empty() { Set::NONE } else { shared };
            }
            if falses.is_empty() {
                return;
            }
            self.exclude(graph, falses, 1, false, &mut Vec::new());
        }
    }

    /// This closure without its chains, which level 4 has no need of.
    pub fn without_reach(&self) -> Self {
        Closure { reach: None, ..*self }
    }
}
