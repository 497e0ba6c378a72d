//! The unit and grouped link edges of one digit, and a bound on what closing them can prove.

use super::matrix::Matrix;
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
    /// The vertices of each unit.
    in_unit: [u64; 32],
    /// The box and the two lines of each grouped link.
    grouped_links: [[Unit; 3]; 28],
    grouped_link_count: usize,
    /// The vertices that have a unit edge.
    usable: u64,
    /// Those that have a strong one.
    pub anchored: u64,
    /// The vertices at which closing this graph may find a triangle.
    pub promising: u64,
}

impl<M: Matrix> Graph<M> {
    pub const EMPTY: Self = Graph {
        nand: M::EMPTY,
        or: M::EMPTY,
        peers: M::EMPTY,
        cells: Cells::NONE,
        order: 0,
        cell_of: [Cell::from_index(0); 64],
        in_unit: [0; 32],
        grouped_links: [[Unit::row(0); 3]; 28],
        grouped_link_count: 0,
        usable: 0,
        anchored: 0,
        promising: 0,
    };

    #[inline(always)]
    pub fn cell(&self, vertex: usize) -> Cell {
        self.cell_of[vertex % 64]
    }

    /// The vertex of one of the graph's cells.
    #[inline(always)]
    pub fn vertex(&self, cell: Cell) -> usize {
        (self.cells.bits() & ((1 << cell.index()) - 1)).count_ones() as usize
    }

    /// The vertices of two cells, if the graph has both.
    #[inline(always)]
    pub fn ends(&self, from: Cell, to: Cell) -> Option<(usize, usize)> {
        let has_both = self.cells.contains(from) && self.cells.contains(to);
        has_both.then(|| (self.vertex(from), self.vertex(to)))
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
    pub fn rebuild<S: Simd>(&mut self, simd: S, places: &Places, with_grouped_links: bool) {
        (self.cells, self.in_unit, self.grouped_link_count) = (places.cells(), [0; 32], 0);
        self.order = self.cells.len();
        for (vertex, cell) in self.cells.iter().enumerate() {
            self.cell_of[vertex % 64] = cell;
            for unit in UNITS[cell.index()] {
                self.in_unit[unit.index() % 32] |= 1 << vertex;
            }
        }
        (self.peers, self.or) = (M::EMPTY, M::EMPTY);
        let (mut usable, mut strong) = (0, 0);
        for vertex in 0..self.order {
            let (mut peers, mut partners) = (0, 0);
            for mates in self.mates(vertex) {
                let others = mates & !(1 << vertex);
                peers |= others;
                partners |= if others & others.wrapping_sub(1) == 0 { others } else { 0 };
            }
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
        self.promising = Reach::of(simd, &self.nand, &self.or).contradicted(simd);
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

    /// The vertices at which closing this graph with more edges may find a triangle.
    #[inline(always)]
    pub fn promising_with<S: Simd>(&self, simd: S, edges: &[TrialEdge]) -> u64 {
        let (mut or, mut arrows, mut back) = (self.or, M::EMPTY, M::EMPTY);
        for edge in edges {
            let Some((from, to)) = self.ends(edge.from, edge.to) else { continue };
            let is_arrow = !edge.two_way && self.nand.row(from) >> to & 1 == 0;
            or.join(simd, u64::from(edge.two_way) << from, u64::from(edge.two_way) << to);
            arrows.add(simd, u64::from(is_arrow) << from, 1 << to);
            back.add(simd, u64::from(is_arrow) << to, 1 << from);
        }
        let reach = Reach::of(simd, &self.nand, &or);
        let mut promising = reach.contradicted(simd);
        // An arrow derives nothing, but can be the middle, first or last edge of a triangle.
        for from in bits(arrows.meeting(simd, u64::MAX)) {
            let (from_nand, from_or) = (reach.nand_of(simd, from), reach.or_of(simd, from));
            for to in bits(arrows.row(from)) {
                let (to_nand, to_or) = (reach.nand_of(simd, to), reach.or_of(simd, to));
                promising |= from_nand & to_nand;
                promising |= u64::from(to_nand & (from_or | back.row(from)) != 0) << from;
                promising |= u64::from(from_nand & (to_or | arrows.row(to)) != 0) << to;
            }
        }
        promising
    }
}

/// Everything that alternating chains imply. A closure derives no edge beyond these.
struct Reach<'a, M> {
    nand: &'a M,
    or: &'a M,
    /// Row p: the vertices that are false if p is.
    falsified: M,
}

impl<'a, M: Matrix> Reach<'a, M> {
    #[inline(always)]
    fn of<S: Simd>(simd: S, nand: &'a M, or: &'a M) -> Self {
        let (mut falsified, pivots) = (M::EMPTY, or.meeting(simd, u64::MAX));
        for vertex in bits(pivots) {
            falsified.add(simd, or.row(vertex), nand.row(vertex));
        }
        for vertex in bits(pivots) {
            falsified.add(simd, falsified.meeting(simd, 1 << vertex), falsified.row(vertex));
        }
        Reach { nand, or, falsified }
    }

    /// The vertices of which one value implies the other.
    #[inline(always)]
    fn contradicted<S: Simd>(&self, simd: S) -> u64 {
        self.falsified.columns_shared(self.nand) | self.falsified.rows_shared(simd, self.or)
    }

    /// The vertices that cannot be true together with `vertex`.
    #[inline(always)]
    fn nand_of<S: Simd>(&self, simd: S, vertex: usize) -> u64 {
        self.nand.row(vertex) | self.nand.meeting(simd, self.falsified.meeting(simd, 1 << vertex))
    }

    /// The vertices that cannot be false together with `vertex`.
    #[inline(always)]
    fn or_of<S: Simd>(&self, simd: S, vertex: usize) -> u64 {
        self.or.row(vertex) | self.or.meeting(simd, self.falsified.row(vertex))
    }
}
