//! Solving a puzzle: propagation, and guessing where that stalls.

use super::lookahead::Round;
use super::outcome::Listener;
use super::solver::{Ending, Mode, Solver};
use super::uniqueness::Uniqueness;
use super::{Board, Counters, EventKind, GroupFigures, Observer, Order, Outcome, Record};
use super::{Settings, Status};
use crate::brute;
use crate::grid::{Cell, Digit, Grid, Puzzle};

/// Why a search ends early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// It has all the solutions that are wanted.
    Satisfied,
    /// `-E` or `-kiN` wants the grid as it is.
    Listed,
    /// `-Kp` or `-Kd` has stopped it.
    Stuck,
    /// An earlier probe has been here, and this is whether it solved the grid.
    Recalled(bool),
}

/// What an operand of `-Q` or `-Z` adds to.
#[derive(Clone, Debug, Default)]
pub struct Carry {
    pub counters: Counters,
    pub figures: GroupFigures,
    pub log: Vec<Record>,
    /// The depth that it starts at.
    pub depth: u32,
}

pub fn solve<O: Observer>(
    puzzle: &Puzzle,
    order: &Order,
    settings: &Settings,
    observer: &mut O,
) -> Outcome {
    let search = if O::TRACES { search_traced } else { search_untraced };
    search(Task { puzzle, order, settings, carry: None }, observer)
}

/// Applies an operand of `-Q` or `-Z`.
pub fn solve_operand<O: Observer>(
    puzzle: &Puzzle,
    order: &Order,
    settings: &Settings,
    carry: Carry,
    observer: &mut O,
) -> Outcome {
    let search = if O::TRACES { search_traced } else { search_untraced };
    search(Task { puzzle, order, settings, carry: Some(&carry) }, observer)
}

/// The own sets after one propagation, or `None` if it ends in a contradiction.
pub fn implied(puzzle: &Puzzle, order: &Order, settings: &Settings) -> Option<Puzzle> {
    let listener = &mut ();
    let mut solver = Solver::<false>::new(Board::new(puzzle), order, settings, listener);
    let ending = solver.propagate(order, Mode::Normal).ending;
    (ending != Ending::Dead).then(|| solver.board.puzzle())
}

#[derive(Clone, Copy)]
struct Task<'a> {
    puzzle: &'a Puzzle,
    order: &'a Order,
    settings: &'a Settings,
    carry: Option<&'a Carry>,
}

fn search_traced(task: Task<'_>, listener: &mut dyn Listener) -> Outcome {
    search::<true>(task, listener, Uniqueness::Unknown)
}

fn search_untraced(task: Task<'_>, listener: &mut dyn Listener) -> Outcome {
    // A wrong assumption means starting again, so nothing may have been listed by then.
    // P can solve a puzzle that is not unique.
    let may_assume = !task.puzzle.has_pencilmarks()
        && task.settings.listed_steps.is_none()
        && !task.order.has(b'P');
    let uniqueness =
        if may_assume { Uniqueness::Assumed { used: false } } else { Uniqueness::Unknown };
    search::<false>(task, listener, uniqueness)
}

fn search<const TRACED: bool>(
    task: Task<'_>,
    listener: &mut dyn Listener,
    uniqueness: Uniqueness,
) -> Outcome {
    let Task { puzzle, order, settings, carry } = task;
    let mut solver = Solver::<TRACED>::new(Board::new(puzzle), order, settings, listener);
    solver.uniqueness = uniqueness;
    if settings.exemplar {
        solver.board.free_all();
    }
    match carry {
        Some(carry) => solver.resume(carry),
        None => solver.emit_at(1, || EventKind::Start),
    }
    let mut ending = solver.propagate(order, Mode::Normal).ending;
    if ending != Ending::Solved && !solver.uniqueness.confirm(puzzle.clues()) {
        let uniqueness = std::mem::take(&mut solver.uniqueness);
        return search::<TRACED>(task, listener, uniqueness);
    }
    let mut tree = Tree::default();
    ending = tree.explore(&mut solver, ending);
    if settings.unique && settings.breadth_first && tree.solutions == 1 {
        // Looking ahead ends at its first solution, so it cannot tell whether that is unique.
        tree.solutions = brute::count(puzzle, if settings.solution_limit == 1 { 1 } else { 2 });
    }
    // P places the first solution that it meets, and if it meets two it mixes them.
    let failed = tree.solutions == 0 && (ending == Ending::Dead || order.guesses());
    let in_doubt = (failed || (settings.unique && settings.solution_limit != 1)) && !settings.all;
    if in_doubt && solver.counters.get(b'P', 3) > 0 && brute::count(puzzle, 2) > 1 {
        tree.solutions = 2;
    }
    tree.outcome(&mut solver, ending, carry.is_some())
}

impl<const TRACED: bool> Solver<'_, TRACED> {
    fn resume(&mut self, carry: &Carry) {
        Carry {
            counters: self.counters,
            figures: self.figures,
            log: self.log,
            depth: self.depth,
        } = carry.clone();
        let entries = self.credits.len().max(self.figures.credits.len());
        self.credits = std::mem::take(&mut self.figures.credits);
        self.credits.resize(entries, 0);
        self.probed = self.counters.get(b'D', 6) > 0;
        self.in_opening = b"BTHWXYKOZPQ".iter().all(|&letter| self.counters.get(letter, 0) == 0);
    }

    /// Counts a guess and traces it.
    pub(super) fn announce_guess(&mut self, cell: Cell, digit: Digit) {
        self.counters.bump(b'G', 0, 1);
        self.emit_at(1, || EventKind::Guess { cell, digit });
    }

    /// Fills in `I` and `G2`.
    fn complete_counters(&self, counters: &mut Counters, deepest: u32) {
        if self.settings.incremental {
            counters.set(b'I', 0, self.logged_batches);
        }
        if counters.get(b'G', 0) > 0 {
            counters.raise(b'G', 2, deepest);
        }
    }
}

/// What the tree of guesses has yielded so far.
#[derive(Default)]
struct Tree {
    solution: Option<Grid>,
    /// The counters at the first solution, if it took a guess.
    counters: Option<Box<Counters>>,
    solutions: u64,
    nodes: u64,
    deepest: u32,
}

impl Tree {
    /// Goes on from a propagation that has ended so. Returns how the work at this depth ends.
    fn explore<const TRACED: bool>(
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
            solver.counters.bump(b'G', 1, held_one.into());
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

    fn outcome<const TRACED: bool>(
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
            later.set(b'I', 0, counters.get(b'I', 0));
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
