//! The `sudoku` command. This library is not an API: it holds the binary's entry point only.

mod canon;
mod catalogue;
mod cli;
mod eval;
mod facts;
#[cfg(fuzzing)]
pub mod fuzz;
mod generate;
mod grid;
mod input;
mod lang;
mod picture;
mod plan;
mod rate;
mod render;
mod run;
mod solver;
mod sudz;
mod support;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use cli::Request;
use support::exit::ExitStatus;
use support::{stream, threads};

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
    // The main thread's stack may be too small for the deepest expression.
    let status = threads::spawn(move || execute(&args)).map(std::thread::JoinHandle::join);
    ExitCode::from(match status {
        Ok(ended) => ended.unwrap_or(ExitStatus::Failure),
        Err(error) => {
            run::complain(format_args!("cannot start a thread: {error}"));
            ExitStatus::Failure
        }
    })
}

fn execute(args: &[OsString]) -> ExitStatus {
    match cli::parse(args) {
        Ok(Request::Run(plan)) => run::run(*plan),
        Ok(Request::Nxn(options)) => run::nxn::run(options),
        Ok(Request::Print(text)) => {
            let written = stream::standard_output().and_then(|mut out| out.write_all(&text));
            written.map_or_else(
                |error| run::write_failure("standard output", &error),
                |()| ExitStatus::Success,
            )
        }
        Ok(Request::Remark(text)) => writeln!(stream::standard_error(), "{text}")
            .map_or(ExitStatus::Failure, |()| ExitStatus::Success),
        Err(error) => {
            run::complain(error);
            ExitStatus::Usage
        }
    }
}
