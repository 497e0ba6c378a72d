//! The solver's orders and traces. `recorded.rs` compares its counters with the original's.

use crate::common;

#[test]
fn a_faulty_order_is_refused_with_its_cause() {
    let ran = common::run(&["-qFNT5"], "");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""));
    assert!(ran.stderr.contains("T has no size 5"), "{}", ran.stderr);
}

/// From `-v2` on, the plain graphs do all the work of X and Y.
#[test]
fn the_shortest_cycles_are_the_same_with_and_without_the_trace() {
    let puzzles = common::sample(100);
    for option in ["-O", "-OA"] {
        let plain = common::output(&[option, "-v2", "-f=%#c#/q"], &puzzles);
        let counters: Vec<&str> = plain.lines().filter(|line| line.starts_with('=')).collect();
        assert_eq!(
            common::output(&[option, "-f=%#c#/q"], &puzzles).lines().collect::<Vec<_>>(),
            counters
        );
    }
}

/// An ordinary puzzle, a blank template, and one of which only the first half was entered.
fn batch_with_unfinished_puzzles() -> String {
    let blank = ".".repeat(81);
    format!("{0}\n{blank}\n{1}{2}\n{0}\n", common::EASY, &common::EASY[..27], &blank[27..])
}

#[test]
fn a_puzzle_with_too_many_solutions_is_named_and_listed_as_with_u() {
    let puzzles = batch_with_unfinished_puzzles();
    for options in
        [&["-f%v # %r"][..], &["--threads=1"], &["-eM>=0", "-f%n %#sr"], &["-f-", "-Fa%(M)x"]]
    {
        let (ran, checked) =
            (common::run(options, &puzzles), common::run(&[&["-u"], options].concat(), &puzzles));
        assert_eq!((ran.status, &ran.stdout), (Some(1), &checked.stdout), "{options:?}");
        let named: Vec<_> = ran.stderr.lines().map(|line| line.split(':').nth(2)).collect();
        assert_eq!(named, [Some("2"), Some("3")], "{}", ran.stderr);
        assert!(ran.stderr.contains("too many solutions to find the backdoors"));
    }
}

#[test]
fn the_budget_is_lifted_by_m_and_unspent_where_no_backdoor_is_read() {
    let puzzles = batch_with_unfinished_puzzles();
    assert_eq!(common::output(&["-M", "-f%(M)x"], &puzzles), "0\n-1\n-1\n0\n");
    assert_eq!(common::output(&["-f%(G>0)x"], &puzzles), "0\n1\n1\n0\n");
    assert_eq!(common::output(&["-eclues>20", "-f%(M)x"], &puzzles), "0\n0\n");
}
