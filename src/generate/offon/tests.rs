//! Compares the search with one that follows the definition and tries every clue.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::*;
use crate::canon::class_key;
use crate::generate::Singles;
use crate::generate::singles::Board;
use crate::grid::samples::{random_puzzle, solutions};
use crate::grid::{Cell, Cells, Grid};
use crate::solver::brute::{self, Verdict};
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

fn search(text: &str, inputs: &[Grid], threads: usize) -> Vec<Grid> {
    let rules = Rules { singles: Singles::BOTH, keeps_invalid: false };
    let settings =
        Settings { rules, transpose: true, dictionary_limit: None, trials: Some(2000), seed: 1 };
    let (mut search, mut found) = (Search::new(settings), Vec::new());
    inputs.iter().for_each(|input| assert_eq!(search.add_input(input), Ok(true)));
    let sequence = Sequence::parse(text.as_bytes()).unwrap();
    let end = search.run(&sequence, &ThreadBudget::new(threads), &mut |event| {
        if let Event::Find(find) = event {
            found.push(find.fill.clues);
        }
        ControlFlow::Continue(true)
    });
    assert_eq!(end, ControlFlow::Continue(()));
    found
}

fn later(cells: Cells, cell: Cell) -> Cells {
    cells.iter().filter(|&other| other > cell).collect()
}

/// Clears `off` clues of `among`, then adds `on` in `cells`, in every way and in order.
fn plain_step(clues: Grid, [off, on]: [usize; 2], [among, cells]: [Cells; 2], all: &mut Vec<Grid>) {
    if off > 0 {
        for cell in among {
            let fewer = clues.restricted(!Cells::from(cell));
            plain_step(fewer, [off - 1, on], [later(among, cell), cells], all);
        }
    } else if on == 0 {
        all.extend(matches!(brute::verdict(&clues.into()), Verdict::One(_)).then_some(clues));
    } else if let Some(board) = Board::new(&clues.into()).settled(Singles::BOTH) {
        for cell in cells & board.open() {
            for digit in board.digits(cell) {
                let mut more = clues;
                more.set(cell, digit);
                plain_step(more, [0, on - 1], [among, later(cells, cell)], all);
            }
        }
    }
}

fn plain_search(base: &Grid, counts: [usize; 2], cells: Cells) -> Vec<Grid> {
    let (mut all, mut classes) = (Vec::new(), HashSet::new());
    plain_step(*base, counts, [base.pattern(), cells], &mut all);
    all.retain(|clues| classes.insert(class_key(clues, true)));
    all
}

#[test]
fn a_step_finds_what_an_exhaustive_search_finds() {
    let (base, _) = random_puzzle(&mut Rng::stream(7, 0));
    let steps = [
        ("{-1+1}", [1, 1], Cells::ALL),
        ("{-2+1}", [2, 1], Cells::ALL),
        ("{-2+2}p", [2, 2], base.pattern()),
    ];
    for (text, counts, cells) in steps {
        let found = search(text, &[base], 2);
        assert_eq!(found, plain_search(&base, counts, cells), "{text}");
        assert!(!found.is_empty(), "{text}");
        assert!(found.iter().all(|&clues| solutions(&clues.into(), 2).len() == 1), "{text}");
    }
}

#[test]
fn several_added_clues_are_found_together() {
    let (puzzle, _) = random_puzzle(&mut Rng::stream(7, 1));
    let base = puzzle.restricted(puzzle.pattern().iter().skip(2).collect());
    assert_eq!(search("+2", &[base], 2), plain_search(&base, [0, 2], Cells::ALL));
    let head = Cells::from_bits((1 << 60) - 1);
    let base = puzzle.restricted(puzzle.pattern().iter().take(puzzle.count() - 3).collect());
    let expected = plain_search(&base.restricted(head), [0, 3], !head);
    assert_eq!(search("+3@61", &[puzzle], 2), expected);
}

#[test]
fn sequences_and_trials_do_not_depend_on_the_threads() {
    let inputs = [0, 1].map(|item| random_puzzle(&mut Rng::stream(7, item)).0);
    for text in ["{-1+1p}x2", "r{-1+1}", "o{-2+2}"] {
        let alone = search(text, &inputs, 1);
        assert!(alone.len() >= 2, "{text}");
        assert_eq!(search(text, &inputs, 7), alone, "{text}");
    }
}
