//! Cycles. Which ones Explainer finds depends on its search tree, which is grown for few roots.

use super::choices::{Choice, Choices, Key, Source};
use super::position::Position;
use super::reach::{Reach, seen};
use super::set::{Id, Set};
use super::tree::{Branch, Tree};

/// Offers the cycles of the mode of `reach`. They can remove only what is `refuted`.
///
/// A cycle removes a candidate that sees one of its true literals and one of its false ones. Each
/// of these two leads to the other, and so does any root of the cycle.
#[inline(always)]
pub fn search<const W: usize>(
    position: &Position<W>,
    reach: &Reach<W>,
    refuted: Set<W>,
    choices: &mut Choices<W>,
) {
    let graph = &position.graph;
    let mut near = Set::NONE;
    refuted.iter().for_each(|id| near |= graph.seen_in_units(id));
    near &= reach.linked;
    let mut tree = Tree::new(position, reach);
    let [mut trues, mut falses, mut removable] = [Set::NONE; 3];
    for id in near.iter() {
        for other in (reach.if_true[id] & near & graph.digit_of(id)).iter() {
            let targets = graph.seen_in_units(id) & graph.seen_in_units(other) & refuted;
            let leads_back =
                |&(partner, _): &(Id, _)| partner == id || reach.if_false[id].contains(partner);
            if !targets.is_empty() && tree.partners[other].list().iter().any(leads_back) {
                trues |= Set::of(id);
                falses |= Set::of(other);
                removable |= targets;
            }
        }
    }
    if removable.is_empty() {
        return;
    }
    for root in reach.linked.iter() {
        let (if_true, if_false) = (reach.if_true[root], reach.if_false[root]);
        let removable = if_true & if_false & removable;
        if !(if_true & falses).is_empty() && !(if_false & trues).is_empty() && !removable.is_empty()
        {
            through(position, reach, &mut tree, (root, removable), choices);
        }
    }
}

/// A cycle is a path in the tree to a neighbour of one of the root's partners.
#[inline(always)]
fn through<const W: usize>(
    position: &Position<W>,
    reach: &Reach<W>,
    tree: &mut Tree<W>,
    (root, removable): (Id, Set<W>),
    choices: &mut Choices<W>,
) {
    let (mode, bar) = (reach.mode, choices.bar_among(removable));
    let mut partners = Set::NONE;
    tree.partners[root].list().iter().for_each(|&(id, _)| partners |= Set::of(id));
    tree.start(position, (root, true));
    let (mut layer, mut size, mut found) = (1..tree.count, 4, 0);
    while !layer.is_empty() {
        for index in layer.clone() {
            let last = tree.branch(index).id;
            let (closers, count) =
                position.graph.neighbours_among(last, seen(position, mode, last) & partners);
            for &closer in &closers[..count] {
                let removals = removals(position, tree, index, closer);
                if !removals.is_empty() {
                    found += 1;
                    choices.offer(Choice {
                        key: Key::least(mode, size).in_order([root, 0, found]),
                        source: Source::Cycle { mode, root, last, closer },
                        conclusion: None,
                        removals,
                    });
                }
            }
        }
        size += 2;
        if Key::least(mode, size).in_order([root, 0, 0]) > bar {
            return;
        }
        let end = layer.end;
        for index in layer {
            tree.grow(position, index);
        }
        layer = end..tree.count;
    }
}

/// What the cycle through branch `last` and `closer` removes: nothing if the path has used `closer`.
#[inline(always)]
fn removals<const W: usize>(
    position: &Position<W>,
    tree: &Tree<W>,
    last: usize,
    closer: Id,
) -> Set<W> {
    let (graph, root) = (&position.graph, tree.branch(0).id);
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
