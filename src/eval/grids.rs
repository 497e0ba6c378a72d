//! `%v`, `%s`, `%g` and `%h`: the grid itself.

use super::directive::Value;
use super::functions::FunctionGrid;
use super::{Evaluated, Evaluator};
use crate::facts::Status;
use crate::grid::{Digit, Grid, Puzzle};
use crate::lang::Directive;
use crate::render::{Hints, push_encoding, push_grid, push_texts};

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn grid_directive(&mut self, directive: &Directive) -> Evaluated<Value> {
        let mut supplied = None;
        if let Some(expression) = &directive.expression {
            self.function_grid = None;
            self.value(expression)?;
            supplied = self.function_grid.take();
        }
        let (supplied, facts) = (supplied.as_deref(), self.facts);
        // In a comparison, width 2 picks the second puzzle, which is the one listed.
        let first = facts
            .pair
            .as_ref()
            .filter(|_| self.status != Status::NoPuzzle && directive.field.width != 2);
        let own = first.map_or(&facts.puzzle, |pair| &pair.first);
        let puzzle = supplied.map_or(own, |grid| &grid.puzzle);
        let [x, y, _] = directive.modifiers;
        Ok(match directive.letter {
            b'v' => {
                let blank =
                    [x, y].into_iter().find(|&byte| byte != 0 && !byte.is_ascii_alphabetic());
                let marks = [x, y].into_iter().find(|byte| b"ti".contains(byte));
                self.text(self.cells(puzzle.clues(), marks, blank.unwrap_or(b'.')))
            }
            b's' => self.if_valid(|valid| {
                Ok(match valid.found_solution() {
                    Some(solution) if x == b'A' => valid.text(valid.lettered(solution)),
                    Some(solution) if supplied.is_none() => valid.text(solution.text(b'.')),
                    None if facts.is_searched() => {
                        valid.text(facts.status.notice().unwrap_or_default())
                    }
                    _ => valid.text(puzzle.clues().text(b'.')),
                })
            })?,
            b'g' => self.grid(puzzle.clues(), directive),
            _ => self.hints(puzzle, supplied, directive),
        })
    }

    /// The solution, if the puzzle has been searched for one.
    fn found_solution(&self) -> Option<&'a Grid> {
        if self.facts.is_searched() { self.facts.solution() } else { None }
    }

    /// A character for each cell. Given `marks`, those of a template or exemplar: `t` as they are,
    /// `i` for the inverse exemplar.
    #[inline]
    fn cells(&self, clues: &Grid, marks: Option<u8>, blank: u8) -> [u8; 81] {
        let Some(marks) = marks else { return clues.text(blank) };
        let mut cells = clues.text(b'.');
        if self.facts.origin.is_exemplar() {
            /// By index into `/X#@*$&`: `/` and `*` change places, and so do `#` and `$`.
            const INVERSE: [usize; 9] = [4, 1, 5, 3, 0, 2, 6, 7, 8];
            for (cell, code) in clues.filled() {
                let kind = if marks == b'i' { INVERSE[code.index()] } else { code.index() };
                cells[cell.index()] = *self.context.exemplar_characters.get(kind).unwrap_or(&b'.');
            }
        } else if let Some((crosses, circles)) = self.facts.origin.template_marks() {
            crosses.iter().for_each(|cell| cells[cell.index()] = b'X');
            circles.iter().for_each(|cell| cells[cell.index()] = b'O');
        }
        cells
    }

    /// Clues as digits, the cells of backdoors as `J` to `R`, and the others as `A` to `I`.
    fn lettered(&self, solution: &Grid) -> [u8; 81] {
        let (mut cells, backdoors) = (solution.text(b'.'), self.facts.backdoor_cells());
        for (cell, digit) in solution.restricted(!self.facts.puzzle.clues().pattern()).filled() {
            cells[cell.index()] =
                digit.index() as u8 + if backdoors.contains(cell) { b'J' } else { b'A' };
        }
        cells
    }

    fn grid(&mut self, clues: &Grid, directive: &Directive) -> Value {
        let [layout, y, _] = directive.modifiers;
        let label = directive.argument.as_deref().and_then(|text| text.strip_prefix(b":"));
        if layout == b'o' {
            let without = |cell| clues.restricted(clues.pattern().without(cell)).text(b'.');
            self.text(clues.pattern().iter().map(without).collect::<Vec<_>>().join(&b'\n'));
            self.output.text.extend(label.iter().flat_map(|label| b" ".iter().chain(*label)));
            return Value::Done;
        }
        let solution = layout.is_ascii_uppercase().then(|| self.found_solution()).flatten();
        let cells =
            self.cells(solution.unwrap_or(clues), Some(y).filter(|y| b"ti".contains(y)), b'.');
        push_grid(&cells, layout, label, &mut self.output.text);
        Value::Done
    }

    fn hints(
        &mut self,
        puzzle: &Puzzle,
        supplied: Option<&FunctionGrid>,
        directive: &Directive,
    ) -> Value {
        let (width, out) = (directive.field.width, &mut self.output.text);
        let (own, layout, selector) = match directive.modifiers {
            [b'e', ..] => {
                push_encoding(puzzle.clues(), width, out);
                return Value::Done;
            }
            [b'c', selector, _] => (true, 0, selector),
            [layout, b'c', selector] => (true, layout, selector),
            [layout, selector, _] => (false, layout, selector),
        };
        if let Some(numbers) = supplied.and_then(|grid| grid.numbers.as_ref()) {
            let texts = numbers.map(|number| number.to_string().into_bytes());
            push_texts(&texts, texts.iter().map(Vec::len).fold(2, usize::max), layout, out);
            return Value::Done;
        }
        let filtered = width > 0 && self.facts.pair.is_none();
        let filter =
            filtered.then(|| width.to_string().bytes().filter_map(Digit::from_ascii).collect());
        let sets = if own { puzzle.own_sets() } else { puzzle.candidates() };
        Hints { sets, clues: puzzle.clues().pattern() }.push(layout, selector, filter, out);
        Value::Done
    }
}
