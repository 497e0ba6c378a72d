//! X, Y and K: chains of inferences on one digit, and the trials that feed them.

mod best;
mod compact;
mod explained;
mod rules;
mod trial;

pub(super) use compact::GraphCache;
pub(super) use trial::Trials;

use super::solver::Solver;
use super::{Board, Counters, EventKind, Optimal, Settings};
use crate::grid::Digits;
use best::{BestMove, Preference};
use rules::Conclusion;
use std::ops::ControlFlow;
use trial::Knot;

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
    let Some(mut graphs) = compact_graphs(solver) else {
        return explained::x_cycles(solver, Digits::ALL);
    };
    graphs.close();
    let digits = digits_to_measure(solver, &mut graphs);
    make_moves(solver, graphs);
    if !digits.is_empty() {
        explained::x_cycles(solver, digits);
    }
}

pub(super) fn y_cycles<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) {
    let stage = solver.findings.graphs;
    if stage == Stage::Absent {
        solver.findings.graphs = Stage::Built;
    }
    let Some(mut graphs) = compact_graphs(solver) else {
        return explained::y_cycles(solver, stage);
    };
    if !solver.is_unique() {
        return solver.graphs = Some(graphs);
    }
    let trials = Trials::run(solver);
    let mut edges = trials.edges();
    if solver.settings.tests(Settings::NO_ARROWS) {
        edges.retain(|edge| edge.two_way);
    }
    graphs.close_with(&edges, stage == Stage::Closed);
    let digits = digits_to_measure(solver, &mut graphs);
    if !digits.is_empty() {
        solver.graphs = Some(graphs);
        return explained::y_cycles_of(solver, stage, digits, &edges, trials.is_empty());
    }
    note_trials(solver, trials.is_empty());
    solver.findings.trials = solver.entry().inner.is_none().then_some(trials);
    make_moves(solver, graphs);
}

/// Under `-O` cycles must be measured, which takes the explained graphs. This spares them the
/// digits that have no move, and uses up the conclusions.
fn digits_to_measure<const TRACED: bool>(
    solver: &Solver<'_, TRACED>,
    graphs: &mut GraphCache,
) -> Digits {
    if solver.optimal() == Optimal::Off {
        return Digits::NONE;
    }
    let moves = graphs.take_conclusions().filter(|&conclusion| !is_void(&solver.board, conclusion));
    moves.map(|conclusion| conclusion.digit).collect()
}

/// Borrows the solver's compact graphs, brought up to date, unless only the explained will do.
fn compact_graphs<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) -> Option<Box<GraphCache>> {
    let settings = solver.settings;
    if solver.verbosity() >= 2 || settings.tests(Settings::DERIVED_ARROWS) {
        return None;
    }
    let mut graphs = solver.graphs.take().unwrap_or_else(GraphCache::new);
    graphs.update(
        solver.findings.table(&solver.board),
        !settings.tests(Settings::NO_GROUPED_LINKS),
    )?;
    Some(graphs)
}

/// Makes the moves that the graphs have proved, and gives the graphs back to the solver.
fn make_moves<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, mut graphs: Box<GraphCache>) {
    for conclusion in graphs.take_conclusions() {
        if !is_void(&solver.board, conclusion) && make_move(solver, conclusion).is_break() {
            break;
        }
    }
    solver.graphs = Some(graphs);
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
    // The trials of Y still hold if no entry has made a move since.
    let is_same = solver.moves.pending.is_empty() && solver.entry().inner.is_none();
    let shared = solver.findings.trials.take().filter(|_| is_same);
    let trials = shared.unwrap_or_else(|| Trials::run(solver));
    note_trials(solver, trials.is_empty());
    let mut knots = trials.knots(&solver.board);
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
        solver.moves.size = Counters::index_of_size(size);
        solver.keep(cell, digit.into());
        if solver.flags().single_move {
            return;
        }
    }
}

fn best_knot<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, knots: &[Knot]) -> Option<Knot> {
    let mut best = BestMove::new(Preference::NarrowerOfSameSize);
    for &knot in knots {
        let (cell, digit) = knot.candidate;
        best.consider(solver, Conclusion { cell, digit, places: true }, knot.size, knot);
    }
    best.chosen()
}
