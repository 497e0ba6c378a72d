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
