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
mod render;
mod run;
mod solver;
mod sudz;
mod support;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use cli::Request;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
    // The main thread's stack may be too small for the deepest expression.
    let status = run::spawn(move || execute(&args)).map(std::thread::JoinHandle::join);
    ExitCode::from(match status {
        Ok(ended) => ended.unwrap_or(1),
        Err(error) => {
            run::complain(format_args!("cannot start a thread: {error}"));
            1
        }
    })
}

/// Gives the exit status.
fn execute(args: &[OsString]) -> u8 {
    match cli::parse(args) {
        Ok(Request::Run(plan)) => run::run(*plan),
        Ok(Request::Nxn(options)) => run::nxn::run(options),
        Ok(Request::Print(text)) => {
            let written = std::io::stdout().write_all(&text);
            written.map_or_else(|error| run::write_failure("standard output", &error), |()| 0)
        }
        Ok(Request::Remark(text)) => writeln!(std::io::stderr(), "{text}").is_err().into(),
        Err(error) => {
            run::complain(error);
            2
        }
    }
}
