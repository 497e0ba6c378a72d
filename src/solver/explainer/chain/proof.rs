//! A chain as the proof of a `Step`.

use std::rc::Rc;
use std::sync::Arc;

use super::Chain;
use super::derivation::{End, Origin};
use crate::solver::explainer::deduction::Deduction;
use crate::solver::step::{Cause, Node, Proof, Reason};

impl Chain {
    pub fn to_deduction(&self) -> Deduction {
        let mut proof = Proof { argument: self.argument, nodes: Vec::new(), ends: Vec::new() };
        // The two ends of a contradiction share their trial.
        for ends in self.ends.chunk_by(|a, b| Rc::ptr_eq(&a.facts, &b.facts)) {
            let mut used: Vec<usize> = ends.iter().flat_map(End::proof_indexes).collect();
            used.sort_unstable();
            used.dedup();
            let first = proof.nodes.len();
            let node_of = |index: &usize| first + used.partition_point(|other| other < index);
            proof.ends.extend(ends.iter().map(|end| node_of(&end.index)));
            proof.nodes.extend(used.iter().map(|&index| &ends[0].facts[index]).map(|fact| Node {
                literal: fact.literal,
                cause: cause_of(&fact.origin),
                from: fact.parents.iter().map(node_of).collect(),
            }));
        }
        Deduction { difficulty: self.difficulty, effect: self.effect, reason: Reason::Chain(proof) }
    }
}

fn cause_of(origin: &Origin) -> Cause {
    let nested = |deduction: Deduction| Cause::Nested(Arc::new(deduction.into_step()));
    match origin {
        Origin::Root => Cause::Assumption,
        Origin::Link(house) => Cause::Link(*house),
        Origin::Pattern(deduction) => nested(Deduction::clone(deduction)),
        Origin::Nested(chain) => nested(chain.to_deduction()),
    }
}
