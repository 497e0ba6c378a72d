//! Qb, the net of binary relations: what each pair of candidates may be, cut down triple by triple
//! until every triple is consistent.

use super::Note;
use super::candidates::{Candidates, Node};
use crate::grid::Unit;
use crate::lang::Counter;
use crate::solver::gsf::solver::{Contradiction, Solver};

/// The pairs of truth values that two candidates may take: bit `2 * first + second`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation(pub u8);

impl Relation {
    const DIFFER: Relation = Relation(0b0110);
    const NOT_BOTH: Relation = Relation(0b0111);

    fn reversed(self) -> Relation {
        Relation(self.0 & 0b1001 | self.0 << 1 & 0b0100 | self.0 >> 1 & 0b0010)
    }
}

/// One node's relations with 64 others: word `n` has bit `n` of each.
type Block = [u64; 4];

/// A triple that was cut, with the relations round it before and after.
type Cut = ([usize; 3], [Relation; 3], [Relation; 3]);

struct Net {
    nodes: usize,
    /// The blocks in a row. Only the relations of a node with later ones are kept.
    width: usize,
    blocks: Vec<Block>,
}

pub fn apply<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) -> Result<(), Contradiction> {
    let candidates = solver.candidates();
    if candidates.count() < 2 {
        return Ok(());
    }
    let mut net = Net::new(&candidates);
    for sweep in 1.. {
        let traced = solver.verbosity() >= 3;
        let mut trace = |(nodes, before, after): Cut| {
            let nodes = nodes.map(|node| candidates.all()[node]);
            solver.note(Note::NetCut { sweep, nodes, before, after });
        };
        let cuts = net.sweep(traced.then_some(&mut trace));
        solver.counters.bump(Counter::NET_SWEEPS, 1);
        solver.counters.bump(Counter::NET_CUTS, cuts);
        solver.credit(1 + cuts);
        if cuts == 0 {
            break;
        }
    }
    for (node, candidate) in candidates.all().iter().enumerate() {
        let is_live = solver.board.live(candidate.cell).contains(candidate.digit);
        match net.values(node) {
            (false, false) => return Err(Contradiction),
            (true, false) if is_live => solver.remove(candidate.cell, candidate.digit.into()),
            (false, true) if is_live => solver.keep(candidate.cell, candidate.digit.into()),
            _ => continue,
        }
        solver.end_instance();
        if solver.flags().single_move {
            break;
        }
    }
    Ok(())
}

impl Net {
    fn new(candidates: &Candidates) -> Net {
        let (nodes, width) = (candidates.count(), candidates.count().div_ceil(64));
        let mut net = Net { nodes, width, blocks: vec![[u64::MAX; 4]; nodes * width] };
        for node in 0..nodes as Node {
            for other in candidates.conflicts(node).filter(|&other| other > node) {
                let (first, second) = (candidates.get(node), candidates.get(other));
                let alone = if first.cell == second.cell {
                    candidates.live(first.cell).len() == 2
                } else {
                    let is_pair =
                        |&unit: &Unit| candidates.in_unit(first.digit, unit).eq([node, other]);
                    first.cell.units().iter().any(is_pair)
                };
                let relation = if alone { Relation::DIFFER } else { Relation::NOT_BOTH };
                net.set(node.into(), other.into(), relation);
            }
        }
        net
    }

    fn get(&self, low: usize, high: usize) -> Relation {
        relation_in(self.blocks[low * self.width + high / 64], high % 64)
    }

    fn set(&mut self, low: usize, high: usize, relation: Relation) {
        for (pair, word) in self.blocks[low * self.width + high / 64].iter_mut().enumerate() {
            *word = *word & !(1 << (high % 64)) | u64::from(relation.0 >> pair & 1) << (high % 64);
        }
    }

    /// Whether the node may be false, and whether it may be true. Once the net is consistent, any
    /// one of its relations tells.
    fn values(&self, node: usize) -> (bool, bool) {
        let relation = if node == 0 { self.get(0, 1) } else { self.get(0, node).reversed() };
        (relation.0 & 0b0011 != 0, relation.0 & 0b1100 != 0)
    }

    /// Visits all triples in order, and gives the number in which something was cut.
    fn sweep(&mut self, mut trace: Option<&mut impl FnMut(Cut)>) -> u32 {
        let mut cuts = 0;
        for first in 0..self.nodes {
            for second in first + 1..self.nodes {
                let mut third = second + 1;
                while third < self.nodes {
                    let (visited, cut) = self.visit([first, second, third], trace.as_deref_mut());
                    third += visited;
                    cuts += cut;
                }
            }
        }
        cuts
    }

    /// Visits this triple and those that follow it in its block, at once. They share only the
    /// relation of the first two nodes, so the visit ends with the first triple that cuts that.
    /// Gives the number of triples visited, and of those cut.
    #[inline]
    fn visit(
        &mut self,
        [first, second, third]: [usize; 3],
        trace: Option<&mut impl FnMut(Cut)>,
    ) -> (usize, u32) {
        let shared = self.get(first, second);
        let rows = [first, second].map(|node| node * self.width + third / 64);
        let old = rows.map(|row| self.blocks[row]);
        let (kept_shared, kept) = supported(shared, old);

        let (start, end) = (third % 64, (self.nodes - third / 64 * 64).min(64));
        let mut cuts_shared = 0;
        for pair in (0..4).filter(|pair| shared.0 >> pair & 1 != 0) {
            cuts_shared |= !kept_shared[pair] & u64::MAX << start;
        }
        let last = (cuts_shared.trailing_zeros() as usize).min(end - 1);
        let visited = u64::MAX << start & u64::MAX >> (63 - last);
        let mut cut = cuts_shared & visited;
        if cut != 0 {
            self.set(first, second, relation_in(kept_shared, last));
        }
        for (side, row) in rows.into_iter().enumerate() {
            for pair in 0..4 {
                let lost = old[side][pair] & !kept[side][pair] & visited;
                self.blocks[row][pair] ^= lost;
                cut |= lost;
            }
        }
        if let Some(trace) = trace {
            for at in (start..=last).filter(|at| cut >> at & 1 != 0) {
                let round = |shared, [of_first, of_second]: [Block; 2]| {
                    [shared, relation_in(of_second, at), relation_in(of_first, at).reversed()]
                };
                let after = round(relation_in(kept_shared, at), kept);
                trace(([first, second, third - start + at], round(shared, old), after));
            }
        }
        (last + 1 - start, cut.count_ones())
    }
}

#[inline]
fn relation_in(block: Block, at: usize) -> Relation {
    Relation((0..4).map(|pair| ((block[pair] >> at & 1) as u8) << pair).sum())
}

/// For two nodes and 64 third ones, the pairs that occur in an assignment of all three: those of
/// the two nodes, and those of each with the third.
#[inline]
fn supported(shared: Relation, [of_first, of_second]: [Block; 2]) -> (Block, [Block; 2]) {
    let (mut kept_shared, mut kept) = ([0; 4], [[0; 4]; 2]);
    for values in 0..8 {
        let (first, second, third) = (values >> 2, values >> 1 & 1, values & 1);
        let permitted = u64::from(shared.0 >> (2 * first + second) & 1).wrapping_neg();
        let occurs = permitted & of_first[2 * first + third] & of_second[2 * second + third];
        kept_shared[2 * first + second] |= occurs;
        kept[0][2 * first + third] |= occurs;
        kept[1][2 * second + third] |= occurs;
    }
    (kept_shared, kept)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::random_puzzle;
    use crate::support::rng::Rng;

    /// A sweep that takes one triple at a time.
    fn plain_sweep(net: &mut Net) -> Vec<[usize; 3]> {
        let (nodes, mut cuts) = (net.nodes, Vec::new());
        for i in 0..nodes {
            for (j, k) in (i + 1..nodes).flat_map(|j| (j + 1..nodes).map(move |k| (j, k))) {
                let edges = [(i, j), (i, k), (j, k)];
                let old = edges.map(|(low, high)| net.get(low, high));
                let mut new = [Relation(0); 3];
                for values in 0..8 {
                    let pairs = [values >> 1, values >> 1 & 2 | values & 1, values & 3];
                    if (0..3).all(|edge| old[edge].0 >> pairs[edge] & 1 != 0) {
                        (0..3).for_each(|edge| new[edge].0 |= 1 << pairs[edge]);
                    }
                }
                if new != old {
                    (0..3).for_each(|edge| net.set(edges[edge].0, edges[edge].1, new[edge]));
                    cuts.push([i, j, k]);
                }
            }
        }
        cuts
    }

    #[test]
    fn a_sweep_by_blocks_cuts_the_same_triples_as_a_plain_one() {
        let (clues, _) = random_puzzle(&mut Rng::stream(51, 0));
        let candidates = Candidates::of(&clues.into());
        let (mut net, mut plain) = (Net::new(&candidates), Net::new(&candidates));
        for _ in 0..2 {
            let mut cuts = Vec::new();
            let count = net.sweep(Some(&mut |cut: Cut| cuts.push(cut.0)));
            assert!(count > 0 && count as usize == cuts.len());
            assert_eq!(cuts, plain_sweep(&mut plain));
            assert_eq!(net.blocks, plain.blocks);
        }
    }
}
