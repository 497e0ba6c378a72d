//! The classes that a search has met, packed so that ten million fit in a gigabyte.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::grid::{Grid, PackedGrid};

/// A dictionary would have grown past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a dictionary of the search has reached its limit of {0} entries")]
pub struct Full(pub u64);

/// Keys in order of arrival. The table holds their indexes, as half of it may be empty.
pub struct KeySet<K> {
    keys: Vec<K>,
    indexes: HashTable<u32>,
    /// It refuses the entry with this ordinal.
    limit: u64,
}

impl<K: Hash + Eq> KeySet<K> {
    pub fn new(limit: Option<u64>) -> KeySet<K> {
        let limit = limit.unwrap_or(u64::MAX).min(u32::MAX.into());
        KeySet { keys: Vec::new(), indexes: HashTable::new(), limit }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Adds the key, unless it is there already; then it gives its index.
    pub fn insert(&mut self, key: K) -> Result<Option<usize>, Full> {
        let (keys, hasher) = (&mut self.keys, FixedState::default());
        let is_same = |&index: &u32| keys[index as usize] == key;
        let rehash = |&index: &u32| hasher.hash_one(&keys[index as usize]);
        match self.indexes.entry(hasher.hash_one(&key), is_same, rehash) {
            Entry::Occupied(entry) => Ok(Some(*entry.get() as usize)),
            Entry::Vacant(_) if keys.len() as u64 + 1 >= self.limit => Err(Full(self.limit)),
            Entry::Vacant(entry) => {
                entry.insert(keys.len() as u32);
                keys.push(key);
                Ok(None)
            }
        }
    }
}

/// The puzzle that stands for a class, as it was found.
#[derive(Clone, Copy)]
pub struct Member {
    clues: PackedGrid,
    /// The index of the input that it descends from.
    input: u32,
}

impl Member {
    pub fn new(clues: &Grid, input: usize) -> Member {
        Member { clues: PackedGrid::new(clues), input: input as u32 }
    }

    pub fn clues(&self) -> Grid {
        self.clues.unpack()
    }

    pub fn input(&self) -> usize {
        self.input as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::ClassKey;
    use crate::grid::samples::{EASY, grid};

    #[test]
    fn a_class_takes_little_room_and_gives_its_puzzle_back() {
        assert!(size_of::<Member>() + size_of::<ClassKey>() <= 80);
        for clues in [grid(EASY), Grid([9; 81])] {
            assert_eq!(Member::new(&clues, 7).clues(), clues);
        }
    }

    #[test]
    fn a_set_numbers_its_keys_up_to_its_limit() {
        let mut set = KeySet::new(Some(3));
        let answers = ["a", "b", "b", "c", "a"].map(|key| set.insert(key));
        assert_eq!(answers, [Ok(None), Ok(None), Ok(Some(1)), Err(Full(3)), Ok(Some(0))]);
    }
}
