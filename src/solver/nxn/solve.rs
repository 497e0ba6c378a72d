//! Solves a puzzle, and words what the user asked to see of it.

use std::ops::ControlFlow;
use std::time::Instant;

use super::Options;
use super::board::{Board, DeadEnd, Step};
use super::read::Puzzle;
use super::search::Search;
use super::shortage::{Pairing, Shortage};
use crate::grid::{Grid, bits};
use crate::solver::brute::{self, Verdict};

/// What comes of a puzzle, in order.
pub enum Event {
    /// In the layout of the puzzle, with its line ends.
    Solution(String),
    /// A line of `--debug` or `--info`.
    Remark(String),
}

/// The puzzle has no solution, perhaps for a reason that logic can name.
#[derive(Debug, thiserror::Error)]
#[error("no solution{}", .0.as_ref().map_or(String::new(), |reason| format!(": {reason}")))]
pub struct NoSolution(Option<String>);

type Listener<'a> = dyn FnMut(Event) -> ControlFlow<()> + 'a;

/// Tells `listener` what `options` ask for, until it breaks.
pub fn solve(
    puzzle: &Puzzle,
    options: &Options,
    listener: &mut Listener,
) -> Result<(), NoSolution> {
    let mut solver = Solver { puzzle, options, listener, tally: Effort::default(), stopped: false };
    if solver.solve_classic() { Ok(()) } else { solver.solve_any() }
}

#[derive(Default)]
struct Effort {
    by_logic: usize,
    decisions: u64,
    conflicts: u64,
    solutions: u64,
}

struct Solver<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    listener: &'a mut Listener<'a>,
    tally: Effort,
    stopped: bool,
}

impl Solver<'_> {
    /// Tries the 9x9 solver, which has no steps to show. Its choice among several solutions may
    /// depend on the processor, so it settles only the puzzles that have one.
    fn solve_classic(&mut self) -> bool {
        if self.puzzle.layout.shape.size != 9 || self.options.info || self.options.debug {
            return false;
        }
        let clues = std::array::from_fn(|cell| self.puzzle.clues[cell].map_or(0, |it| it + 1));
        let Verdict::One(solution) = brute::verdict(&Grid(clues).into()) else { return false };
        self.list(&solution.0.map(|digit| digit - 1));
        true
    }

    fn solve_any(&mut self) -> Result<(), NoSolution> {
        let began = Instant::now();
        let mut board = Board::new(self.puzzle.layout.shape, &self.puzzle.clues);
        let blanks = board.open();
        let logic = board.propagate(&mut |step| self.note(step));
        self.tally.by_logic = blanks - board.open();
        let dead_end = logic.and_then(|()| Search::new(board)).map(|it| self.search(it)).err();
        if self.options.info {
            self.summarize(began);
        }
        match self.tally.solutions {
            0 => Err(NoSolution(dead_end.map(|dead_end| self.reason(dead_end)))),
            _ => Ok(()),
        }
    }

    fn search(&mut self, mut search: Search) {
        // A second solution, not listed, answers whether the first is unique.
        let wanted = if self.options.all { u64::MAX } else { 1 + u64::from(self.options.info) };
        while self.tally.solutions < wanted
            && !self.stopped
            && let Some(solution) = search.next(&mut |step| self.note(step))
        {
            self.tally.solutions += 1;
            if self.options.all || self.tally.solutions == 1 {
                self.list(&solution);
            }
        }
    }

    fn tell(&mut self, event: Event) {
        self.stopped = self.stopped || (self.listener)(event).is_break();
    }

    fn list(&mut self, solution: &[u8]) {
        let mut text = String::with_capacity(3 * solution.len());
        self.puzzle.layout.write(solution, &self.puzzle.alphabet, &mut text);
        self.tell(Event::Solution(text));
    }

    fn note(&mut self, step: Step) {
        if self.options.debug {
            self.tell(Event::Remark(self.describe(step)));
        }
        if let Step::Searched { decisions, conflicts, .. } = step {
            self.tally.decisions += decisions;
            self.tally.conflicts += conflicts;
        }
    }

    fn describe(&self, step: Step) -> String {
        let shape = self.puzzle.layout.shape;
        let symbol = |value| self.puzzle.alphabet.symbol(value);
        let claim =
            |cell, verb, value| format!("{} {verb} {}", shape.cell_name(cell), symbol(value));
        match step {
            Step::NakedSingle { cell, value } => {
                format!("{}: the only candidate left", claim(cell, "is", value))
            }
            Step::HiddenSingle { cell, value, unit } => {
                format!("{}: its only place in {}", claim(cell, "is", value), shape.unit_name(unit))
            }
            Step::Locked { cell, value, unit, crossing } => {
                let (unit, crossing) = (shape.unit_name(unit), shape.unit_name(crossing));
                format!("{}: {unit} has it only within {crossing}", claim(cell, "is not", value))
            }
            Step::Exclude { cell, value } => {
                format!("looking for a solution in which {}", claim(cell, "is not", value))
            }
            Step::Search { open } => format!("searching: {open} cells are open"),
            Step::Searched { found, decisions, conflicts } => {
                let result = if found { "a solution" } else { "no solution" };
                format!("{result}, after {decisions} decisions and {conflicts} conflicts")
            }
        }
    }

    fn reason(&self, dead_end: DeadEnd) -> String {
        let shape = self.puzzle.layout.shape;
        match dead_end {
            DeadEnd::NoValue { cell } => format!("nothing fits {}", shape.cell_name(cell)),
            DeadEnd::NoPlace { value, unit } => {
                let symbol = self.puzzle.alphabet.symbol(value);
                format!("{symbol} has no place in {}", shape.unit_name(unit))
            }
            DeadEnd::Shortage(shortage) => self.describe_shortage(shortage),
        }
    }

    fn describe_shortage(&self, Shortage { pairing, crowd }: Shortage) -> String {
        let symbol = |value| self.puzzle.alphabet.symbol(value).to_string();
        let list = |name: &dyn Fn(usize) -> String| {
            bits(crowd.members).map(name).collect::<Vec<_>>().join(", ")
        };
        let (room, wanted) = (crowd.partners.count_ones(), crowd.members.count_ones());
        match pairing {
            Pairing::Unit(unit) => {
                let (values, unit) =
                    (list(&|it| symbol(it as u8)), self.puzzle.layout.shape.unit_name(unit));
                format!("the values {values} need {wanted} cells of {unit}, and fit only {room}")
            }
            Pairing::Value(value) => {
                let (rows, value) = (list(&|row| (row + 1).to_string()), symbol(value));
                format!("rows {rows} need {wanted} columns for {value}, and it fits only {room}")
            }
        }
    }

    fn summarize(&mut self, began: Instant) {
        let Effort { by_logic, decisions, conflicts, solutions } = self.tally;
        let size = self.puzzle.layout.shape.size;
        let solutions = match solutions {
            0 => "none".into(),
            1 => "1, unique".into(),
            count if self.options.all => format!("{count}, not unique"),
            _ => "2 or more, not unique".into(),
        };
        for line in [
            format!("size: {size}x{size}"),
            format!("clues: {}", self.puzzle.clues.iter().flatten().count()),
            format!("placed by logic: {by_logic}"),
            format!("search: {decisions} decisions, {conflicts} conflicts"),
            format!("time: {:.3} s", began.elapsed().as_secs_f64()),
            format!("solutions: {solutions}"),
        ] {
            self.tell(Event::Remark(line));
        }
    }
}
