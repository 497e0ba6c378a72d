use super::*;
use crate::solver::nxn::sat::Sat;
use crate::solver::nxn::shape::Shape;
use crate::support::rng::Rng;

/// A full grid, and a board with `percent` of its cells given.
fn planted(size: usize, percent: usize, rng: &mut Rng) -> (Vec<u8>, Board) {
    let shape = Shape::of(size).unwrap();
    // A random clue in each box of the diagonal varies the grid.
    let mut seeds = vec![None; shape.cells()];
    for band in 0..shape.side {
        seeds[band * shape.side * (size + 1)] = Some(rng.below(size) as u8);
    }
    let solution = Sat::new(&Board::new(shape, &seeds)).solve(&[], &mut |_| {}).unwrap();
    let clues: Vec<_> =
        solution.iter().map(|&it| (rng.below(100) < percent).then_some(it)).collect();
    let mut board = Board::new(shape, &clues);
    board.propagate(&mut |_| {}).unwrap();
    (solution, board)
}

fn exactly(solution: &[u8]) -> Vec<Assumption> {
    let holds = |(cell, &value)| Assumption { cell, value, holds: true };
    solution.iter().enumerate().map(holds).collect()
}

#[test]
fn verdicts_under_assumptions_are_those_of_the_sat_solver() {
    let mut rng = Rng::stream(8, 0);
    let mut verdicts = [0; 2];
    for _ in 0..6 {
        let (_, board) = planted(16, 36, &mut rng);
        let mut candidates: Vec<_> = (0..256)
            .flat_map(|cell| board.candidates(cell).iter().map(move |value| (cell, value)))
            .collect();
        let (mut learner, mut twin) = (Learner::new(&board), Sat::new(&board));
        for count in 0..12 {
            rng.shuffle(&mut candidates);
            let assume = |&(cell, value)| Assumption { cell, value, holds: rng.below(3) == 0 };
            let assumptions: Vec<_> = candidates.iter().take(2 * count).map(assume).collect();
            let found = learner.solve(&assumptions, &mut |_| {});
            assert_eq!(found.is_some(), twin.solve(&assumptions, &mut |_| {}).is_some());
            verdicts[usize::from(found.is_some())] += 1;
            if let Some(solution) = found {
                assert!(assumptions.iter().all(|it| (solution[it.cell] == it.value) == it.holds));
                assert_eq!(twin.solve(&exactly(&solution), &mut |_| {}), Some(solution));
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 10), "{verdicts:?}");
}

#[test]
fn what_a_long_search_learns_keeps_the_planted_solution() {
    let mut rng = Rng::stream(25, 0);
    let mut clean_ups = 0;
    // Many of these boards are solved before the first clean-up.
    for _ in 0..40 {
        let (solution, board) = planted(25, 46, &mut rng);
        let mut learner = Learner::new(&board);
        learner.search(&[], 5000);
        clean_ups += learner.clean_ups;
        assert_eq!(learner.solve(&exactly(&solution), &mut |_| {}), Some(solution));
        if clean_ups > 3 {
            return;
        }
    }
    panic!("the searches were too short: {clean_ups} clean-ups");
}

#[test]
fn restarts_follow_lubys_sequence() {
    assert!(luby().take(15).eq([1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]));
}
