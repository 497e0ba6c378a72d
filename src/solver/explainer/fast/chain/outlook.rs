//! What the trials of a technique could find, as far as their closures tell.

use super::graph::HOUSES;
use super::position::Position;
use super::set::{Set, Table};

/// At least all that the trial of each true root can come to know.
pub struct Outlook<const W: usize> {
    /// The roots that may meet a contradiction.
    pub doubtful: Set<W>,
    /// For each other root, the candidates that may become false.
    pub falses: Table<Set<W>, W>,
}

impl<const W: usize> Outlook<W> {
    pub fn new() -> Box<Self> {
        Box::new(Outlook { doubtful: Set::NONE, falses: Table::filled(Set::NONE) })
    }

    /// For each house, what may become false whichever member is true.
    #[inline(always)]
    pub fn shared(&self, position: &Position<W>) -> [Set<W>; HOUSES] {
        let mut shared = [position.alive; HOUSES];
        for id in (position.alive - self.doubtful).iter() {
            for house in position.graph.houses[id] {
                shared[usize::from(house)] &= self.falses[id];
            }
        }
        shared
    }
}
