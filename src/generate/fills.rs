//! Templates: fixed clues, and free cells that are each to get a digit.

use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle, Unit};
use crate::solver::brute::{self, Verdict};
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

/// A template or subpuzzle with all its new clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fill {
    pub clues: Grid,
    /// `None` if it has not been solved.
    pub verdict: Option<Verdict>,
}

impl Fill {
    pub fn valid(clues: Grid, solution: Grid) -> Fill {
        Fill { clues, verdict: Some(Verdict::One(solution)) }
    }

    /// Whether it is known to be valid.
    pub fn is_valid(&self) -> bool {
        matches!(self.verdict, Some(Verdict::One(_)))
    }
}

/// The fills that a search reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Valid,
    Solvable,
    All,
}

/// Solves puzzles in bulk, and keeps those that are wanted.
pub fn judged(puzzles: Vec<Grid>, wanted: Wanted) -> Vec<Fill> {
    let is_wanted = |verdict: &Verdict| match verdict {
        Verdict::One(_) => true,
        Verdict::Many(_) => wanted != Wanted::Valid,
        Verdict::None => wanted == Wanted::All,
    };
    let puzzles: Vec<Puzzle> = puzzles.into_iter().map(Puzzle::from).collect();
    let verdicts = brute::verdicts(&puzzles.iter().collect::<Vec<_>>());
    let fill =
        |(puzzle, &verdict): (&Puzzle, _)| Fill { clues: *puzzle.clues(), verdict: Some(verdict) };
    puzzles.iter().zip(&verdicts).filter(|(_, verdict)| is_wanted(verdict)).map(fill).collect()
}

/// Fixed clues, and the free cells that are each to get a digit.
#[derive(Clone)]
pub struct Template {
    clues: Grid,
    free: Cells,
    /// For each free cell, the digits that its list and the clues allow.
    allowed: [Digits; 81],
}

impl Template {
    /// The own sets of the `free` cells, which must be open in `puzzle`, are their lists.
    pub fn new(puzzle: &Puzzle, free: Cells) -> Template {
        Template { clues: *puzzle.clues(), free, allowed: puzzle.candidates() }
    }

    /// The template of an input: the `marked` cells and those with a list are free, if open.
    pub fn of_input(puzzle: &Puzzle, marked: Cells) -> Template {
        let own = puzzle.own_sets();
        let is_free = |cell: &Cell| marked.contains(*cell) || own[cell.index()] != Digits::ALL;
        Template::new(puzzle, (!puzzle.clues().pattern()).iter().filter(is_free).collect())
    }

    pub fn clues(&self) -> &Grid {
        &self.clues
    }

    pub fn free(&self) -> Cells {
        self.free
    }

    pub fn allowed(&self, cell: Cell) -> Digits {
        self.allowed[cell.index()]
    }

    /// The allowed digits of all free cells.
    pub fn candidate_count(&self) -> usize {
        self.free.iter().map(|cell| self.allowed(cell).len()).sum()
    }

    pub fn with(&self, cell: Cell, digit: Digit) -> Template {
        let mut next = self.clone();
        next.clues.set(cell, digit);
        next.free -= cell.into();
        for peer in cell.peers() & next.free {
            next.allowed[peer.index()] -= digit.into();
        }
        next
    }

    /// Gives the free cells, in random order, a random allowed digit each; `None` at a dead end.
    pub fn random_fill(&self, rng: &mut Rng) -> Option<Grid> {
        let mut cells = [Cell::from_index(0); 81];
        cells.iter_mut().zip(self.free).for_each(|(slot, cell)| *slot = cell);
        let cells = &mut cells[..self.free.len()];
        rng.shuffle(cells);
        let (mut clues, mut taken) = (self.clues, [Digits::NONE; 27]);
        for &mut cell in cells {
            let units = cell.units().map(Unit::index);
            let digits = units.iter().fold(self.allowed(cell), |left, &unit| left - taken[unit]);
            let (count, members) = &MEMBERS[usize::from(digits.bits())];
            let digit = Digit::new(members[rng.below(usize::from(*count))])?;
            units.iter().for_each(|&unit| taken[unit] |= digit.into());
            clues.set(cell, digit);
        }
        Some(clues)
    }

    /// `count` random trials, or endless ones, in batches.
    pub fn random_fills<'a>(
        self,
        count: Option<u64>,
        seed: u64,
        wanted: Wanted,
        threads: &'a ThreadBudget,
    ) -> impl Iterator<Item = Vec<Fill>> + use<'a> {
        threads.map(trial_batches(count, seed), move |(count, rng)| {
            let rng = &mut rng.clone();
            judged((0..*count).filter_map(|_| self.random_fill(rng)).collect(), wanted)
        })
    }
}

/// For each set of digits, its size and its values; a draw from it then takes no branch.
static MEMBERS: [(u8, [u8; 9]); 512] = {
    let mut table = [(0, [0; 9]); 512];
    let mut at = 0;
    while at < 512 * 9 {
        let (set, digit) = (at / 9, at % 9);
        if set >> digit & 1 != 0 {
            table[set].1[table[set].0 as usize] = digit as u8 + 1;
            table[set].0 += 1;
        }
        at += 1;
    }
    table
};

/// Cuts `count` trials, or endless ones, into batches: the size and the random stream of each.
pub fn trial_batches(count: Option<u64>, seed: u64) -> impl Iterator<Item = (u64, Rng)> {
    const BATCH: u64 = 512;
    let all = count.unwrap_or(u64::MAX);
    let batch = move |number| (BATCH.min(all - number * BATCH), Rng::stream(seed, number));
    (0..all.div_ceil(BATCH)).map(batch)
}
