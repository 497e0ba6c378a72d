//! Words the steps of a solution in the names that solvers know, each with its reason.

use crate::grid::{Cell, Cells, Digit, Digits, Grid, Puzzle, Unit, UnitKind};
use crate::solver::gsf::{Batch, Cycle, Edge, Event, EventKind, Link, Move, Observer};

pub struct Explainer {
    text: Vec<u8>,
    steps: usize,
    /// What the reader has in each open cell by now. A solved cell has none.
    candidates: [Digits; 81],
    /// The name and the reason of the pattern whose moves come next.
    pattern: Option<(String, String)>,
    cycle: Option<Cycle>,
}

fn name(cell: Cell) -> String {
    format!("r{}c{}", cell.row() + 1, cell.column() + 1)
}

/// `a`, `a and b`, `a, b and c`.
fn listed(items: impl IntoIterator<Item = String>) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        few => few.concat(),
    }
}

fn cells(cells: Cells) -> String {
    listed(cells.iter().map(name))
}

fn digits(digits: Digits) -> String {
    listed(digits.iter().map(|digit| digit.value().to_string()))
}

impl Observer for Explainer {
    const TRACES: bool = true;

    fn event(&mut self, event: Event<'_>) {
        let pattern = match event.kind {
            EventKind::Step { batches, .. } => {
                return batches.iter().for_each(|batch| self.batch(batch));
            }
            EventKind::Cycle(cycle) => return self.cycle = Some(cycle.clone()),
            EventKind::BoxLine { unit, digit, barred, .. } => box_line(unit, digit, barred),
            EventKind::Subset { hidden, unit, digits, cells } => {
                subset(hidden, unit, digits, cells)
            }
            EventKind::Fish { digit, base, corners, .. } => fish(digit, base, corners),
            EventKind::Knot { digit, cell, witness, .. } => {
                let place =
                    witness.map(|witness| format!(" in {}", name(witness))).unwrap_or_default();
                let reason = format!(
                    "if {} is not {}, singles lead to a contradiction{place}",
                    name(cell),
                    digit.value()
                );
                ("forcing chain".into(), reason)
            }
            EventKind::Rookery { digit, templates, .. } => {
                let reason = format!(
                    "all {templates} ways to place the nine {}s agree on it",
                    digit.value()
                );
                ("pattern overlay".into(), reason)
            }
            _ => return,
        };
        self.pattern = Some(pattern);
    }
}

impl Explainer {
    pub fn new(puzzle: &Puzzle, id: Option<&[u8]>) -> Explainer {
        let mut text = format!("Puzzle: {:?}", puzzle.clues()).into_bytes();
        text.extend(id.iter().flat_map(|id| b" # ".iter().chain(*id)).chain(b"\n"));
        let mut candidates = puzzle.candidates();
        puzzle.clues().pattern().iter().for_each(|cell| candidates[cell.index()] = Digits::NONE);
        Explainer { text, steps: 0, candidates, pattern: None, cycle: None }
    }

    /// Takes the digit of a cell with the fewest candidates from `solution`, if any cell is open.
    pub fn guess(&mut self, solution: &Grid) -> Option<(Cell, Digit)> {
        let open = solution.filled().filter(|(cell, _)| !self.candidates[cell.index()].is_empty());
        let (cell, digit) = open.min_by_key(|(cell, _)| self.candidates[cell.index()].len())?;
        let reason = format!(
            "no technique applies, and of {} only this leads to a solution",
            digits(self.candidates[cell.index()])
        );
        let result = self.place(cell, digit);
        self.step("guess", &result, &reason);
        Some((cell, digit))
    }

    pub fn finish(mut self, ending: &str) -> Vec<u8> {
        self.text.extend(ending.bytes().chain(*b"\n\n"));
        self.text
    }

    fn step(&mut self, technique: &str, result: &str, reason: &str) {
        self.steps += 1;
        self.text
            .extend(format!("{:3}. {technique}: {result}, because {reason}\n", self.steps).bytes());
    }

    fn place(&mut self, cell: Cell, digit: Digit) -> String {
        self.candidates[cell.index()] = Digits::NONE;
        cell.peers().iter().for_each(|peer| self.candidates[peer.index()] -= digit.into());
        format!("{} = {}", name(cell), digit.value())
    }

    fn batch(&mut self, batch: &Batch) {
        let letter = batch.technique.letter();
        let (pattern, cycle) = (self.pattern.take(), self.cycle.take());
        if !b"FN".contains(&letter) {
            let chain = cycle
                .zip(batch.moves.first())
                .map(|(cycle, step)| ("chain".into(), chain(&cycle, step)));
            let (technique, reason) = pattern.or(chain).unwrap_or_else(|| by_letter(letter));
            let result = self.apply(batch.moves);
            if !result.is_empty() {
                self.step(&technique, &result, &reason);
            }
        }
        // A removal can leave the engine with a solved cell, which the reader has yet to see.
        for step in batch.moves {
            let digit = step.placed.or(step.kept().single());
            if let Some(digit) = digit.filter(|_| !self.candidates[step.cell.index()].is_empty()) {
                self.single(step.cell, digit);
            }
        }
    }

    fn single(&mut self, cell: Cell, digit: Digit) {
        let holds = |other: Cell| self.candidates[other.index()].contains(digit);
        let alone_in =
            cell.units().into_iter().rfind(|unit| !unit.cells().without(cell).iter().any(holds));
        let (technique, reason) = match alone_in.filter(|_| self.candidates[cell.index()].len() > 1)
        {
            Some(unit) => {
                ("hidden single", format!("{} has no other place in {unit}", digit.value()))
            }
            None => ("naked single", "no other digit is left for it".into()),
        };
        let result = self.place(cell, digit);
        self.step(technique, &result, &reason);
    }

    /// Makes `moves`, and says what they change.
    fn apply(&mut self, moves: &[Move]) -> String {
        let (mut results, mut losers) = (Vec::new(), [Cells::NONE; 9]);
        for step in moves {
            let candidates = &mut self.candidates[step.cell.index()];
            let lost = *candidates - step.kept();
            match step.digits.single().filter(|_| !step.removes && !candidates.is_empty()) {
                Some(digit) => results.push(self.place(step.cell, digit)),
                None => {
                    *candidates -= lost;
                    lost.iter().for_each(|digit| losers[digit.index()] |= step.cell.into());
                }
            }
        }
        let removals = Digit::all().zip(losers).filter(|(_, losers)| !losers.is_empty());
        results.extend(
            removals
                .map(|(digit, losers)| format!("remove {} from {}", digit.value(), cells(losers))),
        );
        results.join("; ")
    }
}

fn box_line(unit: Unit, digit: Digit, barred: Cells) -> (String, String) {
    let other = Unit::all().find(|other| barred.is_subset(other.cells())).unwrap_or(unit);
    let technique = if unit.kind() == UnitKind::Box { "pointing" } else { "claiming" };
    (technique.into(), format!("the {} of {unit} must lie in {other}", digit.value()))
}

fn subset(hidden: bool, unit: Unit, set: Digits, places: Cells) -> (String, String) {
    let size = ["pair", "triple", "quad"][set.len().clamp(2, 4) - 2];
    let (set, places) = (digits(set), cells(places));
    if hidden {
        (format!("hidden {size}"), format!("the {set} of {unit} fit only in {places}"))
    } else {
        (format!("naked {size}"), format!("{places} use up the {set} of {unit}"))
    }
}

fn fish(digit: Digit, base: UnitKind, corners: Cells) -> (String, String) {
    let lines = |kind: usize| {
        corners
            .iter()
            .map(|cell| Digit::from_index(cell.units()[kind].number()))
            .collect::<Digits>()
    };
    let (rows, columns) =
        (format!("rows {}", digits(lines(0))), format!("columns {}", digits(lines(1))));
    let (base, cover) = if base == UnitKind::Row { (rows, columns) } else { (columns, rows) };
    let technique = ["X-wing", "swordfish", "jellyfish"][lines(0).len().clamp(2, 4) - 2];
    (technique.into(), format!("the {}s of {base} must lie in {cover}", digit.value()))
}

fn by_letter(letter: u8) -> (String, String) {
    let (technique, reason) = match letter {
        b'P' => ("proposition", "trying each candidate in turn rules out the others"),
        b'Z' => ("general fish", "some units hold all the places that others have for the digit"),
        _ => ("forcing net", "both ends of a pair of candidates lead to it"),
    };
    (technique.into(), reason.into())
}

/// Shows that the opposite of `conclusion` refutes itself along the cycle.
fn chain(cycle: &Cycle, conclusion: &Move) -> String {
    let (start, digit) = (conclusion.cell, cycle.digit.value());
    let assumed = if conclusion.removes { "is" } else { "is not" };
    let walks = [&cycle.links[..], &cycle.triangle]
        .map(|links| [false, true].map(|back| follow(links, start, conclusion.removes, back)));
    match walks.into_iter().flatten().flatten().next() {
        Some(walk) => format!(
            "if {} {assumed} {digit}, then {}: a contradiction",
            name(start),
            walk.join(", ")
        ),
        None => format!(
            "the places of {digit} in {} form a loop that allows nothing else",
            cells(cycle.triangle.iter().map(|link| link.cell).collect())
        ),
    }
}

/// What follows, cell by cell, if `start` holds the digit or not. `None` unless that comes round
/// to its opposite.
fn follow(links: &[Link], start: Cell, assumed: bool, backwards: bool) -> Option<Vec<String>> {
    let mut at = links.iter().position(|link| link.cell == start)?;
    let (mut holds, mut walk) = (assumed, Vec::new());
    for _ in links {
        let next = (at + if backwards { links.len() - 1 } else { 1 }) % links.len();
        let carries = match links[if backwards { next } else { at }].edge {
            Edge::Strong => true,
            Edge::Nand => holds,
            Edge::Or | Edge::Arrow => !holds,
        };
        carries.then_some(())?;
        let aside =
            if links[at].cell.peers().contains(links[next].cell) { "" } else { " (indirectly)" };
        (at, holds) = (next, !holds);
        walk.push(format!(
            "{} {}{aside}",
            name(links[at].cell),
            if holds { "is" } else { "is not" }
        ));
    }
    (holds != assumed).then_some(walk)
}
