//! Simple chains. The size of one is a shortest distance, so all are found at once, and without
//! their paths.

use super::choices::{Choice, Choices, Key, Source};
use super::cycle;
use super::outlook::Outlook;
use super::position::{Link, Position};
use super::reach::{Reach, seen};
use super::set::{Id, Set};
use super::tree::Tree;
use crate::solver::explainer::chain::simple::Mode;
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::fast::vectorized;

impl<const W: usize> Reach<W> {
    /// Offers the chains and cycles of one mode.
    pub fn search(&mut self, position: &Position<W>, mode: Mode, choices: &mut Choices<W>) {
        if Key::least(mode, 4) < *choices.overall_bar() {
            vectorized(
                #[inline(always)]
                || {
                    let refuted = self.chains(position, mode, choices);
                    // Whatever a cycle removes, a path of its mode refutes.
                    if !refuted.is_empty() {
                        cycle::search(position, self, refuted, choices);
                    }
                },
            );
        }
    }

    /// Whether there is any chain or cycle. If not, the outlook of static chains is nearly ready.
    pub fn has_chain(&mut self, position: &Position<W>) -> bool {
        vectorized(
            #[inline(always)]
            || !self.finds_no_chain(position),
        )
    }

    /// What static trials come to know. Simple chains have failed, so none meets a contradiction.
    pub fn static_outlook(&mut self, position: &Position<W>, outlook: &mut Outlook<W>) {
        outlook.doubtful = Set::NONE;
        vectorized(
            #[inline(always)]
            || self.falses(position, &mut outlook.falses),
        );
    }

    /// What the chains of one mode remove that are no harder than `most`.
    pub fn refuted_within(&mut self, position: &Position<W>, most: Difficulty) -> Set<W> {
        let fits = |mode: Mode, size| Difficulty::of_chain(mode.chain_base(), size) <= most;
        let mode = if fits(Mode::Xy, 8) { Mode::Xy } else { Mode::X };
        vectorized(
            #[inline(always)]
            || {
                self.start(position, mode);
                let mut size = 4;
                while fits(mode, size + 2) && self.extend(position) {
                    size += 2;
                }
                if fits(mode, size) { self.refuted(position) } else { Set::NONE }
            },
        )
    }

    /// Lets all paths grow for as long as a deduction of their size could be chosen, and once more,
    /// as cycles of that size need. Gives the candidates that they refute.
    #[inline(always)]
    fn chains(&mut self, position: &Position<W>, mode: Mode, choices: &mut Choices<W>) -> Set<W> {
        self.start(position, mode);
        let (mut refuted, mut proved) = (Set::NONE, Set::<W>::NONE);
        let mut size = 4;
        loop {
            let fresh = self.refuted(position) - refuted;
            refuted |= fresh;
            if Key::least(mode, size) > *choices.overall_bar() {
                return refuted;
            }
            if mode != Mode::Y && !refuted.is_empty() {
                let key = Key::new(mode.chain_base(), size, mode.rank(), [0; 3]);
                let mut offer = |id: Id, holds: bool| {
                    choices.offer(Choice {
                        key: key.in_order([id, 1 + u16::from(holds), 0]),
                        source: Source::Chain(mode, (id, !holds)),
                        conclusion: Some((id, holds)),
                        removals: position.removals(id, holds),
                    });
                };
                fresh.iter().for_each(|id| offer(id, false));
                for &Link { ends: [a, b], .. } in position.links(mode) {
                    for (id, partner) in [(a, b), (b, a)] {
                        if self.if_false[id].contains(partner) && !proved.contains(id) {
                            proved.insert(id);
                            offer(id, true);
                        }
                    }
                }
            }
            if !self.extend(position) {
                return refuted;
            }
            size += 2;
        }
    }
}

/// The path of a chain or cycle, from its end back to its root, and all members of the houses that
/// its links need to be small.
#[inline(always)]
pub fn retrace<const W: usize>(
    position: &Position<W>,
    tree: &mut Tree<W>,
    source: Source,
) -> (Vec<Id>, Set<W>) {
    let graph = &position.graph;
    let mut path = Vec::with_capacity(16);
    let (root, wanted) = match source {
        Source::Chain(mode, root @ (id, true)) => {
            path.push(id);
            (root, seen(position, mode, id))
        }
        Source::Chain(_, root @ (id, false)) => (root, Set::of(id)),
        Source::Cycle { root, last, closer, .. } => {
            path.push(closer);
            ((root, true), Set::of(last))
        }
        _ => unreachable!("only paths are retraced"),
    };
    tree.start(position, root);
    let end = tree.find(position, wanted);
    let mut members = Set::NONE;
    for branch in tree.ancestry(end) {
        members |= graph.members(branch.house);
        path.extend([branch.id, branch.via]);
    }
    path.push(root.0);
    if let Source::Cycle { root, closer, .. } = source {
        let closing = tree.partners[closer].list().iter().find(|link| link.0 == root);
        members |= graph.members(closing.expect("the closer is a partner").1);
        // In a cycle the houses of false literals count too.
        for &[child, parent] in path.as_chunks().0 {
            let mut houses = graph.houses[child].into_iter().zip(graph.houses[parent]);
            let shared = houses.find(|(own, other)| own == other);
            members |= graph.members(shared.expect("they are neighbours").0);
        }
    }
    (path, members)
}
