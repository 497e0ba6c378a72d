//! The jobs that make puzzles: from nothing, or from those of the input.

use crate::input::Kind;
use crate::run::ordered::Flow;
use crate::run::session::Session;

pub struct Generator;

impl Generator {
    /// Whether it is a `-g` type that reads no input, and so wins over every other job.
    pub fn starts_from_grids(&self) -> bool {
        false
    }

    /// Whether it is a `-g` type, and not only `-m` or `-J`. These win over `-q-` and `-C`.
    pub fn has_type(&self) -> bool {
        false
    }

    /// Whether its puzzles are solved as under `-u`.
    pub fn checks_uniqueness(&self) -> bool {
        false
    }

    /// Whether it can print `-Fc`.
    pub fn classifies(&self) -> bool {
        false
    }

    pub fn input_kind(&self) -> Kind {
        Kind::Puzzles
    }
}

pub(super) fn run(_: &Session, _: &Generator) -> Flow {
    Ok(())
}
