//! Which candidates are tried.

use super::Candidate;
use crate::grid::{Unit, UnitKind};
use crate::solver::gsf::Board;
use crate::solver::gsf::places::{THIRDS, by_digit, cells_at, count};

/// The candidates that are tried, in order and with repeats: those of the cells with two, and
/// then those of the digits with two places in a unit.
pub fn trial_list(board: &Board) -> Vec<Candidate> {
    let (mut pairs, mut triples) = (Vec::new(), 0);
    for (digit, places) in by_digit(&board.table()) {
        for unit in Unit::all() {
            let places = places.of(unit);
            let in_one_box = THIRDS.iter().any(|third| places & !third == 0);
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
pub fn cell_trials(board: &Board, unit_triples: usize) -> Vec<Candidate> {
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
