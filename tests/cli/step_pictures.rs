//! The pictures of `--steps` show what its JSON says. Places are read off the labels of the grid.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::{EASY, EASY_SOLUTION, command, finish, output, run};
use crate::pdf::Pdf;

type Point = (f32, f32);

struct Image(String);

impl Image {
    fn elements(&self, with: &str) -> impl Iterator<Item = &str> {
        self.0.lines().filter(move |line| line.contains(with))
    }

    /// The middle of the label of a row or column.
    fn label(&self, name: &str) -> Point {
        let element = self.elements(&format!(">{name}</text>")).map(String::from).next().unwrap();
        (numbers(&element, "x")[0] + 6.0, numbers(&element, "y")[0] - 4.0)
    }

    /// The candidate that is nearest to `point`, as `r1c2=3`, if `point` is in the grid.
    fn candidate_at(&self, (x, y): Point) -> Option<String> {
        let (first, last) = (self.label("r1").1, self.label("r9").1);
        let side = (last - first) / 8.0;
        let third = |from_first: f32| (from_first / side * 3.0 + 1.5).floor() as usize;
        let (row, column) = (third(y - first), third(x - self.label("c1").0));
        let digit = row % 3 * 3 + column % 3 + 1;
        (row < 27).then(|| format!("r{}c{}={digit}", row / 3 + 1, column / 3 + 1))
    }

    fn centre(element: &str) -> Point {
        (numbers(element, "cx")[0], numbers(element, "cy")[0])
    }

    fn discs(&self, colour: &str) -> BTreeSet<String> {
        self.elements(colour).filter_map(|disc| self.candidate_at(Image::centre(disc))).collect()
    }

    /// The candidate whose disc has `point` on its edge.
    fn touched(&self, point: Point) -> Option<String> {
        let miss = |centre: &Point| ((centre.0 - point.0).hypot(centre.1 - point.1) - 7.0).abs();
        let centres = self.elements("<circle").map(Image::centre);
        let nearest = centres.min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        self.candidate_at(nearest).filter(|_| miss(&nearest) < 0.6)
    }

    /// From, to, and whether it is solid. Each curve is followed by its head, tip first.
    fn arrows(&self) -> Vec<(String, String, bool)> {
        let lines: Vec<&str> = self.0.lines().collect();
        let arrow = |pair: &[&str]| {
            let (curve, head) = (numbers(pair[0], "d"), numbers(pair[1], "points"));
            let (from, to) =
                (self.touched((curve[0], curve[1]))?, self.touched((head[0], head[1]))?);
            Some((from, to, !pair[0].contains("dasharray")))
        };
        lines.windows(2).filter(|pair| pair[0].starts_with("<path")).filter_map(arrow).collect()
    }
}

fn numbers(element: &str, attribute: &str) -> Vec<f32> {
    let value = element.split_once(&format!(" {attribute}=\"")).unwrap().1.split('"').next();
    value.unwrap().split(' ').filter_map(|word| word.parse().ok()).collect()
}

fn name(candidate: &Value) -> String {
    format!("{}={}", candidate["cell"].as_str().unwrap(), candidate["digit"])
}

fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().map_or(&[], Vec::as_slice)
}

/// Its walkthrough has patterns and chains.
const CHAINED: &str =
    "5....7.6...8.3.........6...1.9..3....8.59...4...2...3.7..6.95...1...2.8...5....76";

#[test]
fn each_image_marks_the_conclusions_and_the_links_of_its_step() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["--steps", "--json", "--svg=a.svg", CHAINED];
    let json = finish(command(&args).current_dir(&folder), "").stdout;
    let steps = json.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut arrows = 0;
    for step in steps.filter(|step| step["step"].is_number()) {
        let path = folder.path().join(format!("a-{}.svg", step["step"]));
        let image = Image(std::fs::read_to_string(path).unwrap());
        assert_eq!(image.discs("#ff9696"), list(&step, "remove").iter().map(name).collect());
        assert_eq!(image.discs("#3cd76e"), list(&step, "place").iter().map(name).collect());
        let proof = list(&step, "proof");
        let links = proof.iter().flat_map(|node| {
            let source = |index: &Value| name(&proof[index.as_u64().unwrap() as usize]);
            list(node, "from").iter().map(move |it| (source(it), name(node), node["holds"] == true))
        });
        assert_eq!(image.arrows(), links.collect::<Vec<_>>(), "{step}");
        arrows += image.arrows().len();
    }
    assert!(arrows >= 5);
}

#[test]
fn a_hint_is_one_image_with_its_words_and_without_the_solution() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |options: &[&str], puzzle| {
        let args = [options, &["--steps=1", "--svg=hint.svg", puzzle]].concat();
        let ran = finish(command(&args).current_dir(&folder), "");
        (ran, std::fs::read_to_string(folder.path().join("hint.svg")).unwrap())
    };
    let (ran, image) = draw(&[], EASY);
    let (headline, reason) = ran.stdout.lines().nth(1).unwrap().trim().split_once(", ").unwrap();
    assert!(image.contains(&format!(">{headline}<")) && image.contains(&format!(">{reason}<")));
    let large_digits = image.lines().filter(|line| line.contains("font-size=\"29.")).count();
    assert_eq!(large_digits, EASY.replace('.', "").len());
    assert!(!draw(&["--answers=0"], EASY).1.contains(headline));
    assert!(draw(&[], EASY_SOLUTION).0.stderr.ends_with("there is no step to draw\n"));
}

#[test]
fn a_document_has_a_page_for_each_step() {
    let folder = tempfile::tempdir().unwrap();
    finish(command(&["--steps=3", "--pdf=walk.pdf", "-lTour", EASY]).current_dir(&folder), "");
    let pages = Pdf::open(folder.path().join("walk.pdf")).pages();
    assert!(pages.len() == 3 && pages[2][0] == "Tour");
    assert!(pages[2].iter().any(|text| text.starts_with("3. hidden single")));
    assert_eq!(output(&["--steps=3", "-P", EASY], "").matches("showpage").count(), 3);
    for option in ["--per-page=2", "--answers=4", "-kp"] {
        let ran = run(&["--steps", "--pdf=x", option], "");
        assert!(ran.status == Some(2) && ran.stderr.starts_with("sudoku: --steps: "), "{option}");
    }
}
