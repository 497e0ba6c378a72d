//! A trial that takes its literals in Explainer's order, and keeps each proof as a set.

use super::choices::Signed;
use super::graph::HouseId;
use super::position::{Position, Roster};
use super::set::{Id, Set, Table};
use super::tally::Tally;
use crate::solver::explainer::chain::forcing::Forcing;

/// A true literal or a deduction of a rule: what false literals follow from.
#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    /// The candidates of its proof, with the members that their houses had lost before the trial.
    pub proof: Set<W>,
    /// The number of literals in its proof.
    pub size: u32,
    /// For a true literal: its candidate, the false literal that was taken, and their house.
    pub link: (Id, Id, HouseId),
    /// For a nested chain, its index among those of all the trials.
    pub nested: Option<u32>,
}

/// A literal with the node that it is, if it is true, or else that it follows from.
#[derive(Clone, Copy)]
pub struct End {
    pub literal: Signed,
    pub node: u16,
}

/// The node of a candidate about which nothing is known.
pub const UNKNOWN: u16 = u16::MAX;

/// What is known in a trial. Node 0 has an empty proof: it is the node of a false root, and of the
/// candidates that were gone before the trial.
#[derive(Clone)]
pub struct Trial<const W: usize> {
    /// The candidates known to be false, and those known to be true.
    pub known: [Set<W>; 2],
    /// The false literals that nested chains gave.
    pub carriers: Set<W>,
    pub node_of: Table<u16, W>,
    /// The false literals in the order in which they became known.
    pub falses: Table<Id, W>,
    /// Where its nodes begin among those of all the trials.
    pub first_node: usize,
    /// If it was cut short, the literals that it lacks have proofs of more than this size.
    pub cut: Option<u32>,
    /// The true end first.
    pub contradiction: Option<[End; 2]>,
}

/// A trial under way.
pub struct Run<'a, const W: usize> {
    pub position: &'a Position<W>,
    pub trial: &'a mut Trial<W>,
    pub nodes: &'a mut Vec<Node<W>>,
    pub tally: Tally,
    /// How many false literals have been taken, and how many are known.
    taken: u16,
    queued: u16,
}

impl<'a, const W: usize> Run<'a, W> {
    #[inline(always)]
    pub fn new(
        position: &'a Position<W>,
        trial: &'a mut Trial<W>,
        nodes: &'a mut Vec<Node<W>>,
    ) -> Self {
        trial.first_node = nodes.len();
        nodes.push(Node { proof: Set::NONE, size: 0, link: (0, 0, 0), nested: None });
        Run { position, trial, nodes, tally: position.tally, taken: 0, queued: 0 }
    }

    #[inline(always)]
    pub fn assume(&mut self, (id, holds): Signed, forcing: Forcing) {
        if forcing == Forcing::Nishio {
            (0..81).for_each(|cell| self.tally.close(cell));
        }
        if holds {
            let node = self.add_node(Set::of(id), (id, id, 0), None);
            self.learn_true(id, node);
            self.take_true(id, node, forcing);
        } else {
            self.learn_false(id, 0);
        }
    }

    #[inline(always)]
    pub fn node(&self, index: u16) -> &Node<W> {
        &self.nodes[self.trial.first_node + usize::from(index)]
    }

    #[inline(always)]
    pub fn add_node(&mut self, proof: Set<W>, link: (Id, Id, HouseId), nested: Option<u32>) -> u16 {
        let size = (proof & self.position.alive).len();
        self.nodes.push(Node { proof, size, link, nested });
        (self.nodes.len() - 1 - self.trial.first_node) as u16
    }

    /// The false literals `parents` with their proofs.
    #[inline(always)]
    pub fn proofs_of(&self, parents: Set<W>) -> Set<W> {
        let mut proof = parents;
        for id in parents.iter() {
            proof |= self.node(self.trial.node_of[id]).proof;
        }
        proof
    }

    /// The proofs of the nodes of all members of a house.
    #[inline(always)]
    fn proofs_in(&self, roster: &Roster) -> Set<W> {
        let (nodes, mut proof) = (&self.nodes[self.trial.first_node..], Set::NONE);
        for four in roster.ids[..usize::from(roster.count) + 3].as_chunks::<4>().0 {
            four.iter().for_each(|&id| proof |= nodes[usize::from(self.trial.node_of[id])].proof);
        }
        proof
    }

    #[inline(always)]
    pub fn learn_false(&mut self, id: Id, node: u16) {
        self.trial.node_of[id] = node;
        self.trial.known[0] |= Set::of(id);
        self.trial.falses[self.queued] = id;
        self.queued += 1;
    }

    #[inline(always)]
    fn learn_true(&mut self, id: Id, node: u16) {
        self.trial.node_of[id] = node;
        self.trial.known[1].insert(id);
        for house in self.position.graph.houses[id] {
            self.tally.close(house);
        }
    }

    /// Makes the neighbours of a true literal false. None of them may be known to be true.
    #[inline(always)]
    fn take_true(&mut self, id: Id, node: u16, forcing: Forcing) {
        let (graph, trial) = (&*self.position.graph, &mut *self.trial);
        let with_cell = forcing != Forcing::Nishio;
        let mut queued = self.queued;
        for eight in graph.neighbours[id].padded(with_cell) {
            // All are read before any is written, so that no read has to wait.
            let mut known = [0; 8];
            for (before, &other) in known.iter_mut().zip(eight) {
                *before = trial.node_of[other];
            }
            for (&other, before) in eight.iter().zip(known) {
                // Nodes ascend, so the least is the first.

                trial.node_of[other] = before.min(node);
                trial.falses[queued] = other;
                queued += u16::from(before == UNKNOWN);
            }
        }
        self.queued = queued;
        let seen = if with_cell { graph.seen[id] } else { graph.seen_in_units(id) };
        trial.known[0] |= seen & self.position.alive;
    }

    /// Takes literals until there is a contradiction or none is left, or until all that are left
    /// have proofs of more than `limit` literals.
    #[inline(always)]
    pub fn propagate(&mut self, forcing: Forcing, limit: u32) {
        let graph = &*self.position.graph;
        let rosters = self.position.rosters();
        let mut worthwhile = self.queued;
        while self.taken < worthwhile {
            let taken = self.trial.falses[self.taken];
            self.taken += 1;
            let houses = graph.houses[taken];

            let (mut born, mut count) = ([(0, 0); 4], 0);
            for house in houses {
                if !self.tally.remove(taken, house) {
                    continue;
                }
                let id = self.tally.last(house);
                let if_false = std::mem::replace(&mut self.trial.node_of[id], 0);
                let proof = self.proofs_in(&rosters[usize::from(house)]) | graph.members(house);
                let node = self.add_node(proof, (id, taken, house), None);
                if if_false != UNKNOWN {
                    self.trial.node_of[id] = if_false;
                    return self.contradict(id, node, if_false);
                }
                self.learn_true(id, node);
                born[count % 4] = (id, node);
                count += 1;
            }
            if forcing == Forcing::Static {
                self.tally.add(taken, houses);
            }
            for (at, &(id, node)) in born[..count].iter().enumerate() {
                // Only literals that were born together can be neighbours.
                if born[at + 1..count].iter().any(|other| graph.seen[id].contains(other.0)) {
                    return self.clash(id, node, forcing);
                }
                self.take_true(id, node, forcing);
                if self.node(node).size < limit {
                    worthwhile = self.queued;
                }
            }
        }
        self.trial.cut = (self.taken < self.queued).then_some(limit);
    }

    /// Takes a true literal as far as its first true neighbour.
    #[cold]
    fn clash(&mut self, id: Id, node: u16, forcing: Forcing) {
        for &other in self.position.graph.neighbours[id].list(forcing != Forcing::Nishio) {
            if self.trial.known[1].contains(other) {
                return self.contradict(other, self.trial.node_of[other], node);
            }
            if self.trial.node_of[other] == UNKNOWN {
                self.learn_false(other, node);
            }
        }
    }

    #[inline(always)]
    fn contradict(&mut self, id: Id, if_true: u16, if_false: u16) {
        let end = |holds, node| End { literal: (id, holds), node };
        self.trial.contradiction = Some([end(true, if_true), end(false, if_false)]);
    }
}
