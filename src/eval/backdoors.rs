//! `%M` and `%m`: the sets of cells whose digits let the constraints finish a puzzle.

use super::Evaluator;
use super::directive::Value;
use crate::grid::{Cell, Cells, Digits};
use crate::lang::field::{BackdoorFigure, BackdoorList};
use crate::render::Operator;

impl Evaluator<'_> {
    pub(super) fn backdoor_figure(&self, figure: BackdoorFigure) -> Value {
        match figure {
            BackdoorFigure::CellsInAny => self.facts.backdoor_cells().len().into(),
            BackdoorFigure::CellsInNone => self.cells_in_no_backdoor().len().into(),
            BackdoorFigure::Counter(counter) => Value::Number(self.counter(counter)),
        }
    }

    fn cells_in_no_backdoor(&self) -> Cells {
        !self.facts.puzzle.clues().pattern() - self.facts.backdoor_cells()
    }

    pub(super) fn backdoor_list(&mut self, list: BackdoorList, width: usize) -> Value {
        let backdoors = match self.facts.backdoors() {
            Some(backdoors) if backdoors.size > 0 => backdoors,
            Some(backdoors) if backdoors.size < 0 => return self.text("magic-error"),
            _ => return self.text("constrained"),
        };
        let text = |cell| self.backdoor_cell(cell, list.with_digits);
        if list.other_cells {
            let cells: Vec<Vec<u8>> = self.cells_in_no_backdoor().iter().map(text).collect();
            return self.text(cells.join(list.mark.as_slice()));
        }
        let items: Vec<Vec<u8>> =
            backdoors.sets.iter().map(|set| set.iter().flat_map(text).collect()).collect();
        let line_break = list.mark.map_or(vec![b'\n'], |mark| vec![b'\n', mark, b' ']);
        let width = if width > 0 { width } else { self.context.width - 10 };
        let room = (width + 2).saturating_sub(line_break.len());
        let to_a_line = (room / (items.first().map_or(0, Vec::len) + 1)).max(1);
        let lines: Vec<Vec<u8>> = items.chunks(to_a_line).map(|line| line.join(&b' ')).collect();
        self.text(lines.join(line_break.as_slice()))
    }

    fn backdoor_cell(&self, cell: Cell, with_digit: bool) -> Vec<u8> {
        let (notation, mut text) = (&self.context.notation, Vec::new());
        match self.facts.solution().and_then(|solution| solution.get(cell)).filter(|_| with_digit) {
            Some(digit) => notation.value(cell, Operator::Equal, Digits::from(digit), &mut text),
            None => notation.position(cell, &mut text),
        }
        text
    }
}
