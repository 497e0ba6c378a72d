//! Writes known puzzles in every form that is read, with random titles, names, fields and layout.

use serde_json::{Value, json};

use crate::support::rng::Rng;

/// The cells of a puzzle, with `.` for blanks, and its solution. A damaged one lacks a cell.
pub struct Sample {
    pub cells: String,
    pub solution: String,
}

pub type Form = fn(&[Sample], &mut Rng) -> String;

pub const FORMS: [(&str, Form); 9] = [
    ("list", list),
    ("table", table),
    ("grids", grids),
    ("labelled grids", labelled_grids),
    ("literals", literals),
    ("YAML", yaml),
    ("JSON", json),
    ("JSON Lines", json_lines),
    ("XML", xml),
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len())]
}

fn name(rng: &mut Rng) -> &'static str {
    let names = "Ann~B~~山田~Ольга 7~<unknown>~O'Neil~C# fans~no. 12~a, b~\"x\" 3~[old~4 u~(easy~é";
    pick(rng, &names.split('~').collect::<Vec<_>>())
}

fn title(rng: &mut Rng, number: usize) -> String {
    let titles = "Puzzle @~Grid 0@~Задача @~問題@~--- Puzzle @ ---~== HARD @ ==~@. Easy one~(@)~@)~\
        # set @~<br>~<!-- @ -->~[Puzzle @]~Nº @: 24 clues, ER 7.2~**Level @**~// @ of 50~<b>No. @</b>";
    pick(rng, &titles.split('~').collect::<Vec<_>>()).replace('@', &number.to_string())
}

/// The rows of `cells`, each a list of cells. A missing cell is missing from the fifth row.
fn rows(cells: &str, blank: &str) -> Vec<Vec<String>> {
    let mut cells = cells.chars().map(|cell| cell.to_string().replace('.', blank));
    let short = 81 - cells.clone().count();
    (0..9).map(|row| cells.by_ref().take(if row == 4 { 9 - short } else { 9 }).collect()).collect()
}

/// What `write` makes of each sample and its number, joined.
fn each(
    samples: &[Sample],
    between: &str,
    mut write: impl FnMut(usize, &Sample) -> String,
) -> String {
    (1..).zip(samples).map(|(at, sample)| write(at, sample)).collect::<Vec<_>>().join(between)
}

fn list(samples: &[Sample], rng: &mut Rng) -> String {
    let lines = "P~P # N~P 7.2/1.2/1.2~N: P~easy P~P S~P:1:S~https://a.example/?p=P~\
        https://a.example/#P~P\nSolution: S~<p>P</p>~- P~'P',";
    let line = pick(rng, &lines.split('~').collect::<Vec<_>>());
    let (blank, has_titles) = (pick(rng, &[".", "0", "_", "*", "．"]), rng.below(2) == 0);
    each(samples, "", |at, Sample { cells, solution }| {
        let title = if has_titles { title(rng, at) + "\n" } else { String::new() };
        let line = line.replace("Solution", "solution").replace('N', &at.to_string());
        title + &line.replace('P', &cells.replace('.', blank)).replace('S', solution) + "\n"
    })
}

fn table(samples: &[Sample], rng: &mut Rng) -> String {
    let (separator, blank) = (pick(rng, &[",", ";", "\t"]), pick(rng, &[".", "0"]));
    let (turn, count) = (rng.below(5), 2 + rng.below(4));
    let heading = ["puzzle", "name", "solution", "id", "rating"].map(String::from);
    let write = |mut fields: Vec<String>, rng: &mut Rng| {
        fields.truncate(count);
        fields.rotate_left(turn % count);
        let quoted = |field: &String| match field.contains([',', '"', '#']) || rng.below(4) == 0 {
            true => format!("\"{}\"", field.replace('"', "\"\"")),
            false => field.clone(),
        };
        fields.iter().map(quoted).collect::<Vec<_>>().join(separator) + "\n"
    };
    write(heading.into(), rng)
        + &each(samples, "", |at, Sample { cells, solution }| {
            let (puzzle, name) = (cells.replace('.', blank), name(rng).into());
            write(vec![puzzle, name, solution.clone(), at.to_string(), "-7.2".into()], rng)
        })
}

fn grids(samples: &[Sample], rng: &mut Rng) -> String {
    let ruled = "+---".repeat(9) + "+\n";
    // A blank, what stands before, between and after the cells, and the rule after so many rows.
    let styles = [
        (".", ["", "", ""], ("", 9)),
        ("0", ["", " ", ""], ("\n", 3)),
        ("_", [" ", " ", " "], ("=================\n", 3)),
        ("0", ["", ",", ""], ("", 9)),
        ("", ["", ";", ""], ("", 9)),
        (".", ["| ", " ", " |"], ("+-------------------+\n", 3)),
        (" ", ["| ", " | ", " |"], (&ruled[..], 1)),
        (" ", ["│", "│", "│"], ("├─┼─┼─┼─┼─┼─┼─┼─┼─┤\n", 1)),
        ("0", ["[", ", ", "],"], ("", 9)),
        ("０", ["", "\u{3000}", ""], ("", 9)),
    ];
    let (blank, [before, between, after], (rule, rows_to_rule)) = pick(rng, &styles);
    let count = pick(rng, &["", "3\n", "3\n\n", "3 puzzles, 2024-05-01\n\n"]);
    count.to_owned()
        + &each(samples, "\n", |at, sample| {
            let line = |(row, cells): (usize, Vec<String>)| {
                let rule = if row % rows_to_rule == 0 { rule } else { "" };
                format!("{before}{}{after}\n{rule}", cells.join(between))
            };
            let title = [title(rng, at), at.to_string(), "2024-05-01".into()];
            let lines: String = (1..).zip(rows(&sample.cells, blank)).map(line).collect();
            format!("{}\n{lines}", title[rng.below(3)])
        })
}

fn labelled_grids(samples: &[Sample], rng: &mut Rng) -> String {
    // The heading, a row with `A`, `N` or `Z` for its letter or its number from 1 or 0, and the
    // separator of its cells.
    let styles = [
        ("    1 2 3 4 5 6 7 8 9\n", "A | R |", " "),
        ("  1 2 3 4 5 6 7 8 9\n", "N R", " "),
        ("   A B C D E F G H I\n  +-----------------+\n", "N |R| N", " "),
        ("1 2 3 4 5 6 7 8 9\n-----------------\n", "R", " "),
        ("   c1 c2 c3 c4 c5 c6 c7 c8 c9\n", "rN  R", "  "),
        (",0,1,2,3,4,5,6,7,8\n", "Z,R", ","),
        ("|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n", "| N | R |", " | "),
        ("", "row N: R", ""),
        ("", "N) R", " "),
        ("rows:\n", "  - \"R\"", ""),
        ("", "board.append([R])", ", "),
    ];
    let ((heading, row, between), blank) = (pick(rng, &styles), pick(rng, &[".", "0"]));
    each(samples, "\n", |_, sample| {
        let line = |(at, cells): (u8, Vec<String>)| {
            let row = row.replace('N', &(at + 1).to_string()).replace('Z', &at.to_string());
            row.replace('R', &cells.join(between)).replace('A', &char::from(b'A' + at).to_string())
                + "\n"
        };
        heading.to_owned() + &(0..).zip(rows(&sample.cells, blank)).map(line).collect::<String>()
    })
}

fn literals(samples: &[Sample], rng: &mut Rng) -> String {
    each(samples, "\n", |at, sample| {
        let statements = "@~p$ = @~np.array(@, dtype=int)~const GRID_$ = @;~int g[9][9] = @;~\
            {'id': $, 'board': @, 'level': 3}~solve(@)  # case $";
        let statement = pick(rng, &statements.split('~').collect::<Vec<_>>());
        let (open, close) = pick(rng, &[("[", "]"), ("[", "]"), ("{", "}"), ("(", ")")]);
        let (blank, quote) =
            pick(rng, &[("0", ""), ("None", ""), ("null", ""), ("-1", ""), (".", "'"), ("", "\"")]);
        let between = pick(rng, &[", ", ",\n    ", "\n,", ", // row\n"]);
        let (first, last) = pick(rng, &[("", ""), ("\n  ", ",\n")]);
        let (row_open, row_close) = pick(rng, &[(open, close), (open, close), ("", "")]);
        let comma = pick(rng, &[",", ", ", if row_open.is_empty() { "," } else { " " }]);
        let row = |cells: Vec<String>| {
            let cells: Vec<String> = cells.iter().map(|it| format!("{quote}{it}{quote}")).collect();
            format!("{row_open}{}{row_close}", cells.join(comma))
        };
        let rows: Vec<String> = rows(&sample.cells, blank).into_iter().map(row).collect();
        let array = format!("{open}{first}{}{last}{close}", rows.join(between));
        statement.replace('$', &at.to_string()).replace('@', &array) + "\n"
    })
}

fn yaml(samples: &[Sample], rng: &mut Rng) -> String {
    let quote = pick(rng, &["", "\"", "'"]);
    "---\npuzzles:\n".to_owned()
        + &each(samples, "", |at, Sample { cells, solution }| {
            let grid =
                format!("grid: {quote}{cells}{quote}\n    solution: {quote}{solution}{quote}");
            format!("  - id: {at}\n    name: {}\n    {grid}\n    level: 2.5\n", name(rng))
        })
}

fn json_grid(cells: &str, rng: &mut Rng) -> Value {
    let blank = pick(rng, &["0", "null", "\"\"", "\".\""]);
    let cell = |cell: &String| serde_json::from_str::<Value>(cell).unwrap();
    let values = rows(cells, blank).into_iter().map(|row| row.iter().map(cell).collect::<Vec<_>>());
    match rng.below(5) {
        0 => json!(cells),
        1 => json!(cells.replace('.', "0")),
        2 => rows(cells, pick(rng, &[".", "0", "-"])).iter().map(|row| row.concat()).collect(),
        3 => values.flatten().collect(),
        _ => values.collect(),
    }
}

fn json_record(at: usize, sample: &Sample, rng: &mut Rng) -> Value {
    let mut record = json!({"id": at, "name": name(rng), "rating": 7.2, "tags": [1, 2, "x", null]});
    // Keys are written in the order of the alphabet, so a solution comes before or after.
    record[pick(rng, &["puzzle", "board", "value"])] = json_grid(&sample.cells, rng);
    match rng.below(5) {
        0 => record["answer"] = json_grid(&sample.solution, rng),
        1 => record["solutions"] = json!([json_grid(&sample.solution, rng)]),
        2 => record["fixed"] = sample.solution.bytes().map(|cell| json!(cell % 2)).collect(),
        3 => return json_grid(&sample.cells, rng),
        _ => {}
    }
    record
}

fn json(samples: &[Sample], rng: &mut Rng) -> String {
    let records: Value = (1..).zip(samples).map(|(at, it)| json_record(at, it, rng)).collect();
    let file = match rng.below(2) {
        0 => json!({"count": 3, "data": {"puzzles": records}, "version": "1.2.3"}),
        _ => records,
    };
    if rng.below(2) == 0 { file.to_string() } else { format!("{file:#}\n") }
}

fn json_lines(samples: &[Sample], rng: &mut Rng) -> String {
    each(samples, "\n", |at, sample| json!({"game": json_record(at, sample, rng)}).to_string())
}

fn xml(samples: &[Sample], rng: &mut Rng) -> String {
    let elements = "<question>P</question><answer>S</answer>~<question id='1'\n>\n  P\n</question>~\
        <question><![CDATA[P]]></question>~<game\n created='0' data=\"P\"/>~<game data='P'></game>~\
        <item><id>17</id><answer>S</answer><question>R</question></item>~\
        <!-- <question>S</question> --><question cells=\"P\" answer=\"S\"/>";
    let elements: Vec<&str> = elements.split('~').collect();
    let between = pick(rng, &["", "\n", "\r\n  "]);
    let body = each(samples, between, |_, Sample { cells, solution }| {
        let rows: String = rows(cells, "0").iter().map(|row| row.join(" ") + "\n").collect();
        let element = pick(rng, &elements).replace('P', cells).replace('S', solution);
        element.replace('R', &rows)
    });
    let start = pick(rng, &["", "<?xml version=\"1.0\"?>\n", "<!-- 2024 -->\n"]);
    format!("{start}<set>{between}<name>R&amp;D 1</name>{body}</set>")
}
