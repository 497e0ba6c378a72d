//! What a search hands to its host, and what it wants to know in return.

use super::member::{Member, Score};
use super::record::{Checkpoint, Record};
use super::sequence::Letters;
use crate::generate::fills::Fill;

/// A puzzle that a step has made, or an input on its way into the collection. Inputs go by their
/// index among those that `add_input` kept.
#[derive(Clone, Copy)]
pub struct Find {
    pub fill: Fill,
    pub disposition: Disposition,
    pub letters: Letters,
    /// It only lacks clues of its base.
    pub is_subpuzzle: bool,
    /// The input that its base descends from.
    pub base_input: usize,
    /// Its base's input too, unless that was found from a descendant of another input, whose
    /// partition it then shares.
    pub partition: usize,
    /// The number of classes, with its own.
    pub collection_size: usize,
    /// Its ordinal among the finds that are not hidden.
    pub number: u64,
    pub(super) novelty: Novelty,
    pub(super) at: Checkpoint,
}

/// What is to be printed of a find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disposition {
    Listed,
    /// It is not valid, not new or not shown, and the rules ask for such puzzles.
    Omitted,
    /// Nothing: it is only to be assessed or recorded.
    Hidden,
}

/// How a puzzle stands to those that the search has met before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Novelty {
    /// It is invalid or known, or its class has come up.
    Old,
    /// It is listed, but does not join the collection.
    Raw,
    Input,
    NewClass,
    /// This input has been found for the first time.
    InputAgain(usize),
}

/// What the host has learnt about a find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment {
    pub score: Option<Score>,
    /// It may become a base.
    pub is_followed: bool,
    /// Under the letter `o`, its listing has ended the work on its input's descendants.
    pub is_last: bool,
}

impl Assessment {
    /// What holds for every find of a search with no guidance and no letter `o`.
    pub const PLAIN: Assessment = Assessment { score: None, is_followed: true, is_last: false };
}

impl Find {
    /// The input that it is, or else that it descends from.
    pub fn input(&self) -> usize {
        if let Novelty::InputAgain(input) = self.novelty { input } else { self.base_input }
    }

    pub fn is_input(&self) -> bool {
        self.novelty == Novelty::Input
    }

    pub fn joins_collection(&self) -> bool {
        matches!(self.novelty, Novelty::Input | Novelty::NewClass)
    }

    /// Whether a listing of it would end the work on its input's descendants.
    pub fn may_be_last(&self) -> bool {
        self.letters.one_each && self.disposition == Disposition::Listed
    }

    pub fn member(&self, score: Option<Score>) -> Member {
        Member::new(&self.fill.clues, self.base_input, self.collection_size, score)
    }

    /// Its line in the state file, if it has changed the state.
    pub fn record(&self, assessment: Assessment) -> Option<Record> {
        let (clues, at) = (self.fill.clues, self.at);
        match self.novelty {
            Novelty::Old | Novelty::Raw => None,
            Novelty::Input => Some(Record::Input { clues, score: assessment.score }),
            Novelty::NewClass => Some(Record::Find { clues, at, assessment }),
            Novelty::InputAgain(input) => {
                Some(Record::InputAgain { input, at, is_last: assessment.is_last })
            }
        }
    }
}
