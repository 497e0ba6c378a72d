//! `%M` and `%m`: the sets of cells whose digits let the constraints finish a puzzle.

use super::Evaluator;
use super::directive::Value;
use crate::grid::{Cell, Cells, Digits};
use crate::lang::Directive;
use crate::render::Operator;

impl Evaluator<'_> {
    pub(super) fn backdoor_figure(&self, modifier: u8) -> Value {
        match modifier.to_ascii_lowercase() {
            b'a' => self.facts.backdoor_cells().len().into(),
            b'u' => self.cells_in_no_backdoor().len().into(),
            b'b' => Value::Number(self.facts.counter(b'M', 0)),
            b'g' => Value::Number(self.facts.counter(b'M', 2)),
            _ => Value::Number(self.facts.counter(b'M', 1)),
        }
    }

    fn cells_in_no_backdoor(&self) -> Cells {
        !self.facts.puzzle.clues().pattern() - self.facts.backdoor_cells()
    }

    pub(super) fn backdoor_list(&mut self, directive: &Directive) -> Value {
        let [modifier, second, _] = directive.modifiers;
        let backdoors = match self.facts.backdoors() {
            Some(backdoors) if backdoors.size > 0 => backdoors,
            Some(backdoors) if backdoors.size < 0 => return self.text("magic-error"),
            _ => return self.text("constrained"),
        };
        let text = |cell| self.backdoor_cell(cell, b"AU".contains(&modifier));
        if modifier.eq_ignore_ascii_case(&b'u') {
            let cells: Vec<Vec<u8>> = self.cells_in_no_backdoor().iter().map(text).collect();
            return self.text(if second == 0 { cells.concat() } else { cells.join(&second) });
        }
        let items: Vec<Vec<u8>> =
            backdoors.sets.iter().map(|set| set.iter().flat_map(text).collect()).collect();
        let line_break: &[u8] = if second == 0 { b"\n" } else { &[b'\n', second, b' '] };
        let width =
            if directive.field.width > 0 { directive.field.width } else { self.context.width - 10 };
        let room = (width + 2).saturating_sub(line_break.len());
        let to_a_line = (room / (items.first().map_or(0, Vec::len) + 1)).max(1);
        let lines: Vec<Vec<u8>> = items.chunks(to_a_line).map(|line| line.join(&b' ')).collect();
        self.text(lines.join(line_break))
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
