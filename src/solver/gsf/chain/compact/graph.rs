//! The unit and grouped link edges of one digit.

use super::matrix::Matrix;
use super::reach::{Promise, Reach};
use crate::grid::{Cell, Cells, Unit, bits};
use crate::solver::gsf::board::UNITS;
use crate::solver::gsf::chain::rules::{NEVER_ANCHORED, grouped_links};
use crate::solver::gsf::chain::trial::TrialEdge;
use crate::solver::gsf::places::Places;
use fearless_simd::prelude::*;

/// Vertices are numbered in the order of their cells.
pub struct Graph<M> {
    /// The edges that say "not both".
    pub nand: M,
    /// The edges that say "at least one".
    pub or: M,
    /// The unit edges.
    pub peers: M,
    pub cells: Cells,
    pub order: usize,
    cell_of: [Cell; 64],
    vertex_of: [u8; 81],
    /// The vertices of each unit.
    in_unit: [u64; 32],
    /// The box and the two lines of each grouped link.
    grouped_links: [[Unit; 3]; 28],
    grouped_link_count: usize,
    /// The vertices that have a unit edge.
    usable: u64,
    /// Those that have a strong one.
    pub anchored: u64,
    /// What closing this graph may prove.
    pub promise: Promise,
}

impl<M: Matrix> Graph<M> {
    pub const EMPTY: Self = Graph {
        nand: M::EMPTY,
        or: M::EMPTY,
        peers: M::EMPTY,
        cells: Cells::NONE,
        order: 0,
        cell_of: [Cell::from_index(0); 64],
        vertex_of: [0; 81],
        in_unit: [0; 32],
        grouped_links: [[Unit::row(0); 3]; 28],
        grouped_link_count: 0,
        usable: 0,
        anchored: 0,
        promise: Promise::NONE,
    };

    #[inline(always)]
    pub fn cell(&self, vertex: usize) -> Cell {
        self.cell_of[vertex % 64]
    }

    /// The vertices of two cells, if the graph has both.
    #[inline(always)]
    pub fn ends(&self, from: Cell, to: Cell) -> Option<(usize, usize)> {
        let has_both = self.cells.contains(from) && self.cells.contains(to);
        has_both.then(|| (self.vertex_of[from.index()].into(), self.vertex_of[to.index()].into()))
    }

    /// The vertices in the row, column and box of a vertex.
    #[inline(always)]
    pub fn mates(&self, vertex: usize) -> [u64; 3] {
        let [row, column, block] = UNITS[self.cell(vertex).index()];
        [self.members(row), self.members(column), self.members(block)]
    }

    #[inline(always)]
    fn members(&self, unit: Unit) -> u64 {
        self.in_unit[unit.index() % 32]
    }

    pub fn grouped_links(&self) -> &[[Unit; 3]] {
        &self.grouped_links[..self.grouped_link_count]
    }

    /// The usable vertices of the two lines of a grouped link, outside its box.
    #[inline(always)]
    pub fn arms(&self, [block, first, second]: [Unit; 3]) -> [u64; 2] {
        let outside = self.usable & !self.members(block);
        [self.members(first) & outside, self.members(second) & outside]
    }

    #[inline(always)]
    fn add_vertex(&mut self, vertex: usize, cell: Cell) {
        (self.cell_of[vertex % 64], self.vertex_of[cell.index()]) = (cell, vertex as u8);
        for unit in UNITS[cell.index()] {
            self.in_unit[unit.index() % 32] |= 1 << vertex;
        }
    }

    /// Becomes the part of `whole` that is relevant to `promise`, which most often fits a smaller
    /// matrix. Gives the new numbers of the promising vertices.
    #[inline(always)]
    pub fn take_relevant<S: Simd, W: Matrix>(
        &mut self,
        simd: S,
        whole: &Graph<W>,
        promise: Promise,
    ) -> u64 {
        (self.order, self.in_unit) = (promise.relevant.count_ones() as usize, [0; 32]);
        (self.grouped_links, self.grouped_link_count) =
            (whole.grouped_links, whole.grouped_link_count);
        let (mut nand, mut or, mut cells, mut sets) = (W::EMPTY, W::EMPTY, Cells::NONE, [0; 4]);
        let whole_sets = [whole.usable, whole.anchored, whole.promise.promising, promise.promising];
        for (new, old) in bits(promise.relevant).enumerate() {
            self.add_vertex(new, whole.cell(old));
            cells = cells.with(whole.cell(old));
            nand.set_row(new, whole.nand.row(old));
            or.set_row(new, whole.or.row(old));
            for (set, whole_set) in sets.iter_mut().zip(whole_sets) {
                *set |= (whole_set >> old & 1) << new;
            }
        }
        // The matrices are symmetric, so a column of the chosen rows is a new row.
        (self.cells, self.nand, self.or, self.peers) = (cells, M::EMPTY, M::EMPTY, M::EMPTY);
        for (new, old) in bits(promise.relevant).enumerate() {
            let [row, column, block] = self.mates(new);
            self.peers.set_row(new, (row | column | block) ^ 1 << new);
            self.nand.set_row(new, nand.meeting(simd, 1 << old));
            self.or.set_row(new, or.meeting(simd, 1 << old));
        }
        [self.usable, self.anchored, self.promise.promising, _] = sets;
        sets[3]
    }

    #[inline(always)]
    pub fn rebuild<S: Simd>(&mut self, simd: S, places: &Places, with_grouped_links: bool) {
        (self.cells, self.in_unit, self.grouped_link_count) = (places.cells(), [0; 32], 0);
        self.order = self.cells.len();
        for (vertex, cell) in self.cells.iter().enumerate() {
            self.add_vertex(vertex, cell);
        }
        (self.peers, self.or) = (M::EMPTY, M::EMPTY);
        let (mut usable, mut strong) = (0, 0);
        let pairs = places.vector(simd).count_ones().simd_eq(2).to_bitmask();
        for vertex in 0..self.order {
            let (mut peers, mut partners) = (0, 0);
            for unit in UNITS[self.cell(vertex).index()] {
                peers |= self.members(unit);
                partners |= self.members(unit) & (pairs >> unit.index() & 1).wrapping_neg();
            }
            (peers, partners) = (peers & !(1 << vertex), partners & !(1 << vertex));
            self.peers.set_row(vertex, peers);
            self.or.set_row(vertex, partners);
            (usable, strong) = (usable | peers, strong | partners);
        }
        self.nand = self.peers;
        self.usable = usable;
        self.anchored = strong & !u64::from(self.cells.contains(NEVER_ANCHORED));
        if with_grouped_links {
            self.add_grouped_links(simd, places);
        }
        let contradicted = Reach::of(simd, &self.nand, &self.or).contradicted(simd);
        self.promise = Promise::of(simd, &self.nand, &self.or, contradicted, 0);
    }

    #[inline(always)]
    fn add_grouped_links<S: Simd>(&mut self, simd: S, places: &Places) {
        // The boxes, whose lanes start at 18, with three places or more.
        let crowded = places.vector(simd).count_ones().simd_gt(2).to_bitmask() >> 18;
        for block in bits(crowded) {
            for [first, second] in grouped_links(block, places.of(Unit::block(block))) {
                let link = [Unit::block(block), first, second];
                let [first, second] = self.arms(link);
                self.nand.join(simd, first & self.anchored, second);
                self.nand.join(simd, second & self.anchored, first);
                self.grouped_links[self.grouped_link_count] = link;
                self.grouped_link_count += usize::from(first != 0 && second != 0);
            }
        }
    }

    /// What closing this graph with more edges may prove. The ends of the edges that are `watched`
    /// are made relevant too.
    #[inline(always)]
    pub fn promise_with<S: Simd>(
        &self,
        simd: S,
        edges: &[TrialEdge],
        watched: impl Fn(&TrialEdge) -> bool,
    ) -> Promise {
        let (mut or, mut arrows, mut back, mut watched_ends) = (self.or, M::EMPTY, M::EMPTY, 0);
        let mut or_and_arrows = self.or;
        for edge in edges {
            let Some((from, to)) = self.ends(edge.from, edge.to) else { continue };
            let is_arrow = !edge.two_way & (self.nand.row(from) >> to & 1 == 0);
            for (one, other) in [(from, to), (to, from)] {
                or.insert(one, other, edge.two_way);
                or_and_arrows.insert(one, other, edge.two_way | is_arrow);
            }
            arrows.insert(from, to, is_arrow);
            back.insert(to, from, is_arrow);
            watched_ends |= u64::from(is_arrow & watched(edge)) * (1 << from | 1 << to);
        }
        let reach = Reach::of(simd, &self.nand, &or);
        let mut contradicted = reach.contradicted(simd);
        // An arrow derives nothing, but can be the middle, first or last edge of a triangle.
        for from in bits(arrows.meeting(simd, u64::MAX)) {
            let (from_nand, from_or) = (reach.nand_of(simd, from), reach.or_of(simd, from));
            for to in bits(arrows.row(from)) {
                let (to_nand, to_or) = (reach.nand_of(simd, to), reach.or_of(simd, to));
                contradicted.if_true |= from_nand & to_nand;
                contradicted.if_false |=
                    u64::from(to_nand & (from_or | back.row(from)) != 0) << from;
                contradicted.if_false |= u64::from(from_nand & (to_or | arrows.row(to)) != 0) << to;
            }
        }
        Promise::of(simd, &self.nand, &or_and_arrows, contradicted, watched_ends)
    }

    /// The cells of some vertices.
    #[inline(always)]
    pub fn cells_of(&self, vertices: u64) -> Cells {
        bits(vertices).map(|vertex| self.cell(vertex)).collect()
    }
}
