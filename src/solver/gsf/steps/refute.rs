//! Spells out, link by link, why the opposite of a move fails.

use std::collections::BTreeMap;
use std::sync::Arc;

use bitvec::{BitArr, array::BitArray};

use crate::grid::{Cells, Digit, Digits, Unit, UnitKind};
use crate::solver::step::{
    Argument, Candidate, Cause, House, Literal, Node, Pencilmarks, Proof, Reason, Step,
};

/// Whether a proof may use the links of a house that lead to a true node, or to a false one.
type Links = fn(House, bool) -> bool;

const IN_UNITS: Links = |house, _| matches!(house, House::Unit(_));
const STRONG_IN_LINES: Links =
    |house, holds| matches!(house, House::Unit(unit) if !holds || unit.kind() != UnitKind::Box);
const STRONG_IN_CELLS: Links = |house, holds| matches!(house, House::Cell(_)) == holds;
const ANY: Links = |_, _| true;

/// A short proof that `assumption` fails, which speaks only of `digits`: the shortest plain chain,
/// or else a contradiction by singles and pointing.
pub fn refute(marks: &Pencilmarks, assumption: Literal, digits: Digits) -> Option<Proof> {
    // Of equally short chains the first wins, so the kinds that have a name of their own lead.
    let kinds = [STRONG_IN_LINES, IN_UNITS, STRONG_IN_CELLS, ANY];
    let kinds = if digits.len() == 1 { &kinds[..2] } else { &kinds };
    let prove = |links, argument| Refutation::new(marks, links, argument).search(assumption);
    let chains = kinds.iter().filter_map(|&links| prove(links, Argument::Chain));
    let shortest = chains.min_by_key(|chain| chain.nodes.len());
    shortest.or_else(|| prove(*kinds.last()?, Argument::Contradiction))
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

const LITERALS: usize = 2 * 729;

/// Indexes of nodes. No literal has two.
type NodeSet = BitArr!(for LITERALS, in u64);

/// Draws the consequences of an assumption, those with the smallest proofs first.
struct Refutation<'a> {
    marks: &'a Pencilmarks,
    links: Links,
    argument: Argument,
    nodes: Vec<Node>,
    /// For each node, itself and all that it rests on.
    proofs: Vec<NodeSet>,
    /// For each literal, its node.
    known: Vec<Option<u16>>,
    /// For each literal, the number of nodes that the best way to it rests on.
    best: Vec<u16>,
    /// What follows from the nodes, by that number and then by age.
    queue: BTreeMap<(u16, u32), Node>,
    offers: u32,
}

fn slot(Literal { candidate: Candidate { cell, digit }, holds }: Literal) -> usize {
    (cell.index() * 9 + digit.index()) * 2 + usize::from(holds)
}

impl<'a> Refutation<'a> {
    fn new(marks: &'a Pencilmarks, links: Links, argument: Argument) -> Refutation<'a> {
        let (nodes, proofs, queue, offers) = Default::default();
        let (known, best) = (vec![None; LITERALS], vec![u16::MAX; LITERALS]);
        Refutation { marks, links, argument, nodes, proofs, known, best, queue, offers }
    }

    fn search(mut self, assumption: Literal) -> Option<Proof> {
        self.offer([assumption], &Cause::Assumption, &[]);
        while let Some((_, node)) = self.queue.pop_first() {
            let (literal, index) = (node.literal, self.nodes.len());
            if self.node_of(literal).is_some() {
                continue;
            }
            let mut proof = self.ancestors(&node.from);
            proof.set(index, true);
            self.known[slot(literal)] = Some(index as u16);
            self.proofs.push(proof);
            self.nodes.push(node);
            match (self.argument, self.node_of(!literal)) {
                (Argument::Chain, Some(0)) => return Some(self.proof(&[index])),
                (Argument::Contradiction, Some(other)) => {
                    let ends = if literal.holds { [index, other] } else { [other, index] };
                    return Some(self.proof(&ends));
                }
                _ => self.follow(literal, index),
            }
        }
        None
    }

    fn node_of(&self, literal: Literal) -> Option<usize> {
        self.known[slot(literal)].map(usize::from)
    }

    /// The node that says that `candidate` is false.
    fn denial(&self, candidate: Candidate) -> Option<usize> {
        self.node_of(Literal { candidate, holds: false })
    }

    fn ancestors(&self, nodes: &[usize]) -> NodeSet {
        let mut all: NodeSet = BitArray::ZERO;
        for &node in nodes {
            all.data.iter_mut().zip(self.proofs[node].data).for_each(|(word, more)| *word |= more);
        }
        all
    }

    fn offer(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        cause: &Cause,
        from: &[usize],
    ) {
        let size = self.ancestors(from).data.iter().map(|word| word.count_ones() as u16).sum();
        for literal in literals {
            if size < self.best[slot(literal)] {
                (self.best[slot(literal)], self.offers) = (size, self.offers + 1);
                let node = Node { literal, cause: cause.clone(), from: from.to_vec() };
                self.queue.insert((size, self.offers), node);
            }
        }
    }

    fn follow(&mut self, Literal { candidate, holds }: Literal, index: usize) {
        let [row, column, block] = candidate.cell.units().map(House::Unit);
        let (links, is_net) = (self.links, self.argument == Argument::Contradiction);
        let houses = [House::Cell(candidate.cell), row, column, block].into_iter();
        for house in houses.filter(|&house| links(house, !holds)) {
            let members = self.marks.members(house, candidate.digit);
            let others = members.filter(|&other| other != candidate);
            if holds || others.clone().count() == 1 {
                let literals = others.map(|candidate| Literal { candidate, holds: !holds });
                self.offer(literals, &Cause::Link(house), &[index]);
            } else if is_net {
                self.follow_last_member(house, candidate.digit);
            }
        }
        if is_net && !holds {
            self.follow_pointing(candidate);
        }
    }

    /// The false nodes may have left a house one member.
    fn follow_last_member(&mut self, house: House, digit: Digit) {
        let members = self.marks.members(house, digit);
        let mut left = members.clone().filter(|&member| self.denial(member).is_none());
        if let (Some(candidate), None) = (left.next(), left.next()) {
            let from: Vec<usize> = members.filter_map(|member| self.denial(member)).collect();
            self.offer([Literal { candidate, holds: true }], &Cause::Link(house), &from);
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
            // With no grounds it would not rest on the assumption.
            if !from.is_empty() {
                let removals = step.removals.clone().into_iter();
                let literals = removals.map(|candidate| Literal { candidate, holds: false });
                self.offer(literals, &Cause::Nested(Arc::new(step)), &from);
            }
        }
    }

    /// The nodes that lead to `ends`, numbered anew.
    fn proof(&self, ends: &[usize]) -> Proof {
        let used = self.ancestors(ends);
        let renumber =
            |nodes: &[usize]| nodes.iter().map(|&old| used[..old].count_ones()).collect();
        let node =
            |old: usize| Node { from: renumber(&self.nodes[old].from), ..self.nodes[old].clone() };
        let nodes = used.iter_ones().map(node).collect();
        Proof { argument: self.argument, nodes, ends: renumber(ends) }
    }
}
