//! What simple chains reach, from all candidates at once.

use super::position::{Link, Position};
use super::set::{Id, Set, Table};
use crate::solver::explainer::chain::simple::Mode;

/// How far the paths of one mode have got. A candidate is *linked* if it is the end of a link: only
/// such can be inside a path. The other end is its *partner*.
pub struct Reach<const W: usize> {
    pub mode: Mode,
    pub linked: Set<W>,
    ids: Vec<Id>,
    /// Each two linked candidates that are neighbours.
    edges: Vec<[Id; 2]>,
    /// What paths from the true literal of a linked candidate have made false so far.
    pub if_true: Box<Table<Set<W>, W>>,
    /// The same for its false literal.
    pub if_false: Box<Table<Set<W>, W>>,
    /// The candidates of the position, if the paths of mode XY have been followed to their ends.
    finished: Option<Set<W>>,
}

/// The neighbours that a true candidate makes false in `mode`.
#[inline(always)]
pub fn seen<const W: usize>(position: &Position<W>, mode: Mode, id: Id) -> Set<W> {
    let graph = &position.graph;
    position.alive & if mode == Mode::X { graph.seen_in_units(id) } else { graph.seen[id] }
}

impl<const W: usize> Reach<W> {
    pub fn new() -> Self {
        Reach {
            mode: Mode::X,
            linked: Set::NONE,
            ids: Vec::with_capacity(64 * W),
            edges: Vec::with_capacity(256 * W),
            if_true: Box::new(Table::filled(Set::NONE)),
            if_false: Box::new(Table::filled(Set::NONE)),
            finished: None,
        }
    }

    /// Starts afresh, with the paths that have no true literal but their root.
    #[inline(always)]
    pub fn start(&mut self, position: &Position<W>, mode: Mode) {
        let mut linked = Set::NONE;
        for &Link { ends: [a, b], .. } in position.links(mode) {
            linked |= Set::of(a) | Set::of(b);
        }
        (self.mode, self.linked, self.finished) = (mode, linked, None);
        self.ids.clear();
        self.edges.clear();
        let mut earlier = Set::NONE;
        for id in linked.iter() {
            let seen = seen(position, mode, id);
            self.ids.push(id);
            self.if_true[id] = seen;
            self.if_false[id] = Set::NONE;
            for other in (seen & earlier).iter() {
                self.edges.push([other, id]);
            }
            earlier |= Set::of(id);
        }
        self.follow_links(position);
    }

    #[inline(always)]
    fn follow_links(&mut self, position: &Position<W>) -> bool {
        let (if_true, if_false) = (&*self.if_true, &mut *self.if_false);
        let mut gained = Set::NONE;
        for &Link { ends: [a, b], .. } in position.links(self.mode) {
            gained |= (if_true[b] - if_false[a]) | (if_true[a] - if_false[b]);
            if_false[a] |= if_true[b];
            if_false[b] |= if_true[a];
        }
        !gained.is_empty()
    }

    /// Lets all paths grow by one true literal. Gives whether any reached something new.
    #[inline(always)]
    pub fn extend(&mut self, position: &Position<W>) -> bool {
        let (if_true, if_false) = (&mut *self.if_true, &*self.if_false);
        for &[a, b] in &self.edges {
            if_true[a] |= if_false[b];
            if_true[b] |= if_false[a];
        }
        self.follow_links(position)
    }

    /// The candidates whose true literal has reached its opposite.
    #[inline(always)]
    pub fn refuted(&self, position: &Position<W>) -> Set<W> {
        let mut refuted = Set::NONE;
        for &id in &self.ids {
            refuted |= seen(position, self.mode, id) & self.if_false[id];
        }
        refuted
    }

    /// Follows the paths of mode XY to their ends, unless one refutes its root. Gives whether none does.
    #[inline(always)]
    pub fn finds_no_chain(&mut self, position: &Position<W>) -> bool {
        if self.finished != Some(position.alive) {
            self.start(position, Mode::Xy);
            while self.extend(position) {
                if !self.refuted(position).is_empty() {
                    return false;
                }
            }
            self.finished = self.refuted(position).is_empty().then_some(position.alive);
        }
        self.finished.is_some()
    }

    /// What each true candidate makes false, in a position that has no simple chain.
    #[inline(always)]
    pub fn falses(&mut self, position: &Position<W>, falses: &mut Table<Set<W>, W>) {
        assert!(self.finds_no_chain(position), "simple chains come first");
        for id in position.ids() {
            let mut reached = position.graph.seen[id] & position.alive;
            if self.linked.contains(id) {
                reached = self.if_true[id];
            } else {
                (reached & self.linked).iter().for_each(|other| reached |= self.if_false[other]);
            }
            falses[id] = reached;
        }
    }
}
