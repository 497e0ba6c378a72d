//! Whole texts, and the puzzles and faults that are read from them.

mod accounting;
mod forms;

use std::io::Write;

use super::*;
use crate::grid::Grid;
use crate::grid::samples::{EASY, grid, random_grid, solutions};
use crate::support::rng::Rng;

/// A second puzzle, whose first row is empty.
const OTHER: &str =
    ".........7....31...9...28.5..9.4..874..2.8..316..3.2..3.27...6...56....8.76.51.9.";

fn solution() -> String {
    format!("{:?}", solutions(&grid(EASY).into(), 1)[0])
}

/// `text` with `EASY` for `$P`, `OTHER` for `$Q`, the solution for `$S` and 80 cells for `$D`.
fn expand(text: &str) -> String {
    let text = text.replace("$P", EASY).replace("$Q", OTHER);
    text.replace("$S", &solution()).replace("$D", &EASY[1..])
}

/// With an event for each puzzle.
fn events(bytes: &[u8], options: &Options) -> Vec<Event> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let mut events = Vec::new();
    read(&[file.path().into()], options, &mut |event| {
        match event {
            Event::Puzzles(series) => {
                events.extend(series.into_entries().map(|entry| Event::Puzzles(entry.into())));
            }
            event => events.push(event),
        }
        ControlFlow::Continue(())
    });
    events
}

fn entries(text: &str) -> Vec<Entry> {
    let events = events(expand(text).as_bytes(), &Options::default());
    let entry =
        |event| if let Event::Puzzles(one) = event { one.into_entries().next() } else { None };
    events.into_iter().filter_map(entry).collect()
}

/// What is read, as in `P; 2: 80 cells, wanted 81; Q`.
fn summary(text: &str) -> String {
    let describe = |event| match event {
        Event::Puzzles(one) => Some(format!("{:?}", one.puzzles().next()?.clues())),
        Event::Fault(fault) => Some(format!("{}: {}", fault.origin.place.line, fault.cause)),
        Event::Warning(_) => Some("warning".into()),
        _ => None,
    };
    let events = events(expand(text).as_bytes(), &Options::default());
    let summary = events.into_iter().filter_map(describe).collect::<Vec<_>>().join("; ");
    summary.replace(EASY, "P").replace(OTHER, "Q").replace(&solution(), "S")
}

#[track_caller]
fn assert_summaries(cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        assert_eq!(summary(text), *wanted, "{text}");
    }
}

/// The nine lines of `puzzle`, with `separator` between cells and `blank` for blanks.
fn rows(puzzle: &str, separator: &str, blank: &str) -> String {
    let cell = |cell: char| if cell == '.' { blank.to_owned() } else { cell.to_string() };
    let cells: Vec<String> = puzzle.chars().map(cell).collect();
    cells.chunks(9).map(|row| row.join(separator) + "\n").collect()
}

#[test]
fn records_give_their_puzzles_and_nothing_else() {
    assert_summaries(&[
        ("$P 7.2/1.2/1.2\n12: $Q\n", "P; Q"),
        ("$P$Q\n$P $Q", "P; Q; P; Q"),
        ("quizzes,solutions\n$P,$S\n7,$Q,$S,24,2.2\n", "P; Q"),
        ("$S,$P\n$S\n", "P; S"),
        ("49151\n$P\n", "P"),
        ("-----\n$P\n-----\n$Q\n-----\n", "P; Q"),
        ("1,\"two\nlines\",$P\n2,one,$Q\n", "P; Q"),
        ("$P #$Q\n", "P"),
    ]);
    for blank in ["0", "-", "_", "*", "?", "x", "X", "o", "O", "·"] {
        assert_eq!(summary(&format!("{} 12\n", OTHER.replace('.', blank))), "Q", "{blank}");
    }
}

#[test]
fn a_covered_run_is_a_label_only_above_bare_cells() {
    assert_summaries(&[
        ("easy $P\nhard $Q\n", "P; Q"),
        ("[\"$P\",\n \"$Q\"]\n", "P; Q"),
        ("{\"puzzle\": \"$P\"}\n2 $Q\n", "P; Q"),
        ("\"$Q\"\n$P\n", "warning; P"),
        ("$P\nSolution: $S\n$Q\n", "P; Q"),
    ]);
}

#[test]
fn damage_costs_one_puzzle() {
    let grid = rows(EASY, "", ".");
    assert_summaries(&[
        ("$P\n$D\n$Q\n", "P; 2: 80 cells, wanted 81; Q"),
        ("$P5\n$Q\n", "1: 82 cells, wanted 81; Q"),
        ("$D ED=7.2\n$Q\n", "1: 80 cells, wanted 81; Q"),
        ("$D,$S\n$Q,$S\n", "1: 80 cells, wanted 81; Q"),
        ("\"$D\"\n\"$Q\"\n", "1: 80 cells, wanted 81; Q"),
        ("5,$D\n6,$Q\n", "1: 80 cells, wanted 81; Q"),
        ("5: $D\n$D\t7\n", "1: 80 cells, wanted 81; 2: 80 cells, wanted 81"),
        (&format!("{} 7.2\n", &EASY[3..]), "1: 78 cells, wanted 81"),
        (&format!("5 {}\n", EASY[1..].replace('.', "X")), "1: 80 cells, wanted 81"),
        ("2$D\n$Q\n", "1: 2 twice in row 1; Q"),
        (&format!("{}\n$Q\n", OTHER[1..].replace('.', "x")), "1: 80 cells, wanted 81; Q"),
        (&format!("{}{grid}", &grid[1..]), "1: 80 cells, wanted 81; P"),
        (&format!("{}\n{grid}", &grid[10..]), "1: 72 cells, wanted 81; P"),
        (&format!("Grid 1\n{}Grid 2\n{grid}", &grid[20..]), "2: 63 cells, wanted 81; P"),
        ("a,4.3E+78,$S\n", "1: a spreadsheet has made a number of the puzzle; import it as text"),
        ("Nothing here\n", "0: no puzzle found"),
        ("# nothing here\n\n", ""),
    ]);
}

#[test]
fn a_puzzle_may_be_broken_by_a_line_end_a_space_or_braces() {
    assert_summaries(&[
        (&format!("{}\n{}\n", &EASY[..80], &EASY[80..]), "P"),
        (&format!("{} {}\n", &EASY[..72], &EASY[72..]), "P"),
        ("{56}$D\n", "P"),
    ]);
}

#[test]
fn rows_may_have_any_blank_and_separator() {
    for separator in ["", " ", ",", ", ", ";", "\t", " │ "] {
        for blank in [".", "0", "_", "*", "x", "O"] {
            let text = rows(OTHER, separator, blank) + &rows(EASY, separator, blank);
            assert_eq!(summary(&text), "Q; P", "{text}");
        }
    }
}

#[test]
fn the_empty_rows_of_a_spreadsheet_are_told_from_those_of_a_puzzle() {
    let (easy, other, empty) = (rows(EASY, ",", ""), rows(OTHER, ",", ""), ",,,,,,,,\n");
    assert_summaries(&[
        (&format!("{easy}{other}{easy}"), "P; Q; P"),
        (&format!("Title{empty}{empty}{easy}{empty}{other}{empty}{easy}{empty}"), "P; Q; P"),
        (&easy.replace('8', "8.0"), "P"),
        (&easy.replace('\n', "\n\n"), "P"),
        (&(easy.replacen('3', "NaN", 1) + &easy), "2: 'NaN' in field 6 is not a cell; P"),
    ]);
}

#[test]
fn a_table_has_headings_quotes_and_line_breaks() {
    assert_summaries(&[
        ("#!sudoku -c2,\nid,puzzle\n\"a, b\",\"$P\"\n", "P"),
        ("#!sudoku -c2,\n\"two\nlines\",$P,\"and\n12 more\"\n2,$Q\n", "P; Q"),
        ("#!sudoku -c2,\n\"open,$P\n2,$Q\n", "P; Q"),
        ("#!sudoku -c2,\n1;$P\n", "2: no column 2: the line has no ','"),
        ("#!sudoku -c2,\n$P,easy\n", "2: the puzzle is not in column 2"),
    ]);
    let read = entries("#!sudoku -c2,\n\"name\",puzzle\nBlue,$P\n");
    assert_eq!(read[0].origin.field_named(b"name"), Some(&b"Blue"[..]));
}

#[test]
fn identifications_and_counts_go_on_past_a_fault() {
    let read = entries("# one\n$P\n$D\n$P 7.2 # two\n$P\n\"three\"\n$D\n\"four\"\n$P\n");
    let describe = |Entry { origin, .. }: &Entry| {
        let id = String::from_utf8_lossy(origin.id());
        format!("{id} {} {} {}", origin.ordinal_in_id(), origin.ordinal(), origin.place.line)
    };
    let found: Vec<String> = read.iter().map(describe).collect();
    assert_eq!(found, ["one 1 1 2", "two 3 3 4", "two 4 4 5", "four 1 6 9"]);

    let named_twice = format!("\"one\"\n{} # two\n$P\n", rows(EASY, "", ".").trim_end());
    let found: Vec<String> = entries(&named_twice).iter().map(describe).collect();
    assert_eq!(found, ["one 1 1 2", "two 1 2 11"]);
}

#[test]
fn every_form_of_pencilmarks_gives_the_same_sets() {
    let sets = crate::grid::Puzzle::from(grid(EASY)).candidates();
    let written = |word: &dyn Fn(String) -> String| -> String {
        let digits = sets.map(|set| set.iter().map(|digit| char::from(digit.ascii())).collect());
        digits.into_iter().map(word).collect::<String>() + "\n"
    };
    let in_places = |digits: String| {
        ('1'..='9').map(|digit| if digits.contains(digit) { digit } else { '.' }).collect()
    };
    let texts =
        [written(&|word| word + " "), written(&|word| format!("{{{word}}}")), written(&in_places)];
    for text in texts {
        assert_eq!(entries(&text)[0].puzzle.own_sets(), sets, "{text}");
    }
}

#[test]
fn a_library_line_loses_its_deleted_candidates() {
    let read = entries(&format!(":0100-1:3:{}:511 611:315:\n", EASY.replacen('2', "+2", 1)));
    assert_eq!(read[0].puzzle.clues(), &grid(EASY));
    assert_eq!(read[0].puzzle.own_sets()[0].bits(), 0b111_001_111);
}

#[test]
fn the_fast_path_agrees_with_the_plain_one() {
    let mut rng = Rng::stream(3, 0);
    let full = random_grid(&mut rng);
    let mut line = || {
        let mut text = Grid(full.0.map(|value| value * u8::from(rng.below(3) == 0))).text(b'.');
        if rng.below(4) == 0 {
            text[rng.below(81)] = b"0123456789/:x"[rng.below(13)];
        }
        String::from_utf8_lossy(&text).into_owned()
    };
    // Stretches of bare lines, of lines with comments, and of both in turn.
    let ending = |at: usize| match at / 100 % 3 {
        0 => String::new(),
        1 => format!(" # {at}"),
        _ => ["", " #", "\t#x y", " # é \"z", "", "  # far", " # a\r# b"][at % 7].into(),
    };
    let lines: Vec<String> = (0..2000).map(|at| line() + &ending(at)).collect();
    // A space at the start keeps a line off both short cuts.
    let slow = summary(&format!(" {}", lines.join("\n ")));
    assert_eq!(summary(&lines.join("\n")), slow);
    assert_eq!(summary(&lines.join("\r\n")), slow);
    let origins = |indent: &str| {
        let groups = lines.chunks(300).map(|group| group.join(&format!("\n{indent}")));
        let text: String = groups.map(|group| format!("# group\n{indent}{group}\n")).collect();
        let describe = |Entry { origin, .. }| format!("{:?} {:?}", origin.place, origin.id);
        entries(&text).into_iter().map(describe).collect::<Vec<_>>()
    };
    assert_eq!(origins(""), origins(" "));
}

#[test]
fn no_text_panics_or_hides_the_puzzle_after_it() {
    let (table, spaced) = (rows(OTHER, ",", ""), rows(EASY, " ", "."));
    let pieces =
        "$P~$S~$D~\n~\n~\n\n~ ~,~\"~[~]~{~}~{7,7,7}~#~|~-~.~*~X~12~5~word~·~    ~,,,,,,,,\n";
    let pieces = expand(pieces);
    let pieces: Vec<&str> = pieces.split('~').chain([&table[..], &table[..40], &spaced]).collect();
    let mut rng = Rng::stream(4, 0);
    for round in 0..1200 {
        let mut text: String =
            (0..rng.below(30)).map(|_| pieces[rng.below(pieces.len())]).collect();
        text = format!("{text}\n{EASY}\n");
        let kind = [Kind::Puzzles, Kind::Templates, Kind::Exemplars][round % 3];
        let columns = Columns::parse([&b"0"[..], b"1,"][round % 2]).unwrap();
        let read = events(text.as_bytes(), &Options { kind, columns, ..Options::default() });
        let last_line = Some(text.lines().count() as u64);
        let is_last = |one: &Series| {
            one.puzzles().eq([&grid(EASY).into()]) && one.origin().line() == last_line
        };
        let is_found = read.iter().any(|event| matches!(event, Event::Puzzles(it) if is_last(it)));
        assert!(is_found || kind != Kind::Puzzles, "{text}");
    }
}
