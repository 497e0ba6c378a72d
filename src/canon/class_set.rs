//! A set of millions of classes.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::class_key::{ClassKey, first_key};

/// A set would have grown past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a dictionary of the search has reached its limit of {0} entries")]
pub struct Full(pub u64);

/// Stands for a class of one set. A class that was added later has a greater id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClassId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Insertion {
    New(ClassId),
    Old(ClassId),
}

/// An exact set of classes, at about 32 bytes for each. The keys lie end to end in one array.
/// The hash table holds only their offsets, as half of it may be empty.
pub struct ClassSet {
    words: Vec<u32>,
    offsets: HashTable<u32>,
    /// The limit: the set refuses the entry with this ordinal.
    limit: u64,
}

fn hash(key: &[u32]) -> u64 {
    FixedState::default().hash_one(key)
}

impl ClassSet {
    pub fn new(limit: Option<u64>) -> ClassSet {
        ClassSet { words: Vec::new(), offsets: HashTable::new(), limit: limit.unwrap_or(u64::MAX) }
    }

    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    fn find(&self, key: &[u32]) -> Option<ClassId> {
        let is_same = |&offset: &u32| self.words[offset as usize..].starts_with(key);
        self.offsets.find(hash(key), is_same).copied().map(ClassId)
    }

    pub fn contains(&self, key: &ClassKey) -> bool {
        self.find(key.words()).is_some()
    }

    pub fn insert(&mut self, key: &ClassKey) -> Result<Insertion, Full> {
        let (key, ordinal) = (key.words(), self.len() as u64 + 1);
        if let Some(id) = self.find(key) {
            return Ok(Insertion::Old(id));
        }
        let offset = u32::try_from(self.words.len()).ok().filter(|_| ordinal < self.limit);
        let offset = offset.ok_or(Full(ordinal))?;
        if self.len() == self.offsets.capacity() {
            self.grow();
        }
        self.words.extend_from_slice(key);
        self.offsets.insert_unique(hash(key), offset, hasher(&self.words));
        Ok(Insertion::New(ClassId(offset)))
    }

    /// Builds the next size of table from the keys. Left to itself, it would fetch each key from
    /// a random place in memory, and be there twice meanwhile.
    fn grow(&mut self) {
        let capacity = std::mem::take(&mut self.offsets).len() + 1;
        self.offsets = HashTable::with_capacity(capacity);
        let mut offset = 0;
        while offset < self.words.len() {
            let key = first_key(&self.words[offset..]);
            self.offsets.insert_unique(hash(key), offset as u32, hasher(&self.words));
            offset += key.len();
        }
    }
}

fn hasher(words: &[u32]) -> impl Fn(&u32) -> u64 {
    |&offset| hash(first_key(&words[offset as usize..]))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::canon::samples::subgrids;
    use crate::canon::{class_key, subgrid_form};
    use crate::support::rng::Rng;

    #[test]
    fn it_agrees_with_a_map_of_forms() {
        let (mut set, mut ids, mut rng) = (ClassSet::new(None), HashMap::new(), Rng::stream(1, 0));
        for clues in subgrids(300).chain(subgrids(300)) {
            let key = class_key(&rng.transform().apply(&clues), true);
            let form = subgrid_form(&clues, true);
            assert_eq!(set.contains(&key), ids.contains_key(&form));
            match set.insert(&key).unwrap() {
                Insertion::Old(id) => assert_eq!(ids[&form], id),
                Insertion::New(id) => {
                    assert!(ids.values().all(|&earlier| earlier < id));
                    assert_eq!(ids.insert(form, id), None);
                }
            }
        }
        assert_eq!(set.len(), ids.len());
    }

    #[test]
    fn it_refuses_the_entry_of_its_limit() {
        let grids = subgrids(20).filter(|clues| clues.count() > 10);
        let keys: Vec<_> = grids.map(|clues| class_key(&clues, true)).collect();
        let mut set = ClassSet::new(Some(3));
        let errors = [0, 1, 1, 2, 0].map(|at| set.insert(&keys[at]).err());
        assert_eq!(errors, [None, None, None, Some(Full(3)), None]);
    }
}
