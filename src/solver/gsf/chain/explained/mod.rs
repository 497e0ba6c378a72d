//! X and Y on the plain graphs, for when cycles must be measured or shown.

mod cycle;
mod graph;

use super::best::{BestMove, Preference};
use super::rules::{self, Conclusion};
use super::trial::{PlainTrials, TrialEdge};
use super::{Stage, is_void, make_move, note_trials};
use crate::grid::{Cell, Digit, Digits, Unit};
use crate::solver::gsf::places::{Table, by_digit, cells_at, count};
use crate::solver::gsf::solver::Solver;
use crate::solver::gsf::{Cycle, EventKind, Optimal, Settings};
use graph::{Graphs, Walk};
use std::ops::ControlFlow;

/// Only `digits` are looked at.
pub fn x_cycles<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, digits: Digits) {
    let mut graphs = build(solver, true, digits);
    conclude(solver, &mut graphs);
}

/// `stage` is how far earlier entries have taken the graphs.
pub fn y_cycles<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, stage: Stage) {
    let graphs = build(solver, stage == Stage::Absent, Digits::ALL);
    if solver.is_unique() {
        let trials = PlainTrials::run(solver);
        note_trials(solver, trials.is_empty());
        conclude_with(solver, graphs, stage, trials.edges(), Digits::ALL);
    }
}

/// The same where the compact graphs have shown that only `digits` have moves, from these `edges`.
pub fn y_cycles_of<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    stage: Stage,
    digits: Digits,
    edges: &[TrialEdge],
    no_trials: bool,
) {
    // The arrows of a digit can block edges of the next.
    let with_blockers = digits | Digits::from_bits(digits.bits() >> 1);
    let graphs = build(solver, stage == Stage::Absent, with_blockers);
    let edges = PlainTrials::rounds_of(solver, edges, digits);
    note_trials(solver, no_trials);
    conclude_with(solver, graphs, stage, edges, digits);
}

/// Adds the edges of the trials, each with its round, and makes the moves of `digits`.
fn conclude_with<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    mut graphs: Graphs,
    stage: Stage,
    edges: Vec<(TrialEdge, u32)>,
    digits: Digits,
) {
    if stage == Stage::Closed {
        graphs.close(&mut |_, _, _| ControlFlow::Continue(()));
    }
    for (edge @ TrialEdge { digit, from, to, two_way }, round) in edges {
        if (two_way || !solver.settings.tests(Settings::NO_ARROWS))
            && graphs.add_trial_edge(edge, round)
        {
            solver.emit_at(3, || EventKind::TrialEdge { digit, round, from, to, two_way });
        }
    }
    graphs.keep_only(digits);
    conclude(solver, &mut graphs);
}

/// Builds the graphs. They are traced unless an earlier entry has built them already.
fn build<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    is_first: bool,
    digits: Digits,
) -> Graphs {
    let table = *solver.findings.table(&solver.board);
    let mut graphs = Graphs::new(&table, digits, solver.settings.tests(Settings::DERIVED_ARROWS));
    if is_first && solver.verbosity() >= 6 {
        trace_pairs(solver, &table);
    }
    if !solver.settings.tests(Settings::NO_GROUPED_LINKS) {
        let level = if is_first { 4 } else { u32::MAX };
        graphs.add_grouped_links(&table, &mut |event| solver.emit_at(level, || event));
    }
    graphs
}

fn trace_pairs<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, table: &Table) {
    let mut listed: Vec<[Cell; 2]> = Vec::new();
    for (digit, places) in by_digit(table) {
        for unit in Unit::all().filter(|&unit| count(places.of(unit)) == 2) {
            let pair: Vec<Cell> = cells_at(unit, places.of(unit)).collect();
            let cells = [pair[0], pair[1]];
            let [one, other] = cells.map(|cell| solver.board.live(cell));
            if (one != other || one.len() > 2) && !listed.contains(&cells) {
                listed.push(cells);
                solver.emit(EventKind::Pair { digit, cells });
            }
        }
    }
}

/// Closes the graphs and makes the moves that they prove.
fn conclude<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, graphs: &mut Graphs) {
    let mut best = match solver.optimal() {
        Optimal::Off => None,
        Optimal::Size => Some(BestMove::new(Preference::SizeAlone)),
        Optimal::Steps => Some(BestMove::new(Preference::Narrower)),
    };
    graphs.close(&mut |graphs, digit, triangle| {
        let Some(rule) = rules::rule(triangle.links.map(|link| link.edge)) else {
            return ControlFlow::Continue(());
        };
        let cell = triangle.links[rule.corner].cell;
        let conclusion = Conclusion { cell, digit, places: rule.places };
        if is_void(&solver.board, conclusion) {
            return ControlFlow::Continue(());
        }
        // Quirk: sizes are counted only where they are needed, so `-v2` and `-O` raise ratings.
        let is_measured = best.is_some() || solver.verbosity() >= 2;
        let cycle = is_measured.then(|| count_cycle(solver, graphs, digit, triangle, rule.letter));
        if let (Some(best), Some(cycle)) = (&mut best, &cycle) {
            best.consider(solver, conclusion, cycle.size, (conclusion, cycle.clone()));
            return ControlFlow::Continue(());
        }
        make_traced_move(solver, conclusion, cycle)
    });
    if let Some((conclusion, cycle)) = best.and_then(BestMove::chosen) {
        let _ = make_traced_move(solver, conclusion, Some(cycle));
    }
}

fn make_traced_move<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    conclusion: Conclusion,
    cycle: Option<Cycle>,
) -> ControlFlow<()> {
    let flow = make_move(solver, conclusion);
    if let Some(cycle) = cycle {
        let cycle = Cycle { serial: solver.propagation.serial, ..cycle };
        solver.emit_at(2, || EventKind::Cycle(&cycle));
    }
    flow
}

fn count_cycle<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    graphs: &Graphs,
    digit: Digit,
    triangle: Walk,
    rule: u8,
) -> Cycle {
    let technique = solver.entry().technique;
    if solver.verbosity() >= 5 {
        let walks = graphs.derivations.iter().flat_map(|&walk| [walk, walk.reversed()]);
        for (Walk { links, end }, number) in walks.chain([triangle]).zip(1..) {
            solver.emit(EventKind::Walk { technique, number, digit, links, end });
        }
    }
    let (links, size) = cycle::measure(graphs, digit, triangle);
    solver.counters.count_size(technique.letter(), size);
    solver.credit(1);
    Cycle { technique, serial: 0, digit, size, rule, triangle: triangle.links, links }
}
