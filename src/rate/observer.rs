//! Follows the engine's search: lists its solutions and grids on the way, and writes its trace.

use std::ops::ControlFlow;

use super::{Reporter, Union};
use crate::eval::RunCounts;
use crate::facts::Facts;
use crate::grid::{Digits, Grid, Puzzle};
use crate::lang::Counter;
use crate::plan::Plan;
use crate::solver::gsf::{Counters, Event, Observer, Outcome, Settings};
use crate::support::flow::Flow;

/// Passes on to the reporter what one search meets.
pub struct SearchObserver<'a, R> {
    plan: &'a Plan,
    reporter: &'a mut R,
    facts: &'a Facts,
    lists_solutions: bool,
    flow: Flow,
    solutions: u64,
    /// The nodes that have been counted already.
    nodes: u64,
    union: Union,
}

impl<'a, R: Reporter> SearchObserver<'a, R> {
    pub fn new(plan: &'a Plan, reporter: &'a mut R, facts: &'a Facts, settings: &Settings) -> Self {
        SearchObserver {
            plan,
            reporter,
            facts,
            lists_solutions: settings.all,
            flow: Ok(()),
            solutions: 0,
            nodes: 0,
            union: [Digits::NONE; 81],
        }
    }

    /// Counts the rest of the search's nodes, and gives the union of its solutions under `-U`.
    pub fn finish(mut self, outcome: &Outcome) -> Flow<Option<Box<Union>>> {
        self.flow?;
        let nodes = outcome.nodes.saturating_sub(self.nodes);
        self.reporter.count(RunCounts { nodes, ..RunCounts::default() });
        outcome.solution.iter().for_each(|solution| self.unite(solution));
        Ok(self.plan.union.then(|| Box::new(self.union)))
    }

    fn unite(&mut self, solution: &Grid) {
        if self.plan.union {
            solution.filled().for_each(|(cell, digit)| self.union[cell.index()] |= digit.into());
        }
    }
}

impl<R: Reporter> Observer for SearchObserver<'_, R> {
    const TRACES: bool = false;

    fn solution(&mut self, solution: &Grid, counters: &Counters) -> ControlFlow<()> {
        self.unite(solution);
        if !self.lists_solutions {
            return ControlFlow::Continue(());
        }
        let (plan, nodes) = (self.plan, u64::from(counters.get(Counter::GUESSES)).max(self.nodes));
        self.reporter.count(RunCounts {
            solved: 1,
            nodes: nodes - self.nodes,
            ..RunCounts::default()
        });
        (self.solutions, self.nodes) = (self.solutions + 1, nodes);
        if !plan.union {
            let mut line = self.facts.in_progress((*solution).into(), counters);
            (line.solutions, line.givens) =
                (self.solutions, Some(self.facts.puzzle.clues().count()));
            self.flow = self.flow.and_then(|()| self.reporter.list(&line));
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
            .and_then(|()| self.reporter.list(&self.facts.in_progress(grid.clone(), counters)));
    }
}

/// An observer that also writes the trace.
pub struct Traced<'a, 'b, R>(pub &'a mut SearchObserver<'b, R>);

impl<R: Reporter> Observer for Traced<'_, '_, R> {
    const TRACES: bool = true;

    fn event(&mut self, event: Event<'_>) {
        self.0.flow = self.0.flow.and_then(|()| self.0.reporter.trace(event));
    }

    fn solution(&mut self, solution: &Grid, counters: &Counters) -> ControlFlow<()> {
        self.0.solution(solution, counters)
    }

    fn snapshot(&mut self, grid: &Puzzle, counters: &Counters) {
        self.0.snapshot(grid, counters);
    }
}
