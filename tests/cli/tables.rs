//! Tables.

use std::collections::BTreeSet;

use crate::common::{EASY, EASY_SOLUTION, SAMPLE, output, run};
use serde_json::{Value, json};

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_input_puzzle_has_one_record() {
    let (several, none) =
        (format!("{}{}", &EASY[..54], ".".repeat(27)), format!("6{}", &EASY[1..]));
    let input = format!("{EASY} # first\n{}\n{several}\n{none}\n", &EASY[1..]);
    let ran = run(&["--json"], &input);
    let records = records(&ran.stdout);
    let first = json!({
        "file": "stdin", "line": 1, "id": "first", "puzzle": EASY, "status": "unique",
        "solution": EASY_SOLUTION, "clues": 36, "rating": 3, "grade": "very-easy",
        "techniques": "F", "error": null,
    });
    assert_eq!((records.len(), &records[0], ran.status), (4, &first, Some(1)));
    for (record, (line, status)) in
        records[1..].iter().zip([(2, "malformed"), (3, "multiple"), (4, "none")])
    {
        assert_eq!((&record["line"], &record["status"]), (&json!(line), &json!(status)));
        assert!(record["rating"].is_null() && record["solution"].is_null());
    }
    assert_eq!(records[1]["error"], "80 cells, wanted 81");
}

#[test]
fn a_row_without_a_puzzle_has_a_record_too() {
    let input = format!("id,puzzle\n1,\n2,n/a\n\n3,{EASY}\n");
    let ran = run(&["-c2,", "--csv", "--fields=id,status"], input);
    assert_eq!(ran.stdout, "id,status\n1,malformed\n2,malformed\n3,unique\n");
}

#[test]
fn the_status_does_not_depend_on_the_constraints() {
    let statuses = run(&["--csv", "--fields=status", "-qF-G", SAMPLE], "").stdout;
    assert_eq!(statuses.lines().collect::<BTreeSet<_>>(), ["status", "unique"].into());
}

#[test]
fn fields_are_ours_columns_and_formats() {
    let input = format!("id,puzzle,note\n7,{EASY},\"a, \"\"b\"\"\"\n");
    let fields = "--fields=id,note,minimal,symmetry,steps,rows=%#R#,P,less=%(max(1,C)-C)x";
    assert_eq!(
        output(&["-c2,", "--csv", fields], &input),
        "id,note,minimal,symmetry,steps,rows,less\n7,\"a, \"\"b\"\"\",false,p,3,\"5,3,4,4,4,4,4,3,5\",-35\n"
    );
    assert_eq!(records(&output(&["-c2,", "--json", fields], &input))[0]["note"], "a, \"b\"");
    assert_eq!(run(&["--csv", "--fields=ratng", EASY], "").status, Some(2));
}

#[test]
fn text_stays_text() {
    let input = [format!("{EASY} # =1+1\n{EASY} # caf").as_bytes(), b"\xe9 \\\x01\n"].concat();
    assert!(output(&["--csv", "--fields=id"], &input).starts_with("id\n'=1+1\n"));
    let ids = records(&output(&["--json", "--fields=id"], &input));
    assert_eq!(ids, [json!({"id": "=1+1"}), json!({"id": "café \\\u{1}"})]);
}
