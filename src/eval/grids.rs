//! `%v`, `%s`, `%g` and `%h`: the grid itself.

use super::directive::Value;
use super::functions::FunctionGrid;
use super::{Evaluated, Evaluator};
use crate::facts::{Pair, Status};
use crate::grid::{Digit, Grid, Puzzle};
use crate::lang::Expr;
use crate::lang::field::{GridView, Marks};
use crate::render::{Hints, push_encoding, push_grid, push_texts};
use crate::support::printf::Layout;

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn grid_view(
        &mut self,
        view: &GridView,
        supplier: Option<&Expr>,
        Layout { width, precision, .. }: Layout,
    ) -> Evaluated<Value> {
        let mut supplied = None;
        if let Some(expression) = supplier {
            self.function_grid = None;
            self.value(expression)?;
            supplied = self.function_grid.take();
        }
        let (supplied, facts) = (supplied.as_deref(), self.facts);
        let own = self.pair().map_or(&facts.puzzle, |pair| self.compared_puzzle(pair, width));
        let puzzle = supplied.map_or(own, |grid| &grid.puzzle);
        let clues = puzzle.clues();
        Ok(match *view {
            GridView::Line { blank, marks } => self.text(self.cells(clues, marks, blank)),
            GridView::Solution | GridView::LetteredSolution => self.if_valid(|valid| {
                Ok(match valid.found_solution() {
                    Some(solution) if matches!(view, GridView::LetteredSolution) => {
                        valid.text(valid.lettered(solution))
                    }
                    Some(solution) if supplied.is_none() => valid.text(solution.text(b'.')),
                    None if facts.is_searched() => {
                        valid.text(facts.status.notice().unwrap_or_default())
                    }
                    _ => valid.text(clues.text(b'.')),
                })
            })?,
            GridView::Diagram { style, solved, marks, ref label } => {
                let solution = solved.then(|| self.found_solution()).flatten();
                let cells = self.cells(solution.unwrap_or(clues), marks, b'.');
                push_grid(&cells, style, label.as_deref(), &mut self.output.text);
                Value::Done
            }
            GridView::WithoutEachClue { ref label } => {
                let without = |cell| clues.restricted(clues.pattern().without(cell)).text(b'.');
                self.text(clues.pattern().iter().map(without).collect::<Vec<_>>().join(&b'\n'));
                self.output.text.extend(label.iter().flat_map(|label| b" ".iter().chain(label)));
                Value::Done
            }
            GridView::Candidates { style, .. }
                if let Some(FunctionGrid { numbers: Some(numbers), .. }) = supplied =>
            {
                let texts = numbers.map(|number| number.to_string().into_bytes());
                let widest = texts.iter().map(Vec::len).fold(2, usize::max);
                push_texts(&texts, widest, style, &mut self.output.text);
                Value::Done
            }
            GridView::Candidates { as_read, style, selector } => {
                // The digits of the precision, or else of the width, are the ones to show.
                let shown = if precision > 0 { precision } else { width };
                let filter = (shown > 0 && facts.position.pair.is_none())
                    .then(|| shown.to_string().bytes().filter_map(Digit::from_ascii).collect());
                let sets = if as_read { puzzle.own_sets() } else { puzzle.candidates() };
                let hints = Hints { sets, clues: clues.pattern() };
                hints.push(style, selector, filter, &mut self.output.text);
                Value::Done
            }
            GridView::Encoding => {
                push_encoding(clues, width, &mut self.output.text);
                Value::Done
            }
        })
    }

    /// The comparison that is being listed. The hooks around it do not show it.
    #[inline]
    pub(super) fn pair(&self) -> Option<&'a Pair> {
        self.facts.position.pair.as_deref().filter(|_| self.status != Status::NoPuzzle)
    }

    /// A directive of width 2 picks the second puzzle, which is the one listed.
    pub(super) fn compared_puzzle(&self, pair: &'a Pair, width: usize) -> &'a Puzzle {
        if width == 2 { &self.facts.puzzle } else { &pair.first }
    }

    /// The solution, if the puzzle has been searched for one.
    fn found_solution(&self) -> Option<&'a Grid> {
        if self.facts.is_searched() { self.facts.solution() } else { None }
    }

    /// A character for each cell. Given `marks`, those of a template or exemplar.
    #[inline]
    fn cells(&self, clues: &Grid, marks: Option<Marks>, blank: u8) -> [u8; 81] {
        let Some(marks) = marks else { return clues.text(blank) };
        let mut cells = clues.text(b'.');
        if self.facts.origin().is_exemplar() {
            /// By index into `/X#@*$&`: `/` and `*` change places, and so do `#` and `$`.
            const INVERSE: [usize; 9] = [4, 1, 5, 3, 0, 2, 6, 7, 8];
            for (cell, code) in clues.filled() {
                let kind =
                    if marks == Marks::Inverted { INVERSE[code.index()] } else { code.index() };
                cells[cell.index()] = *self.context.exemplar_characters.get(kind).unwrap_or(&b'.');
            }
        } else if let Some((crosses, circles)) = self.facts.origin().template_marks() {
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
}
