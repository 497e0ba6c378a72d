//! Closes the graph of one digit, with the same edges and triangles as the explained graphs.
//!
//! The order in which walks are met decides the moves. A visit therefore first finds, by sets,
//! all that it will gain, and then goes in order along only the walks that gain something.

use super::graph::Graph;
use super::matrix::Matrix;
use crate::grid::{Cell, Digit, bits};
use crate::solver::gsf::Edge;
use crate::solver::gsf::chain::rules::{self, Conclusion};
use crate::solver::gsf::chain::trial::TrialEdge;
use fearless_simd::prelude::*;
use std::ops::ControlFlow;

/// For each vertex, its neighbours other than by unit edges, oldest first.
pub struct Lists {
    neighbours: [[u8; 64]; 64],
    lengths: [u8; 64],
}

impl Lists {
    pub const EMPTY: Lists = Lists { neighbours: [[0; 64]; 64], lengths: [0; 64] };

    #[inline(always)]
    fn push(&mut self, vertex: usize, neighbour: usize, wanted: bool) {
        let length = &mut self.lengths[vertex % 64];
        self.neighbours[vertex % 64][usize::from(*length) % 64] = neighbour as u8;
        *length += u8::from(wanted);
    }

    #[inline(always)]
    fn join(&mut self, one: usize, other: usize) {
        self.push(one, other, true);
        self.push(other, one, true);
    }
}

/// A copy of one graph that gains the edges which its chains imply, vertex by vertex.
pub struct Closure<'a, S, M> {
    nand: M,
    or: M,
    arrows: M,
    /// The arrows, reversed.
    back: M,
    /// The pairs between which nothing is derived, though they have no nand or or edge.
    blocked: M,
    graph: &'a Graph<M>,
    lists: &'a mut Lists,
    finished: u64,
    simd: S,
}

/// Two sets of vertices: one to do with nand edges, and one with or edges.
#[derive(Clone, Copy, Default)]
struct Sides {
    nand: u64,
    or: u64,
}

/// The state of a visit. Its walks go from `start` through a near and a far vertex.
struct Visit {
    start: usize,
    /// The neighbours that `start` has by now.
    neighbours: Sides,
    /// The vertices that have yet to be joined to it.
    missing: u64,
    /// The far vertices that have an edge to one of those.
    deriving: Sides,
    /// The far vertices that may close a triangle, while one is sought.
    closing: Sides,
    triangle: Option<[usize; 2]>,
}

impl<'a, S: Simd, M: Matrix> Closure<'a, S, M> {
    #[inline(always)]
    pub fn new(simd: S, graph: &'a Graph<M>, lists: &'a mut Lists) -> Self {
        lists.lengths = [0; 64];
        let mut joined = graph.peers;
        for &link in graph.grouped_links() {
            let [first, second] = graph.arms(link);
            for (anchors, others) in [(first, second), (second, first)] {
                for anchor in bits(anchors & graph.anchored) {
                    for other in bits(others & !joined.row(anchor)) {
                        lists.join(anchor, other);
                    }
                }
                joined.join(simd, anchors & graph.anchored, others);
            }
        }
        let Graph { nand, or, .. } = *graph;
        let (arrows, back, blocked) = (M::EMPTY, M::EMPTY, M::EMPTY);
        Closure { nand, or, arrows, back, blocked, graph, lists, finished: 0, simd }
    }

    /// Adds an edge from the trials, and tells whether it is a new arrow.
    #[inline(always)]
    pub fn add(&mut self, edge: &TrialEdge) -> bool {
        let Some((from, to)) = self.graph.ends(edge.from, edge.to) else { return false };
        let is_new = (self.nand.row(from) | self.or.row(from)) >> to & 1 == 0;
        let is_arrow = is_new & !edge.two_way;
        for (one, other) in [(from, to), (to, from)] {
            self.or.insert(one, other, edge.two_way);
            self.blocked.insert(one, other, is_arrow);
        }
        self.arrows.insert(from, to, is_arrow);
        self.back.insert(to, from, is_arrow);
        self.lists.push(from, to, is_new);
        self.lists.push(to, from, is_new & edge.two_way);
        is_arrow
    }

    #[inline(always)]
    pub fn block(&mut self, one: Cell, other: Cell) {
        if let Some((one, other)) = self.graph.ends(one, other) {
            self.blocked.insert(one, other, true);
            self.blocked.insert(other, one, true);
        }
    }

    /// Sweeps until nothing is new, or with `hurry` until all `promising` vertices are finished.
    /// Appends the conclusions, each with the number of its sweep.
    #[inline(always)]
    pub fn close(
        &mut self,
        digit: Digit,
        promising: u64,
        hurry: bool,
        conclusions: &mut Vec<(u32, Conclusion)>,
    ) {
        let (mut sweep, mut start, mut idle) = (0, 0, 0);
        while idle < self.graph.order && (!hurry || promising & !self.finished != 0) {
            idle += 1;
            if let Some(visit) = self.visit(start, promising & !self.finished) {
                let Sides { nand, or } = visit.neighbours;
                let (new_nand, new_or) = (nand ^ self.nand.row(start), or ^ self.or.row(start));
                self.nand.join(self.simd, 1 << start, new_nand);
                self.or.join(self.simd, 1 << start, new_or);
                idle = if new_nand | new_or != 0 { 0 } else { idle };
                if let Some([near, far]) = visit.triangle {
                    self.finished |= 1 << start;
                    conclusions
                        .extend(self.conclude(digit, [start, near, far]).map(|it| (sweep, it)));
                }
            }
            start += 1;
            if start == self.graph.order {
                (sweep, start) = (sweep + 1, 0);
            }
        }
    }

    #[inline(always)]
    fn conclude(&self, digit: Digit, corners: [usize; 3]) -> Option<Conclusion> {
        let edge = |from: usize, to: usize| {
            let has = |matrix: &M| matrix.row(corners[from]) >> corners[to] & 1 != 0;
            Edge::of(has(&self.nand), has(&self.or)).unwrap_or(Edge::Arrow)
        };
        let rule = rules::rule([edge(0, 1), edge(1, 2), edge(2, 0)])?;
        Some(Conclusion { cell: self.graph.cell(corners[rule.corner]), digit, places: rule.places })
    }

    /// The newest of some neighbours of a vertex.
    #[inline(always)]
    fn newest(&self, vertex: usize, neighbours: u64) -> usize {
        let [row, column, block] = self.graph.mates(vertex);
        let listed = neighbours & !(row | column | block);
        if listed & listed.wrapping_sub(1) != 0 {
            let length = usize::from(self.lists.lengths[vertex % 64]);
            let mut list = self.lists.neighbours[vertex % 64].iter().take(length).rev();
            return list.find(|&&other| listed >> other & 1 != 0).map_or(0, |&other| other.into());
        }
        // Unit edges were made row first, then column, then box, and each ascending.
        let mut latest = neighbours;
        for later in [neighbours & !row, neighbours & !(row | column), listed] {
            latest = std::hint::select_unpredictable(later != 0, later, latest);
        }
        (latest | 1).ilog2() as usize
    }

    /// Returns `None` if there is nothing to gain at `start`.
    #[inline(always)]
    fn visit(&mut self, start: usize, seeking: u64) -> Option<Visit> {
        let (simd, others) = (self.simd, !(1 << start));
        let near = Sides { nand: self.nand.row(start), or: self.or.row(start) };
        let ends = Sides {
            nand: self.nand.meeting(simd, self.or.meeting(simd, near.nand) & others),
            or: self.or.meeting(simd, self.nand.meeting(simd, near.or) & others),
        };
        let missing =
            (ends.nand | ends.or) & others & !(near.nand | near.or | self.blocked.row(start));
        let seeks = seeking >> start & 1 != 0;
        if missing == 0 && !seeks {
            return None;
        }
        if !seeks && missing.is_power_of_two() && missing & ends.nand & ends.or == 0 {
            // One new edge of a sure kind is the same whichever walk comes first.
            self.lists.join(start, missing.trailing_zeros() as usize);
            let neighbours = Sides {
                nand: near.nand | (missing & ends.nand),
                or: near.or | (missing & ends.or),
            };
            let (deriving, closing) = Default::default();
            return Some(Visit {
                start,
                neighbours,
                missing: 0,
                deriving,
                closing,
                triangle: None,
            });
        }
        let mask = if seeks { u64::MAX } else { 0 };
        let closing = Sides {
            nand: mask & (near.nand | (ends.nand & missing)),
            or: mask & (near.or | (ends.or & missing) | self.back.row(start)),
        };
        let deriving = self.leading_to(missing);
        let mut visit =
            Visit { start, neighbours: near, missing, deriving, closing, triangle: None };
        let near_or = near.or | self.arrows.row(start);
        let mut later = near.nand | near_or;
        loop {
            let Visit { deriving, closing, .. } = visit;
            let by_nand = self.or.meeting(simd, deriving.nand | closing.nand)
                | self.arrows.meeting(simd, closing.nand);
            later &= (near.nand & by_nand)
                | (near_or & self.nand.meeting(simd, deriving.or | closing.or));
            if later == 0 {
                return Some(visit);
            }
            let vertex = self.newest(start, later);
            later ^= 1 << vertex;
            if self.go_through(&mut visit, vertex).is_break() {
                return Some(visit);
            }
        }
    }

    #[inline(always)]
    fn leading_to(&self, ends: u64) -> Sides {
        Sides { nand: self.nand.meeting(self.simd, ends), or: self.or.meeting(self.simd, ends) }
    }

    /// Follows the walks whose first edge leads to `near`. Breaks when nothing is left to gain.
    #[inline(always)]
    fn go_through(&mut self, visit: &mut Visit, near: usize) -> ControlFlow<()> {
        let start = visit.start;
        let if_has = |matrix: &M, vertex: usize| (matrix.row(start) >> vertex & 1).wrapping_neg();
        // The far vertices from which a nand edge, or an or edge, would complete a chain.
        let chains = Sides {
            nand: self.or.row(near) & if_has(&self.nand, near),
            or: self.nand.row(near) & if_has(&self.or, near),
        };
        let with_arrows = Sides {
            nand: chains.nand | (self.arrows.row(near) & if_has(&self.nand, near)),
            or: chains.or | (self.nand.row(near) & if_has(&self.arrows, near)),
        };
        let mut later = u64::MAX;
        loop {
            later &= chains.meet(visit.deriving) | with_arrows.meet(visit.closing);
            if later == 0 {
                return ControlFlow::Continue(());
            }
            let far = self.newest(near, later);
            later ^= 1 << far;
            let closed =
                Sides { or: visit.neighbours.or | self.back.row(start), ..visit.neighbours };
            if with_arrows.meet(closed) & (visit.closing.nand | visit.closing.or) & (1 << far) != 0
            {
                (visit.triangle, visit.closing) = (Some([near, far]), Sides::default());
            }
            let if_far = |set: u64| (set >> far & 1).wrapping_neg() & visit.missing;
            let new = Sides {
                nand: self.nand.row(far) & if_far(chains.nand),
                or: self.or.row(far) & if_far(chains.or),
            };
            self.derive(visit, far, new);
            if visit.missing | visit.closing.nand | visit.closing.or == 0 {
                return ControlFlow::Break(());
            }
            visit.deriving = self.leading_to(visit.missing);
        }
    }

    /// Joins the start of a visit to some neighbours of `far`.
    #[inline(always)]
    fn derive(&mut self, visit: &mut Visit, far: usize, new: Sides) {
        let mut ends = new.nand | new.or;
        visit.neighbours.nand |= new.nand;
        visit.neighbours.or |= new.or;
        visit.missing ^= ends;
        while ends != 0 {
            let end = self.newest(far, ends);
            ends ^= 1 << end;
            self.lists.join(visit.start, end);
        }
    }
}

impl Sides {
    #[inline(always)]
    fn meet(self, other: Sides) -> u64 {
        (self.nand & other.nand) | (self.or & other.or)
    }
}
