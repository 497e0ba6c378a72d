//! A solution by the constraints of an order, as steps that a reader can check.

mod refute;

use super::{Batch, Event, EventKind, Move, Observer, Optimal, Order, Settings, Technique, solve};
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle, Unit, UnitKind, Units};
use crate::solver::step::{
    Candidate, Finding, Literal, Pencilmarks, Reason, Step, Subset, SubsetKind,
};

/// Solves `puzzle`, whose only solution is `solution`. `order` should stop each constraint at its
/// first pattern.
pub fn steps(puzzle: &Puzzle, solution: &Grid, order: &Order) -> Vec<Step> {
    let settings = Settings {
        verbosity: 2,
        optimal: Optimal::Size,
        stop_before_guessing: true,
        ..Settings::default()
    };
    let marks = Pencilmarks::of_puzzle(puzzle);
    let mut recorder = Recorder { marks, steps: Vec::new(), patterns: Vec::new() };
    let mut grid = puzzle.clone();
    while let Some(stalled) = solve(&grid, order, &settings, &mut recorder).stopped_at {
        // The wrong guesses of a search would teach nothing, so only the right one is made.
        let Some(Candidate { cell, digit }) = recorder.guess(solution) else { break };
        grid = stalled.with_own(cell, digit.into());
    }
    recorder.steps
}

/// Follows a search and makes a step of each deduction. It keeps the candidates that a reader would
/// have, since the engine's own sets hold digits that a peer has taken.
struct Recorder {
    marks: Pencilmarks,
    steps: Vec<Step>,
    /// The patterns whose moves the next commit will show.
    patterns: Vec<Pattern>,
}

/// A pattern of a technique. Its moves are those of `digits` in `targets`.
struct Pattern {
    technique: Technique,
    reason: Reason,
    digits: Digits,
    targets: Cells,
}

impl Pattern {
    fn of_event(event: EventKind<'_>) -> Option<Pattern> {
        let (technique, reason, digits, targets) = match event {
            EventKind::BoxLine { unit: base, digit, barred, .. } => {
                let cover = Unit::all().find(|cover| barred.is_subset(cover.cells()))?;
                (Technique::BoxLine, Reason::Locked { digit, base, cover }, digit.into(), barred)
            }
            EventKind::Subset { hidden, unit, digits, cells } => {
                let (technique, kind, targets) = match hidden {
                    true => (Technique::HiddenSubset, SubsetKind::Hidden, cells),
                    false => (Technique::NakedSubset, SubsetKind::Naked, unit.cells() - cells),
                };
                (technique, Reason::Subset(Subset { kind, unit, cells, digits }), digits, targets)
            }
            EventKind::Fish { digit, base, corners, .. } => {
                let lines = |kind: usize| corners.iter().map(move |cell| cell.units()[kind]);
                let across = usize::from(base == UnitKind::Row);
                let (bases, covers): (Units, Units) =
                    (lines(1 - across).collect(), lines(across).collect());
                let targets = covers.iter().flat_map(|line| line.cells() - corners).collect();
                (Technique::Fish, Reason::Fish { digit, bases, covers }, digit.into(), targets)
            }
            EventKind::Rookery { digit, templates, .. } => {
                let reason = Reason::Unproved(Finding::Overlay { digit, templates });
                (Technique::Rookery, reason, digit.into(), Cells::ALL)
            }
            _ => return None,
        };
        Some(Pattern { technique, reason, digits, targets })
    }

    fn gives(&self, made: &Move) -> bool {
        made.digits == self.digits && self.targets.contains(made.cell)
    }
}

impl Observer for Recorder {
    const TRACES: bool = true;

    fn event(&mut self, event: Event<'_>) {
        if let EventKind::Step { batches, .. } = event.kind {
            let patterns = std::mem::take(&mut self.patterns);
            batches.iter().for_each(|batch| self.batch(batch, &patterns));
        } else {
            self.patterns.extend(Pattern::of_event(event.kind));
        }
    }
}

impl Recorder {
    fn batch(&mut self, &Batch { technique, moves, .. }: &Batch, patterns: &[Pattern]) {
        let mut unproved = |finding| self.record_moves(moves.iter(), Reason::Unproved(finding));
        match technique {
            Technique::NakedSingle | Technique::HiddenSingle | Technique::Idle => {}
            Technique::BoxLine
            | Technique::NakedSubset
            | Technique::HiddenSubset
            | Technique::Fish
            | Technique::Rookery => {
                for pattern in patterns.iter().filter(|pattern| pattern.technique == technique) {
                    let moves = moves.iter().filter(|made| pattern.gives(made));
                    self.record_moves(moves, pattern.reason.clone());
                }
            }
            Technique::XCycle => moves.iter().for_each(|made| self.chain(made, made.digits)),
            Technique::YCycle | Technique::Knot => {
                moves.iter().for_each(|made| self.chain(made, Digits::ALL));
            }
            Technique::Proposition => unproved(Finding::Proposition),
            Technique::GeneralFish => unproved(Finding::GeneralFish),
            Technique::Transport | Technique::Net => unproved(Finding::Net),
        }
        // A removal can leave the engine with a solved cell, which the reader has yet to see.
        for made in moves {
            if let Some(digit) = made.placed.or(made.kept().single()) {
                self.single(Candidate { cell: made.cell, digit });
            }
        }
    }

    fn record(&mut self, placements: Vec<Candidate>, removals: Vec<Candidate>, reason: Reason) {
        let step = Step { difficulty: None, placements, removals, reason };
        self.marks.apply(&step);
        self.steps.push(step);
    }

    /// Records what `moves` change, if anything.
    fn record_moves<'a>(&mut self, moves: impl Iterator<Item = &'a Move>, reason: Reason) {
        let (mut placements, mut removals) = (Vec::new(), Vec::new());
        for made @ &Move { cell, .. } in moves {
            let candidates = self.marks.of(cell);
            match made.digits.single().filter(|_| !made.removes && !candidates.is_empty()) {
                Some(digit) => {
                    placements.push(Candidate { cell, digit });
                    self.marks.place(Candidate { cell, digit });
                }
                None => {
                    let lost = candidates - made.kept();
                    removals.extend(lost.iter().map(|digit| Candidate { cell, digit }));
                    self.marks.0[cell.index()] -= lost;
                }
            }
        }
        removals.sort();
        if !(placements.is_empty() && removals.is_empty()) {
            self.record(placements, removals, reason);
        }
    }

    /// Why `candidate` is a single, if it is one.
    fn reason_of_single(&self, Candidate { cell, digit }: Candidate) -> Option<Reason> {
        if self.marks.of(cell) == digit.into() {
            return Some(Reason::NakedSingle);
        }
        let is_alone = |unit: &Unit| self.marks.places(digit, unit.cells()) == cell.into();
        cell.units().into_iter().rfind(is_alone).map(Reason::HiddenSingle)
    }

    /// Places `candidate` if it is a single, and tells whether it is.
    fn single(&mut self, candidate: Candidate) -> bool {
        let reason = self.reason_of_single(candidate);
        reason.map(|reason| self.record(vec![candidate], Vec::new(), reason)).is_some()
    }

    /// The engine's cycles have edges that stand for whole trials, or for boxes that leave a digit
    /// no room. So the proof of a move is made anew, from single links of `digits`.
    fn chain(&mut self, made: &Move, digits: Digits) {
        let Some(digit) = made.digits.single() else { return };
        let candidate = Candidate { cell: made.cell, digit };
        while self.marks.has(candidate) {
            let opposite = Literal { candidate, holds: made.removes };
            if let Some(proof) = refute::refute(&self.marks, opposite, digits) {
                self.record_moves([made].into_iter(), Reason::Chain(proof));
            } else if !self.take_pending() {
                self.record_moves([made].into_iter(), Reason::Unproved(Finding::Trial));
            }
        }
    }

    /// Takes a single or a pointing that the order has passed over, and tells whether there was
    /// one. The engine's edges can rest on these, but a proof rests on its assumption alone.
    fn take_pending(&mut self) -> bool {
        let marks = self.marks.clone();
        let candidates = || {
            let of_cell =
                |cell: Cell| marks.of(cell).iter().map(move |digit| Candidate { cell, digit });
            Cell::all().flat_map(of_cell)
        };
        if candidates().any(|candidate| self.single(candidate)) {
            return true;
        }
        let pointing = candidates().find_map(|Candidate { cell, digit }| {
            let base = Unit::block(cell.block());
            refute::pointings(&marks, digit, base, marks.places(digit, base.cells())).next()
        });
        pointing.map(|step| self.record(Vec::new(), step.removals, step.reason)).is_some()
    }

    /// Takes the digit of a cell with the fewest candidates from `solution`, if any cell is open.
    fn guess(&mut self, solution: &Grid) -> Option<Candidate> {
        let count = |&(cell, _): &(Cell, Digit)| self.marks.of(cell).len();
        let (cell, digit) = solution.filled().filter(|open| count(open) > 0).min_by_key(count)?;
        let guess = Candidate { cell, digit };
        self.record(vec![guess], Vec::new(), Reason::Unproved(Finding::Guess));
        Some(guess)
    }
}
