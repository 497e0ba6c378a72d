//! The `sudoku` command. This library is not an API: it holds the binary's entry point only.

mod brute;
mod canon;
mod catalogue;
mod cpu;
mod engine;
mod generate;
mod grid;
mod input;
mod nxn;
mod picture;
mod render;
mod rng;
mod sudz;

/// Runs the command line of this process.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
