//! Makes runs one at a time through the engine. This serves any inner order, and the trace.

use super::{Run, Runner, UNLIMITED, Verdict};
use crate::solver::gsf::Counters;
use crate::solver::gsf::advanced::Note;
use crate::solver::gsf::advanced::candidates::{Candidates, Node};
use crate::solver::gsf::order::Order;
use crate::solver::gsf::solver::{Ending, Mode, Solver};

pub struct PlainRunner<'s, 'a, const TRACED: bool> {
    pub solver: &'s mut Solver<'a, TRACED>,
    pub inner: &'a Order,
    pub limit: u16,
    pub candidates: &'s Candidates,
    /// The counters as they were before the first pass.
    before: Counters,
}

impl<'s, 'a, const TRACED: bool> PlainRunner<'s, 'a, TRACED> {
    pub fn new(
        solver: &'s mut Solver<'a, TRACED>,
        candidates: &'s Candidates,
        inner: &'a Order,
    ) -> Self {
        let before = solver.counters.clone();
        PlainRunner { solver, inner, limit: UNLIMITED, candidates, before }
    }

    fn announce(&mut self, node: Node) {
        if self.solver.verbosity() >= 3 {
            self.solver.note(Note::Proposition(self.candidates.get(node)));
        }
    }
}

impl<'a, const TRACED: bool> Runner for PlainRunner<'_, 'a, TRACED> {
    fn begin_pass(&mut self, limit: u16) {
        self.limit = limit;
        self.solver.counters.clone_from(&self.before);
    }

    fn announce_test(&mut self, first: Node) {
        self.solver.depth += 1;
        self.announce(first);
        self.solver.depth -= 1;
    }

    #[inline(never)]
    fn run(&mut self, first: Node, second: Option<Node>) -> Run {
        let (mut board, depth) = (self.solver.board.clone(), self.solver.depth);
        for node in std::iter::once(first).chain(second) {
            let candidate = self.candidates.get(node);
            board.place(candidate.cell, candidate.digit);
            self.solver.depth += 1;
        }
        self.announce(second.unwrap_or(first));
        let mode = Mode::Run { limit: self.limit.into() };
        let mut run = |solver: &mut Solver<'a, TRACED>| solver.aside(&mut board, self.inner, mode);
        let finish = match self.solver.verbosity() {
            1 | 2 => self.solver.muted(run),
            _ => run(self.solver),
        };
        self.solver.depth = depth;
        let verdict = match finish.ending {
            Ending::Solved => Verdict::True,
            Ending::Dead => Verdict::False,
            Ending::Stalled => Verdict::Open,
        };
        Run { verdict, length: finish.length as u16 }
    }
}
