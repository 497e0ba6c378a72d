//! From the arguments to a plan: `legacy` spells short options out, clap reads them by `options`,
//! `given` takes them in order, and `build` compiles the result unless `conflicts` objects.

mod build;
mod catalogue;
mod conflicts;
mod controls;
mod generator;
mod given;
mod legacy;
mod manual;
mod nxn;
mod options;
mod orders;
mod presets;
mod value;

use std::ffi::OsString;

use crate::lang::SyntaxError;
use crate::run::Plan;
use options::{OPERANDS, OPTIONS};

pub enum Request {
    Run(Box<Plan>),
    /// Solve grids of any size.
    Nxn(crate::solver::nxn::Options),
    /// Print this on the standard output.
    Print(Vec<u8>),
    /// Print this on the standard error.
    Remark(String),
}

/// The message of a mistake on the command line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

impl From<SyntaxError> for UsageError {
    fn from(error: SyntaxError) -> UsageError {
        UsageError(error.to_string())
    }
}

impl From<clap::Error> for UsageError {
    fn from(error: clap::Error) -> UsageError {
        let text = error.to_string();
        let lines = text.lines().take_while(|line| !line.starts_with("Usage:"));
        let lines: Vec<&str> =
            lines.filter(|line| !line.is_empty() && !line.contains("as a value, use")).collect();
        UsageError(lines.join("\n").trim_start_matches("error: ").to_owned())
    }
}

impl UsageError {
    fn of(option: &str, cause: impl std::fmt::Display) -> UsageError {
        UsageError(format!("{option}: {cause}"))
    }
}

const VERSION: &str = concat!("sudoku ", env!("CARGO_PKG_VERSION"));

/// `args` lacks the name of the program.
pub fn parse(args: &[OsString]) -> Result<Request, UsageError> {
    if nxn::wanted(args) {
        return match nxn::parse(args) {
            Ok(options) => Ok(Request::Nxn(options)),
            Err(error) if error.use_stderr() => Err(error.into()),
            Err(display) => Ok(Request::Print(display.to_string().into())),
        };
    }
    let matches = options::command().try_get_matches_from(legacy::rewrite(args)?)?;
    let mut occurrences = Vec::new();
    for spec in OPTIONS {
        let places = matches.indices_of(spec.name).into_iter().flatten();
        let values = matches.get_raw(spec.name).into_iter().flatten();
        occurrences.extend(
            places.zip(values).map(|(place, value)| (place, spec, value.as_encoded_bytes())),
        );
    }
    occurrences.sort_by_key(|occurrence| occurrence.0);
    let mut given = given::Given::default();
    for (_, spec, value) in occurrences {
        let print = |text: &str| Ok(Request::Print(text.into()));
        match spec.name {
            "help" => return print(include_str!("help.txt")),
            "man" => return print(&manual::text()),
            "version" => return print(&format!("{VERSION}\n")),
            "short-version" => return Ok(Request::Remark(VERSION.into())),
            "completions" => return completions(value),
            name => given
                .take(name, value)
                .map_err(|cause| UsageError::of(&spec.as_typed(value), cause))?,
        }
    }
    let operands = matches.get_raw(OPERANDS).into_iter().flatten().map(OsString::from).collect();
    given.into_plan(operands).map(|plan| Request::Run(Box::new(plan)))
}

/// The threads of a run that names no number.
fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn completions(shell: &[u8]) -> Result<Request, UsageError> {
    let unknown =
        |_| UsageError::of("--completions", "bash, elvish, fish, powershell or zsh is wanted");
    let shell: clap_complete::Shell = value::text(shell).parse().map_err(unknown)?;
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut options::command(), "sudoku", &mut script);
    Ok(Request::Print(script))
}
