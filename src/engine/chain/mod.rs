//! X, Y and K: chains of inferences on one digit, and the trials that feed them.

mod best;
mod cycle;
mod explain;
mod graph;
mod rules;
mod trial;

use super::solver::Solver;
use super::{Board, Counters, EventKind, Optimal};
use crate::grid::Digits;
use best::{Contest, Rival};
use rules::{Conclusion, NO_ARROWS};
use std::ops::ControlFlow;
use trial::{Knot, Trials};

/// How far earlier entries of the iteration have taken the graphs. Y goes on from there.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Absent,
    Built,
    Closed,
}

pub(super) fn x_cycles<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) {
    if solver.findings.graphs != Stage::Absent {
        return;
    }
    solver.findings.graphs = Stage::Closed;
    let mut graphs = explain::build(solver, true);
    explain::conclude(solver, &mut graphs);
}

pub(super) fn y_cycles<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) {
    let stage = solver.findings.graphs;
    let mut graphs = explain::build(solver, stage == Stage::Absent);
    if !solver.is_unique() {
        if stage == Stage::Absent {
            solver.findings.graphs = Stage::Built;
        }
        return;
    }
    if stage == Stage::Closed {
        graphs.close(&mut |_, _, _| ControlFlow::Continue(()));
    }
    let trials = Trials::run(solver);
    note_trials(solver, trials.is_empty());
    let with_arrows = !solver.settings.tests(NO_ARROWS);
    graphs.add_trial_edges(&trials, with_arrows, &mut |edge| solver.emit_at(3, || edge));
    explain::conclude(solver, &mut graphs);
}

/// Quirk: trials restart the serial numbers, and later entries get a fresh table and graphs.
fn note_trials<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, none: bool) {
    if !none {
        solver.propagation.serial = 0;
        solver.findings.drop_table();
    }
}

/// Quirk: it is the own set that decides, so removing a digit that is no longer live is a move.
#[inline]
fn is_void(board: &Board, Conclusion { cell, digit, places }: Conclusion) -> bool {
    if places { board.own(cell) == digit.into() } else { !board.own(cell).contains(digit) }
}

/// Makes a move of X or Y, and tells whether to go on.
#[inline]
fn make_move<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    Conclusion { cell, digit, places }: Conclusion,
) -> ControlFlow<()> {
    solver.end_instance();
    solver.propagation.serial += 1;
    solver.moves.record(&mut solver.board, cell, Digits::from(digit), !places);
    if solver.flags().single_move { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

pub(super) fn knots<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) {
    if !solver.is_unique() {
        return;
    }
    let trials = Trials::run(solver);
    note_trials(solver, trials.is_empty());
    let mut knots = trials.knots();
    if solver.optimal() != Optimal::Off {
        knots = best_knot(solver, &knots).into_iter().collect();
    }
    for Knot { candidate: (cell, digit), size, witness } in knots {
        if !solver.board.live(cell).contains(digit) {
            continue;
        }
        solver.propagation.serial += 1;
        let serial = solver.propagation.serial;
        solver.emit_at(2, || EventKind::Knot { serial, digit, size, cell, witness });
        solver.counters.count_size(b'K', size);
        solver.credit(1);
        solver.moves.size = Counters::index_of_size(size) as u8;
        solver.keep(cell, digit.into());
        if solver.flags().single_move {
            return;
        }
    }
}

fn best_knot<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, knots: &[Knot]) -> Option<Knot> {
    let mut contest = Contest::new(Rival::NarrowerOfSameSize);
    for &knot in knots {
        let (cell, digit) = knot.candidate;
        contest.enter(solver, Conclusion { cell, digit, places: true }, knot.size, knot);
    }
    contest.winner()
}
