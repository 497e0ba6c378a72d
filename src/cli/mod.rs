//! From the arguments to a plan: `legacy` spells short options out, clap reads them, the handlers
//! in `options` fill in the `Args`, and `build` compiles those unless `conflicts` objects.

mod args;
mod build;
mod catalogue;
mod conflicts;
mod controls;
mod expand;
mod generator;
mod hunt;
mod job;
mod legacy;
mod manual;
mod nxn;
mod options;
mod orders;
mod pictures;
mod presets;
mod steps;
mod tables;
mod traps;
mod value;

use std::ffi::OsString;

use crate::lang::SyntaxError;
use crate::plan::Plan;
use options::OPERANDS;

/// What a command line asks for.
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
    for spec in options::all() {
        let places = matches.indices_of(spec.name).into_iter().flatten();
        let values = matches.get_raw(spec.name).into_iter().flatten();
        occurrences.extend(
            places.zip(values).map(|(place, value)| (place, spec, value.as_encoded_bytes())),
        );
    }
    occurrences.sort_by_key(|occurrence| occurrence.0);
    let mut given = args::Args::default();
    for (_, spec, value) in occurrences {
        spec.apply(&mut given, value)
            .map_err(|cause| UsageError::of(&spec.as_typed(value), cause))?;
        given.hunt.note(spec.name, value);
        if let Some(reply) = given.reply {
            return Ok(reply);
        }
    }
    let operands = matches.get_raw(OPERANDS).into_iter().flatten().map(OsString::from).collect();
    let plan = given.into_plan(operands)?;
    hunt::check(&plan).map(|()| Request::Run(Box::new(plan)))
}
