//! The ratings against Explainer's own, and the fast steps against the plain ones.

use std::collections::BTreeSet;

use super::chain::Search;
use super::chain::forcing::Forcing;
use super::deduction::Effect;
use super::fast::{Finder, Found};
use super::state::State;
use super::technique::{Scope, TECHNIQUES, Technique};
use super::{Path, Rater};
use crate::grid::samples::grid;
use crate::grid::{Digit, Digits, Grid, Puzzle};
use crate::solver::brute;

struct Recorded {
    puzzle: Puzzle,
    solution: Grid,
    /// ER, EP and ED in tenths: plainly and, for some, with `--pearl` and with `--diamond`.
    answers: Vec<[u8; 3]>,
}

fn recorded() -> impl Iterator<Item = Recorded> {
    include_str!("../../../tests/golden/explainer.txt").lines().map(|line| {
        let (text, answers) = line.split_once(' ').unwrap();
        let tenths = |answer: &str| {
            let each =
                answer.split('/').map(|rating| rating.replace('.', "").parse::<u8>().unwrap());
            each.collect::<Vec<u8>>().try_into().unwrap()
        };
        let puzzle = Puzzle::from(grid(text));
        let solution = brute::solve(&puzzle).unwrap();
        Recorded { puzzle, solution, answers: answers.split(' ').map(tenths).collect() }
    })
}

fn start_of(puzzle: &Puzzle) -> State {
    State::new(puzzle.clues(), &puzzle.own_sets())
}

/// Compares the first `count` steps and their proofs. Gives the techniques that they use.
fn compare_with_plain(puzzle: &Puzzle, solution: &Grid, count: usize) -> Vec<usize> {
    let mut state = start_of(puzzle);
    let compare = |step| {
        let mut all = TECHNIQUES.iter().enumerate();
        let found =
            all.find_map(|(at, technique)| Some((at, technique.first(&state, Scope::ALL)?)));
        let (technique, deduction) = found.unwrap();
        state.apply(&deduction.effect);
        assert_eq!(step, deduction.into_step(), "{puzzle:?}");
        technique
    };
    Path::new(puzzle, solution).take(count).map(compare).collect()
}

#[test]
fn ratings_are_explainers() {
    for Recorded { puzzle, solution, answers } in recorded() {
        // Each question goes on from the one before.
        let mut rater = Rater::new(&puzzle, &solution);
        let [ed, ep, er] = [rater.ed(), rater.ep(), rater.er()];
        assert_eq!([er, ep, ed], answers[0], "{puzzle:?}");
        if let [_, as_pearl, as_diamond] = answers[..] {
            let new = || Rater::new(&puzzle, &solution);
            assert_eq!(
                [new().is_pearl(), new().is_diamond()],
                [as_pearl[0] == er, as_diamond[0] == er]
            );
            assert_eq!([new().er_up_to(er), new().er_up_to(er - 1)], [Some(er), None]);
        }
    }
}

#[test]
fn fast_steps_are_the_plain_ones_up_to_level_0() {
    let mut used = BTreeSet::new();
    for each in recorded().filter(|each| each.answers[0][0] <= 88) {
        used.extend(compare_with_plain(&each.puzzle, &each.solution, usize::MAX));
    }
    assert_eq!(used, (0..25).collect());
}

/// The plain search of all roots takes seconds at these levels, so only the chosen one is made.
#[test]
fn the_plain_trials_confirm_a_step_of_each_higher_level() {
    let mut levels = BTreeSet::new();
    for each in recorded().filter(|each| each.answers[0][0] >= 95) {
        let (mut state, mut finder) = (start_of(&each.puzzle), Finder::new(&each.solution));
        while let Some(found) = finder.next(&state) {
            if let Found::Lead(lead) = &found
                && let Search::Contradiction(Forcing::Dynamic(level @ 1..), _)
                | Search::Agreements(Forcing::Dynamic(level @ 1..), ..) = lead.search
                && levels.insert(level)
            {
                let plain = lead.follow(&state).to_deduction();
                assert_eq!((plain.difficulty, &plain.effect), found.outcome());
            }
            state.apply(found.outcome().1);
        }
    }
    assert_eq!(levels, (1..=4).collect());
}

/// No puzzle is known to need level 5, so it is shown a state that needs far less.
#[test]
fn level_5_is_sound() {
    let each = recorded().find(|each| each.answers[0][0] == 56).unwrap();
    let mut state = start_of(&each.puzzle);
    while let Some(easy) = TECHNIQUES[..18].iter().find_map(|it| it.first(&state, Scope::ALL)) {
        state.apply(&easy.effect);
    }
    let found = Technique::Forcing(Forcing::Dynamic(5)).first(&state, Scope::ALL).unwrap();
    assert!(found.difficulty.tenths() >= 110);
    match found.effect {
        Effect::Place(it) => assert_eq!(each.solution.get(it.cell), Some(it.digit)),
        Effect::Remove(all) => {
            assert!(all.iter().all(|it| each.solution.get(it.cell) != Some(it.digit)))
        }
    }
}

#[test]
fn pencilmarks_too_many_for_the_narrow_sets_get_the_plain_steps() {
    let marks = "\
        23579 24679 246 1348 23589 12567 459 3456789 2356 \
        3689 24689 23456789 3579 124589 134678 367 123469 134689 \
        14579 134579 12457 2359 468 35789 3589 23479 1378 \
        1346789 356789 245 123457 149 12346789 234568 134567 2456789 \
        1589 346 1479 24678 124589 2469 269 13456789 23456 \
        2456 12389 38 45679 3789 235689 124569 345 567 \
        45789 234578 578 23567 23469 19 1458 279 1789 \
        12678 348 1247 1267 14578 1289 1235689 12459 2359 \
        12568 46 159 1379 1257 1259 23569 1235689 23456789";
    let sets = marks.split(' ').map(|set| set.bytes().filter_map(Digit::from_ascii).collect());
    let puzzle = Puzzle::from_own_sets(sets.collect::<Vec<Digits>>().try_into().unwrap());
    let solution = brute::solve(&puzzle).unwrap();
    let (mut state, mut finder) = (start_of(&puzzle), Finder::new(&solution));
    for _ in 0..28 {
        state.apply(finder.next(&state).unwrap().outcome().1);
    }
    assert!(state.count() >= 256);
    let used = compare_with_plain(&puzzle, &solution, 34);
    assert!([20, 22, 23, 24].iter().all(|technique| used.contains(technique)), "{used:?}");
}
