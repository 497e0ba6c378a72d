//! The patterns of level 1, looked for at one house that has just become small.

use super::graph::{BOX, CELL, COLUMN, Graph, HouseId, ROW, kind_of};
use super::set::{Id, Set};
use super::tally::Tally;
use crate::solver::explainer::chain::Rule;

/// The members of the `bases` all lie in as many other houses, which so lose their other members.
#[derive(Clone, Copy)]
pub struct Pattern<const W: usize> {
    /// Pointing and claiming have one base, which stands here twice.
    pub bases: [HouseId; 2],
    pub cover: HouseId,
    pub removals: Set<W>,
}

/// The working state of a trial, in which no house has just one member.
pub struct Stall<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub working: Set<W>,
    pub tally: &'a Tally,
}

impl<const W: usize> Stall<'_, W> {
    /// Visits the patterns of `rule` that have `base` as a base, and remove something.
    #[inline(always)]
    pub fn visit(&self, rule: Rule, base: HouseId, mut found: impl FnMut(Pattern<W>)) {
        let kind = kind_of(base);
        let covers: &[usize] = match (rule, kind) {
            (Rule::Locked, BOX) => &[COLUMN, ROW],
            (Rule::Locked, ROW | COLUMN) => &[BOX],
            (Rule::HiddenPair, BOX | ROW | COLUMN) => &[CELL],
            (Rule::NakedPair, CELL) => &[BOX, COLUMN, ROW],
            (Rule::XWing, ROW) => &[COLUMN],
            (Rule::XWing, COLUMN) => &[ROW],
            _ => return,
        };
        if rule != Rule::Locked && self.tally.count(base) != 2 {
            return;
        }
        let (graph, members) = (self.graph, self.members(base));
        let first = members.first();
        for &across in covers {
            let cover = graph.houses[first][across];
            if rule == Rule::Locked {
                let removals = self.members(cover) - members;
                if members.is_subset(graph.members(cover)) && !removals.is_empty() {
                    found(Pattern { bases: [base; 2], cover, removals });
                }
                continue;
            }
            let second_cover = graph.houses[self.tally.other(base, first)][across];
            let rest = (self.members(cover) | self.members(second_cover)) - members;
            for corner in (self.members(cover) - members).iter() {
                let other = graph.houses[corner][kind];
                if self.is_pair_with(other, corner, across, second_cover) {
                    let removals = rest - graph.members(other);
                    if !removals.is_empty() {
                        found(Pattern { bases: [base, other], cover, removals });
                    }
                }
            }
        }
    }

    /// Whether `house` has one member besides `id`, and that lies in `cover`.
    #[inline(always)]
    fn is_pair_with(&self, house: HouseId, id: Id, across: usize, cover: HouseId) -> bool {
        let other = self.tally.other(house, id);
        (self.tally.count(house) == 2) & (self.graph.houses[other][across] == cover)
    }

    #[inline(always)]
    fn members(&self, house: HouseId) -> Set<W> {
        self.graph.members(house) & self.working
    }
}

impl<const W: usize> Pattern<W> {
    /// Ascends in the order in which Explainer finds the patterns of `rule`.
    pub fn order(&self, rule: Rule) -> [u16; 4] {
        let (low, high) = (self.bases[0].min(self.bases[1]), self.bases[0].max(self.bases[1]));
        // Boxes come first, then columns, then rows.
        let kind = |house: HouseId| [0, 0, 2, 1][kind_of(house)];
        let unit = |house: HouseId| kind(house) * 9 + house % 81 / 9;
        match rule {
            Rule::Locked => [kind(low) * 3 + kind(self.cover), unit(low), unit(self.cover), low],
            Rule::HiddenPair => [unit(low), high, low, 0],
            Rule::NakedPair => [unit(self.cover), high, low, 0],
            _ => [unit(high) / 9, unit(high), low, 0],
        }
    }
}
