//! The log of the batches made before the first guess, and the figures drawn from it.

/// One batch: a stretch of moves by one letter within a commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub letter: u8,
    pub moves: u32,
    pub iteration: u32,
    /// The size of the pattern behind the first move, or 0.
    pub size: u8,
    /// The group of the first move's entry.
    pub group: u32,
    /// Whether the first move placed its cell.
    pub placed: bool,
}

/// The hardest entry of a group that made a move: the values `hn`, `bn` and `in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hardest {
    /// Its position in the group, from 1.
    pub position: u32,
    pub batches: u32,
    pub instances: u32,
}

/// The hardest entry of each group. Group 0 is the whole order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GroupFigures {
    groups: Vec<Hardest>,
    /// The instances of each entry when the search ended. An operand of `-Z` goes on from them.
    pub(super) credits: Vec<u32>,
}

impl GroupFigures {
    pub fn get(&self, group: usize) -> Hardest {
        self.groups.get(group).copied().unwrap_or_default()
    }

    /// Takes in a batch by the entry at `position` of `group`.
    pub(super) fn note(&mut self, group: usize, position: u32, instances: u32) {
        if self.groups.len() <= group {
            self.groups.resize(group + 1, Hardest::default());
        }
        let hardest = &mut self.groups[group];
        if position >= hardest.position {
            let batches = if position == hardest.position { hardest.batches + 1 } else { 1 };
            let instances = if instances == 0 { batches } else { instances };
            *hardest = Hardest { position, batches, instances };
        }
    }
}
