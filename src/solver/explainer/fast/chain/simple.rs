//! Simple chains and cycles. The size of a chain is a shortest distance, so all are found at once
//! and without their paths. Cycles depend on the search tree, which is grown for few roots.

use super::choices::{Choice, Choices, Key, Source};
use super::forcing::Outlook;
use super::position::Position;
use super::reach::Reach;
use super::set::{Id, Set};
use super::tree::{Branch, Tree};
use crate::solver::explainer::chain::simple::Mode;
use crate::solver::explainer::fast::vectorized;

/// The space that the searches work in.
pub struct Simple<const W: usize> {
    reach: Box<Reach<W>>,
    tree: Tree<W>,
}

/// A key that no deduction of this size in `mode` can beat.
#[inline(always)]
fn least_key(mode: Mode, size: u32) -> Key {
    Key::new(mode.cycle_base(), size, mode.rank(), [0; 3])
}

impl<const W: usize> Simple<W> {
    pub fn new() -> Self {
        Simple { reach: Reach::new(), tree: Tree::new() }
    }

    /// Offers the deductions of one mode.
    pub fn search(&mut self, position: &Position<W>, mode: Mode, choices: &mut Choices<W>) {
        if least_key(mode, 4) < *choices.overall_bar() {
            vectorized(
                #[inline(always)]
                || {
                    // Whatever a cycle removes, a path of its mode refutes.
                    if self.chains(position, mode, choices) {
                        for at in 0..self.reach.linked.len() {
                            self.cycles(position, self.reach.linked[at], choices);
                        }
                    }
                },
            );
        }
    }

    /// What static trials come to know. Simple chains have failed, so none meets a contradiction.
    pub fn static_outlook(&mut self, position: &Position<W>, outlook: &mut Outlook<W>) {
        outlook.doubtful = Set::NONE;
        vectorized(
            #[inline(always)]
            || self.reach.finish(position, &mut outlook.falses),
        );
    }

    /// Lets all paths grow for as long as a deduction of their size could be chosen. Gives whether
    /// there may be a cycle.
    #[inline(always)]
    fn chains(&mut self, position: &Position<W>, mode: Mode, choices: &mut Choices<W>) -> bool {
        let reach = &mut *self.reach;
        reach.start(position, mode);
        let (mut refuted, mut proved) = (Set::NONE, Set::<W>::NONE);
        let mut size = 4;
        loop {
            let fresh = reach.refuted(position) - refuted;
            refuted |= fresh;
            if mode != Mode::Y && !refuted.is_empty() {
                let mut offer = |id: Id, holds: bool| {
                    choices.offer(Choice {
                        key: Key::new(
                            mode.chain_base(),
                            size,
                            mode.rank(),
                            [id, 1 + u16::from(holds), 0],
                        ),
                        source: Source::Chain(mode, (id, !holds)),
                        conclusion: Some((id, holds)),
                        removals: position.removals(id, holds),
                    });
                };
                fresh.iter().for_each(|id| offer(id, false));
                for &(id, partner) in reach.links() {
                    if reach.if_false[id].contains(partner) && !proved.contains(id) {
                        proved.insert(id);
                        offer(id, true);
                    }
                }
            }
            size += 2;
            // A cycle as long as the last chain needs paths one link longer.
            if !reach.extend() {
                return !refuted.is_empty();
            }
            if least_key(mode, size) > *choices.overall_bar() {
                return true;
            }
        }
    }

    /// A cycle is a path in the tree to a neighbour of one of the root's partners.
    #[inline(always)]
    fn cycles(&mut self, position: &Position<W>, root: Id, choices: &mut Choices<W>) {
        let (reach, tree, mode) = (&*self.reach, &mut self.tree, self.reach.mode);
        // What a cycle removes is false whichever way the root goes.
        let removable = reach.if_true[root] & reach.if_false[root];
        if removable.is_empty() {
            return;
        }
        let bar = choices.bar_among(removable);
        let mut closers = Set::NONE;
        reach.partners[root].list().iter().for_each(|&(id, _)| closers |= Set::of(id));
        tree.start(position, reach, (root, true));
        let (mut layer, mut size, mut found) = (1..tree.count, 4, 0);
        while !layer.is_empty() {
            for index in layer.clone() {
                let last = tree.branch(index).id;
                if (Reach::seen(position, mode, last) & closers).is_empty() {
                    continue;
                }
                for closer in reach.onward(last).filter(|&id| closers.contains(id)) {
                    let removals = cycle_removals(position, tree, index, closer);
                    if !removals.is_empty() {
                        found += 1;
                        choices.offer(Choice {
                            key: Key::new(mode.cycle_base(), size, mode.rank(), [root, 0, found]),
                            source: Source::Cycle { mode, root, last, closer },
                            conclusion: None,
                            removals,
                        });
                    }
                }
            }
            size += 2;
            if least_key(mode, size) > bar {
                return;
            }
            let end = layer.end;
            for index in layer {
                tree.grow(reach, index);
            }
            layer = end..tree.count;
        }
    }

    /// The path of a deduction of the mode last searched, from its end back to its root, and all
    /// members of the houses that its links need to be small.
    #[inline(always)]
    pub fn retrace(&mut self, position: &Position<W>, source: Source) -> (Vec<Id>, Set<W>) {
        let (graph, reach, tree) = (position.graph, &*self.reach, &mut self.tree);
        let mut path = Vec::with_capacity(16);
        let mut members = Set::NONE;
        let shared = |a: Id, b: Id| {
            let houses = graph.houses[a].into_iter().zip(graph.houses[b]);
            houses.rev().fold(0, |first, (own, other)| if own == other { own } else { first })
        };
        let end = match source {
            Source::Chain(mode, root @ (id, true)) => {
                let seen = Reach::seen(position, mode, id);
                path.push(id);
                tree.start(position, reach, root);
                tree.find(reach, |last| seen.contains(last))
            }
            Source::Chain(_, root @ (id, false)) => {
                tree.start(position, reach, root);
                tree.find(reach, |last| last == id)
            }
            Source::Cycle { root, last, closer, .. } => {
                tree.start(position, reach, (root, true));
                let end = tree.find(reach, |id| id == last);
                let closing = reach.partners[closer].list().iter().find(|link| link.0 == root);
                members |= graph.members(closing.expect("the closer is a partner").1);
                // Quirk: in a cycle the houses of false literals count too.
                members |= graph.members(shared(closer, last));
                for branch in tree.ancestry(end) {
                    members |=
                        graph.members(shared(branch.via, tree.branch(branch.parent.into()).id));
                }
                path.push(closer);
                end
            }
            _ => unreachable!("only paths are found here"),
        };
        for branch in tree.ancestry(end) {
            members |= graph.members(branch.house);
            path.extend([branch.id, branch.via]);
        }
        path.push(tree.branch(0).id);
        (path, members)
    }
}

/// What the cycle through branch `last` and `closer` removes: nothing if the path has used `closer`.
#[inline(always)]
fn cycle_removals<const W: usize>(
    position: &Position<W>,
    tree: &Tree<W>,
    last: usize,
    closer: Id,
) -> Set<W> {
    let (graph, root) = (position.graph, tree.branch(0).id);
    let (mut by_true, mut by_false) = (graph.seen[root], graph.seen[closer]);
    let mut own_cells = graph.cell_of(root) | graph.cell_of(closer);
    for Branch { id, via, .. } in tree.ancestry(last) {
        if via == closer {
            return Set::NONE;
        }
        by_true |= graph.seen[id];
        by_false |= graph.seen[via];
        own_cells |= graph.cell_of(id) | graph.cell_of(via);
    }
    (by_true & by_false & position.alive) - own_cells
}
