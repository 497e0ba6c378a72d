//! Checks the steps of `--json` by the rules of sudoku alone. It shares no code with the solvers.

mod board;
mod names;
mod patterns;
mod proofs;

use serde::Deserialize;

use board::{Board, Candidate, Cell, Unit};

pub type Checked<T = ()> = Result<T, String>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Step {
    pub line: Option<usize>,
    pub technique: String,
    pub er: Option<f64>,
    pub text: String,
    pub place: Vec<Candidate>,
    pub remove: Vec<Candidate>,
    pub proof: Vec<Node>,
    argument: String,
    ends: Vec<usize>,
    cells: Vec<Cell>,
    digits: Vec<u8>,
    units: Vec<Unit>,
    covers: Vec<Unit>,
    excluders: Vec<Cell>,
    extras: Vec<Candidate>,
    #[serde(rename = "type")]
    pub type_number: Option<u8>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Node {
    cell: Cell,
    digit: u8,
    pub holds: bool,
    from: Vec<usize>,
    pub by: Option<String>,
    nested: Option<Step>,
}

fn ensure(holds: bool, fault: &str) -> Checked {
    holds.then_some(()).ok_or_else(|| fault.to_owned())
}

/// Checks each step in the candidates that those before it leave, and gives the grid at the end.
pub fn replay(puzzle: &str, steps: &[Step]) -> Checked<String> {
    let mut board = Board::new(puzzle);
    for step in steps {
        let mut links = proofs::Links::new();
        check(&board, step, &step.technique, &mut links)
            .and_then(|()| proofs::check_words(&step.text, &links))
            .map_err(|fault| format!("{fault}, in {puzzle} at {}", step.text))?;
        step.remove.iter().for_each(|&removed| board.remove(removed));
        step.place.iter().for_each(|&placed| board.place(placed));
    }
    Ok(board.filled.iter().map(|&digit| char::from(b".123456789"[usize::from(digit)])).collect())
}

fn check(board: &Board, step: &Step, technique: &str, links: &mut proofs::Links) -> Checked {
    let changes = [&step.place[..], &step.remove].concat();
    ensure(!changes.is_empty(), "nothing changes")?;
    ensure(changes.iter().all(|&changed| board.has(changed)), "that is no candidate")?;
    ensure(board.can_fill(&[], &step.place), "the placements clash")?;
    if step.proof.is_empty() {
        return patterns::check(board, step, technique);
    }
    proofs::check(board, step, links)?;
    ensure(names::fits(board, step, technique), "the proof has another shape")
}
