//! The generators, as a user runs them. What they make is checked by a plain solver.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use crate::common::{self, EASY, EASY_SOLUTION, output, run};

fn lines(command: &str, stdin: &str) -> Vec<String> {
    output(&command.split(' ').collect::<Vec<_>>(), stdin).lines().map(String::from).collect()
}

/// How many solutions a puzzle has, up to two.
fn solutions(cells: &mut [u8]) -> usize {
    let allowed = |cells: &[u8], at: usize| {
        let (row, column) = (at / 9 * 9, at % 9);
        let corner = at / 27 * 27 + column / 3 * 3;
        let peers = (0..9).flat_map(|n| [row + n, column + 9 * n, corner + n / 3 * 9 + n % 3]);
        peers.fold(0x3fe_u32, |digits, peer| digits & !(1 << (cells[peer] & 15)))
    };
    let blanks = (0..81).filter(|&at| cells[at] == b'.');
    let Some((at, digits)) =
        blanks.map(|at| (at, allowed(cells, at))).min_by_key(|(_, digits)| digits.count_ones())
    else {
        return 1;
    };
    let mut found = 0;
    for digit in (1..=9).filter(|digit| digits >> digit & 1 != 0) {
        if found < 2 {
            cells[at] = b'0' + digit;
            found += solutions(cells);
        }
    }
    cells[at] = b'.';
    found.min(2)
}

fn is_valid_without(puzzle: &str, cleared: &[usize]) -> bool {
    let mut cells = puzzle.as_bytes().to_vec();
    cleared.iter().for_each(|&at| cells[at] = b'.');
    solutions(&mut cells) == 1
}

fn pattern(puzzle: &str) -> Vec<usize> {
    (0..81).filter(|&at| puzzle.as_bytes()[at] != b'.').collect()
}

/// Where a symmetry takes a cell.
type Image = fn(usize) -> usize;

/// Valid, symmetric under `image`, and in need of every clue together with its image.
#[track_caller]
fn assert_minimal(puzzle: &str, image: Image) {
    assert!(is_valid_without(puzzle, &[]), "{puzzle}");
    let clues = pattern(puzzle);
    for &at in &clues {
        assert!(clues.contains(&image(at)), "{puzzle}");
        assert!(!is_valid_without(puzzle, &[at, image(at)]), "{puzzle}");
    }
}

/// Minimal puzzles, one a line.
fn seeds(count: usize) -> String {
    lines(&format!("-r5 -g -mr1 -f%v -n{count}"), "").join("\n")
}

/// `-gg` takes no format.
fn with_format(options: &str, format: &str) -> String {
    if options.starts_with("-gg") { options.into() } else { format!("-f{format} {options}") }
}

/// A change here breaks the promise that a seed gives the same puzzles in every release.
#[test]
fn a_seed_keeps_its_puzzles() {
    let pinned = [
        (
            "-gg",
            "897312465246958137351764829765491382913826574428537691184679253572183946639245718",
        ),
        ("-g", "8973....5.4..5..3735...48..76.....829.3.2..74.2....6..184.79..3.7.1.39.6.3..45..8"),
        (
            "-g -mr1",
            "89.3......4..5..37.....4....6.....82..3.2..74......6..1.4.79........39...3..45...",
        ),
        (
            "-g -sE -m1",
            "..7..2..5...9.....35...4.........3.2.1.8.....4.853..9...46....3....8.9..6..2..7..",
        ),
        (
            "-gs -j1",
            "936845217457192368128637495269751843574389621381264759843916572715423986692578134",
        ),
        (
            "-gd",
            "...312...2.....1....1...........1..2.............3...11.....2.....1.3............",
        ),
        (
            "-gU",
            ".9....46.24..58......76..29...49.3...1...65..4.8.....1....7...35.2.83.4.6.92...18",
        ),
        (
            "-J2",
            "..4.189...259....87..4..61...6.9...5.7..8.3.1.8.5.1.4626.35..7.8.9..6.2.3....21..",
        ),
        (
            "-mr2",
            ".2....74.7....3....9....8.5....4..8.4....8..316..3.2.....7...6...56....8.7...1...",
        ),
        (
            "-gt",
            ".8.34.62.5....83...4...59.7..4.6..399..5.4..861..3.4..4.51...9...37....1.92.53.7.",
        ),
        (
            "-gtp",
            ".2.81.74.7....31...9...28.5..9.4..874..2.6..316..3.2..3.27...6...56....8.76.51.9.",
        ),
        (
            "--make=2",
            "...82..197..45.36...9....7.5...3......2.1..86.....6......18.....4.6..8....1..4...",
        ),
    ];
    for (options, second) in pinned {
        let command = format!("-r1 -n2 {}", with_format(options, "%v"));
        assert_eq!(lines(&command, EASY)[1], second, "{options}");
    }
    assert_eq!(lines("-r1 -gh -n1 -f%(C3)x", ""), ["461"]);
}

#[test]
fn every_generator_prints_the_same_on_any_number_of_threads() {
    let inputs = seeds(3);
    for options in [
        "-gg -j2 -n300",
        "-g -mr1 -n30 -eC<25",
        "-g -sA -m1 -n20 -euniq(%G)||C>20 -Faa",
        "-gU -n4",
        "-J3",
        "-go{-1+1}x2 -n400",
        "-goo{-1+1} -e!minimal",
        "-gor -n900",
        "-gt -n3 -Fhh -eG",
        "-gtp500.4",
        "--make=4 --grade=easy,extreme -sp",
    ] {
        let listing = with_format(options, "%v/%#an");
        let on = |threads| lines(&format!("--threads={threads} -r9 -qFN {listing}"), &inputs);
        let alone = on(1);
        assert!(alone.len() >= 3, "{options}");
        assert_eq!(on(2), alone, "{options}");
        assert_eq!(on(7), alone, "{options}");
    }
    let trials = |threads| lines(&format!("--threads={threads} -r9 -mr200 -f%v"), EASY);
    assert_eq!((trials(1).len(), trials(7)), (200, trials(1)));
}

#[test]
fn the_printed_seed_continues_a_run() {
    let run = lines("-r3 -g -n4 -f%v/%#rX", "");
    let (_, next_seed) = run[1].split_once('/').unwrap();
    assert_eq!(lines(&format!("-r{next_seed} -g -n2 -f%v/%#rX"), ""), run[2..]);
}

#[test]
fn generated_puzzles_are_valid_minimal_and_symmetric_as_asked() {
    let cases: [(&str, Image); 5] = [
        ("-g -mr1", |at| at),
        ("-gs -m1 -sp", |at| 80 - at),
        ("-g -m1 -sd", |at| at % 9 * 9 + at / 9),
        ("-g -mr1 -sv", |at| at / 9 * 9 + 8 - at % 9),
        ("--make=3 -sh", |at| (8 - at / 9) * 9 + at % 9),
    ];
    for (options, image) in cases {
        let puzzles = lines(&format!("-r2 -n3 -f%v {options}"), "");
        assert_eq!(puzzles.len(), 3, "{options}");
        puzzles.iter().for_each(|puzzle| assert_minimal(puzzle, image));
    }
}

#[test]
fn a_puzzle_of_candidates_reads_back_as_valid() {
    let grid = output(&["-r4", "-gh", "-n1", "-f%h"], "");
    assert_eq!(output(&["-u", "-qFN", "-f%G %(V)x"], grid), "0 1\n");
}

#[test]
fn minimizing_counts_results_for_each_input() {
    let twice = format!("{EASY}\n{EASY}\n");
    assert_eq!(lines("-m3 -n2 -f%#in/%#Rn.%#rn", &twice), ["1/1.1", "1/1.2", "2/3.1", "2/3.2"]);
    assert_eq!(lines("-m2.27.27 -f%G", EASY), ["27", "27"]);
    let with_nines = &lines("-z8 -m1 -f%v", EASY)[0];
    assert_eq!(with_nines.matches('9').count(), 9);
}

#[test]
fn a_puzzle_with_several_solutions_has_no_minimal_one() {
    let ran = run(&["-m"], format!("{:.<81}", &EASY[..40]));
    assert_eq!((ran.stdout.as_str(), ran.status), ("", Some(1)));
}

#[test]
fn hints_add_a_listing_of_an_input_only() {
    assert_eq!(lines("-h -m1 -f%v", EASY), [EASY, &lines("-m1 -f%v", EASY)[0]]);
    assert_eq!(lines("-h -gs -n2 -f%n", ""), ["1", "2"]);
}

#[test]
fn a_base_is_listed_on_the_way_as_any_puzzle_is() {
    for option in ["-a", "-E", "-h2", "-ki1-2"] {
        let result = &lines("-m1 -f%v", EASY)[0];
        let mut wanted = lines(&format!("{option} -f%v"), EASY);
        wanted.retain(|line| line != EASY);
        wanted.extend(lines(&format!("{option} -f%v"), result));
        assert_eq!(lines(&format!("-m1 {option} -f%v"), EASY), wanted, "{option}");
    }
    assert_eq!(lines("-m1 -E -qF-G -f%n", EASY), ["0", "1"]);
    assert_eq!(run(&["-m1", "-B", "-Kp"], EASY).status, Some(1));
}

#[test]
fn the_hooks_of_the_last_attempt_all_run() {
    assert_eq!(lines("-g -m2 -n1 -Frr -Fbb -Faa -Fff -f%#an", ""), ["r", "b", "1", "a", "f"]);
}

#[test]
fn grids_come_from_a_file_with_their_copies() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, EASY).unwrap();
    let from_file =
        |options: &[&str]| output(&[options, &["-Y", file.path().to_str().unwrap()]].concat(), "");
    assert_eq!(from_file(&["-gg"]), format!("{EASY_SOLUTION}\n"));
    assert_eq!(from_file(&["-gs", "-y", "-f%v"]), format!("{EASY}\n"));
    assert_eq!(from_file(&["-g", "-j0", "-n3", "-f%s"]), format!("{EASY_SOLUTION}\n").repeat(3));
    assert_eq!(from_file(&["-gs", "-j2", "-f%C"]), output(&["-f%C"], EASY).repeat(3));
}

#[test]
fn a_sequence_finds_what_its_steps_find_one_by_one() {
    let seed = seeds(1);
    let classes = |command: &str, input: &str| HashSet::<String>::from_iter(lines(command, input));
    let collection = lines("-go{-1+1}px2 -f%v", &seed).join("\n");
    let expected = classes("-go{-2+1}p -f%#mc", &collection);
    assert!(expected.len() > 1);
    assert_eq!(classes("-go{-1+1p}x2{-2+1} -f%#mc", &seed), expected);
}

#[test]
fn an_input_found_from_another_joins_its_partition() {
    let seed = seeds(1);
    let neighbour =
        lines("-go -eminimal==1 -f%v", &seed).into_iter().rfind(|find| *find != seed).unwrap();
    let counts: HashSet<String> =
        lines("-goc -Fc%#cn/%#Cn/%#in", &format!("{seed}\n{neighbour}")).into_iter().collect();
    assert_eq!(counts, HashSet::from(["1/1/1", "2/1/1", "2/1/2"].map(String::from)));
}

#[test]
fn the_plan_of_a_sequence_is_printed() {
    let plan =
        ["offon 1/1  -1  1  1 ", "offon 1/2  -1  1  1 ", "offon 2/1  -2  1  0  DELTA DISPLAY"];
    assert_eq!(lines("-gon{1}x2{-2+1}", ""), plan);
}

#[test]
fn fills_keep_the_pattern_and_are_valid() {
    for options in ["-gt", "-gtp", "-gtpe.30", "-gtr"] {
        let fills = lines(&format!("-r1 {options} -n3 -f%v"), EASY);
        assert!((1..=3).contains(&fills.len()), "{options}");
        for fill in fills {
            assert_eq!(pattern(&fill), pattern(EASY), "{options}");
            assert!(is_valid_without(&fill, &[]), "{options}");
        }
    }
}

#[test]
fn the_clues_of_a_template_with_marks_or_lists_stay() {
    let marked = EASY.replacen('2', "X", 1);
    assert_eq!(lines("-gt -v -f%v", &marked), ["template 1 cell 3 candidates => enumerate", EASY]);
    let cell = |(at, digit)| if at == 1 { "239".into() } else { String::from(digit) };
    let listed: Vec<String> = EASY.chars().enumerate().map(cell).collect();
    let rows: Vec<String> = listed.chunks(9).map(|row| row.join(" ")).collect();
    assert_eq!(
        lines("-gt -v -f%v", &rows.join("\n")),
        ["template 1 cell 2 candidates => enumerate", EASY]
    );
}

#[test]
fn made_puzzles_have_their_grades_and_clue_counts() {
    let made = lines("-r1 --make=3 --grade=hard,very-easy --clues=24-26 -f%v", "");
    assert!(made.iter().all(|puzzle| (24..=26).contains(&pattern(puzzle).len())));
    assert_eq!(lines("-f%#sr", &made.join("\n")), [["hard"; 3], ["very easy"; 3]].concat());
    assert_eq!(HashSet::<String>::from_iter(lines("-f%C", &made.join("\n"))).len(), 6);
    assert_eq!(lines("--make=2 --grade=hard -f%n", ""), ["1", "2"]);
}

#[test]
fn a_grade_that_does_not_come_is_reported() {
    let mut child =
        common::command(&["--make=1", "--grade=very-difficult", "-qFN-G", "-sf"]).spawn().unwrap();
    let message = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(message.contains("-q or -e may rule it out"), "{message}");
}

#[test]
fn mistaken_and_impossible_requests_are_refused() {
    for (options, cause) in [
        ("-gd28.3", "no room"),
        ("-gpz", "letter 'z'"),
        ("-go{-1+1}{-1}", "only step"),
        ("-g -s2", "frphvda"),
        ("--grade=easy", "need --make"),
        ("--make=1 --grade=fiendish", "very-easy"),
        ("--make=1 --clues=10-16", "fewer than 17"),
        ("--make=1 --clues=50-", "more than 40"),
        ("--make=1 --clues=26-27 -sr", "multiple of 4"),
        ("--make=1 -m", "does not go with"),
        ("--make=1 puzzles.dat", "no operands"),
        ("--make=1 -E", "no -E"),
        ("--make=1 --grade=extreme -qFN-G", "needs guesses"),
    ] {
        let args: Vec<&str> = ["-Fistart"].into_iter().chain(options.split(' ')).collect();
        let ran = run(&args, "");
        assert_eq!((ran.stdout.as_str(), ran.status), ("", Some(2)), "{options}");
        assert!(ran.stderr.contains(cause), "{options}: {}", ran.stderr);
    }
}
