//! Finds the puzzles among nested values, be they JSON or the array literals of source code.

mod cells;
pub mod json;
pub mod literal;

use self::cells::CellList;
use super::columns::LABEL_FIELDS;
use super::lookalike::{self, wrong_count};
use super::record::{self, Record};
use super::row::Row;
use super::slot;
use super::text::{is_digit, is_plain_blank};
use crate::grid::{Grid, Puzzle};

/// The most arrays, objects or XML elements that may stand within each other.
pub const DEEPEST: usize = 100;

/// The most full grids that wait for a puzzle whose solutions they may be.
const MOST_HELD: usize = 4096;

#[derive(Debug, thiserror::Error)]
#[error("nested more than {DEEPEST} deep")]
pub struct TooDeep;

/// A puzzle, or the reason why a value that looks like one is none.
pub struct Found {
    pub puzzle: Result<Puzzle, String>,
    pub line: u64,
}

/// What a find is, if a puzzle stands in the same object. Alone, each is listed or reported.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Puzzle,
    Solution,
    /// It has a grid's shape and little else of it: a mask, notes, counts. Or it is a label.
    Annex,
}

/// A find that waits to see whether a puzzle comes beside it.
struct Held {
    found: Found,
    role: Role,
    /// The depth at which it was found, and that of the innermost open container around it.
    found_at: usize,
    depth: usize,
}

/// An array or object that is still open.
#[derive(Default)]
struct Container {
    is_object: bool,
    /// The role that its key gives the value being read, whatever that looks like.
    role_by_key: Option<Role>,
    /// A puzzle has been found in it, at any depth.
    has_puzzle: bool,
    /// Its items, each taken as a cell.
    items: CellList,
    /// The cells of those of its items that may be rows.
    rows: CellList,
    /// The cells in the arrays within it that have made no grid.
    nested_cells: usize,
}

/// Is told of brackets, keys and values in the order of the text, and picks out the puzzles. It
/// keeps at most a grid for each open container, so its memory does not grow with the file.
#[derive(Default)]
pub struct Collector {
    open: Vec<Container>,
    held: Vec<Held>,
    /// The clues of the last puzzle, until its solution has come. A damaged one has none.
    unsolved: Option<Grid>,
    ready: Vec<Found>,
}

impl Collector {
    /// Takes what has been found for certain.
    pub fn drain(&mut self) -> impl Iterator<Item = Found> {
        self.ready.drain(..)
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether the innermost container has begun a list of cells.
    pub fn is_among_cells(&self) -> bool {
        self.open.last().is_some_and(|container| container.items.is_all_cells())
    }

    pub fn open(&mut self, line: u64) -> Result<(), TooDeep> {
        if self.open.len() == DEEPEST {
            return Err(TooDeep);
        }
        self.push_item(b"[]", line);
        self.open.push(Container::default());
        Ok(())
    }

    pub fn close(&mut self) {
        let Some(closed) = self.open.pop() else { return };
        self.pass_held_outward(&closed);
        if let Some((found, role)) = closed.rows.to_grid() {
            self.offer(found, role);
        } else if !closed.has_puzzle {
            let (cells, line) = (closed.nested_cells + closed.items.sound(), closed.items.line());
            let cause = "81 cells that are not nine rows of nine";
            let odd_shape =
                (cells == 81).then(|| (Found { puzzle: Err(cause.into()), line }, Role::Annex));
            match (closed.items.to_grid().or(odd_shape), self.open.last_mut()) {
                (Some((found, role)), _) => self.offer(found, role),
                (None, Some(parent)) => {
                    parent.rows.push_row(&closed.items);
                    parent.nested_cells += if parent.is_object { 0 } else { cells };
                }
                (None, None) => {}
            }
        }
        self.release_held_if_due();
    }

    /// Ends a text that has left containers open.
    pub fn close_all(&mut self) {
        while self.is_open() {
            self.close();
        }
    }

    /// A key may be a puzzle too, whose value is its solution or its rating.
    pub fn key(&mut self, text: &[u8], line: u64) {
        if let Some(container) = self.open.last_mut() {
            (container.is_object, container.role_by_key) = (true, None);
        }
        self.find_in(text, line);
        if let Some(container) = self.open.last_mut() {
            let as_label = LABEL_FIELDS.contains(&text).then_some(Role::Annex);
            container.role_by_key = (text == b"puzzle").then_some(Role::Puzzle).or(as_label);
        }
    }

    /// A value with no quotes: a number, `null` or any other word.
    pub fn word(&mut self, text: &[u8], line: u64) {
        self.push_item(text, line);
        self.find_in(text, line);
    }

    pub fn string(&mut self, text: &[u8], line: u64) {
        self.word(text, line);
        if let (Some(container), Some(row)) = (self.open.last_mut(), CellList::of_row(text, line)) {
            container.rows.push_row(&row);
        }
    }

    /// A value that was meant as a puzzle and cannot be read.
    pub fn damaged(&mut self, cause: String, line: u64) {
        self.offer(Found { puzzle: Err(cause), line }, Role::Puzzle);
    }

    fn push_item(&mut self, text: &[u8], line: u64) {
        if let Some(array) = self.open.last_mut().filter(|container| !container.is_object) {
            array.items.push(text, line);
        }
    }

    fn find_in(&mut self, text: &[u8], line: u64) {
        if text.len() < lookalike::PART_OF_A_PUZZLE {
            return;
        }
        let text = &*super::text::plain_typography(text);
        let mut offer = |puzzle: Result<Puzzle, String>, role_if_damaged| {
            let role = puzzle.as_ref().map_or(role_if_damaged, role_of);
            self.offer(Found { puzzle, line }, role);
        };
        let spread = || lookalike::spread(text).filter(|cells| cells.len() == 81);
        if let Some(record) = Record::find(text) {
            let puzzles = record.runs.iter().flat_map(|run| run.puzzles(text));
            puzzles.for_each(|(puzzle, _)| offer(puzzle, Role::Puzzle));
        } else if let Some(puzzle) = super::notation::parse(text) {
            offer(puzzle, Role::Puzzle);
        } else if let Some(row) = Row::parse(text).filter(|row| row.slots.len() == 81) {
            offer(Ok(slot::puzzle(&row.slots)), Role::Puzzle);
        } else if let Some(cells) = spread() {
            offer(Ok(record::grid(&cells).into()), Role::Puzzle);
        } else if let Some(cells) = lookalike::find(text) {
            // With hardly a blank, it is a damaged solution or a long number.
            let blanks = text.iter().filter(|&&byte| is_plain_blank(byte)).count();
            let is_full =
                5 * blanks < cells && 2 * text.iter().filter(|&&it| is_digit(it)).count() > cells;
            offer(Err(wrong_count(cells)), if is_full { Role::Annex } else { Role::Puzzle });
        }
        self.release_held_if_due();
    }

    fn offer(&mut self, found: Found, role: Role) {
        let role = self.open.last().and_then(|container| container.role_by_key).unwrap_or(role);
        if role == Role::Puzzle {
            return self.accept(found);
        }
        let nearest = self.open.iter().rfind(|container| container.has_puzzle);
        let depth = self.open.len();
        let is_repeat = self.open.last().is_some_and(|container| container.is_object)
            && self.held.last().is_some_and(|held| {
                held.found_at == depth
                    && held.depth == depth
                    && solves(&found, &clues(&held.found))
                    && held.role == role
            });
        let is_solution = self.unsolved.take_if(|clues| solves(&found, clues)).is_some();
        if !(is_solution || is_repeat || nearest.is_some_and(|container| container.is_object)) {
            self.held.push(Held { found, role, found_at: depth, depth });
        }
    }

    fn accept(&mut self, found: Found) {
        let mut unsolved = Some(clues(&found));
        for held in self.held.drain(..) {
            let is_in_same_object = self.open[..held.depth].last().is_some_and(|it| it.is_object);
            let is_solution = held.depth == self.open.len() && solves(&held.found, &clues(&found));
            if is_in_same_object || is_solution {
                unsolved = None;
            } else {
                self.ready.push(held.found);
            }
        }
        self.open.iter_mut().for_each(|container| container.has_puzzle = true);
        self.unsolved = unsolved;
        self.ready.push(found);
    }

    /// Hands what `closed` held to the container around it.
    fn pass_held_outward(&mut self, closed: &Container) {
        let depth = self.open.len();
        let start = self.held.partition_point(|held| held.depth <= depth);
        let mut inner = self.held.split_off(start);
        let is_own = |held: &Held, role| held.found_at == depth + 1 && held.role == role;
        // The annex must be the puzzle, in a form that is not read. Its solution is no substitute.
        if closed.is_object && inner.iter().any(|held| is_own(held, Role::Annex)) {
            inner.retain(|held| !is_own(held, Role::Solution));
        }
        self.held.extend(inner.into_iter().map(|held| Held { depth, ..held }));
        if closed.has_puzzle {
            self.release_held();
        }
    }

    fn release_held_if_due(&mut self) {
        if !self.is_open() || self.held.len() > MOST_HELD {
            self.release_held();
        }
    }

    fn release_held(&mut self) {
        self.ready.extend(self.held.drain(..).map(|held| held.found));
    }
}

fn role_of(puzzle: &Puzzle) -> Role {
    match puzzle.clues() {
        clues if clues.count() == 81 => Role::Solution,
        clues if clues.0.iter().all(|&value| value <= 1) && !puzzle.has_pencilmarks() => {
            Role::Annex
        }
        _ => Role::Puzzle,
    }
}

fn clues(found: &Found) -> Grid {
    found.puzzle.as_ref().map_or(Grid::EMPTY, |puzzle| *puzzle.clues())
}

/// Whether `found` is a full grid that has all of `puzzle`.
fn solves(found: &Found, puzzle: &Grid) -> bool {
    let agrees = |(&digit, &clue): (&u8, &u8)| (digit != 0) & ((clue == digit) | (clue == 0));
    // No short circuit, so that it compiles to vector code.
    clues(found).0.iter().zip(&puzzle.0).fold(true, |all, pair| all & agrees(pair))
}
