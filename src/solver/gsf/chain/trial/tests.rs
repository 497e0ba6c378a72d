//! The parallel trials against the plain ones.

use super::*;
use crate::grid::Puzzle;
use crate::solver::gsf::Settings;
use crate::solver::gsf::tests::{order, stalled_boards};

#[test]
fn parallel_trials_agree_with_plain_ones_at_every_level() {
    let (settings, mut knots) = (Settings::default(), 0);
    for text in ["F", "FNBTHW"] {
        let order = order(text);
        let mut boards = stalled_boards(text);
        // Where own sets have two digits, a trial starts with a placement.
        let marked =
            |board: &Board| Board::new(&Puzzle::from_own_sets(board.puzzle().candidates()));
        boards.extend(Vec::from_iter(boards.iter().step_by(4).map(marked)));
        for board in boards {
            let listener = &mut ();
            let mut solver = Solver::<false>::new(board.clone(), &order, &settings, listener);
            let plain = Trials::Plain(PlainTrials::run(&mut solver));
            let unwitnessed = |knot| Knot { witness: None, ..knot };
            let plain_knots: Vec<Knot> = plain.knots(&board).into_iter().map(unwitnessed).collect();
            for (name, level) in cpu::levels() {
                let parallel = ParallelTrials::run(&board, order.has(b'N'), level).unwrap();
                assert_eq!(parallel.edges(), plain.edges(), "{name} on {:?}", board.grid());
                assert_eq!(parallel.knots(&board), plain_knots, "{name} on {:?}", board.grid());
                knots += plain_knots.len();
            }
        }
    }
    assert!(knots > 0);
}
