//! What simple chains reach, from all candidates at once.

use super::graph::{CELL, HouseId};
use super::position::Position;
use super::set::{Id, Set, Table};
use crate::solver::explainer::chain::simple::Mode;

/// The other members of those houses of a candidate that have two, each with that house.
#[derive(Clone, Copy)]
pub struct Partners {
    list: [(Id, HouseId); 4],
    count: u16,
}

impl Partners {
    #[inline(always)]
    pub fn list(&self) -> &[(Id, HouseId)] {
        &self.list[..self.count.into()]
    }
}

/// The links of one mode, and how far paths along them have got. A candidate is *linked* if it
/// has a partner: only such can be inside a path.
pub struct Reach<const W: usize> {
    pub mode: Mode,
    pub linked: Vec<Id>,
    pub partners: Table<Partners, W>,
    /// Each linked candidate with each of its partners.
    links: Vec<(Id, Id)>,
    /// Each linked candidate with each of its linked neighbours, in order.
    edges: Vec<(Id, Id)>,
    spans: Table<(u16, u16), W>,
    /// What paths from the true literal of a linked candidate have made false so far.
    pub if_true: Table<Set<W>, W>,
    /// The same for its false literal.
    pub if_false: Table<Set<W>, W>,
}

impl<const W: usize> Reach<W> {
    pub fn new() -> Box<Self> {
        Box::new(Reach {
            mode: Mode::X,
            linked: Vec::with_capacity(64 * W),
            partners: Table::filled(Partners { list: [(0, 0); 4], count: 0 }),
            links: Vec::new(),
            edges: Vec::new(),
            spans: Table::filled((0, 0)),
            if_true: Table::filled(Set::NONE),
            if_false: Table::filled(Set::NONE),
        })
    }

    /// Starts afresh, with the paths that have no true literal but their root.
    #[inline(always)]
    pub fn start(&mut self, position: &Position<W>, mode: Mode) {
        let (graph, tally) = (position.graph, &position.tally);
        self.mode = mode;
        let mut is_linked = Table::<u8, W>::filled(0);
        self.linked.resize(64 * W + 1, 0);
        let mut linked = 0;
        for id in position.ids() {
            let (partners, mut count) = (&mut self.partners[id], 0);
            for (kind, house) in graph.houses[id].into_iter().enumerate() {
                let allowed = if kind == CELL { mode != Mode::X } else { mode != Mode::Y };
                partners.list[count % 4] = (tally.other(house, id), house);
                count += usize::from(allowed & (tally.count(house) == 2));
            }
            partners.count = count as u16;
            is_linked[id] = u8::from(count != 0);
            self.linked[linked] = id;
            linked += usize::from(count != 0);
        }
        self.linked.truncate(linked);
        let (mut links, mut edges) = (0, 0);
        for &id in &self.linked {
            if self.edges.len() < edges + 32 || self.links.len() < links + 4 {
                self.edges.resize(2 * edges + 1024, (0, 0));
                self.links.resize(2 * links + 256, (0, 0));
            }
            let partners = &self.partners[id];
            self.links[links..links + 4]
                .copy_from_slice(&partners.list.map(|(other, _)| (id, other)));
            links += usize::from(partners.count);
            let (slots, mut count) = (&mut self.edges[edges..edges + 32], 0);
            for &other in graph.neighbours[id].list(mode != Mode::X) {
                slots[count % 32] = (id, other);
                count += usize::from(is_linked[other]);
            }
            self.spans[id] = (edges as u16, (edges + count) as u16);
            edges += count;
            self.if_true[id] = Self::seen(position, mode, id);
            self.if_false[id] = Set::NONE;
        }
        self.links.truncate(links);
        self.edges.truncate(edges);
        self.follow_links();
    }

    /// The neighbours that a true candidate makes false in `mode`.
    #[inline(always)]
    pub fn seen(position: &Position<W>, mode: Mode, id: Id) -> Set<W> {
        let graph = position.graph;
        position.alive & if mode == Mode::X { graph.seen_in_units(id) } else { graph.seen[id] }
    }

    #[inline(always)]
    pub fn links(&self) -> &[(Id, Id)] {
        &self.links
    }

    /// The linked neighbours of a linked candidate, in order.
    #[inline(always)]
    pub fn onward(&self, id: Id) -> impl Iterator<Item = Id> {
        let (start, end) = self.spans[id];
        self.edges[start.into()..end.into()].iter().map(|&(_, other)| other)
    }

    #[inline(always)]
    fn follow_links(&mut self) -> bool {
        let mut gained = Set::NONE;
        for &(id, partner) in &self.links {
            gained |= self.if_true[partner] - self.if_false[id];
            self.if_false[id] |= self.if_true[partner];
        }
        !gained.is_empty()
    }

    /// Lets all paths grow by one true literal. Gives whether any reached something new.
    #[inline(always)]
    pub fn extend(&mut self) -> bool {
        for &(id, other) in &self.edges {
            self.if_true[other] |= self.if_false[id];
        }
        self.follow_links()
    }

    /// The candidates whose true literal has reached its opposite.
    #[inline(always)]
    pub fn refuted(&self, position: &Position<W>) -> Set<W> {
        let mut refuted = Set::NONE;
        for &id in &self.linked {
            refuted |= Self::seen(position, self.mode, id) & self.if_false[id];
        }
        refuted
    }

    /// Follows all paths of mode XY to their ends. Gives what each true candidate makes false.
    #[inline(always)]
    pub fn finish(&mut self, position: &Position<W>, falses: &mut Table<Set<W>, W>) {
        self.start(position, Mode::Xy);
        while self.extend() {}
        for id in position.ids() {
            falses[id] = position.graph.seen[id] & position.alive;
        }
        for &id in &self.linked {
            for &other in position.graph.neighbours[id].list(true) {
                falses[other] |= self.if_false[id];
            }
        }
    }
}
