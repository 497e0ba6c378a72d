//! Lines to puzzles.

use std::io::BufRead;

use super::alphabet::{Alphabet, replace_letter_blanks};
use super::layout::Layout;
use super::lines::{Line, Lines};
use super::recognize::{count_cells, recognize};
use super::shape::{LARGEST, Shape};

/// What the user says of the grids, where they do not show it themselves.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub size: Option<usize>,
    pub alphabet: Option<Alphabet>,
}

/// A grid whose clues do not clash.
#[derive(Debug)]
pub struct Puzzle {
    /// The line on which it starts.
    pub line: usize,
    pub layout: Layout,
    pub alphabet: Alphabet,
    pub clues: Vec<Option<u8>>,
}

#[derive(Debug)]
pub struct Fault {
    /// `None` if the input as a whole failed.
    pub line: Option<usize>,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{}", crate::support::cause::cause(.0))]
    Unreadable(std::io::Error),
    #[error("a {0}x{0} grid is too large: the largest is 49x49")]
    TooLarge(usize),
    #[error(
        "row 1 ends at column {0}: a row has 4, 9, 16, 25, 36 or 49 cells, \
         and a grid on one line the square of that"
    )]
    NoSuchSize(usize),
    #[error("the size is given as {given}, but row 1 ends at column {found}")]
    OtherSize { given: usize, found: usize },
    #[error("no grid follows the size")]
    OnlySize,
    #[error("row {row} ends at column {found}, but the grid has {size} columns")]
    Ragged { row: usize, found: usize, size: usize },
    #[error("the grid ends at row {found}, but has {size} columns")]
    TooFewRows { found: usize, size: usize },
    #[error("the grid does not show its alphabet: name it, as in --alphabet={0}")]
    UnknownAlphabet(String),
    #[error("{place}: {symbol:?} is neither a blank nor one of {alphabet}")]
    Foreign { place: String, symbol: String, alphabet: String },
    #[error("{place}: {symbol} is in {unit} already, at {earlier}")]
    Clash { place: String, symbol: String, unit: String, earlier: String },
}

/// Yields the grids of an input. It reads no further ahead than it must, to be sure of a layout.
pub struct Reader<'a> {
    lines: Lines<'a>,
    hints: &'a Hints,
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.lines.skip_gap() {
            return Some(self.grid());
        }
        let error = self.lines.failure.take()?;
        Some(Err(Fault { line: None, cause: Cause::Unreadable(error) }))
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: impl BufRead + 'a, hints: &'a Hints) -> Reader<'a> {
        Reader { lines: Lines::new(source), hints }
    }

    fn grid(&mut self) -> Result<Puzzle, Fault> {
        let mut size = self.hints.size.or(self.hints.alphabet.as_ref().map(Alphabet::len));
        if let Some(stated) = self.lines.peek(0).and_then(stated_size)
            && (stated <= LARGEST || self.lines.peek(1).is_none_or(|next| next.len() >= stated))
        {
            let line = self.lines.take().map(|line| line.number);
            let has_grid = self.lines.skip_gap();
            if stated > LARGEST {
                self.lines.skip_while(stated, |text| !text.is_empty());
                return Err(Fault { line, cause: Cause::TooLarge(stated) });
            } else if !has_grid {
                return Err(Fault { line, cause: Cause::OnlySize });
            }
            size = size.or(Some(stated));
        }
        let layout = recognize(&mut self.lines, size).ok_or_else(|| self.misfit(size))?;
        let lines = self.lines.take_grid(layout);
        puzzle(&lines, layout, self.hints.alphabet.as_ref())
    }

    /// Drops a grid that fits no layout, and says why.
    fn misfit(&mut self, size: Option<usize>) -> Fault {
        let first = self.lines.take();
        let found = first.as_ref().map_or(0, |line| count_cells(&line.text));
        let is_square = |number: usize| number.isqrt().pow(2) == number;
        let (cause, rows) = match size {
            Some(given) => (Cause::OtherSize { given, found }, given.min(found)),
            None if found <= LARGEST => (Cause::NoSuchSize(found), found),
            None if !is_square(found) => (Cause::NoSuchSize(found), 1),
            None if found > LARGEST * LARGEST => (Cause::TooLarge(found.isqrt()), 1),
            None => (Cause::TooLarge(found), found),
        };
        self.lines.skip_while(rows.saturating_sub(1), |text| count_cells(text) == found);
        Fault { line: first.map(|line| line.number), cause }
    }
}

/// The size on a line of its own: `16` or `16x16`. Four digits are a row.
fn stated_size(line: &str) -> Option<usize> {
    let text = line.trim();
    let size = text.split_once('x').filter(|(a, b)| a == b).map_or(text, |(size, _)| size);
    let is_row = size == text && Shape::of(line.len()).is_some();
    let is_size = |&size: &usize| Shape::of(size).is_some() || size == size.isqrt().pow(2).max(64);
    size.parse().ok().filter(|_| size.len() <= 3 && !is_row).filter(is_size)
}

fn puzzle(lines: &[Line], layout: Layout, alphabet: Option<&Alphabet>) -> Result<Puzzle, Fault> {
    let (shape, size) = (layout.shape, layout.shape.size);
    let fault = |cell: usize, cause| {
        let line = lines.get(cell / layout.cells_in_line()).or(lines.last());
        Fault { line: line.map(|line| line.number), cause }
    };
    let mut cells = Vec::with_capacity(shape.cells());
    for (row, line) in lines.iter().enumerate() {
        let texts = layout.split(&line.text);
        if texts.len() != layout.cells_in_line() {
            let cause = Cause::Ragged { row: row + 1, found: texts.len(), size };
            return Err(fault(cells.len(), cause));
        }
        cells.extend(texts);
    }
    if cells.len() < shape.cells() {
        return Err(fault(cells.len(), Cause::TooFewRows { found: lines.len(), size }));
    }
    replace_letter_blanks(&mut cells, size);
    let alphabet = match alphabet {
        Some(alphabet) => alphabet.clone(),
        None => Alphabet::detect(&cells, size, layout.separator.is_attached())
            .map_err(|examples| fault(0, Cause::UnknownAlphabet(examples)))?,
    };
    let clues = clues(&cells, shape, &alphabet).map_err(|(cell, cause)| fault(cell, cause))?;
    Ok(Puzzle { line: lines[0].number, layout, alphabet, clues })
}

/// The value of each cell, or the first cell that is wrong.
fn clues(
    cells: &[&str],
    shape: &Shape,
    alphabet: &Alphabet,
) -> Result<Vec<Option<u8>>, (usize, Cause)> {
    let name = |cell| shape.cell_name(cell).to_string();
    let mut clues = Vec::with_capacity(cells.len());
    let mut holders = vec![None; shape.units().len() * shape.size];
    for (cell, text) in cells.iter().enumerate() {
        let Ok(clue) = alphabet.value(text) else {
            let (symbol, alphabet) = (text.chars().take(20).collect(), alphabet.to_string());
            return Err((cell, Cause::Foreign { place: name(cell), symbol, alphabet }));
        };
        clues.push(clue);
        let Some(value) = clue else { continue };
        for unit in shape.units_of(cell) {
            if let Some(earlier) = holders[unit * shape.size + usize::from(value)].replace(cell) {
                let (place, earlier) = (name(cell), name(earlier));
                let (symbol, unit) = (text.to_string(), shape.unit_name(unit).to_string());
                return Err((cell, Cause::Clash { place, symbol, unit, earlier }));
            }
        }
    }
    Ok(clues)
}
