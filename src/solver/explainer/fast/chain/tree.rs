//! Explainer's breadth-first search from one literal, kept to its true literals.

use super::choices::Signed;
use super::graph::HouseId;
use super::position::{Link, Position};
use super::reach::{Reach, seen};
use super::set::{Id, Set, Table};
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

/// The partners of a candidate in the order of its houses, each with that house.
#[derive(Clone, Copy, Default)]
pub struct Partners {
    list: [(Id, HouseId); 4],
    count: u16,
}

impl Partners {
    #[inline(always)]
    pub fn list(&self) -> &[(Id, HouseId)] {
        &self.list[..self.count.into()]
    }
}

/// The branches are also the queue. The first stands for the root, true or false.
pub struct Tree<const W: usize> {
    mode: Mode,
    linked: Set<W>,
    pub partners: Table<Partners, W>,
    branches: Vec<Branch>,
    pub count: usize,
    /// The linked candidates whose false literals the search has not met.
    unmet: Set<W>,
    is_queued: Table<u8, W>,
}

impl<const W: usize> Tree<W> {
    /// Space for searches along the links of `reach`.
    #[inline(always)]
    pub fn new(position: &Position<W>, reach: &Reach<W>) -> Self {
        let mut partners = Table::<Partners, W>::filled(Partners::default());
        for &Link { ends: [a, b], house } in position.links(reach.mode) {
            for (id, other) in [(a, b), (b, a)] {
                let own = &mut partners[id];
                own.list[usize::from(own.count % 4)] = (other, house);
                own.count += 1;
            }
        }
        Tree {
            mode: reach.mode,
            linked: reach.linked,
            partners,
            branches: vec![Branch::default(); 64 * W + 2],
            count: 0,
            unmet: Set::NONE,
            is_queued: Table::filled(0),
        }
    }

    #[inline(always)]
    pub fn branch(&self, index: usize) -> Branch {
        self.branches[index]
    }

    /// Starts afresh, with the root and the true literals next to it.
    #[inline(always)]
    pub fn start(&mut self, position: &Position<W>, (root, holds): Signed) {
        self.is_queued = Table::filled(0);
        self.is_queued[root] = u8::from(holds);
        self.unmet = self.linked;
        self.branches[0] = Branch { id: root, ..Branch::default() };
        self.count = 1;
        if holds { self.grow(position, 0) } else { self.queue_partners(root, 0) }
    }

    #[inline(always)]
    fn queue_partners(&mut self, via: Id, parent: u16) {
        let mut count = self.count;
        for &(id, house) in self.partners[via].list() {
            self.branches[count] = Branch { id, via, house, parent };
            count += usize::from(self.is_queued[id] == 0);
            self.is_queued[id] = 1;
        }
        self.count = count;
    }

    /// Queues what follows from a branch.
    #[inline(always)]
    pub fn grow(&mut self, position: &Position<W>, index: usize) {
        let id = self.branches[index].id;
        let met = seen(position, self.mode, id) & self.unmet;
        self.unmet -= met;
        let (in_order, count) = position.graph.neighbours_among(id, met);
        for &via in &in_order[..count] {
            self.queue_partners(via, index as u16);
        }
    }

    /// Grows until it meets a true literal that is `wanted`, which must be in reach.
    #[inline(always)]
    pub fn find(&mut self, position: &Position<W>, wanted: Set<W>) -> usize {
        let (mut grown, mut index) = (1, 1);
        loop {
            while index == self.count {
                assert!(grown < index, "the search has missed a literal in reach");
                self.grow(position, grown);
                grown += 1;
            }
            if wanted.contains(self.branches[index].id) {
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
