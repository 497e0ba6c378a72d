//! The solver's counters, ratings and traces, against answers recorded from the original.

use std::path::Path;

use crate::common;

/// Runs each `$ sudoku OPTION... FILE` of a transcript, and compares the lines that follow it.
fn replay(transcript: &str, simd: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let text = std::fs::read_to_string(folder.join(transcript)).unwrap();
    let cases: Vec<&str> = text.split("$ sudoku ").skip(1).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let (line, wanted) = case.split_once('\n').unwrap();
        let mut command = common::command(&line.split(' ').collect::<Vec<_>>());
        let ran = common::finish(command.current_dir(&folder).env("SUDOKU_SIMD", simd), "");
        assert_eq!(ran.stderr, "", "sudoku {line}");
        for (number, (got, wanted)) in ran.stdout.lines().zip(wanted.lines()).enumerate() {
            assert_eq!(got, wanted, "line {} of sudoku {line} ({simd})", number + 1);
        }
        assert_eq!(ran.stdout.len(), wanted.len(), "sudoku {line}");
    }
}

#[test]
fn ratings_are_the_originals_at_every_simd_level() {
    for simd in ["avx512", "avx2", "sse4.2", "baseline"] {
        replay("ratings.txt", simd);
    }
}

#[test]
fn orders_and_options_count_as_the_original_does() {
    replay("orders.txt", "");
}

#[test]
fn traces_are_the_originals() {
    replay("traces.txt", "");
}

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
