//! Compares the search with one that follows the definition and tries every clue.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::*;
use crate::canon::class_key;
use crate::generate::Singles;
use crate::generate::singles::Board;
use crate::grid::samples::{random_puzzle, solutions};
use crate::grid::{Cell, Cells, Grid};
use crate::solver::brute::{self, Verdict};
use crate::support::flow::Flow;
use crate::support::rng::Rng;
use crate::support::shard::Shard;
use crate::support::thread_budget::ThreadBudget;

/// Arbitrary, and with many ties.
fn score(clues: &Grid) -> i64 {
    clues.filled().map(|(cell, digit)| (cell.index() * digit.index()) as i64).sum::<i64>() % 7
}

fn is_followed(clues: &Grid) -> bool {
    score(clues) != 5
}

#[derive(Default)]
struct TestHost {
    is_guided: bool,
    listed: Vec<Grid>,
    records: Vec<Record>,
    followed: Vec<Member>,
}

impl Host for TestHost {
    fn take(&mut self, find: &Find) -> Flow<bool> {
        let clues = find.fill.clues;
        self.listed.extend((find.disposition == Disposition::Listed).then_some(clues));
        let assessment = Assessment {
            score: self.is_guided.then(|| Score(score(&clues) as f64)),
            is_followed: !self.is_guided || find.is_input() || is_followed(&clues),
            is_last: find.may_be_last(),
        };
        if assessment.is_followed && find.joins_collection() {
            self.followed.insert(0, find.member(assessment.score));
        }
        self.records.extend(find.record(assessment));
        Ok(assessment.is_last)
    }

    fn record(&mut self, record: Record) -> Flow {
        self.records.push(record);
        Ok(())
    }

    fn progress(&mut self, _: usize, _: usize) -> Flow {
        Ok(())
    }

    fn followed(&mut self) -> Flow<Vec<Member>> {
        Ok(std::mem::take(&mut self.followed))
    }
}

fn run(
    text: &str,
    inputs: &[Grid],
    guidance: Guidance,
    threads: usize,
    past: &[Record],
) -> TestHost {
    let mut search = NeighbourSearch::new(Settings {
        rules: Rules { singles: Singles::BOTH, keeps_invalid: false },
        transpose: true,
        dictionary_limit: None,
        trials: Some(2000),
        seed: 1,
        expands: false,
        known: None,
        shard: Shard::WHOLE,
        guidance,
        is_recorded: true,
    });
    inputs.iter().for_each(|input| assert_eq!(search.add_input(input), Ok(true)));
    let lines = past.iter().map(|record| {
        let mut line = Vec::new();
        record.write(&mut line);
        (0, Ok(line))
    });
    let (sequence, budget) =
        (Sequence::parse(text.as_bytes()).unwrap(), ThreadBudget::new(threads));
    let mut host = TestHost { is_guided: guidance != Guidance::All, ..TestHost::default() };
    assert_eq!(
        search.run(&sequence, History::new(lines, true, &budget), &budget, &mut host),
        Ok(())
    );
    host
}

fn search(text: &str, inputs: &[Grid], threads: usize) -> Vec<Grid> {
    run(text, inputs, Guidance::All, threads, &[]).listed
}

fn random_inputs() -> [Grid; 2] {
    [0, 1].map(|item| random_puzzle(&mut Rng::stream(7, item)).0)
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
    let inputs = random_inputs();
    for text in ["{-1+1p}x2", "r{-1+1}", "o{-2+2}"] {
        let alone = search(text, &inputs, 1);
        assert!(alone.len() >= 2, "{text}");
        assert_eq!(search(text, &inputs, 7), alone, "{text}");
    }
}

/// The definition of `--by`: sort all that is not yet expanded, and expand the first `keep`.
fn plain_best_first(inputs: &[Grid], keep: usize, rounds: usize) -> Vec<Grid> {
    let key = |clues: &Grid| class_key(clues, true);
    let (mut waiting, mut listed, mut classes) = (inputs.to_vec(), Vec::new(), HashSet::new());
    for _ in 0..rounds {
        waiting.sort_by_key(|clues| Reverse(score(clues)));
        for base in waiting.drain(..keep.min(waiting.len())).collect::<Vec<_>>() {
            let finds = search("{-1+1}p", &[base], 1);
            for find in finds.into_iter().filter(|find| classes.insert(key(find))) {
                let is_input = inputs.iter().any(|input| key(input) == key(&find));
                waiting.extend((is_followed(&find) && !is_input).then_some(find));
                listed.push(find);
            }
        }
    }
    listed
}

#[test]
fn each_round_expands_the_best_that_are_left() {
    for keep in [1, 3] {
        let found = run("{-1+1}px8", &random_inputs(), Guidance::Best(keep), 2, &[]).listed;
        assert_eq!(found, plain_best_first(&random_inputs(), keep, 8));
        assert!(found.len() > 8);
    }
}

#[test]
fn a_search_goes_on_from_any_record_as_if_it_had_not_stopped() {
    let searches = [
        ("{-1+1}px2", Guidance::Followed),
        ("{{-1+1p}x2{-2+2}o}x2", Guidance::Best(2)),
        ("{-2+2}p", Guidance::All),
        ("r{-1+1}", Guidance::All),
    ];
    let without_checkpoints = |records: &[Record]| -> Vec<Record> {
        records.iter().copied().filter(|record| !matches!(record, Record::Reached(_))).collect()
    };
    for (text, guidance) in searches {
        let whole = run(text, &random_inputs(), guidance, 1, &[]).records;
        assert!(whole.len() > 5 && whole.ends_with(&[Record::End]), "{text}");
        for cut in (0..whole.len()).step_by(whole.len() / 10 + 1).chain([1, whole.len()]) {
            let rest = run(text, &random_inputs(), guidance, 1, &whole[..cut]).records;
            assert_eq!(
                without_checkpoints(&rest),
                without_checkpoints(&whole[cut..]),
                "{text} {cut}"
            );
        }
    }
}
