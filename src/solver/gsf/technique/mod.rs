//! The techniques that look at units and digits, and the choice among all techniques.

mod box_line;
mod fish;
pub mod rookery;
mod sieve;
pub(super) mod singles;
mod subset;
#[cfg(test)]
mod tests;

use super::order::Entry;
use super::places::Table;
use super::solver::Solver;
use super::{Board, Fault, Technique, advanced, chain};
use sieve::Sieve;

/// What the entries of one iteration work out and share.
#[derive(Default)]
pub(super) struct Findings {
    /// The places of the digits when an entry first asked. Later moves do not refresh them.
    table: Option<Table>,
    /// The board's clashes at that time.
    clashes: u32,
    claims: Option<box_line::Claims>,
    fish: Sieve,
    /// The copy of the table that T and H edit.
    working: Option<Table>,
    subsets: Sieve,
    pub graphs: chain::Stage,
    /// The trials that Y has run.
    pub trials: Option<chain::Trials>,
}

impl Findings {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.drop_table();
        self.trials = None;
    }

    #[inline]
    pub fn table(&mut self, board: &Board) -> &Table {
        self.table.get_or_insert_with(|| {
            (self.clashes, self.claims) = (board.clashes(), None);
            self.fish.clear();
            board.table()
        })
    }

    #[inline(always)]
    pub fn drop_table(&mut self) {
        self.table = None;
        self.working = None;
        self.graphs = chain::Stage::Absent;
    }
}

impl<const TRACED: bool> Solver<'_, TRACED> {
    /// Whether a pattern without a target in the table can be passed over. It cannot if a
    /// candidate has come back since, or if it would end an open instance.
    #[inline]
    fn may_skip_targetless(&self) -> bool {
        self.findings.clashes == self.board.clashes() && !self.moves.instance_open
    }
}

/// Applies an entry, and tells whether it was productive.
#[inline(always)]
pub(super) fn apply<'a, const TRACED: bool>(
    solver: &mut Solver<'a, TRACED>,
    entry: &'a Entry,
) -> Result<bool, Fault> {
    let before = solver.moves.pending.len();
    match entry.technique {
        Technique::NakedSingle => return Ok(singles::naked(solver)),
        Technique::HiddenSingle => singles::hidden(solver),
        Technique::BoxLine => box_line::apply(solver, entry),
        Technique::NakedSubset | Technique::HiddenSubset => subset::apply(solver, entry),
        Technique::Fish => fish::apply(solver, entry),
        Technique::XCycle => chain::x_cycles(solver),
        Technique::YCycle if solver.is_remembered() => return Ok(true),
        Technique::YCycle => chain::y_cycles(solver),
        Technique::Knot => chain::knots(solver),
        Technique::Rookery => rookery::apply(solver),
        Technique::Proposition | Technique::GeneralFish | Technique::Transport | Technique::Net => {
            advanced::apply(solver, entry).map_err(|_| Fault::Contradiction(entry.technique))?;
        }
        Technique::Idle => {}
    }
    Ok(solver.moves.pending.len() > before)
}
