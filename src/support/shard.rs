//! The parts into which a job is cut for many machines.

/// One of several disjoint parts of a job. Items are dealt out to the parts in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// Whether the item of this number, from 0, belongs to this part.
    #[inline]
    pub fn holds(self, item: u64) -> bool {
        self.count == 1 || item % self.count == self.index
    }
}
