//! Options, formats and expressions. The expected texts are the original's, but for its defects.

use crate::common::{EASY, EASY_SOLUTION, output, run};

/// Its cell r3c1 has no candidate.
const DEAD: &str =
    "62.81.74.7....31...9...28.5..9.4..874..2.8..316..3.2..3.27...6...56....8.76.51.9.";

#[track_caller]
fn prints(args: &[&str], wanted: &str) {
    assert_eq!(output(&[args, &[EASY]].concat(), ""), wanted, "{args:?}");
}

#[test]
fn expressions_compute_as_in_c() {
    for (expression, value) in [
        ("1+2*3-4/2", 5),
        ("2**3**2", 64),
        ("-2**2", 4),
        ("2**0", 2),
        ("1000@10+500@10", 5),
        ("1?2:3?4:5", 2),
        ("0?:7", 7),
        ("1<<65|-8>>1", -2),
        ("N?F/N:0x10+010", 24),
        ("0&&1/0||C==36", 1),
        ("(F+F1)*3-(2*I-F)*2", 138),
        ("(%G%G)", 3636),
        ("superfluous()+determined()+implicit()+symmetrize()", 33 + 45 + 45 + 2),
    ] {
        prints(&[&format!("-f%({expression})x")], &format!("{value}\n"));
    }
}

#[test]
fn directives_fill_their_fields() {
    for (format, text) in [
        ("%5G|%-5G|%05G|%.3G", "   36|36   |00036|036"),
        ("%.9v %3q", ".2.81.74.   F"),
        ("%(C>30)[no][yes]x%(7)[a]x", "yes"),
        ("a%4@b%,%%\\t", "a   b %\t"),
        ("a\\nb\\n%3/c\\nd", "a  c\nb  d"),
        ("%?good%?bad", "good"),
        ("%Q %S", "    3 F           C36/S2.p/F3.45 1/36/00/0003/0"),
        ("%#c#,P %-#R#,P %#S#,P", "10,25,9,1,0,0,0,0,0 5,5,4,4,4,4,4,3,3 F20,F14,F11"),
        ("%03#S#,P %()r %(200000)r %(200000)#rr", "F020,F014,F011 3 95277 200000"),
        ("%#uX %#FX %#dX %#CG", "10 4-0-3-1-0 0.0073 2"),
        ("%#eh", "9197096396C20B8B1794A893A763A197A205A291A2916B5B45C796594098"),
        ("%61#eX %7w", "1m01.00s %7w"),
    ] {
        prints(&[&format!("-f{format}")], &format!("{text}\n"));
    }
}

#[test]
fn grids_have_their_frames() {
    let grid = output(&["-f%#Sg%#ph", EASY], "");
    let lines: Vec<&str> = grid.lines().collect();
    assert_eq!(lines[..3], ["", "*-----------*", "|523|816|749|"]);
    assert_eq!(lines[15], " 56    2    3  |  8    1   569 |  7    4   69  ");
    assert_eq!(lines[18], "---------------+---------------+---------------");
}

#[test]
fn hooks_run_around_each_puzzle() {
    let ran =
        run(&["-Fistart", "-Fb%#in %s", "-f%s %G", "-Fa%(V)x", "-Ff%n %(C)x", EASY, DEAD], "");
    let wanted =
        format!("start\n1 no-puzzle\n{EASY_SOLUTION} 36\n1\n2 no-puzzle\ninvalid 38\n0\n1 74\n");
    assert_eq!((ran.stdout, ran.stderr, ran.status), (wanted, String::new(), Some(1)));
}

#[test]
fn listings_on_the_way_have_the_log_so_far() {
    prints(&["-ki1-2", "-f%#S#,P"], "F20\nF20,F14\nF20,F14,F11\n");
    prints(&["-a", "-f%#dq %#S#,P"], "F F20,F14,F11\n");
    prints(&["-E", "-f%#hq %(b0)x"], "F 3\n");
    prints(&["-aU", "-f%(C)x %#cX"], "36 81\n");
}

#[test]
fn options_that_cannot_be_obeyed_are_refused() {
    for args in [
        &["--json", "-gg", "-n1"][..],
        &["--csv", "-gB"],
        &["--shard=1/2", "-gB"],
        &["--explain", "-mrc"],
        &["--csv", "-f%v"],
        &["--pdf=-"],
        &["--pdf=/dev/null", "-o/dev/null"],
    ] {
        assert_eq!(run(args, EASY).status, Some(2), "{args:?}");
    }
}

#[test]
fn a_filter_that_has_no_effect_gets_a_warning() {
    for job in ["-gq", "-gQ", "-gg", "-gB", "-C", "-p"] {
        let ran = run(&[job, "-n1", "-e0"], format!("{EASY}\n{EASY}\n"));
        assert_eq!(ran.stderr, "sudoku: -e has no effect on this job\n", "{job}");
        assert!(ran.status == Some(0) && !ran.stdout.is_empty(), "{job}");
    }
}

#[test]
fn later_options_undo_earlier_ones() {
    prints(&["-R7", "-q1", "-f%r"], "3\n");
    prints(&["-q1", "-R7", "-f%r"], "7\n");
    prints(&["-qFNB", "-q-N", "-f-", "-Fs%#sQ"], "F{B2B3}G\n");
    prints(&["-qF;a = I", "-qFN", "-f%(a)x %#qq"], "3 FG;a = I\n");
}

#[test]
fn a_mistake_is_shown_where_it_is() {
    for (option, message) in [
        ("-eC>>>2", "-e: an operand is missing\n    C>>>2\n       ^"),
        ("-f%v %(clue)x", "-f: unknown name clue\n    %v %(clue)x\n         ^"),
        ("-uIB", "unknown option; see sudoku --help\n    -uIB\n      ^"),
        ("--threads=0", "--threads=0: a number from 1 to 4096 is wanted"),
    ] {
        let ran = run(&["-Fistart", option, EASY], "");
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""));
        assert_eq!(ran.stderr, format!("sudoku: {message}\n"));
    }
}

/// Runs with no more than 400 MB of address space, where a shell can arrange that.
#[cfg(target_os = "linux")]
fn capped(args: &[&str]) -> crate::common::Ran {
    let mut command = crate::common::shell("ulimit -v 400000; exec sudoku --threads=2 \"$@\"");
    crate::common::finish(command.arg("sh").args(args).arg(EASY), "")
}

#[cfg(target_os = "linux")]
#[test]
fn each_limit_is_a_clear_refusal() {
    let nested = |depth| format!("-e{}1{}", "1+(".repeat(depth), ")".repeat(depth));
    let deep_rating = format!("-R{}R{}", "C+(".repeat(900), ")".repeat(900));
    for (args, cause) in [
        (&[nested(1001).as_str()][..], "nested more than 1000 deep"),
        (&[&format!("-e{}1", "!".repeat(50_000))], "nested more than 1000 deep"),
        (&[&format!("-Q{}F{}", "(".repeat(1001), ")".repeat(1001))], "1000"),
        (&["-Fd%d", "-f%d"], "include each other"),
        (&["-R(%r)", "-f%r"], "more than 64 deep"),
        (&[&deep_rating, "-f%r"], "more than 64 deep"),
        (&["-f%1000001r"], "over 1000000"),
        (&["-n99999999999999999999"], "does not fit 64 bits"),
        (&["-e1/(C-C)"], "division by zero"),
    ] {
        let ran = capped(args);
        assert!(ran.status == Some(2) && ran.stderr.contains(cause), "{cause}: {}", ran.stderr);
    }
    let long_sum = format!("-f%({}3**9999999999*0)x", "C+".repeat(30_000));
    assert_eq!(capped(&[&nested(1000), &long_sum]).stdout, "1080000\n");
}

#[test]
fn help_fits_a_screen_and_shells_get_their_completions() {
    let help = output(&["--help"], "");
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80));
    assert!(output(&["--man"], "").starts_with("NAME\n"));
    assert_eq!(output(&["--man=roff"], ""), include_str!("../../man/sudoku.1"));
    for shell in ["bash", "fish", "zsh"] {
        let script = output(&["--completions", shell], "");
        for word in ["shard", "alphabet", "49", "superior2", "roff"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    assert_eq!(output(&["--version"], ""), run(&["-V", "-I"], "").stderr);
}
