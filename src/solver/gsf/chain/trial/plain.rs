//! Trials in plain form: one after another, each on a copy of the board.

use super::list::trial_list;
use super::{Candidate, Knot, TrialEdge};
use crate::grid::{Cell, Digits};
use crate::solver::gsf::board::replay;
use crate::solver::gsf::moves::Moves;
use crate::solver::gsf::solver::{Mode, Propagation, Solver};
use crate::solver::gsf::technique::singles;
use crate::solver::gsf::{Board, Order};
use std::collections::BTreeMap;

struct Trial {
    /// The cells where the digit was placed, each with its round.
    placements: Vec<(Cell, u32)>,
    knot: Option<Knot>,
}

pub struct PlainTrials {
    list: Vec<Candidate>,
    results: BTreeMap<Candidate, Trial>,
}

impl PlainTrials {
    pub fn run<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) -> PlainTrials {
        let (list, mut results) = (trial_list(&solver.board), BTreeMap::new());
        for &candidate in &list {
            results.entry(candidate).or_insert_with(|| try_without(solver, candidate));
        }
        PlainTrials { list, results }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// For cells u and v that do not see each other: the digits whose removal from u placed them
    /// in v, and the round of that in the last such trial.
    fn implications(&self) -> BTreeMap<(Cell, Cell), (Digits, u32)> {
        let mut implications = BTreeMap::new();
        for &(from, digit) in &self.list {
            let placements = &self.results[&(from, digit)].placements;
            for &(to, round) in placements.iter().filter(|(to, _)| !from.peers().contains(*to)) {
                let found = implications.entry((from, to)).or_insert((Digits::NONE, 0));
                *found = (found.0.with(digit), round);
            }
        }
        implications
    }

    /// The edges, each with its round, by their cells and then by digit.
    pub fn edges(&self) -> Vec<(TrialEdge, u32)> {
        let (implications, mut edges) = (self.implications(), Vec::new());
        for (&(from, to), &(forth, round)) in implications.iter().filter(|((u, v), _)| u < v) {
            let both = forth & implications.get(&(to, from)).map_or(Digits::NONE, |back| back.0);
            let two_way = !both.is_empty();
            for digit in if two_way { both } else { forth } {
                edges.push((TrialEdge { digit, from, to, two_way }, round));
            }
        }
        edges
    }

    /// The rounds of `edges` that are known already, by only the trials that decide them. The
    /// edges of other digits than `digits` get round 1.
    pub fn rounds_of<const TRACED: bool>(
        solver: &mut Solver<'_, TRACED>,
        edges: &[TrialEdge],
        digits: Digits,
    ) -> Vec<(TrialEdge, u32)> {
        let (list, mut results) = (trial_list(&solver.board), BTreeMap::new());
        let mut round = |edge: &TrialEdge| {
            let mut trials = list.iter().rev().filter(|candidate| candidate.0 == edge.from);
            trials.find_map(|&candidate| {
                let trial =
                    results.entry(candidate).or_insert_with(|| try_without(solver, candidate));
                trial.placements.iter().find(|placed| placed.0 == edge.to).map(|placed| placed.1)
            })
        };
        let with_round = |edge: &TrialEdge| {
            (*edge, digits.contains(edge.digit).then(|| round(edge)).flatten().unwrap_or(1))
        };
        edges.iter().map(with_round).collect()
    }

    /// In the order of the list, with its repeats.
    pub fn knots(&self) -> Vec<Knot> {
        self.list.iter().filter_map(|candidate| self.results[candidate].knot).collect()
    }
}

fn try_without<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, candidate: Candidate) -> Trial {
    let ((cell, digit), mut board) = (candidate, solver.board.clone());
    board.keep(cell, !Digits::from(digit));
    let (mut placements, mut moves, mut size) = (Vec::new(), Moves::with_room(), 1);
    loop {
        moves.clear();
        match solver.entry().inner_order() {
            Some(order) => find_by_order(solver, &mut board, order, &mut moves),
            None => find_singles(&mut board, solver.main, &mut moves),
        }
        if moves.pending.is_empty() {
            break;
        }
        for cut in moves.pending.iter().map(|pending| pending.cut) {
            if !board.is_solved(cut.cell) && board.keep(cut.cell, cut.kept()) == Some(digit) {
                placements.push((cut.cell, size));
            }
        }
        size += 1;
    }
    let is_open = board.unsolved().iter().any(|cell| board.live(cell).len() > 1);
    let fault = match is_open {
        true => board.lacking_unit().map(|_| None),
        false => replay(board.own_sets()).map(|(witness, _)| Some(witness)),
    };
    Trial { placements, knot: fault.map(|witness| Knot { candidate, size, witness }) }
}

/// Finds the moves of a round: the singles of one kind, as far as `main` has the kinds.
fn find_singles(board: &mut Board, main: &Order, moves: &mut Moves) {
    moves.begin(0, 0, true);
    let hidden_first = main.has(b'N') && !main.has(b'F');
    if hidden_first {
        singles::place_hidden(board, moves);
    }
    if moves.pending.is_empty() {
        for cell in singles::naked_singles(board) {
            moves.record(board, cell, board.live(cell), false);
        }
    }
    if moves.pending.is_empty() && main.has(b'N') && !hidden_first {
        singles::place_hidden(board, moves);
    }
}

/// Finds the moves of a round of `Y(C)` or `K(C)`: one iteration of C.
fn find_by_order<'a, const TRACED: bool>(
    solver: &mut Solver<'a, TRACED>,
    board: &mut Board,
    order: &'a Order,
    moves: &mut Moves,
) {
    let iterate = |solver: &mut Solver<'a, TRACED>| {
        let forced = singles::naked_singles(&solver.board);
        solver.propagation =
            Propagation { defers_all: true, forced, ..Propagation::new(order, Mode::Probe) };
        if order.scan_places() {
            solver.begin(0, &order.entries()[0]);
            forced.iter().for_each(|cell| solver.keep(cell, solver.board.live(cell)));
        }
        if solver.iterate().is_ok() {
            std::mem::swap(&mut solver.moves, moves);
        }
    };
    solver.quietly(|solver| solver.set_aside(board, iterate));
}
