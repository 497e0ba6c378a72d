//! `-p` and `-C`: how one puzzle of a pair maps to the other.

use crate::eval::Aside;
use crate::run::ordered::Flow;
use crate::run::session::Session;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pairing {
    /// The first with the second, the third with the fourth.
    #[default]
    Disjoint,
    /// Each with the one before it.
    Last,
    /// Each with the first.
    First,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    pub pairing: Pairing,
    /// `-p`, and not `-C`.
    pub finds_permutation: bool,
    pub similarity: bool,
    /// List every geometry that reaches the optimum.
    pub all: bool,
}

pub(super) fn run(session: &Session, _: &Comparison) -> Flow {
    session.at_desk(|desk| desk.aside(Aside::Fatal("-p and -C are not supported".into(), 2)))
}
