//! Runs the binary for the tests.

use std::io::Write;
use std::process::{Command, Stdio};

#[expect(dead_code, reason = "the tests choose no level for themselves")]
#[path = "../../src/support/cpu.rs"]
mod cpu;

/// The values of `SUDOKU_SIMD` that this processor can run, best first.
pub fn simd_levels() -> impl Iterator<Item = &'static str> {
    cpu::levels().map(|(name, _)| name)
}

/// Singles solve it.
pub const EASY: &str =
    ".2.81.74.7....31...9...28.5..9.4..874..2.8..316..3.2..3.27...6...56....8.76.51.9.";
pub const EASY_SOLUTION: &str =
    "523816749784593126691472835239145687457268913168937254342789561915624378876351492";

/// The collection that ships with the project.
pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/sample.dat");

/// Its first `count` lines.
pub fn sample(count: usize) -> String {
    std::fs::read_to_string(SAMPLE).unwrap().split_inclusive('\n').take(count).collect()
}

pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    pub status: Option<i32>,
}

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs `command` to its end with `stdin` as its standard input.
pub fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
    let output = std::thread::scope(|scope| {
        // The program need not read it all.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    });
    Ran {
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        status: output.status.code(),
    }
}

pub fn run(args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(args), stdin)
}

/// The output of a run that must succeed without a message.
#[track_caller]
pub fn output(args: &[&str], stdin: impl AsRef<[u8]>) -> String {
    let ran = run(args, stdin);
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""), "sudoku {args:?}");
    ran.stdout
}

/// A shell script that finds our binary as `sudoku`, and stops at the first failure.
pub fn shell(script: &str) -> Command {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_sudoku")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap_or_default());
    let mut command = Command::new("sh");
    command.args(["-ec", script]).env("PATH", path);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
