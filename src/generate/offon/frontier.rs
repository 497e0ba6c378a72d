//! Best-first order: the puzzles that a step has yet to expand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::member::{Member, Rank};

/// The puzzles that have been offered to one step and that it has not yet taken as bases.
///
/// Each generation of the collection is sorted, best first, so taking the best is a merge, and the
/// heap needs one entry for each generation, not one for each puzzle.
#[derive(Default)]
pub struct Frontier {
    /// The best puzzle left in each generation: its rank, the generation, and its index there.
    heads: BinaryHeap<Reverse<(Rank, usize, usize)>>,
    /// By generation.
    is_offered: Vec<bool>,
    /// The clue count that the sequence had come to when the step last ran.
    clues: i64,
}

impl Frontier {
    /// Adds the `offered` generations, each once. What is left over from a time when the sequence
    /// was at another count of `clues` is dropped, as its finds would be of the wrong size.
    pub fn offer(&mut self, generations: &[Vec<Member>], offered: Range<usize>, clues: i64) {
        if std::mem::replace(&mut self.clues, clues) != clues {
            self.heads.clear();
        }
        self.is_offered.resize(generations.len(), false);
        for generation in offered {
            if !std::mem::replace(&mut self.is_offered[generation], true) {
                self.push_head(generations, generation, 0);
            }
        }
    }

    pub fn take_best<'a>(&mut self, generations: &'a [Vec<Member>]) -> Option<&'a Member> {
        let Reverse((_, generation, index)) = self.heads.pop()?;
        self.push_head(generations, generation, index + 1);
        Some(&generations[generation][index])
    }

    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    fn push_head(&mut self, generations: &[Vec<Member>], generation: usize, index: usize) {
        let member = generations[generation].get(index);
        self.heads.extend(member.map(|member| Reverse((member.rank(), generation, index))));
    }
}
