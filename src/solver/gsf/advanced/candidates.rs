//! The candidates of a grid, numbered so that tables can be indexed by them.

use std::ops::Range;

use crate::grid::{Cell, Cells, Digit, Digits, Unit};
use crate::solver::gsf::Board;
use crate::solver::gsf::places::{Places, Table, cells_at, count};

/// An unsolved cell with one of its live digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
}

/// The number of a candidate. They are numbered from 0, by cell and then digit.
pub type Node = u16;

pub struct Candidates {
    list: Vec<Candidate>,
    live: [Digits; 81],
    table: Table,
    /// The cells by their number of candidates.
    by_width: [Cells; 10],
    /// The first node of each cell, and the number of nodes.
    first: [Node; 82],
}

impl Candidates {
    /// `live` is empty for solved cells.
    pub fn new(live: [Digits; 81]) -> Candidates {
        let mut table = [Places::NONE; 9];
        for (cell, live) in Cell::all().zip(live) {
            live.iter().for_each(|digit| table[digit.index()].add(cell));
        }
        Candidates::with_table(live, table)
    }

    pub(super) fn of_board(board: &Board) -> Candidates {
        let mut live = [Digits::NONE; 81];
        board.unsolved().iter().for_each(|cell| live[cell.index()] = board.live_if_unsolved(cell));
        Candidates::with_table(live, board.table())
    }

    #[inline(always)]
    fn with_table(live: [Digits; 81], table: Table) -> Candidates {
        let (mut by_width, mut first) = ([Cells::NONE; 10], [0; 82]);
        for (cell, live) in Cell::all().zip(live) {
            let width = count(live.bits());
            by_width[usize::from(width)] |= cell.into();
            first[cell.index() + 1] = first[cell.index()] + Node::from(width);
        }
        let unset = Candidate { cell: Cell::from_index(0), digit: Digit::from_index(0) };
        let mut list = vec![unset; first[81].into()];
        // By width, so that the inner loop is predicted.
        for cell in by_width[1..].iter().flat_map(|cells| cells.iter()) {
            for (node, digit) in (first[cell.index()]..).zip(live[cell.index()]) {
                list[usize::from(node)] = Candidate { cell, digit };
            }
        }
        Candidates { list, live, table, by_width, first }
    }

    /// Those of a puzzle before any move.
    #[cfg(test)]
    pub fn of(puzzle: &crate::grid::Puzzle) -> Candidates {
        let mut live = puzzle.candidates();
        puzzle.clues().pattern().iter().for_each(|clue| live[clue.index()] = Digits::NONE);
        Candidates::new(live)
    }

    pub fn all(&self) -> &[Candidate] {
        &self.list
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub fn get(&self, node: Node) -> Candidate {
        self.list[usize::from(node)]
    }

    #[inline]
    pub fn live(&self, cell: Cell) -> Digits {
        self.live[cell.index()]
    }

    /// The cells in which `digit` is live.
    #[inline]
    pub fn places(&self, digit: Digit) -> Cells {
        self.table[digit.index()].cells()
    }

    pub(super) fn table(&self) -> &Table {
        &self.table
    }

    /// The cells with `width` candidates.
    pub fn cells_with(&self, width: usize) -> Cells {
        self.by_width[width]
    }

    /// The node of a digit that is live in `cell`.
    #[inline]
    pub fn node(&self, cell: Cell, digit: Digit) -> Node {
        let lower = self.live(cell).bits() & (Digits::from(digit).bits() - 1);
        self.first[cell.index()] + Node::from(count(lower))
    }

    #[inline]
    pub fn nodes_of(&self, cell: Cell) -> Range<Node> {
        self.first[cell.index()]..self.first[cell.index() + 1]
    }

    /// A *place set*: the places of one digit in one unit.
    #[inline]
    pub fn in_unit(&self, digit: Digit, unit: Unit) -> impl Iterator<Item = Node> {
        cells_at(unit, self.table[digit.index()].of(unit)).map(move |cell| self.node(cell, digit))
    }

    /// The size of that place set.
    #[inline]
    pub fn count_in_unit(&self, digit: Digit, unit: Unit) -> usize {
        count(self.table[digit.index()].of(unit)).into()
    }

    /// The other candidates of the node's cell, and those of its digit in the cell's peers.
    #[inline]
    pub fn conflicts(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let Candidate { cell, digit } = self.get(node);
        let peers = (cell.peers() & self.places(digit)).iter();
        let others = self.nodes_of(cell).filter(move |&other| other != node);
        others.chain(peers.map(move |peer| self.node(peer, digit)))
    }
}
