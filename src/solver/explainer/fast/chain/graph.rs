//! The candidates of a state, numbered, with their houses and neighbours.

use std::rc::Rc;
use std::sync::LazyLock;

use super::set::{Id, Set, Table};
use crate::grid::{Cell, Cells, Digit, Unit};
use crate::solver::explainer::deduction::Candidates;
use crate::solver::explainer::order::{peers_in_order, units_of};
use crate::solver::explainer::state::State;
use crate::solver::step::{Candidate, House};

/// The number of a house: the 81 cells, then the nine digits of each box, row and column.
pub type HouseId = u16;
pub const HOUSES: usize = 324;

/// The places in a candidate's list of houses.
pub const CELL: usize = 0;
pub const BOX: usize = 1;
pub const ROW: usize = 2;
pub const COLUMN: usize = 3;

pub fn house_of(id: HouseId) -> House {
    match usize::from(id) {
        cell @ ..81 => House::Cell(Cell::from_index(cell)),
        other => House::Unit(Unit::from_index((other / 9 + 9) % 27)),
    }
}

/// Which of `CELL`, `BOX`, `ROW` and `COLUMN` a house is.
#[inline(always)]
pub fn kind_of(house: HouseId) -> usize {
    usize::from(house / 81) % 4
}

static PEERS: LazyLock<[[Cell; 20]; 81]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let mut peers = peers_in_order(Cell::from_index(index), Cells::ALL);
        std::array::from_fn(|_| peers.next().expect("a cell has 20 peers"))
    })
});

/// The candidates that share a house with one, in Explainer's order: those of its cell first.
#[derive(Clone, Copy)]
pub struct Neighbours {
    /// Those past the count are the candidate itself.
    ids: [Id; 38],
    in_cell: u16,
    count: u16,
}

impl Neighbours {
    /// The list in eights, as a loop over these has a length that the processor can foresee.
    #[inline(always)]
    pub fn padded(&self, with_cell: bool) -> &[[Id; 8]] {
        let start = if with_cell { 0 } else { self.in_cell.into() };
        self.ids[start..usize::from(self.count) + 7].as_chunks().0
    }

    #[inline(always)]
    pub fn list(&self, with_cell: bool) -> &[Id] {
        &self.ids[if with_cell { 0 } else { self.in_cell.into() }..self.count.into()]
    }
}

/// Candidates are numbered by cell, then digit. A later state, or the working state of a trial,
/// is then just a set of them, so one graph serves for many steps.
pub struct Graph<const W: usize> {
    pub all: Set<W>,
    pub candidates: Table<Candidate, W>,
    /// The cell, box, row and column of each candidate.
    pub houses: Table<[HouseId; 4], W>,
    pub neighbours: Table<Neighbours, W>,
    /// The same neighbours, as a set.
    pub seen: Table<Set<W>, W>,
    members: [Set<W>; HOUSES],
    by_digit: [Set<W>; 9],
    /// By digit, then cell.
    ids: [[Id; 81]; 9],
}

impl<const W: usize> Graph<W> {
    /// All zeros, so that it can be made in place.
    const EMPTY: Self = Graph {
        all: Set::NONE,
        candidates: Table::filled(Candidate {
            cell: Cell::from_index(0),
            digit: Digit::from_index(0),
        }),
        houses: Table::filled([0; 4]),
        neighbours: Table::filled(Neighbours { ids: [0; 38], in_cell: 0, count: 0 }),
        seen: Table::filled(Set::NONE),
        members: [Set::NONE; HOUSES],
        by_digit: [Set::NONE; 9],
        ids: [[0; 81]; 9],
    };

    #[inline(always)]
    pub fn new(state: &State) -> Rc<Graph<W>> {
        const ABSENT: Id = Id::MAX;
        let mut shared = Rc::new(Graph::EMPTY);
        let graph = Rc::get_mut(&mut shared).expect("it is new");
        graph.ids = [[ABSENT; 81]; 9];
        let mut count = 0;
        for cell in state.open() {
            let (first, mates) = (count, state.digits(cell).len() as u16 - 1);
            let units = units_of(cell).map(|unit| 81 + 9 * ((unit.index() + 9) % 27));
            for digit in state.digits(cell) {
                let [block, row, column] = units.map(|first| first + digit.index());
                let houses = [cell.index(), block, row, column];
                houses.iter().for_each(|&house| graph.members[house].insert(count));
                graph.houses[count] = houses.map(|house| house as HouseId);
                graph.candidates[count] = Candidate { cell, digit };
                graph.all.insert(count);
                graph.by_digit[digit.index()].insert(count);
                let neighbours = &mut graph.neighbours[count];
                for (slot, mate) in neighbours.ids[..8].iter_mut().zip(first..) {
                    *slot = mate + Id::from(mate >= count);
                }
                neighbours.in_cell = mates;
                graph.ids[digit.index()][cell.index()] = count;
                count += 1;
            }
        }
        let peers = &*PEERS;
        for id in 0..count {
            let Candidate { cell, digit } = graph.candidates[id];
            let (neighbours, ids) = (&mut graph.neighbours[id], &graph.ids[digit.index()]);
            let mut length = neighbours.in_cell;
            for peer in &peers[cell.index()] {
                let other = ids[peer.index()];
                neighbours.ids[usize::from(length)] = other;
                length += u16::from(other != ABSENT);
            }
            neighbours.count = length;
            neighbours.ids[length.into()..][..8].fill(id);
            let [cell, block, row, column] = graph.houses[id];
            let lines = graph.members(row) | graph.members(column);
            graph.seen[id] = (graph.members(cell) | graph.members(block) | lines) - Set::of(id);
        }
        shared
    }

    #[inline(always)]
    pub fn members(&self, house: HouseId) -> Set<W> {
        self.members[usize::from(house)]
    }

    /// The candidates of the cell of `id`, itself included.
    #[inline(always)]
    pub fn cell_of(&self, id: Id) -> Set<W> {
        self.members(self.houses[id][CELL])
    }

    /// The candidates with the digit of `id`, itself included.
    #[inline(always)]
    pub fn digit_of(&self, id: Id) -> Set<W> {
        self.by_digit[self.candidates[id].digit.index()]
    }

    /// The neighbours that have the same digit.
    #[inline(always)]
    pub fn seen_in_units(&self, id: Id) -> Set<W> {
        self.seen[id] - self.cell_of(id)
    }

    /// Puts `among`, which are neighbours of `id`, in order. Gives their number too.
    #[inline(always)]
    pub fn neighbours_among(&self, id: Id, among: Set<W>) -> ([Id; 32], usize) {
        let (mut list, mut count) = ([0; 32], 0);
        if !among.is_empty() {
            for &other in self.neighbours[id].list(true) {
                list[count % 32] = other;
                count += usize::from(among.contains(other));
            }
        }
        (list, count)
    }

    pub fn candidates_of(&self, ids: Set<W>) -> Candidates {
        let mut candidates = Candidates::NONE;
        for Candidate { cell, digit } in ids.iter().map(|id| self.candidates[id]) {
            candidates.add_cells(cell.into(), digit);
        }
        candidates
    }

    /// The numbers of those of `candidates` that `state` has not.
    pub fn gone_from(&self, state: &State, candidates: &Candidates) -> Set<W> {
        let mut gone = Set::NONE;
        for digit in Digit::all() {
            for cell in candidates.cells_with(digit) - state.cells_with(digit) {
                gone.insert(self.ids[digit.index()][cell.index()]);
            }
        }
        gone
    }
}
