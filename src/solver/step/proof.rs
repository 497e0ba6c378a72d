//! The proof of a chain: what is assumed, and what follows from it link by link.

use std::sync::Arc;

use super::{Candidate, Step};
use crate::grid::{Cell, Unit};

/// Says that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    pub candidate: Candidate,
    pub holds: bool,
}

impl std::ops::Not for Literal {
    type Output = Literal;

    #[inline]
    fn not(self) -> Literal {
        Literal { holds: !self.holds, ..self }
    }
}

/// Candidates of which exactly one is true: those of a cell, or one digit's places in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum House {
    Cell(Cell),
    Unit(Unit),
}

/// Assumptions and their consequences. A node comes after those that it follows from, and rests on
/// exactly one assumption, so the nodes of one assumption stand together, led by it. Every node is
/// an end or leads to one.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub argument: Argument,
    pub nodes: Vec<Node>,
    /// The indexes of the nodes that the argument speaks of.
    pub ends: Vec<usize>,
}

/// How the ends of a proof give the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// One path from the assumption to its opposite, which is the only end.
    Chain,
    /// One path of alternating links from a true assumption back to the same literal, which is the
    /// last node and the only end. Either all its true nodes hold, or all its false ones do.
    Cycle,
    /// The assumption leads to two ends, the true one first, which contradict each other.
    Contradiction,
    /// A candidate is assumed true, then false. Both lead to the same literal: an end each.
    Double,
    /// Each member of the house is assumed true in turn. All lead to the same literal: an end each.
    Cases(House),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub literal: Literal,
    pub cause: Cause,
    /// The indexes of the nodes that it follows from.
    pub from: Vec<usize>,
}

impl Node {
    /// The step that gives it, unless a link does.
    pub fn nested(&self) -> Option<&Step> {
        match &self.cause {
            Cause::Nested(step) => Some(step),
            Cause::Assumption | Cause::Link(_) => None,
        }
    }
}

/// Why a node holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Assumption,
    /// A false node follows from one true member of this house, and a true node from the false
    /// nodes of all its other members.
    Link(House),
    /// This step excludes the node's candidate, once the false nodes in `from` are taken away. If
    /// it has a proof, that takes them for granted, and its indexes count within itself.
    Nested(Arc<Step>),
}
