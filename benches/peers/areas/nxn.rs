//! Larger grids, beside a SAT solver on the direct encoding. Each puzzle is a run of its own.

use std::fs;

use crate::Result;
use crate::check::{cells, ensure, solves, units};
use crate::inputs::{Input::Only, Prepared};
use crate::options::Options;
use crate::process::{Clock, Run, scratch};
use crate::row::{Figures, Peer, Row, least_seconds};

/// The exit status of a SAT solver that has found a model.
const SATISFIABLE: i32 = 10;

pub fn rows() -> Vec<Row> {
    let row = |name, input, method| Row { method, ..Row::new(name, &["--nxn"], input, 1.0) };
    vec![
        row("nxn/16x16", Only("16x16", 42), total_and_worst),
        row("nxn/25x25", Only("25x25", 28), |_, input, options| {
            Ok(vec![total(input, &time_each(input, options)?)])
        }),
    ]
}

/// Our seconds for one puzzle, and the peer's.
type Times = (f64, Option<f64>);

fn total_and_worst(_: &Row, input: &Prepared, options: &Options) -> Result<Vec<Figures>> {
    let times = time_each(input, options)?;
    let pairs = times.iter().filter_map(|&(ours, theirs)| Some((ours, theirs?)));
    let worst =
        pairs.min_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0))).map(|(ours, theirs)| Figures {
            input: format!("our worst among {}", input.description),
            peer: Some((Peer::Cadical.name(), theirs)),
            ours,
        });
    Ok([total(input, &times)].into_iter().chain(worst).collect())
}

fn total(input: &Prepared, times: &[Times]) -> Figures {
    let theirs: Option<f64> = times.iter().map(|times| times.1).sum();
    Figures {
        input: input.description.clone(),
        peer: theirs.map(|seconds| (Peer::Cadical.name(), seconds)),
        ours: times.iter().map(|times| times.0).sum(),
    }
}

fn time_each(input: &Prepared, options: &Options) -> Result<Vec<Times>> {
    let (path, seconds) = (scratch("grid"), least_seconds(options) / 5.0);
    let time_one = |line: &String| {
        let puzzle = cells(line);
        fs::write(&path, format!("{line}\n"))?;
        let args = vec!["--nxn".into()];
        let run = Run { program: &options.ours, args, stdin: Some(&path), statuses: &[0] };
        let ours = run.time(Clock::Processor, seconds)?;
        ensure(solves(&cells(&ours.output), &puzzle), "our solution is wrong")?;
        let Some(program) = options.program(Peer::Cadical) else { return Ok((ours.seconds, None)) };
        fs::write(&path, encode(&puzzle))?;
        let run = Run { program, args: vec!["-q".into()], statuses: &[SATISFIABLE], ..run };
        let theirs = run.time(Clock::Processor, seconds)?;
        ensure(solves(&decode(&theirs.output, puzzle.len()), &puzzle), "cadical's is wrong")?;
        Ok((ours.seconds, Some(theirs.seconds)))
    };
    input.lines.iter().map(time_one).collect()
}

/// DIMACS text with a variable for each cell and value: each cell has exactly one value, each unit
/// has each value exactly once, and the clues hold.
fn encode(puzzle: &[usize]) -> String {
    let side = puzzle.len().isqrt();
    let variable = |cell: usize, value: usize| cell * side + value;
    let mut groups: Vec<Vec<usize>> = (0..puzzle.len())
        .map(|cell| (1..=side).map(|value| variable(cell, value)).collect())
        .collect();
    for unit in units(side) {
        groups.extend(
            (1..=side).map(|value| unit.iter().map(|&cell| variable(cell, value)).collect()),
        );
    }
    let clues = puzzle.iter().enumerate().filter(|(_, value)| **value != 0);
    let mut clauses: Vec<String> =
        clues.map(|(cell, &value)| format!("{} ", variable(cell, value))).collect();
    for group in groups {
        clauses.push(group.iter().map(|variable| format!("{variable} ")).collect());
        for (at, first) in group.iter().enumerate() {
            clauses.extend(group[..at].iter().map(|second| format!("-{first} -{second} ")));
        }
    }
    format!("p cnf {} {}\n{}0\n", puzzle.len() * side, clauses.len(), clauses.join("0\n"))
}

/// The grid of a model.
fn decode(output: &str, cells: usize) -> Vec<usize> {
    let literals =
        output.lines().filter_map(|line| line.strip_prefix("v ")).flat_map(str::split_whitespace);
    let true_variables =
        literals.filter_map(|literal| literal.parse::<usize>().ok()?.checked_sub(1));
    true_variables.map(|variable| variable % cells.isqrt() + 1).collect()
}
