//! Literals that follow from one assumption.

use std::rc::Rc;

use super::Chain;
use crate::solver::explainer::deduction::Deduction;
use crate::solver::step::{House, Literal};

/// Why a literal holds.
#[derive(Clone)]
pub enum Origin {
    Root,
    Link(House),
    Pattern(Rc<Deduction>),
    Nested(Rc<Chain>),
}

#[derive(Clone)]
pub struct Fact {
    pub literal: Literal,
    pub origin: Origin,
    /// The indexes of the earlier facts that it follows from.
    pub parents: Vec<usize>,
}

/// One of the facts that a deduction speaks of, among all those that followed from its root.
#[derive(Clone)]
pub struct End {
    pub facts: Rc<[Fact]>,
    pub index: usize,
}

impl End {
    /// The end of a path on which each literal follows from the one before.
    pub fn of_path(root: Literal, links: &[(Literal, House)]) -> End {
        let first = Fact { literal: root, origin: Origin::Root, parents: Vec::new() };
        let rest = links.iter().enumerate().map(|(before, &(literal, house))| Fact {
            literal,
            origin: Origin::Link(house),
            parents: vec![before],
        });
        End { facts: std::iter::once(first).chain(rest).collect(), index: links.len() }
    }

    /// The indexes of its *proof*: itself and its ancestors, breadth first.
    pub fn proof_indexes(&self) -> Vec<usize> {
        let mut proof = vec![self.index];
        let mut at = 0;
        while let Some(&index) = proof.get(at) {
            for parent in &self.facts[index].parents {
                if !proof.contains(parent) {
                    proof.push(*parent);
                }
            }
            at += 1;
        }
        proof
    }

    pub fn proof(&self) -> impl DoubleEndedIterator<Item = &Fact> {
        self.proof_indexes().into_iter().map(|index| &self.facts[index])
    }
}
