//! Simple chains and cycles: single paths of links, in a state that does not change.

use super::derivation::End;
use super::link::{ALL_HOUSES, CELL_ONLY, LITERALS, UNITS_ONLY, children, index_of, opposite};
use super::{Chain, Rank, sorted};
use crate::grid::{Cells, Digit};
use crate::solver::explainer::deduction::{Candidates, Effect};
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::state::State;
use crate::solver::step::{Argument, Candidate, House, Literal};

/// Which links a path may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Only those of one digit.
    X,
    /// Any, but a true literal must follow within its cell. There are only cycles in this mode.
    Y,
    Xy,
}

impl Mode {
    pub fn rank(self) -> Rank {
        match self {
            Mode::X => Rank::X,
            Mode::Y => Rank::Y,
            Mode::Xy => Rank::Xy,
        }
    }

    pub fn chain_base(self) -> f64 {
        if self == Mode::Xy { 7.0 } else { 6.6 }
    }

    pub fn cycle_base(self) -> f64 {
        if self == Mode::Xy { 7.0 } else { 6.5 }
    }

    fn children(self, state: &State, parent: Literal) -> Vec<(Literal, House)> {
        let houses = match self {
            Mode::X => UNITS_ONLY,
            Mode::Y if !parent.holds => CELL_ONLY,
            Mode::Y | Mode::Xy => ALL_HOUSES,
        };
        children(state, parent, houses)
    }
}

/// All deductions, the best first.
pub fn all(state: &State) -> Vec<Chain> {
    let mut found = Vec::new();
    for mode in [Mode::X, Mode::Y, Mode::Xy] {
        let cells = if mode == Mode::Y {
            state.cells_with_two_to(2)
        } else {
            state.cells_with_more_than(1)
        };
        for cell in cells {
            for candidate in state.digits(cell).iter().map(|digit| Candidate { cell, digit }) {
                found.extend(cycles(state, mode, candidate));
                if mode != Mode::Y {
                    let roots = [true, false].map(|holds| Literal { candidate, holds });
                    found.extend(roots.into_iter().filter_map(|root| chain(state, mode, root)));
                }
            }
        }
    }
    sorted(found)
}

/// A breadth-first search, whose nodes are also its queue.
struct Tree {
    root: Literal,
    /// All nodes but the root, each with its parent, which for a child of the root is `None`.
    nodes: Vec<((Literal, House), Option<usize>)>,
    queued: [bool; LITERALS],
}

impl Tree {
    fn new(state: &State, mode: Mode, root: Literal) -> Tree {
        let mut tree = Tree { root, nodes: Vec::new(), queued: [false; LITERALS] };
        tree.queued[index_of(root)] = true;
        mode.children(state, root).into_iter().for_each(|link| tree.queue(link, None));
        tree
    }

    fn queue(&mut self, link: (Literal, House), parent: Option<usize>) {
        self.queued[index_of(link.0)] = true;
        self.nodes.push((link, parent));
    }

    /// The links from a node back to the root.
    fn ancestry(&self, node: usize) -> impl Iterator<Item = (Literal, House)> {
        std::iter::successors(Some(node), |&at| self.nodes[at].1).map(|at| self.nodes[at].0)
    }

    /// The path from the root through `node` to its child `last`.
    fn path(&self, node: usize, last: (Literal, House)) -> End {
        let mut links: Vec<_> = std::iter::once(last).chain(self.ancestry(node)).collect();
        links.reverse();
        End::of_path(self.root, &links)
    }
}

/// The shortest path from `root` to its opposite.
pub fn chain(state: &State, mode: Mode, root: Literal) -> Option<Chain> {
    let mut tree = Tree::new(state, mode, root);
    let mut at = 0;
    while let Some(&((parent, _), _)) = tree.nodes.get(at) {
        for link @ (child, _) in mode.children(state, parent) {
            if child == opposite(root) {
                let (kind, ends) = ((Argument::Chain, mode.rank()), vec![tree.path(at, link)]);
                return Chain::concluding(state, child, kind, mode.chain_base(), ends);
            }
            if !tree.queued[index_of(child)] {
                tree.queue(link, Some(at));
            }
        }
        at += 1;
    }
    None
}

/// The cycles through a true candidate that remove something.
///
/// Quirk: a true literal is queued only once, so only cycles along that tree are found.
pub fn cycles(state: &State, mode: Mode, candidate: Candidate) -> Vec<Chain> {
    let root = Literal { candidate, holds: true };
    let mut tree = Tree::new(state, mode, root);
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(&((parent, _), grandparent)) = tree.nodes.get(at) {
        for link @ (child, _) in mode.children(state, parent) {
            if child == root && grandparent.is_some() {
                found.extend(cycle(state, mode, tree.path(at, link)));
            }
            let is_new = match child.holds {
                true => !tree.queued[index_of(child)],
                false => tree.ancestry(at).all(|(earlier, _)| earlier != child),
            };
            if is_new {
                tree.queue(link, Some(at));
            }
        }
        at += 1;
    }
    found
}

fn cycle(state: &State, mode: Mode, end: End) -> Option<Chain> {
    let removals = cycle_removals(state, end.facts.iter().map(|fact| fact.literal));
    let size = end.index as u32;
    (!removals.is_empty()).then(|| Chain {
        argument: Argument::Cycle,
        ends: vec![end],
        rank: mode.rank(),
        size,
        difficulty: Difficulty::of_chain(mode.cycle_base(), size),
        effect: Effect::Remove(removals),
        removals,
    })
}

/// Either all true literals of a cycle hold, or the opposites of all its false ones. So a
/// candidate goes that sees its digit in both.
///
/// Quirk: the cycle's own cells lose nothing.
fn cycle_removals(state: &State, literals: impl Iterator<Item = Literal>) -> Candidates {
    let mut seen = [[Cells::NONE; 2]; 9];
    let mut outside = Cells::ALL;
    for Literal { candidate: Candidate { cell, digit }, holds } in literals {
        seen[digit.index()][usize::from(holds)] |= cell.peers();
        outside = outside.without(cell);
    }
    let mut removals = Candidates::NONE;
    for (digit, [by_false, by_true]) in Digit::all().zip(seen) {
        removals.add_cells(by_false & by_true & outside & state.cells_with(digit), digit);
    }
    removals
}
