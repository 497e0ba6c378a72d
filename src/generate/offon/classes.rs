//! Tells which puzzles of a search are new.

use super::find::Novelty;
use crate::canon::{ClassId, ClassKey, ClassSet, Full, Insertion};

/// The classes that a search has met. Inputs go by their index among those that were new.
pub struct Classes {
    /// The inputs come first.
    collected: ClassSet,
    /// The class of each input, ascending.
    inputs: Vec<ClassId>,
    /// For each input that has been found again, the partition of the base that it came from.
    partitions: Vec<Option<u32>>,
    /// Those listed by a step that only removes clues.
    subpuzzles: ClassSet,
}

impl Classes {
    pub fn new(limit: Option<u64>) -> Classes {
        let [collected, subpuzzles] = [(); 2].map(|()| ClassSet::new(limit));
        Classes { collected, inputs: Vec::new(), partitions: Vec::new(), subpuzzles }
    }

    pub fn len(&self) -> usize {
        self.collected.len()
    }

    /// Says whether the input is the first of its class.
    pub fn add_input(&mut self, key: &ClassKey) -> Result<bool, Full> {
        let Insertion::New(id) = self.collected.insert(key)? else { return Ok(false) };
        self.inputs.push(id);
        self.partitions.push(None);
        Ok(true)
    }

    /// Adds a valid puzzle whose base descends from the input `from`.
    pub fn add_find(&mut self, key: &ClassKey, from: usize) -> Result<Novelty, Full> {
        Ok(match self.collected.insert(key)? {
            Insertion::New(_) => Novelty::NewClass,
            Insertion::Old(id) => {
                self.inputs.binary_search(&id).map_or(Novelty::Old, |at| self.find_again(at, from))
            }
        })
    }

    pub fn add_subpuzzle(&mut self, key: &ClassKey) -> Result<Novelty, Full> {
        Ok(match self.subpuzzles.insert(key)? {
            Insertion::New(_) => Novelty::Raw,
            Insertion::Old(_) => Novelty::Old,
        })
    }

    /// Notes that `input` has come up as a descendant of the input `from`.
    pub fn find_again(&mut self, input: usize, from: usize) -> Novelty {
        if self.partitions.get(input) != Some(&None) {
            return Novelty::Old;
        }
        self.partitions[input] = Some(self.partition(from) as u32);
        Novelty::InputAgain(input)
    }

    pub fn partition(&self, input: usize) -> usize {
        self.partitions[input].map_or(input, |partition| partition as usize)
    }
}
