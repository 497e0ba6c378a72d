//! How a line is cut into cells, and how a solution is written back in the same way.

use super::alphabet::Alphabet;
use super::shape::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// `1,,3,4`
    Comma,
    /// `1;;3;4`
    Semicolon,
    /// A tab between cells, which may be empty. The solution has spaces.
    Tab,
    /// `1||3|4`
    Bar,
    /// `|1| |3|4|`
    Framed,
    /// `1 . 3 4`, or `1 . | 3 4`
    Space,
    /// `1 34`: a character to a cell, so a space is a blank.
    Attached,
    /// `1. 34`, or `1.|34`: a character to a cell, but for spaces and bars.
    Grouped,
}

impl Separator {
    /// Those that could be meant by a line, the likeliest first.
    pub fn possible(line: &str) -> &'static [Separator] {
        use Separator::*;
        if line.contains(',') {
            &[Comma]
        } else if line.contains(';') {
            &[Semicolon]
        } else if line.contains('|') {
            &[Bar, Framed, Space, Grouped]
        } else if line.contains('\t') {
            &[Tab, Space, Grouped]
        } else if line.contains(' ') && line.contains(['.', '_', '0', '-', '*', '?']) {
            // Who marks some blanks seldom leaves others as spaces.
            &[Space, Grouped, Attached]
        } else {
            &[Attached, Space, Grouped]
        }
    }

    /// The text of each cell, trimmed. Spaces after the first `expected` cells are not cells.
    pub fn split(self, line: &str, expected: Option<usize>) -> Vec<&str> {
        let is_gap = |c: char| c.is_whitespace() || c == '|';
        let characters = || line.split_inclusive(|_| true);
        match self {
            Separator::Comma => line.split(',').map(str::trim).collect(),
            Separator::Semicolon => line.split(';').map(str::trim).collect(),
            Separator::Tab => line.split('\t').map(str::trim).collect(),
            Separator::Bar => line.split('|').map(str::trim).collect(),
            Separator::Framed => {
                let inside = line.trim().strip_prefix('|').and_then(|it| it.strip_suffix('|'));
                Separator::Bar.split(inside.unwrap_or(line), expected)
            }
            Separator::Space => line.split(is_gap).filter(|word| !word.is_empty()).collect(),
            Separator::Grouped => characters().filter(|it| !it.starts_with(is_gap)).collect(),
            Separator::Attached => {
                let mut cells: Vec<&str> = characters().map(str::trim).collect();
                while cells.len() > expected.unwrap_or(usize::MAX) && cells.last() == Some(&"") {
                    cells.pop();
                }
                cells
            }
        }
    }

    pub fn is_attached(self) -> bool {
        matches!(self, Separator::Attached | Separator::Grouped)
    }
}

/// How a grid is spread over lines.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub shape: &'static Shape,
    pub separator: Separator,
    /// The whole grid is on one line, not a row on each.
    pub one_line: bool,
}

impl Layout {
    /// The layouts whose lines have `cells` cells: 16 are a row, or a whole 4x4.
    pub fn with_line_of(cells: usize, separator: Separator) -> impl Iterator<Item = Layout> {
        let whole = Shape::of(cells.isqrt()).filter(|shape| shape.cells() == cells);
        let layout = move |shape, one_line| Layout { shape, separator, one_line };
        let by_rows = Shape::of(cells).map(|shape| layout(shape, false));
        by_rows.into_iter().chain(whole.map(|shape| layout(shape, true)))
    }

    pub fn lines(self) -> usize {
        if self.one_line { 1 } else { self.shape.size }
    }

    pub fn cells_in_line(self) -> usize {
        self.shape.cells() / self.lines()
    }

    /// Whether a line of white space is a row of blanks.
    pub fn is_empty_row(self, line: &str) -> bool {
        line.len() + usize::from(self.separator == Separator::Tab) == self.cells_in_line()
    }

    pub fn split(self, line: &str) -> Vec<&str> {
        self.separator.split(line, Some(self.cells_in_line()))
    }

    pub fn write(self, solution: &[u8], alphabet: &Alphabet, text: &mut String) {
        let (edge, between) = match self.separator {
            Separator::Comma => ("", ","),
            Separator::Semicolon => ("", ";"),
            Separator::Bar => ("", "|"),
            Separator::Framed => ("|", "|"),
            Separator::Space | Separator::Tab => ("", " "),
            Separator::Attached | Separator::Grouped => ("", ""),
        };
        for line in solution.chunks(self.cells_in_line()) {
            for (index, &value) in line.iter().enumerate() {
                text.push_str(if index == 0 { edge } else { between });
                text.push_str(alphabet.symbol(value));
            }
            text.push_str(edge);
            text.push('\n');
        }
    }
}
