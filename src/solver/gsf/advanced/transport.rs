//! Qt, transport: one of two candidates is false, so what goes in either case goes.

use super::Note;
use super::candidates::Candidate;
use super::tuples::Tuples;
use crate::grid::{Cell, Digits};
use crate::solver::gsf::Board;
use crate::solver::gsf::Optimal;
use crate::solver::gsf::order::{Entry, Order};
use crate::solver::gsf::solver::Solver;

/// The digits that go from one cell.
pub type Removal = (Cell, Digits);

/// What each cell may hold once a candidate is removed and the consequences are drawn.
type Side = [Digits; 81];

pub fn apply<'a, const TRACED: bool>(solver: &mut Solver<'a, TRACED>, entry: &'a Entry) {
    let (picks_best, stops) = (solver.optimal() != Optimal::Off, solver.flags().single_move);
    if picks_best {
        solver.defer_scope(entry, false);
    }
    if !solver.is_unique() {
        return;
    }
    let candidates = solver.candidates();
    let tuples = Tuples::new(&candidates).with_forced_cells();
    let members = match entry.size {
        1 => tuples.cell_members(2),
        2 => tuples.place_members(2),
        _ => tuples.members(2),
    };
    let (start, order) = (solver.board.clone(), entry.inner_order().unwrap_or(solver.singles()));
    let mut sides: Vec<Option<Box<Side>>> = vec![None; candidates.count()];
    let mut best: Option<([Candidate; 2], Vec<Removal>)> = None;
    for &pair in members.as_chunks::<2>().0 {
        let [left, right] = pair.map(|node| {
            let known = &mut sides[usize::from(node)];
            **known.get_or_insert_with(|| side(solver, &start, order, candidates.get(node)))
        });
        let removals = removals(solver, [&left, &right], !picks_best || stops);
        if removals.is_empty() {
            continue;
        }
        let members = pair.map(|node| candidates.get(node));
        if solver.verbosity() >= if picks_best { 3 } else { 2 } {
            solver.note(Note::Transport { members, removals: &removals });
        }
        if stops {
            return;
        }
        let most = best.as_ref().map_or(0, |(_, removals)| eliminations(removals));
        if picks_best && eliminations(&removals) > most {
            best = Some((members, removals));
        }
    }
    if let Some((members, removals)) = best {
        if solver.verbosity() >= 2 {
            solver.note(Note::BestTransport { members, eliminations: eliminations(&removals) });
        }
        removals.into_iter().for_each(|removal| record(solver, removal));
    }
}

/// Quirk: a side that dies is not discarded. It allows what was left when it died.
fn side<'a, const TRACED: bool>(
    solver: &mut Solver<'a, TRACED>,
    start: &Board,
    order: &'a Order,
    removed: Candidate,
) -> Box<Side> {
    let mut board = start.clone();
    board.keep(removed.cell, Digits::ALL.without(removed.digit));
    solver.quiet_probe(&mut board, order);
    Box::new(std::array::from_fn(|index| {
        let cell = Cell::from_index(index);
        if board.unsolved().contains(cell) { board.live(cell) } else { board.own(cell) }
    }))
}

/// What neither side allows. A removal that is made at once can spare the later ones.
fn removals<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    [left, right]: [&Side; 2],
    records: bool,
) -> Vec<Removal> {
    let mut removals = Vec::new();
    for cell in solver.board.unsolved() {
        let digits = solver.board.live(cell) - left[cell.index()] - right[cell.index()];
        if !digits.is_empty() {
            removals.push((cell, digits));
            if records {
                record(solver, (cell, digits));
            }
        }
    }
    removals
}

pub fn eliminations(removals: &[Removal]) -> usize {
    removals.iter().map(|(_, digits)| digits.len()).sum()
}

fn record<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, (cell, digits): Removal) {
    solver.remove(cell, digits);
    solver.end_instance();
}
