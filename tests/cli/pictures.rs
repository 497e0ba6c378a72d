//! PostScript, SVG and PDF, through the binary.

use std::path::Path;

use crate::common::{EASY, EASY_SOLUTION, command, finish, output, run, sample};
use crate::pdf::Pdf;
use tempfile::tempdir;

const CHAINED: &str =
    "5....7.6...8.3.........6...1.9..3....8.59...4...2...3.7..6.95...1...2.8...5....76";
const FISHY: &str =
    "....8...46...7....4....2..6..5....1.8...65..93.9..8....4....7....2..6..3..3..1.2.";

fn run_in(folder: &Path, args: &[&str], stdin: impl AsRef<[u8]>) -> String {
    let ran = finish(command(args).current_dir(folder), stdin);
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""), "{args:?}");
    ran.stdout
}

/// A folder with the file `out`, which `option` has written.
fn drawn(option: &str, args: &[&str], stdin: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    run_in(folder.path(), &[&[&*format!("{option}=out")], args].concat(), stdin);
    folder
}

fn svg_of(args: &[&str], stdin: impl AsRef<[u8]>) -> String {
    std::fs::read_to_string(drawn("--svg", args, stdin).path().join("out")).unwrap()
}

fn svg(args: &[&str]) -> String {
    svg_of(args, "")
}

fn book(args: &[&str], stdin: impl AsRef<[u8]>) -> Pdf {
    Pdf::open(drawn("--pdf", args, stdin).path().join("out"))
}

/// The texts of one font size in an SVG, joined.
fn texts(svg: &str, size: &str) -> String {
    let lines = svg.lines().filter(|line| line.contains(&format!("font-size=\"{size}\"")));
    lines.map(|line| line.split(['>', '<']).nth(2).unwrap()).collect()
}

fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

#[test]
fn a_picture_shows_the_clues_the_solution_and_the_grade() {
    let image = svg(&[EASY]);
    assert_eq!(texts(&image, "36"), digits(EASY));
    assert_eq!(texts(&image, "13.32"), EASY_SOLUTION);
    let caption = output(&["-f(%(C)x/%(D4)x) %#sr (%#nr)", EASY], "");
    assert_eq!(texts(&image, "18"), caption.trim());
    assert_eq!(texts(&image, "12.6"), "");
}

#[test]
fn hints_are_the_candidates_of_the_open_cells() {
    // The first open cell can be 5 or 6, the second only 3.
    assert!(texts(&svg(&["-h", EASY]), "12.6").starts_with("563"));
    assert_eq!(output(&["-P", "-h", EASY], "").matches("showpage").count(), 1);
}

#[test]
fn postscript_has_a_page_with_a_title_for_each_puzzle() {
    let document = output(&["-P", "-la) \\é", EASY, EASY], "");
    assert!(document.starts_with("%!PS-Adobe-3.0\n") && document.ends_with("%%Pages: 2\n%%EOF\n"));
    assert_eq!(document.matches("(a\\) \\\\\\351) 60 40 ").count(), 2);
    assert!(!document.contains(EASY));
    assert_eq!(output(&["-P", "-f-", EASY], ""), "");
}

#[test]
fn other_text_stays_out_of_a_postscript_document() {
    let document = output(&["-P", EASY], "");
    let hooks = run(&["-P", "-Fifirst", "-Fbbefore", "-Faafter", "-Fflast", EASY], "");
    assert_eq!(
        (hooks.stdout, hooks.stderr.as_str()),
        (document.clone(), "first\nbefore\nafter\nlast\n")
    );
    for option in ["-v", "-f%#ec"] {
        assert_eq!(run(&["-P", option, EASY], "").stdout, document, "{option}");
    }
    assert_eq!(run(&["-P", "-gq", EASY], "").stdout, "0 0 1\n");
}

#[test]
fn labels_stay_text() {
    let input = format!("{EASY} # <b>&\u{1}数\n");
    assert!(svg_of(&[], &input).contains(">&lt;b&gt;&amp; 数</text>"));
    assert_eq!(book(&["-l) Tj (x", EASY], "").pages()[0][0], ") Tj (x");
}

#[test]
fn a_label_in_eight_bits_is_the_same_text_in_every_format() {
    let input = [EASY.as_bytes(), b" # caf\xe9\n"].concat();
    assert!(svg_of(&[], &input).contains(">café</text>"));
    assert!(book(&[], &input).pages()[0][2].ends_with(" · café"));
    assert!(output(&["-P"], &input).contains("(caf\\351) "));
}

#[test]
fn greek_and_cyrillic_are_drawn_and_what_the_font_lacks_is_named() {
    assert_eq!(book(&["-lСудоку Ωμέγα 5 €", EASY], "").pages()[0][0], "Судоку Ωμέγα 5 €");
    let document = output(&["-P", "-lЯ€", EASY], "");
    assert!(document.contains("/uni042F {") && document.contains("/uni20AC glyphshow"));
    let folder = tempdir().unwrap();
    for (option, place) in [("-P", ""), ("--pdf=b.pdf", "b.pdf: ")] {
        let ran = finish(command(&[option, "-lа数", EASY, EASY]).current_dir(&folder), "");
        let warning = format!("sudoku: {place}the font lacks 数 (U+6570); \u{fffd} is drawn\n");
        assert_eq!((ran.status, ran.stderr), (Some(0), warning));
    }
}

#[test]
fn several_images_are_numbered_and_the_listing_goes_on() {
    let folder = tempdir().unwrap();
    let listing = run_in(folder.path(), &["--svg=a.b.svg", "-f%v", EASY, CHAINED], "");
    assert_eq!(listing, format!("{EASY}\n{CHAINED}\n"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    for (name, puzzle) in [("a.b-1.svg", EASY), ("a.b-2.svg", CHAINED)] {
        let image = std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(texts(&image, "36"), digits(puzzle));
    }
}

#[test]
fn cycles_are_drawn_on_the_grid_before_their_step() {
    for puzzle in [CHAINED, FISHY] {
        let image = svg(&["-E", "-kc1", puzzle]);
        let clues = texts(&image, "36").len();
        assert!(digits(puzzle).len() < clues && clues < 81);
        assert!(image.matches("stroke-width=\"4\"").count() > 3 && image.contains("<circle"));
        assert_eq!(texts(&image, "18") + &texts(&image, "13.32"), "");
    }
    assert_eq!(texts(&svg(&["-E", "-kc1", EASY]), "36"), EASY_SOLUTION);
    let yellow = |args: &[&str]| svg(args).contains("#fadc46");
    assert!(yellow(&["-kc1-", "-kd", CHAINED]) && !yellow(&["-kc1-", CHAINED]));
}

#[test]
fn backdoors_are_circled_and_pairs_framed() {
    let image = svg(&["-qFNG", "-km", CHAINED]);
    let circles = image.matches("<circle").count();
    assert!(circles > 0 && circles == texts(&image, "12.6").len());
    let two_open = format!("{:.<81}", "1234567");
    assert_eq!(svg(&["-q-", "-kp", &two_open]).matches("#00bed2").count(), 2);
}

#[test]
fn test_bits_draw_blank_forms() {
    assert_eq!(output(&["-T0x4000"], "").matches(" text\n").count(), 0);
    let numbered = output(&["-P", "-T0x8000"], "");
    assert!(numbered.matches(" text\n").count() == 81 && numbered.contains("(19) "));
}

#[test]
fn a_book_has_its_puzzles_and_then_their_answers() {
    let input = format!("{EASY}\n").repeat(13);
    for (per_page, sheets) in [(1, 13), (2, 7), (4, 4), (6, 3)] {
        let pages = book(&["-f-", &format!("--per-page={per_page}")], &input).pages();
        assert_eq!(pages.len(), sheets + 2);
        let puzzles = (1..=per_page).map(|number| format!("{number}very-easy{}", digits(EASY)));
        assert_eq!(pages[0].concat(), format!("Sudoku{}1", puzzles.collect::<String>()));
        assert_eq!(
            pages[sheets + 1].concat(),
            format!("Answers13very-easy{EASY_SOLUTION}{}", sheets + 2)
        );
    }
    assert_eq!(book(&["--paper=Letter"], &input).media_box(), "0 0 612 792");
    assert_eq!(book(&[], "").pages(), [["No puzzles", "1"]]);
}

#[test]
fn a_book_for_print_has_its_own_paper_answers_and_numbers() {
    let input = format!("{EASY}\n").repeat(7);
    let printed = book(&["--paper=6x9in", "--answers=6", "-N101"], &input);
    let pages = printed.pages();
    let starts: Vec<_> = pages.iter().map(|page| page[..2].join(" ")).collect();
    assert_eq!(starts, ["Sudoku 101", "Sudoku 105", "Answers 101", "Answers 107"]);
    assert_eq!(printed.media_box(), "0 0 432 648");
    let bare = book(&["--paper=148x210.5mm", "--answers=0"], &input);
    assert_eq!((bare.media_box(), bare.pages().len()), ("0 0 419.53 596.69", 2));
}

#[test]
fn a_book_shows_levels_if_they_were_asked_for() {
    let pages = book(&["--make=1", "--level=easy,medium", "-r1"], "").pages();
    for page in pages {
        let words = page[1..].iter().filter(|text| text.starts_with(char::is_alphabetic));
        assert_eq!(words.collect::<Vec<_>>(), ["easy", "medium"]);
    }
    assert_eq!(book(&["--csv", "--fields=level", EASY], "").pages()[0][2], "easy");
}

#[test]
fn without_answers_an_image_is_the_bare_grid() {
    let image = svg(&["--answers=0", EASY]);
    assert_eq!(image.matches("<text").count(), digits(EASY).len());
    assert!(image.contains("viewBox=\"0 0 510 510\""));
}

#[test]
fn a_book_is_compressed() {
    let folder = drawn("--pdf", &["-f-", "-q-"], sample(120));
    let size = folder.path().join("out").metadata().unwrap().len();
    assert!(size < 120 * 1000, "{size}");
}

#[test]
fn a_book_checks_and_grades_even_what_the_run_does_not() {
    let texts = book(&["-q-"], format!("{CHAINED}\n{:.<81}\n", "1")).pages()[0].concat();
    assert!(texts.contains("1very-difficult") && texts.contains("2several solutions"));
}

#[test]
fn a_plain_list_is_drawn_too() {
    assert!(output(&["-q-", "-f%v", "-P", EASY], "").starts_with("%!PS"));
    assert_eq!(texts(&svg(&["-q-", "-f%v", EASY]), "36"), digits(EASY));
}

#[test]
fn mistakes_are_reported() {
    let values = "--per-page=3 --paper=A3 --paper=6x9 --paper=0x9in --paper=nanx9in --answers=49";
    let wrong = values.split(' ').map(|value| ["--pdf=x", value]);
    let idle = [["--per-page=4", "-P"], ["--answers=4", "--svg=x"], ["--answers=0", "-q-"]];
    for args in wrong.chain(idle) {
        assert_eq!(run(&args, "").status, Some(2), "{args:?}");
    }
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("in"), EASY).unwrap();
    for option in ["--svg", "--pdf"] {
        let ran = finish(command(&[option, "no/where", EASY]).current_dir(&folder), "");
        assert_eq!(ran.status, Some(1));
        assert!(ran.stderr.starts_with("sudoku: no/where: cannot write"), "{}", ran.stderr);
        let ran = finish(command(&[option, "in", "in"]).current_dir(&folder), "");
        assert_eq!(ran.status, Some(2));
        assert_eq!(std::fs::read_to_string(folder.path().join("in")).unwrap(), EASY);
    }
}
