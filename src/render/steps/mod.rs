//! Steps in words, with the names that solvers know, and as JSON.

mod json;
mod patterns;
mod proofs;
mod words;

pub use json::push_json_account;
pub use patterns::reason;

use crate::grid::{Cells, Digit, Grid};
use crate::solver::blame::{Blame, Mistake};
use crate::solver::step::{Pencilmarks, Step, Walkthrough};
use words::{all_of, one_of};

/// What there is to tell of a puzzle.
pub enum Account<'a> {
    Steps(&'a Walkthrough),
    /// With the blame, if that was looked for.
    NoSolution(Option<Blame>),
    SeveralSolutions,
}

impl Account<'_> {
    /// The last line, if there is one.
    fn ending(&self) -> Option<String> {
        Some(match self {
            Account::Steps(walkthrough) => format!("Solution: {:?}", walkthrough.solution?),
            Account::NoSolution(None) => "It has no solution.".into(),
            Account::NoSolution(Some(blame)) => {
                format!("It has no solution. {}.", accusation(blame))
            }
            Account::SeveralSolutions => {
                "It has several solutions, so logic cannot settle on one.".into()
            }
        })
    }
}

fn accusation(Blame { mistake, suspects }: &Blame) -> String {
    let removals =
        suspects.iter().map(|removed| format!("{} from {}", removed.digit, removed.cell));
    let doubt = if suspects.len() > 1 { ": undoing any one of them gives a solution" } else { "" };
    match mistake {
        _ if suspects.is_empty() => "No single entry or removal is to blame".into(),
        Mistake::Entry => format!("The entry {} is to blame{doubt}", one_of(suspects)),
        Mistake::Removal => format!("The removal of {} is to blame{doubt}", one_of(removals)),
    }
}

/// The puzzle, a numbered line for each step, the ending and an empty line. A long reason goes on
/// below its step, indented.
pub fn push_account(clues: &Grid, id: Option<&[u8]>, account: &Account, out: &mut Vec<u8>) {
    out.extend(format!("Puzzle: {clues:?}").bytes());
    out.extend(id.iter().flat_map(|id| b" # ".iter().chain(*id)).chain(b"\n"));
    if let Account::Steps(walkthrough) = account {
        for (number, (_, marks, step)) in (1..).zip(walkthrough.positions()) {
            let sentence = sentence(step, &marks).replace('\n', "\n     ");
            out.extend_from_slice(format!("{number:3}. {sentence}\n").as_bytes());
        }
    }
    out.extend(account.ending().iter().flat_map(|line| line.bytes().chain(*b"\n")));
    out.push(b'\n');
}

/// `skyscraper (6.6): remove 7 from r3c4`.
pub fn headline(step: &Step, marks: &Pencilmarks) -> String {
    let kind = step.reason.type_number().map(|number| format!(" type {number}"));
    let difficulty = step.difficulty.map(|tenths| format!(" ({}.{})", tenths / 10, tenths % 10));
    let (kind, difficulty) = (kind.unwrap_or_default(), difficulty.unwrap_or_default());
    format!("{}{kind}{difficulty}: {}", step.technique(marks), result(step))
}

fn sentence(step: &Step, marks: &Pencilmarks) -> String {
    format!("{}, because {}", headline(step, marks), reason(step, marks))
}

fn result(step: &Step) -> String {
    let removal = |digit: Digit| {
        let removals = step.removals.iter().filter(|removed| removed.digit == digit);
        let cells: Cells = removals.map(|removed| removed.cell).collect();
        (!cells.is_empty()).then(|| format!("remove {digit} from {}", all_of(cells)))
    };
    let placements = step.placements.iter().map(ToString::to_string);
    placements.chain(Digit::all().filter_map(removal)).collect::<Vec<_>>().join("; ")
}
