//! Steps in words, with the names that solvers know, and as JSON.

mod json;
mod patterns;
mod proofs;
mod words;

pub use json::push_json_steps;

use crate::grid::{Cells, Digit, Grid};
use crate::solver::step::{Pencilmarks, Step, Walkthrough};
use words::all_of;

/// The line that an explanation starts with.
pub fn push_puzzle_line(clues: &Grid, id: Option<&[u8]>, out: &mut Vec<u8>) {
    out.extend(format!("Puzzle: {clues:?}").bytes());
    out.extend(id.iter().flat_map(|id| b" # ".iter().chain(*id)).chain(b"\n"));
}

/// A numbered line for each step. A long reason goes on below it, indented.
pub fn push_steps(walkthrough: &Walkthrough, out: &mut Vec<u8>) {
    for (number, (_, marks, step)) in (1..).zip(walkthrough.positions()) {
        let sentence = sentence(step, &marks).replace('\n', "\n     ");
        out.extend_from_slice(format!("{number:3}. {sentence}\n").as_bytes());
    }
}

/// `skyscraper (6.6): remove 7 from r3c4`.
pub fn headline(step: &Step, marks: &Pencilmarks) -> String {
    let kind = step.reason.type_number().map(|number| format!(" type {number}"));
    let difficulty = step.difficulty.map(|tenths| format!(" ({}.{})", tenths / 10, tenths % 10));
    let (kind, difficulty) = (kind.unwrap_or_default(), difficulty.unwrap_or_default());
    format!("{}{kind}{difficulty}: {}", step.technique(marks), result(step))
}

fn sentence(step: &Step, marks: &Pencilmarks) -> String {
    format!("{}, because {}", headline(step, marks), patterns::reason(step, marks))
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
