//! Nothing vanishes: every puzzle of a file is listed or reported, and nothing else is listed.

use super::forms::{FORMS, Sample};
use super::*;

fn sample(full: &Grid, rng: &mut Rng) -> Sample {
    let full = rng.transform().apply(full);
    let clues = Grid(full.0.map(|value| value * u8::from(rng.below(5) < 2)));
    Sample { cells: format!("{clues:?}"), solution: format!("{full:?}") }
}

/// The puzzles that are read from `text`, with `fault` and `warning` in their places.
fn listing(text: &str) -> Vec<String> {
    let describe = |event| match event {
        Event::Puzzles(one) => Some(format!("{:?}", one.puzzles().next()?.clues())),
        Event::Fault(_) => Some("fault".into()),
        Event::Warning(_) => Some("warning".into()),
        _ => None,
    };
    events(text.as_bytes(), &Options::default()).into_iter().filter_map(describe).collect()
}

#[test]
fn every_form_gives_its_puzzles_and_a_damaged_one_gives_one_fault() {
    for (stream, (name, write)) in (0..).zip(FORMS) {
        let mut rng = Rng::stream(14, stream);
        let full = random_grid(&mut rng);
        for round in 0..150 {
            let mut samples: Vec<Sample> = (0..3).map(|_| sample(&full, &mut rng)).collect();
            let mut wanted: Vec<String> = samples.iter().map(|it| it.cells.clone()).collect();
            if round % 2 == 1 {
                let at = rng.below(3);
                samples[at].cells.remove(36 + rng.below(9));
                wanted[at] = "fault".into();
            }
            let text = write(&samples, &mut rng);
            assert_eq!(listing(&text), wanted, "{name}, round {round}:\n{text}");
        }
    }
}

/// `puzzle` as nested arrays.
fn array(puzzle: &str) -> String {
    format!("[[{}]]", rows(puzzle, ",", "0").trim_end().replace('\n', "],["))
}

#[test]
fn a_full_grid_is_listed_unless_it_stands_beside_a_puzzle() {
    assert_summaries(&[
        (r#"{"$P": "$S"}"#, "P"),
        (r#"[["$S", "$P"], ["$P", "$S"]]"#, "P; P"),
        (r#"{"solutions": ["$S"], "puzzles": ["$P", "$Q"]}"#, "P; Q"),
        (r#"["$S", "$S"]"#, "S; S"),
        (r#"{"grid": "$S", "solution": "$S"}"#, "S"),
        ("{\"puzzle\": \"$P\"}\n{\"puzzle\": \"$S\", \"solution\": \"$S\"}", "P; S"),
        ("a,$P,$S\nb,$S,$S\nc,$S\nsolution,$S\n", "P; S; S"),
        ("\"$P\",$S\n", "P"),
    ]);
    let cells = ["{}"; 81].join(",");
    let unread = format!(r#"{{"board": [{cells}], "solution": "$S"}}"#);
    assert_eq!(summary(&unread), "1: a cell is an array or an object, not a digit");
}

#[test]
fn broken_json_and_xml_cost_no_sound_puzzle() {
    let long = format!("[{}\n\"$P\",\n\"$P\" 7,\n\"$Q\"]", " ".repeat(1 << 16));
    assert_summaries(&[
        ("{\"p\":\"$P\"}\n{\"p\":\"..3\n{\"p\":\"$Q\"}\n", "P; 2: the JSON is cut short; Q"),
        ("{\"p\":\"..3\n{\"p\":\"$Q\"}\n", "1: the JSON is cut short; Q"),
        ("[\"$P\",\n\"$Q\",\n\"..", "P; Q; 3: the JSON is cut short"),
        ("[{\"p\": \"$P\",},\n{\"p\": \"$Q\",\n\"er\": 2\n},]", "P; Q"),
        (&long, "P; P; 3: bad JSON: expected `,` or `]`; Q"),
        ("[\"$P\"]\n$Q\n", "P; Q"),
        ("[$S]", "1: a puzzle written as a number has lost digits; put it in quotes"),
        ("<s>\n<question>$P</question>", "P; 1: <s> is never closed"),
        ("<s><question/>\n<question>$Q</question></s>", "1: no puzzle in <question>; Q"),
        ("<s>\n<g>$P</g></s>", "2: no puzzle found in <question>; -xg reads this element"),
        ("<unknown>,$P\nAnn,$Q\n", "P; Q"),
        ("<pre>\n$P\n</pre>\n", "P"),
    ]);
}

#[test]
fn nesting_has_a_limit() {
    for (open, close, puzzle, fault) in [
        ("[", "]", "\"$P\"", "1: bad JSON: nested more than 100 deep"),
        ("(", ")", &array(EASY)[1..array(EASY).len() - 1], "1: nested more than 100 deep"),
        ("<a>", "</a>", "<question>$P</question>", "1: nested more than 100 deep"),
    ] {
        let nested = |depth| format!("{}{puzzle}{}\n$Q\n", open.repeat(depth), close.repeat(depth));
        assert_eq!(summary(&nested(99)), "P; Q");
        assert_eq!(summary(&nested(101)), format!("{fault}; Q"));
    }
}

#[test]
fn what_only_looks_like_a_puzzle_is_a_fault() {
    let side_by_side: String =
        rows(EASY, " ", ".").lines().map(|row| format!("{row}    {row}\n")).collect();
    let dashed: String = rows(EASY, "", "-").lines().map(|row| format!("\"{row}\"\n")).collect();
    assert_summaries(&[
        ("$P $D $Q\n", "P; 1: 80 cells, wanted 81; Q"),
        (&format!("a,$P\nb,{}\n", &EASY[..40]), "P; 2: 40 cells, wanted 81"),
        (&format!("b {}\n", EASY.replacen('9', "g", 1)), "1: 80 cells, wanted 81"),
        (&format!("$P\n{dashed}"), "P; 8: the rows of a grid, in a form that cannot be read"),
        ("C# fans,$D\n", "1: 80 cells, wanted 81"),
        (&(side_by_side + "$Q"), "1: grids side by side; put one below the other; Q"),
        ("17 clues\n$P\n", "1: a title that starts with a number; put # before it; P"),
    ]);
}

#[test]
fn a_solo_game_id_is_a_puzzle() {
    let id = "3x3:a2a8_1a7_4a7d3_1c9c2_8a5b9a4b8_7_4b2a8b3_1_6b3a2b3a2_7c6c5_6d8a7_6a5_1a9a";
    assert_summaries(&[
        (&format!("{id}\nhttps://a.example/solo.html#{id}\n"), "P; P"),
        (&format!("{id}a"), "1: a Solo game ID with 82 cells, wanted 81"),
        (&id.replace("3x3", "3x3x"), "1: a Solo game ID that is not of a plain 3x3 puzzle"),
    ]);
}

#[test]
fn a_first_row_of_1_to_9_is_no_heading() {
    let puzzle = format!("123456789{}", ".".repeat(72));
    for separator in ["", " ", ","] {
        let text = rows(&puzzle, separator, ".") + "\n" + &rows(EASY, separator, ".");
        assert_eq!(summary(&text), format!("{puzzle}; P"));
    }
}

#[test]
fn a_quoted_field_names_no_later_row() {
    let read = entries("\"puzzle\",\"name\"\n$P,\"a, b\"\n$P,c\n");
    let ids: Vec<_> = read.iter().map(|entry| entry.origin.own_id()).collect();
    assert_eq!(ids, [Some(&b"a, b"[..]), None]);
}

#[test]
fn a_search_state_is_a_list_whose_torn_last_line_is_dropped() {
    assert_eq!(summary("#!sudoku-state 1 -c2\n$P # found\n$D"), "P");
}
