//! Arguments such as `[11]=5` or `r1c1^6`, which change the first puzzle of an operand.

use super::text::{excerpt, is_space, span};
use crate::grid::{Cell, Digit, Digits, Puzzle, Transform};

struct Edit {
    cells: Vec<Cell>,
    eliminates: bool,
    /// With none, the edit removes a clue.
    values: Digits,
}

pub fn is_edit(mut argument: &[u8]) -> bool {
    take_edit(&mut argument).is_some()
}

/// Applies the edits of one argument to a puzzle that has been through `permutation`.
pub fn apply(
    argument: &[u8],
    puzzle: &mut Puzzle,
    permutation: Option<&Transform>,
) -> Result<(), String> {
    let fault = |cause: String| format!("edit '{}': {cause}", excerpt(argument));
    // Quirk: values are those of the puzzle as it was given, but cells those of the permuted one.
    let relabel = |digit| permutation.map_or(digit, |transform| transform.relabel(digit));
    let mut rest = argument;
    while !rest.is_empty() {
        let edit = take_edit(&mut rest)
            .ok_or_else(|| fault(format!("'{}' is not an edit", excerpt(rest))))?;
        let values = edit.values.iter().map(relabel).collect();
        for &cell in &edit.cells {
            let own = edited(puzzle, cell, edit.eliminates, values).map_err(|cause| {
                fault(format!("r{}c{} {cause}", cell.row() + 1, cell.column() + 1))
            })?;
            *puzzle = puzzle.with_own(cell, own);
        }
    }
    Ok(())
}

/// The own set of `cell` after an edit.
fn edited(puzzle: &Puzzle, cell: Cell, eliminates: bool, values: Digits) -> Result<Digits, String> {
    let candidates = puzzle.candidates()[cell.index()];
    let is_clue = puzzle.clues().get(cell).is_some();
    let digits: String = candidates.iter().map(|digit| char::from(digit.ascii())).collect();
    match is_clue {
        true if values.is_empty() => Ok(Digits::ALL),
        true if eliminates || values == candidates => Ok(candidates),
        true => Err(format!("holds the clue {digits}")),
        false if values.is_empty() => Err("has no clue to remove".into()),
        false if eliminates => Ok(candidates - values),
        false if values.is_subset(candidates) => Ok(values),
        false => Err(format!("has only the candidates {{{digits}}}")),
    }
}

/// Takes one edit, and any separators after it, from the front of `text`.
fn take_edit(text: &mut &[u8]) -> Option<Edit> {
    let (mut rest, mut cells) = (*text, Vec::new());
    // After `]` the operator may be left out, and then digits are values and not a cell.
    let mut after_bracket = None;
    loop {
        let next = match rest {
            [b',' | b'+' | b'-', next @ ..] if !cells.is_empty() => next,
            _ => rest,
        };
        let Some((cell, after)) = split_cell(next) else { break };
        cells.push(cell);
        if next[0] == b'[' {
            after_bracket = Some((cells.len(), after));
        }
        rest = after;
    }
    let (eliminates, rest) = match rest {
        _ if cells.is_empty() => return None,
        [b'=', rest @ ..] => (false, rest),
        [b'^', rest @ ..] | [b'<', b'>', rest @ ..] => (true, rest),
        _ => {
            let (count, rest) = after_bracket?;
            cells.truncate(count);
            (false, rest)
        }
    };
    let (values, rest) = split_values(rest);
    *text = &rest[span(rest, |byte| is_space(byte) || matches!(byte, b',' | b';'))..];
    Some(Edit { cells, eliminates, values })
}

fn split_values(text: &[u8]) -> (Digits, &[u8]) {
    let text = text.strip_prefix(b"{").unwrap_or(text);
    let (values, rest) = text.split_at(span(text, |byte| matches!(byte, b'1'..=b'9' | b',')));
    // One more character ends the values, unless it starts the next edit.
    let rest = if split_cell(rest).is_some() { rest } else { rest.get(1..).unwrap_or_default() };
    (values.iter().copied().filter_map(Digit::from_ascii).collect(), rest)
}

fn split_cell(text: &[u8]) -> Option<(Cell, &[u8])> {
    let Some(inside) = text.strip_prefix(b"[") else { return split_position(text) };
    let (cell, rest) = split_position(inside)?;
    Some((cell, rest.strip_prefix(b"]")?))
}

fn split_position(text: &[u8]) -> Option<(Cell, &[u8])> {
    let ([b'r' | b'R', row, b',', b'c' | b'C', column, rest @ ..]
    | [b'r' | b'R', row, b'c' | b'C', column, rest @ ..]
    | [row, b',', column, rest @ ..]
    | [row, column, rest @ ..]) = text
    else {
        return None;
    };
    Some((Cell::at(Digit::from_ascii(*row)?.index(), Digit::from_ascii(*column)?.index()), rest))
}
