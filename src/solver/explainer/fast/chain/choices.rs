//! Chain deductions without their proofs, and the choice among them.

use super::graph::HouseId;
use super::set::{Id, Set, Table};
use crate::solver::explainer::chain::Rank;
use crate::solver::explainer::chain::simple::Mode;
use crate::solver::explainer::difficulty::Difficulty;

/// A literal: a candidate, and whether it holds.
pub type Signed = (Id, bool);

/// Where a deduction was found, which is enough to find it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The path from `root` to the true `last`, which the false `closer` leads back to `root`.
    Cycle {
        mode: Mode,
        root: Id,
        last: Id,
        closer: Id,
    },
    Chain(Mode, Signed),
    Contradiction(Signed),
    Double(Id),
    Cases(HouseId),
}

/// Sorts deductions as Explainer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// The bits of a positive double sort as it does.
    difficulty: u64,
    pub size: u32,
    rank: Rank,
    /// Ascends in the order in which Explainer finds deductions of one rank.
    order: [u16; 3],
}

impl Key {
    const BEST: Key = Key { difficulty: 0, size: 0, ..Key::WORST };
    const WORST: Key =
        Key { difficulty: u64::MAX, size: u32::MAX, rank: Rank::Double, order: [0; 3] };

    #[inline(always)]
    pub fn new(base: f64, size: u32, rank: Rank, order: [u16; 3]) -> Key {
        Key { difficulty: Difficulty::of_chain(base, size).0.to_bits(), size, rank, order }
    }

    /// That of a cycle, which no other deduction of its size and mode beats.
    #[inline(always)]
    pub fn least(mode: Mode, size: u32) -> Key {
        Key::new(mode.cycle_base(), size, mode.rank(), [0; 3])
    }

    #[inline(always)]
    pub fn in_order(self, order: [u16; 3]) -> Key {
        Key { order, ..self }
    }

    pub fn rank(&self) -> Rank {
        self.rank
    }

    pub fn difficulty(&self) -> Difficulty {
        Difficulty(f64::from_bits(self.difficulty))
    }
}

#[derive(Clone, Copy)]
pub struct Choice<const W: usize> {
    pub key: Key,
    pub source: Source,
    /// A cycle has none.
    pub conclusion: Option<Signed>,
    pub removals: Set<W>,
}

/// Keeps the best deduction of all, for a step, or the best that removes each candidate, for a
/// stalled trial: there the others have no effect.
pub struct Choices<const W: usize> {
    /// Turns a candidate into its slot: all bits, or none if they all share slot 0.
    slot_mask: Id,
    /// For each slot, an index into `offered`.
    best: Table<u32, W>,
    /// Begins with one that any other beats.
    offered: Vec<Choice<W>>,
}

impl<const W: usize> Choices<W> {
    pub fn best_of_all() -> Self {
        let (source, removals) = (Source::Double(0), Set::NONE);
        let mut offered = Vec::with_capacity(8);
        offered.push(Choice { key: Key::WORST, source, conclusion: None, removals });
        Choices { slot_mask: 0, best: Table::filled(0), offered }
    }

    pub fn best_for_each() -> Self {
        Choices { slot_mask: !0, ..Self::best_of_all() }
    }

    /// The key to beat for a deduction that removes `id`.
    #[inline(always)]
    pub fn bar(&self, id: Id) -> &Key {
        &self.offered[self.best[id & self.slot_mask] as usize].key
    }

    /// The key to beat for a deduction that removes some of `ids`.
    #[inline(always)]
    pub fn bar_among(&self, ids: Set<W>) -> Key {
        if self.slot_mask == 0 {
            return *self.bar(0);
        }
        let mut worst = &Key::BEST;
        for id in ids.iter() {
            worst = worst.max(self.bar(id));
        }
        *worst
    }

    /// The key to beat, whatever a deduction removes.
    #[inline(always)]
    pub fn overall_bar(&self) -> &Key {
        if self.slot_mask == 0 { self.bar(0) } else { &Key::WORST }
    }

    #[inline(always)]
    pub fn offer(&mut self, choice: Choice<W>) {
        let index = self.offered.len() as u32;
        self.offered.push(choice);
        let mut is_kept = false;
        for id in choice.removals.iter() {
            if choice.key < *self.bar(id) {
                self.best[id & self.slot_mask] = index;
                is_kept = true;
            }
        }
        if !is_kept {
            self.offered.pop();
        }
    }

    pub fn best(&self) -> Option<Choice<W>> {
        Some(self.best[0]).filter(|&index| index != 0).map(|index| self.offered[index as usize])
    }

    /// Those that are the best for some candidate.
    pub fn kept(&self) -> impl Iterator<Item = &Choice<W>> {
        let mut is_kept = vec![false; self.offered.len()];
        self.best.as_slice().iter().for_each(|&index| is_kept[index as usize] = true);
        self.offered
            .iter()
            .zip(is_kept)
            .skip(1)
            .filter_map(|(choice, is_kept)| is_kept.then_some(choice))
    }
}
