//! Checks the name of a proof against the solvers' definitions, which speak of cells.

use super::board::{Board, Cell, Unit};
use super::{Node, Step};

pub fn fits(board: &Board, step: &Step, technique: &str) -> bool {
    let nodes = &step.proof[..];
    let has_one_digit = nodes.iter().all(|node| node.digit == nodes[0].digit);
    let is_static = nodes.iter().all(|node| node.from.len() < 2 && node.by.is_none());
    let nests_proof = nodes.iter().flat_map(|node| &node.nested).any(|step| !step.proof.is_empty());
    let mut cases = nodes.iter().filter(|node| node.from.is_empty());
    match (step.argument.as_str(), technique) {
        ("chain", "x-chain") | ("cycle", "x-cycle") | ("contradiction", "nishio") => has_one_digit,
        ("chain", "aic") | ("cycle", "xy-cycle") => !has_one_digit,
        ("chain", "xy-chain") | ("cycle", "y-cycle") => has_strong_links_in_cells(nodes),
        ("chain", "turbot-fish") => has_one_digit && nodes.len() == 6,
        ("chain", _) => nodes[0].holds && fits_wing(board, nodes, technique),
        ("cases", "cell-forcing-chain") => {
            is_static && cases.all(|case| case.cell == nodes[0].cell)
        }
        ("cases", "unit-forcing-chain") => {
            is_static && cases.all(|case| case.digit == nodes[0].digit)
        }
        (_, "dynamic-forcing-chain") => !nests_proof,
        (_, "nested-forcing-chain") => nests_proof,
        _ => false,
    }
}

fn has_strong_links_in_cells(path: &[Node]) -> bool {
    path.windows(2).all(|link| (link[0].cell == link[1].cell) == link[1].holds)
}

/// The chains that remove a digit from a cell which sees both their ends.
fn fits_wing(board: &Board, path: &[Node], technique: &str) -> bool {
    let inner = &path[1..path.len() - 1];
    let mut cells: Vec<Cell> = inner.iter().map(|node| node.cell).collect();
    cells.dedup();
    let digit = path[0].digit;
    // Rows are 0, columns 1 and boxes 2.
    let share = |one: Cell, other: Cell, kind: usize| one.units()[kind] == other.units()[kind];
    let is_string = |one: Cell, other: Cell, kind: usize| {
        let line: Unit = one.units()[kind];
        line.has(other) && board.in_unit(line, digit).len() == 2
    };
    let is_pair = |cell: Cell| board.digits(cell).len() == 2;
    let is_like_first =
        |&cell: &Cell| is_pair(cell) && board.digits(cell) == board.digits(cells[0]);
    match (technique, &cells[..]) {
        ("skyscraper", &[a, b, c, d]) => (0..2).any(|kind| {
            let across = 1 - kind;
            is_string(a, b, kind)
                && is_string(c, d, kind)
                && share(b, c, across)
                && !share(a, d, across)
        }),
        ("2-string-kite", &[a, b, c, d]) => {
            share(b, c, 2) && (0..2).any(|kind| is_string(a, b, kind) && is_string(c, d, 1 - kind))
        }
        ("xy-wing", [_, _, _]) => has_strong_links_in_cells(path),
        ("w-wing", [_, _, _, last]) => is_like_first(last) && path.len() == 8,
        ("remote-pair", [_, _, _, _, ..]) => cells.iter().all(is_like_first),
        _ => false,
    }
}
