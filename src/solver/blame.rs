//! Finds the one mistake that has left a half-solved grid without a solution.

use super::brute::{self, Verdict};
use super::step::Candidate;
use crate::grid::{Cell, Digits, Puzzle};

/// The mistakes of one kind of which each alone could be to blame. A grid does not tell its clues
/// from its entries, so there may be several. There are none if no single change mends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    pub mistake: Mistake,
    pub suspects: Vec<Candidate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// The candidate was struck from the pencilmarks.
    Removal,
    /// It was written into its cell.
    Entry,
}

/// `puzzle` has no solution. Removals are tried first: if one mends it, all its digits are right.
pub fn blame(puzzle: &Puzzle) -> Blame {
    let own = puzzle.own_sets();
    let digits_alone = Puzzle::from(*puzzle.clues());
    let unmarked = digits_alone.candidates();
    let struck = |cell: Cell| {
        let digits = unmarked[cell.index()] - own[cell.index()];
        digits.iter().map(move |digit| Candidate { cell, digit })
    };
    let restored = |Candidate { cell, digit }| puzzle.with_own(cell, own[cell.index()].with(digit));
    let suspects = those_that_mend(Cell::all().flat_map(struck), restored);
    // If the digits alone settle the solution, no entry is wrong, even if undoing one would help.
    if !suspects.is_empty() || matches!(verdict(&digits_alone), Verdict::One(_)) {
        return Blame { mistake: Mistake::Removal, suspects };
    }
    let entries = puzzle.clues().filled().map(|(cell, digit)| Candidate { cell, digit });
    let suspects = those_that_mend(entries, |entry| without_entry(puzzle, entry));
    Blame { mistake: Mistake::Entry, suspects }
}

/// An entry was struck from the pencilmarks of its peers as well, so they get it back. Those that
/// it left with one pencilmark only look filled.
fn without_entry(puzzle: &Puzzle, Candidate { cell, digit }: Candidate) -> Puzzle {
    let mut own = puzzle.own_sets();
    own[cell.index()] = Digits::ALL;
    if puzzle.has_pencilmarks() {
        cell.peers().iter().for_each(|peer| own[peer.index()] |= digit.into());
    }
    Puzzle::from_own_sets(own)
}

/// The suspects whose undoing leaves one solution or, failing that, any.
fn those_that_mend(
    suspects: impl Iterator<Item = Candidate>,
    undo: impl Fn(Candidate) -> Puzzle,
) -> Vec<Candidate> {
    let (mut to_one, mut to_many) = (Vec::new(), Vec::new());
    for suspect in suspects {
        match verdict(&undo(suspect)) {
            Verdict::None => {}
            Verdict::One(_) => to_one.push(suspect),
            Verdict::Many(_) => to_many.push(suspect),
        }
    }
    if to_one.is_empty() { to_many } else { to_one }
}

/// Unlike the solver, this takes a grid with a digit twice in a unit.
fn verdict(puzzle: &Puzzle) -> Verdict {
    if puzzle.clues().clash().is_some() { Verdict::None } else { brute::verdict(puzzle) }
}
