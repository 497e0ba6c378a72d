//! Commands that do not do what they seem to say get one line on the standard error.

use crate::common::{self, EASY, EASY_SOLUTION, SAMPLE};

/// The output of a command on `EASY`, which must succeed with one warning that holds `words`.
#[track_caller]
fn warned(args: &[&str], words: &str) -> String {
    let ran = common::run(args, format!("{EASY}\n{EASY}\n"));
    assert_eq!((ran.status, ran.stderr.lines().count()), (Some(0), 1), "{args:?}: {}", ran.stderr);
    assert!(ran.stderr.contains(words), "{args:?}: {}", ran.stderr);
    ran.stdout
}

#[test]
fn each_trap_is_named_once_and_the_output_stays() {
    let twice = |line: &str| format!("{line}\n{line}\n");
    for (args, words, output) in [
        (&["-q-", "-f%(clues)x"][..], "-q- solves nothing", twice("0")),
        (&["-q-", "-eclues>20", "-f%v"], "(%G) is the number of clues", String::new()),
        (&["-q-", "-f%r"], "-q- solves nothing", twice("0")),
        (&["-E", "-e0", "-f%v"], "what -E lists", twice(EASY_SOLUTION)),
        (&["-a", "-e0", "-f%v"], "what -a lists", twice(EASY_SOLUTION)),
        (&["-n1", "-f%v"], "not how many are read", twice(EASY)),
        (&["-gq", "-e0"], "-e has no effect", "0 0 2\n".into()),
        (&["-m", "-q-", "-f%v"], "-m has no effect beside -q-", twice(EASY)),
        (&["-J2", "-gq"], "-J has no effect beside -g", "0 0 2\n".into()),
        (&["-gq", "-f%v"], "-f has no effect", "0 0 2\n".into()),
        (&["-qFNP(FNP)", "-f%s"], "a P inside a P", twice(EASY_SOLUTION)),
        (&["-ZP(FP(F))", "-f%s"], "a P inside a P", twice(EASY_SOLUTION)),
        (&["-f%($no_such_name)x"], "'no_such_name' is neither", twice("0")),
        (&["-f[%($no_such_name)f]"], "'no_such_name' is neither", twice("[]")),
        (&["-f", SAMPLE], "-f takes a format", twice(&SAMPLE.replace('\\', ""))),
    ] {
        assert_eq!(warned(args, words), output, "{args:?}");
    }
    warned(&["-gQ", "-P"], "-P has no effect");
}

#[test]
fn the_traps_of_generators_are_named() {
    let lines = |args, words| warned(args, words).lines().count();
    assert_eq!(lines(&["-g", "-n", "5"], "the operand '5' is ignored"), 1);
    assert_eq!(lines(&["-g", "-n2", "-r0"], "-r0 asks for a new seed"), 2);
    assert_eq!(lines(&["-g", "-n3", "-r1", "--shard=1/2"], "-n limits each shard"), 3);
}

#[test]
fn sound_commands_beside_them_get_no_warning() {
    for args in [
        &["-q-"][..],
        &["-q-", "-e(%G)>20", "-f%v %G %#sq"],
        &["-q-", "--csv"],
        &["-gb416", "-m1"],
        &["-gq", "-f-"],
        &["-C", "-f%#Cn"],
        &["-fno such file"],
        &["-c1", "-f%($1)f %($2)x %($PATH)f"],
        &["-m1", "-n1", "--shard=1/2"],
    ] {
        common::output(args, EASY);
    }
}

#[test]
fn an_option_after_an_operand_is_refused_before_any_work() {
    for late in ["-o", "-B", "-f%v", "--threads=2"] {
        let ran = common::run(&["--csv", SAMPLE, late, "out.csv"], "");
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""));
        assert!(
            ran.stderr.contains(&format!("{late}: options must come before")),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_puzzle_typed_before_an_option_is_listed_as_in_the_original() {
    let ran = common::run(&["-f%s", EASY, "-u"], "");
    assert_eq!((ran.status, ran.stdout.trim()), (Some(1), EASY_SOLUTION));
    assert!(ran.stderr.contains("-u: options must come before"), "{}", ran.stderr);
}

#[test]
fn a_file_or_a_puzzle_may_start_with_a_dash() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("-o"), EASY).unwrap();
    let mut command = common::command(&["-f%s", EASY, "-o", &EASY.replace('.', "-")]);
    let ran = common::finish(command.current_dir(&folder), "");
    assert_eq!(ran.stdout, format!("{EASY_SOLUTION}\n").repeat(3), "{}", ran.stderr);
}

#[test]
fn a_subcommand_gets_a_tip() {
    for (args, tip) in [(&["help"][..], "try sudoku --help"), (&["solve", EASY], "try sudoku -f%s")]
    {
        let ran = common::run(args, "");
        assert!(ran.status == Some(1) && ran.stderr.contains(tip), "{}", ran.stderr);
    }
}

#[test]
fn a_number_that_does_not_fit_is_never_cut_in_silence() {
    let greatest = format!("{0}\n{0}\n", i64::MAX);
    for format in ["-f%(99999999999999999999)x", "-f%((%s))x", "-f%((%s)+0)x"] {
        assert_eq!(warned(&[format], "does not fit 64 bits"), greatest);
    }
    let extremes = common::output(&["-f%(9223372036854775807)x %0s"], EASY);
    assert_eq!(extremes, format!("{} {EASY_SOLUTION}\n", i64::MAX));

    let wrong = EASY_SOLUTION.replace('1', "2");
    let ran = common::run(&["-c1,puzzle,solution", "-e$solution!=(%s)"], format!("{EASY},{wrong}"));
    assert!(ran.status == Some(2) && ran.stderr.contains("solves($NAME)"), "{}", ran.stderr);
}
