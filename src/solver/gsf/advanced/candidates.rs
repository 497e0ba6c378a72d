//! The candidates of a grid, numbered so that tables can be indexed by them.

use std::ops::Range;

use crate::grid::{Cell, Cells, Digit, Digits, Unit};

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
    places: [Cells; 9],
    /// The first node of each cell, and the number of nodes.
    first: [Node; 82],
    /// By cell and digit.
    nodes: [[Node; 9]; 81],
    /// By digit and unit: the nodes, and how many they are.
    place_sets: [[([Node; 9], u8); 27]; 9],
}

impl Candidates {
    /// `live` is empty for solved cells.
    pub fn new(live: [Digits; 81]) -> Candidates {
        let mut all = Candidates {
            list: Vec::with_capacity(81 * 9),
            live,
            places: [Cells::NONE; 9],
            first: [0; 82],
            nodes: [[0; 9]; 81],
            place_sets: [[([0; 9], 0); 27]; 9],
        };
        for cell in Cell::all() {
            for digit in live[cell.index()] {
                let node = all.list.len() as Node;
                all.list.push(Candidate { cell, digit });
                all.places[digit.index()] |= cell.into();
                all.nodes[cell.index()][digit.index()] = node;
                for unit in cell.units() {
                    let (nodes, count) = &mut all.place_sets[digit.index()][unit.index()];
                    nodes[usize::from(*count)] = node;
                    *count += 1;
                }
            }
            all.first[cell.index() + 1] = all.list.len() as Node;
        }
        all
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
        self.places[digit.index()]
    }

    /// The node of a digit that is live in `cell`.
    #[inline]
    pub fn node(&self, cell: Cell, digit: Digit) -> Node {
        self.nodes[cell.index()][digit.index()]
    }

    #[inline]
    pub fn nodes_of(&self, cell: Cell) -> Range<Node> {
        self.first[cell.index()]..self.first[cell.index() + 1]
    }

    /// A *place set*: the places of one digit in one unit.
    #[inline]
    pub fn in_unit(&self, digit: Digit, unit: Unit) -> &[Node] {
        let (nodes, count) = &self.place_sets[digit.index()][unit.index()];
        &nodes[..usize::from(*count)]
    }

    /// The other candidates of the node's cell, and those of its digit in the cell's peers.
    #[inline]
    pub fn rivals(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let Candidate { cell, digit } = self.get(node);
        let peers = (cell.peers() & self.places(digit)).iter();
        let others = self.nodes_of(cell).filter(move |&other| other != node);
        others.chain(peers.map(move |peer| self.node(peer, digit)))
    }
}
