//! Explainer's breadth-first search from one literal, kept to its true literals.

use super::choices::Signed;
use super::graph::HouseId;
use super::position::Position;
use super::reach::Reach;
use super::set::{Id, Table};
use crate::solver::explainer::chain::simple::Mode;

/// A true literal, and how the search came to it.
#[derive(Clone, Copy, Default)]
pub struct Branch {
    pub id: Id,
    /// The false literal before it, and the house in which they are alone.
    pub via: Id,
    pub house: HouseId,
    /// The index of the true literal before that.
    pub parent: u16,
}

/// The branches are also the queue. The first stands for the root, true or false.
pub struct Tree<const W: usize> {
    branches: Vec<Branch>,
    pub count: usize,
    is_queued: Table<u8, W>,
}

impl<const W: usize> Tree<W> {
    pub fn new() -> Self {
        Tree {
            branches: vec![Branch::default(); 64 * W + 2],
            count: 0,
            is_queued: Table::filled(0),
        }
    }

    #[inline(always)]
    pub fn branch(&self, index: usize) -> Branch {
        self.branches[index]
    }

    /// Starts afresh, with the root and the true literals next to it.
    #[inline(always)]
    pub fn start(&mut self, position: &Position<W>, reach: &Reach<W>, (root, holds): Signed) {
        self.is_queued = Table::filled(0);
        self.is_queued[root] = u8::from(holds);
        self.branches[0] = Branch { id: root, ..Branch::default() };
        self.count = 1;
        if !holds {
            return self.queue_partners(reach, root, 0);
        }
        for &via in position.graph.neighbours[root].list(reach.mode != Mode::X) {
            if position.alive.contains(via) {
                self.queue_partners(reach, via, 0);
            }
        }
    }

    #[inline(always)]
    fn queue_partners(&mut self, reach: &Reach<W>, via: Id, parent: u16) {
        for &(id, house) in reach.partners[via].list() {
            self.branches[self.count] = Branch { id, via, house, parent };
            self.count += usize::from(self.is_queued[id] == 0);
            self.is_queued[id] = 1;
        }
    }

    /// Queues what follows from a branch.
    #[inline(always)]
    pub fn grow(&mut self, reach: &Reach<W>, index: usize) {
        for via in reach.onward(self.branches[index].id) {
            self.queue_partners(reach, via, index as u16);
        }
    }

    /// Grows until it meets a true literal that is `wanted`, which must be in reach.
    #[inline(always)]
    pub fn find(&mut self, reach: &Reach<W>, wanted: impl Fn(Id) -> bool) -> usize {
        let (mut grown, mut index) = (1, 1);
        loop {
            while index == self.count {
                assert!(grown < index, "the search has missed a literal in reach");
                self.grow(reach, grown);
                grown += 1;
            }
            if wanted(self.branches[index].id) {
                return index;
            }
            index += 1;
        }
    }

    /// The branches from one back to the root, which is left out.
    #[inline(always)]
    pub fn ancestry(&self, mut index: usize) -> impl Iterator<Item = Branch> {
        std::iter::from_fn(move || {
            let branch = (index != 0).then(|| self.branches[index])?;
            index = branch.parent.into();
            Some(branch)
        })
    }
}
