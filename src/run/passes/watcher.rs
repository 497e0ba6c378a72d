//! Follows the engine's search: lists its solutions and grids on the way, and writes its trace.

use std::ops::ControlFlow;

use crate::eval::Tally;
use crate::facts::Facts;
use crate::grid::{Digits, Grid, Puzzle};
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::solver::gsf::{Counters, Event, Observer, Outcome};

pub struct Watcher<'a, 'b> {
    desk: &'a mut Desk<'b>,
    facts: &'a Facts,
    /// `-a`
    lists_solutions: bool,
    flow: Flow,
    solutions: u64,
    /// The nodes that are in the tally already.
    nodes: u64,
    /// The digits that each cell has in the solutions so far.
    union: [Digits; 81],
}

impl<'a, 'b> Watcher<'a, 'b> {
    pub fn new(desk: &'a mut Desk<'b>, facts: &'a Facts, lists_solutions: bool) -> Watcher<'a, 'b> {
        Watcher {
            desk,
            facts,
            lists_solutions,
            flow: Ok(()),
            solutions: 0,
            nodes: 0,
            union: [Digits::NONE; 81],
        }
    }

    /// Counts the rest of the search's nodes, and gives the union of its solutions under `-U`.
    pub fn finish(mut self, outcome: &Outcome) -> Flow<Option<Box<[Digits; 81]>>> {
        self.flow?;
        let nodes = outcome.nodes.saturating_sub(self.nodes);
        self.desk.count(Tally { nodes, ..Tally::default() });
        outcome.solution.iter().for_each(|solution| self.unite(solution));
        Ok(self.desk.plan.union.then(|| Box::new(self.union)))
    }

    fn unite(&mut self, solution: &Grid) {
        if self.desk.plan.union {
            solution.filled().for_each(|(cell, digit)| self.union[cell.index()] |= digit.into());
        }
    }
}

impl Observer for Watcher<'_, '_> {
    const TRACES: bool = false;

    fn solution(&mut self, solution: &Grid, counters: &Counters) -> ControlFlow<()> {
        self.unite(solution);
        if !self.lists_solutions {
            return ControlFlow::Continue(());
        }
        let (plan, nodes) = (self.desk.plan, u64::from(counters.get(b'G', 0)).max(self.nodes));
        self.desk.count(Tally { solved: 1, nodes: nodes - self.nodes, ..Tally::default() });
        (self.solutions, self.nodes) = (self.solutions + 1, nodes);
        if !plan.union {
            let mut line = self.facts.in_progress((*solution).into(), counters);
            (line.solutions, line.givens) =
                (self.solutions, Some(self.facts.puzzle.clues().count()));
            self.flow = self.flow.and_then(|()| self.desk.show(&line));
        }
        let is_enough = !plan.union && plan.limit == Some(self.solutions);
        if is_enough || self.flow.is_err() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn snapshot(&mut self, grid: &Puzzle, counters: &Counters) {
        self.flow = self
            .flow
            .and_then(|()| self.desk.show(&self.facts.in_progress(grid.clone(), counters)));
    }
}

/// A watcher that also writes the trace.
pub struct Traced<'a, 'b, 'c>(pub &'a mut Watcher<'b, 'c>);

impl Observer for Traced<'_, '_, '_> {
    const TRACES: bool = true;

    fn event(&mut self, event: Event<'_>) {
        self.0.flow = self.0.flow.and_then(|()| self.0.desk.trace(event));
    }

    fn solution(&mut self, solution: &Grid, counters: &Counters) -> ControlFlow<()> {
        self.0.solution(solution, counters)
    }

    fn snapshot(&mut self, grid: &Puzzle, counters: &Counters) {
        self.0.snapshot(grid, counters);
    }
}
