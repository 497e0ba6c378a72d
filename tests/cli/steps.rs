//! Walkthroughs, hints and levels.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::{self, EASY, EASY_SOLUTION, output, run};
use crate::replay::{Step, replay};

/// Puzzles of our own making that between them need every technique of `--steps`.
const PUZZLES: &str = include_str!("replay/puzzles.txt");
/// Its hardest step is a skyscraper.
const SKYSCRAPER: &str =
    ".....46....52.....8.65.79..74....3...2......4..94...71.....1.3.9....8..7......29.";

fn parsed<T: serde::de::DeserializeOwned>(text: &str) -> Vec<T> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The steps of each puzzle under `options`, which must all check and end in its solution.
fn replayed(options: &[&str], puzzles: &str) -> Vec<Vec<Step>> {
    let steps: Vec<Step> = parsed(&output(&[options, &["--json"]].concat(), puzzles));
    let walks: Vec<Vec<Step>> = steps.chunk_by(|a, b| a.line == b.line).map(Vec::from).collect();
    let grids = puzzles.lines().zip(&walks).map(|(puzzle, steps)| replay(puzzle, steps).unwrap());
    assert_eq!(grids.map(|grid| grid + "\n").collect::<String>(), output(&["-f%s"], puzzles));
    walks
}

fn techniques(walks: &[Vec<Step>]) -> BTreeSet<&str> {
    walks.iter().flatten().map(|step| step.technique.as_str()).collect()
}

/// Nine characters for each cell of a grid, with every candidate that its digits allow.
fn pencilmarks(grid: &str) -> Vec<u8> {
    let (row, column) = (|cell: usize| cell / 9, |cell: usize| cell % 9);
    let block = |cell: usize| (cell / 27, cell % 9 / 3);
    let sees = |a, b| row(a) == row(b) || column(a) == column(b) || block(a) == block(b);
    let mark = |at: usize| {
        let (cell, digit, grid) = (at / 9, b'1' + (at % 9) as u8, grid.as_bytes());
        let is_free = grid[cell] == b'.' && !(0..81).any(|p| grid[p] == digit && sees(cell, p));
        if is_free || grid[cell] == digit { digit } else { b'.' }
    };
    (0..729).map(mark).collect()
}

#[test]
fn every_step_checks_and_every_technique_occurs() {
    let walks = replayed(&["--steps"], PUZZLES);
    let refusal = run(&["-ehardest(?)"], "").stderr;
    let names = refusal.lines().next().unwrap().split("there are ").nth(1).unwrap().split(", ");
    let unproved = ["pattern-overlay", "proposition", "general-fish", "forcing-net", "guess"];
    let wanted: BTreeSet<&str> = names.filter(|name| !unproved.contains(name)).collect();
    assert_eq!(techniques(&walks), wanted);
    for technique in ["unique-rectangle", "unique-loop", "bug"] {
        let steps = walks.iter().flatten().filter(|step| step.technique == technique);
        let types: BTreeSet<u8> = steps.filter_map(|step| step.type_number).collect();
        assert_eq!(types, [1, 2, 3, 4].into(), "{technique}");
    }
}

#[test]
fn the_fields_tell_of_the_first_of_the_hardest_steps() {
    let puzzles = common::sample(30);
    let records: Vec<Value> = parsed(&output(&["--json", "--fields=er,level,hardest"], &puzzles));
    for (steps, record) in replayed(&["--steps"], &puzzles).iter().zip(records) {
        let er = steps.iter().filter_map(|step| step.er).fold(0.0, f64::max);
        let hardest = &steps.iter().find(|step| step.er == Some(er)).unwrap().technique;
        let tops =
            [(1.5, "easy"), (2.3, "medium"), (4.0, "hard"), (6.9, "expert"), (8.9, "master")];
        let level = tops.iter().find(|top| er <= top.0).unwrap().1;
        assert_eq!(record, json!({"er": er, "level": level, "hardest": hardest}));
    }
}

#[test]
fn hardest_filters_by_name() {
    let puzzles = format!("{EASY}\n{SKYSCRAPER}\n");
    let passing = |filter| output(&["-e", filter, "-f%v %(level())x %(hardest())x"], &puzzles);
    assert_eq!(passing("hardest(skyscraper)"), format!("{SKYSCRAPER} expert skyscraper\n"));
    assert_eq!(passing("hardest(X-wing, hidden single)"), format!("{EASY} easy hidden-single\n"));
    assert_eq!(passing("hardest(2-string-kite)||level()>4"), "");
    let unrated = run(&["--json", "--fields=level,hardest"], ".".repeat(81));
    assert_eq!(unrated.stdout, "{\"level\":null,\"hardest\":null}\n");
}

#[test]
fn every_step_of_an_order_checks() {
    let walks = replayed(&["--explain"], &common::sample(40));
    assert!(walks.iter().flatten().all(|step| step.er.is_none()));
    let usual = ["pointing", "naked-pair", "x-wing", "skyscraper", "2-string-kite", "aic"];
    assert!(techniques(&walks).is_superset(&usual.into()), "{:?}", techniques(&walks));
    assert!(walks.iter().flatten().flat_map(|step| &step.proof).any(|node| node.by.is_some()));
    for (order, technique) in [
        ("FN", "guess"),
        ("FNO", "pattern-overlay"),
        ("FNP", "proposition"),
        ("FNK", "dynamic-forcing-chain"),
        // Chains that come before singles rest on singles that the order has yet to take.
        ("XFN", "x-chain"),
        ("YFN", "aic"),
        // Several patterns in one commit each keep their own reason.
        ("FN{[B]BTHW}", "hidden-pair"),
        // The engine fills the last cells though the order has no singles.
        ("T2H2", "naked-single"),
    ] {
        let walks = replayed(&["--explain", "-q", order], &common::sample(2));
        assert!(techniques(&walks).contains(technique), "{order}: {:?}", techniques(&walks));
    }
}

#[test]
fn the_replayer_rejects_a_proof_with_any_link_flipped() {
    let puzzle = PUZZLES.lines().next().unwrap();
    let (steps, mut flips) = (replayed(&["--steps"], puzzle).remove(0), 0);
    for (at, step) in steps.iter().enumerate() {
        for node in 0..step.proof.len() {
            let mut forged = steps[..=at].to_vec();
            forged[at].proof[node].holds ^= true;
            assert!(replay(puzzle, &forged).is_err(), "node {node} of {}", step.text);
            flips += 1;
        }
    }
    assert!(flips > 40);
}

#[test]
fn the_replayer_rejects_other_words_names_and_conclusions() {
    let steps = replayed(&["--steps"], SKYSCRAPER).remove(0);
    let at = steps.iter().position(|step| step.technique == "skyscraper").unwrap();
    type Forge = fn(&mut Step);
    let forgeries: [(Forge, &str); 3] = [
        (|step| step.text = step.text.replacen("(row ", "(column ", 1), "false words"),
        (|step| step.technique = "2-string-kite".into(), "another shape"),
        (|step| step.place = std::mem::take(&mut step.remove), "concludes something else"),
    ];
    for (forge, fault) in forgeries {
        let mut forged = steps[..=at].to_vec();
        forge(&mut forged[at]);
        assert!(replay(SKYSCRAPER, &forged).unwrap_err().contains(fault), "{fault}");
    }
}

#[test]
fn the_words_are_those_of_the_json() {
    let puzzle = PUZZLES.lines().nth(5).unwrap();
    for option in ["--steps", "--explain"] {
        let line = |(step, number): (&Step, usize)| {
            format!("{number:3}. {}\n", step.text.replace('\n', "\n     "))
        };
        let lines: String = replayed(&[option], puzzle)[0].iter().zip(1..).map(line).collect();
        let solution = output(&["-f%s"], puzzle);
        assert!(lines.contains("\n       r"));
        assert_eq!(
            output(&[option], puzzle),
            format!("Puzzle: {puzzle}\n{lines}Solution: {solution}\n")
        );
    }
}

#[test]
fn a_hint_starts_from_the_pencilmarks_and_keeps_the_solution_back() {
    let steps = replayed(&["--steps"], SKYSCRAPER).remove(0);
    let at = steps.iter().position(|step| step.technique == "skyscraper").unwrap();
    let grid = replay(SKYSCRAPER, &steps[..at]).unwrap();
    let mut marks = pencilmarks(&grid);
    for removed in steps[..at].iter().flat_map(|step| &step.remove) {
        marks[usize::from(removed.cell.0) * 9 + usize::from(removed.digit) - 1] = b'.';
    }
    assert_eq!(
        output(&["--steps=1"], marks),
        format!("Puzzle: {grid}\n  1. {}\n\n", steps[at].text)
    );
    assert!(output(&["--steps=99", EASY], "").contains(EASY_SOLUTION));
}

/// What `--steps=1` says of a grid that it cannot solve.
fn complaint(grid: impl AsRef<[u8]>) -> String {
    let ran = run(&["--steps=1"], grid);
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(1), ""));
    ran.stdout.lines().nth(1).unwrap().into()
}

#[test]
fn a_grid_without_a_solution_gets_its_one_mistake_named() {
    // In the solution r1c1 is 2 and r1c2 is 7. Each of them has more than two candidates.
    let mut marks = pencilmarks(SKYSCRAPER);
    marks[1] = b'.';
    assert_eq!(complaint(&marks), "It has no solution. The removal of 2 from r1c1 is to blame.");
    let record: Vec<Value> = parsed(&run(&["--steps", "--json"], &marks).stdout);
    assert_eq!(record[0]["status"], "none");
    assert_eq!(record[0]["blame"], json!([{"cell": "r1c1", "digit": 2, "mistake": "removal"}]));
    marks[9 + 6] = b'.';
    assert_eq!(complaint(&marks), "It has no solution. No single entry or removal is to blame.");

    let entered = format!("6{}", &EASY[1..]);
    for grid in [entered.clone().into_bytes(), pencilmarks(&entered)] {
        assert_eq!(complaint(grid), "It has no solution. The entry r1c1 = 6 is to blame.");
    }
    // In a minimal puzzle a clue may be as good a suspect as the entry.
    assert!(
        complaint(format!("3{}", &SKYSCRAPER[1..])).contains("r1c1 = 3 or r8c1 = 9 is to blame")
    );
    assert!(complaint(".".repeat(81)).starts_with("It has several solutions"));
    assert!(run(&["--explain"], entered).stdout.ends_with("\nIt has no solution.\n\n"));
}

#[test]
fn a_wrong_entry_is_named_though_it_left_lone_pencilmarks_or_a_clash() {
    let (solution, marks) =
        (output(&["-f%s", SKYSCRAPER], "").into_bytes(), pencilmarks(SKYSCRAPER));
    for at in (0..200).filter(|&at| marks[at] != b'.' && marks[at] != solution[at / 9]) {
        let (cell, digit) = (at / 9, char::from(marks[at]));
        let entered = format!("{}{digit}{}", &SKYSCRAPER[..cell], &SKYSCRAPER[cell + 1..]);
        let ran = run(&["--steps=1"], pencilmarks(&entered));
        let entry = format!("r{}c{} = {digit}", cell / 9 + 1, cell % 9 + 1);
        assert!(ran.status == Some(1) && ran.stdout.contains(&entry), "{entry}: {}", ran.stdout);
    }
    let ran = run(&["--steps"], format!("8{}", &EASY[1..]));
    assert!(ran.stdout.contains("The entry r1c1 = 8 is to blame."), "{}", ran.stdout);
    assert!(ran.stderr.contains("8 twice in row 1"));
}

#[test]
fn puzzles_are_made_to_their_level_with_clues_added_back() {
    let make = |options: &str| -> Vec<Value> {
        let common =
            "--make=2 --level=master,easy,hard -sp -r1 --json --fields=puzzle,status,level";
        parsed(&output(&format!("{common} {options}").split(' ').collect::<Vec<_>>(), ""))
    };
    for (options, counts) in [
        ("--threads=1", 17..=33),
        ("--min-clues=36", 36..=37),
        ("--min-clues=30 --clues=35", 35..=35),
    ] {
        let records = make(options);
        let levels: Vec<&Value> = records.iter().map(|record| &record["level"]).collect();
        assert_eq!(levels, ["master", "master", "easy", "easy", "hard", "hard"]);
        for record in &records {
            let clues = record["puzzle"].as_str().unwrap().bytes().map(|cell| cell != b'.');
            assert!(record["status"] == "unique" && clues.clone().eq(clues.clone().rev()));
            assert!(counts.contains(&clues.filter(|&is_clue| is_clue).count()), "{record}");
        }
    }
    assert_eq!(make("--min-clues=34 --threads=1"), make("--min-clues=34 --threads=7"));
}

#[test]
fn what_cannot_be_obeyed_is_refused() {
    for (options, cause) in [
        ("--steps=0", "from 1 up"),
        ("--steps --explain", "cannot go with --steps"),
        ("--steps --csv", "cannot go with --steps"),
        ("--steps -f%v", "cannot go with -f"),
        ("--explain --json --fields=er", "cannot go with --fields"),
        ("-ehardest(wing)", "no technique is called 'wing'"),
        ("--level=easy", "need --make"),
        ("--min-clues=30", "need --make"),
        ("--make=1 --level=tough", "no level is called 'tough'"),
        ("--make=1 --level=easy --grade=easy", "choose one"),
        ("--make=1 --min-clues=81", "from 0 to 80"),
        ("--make=1 --min-clues=40 --clues=20-30", "leave no number"),
    ] {
        let ran = run(&options.split(' ').collect::<Vec<_>>(), "");
        assert!(ran.status == Some(2) && ran.stderr.contains(cause), "{options}: {}", ran.stderr);
    }
}
