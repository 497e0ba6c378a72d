//! Z: fish of any shape, with fins.

mod report;
mod search;

use crate::lang::Counter;
use std::ops::ControlFlow;

pub use self::report::{Fins, Report, blocks};
pub use self::search::FishQuery;
use super::Note;
use crate::grid::{Cells, Digit, Unit};
use crate::solver::gsf::order::Entry;
use crate::solver::gsf::solver::Solver;
use crate::solver::gsf::technique::rookery::Templates;

/// A digit whose fish are searched for, and the cells that they can remove it from.
struct SearchedDigit {
    digit: Digit,
    /// Where it was live when the application began.
    map: Cells,
    /// No fish removes it from any other cell.
    removable: Cells,
    /// In an exemplar, where it has not been removed yet. The grid is left alone then.
    left: Option<Cells>,
}

/// Searches size after size until one gives a move.
pub fn apply<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, entry: &Entry) {
    let mut digits = if solver.settings.exemplar {
        vec![exemplar(solver.board.unsolved())]
    } else {
        Digit::all().filter_map(|digit| searched_digit(solver, digit)).collect()
    };
    // Quirk: `.0` means two fin units, not none.
    let fin_limit = if entry.degree == 0 { 2 } else { entry.degree.min(3) };
    let smallest = if entry.nesting == 1 { entry.size } else { 2 };
    for size in smallest..=entry.size {
        let mut moved = false;
        for searched in &mut digits {
            let query = FishQuery { digit: searched.digit, map: searched.map, size, fin_limit };
            moved |= make_moves(solver, query, searched) > 0;
            if moved && solver.flags().single_move {
                return;
            }
        }
        if moved {
            return;
        }
    }
}

/// The digit is searched if its templates say something about one of its candidates.
fn searched_digit<const TRACED: bool>(
    solver: &Solver<'_, TRACED>,
    digit: Digit,
) -> Option<SearchedDigit> {
    let (map, placed) = (solver.board.cells_of(digit), solver.board.placed(digit));
    if map.is_empty() {
        return None;
    }
    let templates = Templates::of(map | placed);
    let used = |times| map.iter().filter(|cell| templates.uses[cell.index()] == times).collect();
    let (unused, certain): (Cells, Cells) = (used(0), used(templates.count));
    // After a double placement the digit is live beside itself, and templates prove nothing.
    let sound = placed.iter().all(|cell| (cell.peers() & map).is_empty());
    let removable = if sound { unused } else { map };
    (!(unused | certain).is_empty()).then_some(SearchedDigit { digit, map, removable, left: None })
}

/// An exemplar is a drawing of where the digit 9 may be: in its blanks.
fn exemplar(drawn: Cells) -> SearchedDigit {
    // Quirk: the only cell of a row is left out.
    let rows = (0..9).map(|row| Unit::row(row).cells() & drawn).filter(|cells| cells.len() > 1);
    let map = rows.fold(Cells::NONE, |map, cells| map | cells);
    SearchedDigit { digit: Digit::from_index(8), map, removable: map, left: Some(map) }
}

/// Makes the moves of one digit and size, and gives their number.
fn make_moves<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    query: FishQuery,
    searched: &mut SearchedDigit,
) -> u32 {
    let (flags, verbosity) = (solver.flags(), solver.verbosity());
    if verbosity >= 4 {
        solver.note(Note::FishSearch { query, moves: 0 });
    }
    let mut moves = 0;
    search::find(query, searched.removable, &mut |report| {
        if verbosity >= 2 {
            solver.note(Note::Fish(report));
        }
        let live = |solver: &Solver<'_, TRACED>, searched: &SearchedDigit| {
            searched.left.unwrap_or_else(|| solver.board.cells_of(query.digit))
        };
        for cell in report.moves() {
            if !live(solver, searched).contains(cell) {
                continue;
            }
            match &mut searched.left {
                Some(_) if flags.batch => {}
                Some(left) => *left = left.without(cell),
                None => {
                    // Quirk: an instance ends before each move, so a limit sees one too few.
                    solver.end_instance();
                    solver.remove(cell, query.digit.into());
                }
            }
            moves += 1;
            if flags.single_move {
                return ControlFlow::Break(());
            }
        }
        if verbosity < 2 && (live(solver, searched) & searched.removable).is_empty() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    solver.counters.bump(Counter::new(b'Z', query.size), moves);
    if verbosity >= 3 && moves > 0 {
        solver.note(Note::FishSearch { query, moves });
    }
    moves
}
