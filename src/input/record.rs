//! Records: lines that hold whole puzzles, 81 characters each, among other text.

use std::ops::Range;

use super::lookalike::{self, wrong_count};
use super::text::{
    OTHER_BLANKS, closer, is_digit, is_plain_blank, is_plain_cell, span, split_comment, stretches,
};
use crate::grid::{Grid, Puzzle};

/// A simple record: 81 of `0-9.`, and then nothing or a `#` comment, which comes back too.
#[inline]
pub fn plain(line: &[u8]) -> Option<(Grid, &[u8])> {
    let (cells, rest) = line.split_first_chunk::<81>()?;
    let comment = rest.trim_ascii_start();
    (span(cells, is_plain_cell) == 81 && matches!(comment, [] | [b'#', ..]))
        .then(|| (grid(cells), comment))
}

/// The clues among 81 characters.
#[inline]
pub fn grid(cells: &[u8]) -> Grid {
    let mut grid = Grid::EMPTY;
    for (value, &byte) in grid.0.iter_mut().zip(cells) {
        *value = if is_digit(byte) { byte - b'0' } else { 0 };
    }
    grid
}

/// A line with a *run*: a stretch of digits and one kind of blank whose length is a multiple of 81.
pub struct Record {
    /// The runs that are puzzles. Solutions and labels are left out, so there may be none.
    pub runs: Vec<Run>,
    /// Every puzzle is in quotes or brackets or after a word, where it may be just a label.
    pub covered: bool,
    /// Some run is not a full grid.
    pub has_blanks: bool,
    /// A run is a field of a table row.
    pub is_table_row: bool,
}

/// A place in a record that holds puzzles, or that was meant to.
pub struct Run {
    pub range: Range<usize>,
    /// The number of its cells, if it only looks like a puzzle.
    damage: Option<usize>,
}

impl Run {
    /// Its puzzles, each with whether it is the last.
    pub fn puzzles(&self, line: &[u8]) -> impl Iterator<Item = (Result<Puzzle, String>, bool)> {
        let text = &line[self.range.clone()];
        let single = match self.damage {
            Some(cells) => Some(Err(wrong_count(cells))),
            None => pencilmarks(text).map(Ok),
        };
        let grids: &[[u8; 81]] = if single.is_some() { &[] } else { text.as_chunks().0 };
        let plain =
            (1..).zip(grids).map(|(count, cells)| (Ok(grid(cells).into()), count == grids.len()));
        single.map(|puzzle| (puzzle, true)).into_iter().chain(plain)
    }
}

impl Record {
    pub fn find(line: &[u8]) -> Option<Record> {
        let is_full = |run: &Range<usize>| span(&line[run.clone()], is_digit) == run.len();
        let mut ranges = runs_of(line, is_plain_cell);
        let mut has_blanks = !ranges.iter().all(is_full);
        if !has_blanks && let Some(others) = runs_with_other_blanks(line) {
            (ranges, has_blanks) = (others, true);
        }
        let first = ranges.first()?.clone();
        let is_table_row = ranges.iter().any(|run| is_field(line, run));
        // In a table, a puzzle in quotes is not the label of the bare solution beside it.
        let is_ignored = |run: &Range<usize>| is_table_row && has_blanks && is_full(run);
        let mut cover = Cover::default();
        let covered = ranges.iter().all(|run| cover.hides(line, run) || is_ignored(run));
        let mut runs = with_lookalikes(line, &ranges);
        let is_only_grids = !has_blanks && runs.len() == ranges.len();
        let caption = &line[..first.start];
        let lists_grids = is_only_grids
            && (is_table_row && !names_solution(caption)
                || caption.eq_ignore_ascii_case(b"puzzle: "));
        let (mut cover, mut after_puzzle) = (Cover::default(), false);
        runs.retain(|Run { range, damage }| {
            if cover.hides(line, range) != covered && damage.is_none() {
                return false;
            }
            if !is_full(range) {
                after_puzzle = true;
                return true;
            }
            // The solution of a full grid is that grid again.
            let is_repeat = *range != first && line[range.clone()] == line[first.clone()];
            let is_solution = covered && !lists_grids
                || after_puzzle && range.len() == 81
                || is_table_row && is_repeat;
            !is_solution
        });
        if let [solution, puzzle, ..] = &runs[..]
            && solves(&line[solution.range.clone()], &line[puzzle.range.clone()])
        {
            runs.remove(0);
        }
        Some(Record { runs, covered, has_blanks, is_table_row })
    }

    pub fn starts_line(&self) -> bool {
        self.runs.first().is_some_and(|run| run.range.start == 0)
    }
}

/// Splits a line before its comment, unless that has the puzzle of a table row or of a link, as in
/// `C# fans,P` and `example.org/#P`.
pub fn split_before_comment(line: &[u8]) -> (&[u8], &[u8]) {
    let (body, comment) = split_comment(line);
    let is_anchor = |range: &Range<usize>| range.start == 1 && !body.ends_with(b" ");
    let is_name = lookalike::with_blanks(comment)
        .any(|(range, _)| is_field(comment, &range) || is_anchor(&range))
        && super::title::is_name(body);
    if is_name { (line, &[]) } else { (body, comment) }
}

/// Whether only quotes and spaces stand between `run` and the separator of a table.
fn is_field(line: &[u8], run: &Range<usize>) -> bool {
    let is_padding = |byte: &&u8| b" \"'".contains(byte);
    let before = line[..run.start].iter().rev().find(|byte| !is_padding(byte));
    let after = line[run.end..].iter().find(|byte| !is_padding(byte));
    before.into_iter().chain(after).any(|byte| b",;\t|".contains(byte))
}

/// Whether the text before a full grid calls it a solution, or is a caption that may do so.
fn names_solution(text: &[u8]) -> bool {
    let is_name =
        |word: &[u8]| [&b"solution"[..], b"answer"].iter().any(|it| word.eq_ignore_ascii_case(it));
    text.trim_ascii_end().ends_with(b":")
        || text.split(|byte| !byte.is_ascii_alphabetic()).any(is_name)
}

/// The runs at `ranges`, and between them whatever else looks like a puzzle.
fn with_lookalikes(line: &[u8], ranges: &[Range<usize>]) -> Vec<Run> {
    let (mut runs, mut from) = (Vec::with_capacity(ranges.len()), 0);
    for next in ranges.iter().map(Some).chain([None]) {
        let between = &line[from..next.map_or(line.len(), |run| run.start)];
        runs.extend(lookalike::with_blanks(between).map(|(range, cells)| Run {
            range: from + range.start..from + range.end,
            damage: Some(cells),
        }));
        runs.extend(next.map(|range| Run { range: range.clone(), damage: None }));
        from = next.map_or(from, |run| run.end);
    }
    runs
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
    if line.len() < 81 || span(line, is_digit) == line.len() {
        return None;
    }
    let mut blanks = OTHER_BLANKS.iter().filter(|blank| line.contains(blank));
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

/// A puzzle with nine characters a cell, each a blank or the digit of its place.
fn pencilmarks(run: &[u8]) -> Option<Puzzle> {
    let in_place = |(&byte, digit): (&u8, u8)| byte == digit || is_plain_blank(byte);
    let is_marked = run.len() == 729
        && run.iter().zip((b'1'..=b'9').cycle()).all(in_place)
        && run.iter().copied().any(is_digit);
    let own_set = |index: usize| super::slot::digits_in(&run[9 * index..][..9]);
    is_marked.then(|| Puzzle::from_own_sets(std::array::from_fn(own_set)))
}
