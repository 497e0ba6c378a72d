//! Canonical forms, permutations and comparisons, through the binary.

use crate::common::{EASY, EASY_SOLUTION, output, run};

const SHUFFLE: &str = "v(137)(29)xr(14)(25)(36)(78)c(123)(47)(59)(68)";

/// A fish on two rows, with a fin.
const EXEMPLAR: &str = "#!exemplar\n\
    ..*...*..//X///X#/..*...*....*...*....*...*..//X///X//..*...*....*...*....*...*..\n";

fn line(args: &[&str]) -> String {
    output(args, "").trim_end().to_owned()
}

fn permuted(permutation: &str, grid: &str) -> String {
    line(&["-q-", "-f%v", &format!("-p{permutation}"), grid])
}

/// `grid` with its first `count` clues blank.
fn less_clues(grid: &str, count: usize) -> String {
    grid.replacen(|cell| cell != '.', ".", count)
}

#[test]
fn a_shuffle_keeps_every_canonical_form() {
    let format = "-f%C %#aC %c %#Lc %#mc %#xc %#x#ac %#bc %#gc %#Sc %#D#sc %#C#tc";
    assert_eq!(line(&[format, &permuted(SHUFFLE, EASY)]), line(&[format, EASY]));
}

#[test]
fn without_transposition_a_transpose_is_another_class() {
    let transpose = permuted("x", EASY);
    for format in ["-f%c", "-f%#mc"] {
        assert_ne!(line(&["-zT", format, &transpose]), line(&["-zT", format, EASY]));
    }
}

#[test]
fn a_printed_permutation_gives_its_form() {
    let puzzle = permuted(SHUFFLE, EASY);
    for (form, way) in [
        ("%#.c", "%#pc"),
        ("%#Xc", "%#X#pc"),
        ("%#P#.c", "%#P#pc"),
        ("%#s#.c", "%#s#pc"),
        ("%#c#.c", "%#c#pc"),
    ] {
        let both = line(&[&format!("-f{form} {way}"), &puzzle]);
        let (form, permutation) = both.split_once(' ').unwrap();
        assert_eq!(permuted(permutation, &puzzle), form, "{way}");
    }
}

#[test]
fn a_full_grid_has_one_form() {
    let forms = line(&["-f%C %c %#mc %.27#mc", EASY_SOLUTION]);
    let forms: Vec<&str> = forms.split(' ').collect();
    assert_eq!([forms[1], forms[2]], [forms[0]; 2]);
    let top_band = line(&["-f%3#Bc", EASY_SOLUTION]).parse::<u16>().unwrap();
    assert_eq!(line(&[&format!("-f12345678945%{top_band}#ic"), EASY]), forms[3]);
}

#[test]
fn a_lone_number_cuts_a_selected_form_and_pads_the_plain_one() {
    let [plain, subgrid] = ["-f%c", "-f%#mc"].map(|format| line(&[format, EASY]));
    assert_eq!(line(&["-f%83c|%.83c", EASY]), format!("  {plain}|  {plain}"));
    assert_eq!(line(&["-f%9#mc|%11.9#mc", EASY]), format!("{0}|  {0}", &subgrid[..9]));
    assert_eq!(line(&["-f%#-#mc", EASY]), subgrid.replace('0', "-"));
}

#[test]
fn forms_that_cannot_be_had_say_why() {
    let format = "-f%c %#sc %#bc %#tc %417#ic";
    let several = "multiple-solutions ".repeat(3);
    assert_eq!(
        run(&["-u", format, &less_clues(EASY, 30)], "").stdout,
        format!("{several}not-an-exemplar invalid-band-index\n")
    );
}

#[test]
fn the_list_of_subgrid_forms_is_filtered() {
    let input = [EASY, &permuted(SHUFFLE, EASY), EASY_SOLUTION].join("\n");
    let forms = output(&["-q-", "-f%#mc", EASY, EASY_SOLUTION], "");
    for threads in ["--threads=1", "--threads=3"] {
        assert_eq!(output(&["-gm", "-euniq()", threads], &input), forms);
        assert_eq!(output(&["-gm", "-e(%G)==81", "-Fb%#an", threads], &input).len(), 88);
    }
}

#[test]
fn only_the_neighbourhood_search_has_keys() {
    let listed = line(&["-go{-1+1}", "-n1", "-f%#kc %#mc", EASY]);
    let (key, form) = listed.lines().next().unwrap().split_once(' ').unwrap();
    assert_eq!(key, form);
    assert_eq!(line(&["-f%#kc", EASY]), "0");
}

#[test]
fn symmetrizers_undo_a_shuffle() {
    let shuffled = permuted("r(12)c(46)(79)", EASY);
    assert_eq!(line(&["-f%#sq %#Sc %#D#sc %(symmetrize())x", &shuffled]), "- 5 p 2");
    assert_eq!(
        line(&["-q-", "-f%#D#Sc", &less_clues(&shuffled, 1)]),
        "pi rotational (180 degrees) distance-1"
    );
    let types = line(&["-fend%#ac", EASY]);
    assert_eq!(types, format!("{} #   V  p  i\nend", EASY.replace('.', "0")));
}

#[test]
fn a_shuffle_keeps_the_form_of_an_exemplar() {
    let form = |permutation| output(&["-q-", "-f%(/#)#tc %#Tc %#t#ac", permutation], EXEMPLAR);
    assert_eq!(form("-pxr(14)(25)(36)c(123)"), form("-pi"));
    let forms = form("-pi");
    assert_eq!(forms.split(' ').nth(1).unwrap().replace('.', ""), "/".repeat(13));
}

#[test]
fn the_permutation_between_two_puzzles_is_found() {
    for puzzle in [EASY.to_owned(), less_clues(EASY, 12)] {
        let shuffled = permuted(SHUFFLE, &puzzle);
        assert_eq!(permuted(&line(&["-p", &puzzle, &shuffled]), &puzzle), shuffled);
    }
}

#[test]
fn a_pair_without_a_permutation_is_reported_and_passed_over() {
    let ran = run(&["-p", EASY, &less_clues(EASY, 30), EASY, EASY], "");
    assert_eq!((ran.stdout.as_str(), ran.status), ("i\n", Some(0)));
    assert!(
        ran.stderr
            .contains("puzzles 1 and 2: the first has one solution and the second has several")
    );
}

#[test]
fn flags_choose_the_pairs() {
    let input = [0, 1, 3, 6, 10].map(|count| less_clues(EASY, count)).join("\n");
    for (option, distances) in [("-C", "1 3"), ("-Cl", "1 2 3 4"), ("-Cf", "1 3 6 10")] {
        assert_eq!(output(&[option, "-f%#Cn"], &input).trim_end().replace('\n', " "), distances);
    }
}

#[test]
fn a_comparison_shows_the_second_puzzle_moved_onto_the_first() {
    let fewer = less_clues(EASY, 2);
    let shuffled = permuted(SHUFFLE, &fewer);
    assert_eq!(line(&["-C", EASY, &shuffled]), format!("distance 2\n{EASY}\n{fewer}"));
    let shared = fewer.replace('.', "").len();
    let permutation = line(&["-CS", "-f%#pc", EASY, &shuffled]);
    assert!(permutation.ends_with(&format!("s{shared}")), "{permutation}");
    assert_eq!(permuted(&permutation, &shuffled), fewer);
}
