//! Trials in plain form: take one candidate away, and see where singles lead.

use crate::engine::moves::Moves;
use crate::engine::places::{by_digit, cells_at, count};
use crate::engine::solver::{Mode, Propagation, Solver};
use crate::engine::technique::singles;
use crate::engine::{Board, Order};
use crate::grid::{Cell, Digit, Digits, Unit, UnitKind};
use std::collections::BTreeMap;

pub type Candidate = (Cell, Digit);

/// The candidates that are tried, in order and with repeats: those of the cells with two, and
/// then those of the digits with two places in a unit.
pub fn trial_list(board: &Board) -> Vec<Candidate> {
    let (mut pairs, mut triples) = (Vec::new(), 0);
    for (digit, places) in by_digit(&board.table()) {
        for unit in Unit::all() {
            let places = places.of(unit);
            let in_one_box = [0o007u16, 0o070, 0o700].iter().any(|third| places & !third == 0);
            match count(places) {
                _ if in_one_box && unit.kind() != UnitKind::Box => {}
                2 => pairs.extend(cells_at(unit, places).map(|cell| (cell, digit))),
                3 => triples += 1,
                _ => {}
            }
        }
    }
    let mut list = cell_trials(board, triples);
    list.append(&mut pairs);
    list
}

/// Quirk: cells with one and with three candidates are written into the same list as those with
/// two, from offsets that are too low, and may overwrite them.
fn cell_trials(board: &Board, unit_triples: usize) -> Vec<Candidate> {
    let cells = || board.unsolved().iter().map(|cell| (cell, board.live(cell)));
    let having = |size: usize| cells().filter(|(_, live)| live.len() == size).count();
    let mut cursors = [having(1), 0, 3 * (having(3) + unit_triples)];
    let mut list = vec![None; 2 * having(2)];
    for (cell, live) in cells().filter(|(_, live)| live.len() <= 3) {
        for digit in live {
            let cursor = &mut cursors[live.len() - 1];
            if let Some(slot) = list.get_mut(*cursor) {
                *slot = Some((cell, digit));
            }
            *cursor += 1;
        }
    }
    list.into_iter().flatten().collect()
}

/// A candidate that cannot be done without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knot {
    pub candidate: Candidate,
    /// The rounds of its trial, and one.
    pub size: u32,
    pub witness: Option<Cell>,
}

struct Trial {
    /// The cells where the digit was placed, each with its round.
    placements: Vec<(Cell, u32)>,
    knot: Option<Knot>,
}

pub struct Trials {
    list: Vec<Candidate>,
    results: BTreeMap<Candidate, Trial>,
}

impl Trials {
    pub fn run<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) -> Trials {
        let (list, mut results) = (trial_list(&solver.board), BTreeMap::new());
        for &candidate in &list {
            results.entry(candidate).or_insert_with(|| try_without(solver, candidate));
        }
        Trials { list, results }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// For cells u and v that do not see each other: the digits whose removal from u placed them
    /// in v, and the round of that in the last such trial.
    pub fn implications(&self) -> BTreeMap<(Cell, Cell), (Digits, u32)> {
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
        false => board.replay().map(|(witness, _)| Some(witness)),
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
