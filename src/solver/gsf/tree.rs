//! The tree of guesses, walked depth first, and the outcome that it leaves.

use super::lookahead::Round;
use super::solver::{Ending, Halt, Mode, Solver};
use super::{Counters, EventKind, Outcome, Status};
use crate::grid::{Cell, Digit, Grid};
use crate::lang::Counter;

/// What the tree of guesses has yielded so far.
#[derive(Default)]
pub(super) struct Tree {
    solution: Option<Grid>,
    /// The counters at the first solution, if it took a guess.
    counters: Option<Box<Counters>>,
    pub solutions: u64,
    nodes: u64,
    deepest: u32,
}

impl Tree {
    /// Goes on from a propagation that has ended so. Returns how the work at this depth ends.
    pub fn explore<const TRACED: bool>(
        &mut self,
        solver: &mut Solver<'_, TRACED>,
        mut ending: Ending,
    ) -> Ending {
        let (order, settings) = (solver.main, solver.settings);
        self.deepest = self.deepest.max(solver.depth);
        while ending != Ending::Dead && solver.halt.is_none() {
            if settings.listed_depth == Some(solver.depth) {
                solver.listener.snapshot(&solver.board.puzzle(), &solver.counters);
            }
            if settings.stop_before_guessing {
                solver.halt = Some(Halt::Listed);
            } else if ending == Ending::Solved {
                self.take_solution(solver);
            } else if !order.guesses() {
                solver.report_failure(EventKind::Stuck);
            } else {
                let guess_cell = solver.propagation.guess_cell;
                match if settings.breadth_first { solver.look_ahead() } else { Round::Idle } {
                    Round::Idle => self.branch(solver, guess_cell),
                    Round::Solved => self.take_solution(solver),
                    Round::Dead => return Ending::Dead,
                    Round::Changed => {
                        ending = solver.propagate(order, Mode::Normal).ending;
                        continue;
                    }
                }
            }
            break;
        }
        ending
    }

    fn branch<const TRACED: bool>(&mut self, solver: &mut Solver<'_, TRACED>, cell: Option<Cell>) {
        let (parent, all) = (solver.board.clone(), solver.settings.all);
        let first_open = || parent.unsolved().iter().find(|&cell| parent.live(cell).len() > 1);
        let Some(cell) = (if all { first_open().or(cell) } else { cell }) else { return };
        let at_entry = self.solutions;
        solver.depth += 1;
        for digit in parent.live(cell) {
            self.nodes += 1;
            solver.announce_guess(cell, digit);
            solver.board.clone_from(&parent);
            solver.board.place(cell, digit);
            let before = self.solutions;
            let ending = solver.propagate(solver.main, Mode::Normal).ending;
            self.explore(solver, ending);
            let held_one =
                if all { ending == Ending::Solved } else { self.solutions == before + 1 };
            solver.counters.bump(Counter::GOOD_GUESSES, held_one.into());
            // Quirk: under `-u` each guess cell goes on to a second solution of its own.
            if solver.halt.is_some() || (!all && self.solutions >= at_entry + 2) {
                break;
            }
        }
        solver.depth -= 1;
    }

    fn take_solution<const TRACED: bool>(&mut self, solver: &mut Solver<'_, TRACED>) {
        let (settings, grid) = (solver.settings, solver.board.grid());
        self.solutions += 1;
        if self.solutions == 1 {
            self.solution = Some(grid);
            if self.nodes > 0 {
                let counters = self.counters.insert(Box::new(solver.counters.clone()));
                solver.complete_counters(counters, self.deepest);
            }
        }
        let refused = solver.listener.solution(&grid, &solver.counters).is_break();
        let wants_more = (settings.unique || settings.all) && !settings.breadth_first;
        if refused || !wants_more || self.solutions == settings.solution_limit {
            solver.halt = Some(Halt::Satisfied);
        }
    }

    pub fn outcome<const TRACED: bool>(
        self,
        solver: &mut Solver<'_, TRACED>,
        ending: Ending,
        is_operand: bool,
    ) -> Outcome {
        let is_listed = solver.halt == Some(Halt::Listed);
        let status = match self.solutions {
            0 if is_listed => Status::Solved,
            0 if ending == Ending::Dead => Status::Invalid,
            0 => Status::NoSolution,
            1 => Status::Solved,
            _ => Status::Multiple,
        };
        let mut counters = solver.counters.clone();
        solver.complete_counters(&mut counters, self.deepest);
        let reports_first = status == Status::Solved && !solver.settings.all && !is_operand;
        let later_counters = self.counters.filter(|_| reports_first).map(|mut later| {
            std::mem::swap(&mut counters, &mut later);
            // Quirk: the totals add up the reported number of iterations.
            later.set(Counter::STEPS, counters.get(Counter::STEPS));
            later
        });
        solver.figures.credits = std::mem::take(&mut solver.credits);
        Outcome {
            status,
            solution: self.solution,
            counters,
            later_counters,
            log: std::mem::take(&mut solver.log),
            figures: std::mem::take(&mut solver.figures),
            nodes: self.nodes,
            solutions: self.solutions,
            stopped_at: is_listed.then(|| solver.board.puzzle()),
        }
    }
}

impl<const TRACED: bool> Solver<'_, TRACED> {
    /// Counts a guess and traces it.
    pub(super) fn announce_guess(&mut self, cell: Cell, digit: Digit) {
        self.counters.bump(Counter::GUESSES, 1);
        self.emit_at(1, || EventKind::Guess { cell, digit });
    }

    /// Fills in `I` and `G2`.
    fn complete_counters(&self, counters: &mut Counters, deepest: u32) {
        if self.settings.incremental {
            counters.set(Counter::STEPS, self.logged_batches);
        }
        if counters.get(Counter::GUESSES) > 0 {
            counters.raise(Counter::GUESS_DEPTH, deepest);
        }
    }
}
