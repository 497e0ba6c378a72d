//! Aligned pair and triple exclusion.
//!
//! An *excluder* of a group of n cells sees them all and has from two to n candidates. No way to
//! fill the group may use up the digits of an excluder, so a candidate goes if each way to fill
//! the group with it would.

use crate::grid::{Cell, Cells, Digits};
use crate::solver::explainer::deduction::{Candidates, Deduction};
use crate::solver::explainer::order::{common_peers, peers_in_order};
use crate::solver::explainer::state::State;
use crate::solver::step::Reason;

const PAIR: f64 = 6.2;
const TRIPLE: f64 = 7.5;

/// The pairs of cells with two or more candidates, in mask order.
fn pairs(state: &State, among: Cells) -> impl Iterator<Item = [Cell; 2]> {
    let cells = state.cells_with_more_than(1) & among;
    cells.iter().flat_map(move |b| cells.iter().take_while(move |&a| a < b).map(move |a| [a, b]))
}

pub fn pair(state: &State, among: Cells) -> Option<Deduction> {
    let small = state.cells_with_two_to(2);
    pairs(state, among).find_map(|group| exclude(state, &group, small, PAIR))
}

/// The third cell is an excluder of one of the first two.
pub fn triple(state: &State, among: Cells) -> Option<Deduction> {
    let small = state.cells_with_two_to(3);
    let mut pairs = pairs(state, among).filter(|[a, b]| (a.peers() & b.peers() & small).len() >= 2);
    pairs.find_map(|[a, b]| {
        let thirds = (small & among).without(a).without(b);
        let mut thirds = peers_in_order(a, thirds).chain(peers_in_order(b, thirds - a.peers()));
        thirds.find_map(|c| exclude(state, &[a, b, c], small, TRIPLE))
    })
}

fn exclude(state: &State, group: &[Cell], small: Cells, difficulty: f64) -> Option<Deduction> {
    let cells: Cells = group.iter().copied().collect();
    let excluders = Some(common_peers(cells) & small).filter(|common| common.len() >= 2)?;
    let mut search = Assignments { state, group, excluders, possible: [Digits::NONE; 3] };
    search.extend([Digits::NONE; 3], 0);
    let mut removals = Candidates::NONE;
    for (&cell, possible) in group.iter().zip(search.possible) {
        removals.add_digits(cell, state.digits(cell) - possible);
    }
    Deduction::removing(difficulty, removals, Reason::Aligned { cells, excluders })
}

/// Goes through the ways to give each cell of a group one of its candidates.
struct Assignments<'a> {
    state: &'a State,
    group: &'a [Cell],
    excluders: Cells,
    /// For each cell, the digits that it has in some possible assignment.
    possible: [Digits; 3],
}

impl Assignments<'_> {
    fn extend(&mut self, mut chosen: [Digits; 3], at: usize) {
        let Some(&cell) = self.group.get(at) else {
            let used = chosen[0] | chosen[1] | chosen[2];
            if !self.excluders.iter().any(|cell| self.state.digits(cell).is_subset(used)) {
                self.possible = std::array::from_fn(|at| self.possible[at] | chosen[at]);
            }
            return;
        };
        let seen = (0..at).filter(|&earlier| cell.peers().contains(self.group[earlier]));
        for digit in seen.fold(self.state.digits(cell), |left, earlier| left - chosen[earlier]) {
            chosen[at] = digit.into();
            self.extend(chosen, at + 1);
        }
    }
}
