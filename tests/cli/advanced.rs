//! Propositions, general fish, transport, the relation net, and the expressions of -Q and -Z.
//! The expected counts are the original's, on puzzles from our generator.

use crate::common::{EASY, command, finish, output, run};

/// Cycles do not solve it.
const HARD: &str =
    ".........3.27..19...6...37..8...72.....84.....579.1...8.13..9.2..4.....3...1.....";
/// Cycles solve it, and subsets do not.
const FISHY: &str =
    "...........378.....5...2.749......4...42.7.8..82...9.581...5........9.5.....38..2";
/// `FISHY` without a clue.
const AMBIGUOUS: &str =
    "............78.....5...2.749......4...42.7.8..82...9.581...5........9.5.....38..2";

/// What is printed for one puzzle, whatever the exit status.
#[track_caller]
fn listing(options: &str, format: &str, puzzle: &str) -> String {
    let args: Vec<&str> = options.split(' ').chain(["-M-", format]).collect();
    let ran = run(&args, puzzle);
    assert_eq!(ran.stderr, "", "{options}");
    ran.stdout.trim_end().to_owned()
}

#[track_caller]
fn assert_counts(puzzle: &str, rows: &[(&str, &str)]) {
    for &(options, expected) in rows {
        assert_eq!(listing(options, "-f%r %#C#/q", puzzle), expected, "{options}");
    }
}

#[test]
fn the_presets_rate_as_the_original_does() {
    assert_counts(
        HARD,
        &[
            ("-q1", "453 C25.m/F111.227/N195.583/P1.21.41.4.10.223.16.2.1.362/V2"),
            ("-q2", "404 C25.m/F153.291/N240.696/B29.100.48.44/P1.23.47.4.11.304.16.2.1.404"),
            (
                "-qFN -qhardest",
                "95072 C25.m/F1587.2669/N2373.6899/P13.50.1304.0.46.2645.3.4.1.7845/V2",
            ),
            ("-qFN -qo", "95008 C25.m/F173.366/N107.237/P1.21.41.4.10.296.24.2.1.481/V2"),
            ("-q1 -RP5+B*1000", "223 C25.m/F111.227/N195.583/P1.21.41.4.10.223.16.2.1.362/V2"),
        ],
    );
}

#[test]
fn propositions_follow_their_parameters() {
    assert_counts(
        HARD,
        &[
            (
                "-q{FN}P3.3.2-G -B",
                "95902 C25.m/F21875.36050/N31091.103640/P6.51.16536.0.47.32519.3.3.2.206477",
            ),
            (
                "-q{FN}P1.2.2-G -B",
                "95347 C25/F6846.9621/N11819.34095/P2.7.6399.0.4.12539.2.2.2.325940",
            ),
            (
                "-q{FN}P-G -BX -T0x40",
                "95017 C25.m/F331.631/N521.1441/P2.31.118.0.27.629.16.2.1.731",
            ),
            (
                "-qFNP(FNB)-G",
                "98750 C25.m/F122.352/N78.276/B34.233.88.31/P1.21.41.4.10.248.15.2.1.403",
            ),
            (
                "-q{FN}B{T2H2}P*-G -BOX",
                "99097 C25.m/F1345.2395/N1806.5650/B46.75.47.49/T19.33.19/H13.20.26/P9.45.947.0.38.1997.3.4.1.5053",
            ),
        ],
    );
}

#[test]
fn fish_transport_and_the_net_count_their_work() {
    assert_counts(
        FISHY,
        &[
            ("-qFNZ3-G", "1544 C25/F4.8/N2.21/Z1.1.1"),
            ("-qFNZ3.3-G -B", "11282 C25/F8.11/N5.18/Z1.1.20"),
            ("-qFNBTHt-G", "11 C25.m/F7.35/N2.21/Q1.27"),
            ("-qFNt1-G -O", "13 C25.m/F9.35/N2.21/Q1.10"),
            ("-qFNb-G", "10 C25.m/F6.15/N2.21/Q1.28.4.4315"),
            ("-qFN{[2]Z3}-G", "520 C25/F4.8/N2.21"),
        ],
    );
}

#[test]
fn every_vector_level_counts_alike() {
    let args = ["-q{FN}B{T2H2}P3.3.2-G", "-B", "-M-", "-f%#C#/q %(I)x"];
    let best = run(&args, HARD).stdout;
    assert!(best.contains("/H") && best.contains("/P"), "{best}");
    for level in crate::common::simd_levels().skip(1) {
        assert_eq!(finish(command(&args).env("SUDOKU_SIMD", level), HARD).stdout, best, "{level}");
    }
}

#[test]
fn the_trace_shows_passes_fish_and_transports() {
    for (options, puzzle, line) in [
        ("-q2 -T0x20", HARD, "  iterations    304  girth  16  degree   2  nesting 1 (404/404)\n"),
        ("-q1 -v", HARD, "\n---- subexpression 2 ----\n"),
        (
            "-qFNZ3-G -v2",
            FISHY,
            " fish 9 2 1/-  1X1x   finned basic x-wing        r29\\c289 ==> r1c8<>9\n",
        ),
        ("-qFNt-G -v2", FISHY, " transport  [13]7 [13]9 : [19]^6 [74]^6 [97]^6 (3)\n"),
    ] {
        let trace = listing(options, "-f%r", puzzle);
        assert!(trace.contains(line), "{options}:\n{trace}");
    }
}

#[test]
fn an_exemplar_has_its_fish_listed_and_is_left_alone() {
    let rows = |row| if row % 3 == 0 && row > 0 { "/.///.///\n" } else { ".........\n" };
    let exemplar = format!("#!exemplar\n{}", (0..9).map(rows).collect::<String>());
    let trace = listing("-qZ2-G -v2", "-f%(Z)x", &exemplar);
    assert!(trace.contains("unfinned basic x-wing      r47\\c26 ==> r1235689c26<>9\n"), "{trace}");
    assert!(trace.ends_with("     D\n0"), "{trace}");
}

#[test]
fn retry_labels_a_puzzle_by_the_first_order_that_solves_it() {
    let args = ["-qFN-G", "-ZFNBV(2)||FNXYV(3)||FNP(FN)V(P2<9)V(4)||FNtV(5)", "-M-", "-f%(V)x %q"];
    assert_eq!(output(&args, [EASY, FISHY, HARD].join("\n")), "1 F\n3 FNXY\n5 FNQ\n");
    assert_eq!(output(&["-qFN-G", "-ZFNB", "-f%q"], HARD), "no-solution\n");
    assert_eq!(listing("-q1", "-f%n %#mn", HARD), "0 0");
    assert_eq!(listing("-qFN-G -ZFNG", "-f%n %#mn", HARD), "1 1");
}

#[test]
fn require_refuses_a_puzzle_or_adds_up_its_operands() {
    assert_eq!(listing("-QFNXY&&FNXY", "-f%(F)x", FISHY), "14");
    assert_eq!(listing("-QFN!=FNXY", "-f%q", FISHY), "FNXY");
    let refused = run(&["-QFN", "-f%n %q"], FISHY);
    assert_eq!((refused.stdout.as_str(), refused.status), ("1 no-solution\n", Some(1)));
}

#[test]
fn propositions_do_not_hide_a_second_solution() {
    for options in ["-q1 -u", "-q2 -u"] {
        assert_eq!(listing(options, "-f%q", AMBIGUOUS), "multiple-solutions");
    }
    assert_eq!(listing("-qFNP.2 -a", "-f%v", AMBIGUOUS), listing("-qFN -a", "-f%v", AMBIGUOUS));
}

#[test]
fn a_faulty_expression_is_a_usage_error() {
    for (option, cause) in [("-Q(FN", "-Q: expected ) at character 4"), ("-ZFN||FNE", "-Z: ")] {
        let ran = run(&[option], EASY);
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn a_step_of_propositions_is_omitted_by_the_number_that_the_trace_gives_it() {
    let trace = |option| output(&["-q2", "-ki", "-v", option, "-f-", HARD], "");
    assert!(trace("-Ki999").contains("    301  3      P23 "));
    assert!(trace("-Ki5").contains("    301  3      P23 "));
    assert!(!trace("-Ki301").contains("    301  3 "));
}
