//! The techniques for the hardest puzzles: propositions (P), general fish (Z), transport (Qt) and
//! the net of binary relations (Qb).

mod candidates;
mod fish;
mod lanes;
mod mask_lanes;
mod net;
mod proposition;
#[cfg(test)]
mod tests;
mod transport;
mod tuples;

pub use self::candidates::{Candidate, Candidates};
pub use self::fish::{Fins, FishQuery, Report, blocks};
pub use self::net::Relation;
pub use self::proposition::Summary;
pub use self::transport::{Removal, eliminations};
pub use self::tuples::Tuples;
use super::order::Entry;
use super::solver::{Contradiction, Mode, Solver};
use super::{EventKind, Technique};

/// What these techniques add to a trace.
#[derive(Clone, Copy, Debug)]
pub enum Note<'a> {
    /// A run or a test of this candidate begins.
    Proposition(Candidate),
    /// The last pass of an application of P, and the work of all applications so far.
    Pass {
        summary: Summary,
        total_work: u32,
        prefixed: bool,
    },
    /// Z starts on a digit and size, or has made these moves there.
    FishSearch {
        query: FishQuery,
        moves: u32,
    },
    Fish(&'a Report),
    Transport {
        members: [Candidate; 2],
        removals: &'a [Removal],
    },
    BestTransport {
        members: [Candidate; 2],
        eliminations: usize,
    },
    /// The relations of a triple, from each node to the next and from the last to the first.
    NetCut {
        sweep: u32,
        nodes: [Candidate; 3],
        before: [Relation; 3],
        after: [Relation; 3],
    },
}

#[inline(never)]
pub(super) fn apply<'a, const TRACED: bool>(
    solver: &mut Solver<'a, TRACED>,
    entry: &'a Entry,
) -> Result<(), Contradiction> {
    let is_normal = matches!(solver.mode(), Mode::Normal);
    match entry.technique {
        Technique::Proposition if is_normal => proposition::apply(solver, entry),
        Technique::GeneralFish if is_normal => fish::apply(solver, entry),
        Technique::Transport => transport::apply(solver, entry),
        Technique::Net => net::apply(solver)?,
        _ => {}
    }
    Ok(())
}

impl<const TRACED: bool> Solver<'_, TRACED> {
    fn candidates(&self) -> Candidates {
        Candidates::of_board(&self.board)
    }

    fn note(&mut self, note: Note<'_>) {
        self.emit(EventKind::Advanced(note));
    }
}
