//! Records: lines that hold whole puzzles, 81 characters each, among other text.

use std::ops::Range;

use super::text::{closer, is_digit, is_plain_blank, is_plain_cell, span, stretches};
use crate::grid::{Cell, Digit, Digits, Grid, Puzzle};

/// The blanks that are tried, in this order, on a line that has no run with `.` or `0`.
const OTHER_BLANKS: &[u8] = b"-_*?xXoO";

/// A simple record: 81 of `0-9.`, and then nothing or a `#` comment, which comes back too.
#[inline]
pub fn plain(line: &[u8]) -> Option<(Grid, &[u8])> {
    let (cells, rest) = line.split_first_chunk::<81>()?;
    let comment = rest.trim_ascii_start();
    (span(cells, is_plain_cell) == 81 && matches!(comment, [] | [b'#', ..]))
        .then(|| (grid(cells), comment))
}

#[inline]
fn grid(cells: &[u8; 81]) -> Grid {
    let mut grid = Grid::EMPTY;
    for (value, &byte) in grid.0.iter_mut().zip(cells) {
        *value = if is_digit(byte) { byte - b'0' } else { 0 };
    }
    grid
}

/// A line with a *run*: a stretch of digits and one kind of blank whose length is a multiple of 81.
pub struct Record {
    /// The runs that are puzzles. Solutions and labels are left out, so there may be none.
    pub runs: Vec<Range<usize>>,
    /// Every run is in quotes or brackets or after a word, where it may be just a label.
    pub covered: bool,
    /// Some run is not a full grid.
    pub has_blanks: bool,
}

impl Record {
    pub fn find(line: &[u8]) -> Option<Record> {
        let is_full = |run: &Range<usize>| span(&line[run.clone()], is_digit) == run.len();
        let mut runs = runs_of(line, is_plain_cell);
        let mut has_blanks = !runs.iter().all(is_full);
        if !has_blanks && let Some(others) = runs_with_other_blanks(line) {
            (runs, has_blanks) = (others, true);
        }
        if runs.is_empty() {
            return None;
        }
        let mut cover = Cover::default();
        let covered = runs.iter().all(|run| cover.hides(line, run));
        let (mut cover, mut after_puzzle) = (Cover::default(), false);
        runs.retain(|run| {
            if cover.hides(line, run) != covered {
                return false;
            }
            let is_full = is_full(run);
            after_puzzle |= !is_full;
            let is_solution = is_full && (covered || after_puzzle && run.len() == 81);
            !is_solution
        });
        if let [solution, puzzle, ..] = &runs[..]
            && solves(&line[solution.clone()], &line[puzzle.clone()])
        {
            runs.remove(0);
        }
        Some(Record { runs, covered, has_blanks })
    }

    pub fn starts_line(&self) -> bool {
        self.runs.first().is_some_and(|run| run.start == 0)
    }
}

/// Whether the first run is a full grid that has the clues of the second, which is not.
fn solves(grid: &[u8], puzzle: &[u8]) -> bool {
    let agrees =
        |(&digit, &clue): (&u8, &u8)| is_digit(digit) && (clue == digit || !is_digit(clue));
    grid.len() == puzzle.len() && grid != puzzle && grid.iter().zip(puzzle).all(agrees)
}

fn runs_of(line: &[u8], is_cell: impl Fn(u8) -> bool + Copy) -> Vec<Range<usize>> {
    stretches(line, 81, is_cell).filter(|run| run.len() % 81 == 0).collect()
}

fn runs_with_other_blanks(line: &[u8]) -> Option<Vec<Range<usize>>> {
    let mut blanks = OTHER_BLANKS.iter().filter(|blank| line.len() >= 81 && line.contains(blank));
    blanks.find_map(|&blank| {
        let mut runs = runs_of(line, |byte| is_digit(byte) | (byte == blank));
        // Without a digit it is a ruled line.
        runs.retain(|run| line[run.clone()].iter().any(|&byte| byte != blank));
        runs.iter().any(|run| line[run.clone()].contains(&blank)).then_some(runs)
    })
}

/// Walks along a line to tell which of its runs are covered.
#[derive(Default)]
struct Cover {
    at: usize,
    closer: Option<u8>,
    /// Whether the first letter or digit outside quotes and brackets is a letter.
    starts_with_word: Option<bool>,
}

impl Cover {
    /// The runs must be given from left to right.
    fn hides(&mut self, line: &[u8], run: &Range<usize>) -> bool {
        for &byte in &line[self.at..run.start] {
            if self.closer.is_some() {
                self.closer.take_if(|closer| *closer == byte);
            } else if byte.is_ascii_alphanumeric() {
                self.starts_with_word.get_or_insert(byte.is_ascii_alphabetic());
            } else {
                self.closer = closer(byte);
            }
        }
        self.at = run.end;
        self.closer.is_some() || *self.starts_with_word.get_or_insert(false)
    }
}

/// The puzzles of a run, each with whether it is the last.
pub fn puzzles(run: &[u8]) -> impl Iterator<Item = (Puzzle, bool)> {
    let marked = pencilmarks(run);
    let grids = if marked.is_some() { &[] } else { run.as_chunks().0 };
    let plain = (1..).zip(grids).map(|(count, cells)| (grid(cells).into(), count == grids.len()));
    marked.map(|puzzle| (puzzle, true)).into_iter().chain(plain)
}

/// A puzzle with nine characters a cell, each a blank or the digit of its place.
fn pencilmarks(run: &[u8]) -> Option<Puzzle> {
    let in_place = |(&byte, digit): (&u8, u8)| byte == digit || is_plain_blank(byte);
    let is_marked = run.len() == 729
        && run.iter().zip((b'1'..=b'9').cycle()).all(in_place)
        && run.iter().copied().any(is_digit);
    let own_set = |index: usize| super::slot::digits_in(&run[9 * index..][..9]);
    is_marked.then(|| Puzzle::from_own_sets(std::array::from_fn(own_set)))
}

/// The puzzle of a line of a HoDoKu library: `:code:digits:grid:deleted candidates:...`.
pub fn library_line(line: &[u8]) -> Option<Result<Puzzle, String>> {
    let mut fields = line.strip_prefix(b":")?.split(|&byte| byte == b':');
    let code = fields.next()?.split(|&byte| byte == b'-').next()?;
    let (cells, deleted) = (fields.nth(1)?, fields.next().unwrap_or_default());
    let is_library = matches!(code.len(), 4 | 5)
        && code.iter().all(u8::is_ascii_digit)
        && cells.iter().all(|&byte| is_plain_cell(byte) || byte == b'+');
    is_library.then(|| library_puzzle(cells, deleted))
}

fn library_puzzle(cells: &[u8], deleted: &[u8]) -> Result<Puzzle, String> {
    let cells: Vec<u8> = cells.iter().copied().filter(|&byte| byte != b'+').collect();
    let cells = cells[..].try_into().map_err(|_| super::near_miss::wrong_count(cells.len()))?;
    let clues = grid(cells);
    let mut own = Puzzle::from(clues).own_sets();
    for word in deleted.split(|&byte| byte == b' ').filter(|word| !word.is_empty()) {
        let digits: Option<Vec<Digit>> = word.iter().copied().map(Digit::from_ascii).collect();
        let Some(&[digit, row, column]) = digits.as_deref() else {
            return Err("a deleted candidate is not a digit, a row and a column".into());
        };
        let cell = Cell::at(row.index(), column.index());
        if clues.get(cell).is_none() {
            own[cell.index()] -= Digits::from(digit);
        }
    }
    Ok(Puzzle::from_own_sets(own))
}
