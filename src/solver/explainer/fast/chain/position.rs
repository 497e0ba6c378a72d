//! A state as a set of numbered candidates.

use std::cell::OnceCell;
use std::rc::Rc;

use super::graph::{BOX, Graph, HOUSES, HouseId};
use super::set::{Id, Set};
use super::tally::Tally;
use crate::solver::explainer::chain::simple::Mode;
use crate::solver::explainer::fast::vectorized;

/// The two members of a house that has no more. One of them is true.
#[derive(Clone, Copy)]
pub struct Link {
    pub ends: [Id; 2],
    pub house: HouseId,
}

/// The members of a house. The last is repeated three times, so that four can always be read.
#[derive(Clone, Copy)]
pub struct Roster {
    pub ids: [Id; 15],
    pub count: u16,
}

/// The candidates of a state in which no house has just one member.
pub struct Position<const W: usize> {
    pub graph: Rc<Graph<W>>,
    pub alive: Set<W>,
    pub tally: Tally,

    /// Those of cells first. Of a box and a line with the same members, only the box is listed.
    links: Vec<Link>,
    rosters: OnceCell<Box<[Roster; HOUSES]>>,
}

impl<const W: usize> Position<W> {
    pub fn new(graph: &Rc<Graph<W>>, alive: Set<W>) -> Self {
        let mut tally = Tally::EMPTY;
        alive.iter().for_each(|id| tally.add(id, graph.houses[id]));
        Position::with_tally(graph, alive, tally)
    }

    /// This position with fewer candidates.
    pub fn without(&self, gone: Set<W>) -> Self {
        let mut tally = self.tally;
        for id in gone.iter() {
            self.graph.houses[id].into_iter().for_each(|house| _ = tally.remove(id, house));
        }
        Position::with_tally(&self.graph, self.alive - gone, tally)
    }

    /// In `tally`, houses with no member may have been closed.
    pub fn with_tally(graph: &Rc<Graph<W>>, alive: Set<W>, tally: Tally) -> Self {
        let links = Vec::with_capacity(HOUSES);
        let mut position =
            Position { graph: graph.clone(), alive, tally, links, rosters: OnceCell::new() };
        vectorized(
            #[inline(always)]
            || position.list_links(),
        );
        position
    }

    #[inline(always)]
    fn list_links(&mut self) {
        let (graph, alive) = (&*self.graph, self.alive);
        let (tally, links) = (&self.tally, &mut self.links);
        tally.pairs(
            #[inline(always)]
            |house| {
                let id = (graph.members(house) & alive).first();
                let (other, block) = (tally.other(house, id), graph.houses[id][BOX]);
                let is_repeat =
                    (house > block) & (tally.count(block) == 2) & (tally.other(block, id) == other);
                links.push(Link { ends: [other, id], house });
                links.truncate(links.len() - usize::from(is_repeat));
            },
        );
    }

    /// The members of each house as a list, made when it is first needed.
    #[inline(always)]
    pub fn rosters(&self) -> &[Roster; HOUSES] {
        self.rosters.get_or_init(|| {
            let mut rosters = Box::new([Roster { ids: [0; 15], count: 0 }; HOUSES]);
            for id in self.ids() {
                for house in self.graph.houses[id] {
                    let Roster { ids, count } = &mut rosters[usize::from(house)];
                    ids[usize::from(*count)..][..4].fill(id);
                    *count += 1;
                }
            }
            rosters
        })
    }

    /// The links that give a true literal in `mode`.
    #[inline(always)]
    pub fn links(&self, mode: Mode) -> &[Link] {
        let in_cells = self.links.partition_point(|link| link.house < 81);
        match mode {
            Mode::X => &self.links[in_cells..],
            Mode::Y => &self.links[..in_cells],
            Mode::Xy => &self.links,
        }
    }

    #[inline(always)]
    pub fn ids(&self) -> impl Iterator<Item = Id> + use<W> {
        self.alive.iter()
    }

    #[inline(always)]
    pub fn members(&self, house: HouseId) -> Set<W> {
        self.graph.members(house) & self.alive
    }

    /// What goes if a literal is concluded.
    #[inline(always)]
    pub fn removals(&self, id: Id, holds: bool) -> Set<W> {
        if holds { (self.graph.cell_of(id) & self.alive) - Set::of(id) } else { Set::of(id) }
    }
}
