//! What the runs from one grid share: which candidates meet in each cell and in each place set.
//!
//! Both are sorted by size, so that the loops over them are unrolled and predicted.

use std::ops::Range;

use super::LaneOrder;
use super::claims::Squares;
use crate::grid::{Cell, Digit, Digits, Unit};
use crate::solver::gsf::advanced::candidates::{Candidates, Node};

pub struct OpenCell {
    pub cell: Cell,
    pub nodes: Range<usize>,
    /// The digits of its own set that are not live.
    pub spare: Digits,
}

pub struct Layout<'a> {
    pub candidates: &'a Candidates,
    pub order: LaneOrder,
    pub cells: Vec<OpenCell>,
    /// Empty if the order has no claims.
    pub squares: Squares,
    /// The members of all place sets that have any, in a row.
    members: Vec<Node>,
    /// For each size, the number of its first place set and the place of its first member.
    starts: [(usize, usize); 11],
    /// For each node, the numbers of its place sets in its row, its column and its box.
    pub sets_of: Vec<[u8; 3]>,
    /// By place set: its digit is placed in its unit already, as it is after a double placement.
    pub held: [bool; 27 * 9],
    /// Some digit is neither placed nor live in some unit.
    pub lacks_a_digit: bool,
}

impl<'a> Layout<'a> {
    pub fn new(candidates: &'a Candidates, own: &[Digits; 81], order: LaneOrder) -> Layout<'a> {
        let mut placed = [Digits::NONE; 27];
        let mut cells = Vec::with_capacity(81);
        for cell in Cell::all() {
            let own = own[cell.index()];
            if own.single().is_some() {
                cell.units().iter().for_each(|unit| placed[unit.index()] |= own);
            } else {
                let nodes = candidates.nodes_of(cell);
                let nodes = usize::from(nodes.start)..usize::from(nodes.end);
                cells.push(OpenCell { cell, nodes, spare: own - candidates.live(cell) });
            }
        }
        cells.sort_unstable_by_key(|cell| cell.nodes.len());
        let mut layout = Layout {
            candidates,
            order,
            cells,
            squares: if order.claims { Squares::new(candidates) } else { Squares::default() },
            members: vec![0; 3 * candidates.count()],
            starts: starts(candidates),
            sets_of: vec![[0; 3]; candidates.count()],
            held: [false; 27 * 9],
            lacks_a_digit: false,
        };
        layout.fill_place_sets(&placed);
        layout
    }

    fn fill_place_sets(&mut self, placed: &[Digits; 27]) {
        let mut next = self.starts;
        for digit in Digit::all() {
            for unit in Unit::all() {
                let size = self.candidates.count_in_unit(digit, unit);
                let held = placed[unit.index()].contains(digit);
                if size == 0 {
                    self.lacks_a_digit |= !held;
                    continue;
                }
                let (number, at) = &mut next[size];
                for node in self.candidates.in_unit(digit, unit) {
                    self.sets_of[usize::from(node)][unit.index() / 9] = *number as u8;
                    self.members[*at] = node;
                    *at += 1;
                }
                self.held[*number] = held;
                *number += 1;
            }
        }
    }

    /// Visits each place set with its number and its members.
    #[inline(always)]
    pub fn for_each_place_set(&self, mut visit: impl FnMut(u8, &[Node])) {
        for size in 1..=9 {
            let ((first, start), (_, end)) = (self.starts[size], self.starts[size + 1]);
            unrolled(
                size,
                #[inline(always)]
                |size| {
                    for (at, set) in self.members[start..end].chunks_exact(size).enumerate() {
                        visit((first + at) as u8, set);
                    }
                },
            );
        }
    }

    /// Visits each open cell with its place in `cells`, its first node and its number of nodes.
    #[inline(always)]
    pub fn for_each_cell(&self, mut visit: impl FnMut(usize, usize, usize)) {
        for (at, OpenCell { nodes, .. }) in self.cells.iter().enumerate() {
            unrolled(
                nodes.end - nodes.start,
                #[inline(always)]
                |size| visit(at, nodes.start, size),
            );
        }
    }
}

fn starts(candidates: &Candidates) -> [(usize, usize); 11] {
    let mut of_size = [0; 10];
    for digit in Digit::all() {
        Unit::all().for_each(|unit| of_size[candidates.count_in_unit(digit, unit)] += 1);
    }
    let mut starts = [(0, 0); 11];
    for size in 1..=9 {
        starts[size + 1] = (starts[size].0 + of_size[size], starts[size].1 + size * of_size[size]);
    }
    starts
}

/// Compiles `body` anew for each of the common sizes.
#[inline(always)]
fn unrolled(size: usize, mut body: impl FnMut(usize)) {
    match size {
        2 => body(2),
        3 => body(3),
        4 => body(4),
        5 => body(5),
        6 => body(6),
        _ => body(size),
    }
}
