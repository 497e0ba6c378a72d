//! Tables.

use std::collections::BTreeSet;

use crate::common::{self, EASY, EASY_SOLUTION, SAMPLE, output, run};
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

#[test]
fn cells_keep_their_data() {
    let input =
        format!("\"a \"\"b\"\"\",puzzle,score\n\"#1\",{EASY},-0.2\n\"#2\",{},-1+1\n", &EASY[1..]);
    let ran = run(&["-c2,", "--csv", "--fields=a \"b\",score,status"], input);
    assert_eq!(
        ran.stdout,
        "\"a \"\"b\"\"\",score,status\n\"#1\",-0.2,unique\n\"#2\",'-1+1,malformed\n"
    );
}

#[test]
fn every_output_that_holds_puzzles_reads_back() {
    let sample = common::sample(3);
    let sound: Vec<&str> = sample.lines().map(|line| &line[..81]).chain([EASY_SOLUTION]).collect();
    let names = [EASY, "#1 \"a, [b", "山田 12", "-1"];
    let line = |(puzzle, name)| format!("{puzzle} # {name}\n# 7\n{}\n", &EASY[1..]);
    let input: String = sound.iter().zip(names).map(line).collect();
    for options in [
        "-u",
        "-v",
        "-f%#fg",
        "-f%#As",
        "--explain",
        "--steps",
        "--csv",
        "--json",
        "--csv --fields=puzzle",
        "--csv --fields=id,puzzle,solution,canonical",
        "--csv --fields=line,solution,puzzle,error",
        "--json --fields=canonical,solution,puzzle,id",
    ] {
        let written = run(&options.split(' ').collect::<Vec<_>>(), &input).stdout;
        let read = output(&["-q-", "-f%v"], &written);
        assert_eq!(read.lines().collect::<Vec<_>>(), sound, "{options}:\n{written}");
    }
}

#[test]
fn a_column_is_found_by_its_heading() {
    for (heading, separator) in
        [("id,quiz", ","), ("\"id\";\" Quiz\"", ";"), ("id\tquiz", "\t"), ("id  quiz", " ")]
    {
        let input = format!("Set 2\n\n{heading}\n7{separator}{EASY}\n");
        assert_eq!(output(&["--columns=quiz", "-f%(id)f %v"], input), format!("7 {EASY}\n"));
    }
    let ran = run(&["--columns=quiz"], format!("id,puzzle\n7,{EASY}\n8,{EASY}\n"));
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), ""));
    assert_eq!(ran.stderr, "sudoku: stdin:2: no heading names a column 'quiz'\n");
}

#[test]
fn a_star_copies_every_column_of_every_row() {
    let short = &EASY[1..];
    let input = format!("id;quiz;clues\n\"1\";{EASY};=1+1\n2;{short};a,b;c\n3;{EASY}\n4;;\n");
    let table = |dialect| run(&["--columns=quiz", dialect, "--fields=*,clues"], &input).stdout;
    let rows = format!("\"1\",{EASY},=1+1,36\n2,{short},\"a,b;c\",\n3,{EASY},,36\n4,,,\n");
    assert_eq!(table("--csv"), format!("id,quiz,clues,clues_2\n{rows}"));
    assert_eq!(
        records(&table("--json"))[0],
        json!({"id": "1", "quiz": EASY, "clues": "=1+1", "clues_2": 36})
    );
    let unnamed = output(&["-c2", "--csv", "--fields=line,*"], format!("7 {EASY}\n"));
    assert_eq!(unnamed, format!("line,1,2\n1,7,{EASY}\n"));

    let ran = run(&["-c2", "--csv", "--fields=*", "-", EASY], format!("7 {EASY}\n"));
    assert_eq!((ran.status, ran.stdout.lines().count()), (Some(1), 2));
    assert!(ran.stderr.contains("not those of the first input"), "{}", ran.stderr);
    assert_eq!(run(&["--csv", "--fields=*", EASY], "").status, Some(2));
}

#[test]
fn a_column_of_the_input_wins_over_a_field_that_is_not_reserved() {
    let input = format!("puzzle,solutions,clues\n{EASY},many,few\n");
    let table = output(&["-c1,", "--csv", "--fields=solutions,clues,ep"], input);
    assert_eq!(table, "solutions,clues,ep\nmany,36,1.2\n");
}

#[test]
fn solves_checks_the_clues_and_the_rules() {
    let relabelled = EASY_SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let clashing = format!("6{}", &EASY_SOLUTION[1..]);
    let answers =
        [&format!("\"{EASY_SOLUTION}\""), &relabelled, &clashing, EASY, "", &EASY_SOLUTION[1..]];
    let rows: String = answers.iter().map(|answer| format!("{EASY},{answer}\n")).collect();
    let verdicts =
        output(&["-c1,p,guess", "-f%(solves($guess))x%(solves($2))x%(solves(%s))x"], rows);
    assert_eq!(verdicts, format!("111\n{}", "001\n".repeat(5)));
    assert_eq!(run(&["-esolves(guess)", EASY], "").status, Some(2));
}

#[test]
fn solutions_are_counted_up_to_a_limit() {
    let (several, none) =
        (format!("{}{}", &EASY[..63], ".".repeat(18)), format!("6{}", &EASY[1..]));
    let count = output(&["-a", "-f%v", &several], "").lines().count();
    assert!(count > 3);
    let fields = "--fields=solutions,few=%(solutions(3))x,all=%(solutions())x";
    let table = run(&["--csv", fields, EASY, &several, &none], "").stdout;
    assert_eq!(table, format!("solutions,few,all\n1,1,1\n{count},3,{count}\n0,0,0\n"));
    assert_eq!(output(&["-q-", "-f%(solutions(100))x", &".".repeat(81)], ""), "100\n");
}

#[test]
fn line_is_the_text_as_it_was_read() {
    let other = &common::sample(1)[..81];
    let lines = format!("{EASY}\nAnn,\"{}\",7.2 · é\n{other}  # x\n", EASY.replace('.', "0"));
    let grid: String = (0..9).map(|row| format!("{}\n", &EASY[9 * row..][..9])).collect();
    let json = format!("{{\"id\": 1, \"puzzle\": \"{EASY}\"}}\n");
    let listed = output(&["-f%(line())x"], format!("{json}{lines}{lines}{grid}"));
    assert_eq!(listed, format!("{json}{lines}{lines}{EASY}\n"));
    let distinct = output(&["-euniq()", "-f%(line())x"], lines);
    assert_eq!(distinct, format!("{EASY}\n{other}  # x\n"));
}

#[test]
fn options_that_would_give_other_records_are_refused() {
    for table in ["--csv", "--json", "--summary"] {
        for option in ["-a", "-U", "-h", "-h2", "-ki3", "-ki1-2", "-v", "-D"] {
            let ran = run(&[table, option, EASY], "");
            assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""), "{table} {option}");
            assert!(ran.stderr.contains("each puzzle has one record"), "{}", ran.stderr);
        }
    }
}

#[test]
fn the_grade_is_that_of_the_default_order() {
    let puzzles = common::sample(12);
    let grades = |order| run(&["--csv", "--fields=grade", order], &puzzles).stdout;
    let usual = grades("-u");
    assert!(usual.lines().collect::<BTreeSet<_>>().len() > 3 && !usual.contains("extreme"));
    for order in ["-q1", "-q2", "-qFN"] {
        assert_eq!(grades(order), usual, "{order}");
    }
    assert_eq!(grades("-q-"), format!("grade\n{}", "\"\"\n".repeat(12)));
}

#[test]
fn a_summary_counts_the_records_of_the_table() {
    let input = format!("{}{}\n", common::sample(60), &EASY[1..]);
    let table = records(&run(&["--json", "--fields=status,clues,grade"], &input).stdout);
    let summary = run(&["--summary", "--json", "--threads=3"], &input).stdout;
    assert_eq!(summary, run(&["--summary", "--json", "--threads=1"], &input).stdout);
    let mut total = 0;
    for row in records(&summary) {
        let has_value = |record: &&Value| record[row["field"].as_str().unwrap()] == row["value"];
        assert_eq!(row["count"], table.iter().filter(has_value).count(), "{row}");
        total += row["count"].as_u64().unwrap();
    }
    assert_eq!(total, 3 * 61);
    let text = run(&["--summary", "--fields=status"], &input).stdout;
    assert_eq!(
        text,
        format!(
            "status\n  unique     60   98.4%  {}\n  malformed   1    1.6%  #\n",
            "#".repeat(40)
        )
    );
}

#[test]
fn a_summary_puts_many_numbers_in_bins() {
    let bins = |value: fn(u64) -> String| {
        let rows: String = (0..100).map(|at| format!("{EASY},{}\n", value(at))).collect();
        let summary = output(&["-c1,", "-q-", "--summary", "--csv", "--fields=2"], rows);
        summary.lines().skip(1).take(3).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(bins(|at| (at + 3).to_string()), "2,0..4,2 2,5..9,5 2,10..14,5");
    assert_eq!(
        bins(|at| format!("{}.{}", at / 10, at % 10)),
        "2,0.0..0.4,5 2,0.5..0.9,5 2,1.0..1.4,5"
    );
    assert_eq!(bins(|at| (1 << (at / 3)).max(at).to_string()), "2,1,2 2,2..4,3 2,5..9,5");
}
