//! What the picture of a step marks, read off its reason. It knows no colours and no positions.

use std::collections::BTreeMap;

use crate::grid::{Cells, Digit, Digits, Units};
use crate::solver::step::{Candidate, Cause, Escape, Pencilmarks, Proof, Reason, Step, Subset};

/// The part that a candidate plays in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Pattern,
    /// At least one of the candidates with this role holds.
    Alternative,
    /// The pattern rules it out, but the step leaves it.
    Excluded,
    /// What a proof finds it to be, under its assumptions.
    True,
    False,
    TrueAndFalse,
    Removed,
    Placed,
}

/// Why a cell is shaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// The unit that a pattern lies in, or the base of a fish.
    Base,
    /// The other unit or cells that a pattern acts through.
    Cover,
    Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// From a false candidate to a true one.
    Strong,
    /// From a true candidate to a false one.
    Weak,
    /// From a false candidate to one that a nested step then excludes.
    Nested,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub from: Candidate,
    pub to: Candidate,
    pub kind: LinkKind,
    /// The index of the assumption that it rests on.
    pub branch: usize,
}

/// All the marks of one step. A later shade of a cell covers an earlier one.
#[derive(Default)]
pub struct Diagram {
    pub shades: Vec<(Cells, Shade)>,
    pub roles: BTreeMap<Candidate, Role>,
    pub assumptions: Vec<Candidate>,
    pub links: Vec<Link>,
}

impl Diagram {
    pub fn new(step: &Step, marks: &Pencilmarks) -> Diagram {
        let mut diagram = Diagram::default();
        diagram.add_reason(&step.reason, step, marks);
        diagram.roles.extend(step.removals.iter().map(|&removed| (removed, Role::Removed)));
        diagram.roles.extend(step.placements.iter().map(|&placed| (placed, Role::Placed)));
        diagram
    }

    fn add_reason(&mut self, reason: &Reason, step: &Step, marks: &Pencilmarks) {
        match *reason {
            Reason::NakedSingle => {
                self.shade(step.placements.iter().map(|it| it.cell).collect(), Shade::Pattern);
            }
            Reason::HiddenSingle(unit) => self.shade(unit.cells(), Shade::Base),
            Reason::Direct { ref pattern, unit } => {
                self.shade(unit.cells(), Shade::Base);
                let placed = step.placements.iter().map(|it| it.digit).collect();
                self.mark(marks, unit.cells(), placed, Role::Excluded);
                self.add_reason(pattern, step, marks);
            }
            Reason::Locked { digit, base, cover } => {
                self.add_fish(marks, digit, base.into(), cover.into());
            }
            Reason::Fish { digit, bases, covers } => {
                self.add_fish(marks, digit, bases, covers);
            }
            Reason::Subset(Subset { unit, cells, digits, .. }) => {
                self.shade(unit.cells(), Shade::Base);
                self.add_cells(marks, cells, digits, Shade::Pattern);
            }
            Reason::Wing { pivot, wings, digit } => {
                let wings: Cells = wings.into_iter().collect();
                self.add_cells(marks, pivot.into(), Digits::ALL, Shade::Pattern);
                self.add_cells(marks, wings, Digits::ALL, Shade::Cover);
                self.mark(marks, wings.with(pivot), digit.into(), Role::Alternative);
            }
            Reason::Aligned { cells, excluders } => {
                self.shade(cells, Shade::Pattern);
                self.add_cells(marks, excluders, Digits::ALL, Shade::Cover);
            }
            Reason::UniqueLoop { cells, digits, escape } => {
                self.add_escape(marks, escape);
                self.add_cells(marks, cells, digits, Shade::Pattern);
                self.mark(marks, cells, Digits::ALL - digits, Role::Alternative);
            }
            Reason::Bug { ref extras, escape } => {
                self.add_escape(marks, escape);
                self.shade(extras.iter().map(|it| it.cell).collect(), Shade::Pattern);
                self.roles.extend(extras.iter().map(|&extra| (extra, Role::Alternative)));
            }
            Reason::Chain(ref proof) => self.add_proof(proof),
            Reason::Unproved(_) => {}
        }
    }

    fn add_fish(&mut self, marks: &Pencilmarks, digit: Digit, bases: Units, covers: Units) {
        let cells = |units: Units| units.iter().flat_map(|unit| unit.cells().iter()).collect();
        let (bases, covers): (Cells, Cells) = (cells(bases), cells(covers));
        self.shade(covers, Shade::Cover);
        self.shade(bases, Shade::Base);
        self.add_cells(marks, marks.places(digit, bases & covers), digit.into(), Shade::Pattern);
    }

    fn add_escape(&mut self, marks: &Pencilmarks, escape: Escape) {
        match escape {
            Escape::OneCell | Escape::OneDigit(_) => {}
            Escape::Subset(Subset { unit, cells, digits, .. }) => {
                self.shade(unit.cells(), Shade::Base);
                self.add_cells(marks, cells, digits, Shade::Cover);
            }
            Escape::Locked { digit, unit } => {
                self.add_cells(marks, unit.cells(), digit.into(), Shade::Base);
            }
        }
    }

    /// The proof of a nested step is left out: it would hide the one that it serves.
    fn add_proof(&mut self, Proof { nodes, .. }: &Proof) {
        for node in nodes {
            let (to, holds) = (node.literal.candidate, node.literal.holds);
            let role = if holds { Role::True } else { Role::False };
            if self.roles.insert(to, role).is_some_and(|earlier| earlier != role) {
                self.roles.insert(to, Role::TrueAndFalse);
            }
            let kind = match node.cause {
                Cause::Assumption => {
                    self.assumptions.push(to);
                    continue;
                }
                Cause::Link(_) if holds => LinkKind::Strong,
                Cause::Link(_) => LinkKind::Weak,
                Cause::Nested(_) => LinkKind::Nested,
            };
            let branch = self.assumptions.len().saturating_sub(1);
            let sources = node.from.iter().map(|&index| nodes[index].literal.candidate);
            self.links.extend(sources.map(|from| Link { from, to, kind, branch }));
        }
    }

    fn add_cells(&mut self, marks: &Pencilmarks, cells: Cells, digits: Digits, shade: Shade) {
        self.shade(cells, shade);
        self.mark(marks, cells, digits, Role::Pattern);
    }

    fn shade(&mut self, cells: Cells, shade: Shade) {
        self.shades.push((cells, shade));
    }

    /// Gives `role` to those of `digits` that are candidates in `cells`.
    fn mark(&mut self, marks: &Pencilmarks, cells: Cells, digits: Digits, role: Role) {
        for cell in cells.iter() {
            let present = (marks.of(cell) & digits).iter();
            self.roles.extend(present.map(|digit| (Candidate { cell, digit }, role)));
        }
    }
}
