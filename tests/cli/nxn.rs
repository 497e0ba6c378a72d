//! Grids of other sizes, through the binary.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::mem::replace;

use crate::common::{EASY, EASY_SOLUTION, command, output, run};

const ROWS: [&str; 4] = ["1000", "0210", "0030", "0104"];
const SOLVED: &str = "1342\n4213\n2431\n3124\n";

/// A grid in which about `percent` of the cells are clues, and the others 0.
fn puzzle(side: usize, percent: u64, mut seed: u64) -> Vec<usize> {
    let size = side * side;
    let cell = |index: usize| {
        let (row, column) = (index / size, index % size);
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let value = (row % side * side + row / side + column) % size + 1;
        if (seed >> 33) % 100 < percent { value } else { 0 }
    };
    (0..size * size).map(cell).collect()
}

fn line(cells: &[usize]) -> String {
    cells.iter().map(usize::to_string).collect::<Vec<_>>().join(",") + "\n"
}

/// The rows of a grid in which value `v` is written `symbols[v]`.
fn rows(cells: &[usize], symbols: &str, separator: &str) -> String {
    let row =
        |row: &[usize]| row.iter().map(|&v| &symbols[v..=v]).collect::<Vec<_>>().join(separator);
    cells.chunks(cells.len().isqrt()).map(|cells| row(cells) + "\n").collect()
}

fn obeys_rules(cells: &[usize]) -> bool {
    let size = cells.len().isqrt();
    let (side, mut seen) = (size.isqrt(), vec![false; 3 * size * size]);
    cells.iter().enumerate().filter(|&(_, &value)| value != 0).all(|(index, &value)| {
        let (row, column) = (index / size, index % size);
        let units = [row, size + column, 2 * size + row / side * side + column / side];
        value <= size
            && units.iter().all(|&unit| !replace(&mut seen[unit * size + value - 1], true))
    })
}

#[track_caller]
fn assert_solves(answer: &str, clues: &[usize]) {
    let cells: Vec<usize> = answer.trim().split(',').map(|cell| cell.parse().unwrap()).collect();
    assert_eq!(cells.len(), clues.len());
    assert!(!cells.contains(&0) && obeys_rules(&cells), "{answer}");
    assert!(cells.iter().zip(clues).all(|(&cell, &clue)| clue == 0 || cell == clue), "{answer}");
}

fn count_by_backtracking(cells: &mut [usize]) -> usize {
    let Some(open) = cells.iter().position(|&value| value == 0) else { return 1 };
    let mut count = 0;
    for value in 1..=cells.len().isqrt() {
        cells[open] = value;
        count += if obeys_rules(cells) { count_by_backtracking(cells) } else { 0 };
    }
    cells[open] = 0;
    count
}

#[track_caller]
fn assert_fault(args: &[&str], stdin: &str, message: &str) {
    let ran = run(&[&["--nxn"], args].concat(), stdin);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), ""), "{args:?} {stdin}");
    assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    assert!(ran.stderr.starts_with("sudoku: ") && ran.stderr.contains(message), "{}", ran.stderr);
}

#[test]
fn rows_as_operands_need_no_option() {
    assert_eq!(output(&ROWS, ""), SOLVED);
    assert_eq!(output(&["a   ", " ba ", "  c ", " a d"], ""), "acdb\ndbac\nbdca\ncabd\n");
    assert_eq!(
        output(&["A,,,", ",B,A,", ",,C,", ",A,,D"], ""),
        "A,C,D,B\nD,B,A,C\nB,D,C,A\nC,A,B,D\n"
    );
}

#[test]
fn a_file_may_start_with_the_size() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "4\n1000\n0210\n0030\n0104\n").unwrap();
    let path = file.path().to_str().unwrap();
    for args in [&["--file", path][..], &["--nxn", "-f", path], &["--nxn", path]] {
        assert_eq!(output(args, ""), SOLVED);
    }
}

#[test]
fn the_answer_has_the_style_of_the_puzzle() {
    let spaced = "1 3 4 2\n4 2 1 3\n2 4 3 1\n3 1 2 4\n";
    for (puzzle, answer) in [
        ("1   \n 21 \n  3 \n 1 4", SOLVED),
        ("\u{feff}# ours\r\n4x4\r\n1_.0\r\n.21.  \r\n..3. # third\r\n.1.4\r\n", SOLVED),
        ("  4\n  1000\n  0210\n  0030\n  0104\n", SOLVED),
        ("1.|..\n.2|1.\n--+--\n..|3.\n.1|.4\n", SOLVED),
        ("1 . . .\n. 2 1 .\n\n. . 3 .\n. 1 . 4\n", spaced),
        ("1 . | . .\n. 2 | 1 .\n. . | 3 .\n. 1 | . 4\n", spaced),
        ("1|||\n|2|1|\n||3|\n|1||4\n", &spaced.replace(' ', "|")),
        (
            "|1| | | |\n| |2|1| |\n| | |3| |\n| |1| |4|\n",
            "|1|3|4|2|\n|4|2|1|3|\n|2|4|3|1|\n|3|1|2|4|\n",
        ),
        ("a```\n`ba`\n``c`\n`a`d\n", "acdb\ndbac\nbdca\ncabd\n"),
        ("A@@@@BA@@@C@@A@D\n", "ACDBDBACBDCACABD\n"),
        (EASY, &format!("{EASY_SOLUTION}\n")),
    ] {
        assert_eq!(output(&["--nxn"], puzzle), answer, "{puzzle}");
    }
}

#[test]
fn spaces_are_blanks_or_separators_as_the_whole_grid_shows() {
    let mut clues = puzzle(3, 100, 0);
    let answer = rows(&clues, " 123456789", "");
    for cell in [1, 3, 5, 7, 8] {
        clues[cell] = 0;
    }
    assert_eq!(output(&["--nxn"], rows(&clues, " 123456789", "")), answer);
    clues[..9].fill(0);
    assert_eq!(output(&["--nxn"], rows(&clues, " 123456789", "")), answer);
    // Each line has 49 characters.
    let symbols = ".ABCDEFGHIJKLMNOPQRSTUVWXY";
    let answer = rows(&puzzle(5, 100, 0), symbols, " ");
    assert_eq!(output(&["--nxn"], rows(&puzzle(5, 80, 1), symbols, " ")), answer);
}

#[test]
fn digits_and_letters_mix_where_the_grid_shows_how() {
    let (clues, full) = (puzzle(4, 75, 2), puzzle(4, 100, 0));
    for symbols in [".123456789ABCDEFG", "0123456789ABCDEFG", ".0123456789abcdef"] {
        assert_eq!(output(&["--nxn"], rows(&clues, symbols, "")), rows(&full, symbols, ""));
    }
    let unclear = rows(&full, ".123456789ABCDEF.", "");
    assert_fault(&[], &unclear, "--alphabet=1-9A-G or --alphabet=0-9A-F");
    let answer = output(&["--nxn", "--alphabet=0-9A-F"], &unclear);
    assert_eq!(answer, unclear.replace('.', "0"));
}

#[test]
fn lines_of_16_cells_are_small_grids_or_rows() {
    let small = (ROWS.concat() + "\n").repeat(16);
    assert_eq!(output(&["--nxn"], &small), "1342421324313124\n".repeat(16));
    let sparse = "a...............\n".to_owned() + &"................\n".repeat(15);
    assert!(output(&["--nxn"], &sparse).contains('p'));
    assert!(!output(&["--nxn", "--size=4"], &sparse).contains(['p', 'P']));
}

#[test]
fn every_size_is_solved_by_the_rules() {
    let kinds = [
        (2, 30),
        (3, 0),
        (3, 35),
        (4, 0),
        (4, 35),
        (4, 45),
        (5, 25),
        (5, 40),
        (6, 0),
        (6, 70),
        (7, 75),
    ];
    let puzzles = kinds.map(|(side, percent)| puzzle(side, percent, percent));
    let answers = output(&["--nxn"], puzzles.iter().map(|it| line(it)).collect::<String>());
    assert_eq!(answers.lines().count(), puzzles.len());
    answers.lines().zip(&puzzles).for_each(|(answer, clues)| assert_solves(answer, clues));
}

#[test]
fn the_empty_4x4_has_288_solutions() {
    let listed = output(&["--all", "....", "....", "....", "...."], "");
    let grids: Vec<&str> = listed.trim_end().split("\n\n").collect();
    assert_eq!((grids.len(), grids.iter().collect::<HashSet<_>>().len()), (288, 288));
}

#[test]
fn all_lists_each_solution_once() {
    for seed in 0..12 {
        let mut clues = puzzle(3, 45, seed);
        let listed = output(&["--nxn", "-a"], line(&clues));
        listed.lines().for_each(|answer| assert_solves(answer, &clues));
        let count = count_by_backtracking(&mut clues);
        assert_eq!(listed.lines().count(), count);
        assert_eq!(listed.lines().collect::<HashSet<_>>().len(), count);
    }
}

#[test]
fn all_streams_until_the_reader_leaves() {
    let clues = puzzle(4, 0, 0);
    let mut child = command(&["--nxn", "-a", line(&clues).trim()]).spawn().unwrap();
    for answer in BufReader::new(child.stdout.take().unwrap()).lines().take(500) {
        assert_solves(&answer.unwrap(), &clues);
    }
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len()), (Some(141), 0));
}

#[test]
fn info_and_debug_go_to_the_standard_error() {
    let ran = run(&[&["--info", "-d"], &ROWS[..]].concat(), "");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(0), SOLVED));
    assert_eq!(ran.stderr.lines().filter(|line| line.starts_with("row ")).count(), 10);
    for part in ["clues: 6\n", "placed by logic: 10\n", "0 conflicts\n", "solutions: 1, unique\n"] {
        assert!(ran.stderr.contains(part), "{}", ran.stderr);
    }
    let ran = run(&["--info"], line(&puzzle(4, 20, 1)));
    assert_eq!(ran.stdout.lines().count(), 1);
    assert!(ran.stderr.ends_with("solutions: 2 or more, not unique\n"), "{}", ran.stderr);
}

#[test]
fn a_bad_grid_gets_one_message_with_its_place() {
    for (rows, message) in [
        ("1000 021 0030 0104", "row 2 ends at column 3, but the grid has 4 columns"),
        ("100 0210 0030 0104", "row 1 ends at column 3, but the grid has 4 columns"),
        ("1000 0210 0030", "the grid ends at row 3"),
        ("1000 0210 0030 0104 0000", "the grid ends at row 1"),
        ("10000 02100 00300 01040 00000", "row 1 ends at column 5"),
        ("1000 0210 0050 0104", "row 3, column 3: \"5\" is neither a blank nor one of 1-4"),
        ("a... .ba. ..3. .a.d", "row 3, column 3: \"3\""),
        ("1000 0120 0030 0004", "row 2, column 2: 1 is in box 1 already, at row 1, column 1"),
        ("1200 0030 0040 0000", "no solution: nothing fits row 1, column 3"),
        ("9 1000 0210 0030 0104", "the size is given as 9"),
    ] {
        assert_fault(&rows.split(' ').collect::<Vec<_>>(), "", message);
    }
    assert_fault(&["-f", "no such file"], "", "no such file: No such file or directory\n");
    assert_fault(&["missing.txt"], "", "missing.txt: ");
    assert_fault(&[], "10\0", "stdin: binary data");
}

/// A 16x16 on one line, from its rows in the symbols 1 to G.
fn sixteen(rows: &str) -> Vec<usize> {
    let values = rows.split_whitespace().flat_map(str::chars);
    values.map(|symbol| symbol.to_digit(17).unwrap_or(0) as usize).collect()
}

#[test]
fn values_with_too_few_places_are_named() {
    // The first three cells can hold only 1 and 2.
    let grid = format!("{:.<81}", "...456...789......3");
    assert_fault(&[], &grid, "the values 3, 7, 8, 9 need 4 cells of row 1, and fit only 3\n");
    let five_in_four_cells = sixteen(
        "....8G.....E..2. .....E..84.2G... ....2.......8... ......4.G...E...
         ....42...8...... ....E......G2... ............4.E. .....8G.2E.4....
         .....48.E....... ....G....2....8. ......2..G....4. ......E.4..8..G.
         ..E8............ ................ 42.............. ..G.............",
    );
    assert_fault(&[], &line(&five_in_four_cells), "no solution: the values 2, 4, 8, 14, 16 need");
    let five_rows_in_four_columns = sixteen(
        "................ ................ ................ ................
         6E..2359478CD..A ................ ................ ................
         8D..923BGAFE6..7 ................ ................ C9..F768D45BE..2
         DG..BFC28367A..9 ................ ................ 98..5E7GFDB24..C",
    );
    let message = "rows 5, 9, 12, 13, 16 need 5 columns for 1, and it fits only 4\n";
    assert_fault(&[], &line(&five_rows_in_four_columns), message);
}

#[test]
fn a_shortage_that_follows_from_confined_values_is_found() {
    let five_in_five_cells = sixteen(
        ".....DC.F.9..... ...........5.... ......59...D.... ..D...F.C.......
         ..F...D...59.... ..5....F...C.... .....C.....F.... .....9.5D.......
         .....F9D........ .....5.C9.F..... ..9.....5.C..... ..C.......D.....
         ................ ............9... ............5D.. .............FC.",
    );
    assert_fault(&[], &line(&five_in_five_cells), "no solution: ");
}

#[test]
fn confined_values_do_not_lead_the_search_astray() {
    let clues = sixteen(
        ".....4.......E.6 6F....9.....D.B. ................ EB..........4F.9
         .....BE......46. .6...F....B....D .....6....E.F.9B F4........6...E.
         .....DB...F..9.. 9....E.......D.4 ..........D...F. 4D...9......6B.E
         D.....F...9...4. .9....6...4.B.D. BE....D.....9..F ......4.....E6..",
    );
    let ran = run(&["--nxn", "--info"], line(&clues));
    assert_solves(&ran.stdout, &clues);
    let conflicts = ran.stderr.split(" conflicts").next().unwrap().rsplit(' ').next().unwrap();
    assert!(conflicts.parse::<u32>().unwrap() < 1000, "{}", ran.stderr);
}

#[test]
fn a_larger_grid_is_refused() {
    let by_rows =
        |side: usize| puzzle(side, 30, 1).chunks(side * side).map(line).collect::<String>();
    assert_fault(&[], &by_rows(8), "a 64x64 grid is too large");
    assert_fault(&[], &format!("64\n{}", by_rows(8)), "a 64x64 grid is too large");
    assert_fault(&[], &line(&puzzle(8, 30, 1)), "a 64x64 grid is too large");
    assert_fault(&[], &by_rows(9), "a 81x81 grid is too large");
}

#[test]
fn the_grids_after_a_bad_one_are_solved() {
    let good = ROWS.join("\n");
    let ran = run(&["--nxn"], format!("{good}\n1100\n0000\n0000\n0000\n\n{good}\n"));
    assert_eq!((ran.status, ran.stdout), (Some(1), format!("{SOLVED}\n{SOLVED}")));
    assert!(ran.stderr.starts_with("sudoku: stdin:5: row 1, column 2: "), "{}", ran.stderr);
}

#[test]
fn help_succeeds_and_misuse_does_not() {
    assert!(output(&["--nxn", "--help"], "").contains("--alphabet"));
    assert!(output(&["--nxn", "-m"], "").contains("## Alphabets"));
    assert!(output(&["--nxn", "--version"], "").starts_with("sudoku "));
    for bad in ["-x", "--size=5", "--alphabet=A-E"] {
        assert_eq!(run(&["--nxn", bad], "").status, Some(2));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_reported() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let ran = crate::common::finish(command(&ROWS).stdout(full), "");
    assert_eq!(ran.status, Some(1));
    assert!(ran.stderr.starts_with("sudoku: standard output: cannot write"), "{}", ran.stderr);
}
