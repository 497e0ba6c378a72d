//! Sudoku Explainer's ratings in expressions and tables, and the decimals that they bring.

use crate::common::{EASY, EASY_SOLUTION, command, finish, output, run, sample, simd_levels};

const RECORDED: &str = include_str!("../golden/explainer.txt");

/// The first recorded puzzle that has these ratings.
fn rated(ratings: &str) -> &'static str {
    &RECORDED.lines().find(|line| line[82..].starts_with(ratings)).unwrap()[..81]
}

fn value(expression: &str) -> String {
    output(&[&format!("-f%({expression})x"), EASY], "").trim_end().into()
}

#[test]
fn each_function_gives_its_rating() {
    let format = "-f%(se())x %(er())x %(ep())x %(ed())x %(pearl())x %(diamond())x";
    let puzzles = ["8.3/7.1/3.4", "7.3/7.3/2.6", "1.2/1.2/1.2"].map(rated).join("\n");
    let expected =
        "8.3/7.1/3.4 8.3 7.1 3.4 0 0\n7.3/7.3/2.6 7.3 7.3 2.6 1 0\n1.2/1.2/1.2 1.2 1.2 1.2 1 1\n";
    assert_eq!(output(&[format], &puzzles), expected);
    assert_eq!(output(&["-e", "er()>7.3||ed()==1.2", "-f%(er())x"], &puzzles), "8.3\n1.2\n");
    assert_eq!(output(&["-e", "max(er())", "-f-", "-Ff%(max())x"], &puzzles), "8.3\n");
    assert_eq!(output(&[format, EASY_SOLUTION], ""), "0.0/0.0/0.0 0.0 0.0 0.0 0 0\n");
}

#[test]
fn ratings_are_the_same_on_any_threads_and_processor() {
    let lines = || RECORDED.lines().filter(|line| line[83..].starts_with('.'));
    let input: String = lines().map(|line| format!("{}\n", &line[..81])).collect();
    let expected: String = lines().map(|line| format!("{}\n", &line[82..93])).collect();
    let levels = simd_levels().filter(|level| ["avx2", "baseline"].contains(level));
    for (level, filter) in levels.zip(["-e1", "-euniq(%v)"]) {
        let mut sudoku = command(&["--threads=3", filter, "-f%(se())x"]);
        assert_eq!(finish(sudoku.env("SUDOKU_SIMD", level), &input).stdout, expected, "{level}");
    }
}

#[test]
fn tables_have_numbers_and_their_default_fields_stay() {
    let (puzzle, fields) = (rated("8.3/7.1/3.4"), "--fields=er,ep,ed,se,half=%(er()/2)x");
    let expected = r#"{"er":8.3,"ep":7.1,"ed":3.4,"se":"8.3/7.1/3.4","half":4.15}"#;
    assert_eq!(output(&["--json", fields, puzzle], "").trim_end(), expected);
    assert_eq!(
        output(&["--csv", fields, puzzle], ""),
        "er,ep,ed,se,half\n8.3,7.1,3.4,8.3/7.1/3.4,4.15\n"
    );
    assert!(!output(&["--json", puzzle], "").contains("\"er\""));
}

#[test]
fn a_puzzle_without_one_solution_has_no_rating() {
    let (several, none) =
        (EASY.replace(['1', '2'], "."), EASY.replacen('.', "9", 1).replace(".9...28", ".....28"));
    for puzzle in [several, none] {
        let ran = run(&["-f%(se())x %(er())x %(pearl())x", &puzzle], "");
        assert_eq!((ran.stdout.as_str(), ran.status), ("0.0/0.0/0.0 0.0 0\n", Some(1)));
        let ran = run(&["--json", "--fields=er,se", &puzzle], "");
        assert_eq!((ran.stdout.as_str(), ran.status), ("{\"er\":null,\"se\":null}\n", Some(1)));
    }
}

#[test]
fn pencilmarks_are_the_starting_state() {
    // Only the right digit and one other are left in each cell, which singles then solve.
    let puzzle = rated("8.3/7.1/3.4");
    let solution = output(&["-f%s", puzzle], "");
    let marks = |(clue, right): (u8, u8)| {
        let is_left = move |digit| digit == right || (clue == b'.' && digit == b'1');
        (b'1'..=b'9').map(move |digit| if is_left(digit) { char::from(digit) } else { '.' })
    };
    let marked: String = puzzle.bytes().zip(solution.bytes()).flat_map(marks).collect();
    assert_eq!(output(&["-f%(se())x"], marked), "1.2/1.2/1.2\n");
}

#[test]
fn released_names_keep_their_meaning() {
    let first = sample(1);
    assert_eq!(output(&["-qFNG;er=7;half=er()/2", "-f%(er)x %(half*2==er())x"], &first), "7 1\n");
    assert_eq!(
        output(&["-f%(d())x %(s())x"], &first),
        output(&["-f%(determined())x %(superfluous())x"], &first)
    );
}

#[test]
fn decimals_are_exact_and_integers_stay_integers() {
    let cases = [
        ("7/2", "3"),
        ("7/2.0", "3.5"),
        ("0.1+0.2==0.3", "1"),
        ("2/3.0", "0.666667"),
        ("-1.5*2", "-3.0"),
        ("7.5%2", "1.5"),
        (".5**3", "0.125"),
        ("010.5", "10.5"),
        ("7==7.0", "1"),
        ("!0.5", "0"),
        ("0.5&&1", "1"),
        ("0.5?2:3", "2"),
        ("0.5?:3", "0.5"),
        ("6.0&3", "2"),
        ("(%(1.5)x)>1.25", "1"),
    ];
    for (expression, expected) in cases {
        assert_eq!(value(expression), expected, "{expression}");
    }
    let format = "-f%6(7.25)x|%-6(7.25)x|%06.1(-7.25)x|%.3(7.25)x|%(7.25*10)r";
    assert_eq!(output(&[format, EASY], ""), "  7.25|7.25  |-007.3|7.250|72\n");
}

#[test]
fn what_a_decimal_cannot_do_is_an_error() {
    let cases = [
        ("1.5&1", "1.5 is not a whole number"),
        ("2**0.5", "0.5 is not a whole number"),
        ("1/0.0", "division by zero"),
        ("1.0*10**13", "a decimal is beyond"),
        ("0.1234567", "at most six places"),
        ("1.5e3", "a malformed number"),
        ("er(1)", "takes no argument"),
    ];
    for (expression, message) in cases {
        let ran = run(&["-e", expression, EASY], "");
        assert!(
            ran.status == Some(2) && ran.stderr.contains(message),
            "{expression}: {}",
            ran.stderr
        );
    }
}

#[test]
fn a_column_is_read_in_full_where_it_meets_a_decimal() {
    let input = format!("{EASY},11.9\n{EASY},11.2\n{EASY},0.5\n{EASY},12\n");
    let listed = |filter| run(&["-c1,", "-e", filter, "-f%(2)f"], &input);
    for filter in ["$2>11.5", "$2*10>115.0", "-$2<-11.5", "$2>er()+10.5", "1/$2<0.085"] {
        let ran = listed(filter);
        let expected = "11.9\n12\n";
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), (expected, ""), "{filter}");
    }
    let ran = listed("$2==11");
    assert_eq!((ran.stdout.as_str(), ran.status), ("11.9\n11.2\n", Some(0)));
    assert!(ran.stderr.lines().count() == 1 && ran.stderr.contains("is cut"), "{}", ran.stderr);
}
