//! Larger grids, beside a SAT solver on the direct encoding. Each puzzle is a run of its own.

use std::fs;
use std::path::Path;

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
        row("nxn/16x16", Only("16x16", 42), |_, input, options| measure(input, options, true)),
        row("nxn/25x25", Only("25x25", 28), |_, input, options| measure(input, options, false)),
    ]
}

/// The total beside each peer and, if `with_worst`, the puzzle on which we do worst beside CaDiCaL.
fn measure(input: &Prepared, options: &Options, with_worst: bool) -> Result<Vec<Figures>> {
    let seconds = least_seconds(options) / 5.0;
    let time_each = |time_one: fn(&Path, &str, f64) -> Result<f64>, program| -> Result<Vec<f64>> {
        input.lines.iter().map(|line| time_one(program, line, seconds)).collect()
    };
    let ours = time_each(time_build, &options.ours)?;
    let total = |peer| Figures { input: input.description.clone(), peer, ours: ours.iter().sum() };
    let mut lines = Vec::new();
    if let Some(program) = options.program(Peer::Cadical) {
        let theirs = time_each(time_cadical, program)?;
        lines.push(total(Some((Peer::Cadical.name(), theirs.iter().sum()))));
        let worst = ours.iter().zip(theirs).min_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
        lines.extend(worst.filter(|_| with_worst).map(|(&ours, theirs)| Figures {
            input: format!("our worst among {}", input.description),
            peer: Some((Peer::Cadical.name(), theirs)),
            ours,
        }));
    }
    if let Some(program) = options.program(Peer::Baseline) {
        let theirs = time_each(time_build, program)?;
        lines.push(total(Some((Peer::Baseline.name(), theirs.iter().sum()))));
    }
    if lines.is_empty() {
        lines.push(total(None));
    }
    Ok(lines)
}

fn time_build(program: &Path, line: &str, seconds: f64) -> Result<f64> {
    let path = scratch("grid");
    fs::write(&path, format!("{line}\n"))?;
    let run =
        Run { program, args: vec!["--nxn".into()], stdin: Some(&path), simd: None, statuses: &[0] };
    let timed = run.time(Clock::Processor, seconds)?;
    ensure(solves(&cells(&timed.output), &cells(line)), "our solution is wrong")?;
    Ok(timed.seconds)
}

fn time_cadical(program: &Path, line: &str, seconds: f64) -> Result<f64> {
    let (path, puzzle) = (scratch("grid"), cells(line));
    fs::write(&path, encode(&puzzle))?;
    let run = Run {
        program,
        args: vec!["-q".into()],
        stdin: Some(&path),
        simd: None,
        statuses: &[SATISFIABLE],
    };
    let timed = run.time(Clock::Processor, seconds)?;
    ensure(solves(&decode(&timed.output, puzzle.len()), &puzzle), "cadical's solution is wrong")?;
    Ok(timed.seconds)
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
