//! What the search made of a puzzle.

use crate::engine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Valid,
    Several,
    /// The search ran dry, or the constraints gave out.
    Stuck,
    /// A contradiction came before any guess.
    Contradiction,
    /// What the hooks show.
    NoPuzzle,
}

impl Status {
    /// What stands in place of an answer that needs a valid puzzle.
    pub fn notice(self) -> Option<&'static str> {
        match self {
            Status::Valid => None,
            Status::Several => Some("multiple-solutions"),
            Status::Stuck => Some("no-solution"),
            Status::Contradiction => Some("invalid"),
            Status::NoPuzzle => Some("no-puzzle"),
        }
    }
}

impl From<engine::Status> for Status {
    fn from(status: engine::Status) -> Status {
        match status {
            engine::Status::Solved => Status::Valid,
            engine::Status::Multiple => Status::Several,
            engine::Status::NoSolution => Status::Stuck,
            engine::Status::Invalid => Status::Contradiction,
        }
    }
}
