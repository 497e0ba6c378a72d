//! Runs a program and takes its time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

/// The kernel tells processor time in these units.
const TICKS_PER_SECOND: f64 = 100.0;
/// A run this long needs no repeating: the clock's steps and writing the output hardly count.
const LONG_RUN: f64 = 2.0;

#[derive(Clone, Copy)]
pub enum Clock {
    /// User and system time of all the program's threads.
    Processor,
    Wall,
}

pub struct Run<'a> {
    pub program: &'a Path,
    pub args: Vec<String>,
    pub stdin: Option<&'a Path>,
    /// The value of `SUDOKU_SIMD`, if it is not to be inherited.
    pub simd: Option<&'a str>,
    /// The exit statuses that mean success.
    pub statuses: &'a [i32],
}

pub struct Timed {
    pub seconds: f64,
    pub output: String,
}

/// A file for the benchmark's own use, under `target/`.
pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("peers-{name}"))
}

impl Run<'_> {
    /// Runs once for the output. If that was short, the time is the mean of further runs, with the
    /// output discarded, that take `least_seconds` together.
    pub fn time(&self, clock: Clock, least_seconds: f64) -> Result<Timed> {
        let path = scratch("output");
        let first = clock.time(|| self.run(File::create(&path)?.into()))?;
        let output = String::from_utf8(fs::read(path)?)
            .unwrap_or_else(|binary| binary.as_bytes().escape_ascii().to_string());
        if first >= LONG_RUN || least_seconds == 0.0 {
            return Ok(Timed { seconds: first, output });
        }
        let (mut runs, mut total) = (0.0, 0.0);
        let start = clock.now()?;
        while total < least_seconds {
            self.run(Stdio::null())?;
            (runs, total) = (runs + 1.0, clock.now()? - start);
        }
        Ok(Timed { seconds: total / runs, output })
    }

    fn run(&self, stdout: Stdio) -> Result<()> {
        let stdin =
            self.stdin.map_or(Ok(Stdio::null()), |path| File::open(path).map(Stdio::from))?;
        let name = self.program.display();
        let mut command = Command::new(self.program);
        command.envs(self.simd.map(|level| ("SUDOKU_SIMD", level)));
        let status = command.args(&self.args).stdin(stdin).stdout(stdout).status();
        match status.map_err(|error| format!("{name}: {error}"))? {
            status if status.code().is_some_and(|code| self.statuses.contains(&code)) => Ok(()),
            status => Err(format!("{name} {}: {status}", self.args.join(" ")).into()),
        }
    }
}

impl Clock {
    fn time(self, work: impl FnOnce() -> Result<()>) -> Result<f64> {
        let start = self.now()?;
        work()?;
        Ok(self.now()? - start)
    }

    /// Seconds since some fixed moment.
    fn now(self) -> Result<f64> {
        static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
        match self {
            Clock::Processor => time_of_children(),
            Clock::Wall => Ok(START.elapsed().as_secs_f64()),
        }
    }
}

/// The processor time of all child processes that have ended.
fn time_of_children() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat").map_err(|_| "the benchmark needs Linux")?;
    // The name in parentheses, the second field, may hold spaces. The times are fields 16 and 17.
    let after_name = stat.rsplit(") ").next().unwrap_or_default();
    let ticks = after_name.split(' ').skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<std::result::Result<f64, _>>()? / TICKS_PER_SECOND)
}
