//! Loading `--known`, and the cost of `--state`. No other program does either.

use std::fs;

use crate::Result;
use crate::check::{Answers, ensure, same_bytes};
use crate::inputs::Input::{Only, Puzzles};
use crate::inputs::Prepared;
use crate::options::Options;
use crate::process::{Clock, Run, Timed, scratch};
use crate::row::{Figures, Row, TURNS, filled, least_seconds};

const KNOWN_PER_SECOND: f64 = 500_000.0;
const STATE: &str = "--state=STATE";

pub fn rows() -> Vec<Row> {
    let known = &["--known=FILE", "-q-", "-f%v", "-"];
    let state = &[STATE, "-go{-1+1}", "-f%v", "FILE"];
    vec![
        Row {
            method: known_beside_its_goal,
            ..Row::new("hunt/known", known, Puzzles("unbiased", 21_000), 1.0)
        },
        Row {
            method: with_and_without_state,
            ..Row::new("hunt/state", state, Only("unbiased", 1000), 0.95)
        },
    ]
}

/// The input is the first of the known puzzles, so nearly all the time goes to loading.
fn known_beside_its_goal(row: &Row, input: &Prepared, options: &Options) -> Result<Vec<Figures>> {
    let first = scratch("first");
    fs::write(&first, &input.lines[0])?;
    let mut args = vec!["--threads=1".into()];
    args.extend(filled(row.args, input));
    let run = Run { program: &options.ours, args, stdin: Some(&first), simd: None, statuses: &[0] };
    let ours = run.time(Clock::Processor, least_seconds(options))?;
    ensure(ours.output.is_empty(), "a known puzzle is listed")?;
    let peer = Some(("500,000 a second", input.count as f64 / KNOWN_PER_SECOND));
    Ok(vec![Figures { input: input.description.clone(), peer, ours: ours.seconds }])
}

/// Each run must start without a state, and the best of a few turns counts.
fn with_and_without_state(row: &Row, input: &Prepared, options: &Options) -> Result<Vec<Figures>> {
    let state = scratch("state");
    let time = |option: String| -> Result<Timed> {
        fs::write(&state, "")?;
        let args = ["--threads=1".into(), option].into_iter().chain(filled(&row.args[1..], input));
        let run = Run {
            program: &options.ours,
            args: args.collect(),
            stdin: None,
            simd: None,
            statuses: &[0],
        };
        run.time(Clock::Processor, 0.0)
    };
    let (mut best_with, mut best_without) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..TURNS {
        let with = time(STATE.replace("STATE", &state.display().to_string()))?;
        let without = time("--no-progress".into())?;
        same_bytes(&Answers { input, ours: &with.output, theirs: Some(&without.output) })?;
        (best_with, best_without) =
            (best_with.min(with.seconds), best_without.min(without.seconds));
    }
    let peer = Some(("no `--state`", best_without));
    Ok(vec![Figures { input: input.description.clone(), peer, ours: best_with }])
}
