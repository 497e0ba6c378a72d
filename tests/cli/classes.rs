//! Berthier's classes and `--expand`.

use crate::common::{EASY, EASY_SOLUTION, output, run, sample};

/// SHC 6.2 gives it depth 2 and a BxB of 1. Its tridagon has two guardians.
const DEEP: &str =
    ".64.85...8..4..5..95.7...4..4695...7......6..78...6..5.9..74..2.....84.1....9....";
const ALL_FIVE: &str = "-f%(te())x %(braid())x %(bxb())x %(bxbb())x %(tridagon())x";

fn several() -> String {
    format!("{:.<81}", &EASY[..40])
}

fn unsolvable() -> String {
    EASY.replacen('.', "6", 1)
}

#[test]
fn the_values_do_not_depend_on_the_constraints() {
    for constraints in ["-qFNBTHWXYKOG", "-q-", "-qF"] {
        let ran = run(&[constraints, ALL_FIVE, EASY, DEEP], "");
        let values: Vec<_> = ran.stdout.lines().filter(|line| line.len() < 20).collect();
        assert_eq!(values, ["0 0 0 0 0", "2 -1 1 0 2"], "{constraints}");
    }
}

#[test]
fn a_puzzle_without_one_solution_has_no_value() {
    let format = format!("{ALL_FIVE} %(te(2))x");
    assert_eq!(output(&[&format, &several()], ""), "-1 -1 -1 -1 -1 -1\n");
    assert_eq!(output(&["-q-", &format, &unsolvable()], ""), "-1 -1 -1 -1 -1 -1\n");
}

#[test]
fn a_limit_is_an_expression_with_a_whole_value() {
    let format = "-f%(te(0))x %(te(1))x %(te(3+4))x %(braid(4))x %(bxb(0))x";
    assert_eq!(output(&[format, DEEP], ""), "1 2 2 5 1\n");
    for wrong in ["te(-1)", "bxb(1.5)", "braid(1,2)", "tridagon(1)", "bx()"] {
        let ran = run(&["-e", wrong, EASY], "");
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""), "{wrong}");
    }
}

#[test]
fn table_fields_are_null_without_a_value() {
    let ran = run(&["--json", "--fields=te,braid,bxb,bxbb,tridagon", DEEP, &several()], "");
    let expected = r#"{"te":2,"braid":null,"bxb":1,"bxbb":0,"tridagon":2}
{"te":null,"braid":null,"bxb":null,"bxbb":null,"tridagon":null}
"#;
    assert_eq!(ran.stdout, expected);
}

#[test]
fn the_depth_agrees_with_the_singles_of_the_engine() {
    let depths = output(&["-f%(te()>0)x"], sample(40));
    assert_eq!(depths, output(&["-qFNG", "-f%(G>0)x"], sample(40)));
}

#[test]
fn puzzles_are_expanded_before_the_filter_and_minimizing() {
    let both = format!("{EASY}\n{EASY_SOLUTION}\n");
    assert_eq!(output(&["--expand", "-euniq()", "-f%v"], both), format!("{EASY_SOLUTION}\n"));
    let expanded = output(&["--expand", "-f%v", DEEP], "");
    assert_eq!(81 - expanded.matches('.').count(), 40);
    let minimals = output(&["-m5", "-f%v"], expanded);
    assert_eq!(output(&["--expand", "-m5", "-f%v", DEEP], ""), minimals);
}

#[test]
fn what_the_generators_find_is_expanded() {
    let template = DEEP.replacen(['6', '4'], "X", 3);
    for (job, input) in [
        (&["-g", "-n4", "-r1"][..], ""),
        (&["-gte"], &template),
        (&["-gD"], DEEP),
        (&["-J2", "-r1"], DEEP),
    ] {
        let found = output(&[job, &["-f%v"]].concat(), input);
        let expanded = output(&[job, &["--expand", "-f%v"]].concat(), input);
        assert_ne!(expanded, found, "{job:?}");
        assert_eq!(expanded, output(&["--expand", "-f%v"], &expanded), "{job:?}");
    }
}

#[test]
fn jobs_with_nothing_to_expand_refuse_the_option() {
    for job in ["-gg", "-gb1", "--make=1"] {
        let ran = run(&["--expand", "-n1", job], "");
        assert_eq!(ran.status, Some(2), "{job}");
        assert!(ran.stderr.contains("--expand"), "{job}");
    }
}

#[test]
fn a_long_count_is_the_same_on_any_number_of_threads() {
    // tdoku and plain enumeration give this count.
    let loose = "...............1..8.......6.5.6.....73.....62...7.8.....3.1.6.41.7..9.5..42....9.";
    for threads in ["--threads=1", "--threads=3"] {
        assert_eq!(output(&[threads, "-a", "-f-", "-Fa%#mn", loose], ""), "30655\n");
    }
}
