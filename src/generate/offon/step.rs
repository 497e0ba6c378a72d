//! The work of one step on its bases, cut into tasks that do not depend on each other.

use super::additions::Partial;
use super::completions::valid_completions;
use super::sequence::{Letters, Step, Tail};
use crate::generate::fills::{Fill, Template, Wanted, judged, trial_batches};
use crate::generate::singles::Singles;
use crate::grid::{Cell, Cells, Grid};
use crate::support::rng::Rng;

/// A base from which some clues have been taken.
#[derive(Clone, Copy)]
pub struct Subpuzzle {
    pub clues: Grid,
    /// The blanks that may get a clue.
    pub cells: Cells,
}

/// A part of a step's work that takes some milliseconds at most.
pub enum Task {
    Subpuzzle(Subpuzzle),
    Partial(Box<Partial>),
    Trials { base: Subpuzzle, count: u64, rng: Rng },
}

/// What `-q` and `-Fo` mean for a step.
#[derive(Clone, Copy)]
pub struct Rules {
    /// New clues go only where these leave a cell open.
    pub singles: Singles,
    /// Puzzles that are not valid are wanted too, to be shown as omitted.
    pub keeps_invalid: bool,
}

impl Step {
    /// The base without the tail that `@` clears, and the cells that may get clues.
    fn prepared(&self, base: &Grid) -> Subpuzzle {
        let pattern = base.pattern();
        let first = match self.letters.tail {
            None => 0,
            Some(Tail::FromCell(cell)) => cell,
            Some(Tail::LastClues) => {
                let cleared = if self.letters.after_last { 0 } else { self.on };
                let kept = pattern.iter().take(pattern.len().saturating_sub(cleared));
                kept.last().map_or(0, |cell| cell.index() + 1)
            }
        };
        let tail = !Cells::from_bits((1 << first) - 1);
        let clues = if self.letters.tail.is_some() { base.restricted(!tail) } else { *base };
        Subpuzzle { clues, cells: if self.letters.pattern { tail & pattern } else { tail } }
    }

    /// In lexicographic order of the cells cleared.
    pub(super) fn subpuzzles(&self, base: &Grid) -> impl Iterator<Item = Subpuzzle> + use<> {
        let Subpuzzle { clues, cells } = self.prepared(base);
        let pattern = clues.pattern();
        subsets(pattern, self.off).map(move |cleared| Subpuzzle {
            clues: clues.restricted(pattern - cleared),
            cells: cells - (pattern - cleared),
        })
    }

    /// Adds enough clues to a subpuzzle, in every way, that what is left of each is a task.
    pub(super) fn tasks(
        &self,
        subpuzzle: Subpuzzle,
        rules: Rules,
    ) -> impl Iterator<Item = Task> + use<> {
        let most_missing = match self.letters {
            Letters { pattern: true, .. } => 4,
            Letters { every: false, .. } if !rules.keeps_invalid => 2,
            _ => 1,
        };
        let whole = (self.on <= most_missing).then_some(Task::Subpuzzle(subpuzzle));
        let start = if whole.is_some() { None } else { self.start(&subpuzzle, rules) };
        let parts = start.map(|start| Box::new(start.descendants(most_missing)));
        whole.into_iter().chain(parts.into_iter().flatten().map(Box::new).map(Task::Partial))
    }

    /// `count` random trials on a base, or endless ones.
    pub(super) fn trials(
        &self,
        base: &Grid,
        count: Option<u64>,
        seed: u64,
    ) -> impl Iterator<Item = Task> + use<> {
        let base = self.prepared(base);
        trial_batches(count, seed).map(move |(count, rng)| Task::Trials { base, count, rng })
    }

    fn start(&self, subpuzzle: &Subpuzzle, rules: Rules) -> Option<Partial> {
        let singles = if self.letters.implicit { Singles::NONE } else { rules.singles };
        Partial::new(subpuzzle.clues, self.on, subpuzzle.cells, singles)
    }

    /// The puzzles of a task in order. Raw ones come without a verdict.
    pub(super) fn perform(&self, task: &Task, rules: Rules) -> Vec<Fill> {
        let made = match task {
            Task::Subpuzzle(subpuzzle) if self.on == 0 => vec![subpuzzle.clues],
            Task::Subpuzzle(subpuzzle) => {
                let start = self.start(subpuzzle, rules);
                return start.map_or(Vec::new(), |start| self.complete(start, rules));
            }
            Task::Partial(partial) => return self.complete(Partial::clone(partial), rules),
            Task::Trials { base, count, rng } => {
                let rng = &mut rng.clone();
                (0..*count).filter_map(|_| self.trial(base, rng)).collect()
            }
        };
        self.checked(made, rules)
    }

    fn complete(&self, partial: Partial, rules: Rules) -> Vec<Fill> {
        if self.letters.pattern || self.letters.every || rules.keeps_invalid {
            self.checked(partial.completions(), rules)
        } else {
            valid_completions(&partial)
        }
    }

    fn checked(&self, made: Vec<Grid>, rules: Rules) -> Vec<Fill> {
        if self.is_raw() {
            return made.into_iter().map(|clues| Fill { clues, verdict: None }).collect();
        }
        judged(made, if rules.keeps_invalid { Wanted::All } else { Wanted::Valid })
    }

    /// Whether it lists puzzles without asking if they are valid.
    pub(super) fn is_raw(&self) -> bool {
        self.letters.every || self.on == 0
    }

    fn trial(&self, base: &Subpuzzle, rng: &mut Rng) -> Option<Grid> {
        let mut draw = |from: Cells, count: usize| {
            let mut cells: Vec<Cell> = from.iter().collect();
            rng.shuffle(&mut cells);
            cells.get(..count).map(|cells| cells.iter().copied().collect::<Cells>())
        };
        let kept = base.clues.pattern() - draw(base.clues.pattern(), self.off)?;
        let free = draw(base.cells - kept, self.on)?;
        let clues = base.clues.restricted(kept);
        Template::new(&clues.into(), free).random_fill(rng)
    }
}

/// The subsets of `size` cells, in lexicographic order.
fn subsets(cells: Cells, size: usize) -> impl Iterator<Item = Cells> {
    let cells: Vec<Cell> = cells.iter().collect();
    let (count, first) = (cells.len(), (0..size).collect::<Vec<usize>>());
    let choices = std::iter::successors((size <= count).then_some(first), move |chosen| {
        let moving = (0..size).rfind(|&at| chosen[at] < count - size + at)?;
        Some(chosen[..moving].iter().copied().chain(chosen[moving] + 1..).take(size).collect())
    });
    choices.map(move |chosen| chosen.iter().map(|&at| cells[at]).collect())
}
