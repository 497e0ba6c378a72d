//! `%G`, `%X` and `%P`: figures of the grid.

use std::time::Duration;

use super::constraints::constraint_name;
use super::directive::Value;
use super::{Evaluator, OutputEvent};
use crate::canon;
use crate::facts::shape::{self, Shape};
use crate::grid::{Cell, Digit, Digits, Puzzle, Unit};
use crate::lang::Counter;
use crate::lang::field::{Figures, MoveList, Property, Sorting};
use crate::render::duration_text;
use crate::support::printf::Layout;
use crate::support::rng::seed_at;

/// One item of `%P`. The layout applies to its count.
struct Item {
    /// What parts it from the item before.
    separator: Option<u8>,
    name: String,
    count: Option<i64>,
}

impl Evaluator<'_> {
    pub(super) fn property(&mut self, property: Property) -> Value {
        let (facts, puzzle) = (self.facts, &self.facts.puzzle);
        let clues = puzzle.clues();
        match property {
            Property::Givens => facts.clue_count().into(),
            Property::FewestCandidates => Shape::of(puzzle).fewest_candidates().into(),
            Property::CellsWithFewestCandidates => {
                let shape = Shape::of(puzzle);
                shape.cells_with(shape.fewest_candidates()).into()
            }
            Property::Clues => clues.count().into(),
            Property::NakedSingles => Shape::of(puzzle).cells_with(1).into(),
            Property::DistinctDigits => {
                clues.filled().map(|(_, digit)| digit).collect::<Digits>().len().into()
            }
            Property::UnavoidableSets(size) => self.unavoidables(size).into(),
            Property::DihedralId => self
                .text(canon::dihedral_id(clues.pattern()).map(|part| part.to_string()).join("-")),
            Property::Exclusions => self.text(exclusions(puzzle)),
            Property::Density => self.text(format!("{:.4}", density(puzzle))),
            Property::Seed => self.text(facts.method.seed.to_string()),
            Property::NextSeed => {
                self.text(seed_at(facts.method.seed, facts.position.streams_used).to_string())
            }
            Property::Duration(seconds) => {
                self.text(duration_text(Duration::from_secs(seconds)));
                Value::Done
            }
            Property::Tuples(highest_degree) => {
                self.tuples(highest_degree);
                Value::Done
            }
            Property::Unknown => Value::Number(0),
        }
    }

    /// How many unavoidable sets of `size` the solution has. Only those of four cells are sought.
    fn unavoidables(&mut self, size: u8) -> usize {
        let solution = self.facts.solution().filter(|_| size == 4);
        let rectangles = solution.map(shape::unavoidable_rectangles).unwrap_or_default();
        if self.facts.method.settings.verbosity > 0 {
            for corners in &rectangles {
                let corners =
                    corners.map(|cell| format!("{}{}", cell.row() + 1, cell.column() + 1));
                self.event(OutputEvent::Text(format!("{{{}}}\n", corners.join(",")).into()));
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

    pub(super) fn figures(
        &mut self,
        kind: Figures,
        sorting: Sorting,
        separator: Option<u8>,
        layout: Layout,
    ) -> Value {
        let mut figures = figures(&self.facts.puzzle, kind);
        match sorting {
            Sorting::Unsorted => {}
            Sorting::Ascending => figures.sort_unstable(),
            Sorting::Descending => figures.sort_unstable_by(|a, b| b.cmp(a)),
        }
        let item = |figure| Item { separator, name: String::new(), count: Some(figure as i64) };
        self.items(figures.into_iter().map(item).collect(), layout)
    }

    /// An item for each run of moves, or without names and with a step separator, for each step.
    pub(super) fn moves(&mut self, list: MoveList, layout: Layout) -> Value {
        let by_step = list.step_separator.is_some() && !self.facts.method.settings.ungrouped;
        let item = |separator, name: String, moves: i64| Item {
            separator,
            name: if list.with_names { name } else { String::new() },
            count: list.with_counts.then_some(moves),
        };
        let mut items = Vec::new();
        for step in self.log().chunk_by(|a, b| by_step && a.iteration == b.iteration) {
            for (at, runs) in step.chunks(if list.with_names { 1 } else { step.len() }).enumerate()
            {
                let moves = runs.iter().map(|run| i64::from(run.moves)).sum();
                let separator = if at > 0 { list.step_separator } else { list.separator };
                items.push(item(separator, constraint_name(&runs[0]), moves));
            }
        }
        match self.counter(Counter::GUESSES) {
            0 => {}
            1 => items.push(item(list.separator, "G".into(), 1)),
            guesses => items.push(item(list.separator, format!("G{guesses}"), guesses)),
        }
        self.items(items, layout)
    }

    fn items(&mut self, items: Vec<Item>, layout: Layout) -> Value {
        let (layout, out) = (Layout { precision: 0, ..layout }, &mut self.output.text);
        for (at, item) in items.into_iter().enumerate() {
            out.extend(item.separator.filter(|_| at > 0));
            out.extend(item.name.bytes());
            item.count.into_iter().for_each(|count| layout.number(count, out));
        }
        Value::Done
    }
}

fn figures(puzzle: &Puzzle, kind: Figures) -> Vec<usize> {
    let (shape, pattern) = (Shape::of(puzzle), puzzle.clues().pattern());
    let in_units =
        |unit: fn(usize) -> Unit| (0..9).map(|at| (pattern & unit(at).cells()).len()).collect();
    let occurrences = Digit::all().map(|digit| shape.clues_of(digit).len());
    match kind {
        Figures::TuplesByDegree => {
            let tuples = shape.tuples();
            let of_degree = |degree| tuples.iter().filter(|tuple| tuple.len() == degree).count();
            let by_degree = (2..=tuples.last().map_or(0, Vec::len)).map(of_degree);
            [shape.members(&tuples), pattern.len()].into_iter().chain(by_degree).collect()
        }
        Figures::DigitsByClueCount => (0..=9)
            .map(|times| occurrences.clone().filter(|&count| count == times).count())
            .collect(),
        Figures::CluesOfDigits => occurrences.collect(),
        Figures::CluesOfRows => in_units(Unit::row),
        Figures::CluesOfColumns => in_units(Unit::column),
        Figures::CluesOfBoxes => in_units(Unit::block),
        Figures::TemplatesOfDigits => Digit::all().map(|digit| shape.templates(digit)).collect(),
        Figures::CandidatesOfDigits => {
            Digit::all().map(|digit| shape.undecided_cells(digit)).collect()
        }
        Figures::CellsByCandidateCount => (1..=9).map(|count| shape.cells_with(count)).collect(),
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
