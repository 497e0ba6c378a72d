//! `%G`, `%X` and `%P`: figures of the grid.

use std::time::Duration;

use super::constraints::constraint_name;
use super::directive::Value;
use super::{Aside, Evaluator};
use crate::canon;
use crate::facts::shape::{self, Shape};
use crate::grid::{Cell, Digit, Digits, Puzzle, Unit};
use crate::lang::Directive;
use crate::render::duration_text;
use crate::support::printf::Field;
use crate::support::rng::seed_at;

/// One item of `%P`. The field applies to its count.
#[derive(Default)]
struct Item {
    /// It is a run of the same step as the item before.
    same_step: bool,
    name: String,
    count: Option<i64>,
}

impl Evaluator<'_> {
    pub(super) fn givens(&self, modifier: u8) -> Value {
        let puzzle = &self.facts.puzzle;
        if !modifier.eq_ignore_ascii_case(&b'c') {
            return self.facts.clue_count().into();
        }
        let shape = Shape::of(puzzle);
        let fewest = (2..9).find(|&count| shape.cells_with(count) > 0).unwrap_or(9);
        if modifier == b'C' { fewest } else { shape.cells_with(fewest) }.into()
    }

    pub(super) fn property(&mut self, directive: &Directive) -> Value {
        let (facts, width) = (self.facts, directive.field.width);
        let clues = facts.puzzle.clues();
        match directive.modifiers[0] {
            b'c' => clues.count().into(),
            b'f' => Shape::of(&facts.puzzle).cells_with(1).into(),
            b'v' => clues.filled().map(|(_, digit)| digit).collect::<Digits>().len().into(),
            b'u' => self.unavoidables(directive.modifiers[1]).into(),
            b'F' => self
                .text(canon::dihedral_id(clues.pattern()).map(|part| part.to_string()).join("-")),
            b'E' => self.text(exclusions(&facts.puzzle)),
            b'd' => self.text(format!("{:.4}", density(&facts.puzzle))),
            b'R' => self.text(facts.method.seed.to_string()),
            b'r' => self.text(seed_at(facts.method.seed, facts.drawn).to_string()),
            b'e' => {
                self.text(duration_text(Duration::from_secs(width as u64)));
                Value::Done
            }
            b't' => {
                self.tuples(if width > 0 { width } else { 9 });
                Value::Done
            }
            _ => Value::Number(0),
        }
    }

    /// How many unavoidable sets of `size` the solution has. Only those of four cells are sought.
    fn unavoidables(&mut self, size: u8) -> usize {
        let solution = self.facts.solution().filter(|_| size == b'4' || !size.is_ascii_digit());
        let rectangles = solution.map(shape::unavoidable_rectangles).unwrap_or_default();
        if self.facts.method.settings.verbosity > 0 {
            for corners in &rectangles {
                let corners =
                    corners.map(|cell| format!("{}{}", cell.row() + 1, cell.column() + 1));
                self.aside(Aside::Text(format!("{{{}}}\n", corners.join(",")).into()));
            }
        }
        rectangles.len()
    }

    fn tuples(&mut self, highest_degree: usize) {
        let tuples = Shape::of(&self.facts.puzzle).tuples();
        let line = |tuple: &shape::Tuple| {
            let mut line = format!("[{}]", tuple.len()).into_bytes();
            for member in tuple {
                line.push(b' ');
                self.context.notation.position(member.cell, &mut line);
                line.extend([b'=', member.digit.ascii()]);
            }
            line
        };
        let lines: Vec<Vec<u8>> =
            tuples.iter().filter(|tuple| tuple.len() <= highest_degree).map(line).collect();
        self.text(lines.join(&b'\n'));
    }

    pub(super) fn property_list(&mut self, directive: &Directive) -> Value {
        let [kind, separator, step_separator] = directive.modifiers;
        let items = if b"qsS".contains(&kind) {
            self.runs(kind, step_separator)
        } else {
            let mut figures = figures(&self.facts.puzzle, kind);
            if b"oRCBrv".contains(&kind) && (directive.field.left || directive.plus) {
                figures.sort_by(|a, b| if directive.plus { a.cmp(b) } else { b.cmp(a) });
            }
            figures
                .iter()
                .map(|&figure| Item { count: Some(figure as i64), ..Item::default() })
                .collect()
        };
        let field = Field { precision: 0, ..directive.field };
        for (at, item) in items.iter().enumerate() {
            let before = if item.same_step { step_separator } else { separator };
            self.output.text.extend(Some(before).filter(|&before| at > 0 && before != 0));
            self.output.text.extend(item.name.bytes());
            item.count.into_iter().for_each(|count| field.number(count, &mut self.output.text));
        }
        Value::Done
    }

    /// An item for each run of moves, or for `s` with a step separator, each step.
    fn runs(&self, kind: u8, step_separator: u8) -> Vec<Item> {
        let by_step = step_separator != 0 && !self.facts.method.settings.ungrouped;
        let item = |same_step, name: String, moves: i64| Item {
            same_step,
            name: if kind == b's' { String::new() } else { name },
            count: (kind != b'q').then_some(moves),
        };
        let mut items = Vec::new();
        for step in self.log().chunk_by(|a, b| by_step && a.iteration == b.iteration) {
            for (at, runs) in step.chunks(if kind == b's' { step.len() } else { 1 }).enumerate() {
                let moves = runs.iter().map(|run| i64::from(run.moves)).sum();
                items.push(item(at > 0, constraint_name(&runs[0]), moves));
            }
        }
        match self.facts.counter(b'G', 0) {
            0 => {}
            1 => items.push(item(false, "G".into(), 1)),
            guesses => items.push(item(false, format!("G{guesses}"), guesses)),
        }
        items
    }
}

fn figures(puzzle: &Puzzle, kind: u8) -> Vec<usize> {
    let (shape, pattern) = (Shape::of(puzzle), puzzle.clues().pattern());
    let in_units =
        |unit: fn(usize) -> Unit| (0..9).map(|at| (pattern & unit(at).cells()).len()).collect();
    let occurrences = Digit::all().map(|digit| shape.clues_of(digit).len());
    match kind {
        b'd' => {
            let tuples = shape.tuples();
            let of_degree = |degree| tuples.iter().filter(|tuple| tuple.len() == degree).count();
            let by_degree = (2..=tuples.last().map_or(0, Vec::len)).map(of_degree);
            [shape.members(&tuples), pattern.len()].into_iter().chain(by_degree).collect()
        }
        b'g' => (0..=9)
            .map(|times| occurrences.clone().filter(|&count| count == times).count())
            .collect(),
        b'o' => occurrences.collect(),
        b'R' => in_units(Unit::row),
        b'C' => in_units(Unit::column),
        b'B' => in_units(Unit::block),
        b'r' => Digit::all().map(|digit| shape.templates(digit)).collect(),
        b'v' => Digit::all().map(|digit| shape.undecided_cells(digit)).collect(),
        _ => (1..=9).map(|count| shape.cells_with(count)).collect(),
    }
}

fn density(puzzle: &Puzzle) -> f64 {
    let shape = Shape::of(puzzle);
    let tuples = shape.tuples();
    let squares: usize = tuples.iter().map(|tuple| tuple.len().pow(2)).sum();
    (puzzle.clues().count() + squares) as f64 / shape.members(&tuples).pow(2).max(1) as f64
}

/// The digits that pencilmarks rule out and clues do not, as Simple Sudoku lists them.
fn exclusions(puzzle: &Puzzle) -> Vec<u8> {
    let (allowed, own) = (Puzzle::from(*puzzle.clues()).candidates(), puzzle.own_sets());
    let mut text = Vec::new();
    for cell in Cell::all().map(Cell::index) {
        let excluded = allowed[cell] - own[cell];
        if !excluded.is_empty() {
            text.extend(format!("E{cell:02}00").bytes().chain(excluded.iter().map(Digit::ascii)));
            text.push(b'\n');
        }
    }
    text
}
