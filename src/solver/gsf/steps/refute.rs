//! Spells out, link by link, why the opposite of a move fails.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crate::grid::{Cells, Digit, Digits, Unit};
use crate::solver::step::{
    Argument, Candidate, Cause, House, Literal, Node, Pencilmarks, Proof, Reason, Step,
};

/// A short proof that `assumption` fails, which speaks only of `digits`: the shortest plain chain,
/// or else a contradiction by singles and pointing.
pub fn refute(marks: &Pencilmarks, assumption: Literal, digits: Digits) -> Option<Proof> {
    [Argument::Chain, Argument::Contradiction].into_iter().find_map(|argument| {
        let (nodes, proofs, known, queue) = Default::default();
        Refutation { marks, digits, argument, nodes, proofs, known, queue, offers: 0 }
            .search(assumption)
    })
}

/// The pointings that remove something, if `digit` has only the places `left` in the box `base`.
pub fn pointings(
    marks: &Pencilmarks,
    digit: Digit,
    base: Unit,
    left: Cells,
) -> impl Iterator<Item = Step> {
    let lines = left.first().into_iter().flat_map(|cell| cell.units().into_iter().take(2));
    let covers = lines.filter(move |line| left.len() > 1 && left.is_subset(line.cells()));
    let step = move |cover: Unit| {
        let targets = marks.places(digit, cover.cells() - base.cells());
        let removals = targets.iter().map(|cell| Candidate { cell, digit }).collect();
        let reason = Reason::Locked { digit, base, cover };
        Step { difficulty: None, placements: Vec::new(), removals, reason }
    };
    covers.map(step).filter(|step| !step.removals.is_empty())
}

/// Draws the consequences of an assumption, those with the smallest proofs first.
struct Refutation<'a> {
    marks: &'a Pencilmarks,
    digits: Digits,
    argument: Argument,
    nodes: Vec<Node>,
    /// For each node, itself and all that it rests on.
    proofs: Vec<BTreeSet<usize>>,
    known: HashMap<Literal, usize>,
    /// What follows from the nodes, by the size of its proof and then by age.
    queue: BTreeMap<(usize, usize), Node>,
    offers: usize,
}

impl Refutation<'_> {
    fn search(mut self, assumption: Literal) -> Option<Proof> {
        self.offer(assumption, Cause::Assumption, Vec::new());
        while let Some((_, node)) = self.queue.pop_first() {
            let (literal, index) = (node.literal, self.nodes.len());
            if self.known.contains_key(&literal) {
                continue;
            }
            self.known.insert(literal, index);
            self.proofs.push(self.ancestors(&node.from).into_iter().chain([index]).collect());
            self.nodes.push(node);
            match (self.argument, self.known.get(&!literal)) {
                (Argument::Chain, Some(0)) => return Some(self.proof(&[index])),
                (Argument::Contradiction, Some(&other)) => {
                    let ends = if literal.holds { [index, other] } else { [other, index] };
                    return Some(self.proof(&ends));
                }
                _ => self.follow(literal, index),
            }
        }
        None
    }

    fn ancestors(&self, nodes: &[usize]) -> BTreeSet<usize> {
        nodes.iter().flat_map(|&node| &self.proofs[node]).copied().collect()
    }

    fn offer(&mut self, literal: Literal, cause: Cause, from: Vec<usize>) {
        if !self.known.contains_key(&literal) {
            self.offers += 1;
            let rank = (self.ancestors(&from).len(), self.offers);
            self.queue.insert(rank, Node { literal, cause, from });
        }
    }

    /// The node that says that `candidate` is false.
    fn denial(&self, candidate: Candidate) -> Option<usize> {
        self.known.get(&Literal { candidate, holds: false }).copied()
    }

    fn follow(&mut self, Literal { candidate, holds }: Literal, index: usize) {
        let [row, column, block] = candidate.cell.units().map(House::Unit);
        let cell = (self.digits.len() > 1).then_some(House::Cell(candidate.cell));
        for house in cell.into_iter().chain([row, column, block]) {
            let members = self.marks.members(house, candidate.digit);
            let others: Vec<Candidate> = members.filter(|&other| other != candidate).collect();
            if holds || others.len() == 1 {
                for &candidate in &others {
                    self.offer(
                        Literal { candidate, holds: !holds },
                        Cause::Link(house),
                        vec![index],
                    );
                }
            } else if self.argument == Argument::Contradiction {
                self.follow_last_member(house, &others, index);
            }
        }
        if !holds && self.argument == Argument::Contradiction {
            self.follow_pointing(candidate);
        }
    }

    /// The false node `index` may have left one of the `others` of its house.
    fn follow_last_member(&mut self, house: House, others: &[Candidate], index: usize) {
        let mut left = others.iter().filter(|&&other| self.denial(other).is_none());
        if let (Some(&candidate), None) = (left.next(), left.next()) {
            let from = others.iter().filter_map(|&other| self.denial(other)).chain([index]);
            self.offer(Literal { candidate, holds: true }, Cause::Link(house), from.collect());
        }
    }

    /// A false candidate may have left its digit one line of its box.
    fn follow_pointing(&mut self, Candidate { cell, digit }: Candidate) {
        let (marks, base) = (self.marks, Unit::block(cell.block()));
        let places = marks.places(digit, base.cells());
        let is_left = |&cell: &_| self.denial(Candidate { cell, digit }).is_none();
        for step in pointings(marks, digit, base, places.iter().filter(is_left).collect()) {
            let grounds = (places - step.cells(marks)).iter();
            let from: Vec<usize> =
                grounds.filter_map(|cell| self.denial(Candidate { cell, digit })).collect();
            let step = Arc::new(step);
            for &candidate in step.removals.iter().filter(|_| !from.is_empty()) {
                let cause = Cause::Nested(step.clone());
                self.offer(Literal { candidate, holds: false }, cause, from.clone());
            }
        }
    }

    /// The nodes that lead to `ends`, numbered anew.
    fn proof(&self, ends: &[usize]) -> Proof {
        let used = self.ancestors(ends);
        let renumber =
            |nodes: &[usize]| nodes.iter().map(|old| used.range(..old).count()).collect();
        let node = |&old: &usize| Node {
            from: renumber(&self.nodes[old].from),
            ..self.nodes[old].clone()
        };
        Proof {
            argument: self.argument,
            nodes: used.iter().map(node).collect(),
            ends: renumber(ends),
        }
    }
}
