//! Follows a traced search, and marks the fish and cycles that are asked for.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::board::Mark;
use crate::grid::{Cell, Cells, Digit, Digits, Puzzle, Unit, UnitKind};
use crate::solver::gsf::{Batch, Cycle, Edge, Event, EventKind, Observer};

/// Observes a search for `-kc`. It keeps the candidates up to date from the steps of the trace, and
/// turns the fish and cycles with the wanted numbers into marks.
pub struct CycleOverlay {
    serials: RangeInclusive<u32>,
    details: bool,
    /// The own sets as of the last step.
    own: [Digits; 81],
    /// The grid before the step of the first pattern that is marked.
    before: Option<Puzzle>,
    /// The corners and digits of the marked cycles, whose moves the next step will show.
    pending: Vec<(Cells, Digit)>,
    marks: Vec<Mark>,
}

impl CycleOverlay {
    /// The search must report its patterns, and stop before it guesses.
    pub fn new(puzzle: &Puzzle, serials: RangeInclusive<u32>, details: bool) -> CycleOverlay {
        let (pending, marks) = (Vec::new(), Vec::new());
        CycleOverlay { serials, details, own: puzzle.own_sets(), before: None, pending, marks }
    }

    /// The grid to draw and its marks, if there was any such pattern.
    pub fn finish(mut self) -> Option<(Puzzle, Vec<Mark>)> {
        self.marks.sort_by_key(|mark| !matches!(mark, Mark::Detail(..)));
        Some((self.before?, self.marks))
    }

    fn candidates(&self) -> [Digits; 81] {
        Puzzle::from_own_sets(self.own).candidates()
    }

    fn begin_pattern(&mut self) -> [Digits; 81] {
        self.before.get_or_insert_with(|| Puzzle::from_own_sets(self.own));
        self.candidates()
    }

    fn fish(&mut self, digit: Digit, base: UnitKind, corners: Cells) {
        let candidates = self.begin_pattern();
        let holders: Cells =
            Cell::all().filter(|c| candidates[c.index()].contains(digit)).collect();
        for line in Unit::all().filter(|unit| unit.kind() != UnitKind::Box) {
            let places: Vec<Cell> = (line.cells() & corners & holders).iter().collect();
            let edge = if line.kind() == base { Edge::Strong } else { Edge::Nand };
            self.marks.extend(places.windows(2).map(|ends| Mark::Edge(ends[0], ends[1], edge)));
            if line.kind() != base && !(line.cells() & corners).is_empty() {
                let losers = (line.cells() & holders) - corners;
                self.marks.extend(losers.iter().map(|cell| Mark::Loss(cell, digit)));
            }
        }
    }

    fn cycle(&mut self, cycle: &Cycle) {
        let candidates = self.begin_pattern();
        let links = if cycle.links.is_empty() { &cycle.triangle[..] } else { &cycle.links };
        for (link, next) in links.iter().zip(links.iter().cycle().skip(1)) {
            self.marks.push(Mark::Edge(link.cell, next.cell, link.edge));
            if self.details && matches!(link.edge, Edge::Or | Edge::Arrow) {
                let path = singles_between(candidates, cycle.digit, link.cell, next.cell)
                    .or_else(|| singles_between(candidates, cycle.digit, next.cell, link.cell))
                    .unwrap_or_default();
                self.marks.extend(path.windows(2).map(|ends| Mark::Detail(ends[0], ends[1])));
            }
        }
        self.pending.push((cycle.triangle.iter().map(|link| link.cell).collect(), cycle.digit));
    }

    fn step(&mut self, batches: &[Batch]) {
        let (pending, candidates) = (std::mem::take(&mut self.pending), self.candidates());
        for batch in batches {
            for made in batch.moves.iter().take(batch.count as usize) {
                let is_its_move = |&(corners, digit): &(Cells, Digit)| {
                    corners.contains(made.cell) && made.digits == digit.into()
                };
                if pending.iter().any(is_its_move) {
                    let lost = candidates[made.cell.index()] - made.kept();
                    self.marks.extend(lost.iter().map(|digit| Mark::Loss(made.cell, digit)));
                }
                self.own[made.cell.index()] &= made.kept();
            }
        }
    }
}

impl Observer for CycleOverlay {
    const TRACES: bool = true;

    fn event(&mut self, event: Event<'_>) {
        match event.kind {
            EventKind::Fish { serial, digit, base, corners } if self.serials.contains(&serial) => {
                self.fish(digit, base, corners);
            }
            EventKind::Cycle(cycle) if self.serials.contains(&cycle.serial) => self.cycle(cycle),
            EventKind::Step { batches, .. } => self.step(batches),
            _ => {}
        }
    }
}

/// If `from` lacks `digit` and singles then put it in `to`: the cells, from `to` back to `from`,
/// of which each was settled by the next.
fn singles_between(
    mut sets: [Digits; 81],
    digit: Digit,
    from: Cell,
    to: Cell,
) -> Option<Vec<Cell>> {
    let mut settled: Cells = singles(&sets).map(|(cell, _)| cell).collect();
    let mut causes = [from; 81];
    let (mut queue, mut cause) = (VecDeque::new(), from);
    sets[from.index()] -= digit.into();
    while !settled.contains(to) {
        for (cell, value) in singles(&sets) {
            if !settled.contains(cell) {
                (settled, causes[cell.index()]) = (settled.with(cell), cause);
                queue.push_back((cell, value));
            }
        }
        let (cell, value) = queue.pop_front()?;
        sets[cell.index()] = value.into();
        cell.peers().iter().for_each(|peer| sets[peer.index()] -= value.into());
        cause = cell;
    }
    let back = |&cell: &Cell| (cell != from).then(|| causes[cell.index()]);
    Some(std::iter::successors(Some(to), back).collect())
}

/// The naked and hidden singles, among them the cells that are filled.
fn singles(sets: &[Digits; 81]) -> impl Iterator<Item = (Cell, Digit)> {
    let naked = Cell::all().filter_map(|cell| Some((cell, sets[cell.index()].single()?)));
    let hidden = move |unit: Unit| {
        Digit::all().filter_map(move |digit| {
            let places = unit.cells().iter().filter(|cell| sets[cell.index()].contains(digit));
            Some((places.collect::<Cells>().single()?, digit))
        })
    };
    naked.chain(Unit::all().flat_map(hidden))
}
