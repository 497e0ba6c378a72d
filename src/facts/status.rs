//! What the search made of a puzzle.

use crate::solver::gsf;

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

impl From<gsf::Status> for Status {
    fn from(status: gsf::Status) -> Status {
        match status {
            gsf::Status::Solved => Status::Valid,
            gsf::Status::Multiple => Status::Several,
            gsf::Status::NoSolution => Status::Stuck,
            gsf::Status::Invalid => Status::Contradiction,
        }
    }
}
