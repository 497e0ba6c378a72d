//! Solving a puzzle: one propagation, the guesses where that stalls, and the checks that follow.

use super::board::grid_of;
use super::outcome::Listener;
use super::solver::{Ending, Mode, Solver};
use super::tree::Tree;
use super::uniqueness::Uniqueness;
use super::{
    Board, Counters, EventKind, GroupFigures, Observer, Opening, Order, Outcome, Record, Settings,
};
use crate::grid::Puzzle;
use crate::lang::Counter;
use crate::solver::brute;

/// The counters and log of the searches so far, which an operand of `-Q` or `-Z` goes on from.
#[derive(Clone, Debug, Default)]
pub struct Carry {
    pub counters: Counters,
    pub figures: GroupFigures,
    pub log: Vec<Record>,
    /// The depth that it starts at.
    pub depth: u32,
}

/// What a search goes on from.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// The puzzle as it is given.
    Fresh,
    /// Its first iterations, which have been made already.
    Opening(&'a Opening),
    /// For an operand of `-Q` or `-Z`: the puzzle, and the counts of the searches so far.
    Operand(&'a Carry),
}

pub fn solve<O: Observer>(
    puzzle: &Puzzle,
    order: &Order,
    settings: &Settings,
    observer: &mut O,
) -> Outcome {
    solve_from(Start::Fresh, puzzle, order, settings, observer)
}

pub fn solve_from<O: Observer>(
    start: Start<'_>,
    puzzle: &Puzzle,
    order: &Order,
    settings: &Settings,
    observer: &mut O,
) -> Outcome {
    let search = if O::TRACES { search_traced } else { search_untraced };
    search(Task { puzzle, order, settings, start }, observer)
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
    start: Start<'a>,
}

fn search_traced(task: Task<'_>, listener: &mut dyn Listener) -> Outcome {
    search::<true>(task, listener, Uniqueness::Unknown)
}

fn search_untraced(task: Task<'_>, listener: &mut dyn Listener) -> Outcome {
    if let Start::Opening(opening) = task.start
        && opening.is_solved()
    {
        let mut outcome = Outcome::solved(grid_of(opening.own_sets()));
        opening.count(task.order, &mut outcome.counters);
        // There is nothing left to break off.
        let _ = outcome.solution.map(|grid| listener.solution(&grid, &outcome.counters));
        return outcome;
    }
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
    let Task { puzzle, order, settings, start } = task;
    let (board, start) = match start {
        Start::Opening(opening) => opening
            .board()
            .map_or_else(|| (Board::new(puzzle), Start::Fresh), |board| (board, start)),
        _ => (Board::new(puzzle), start),
    };
    let mut solver = Solver::<TRACED>::new(board, order, settings, listener);
    solver.uniqueness = uniqueness;
    if settings.exemplar {
        solver.board.free_all();
    }
    match start {
        Start::Fresh => solver.emit_at(1, || EventKind::Start),
        Start::Opening(opening) => {
            opening.count(order, &mut solver.counters);
            solver.in_opening = opening.has_only_singles();
        }
        Start::Operand(carry) => solver.resume(carry),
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
    if in_doubt && solver.counters.get(Counter::LUCK) > 0 && brute::count(puzzle, 2) > 1 {
        tree.solutions = 2;
    }
    if let Some(graphs) = solver.graphs.take() {
        graphs.recycle();
    }
    tree.outcome(&mut solver, ending, matches!(start, Start::Operand(_)))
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
        self.probed = self.counters.get(Counter::PROBE_COMMITS) > 0;
        self.in_opening =
            b"BTHWXYKOZPQ".iter().all(|&letter| self.counters.get(Counter::of(letter)) == 0);
    }
}
