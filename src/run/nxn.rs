//! Runs the command for grids of any size.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, StdoutLock, Write};
use std::ops::ControlFlow;
use std::path::Path;

use crate::nxn::{self, Event, Fault, Options, Puzzle, Reader, Source};

const FAILED: u8 = 1;
/// What a shell reports of a process that SIGPIPE has ended.
const PIPE_CLOSED: u8 = 141;

/// Returns the exit status.
pub fn run(options: &Options) -> u8 {
    let out = BufWriter::new(io::stdout().lock());
    let mut run = Run { options, out, wants_gap: None, status: 0 };
    let written = match &options.source {
        Source::Operands(lines) => run.operands(lines),
        Source::Files(paths) => paths.iter().try_for_each(|path| run.file(path)),
    };
    match written {
        Ok(()) => run.status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => PIPE_CLOSED,
        Err(error) => {
            say(format_args!("sudoku: cannot write the standard output: {error}"));
            FAILED
        }
    }
}

/// A line on the standard error. If that fails there is nowhere left to say so.
fn say(line: impl Display) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).ok();
}

struct Run<'a> {
    options: &'a Options,
    out: BufWriter<StdoutLock<'static>>,
    /// Once a solution is listed: whether an empty line must follow it.
    wants_gap: Option<bool>,
    status: u8,
}

impl Run<'_> {
    /// A fault in any operand, such as a row too many, casts doubt on all.
    fn operands(&mut self, lines: &[String]) -> io::Result<()> {
        let text = lines.join("\n");
        match Reader::new(text.as_bytes(), &self.options.hints).collect::<Result<Vec<_>, _>>() {
            Ok(puzzles) if puzzles.is_empty() => self.fail("", "the operands hold no grid"),
            Ok(puzzles) => puzzles.iter().try_for_each(|puzzle| match puzzles.len() {
                1 => self.puzzle(puzzle, ""),
                _ => self.puzzle(puzzle, &format!("operand {}: ", puzzle.line)),
            }),
            Err(fault) => self.fail("", fault.cause),
        }
    }

    fn file(&mut self, path: &OsStr) -> io::Result<()> {
        let name = if path == "-" { "stdin".into() } else { Path::new(path).display().to_string() };
        let place = |line| match line {
            Some(line) => format!("{name}:{line}: "),
            None => format!("{name}: "),
        };
        let source: Box<dyn Read> = match (path != "-").then(|| File::open(path)) {
            None => Box::new(io::stdin()),
            Some(Ok(file)) => Box::new(file),
            Some(Err(error)) => return self.fail(&place(None), error),
        };
        Reader::new(BufReader::new(source), &self.options.hints).try_for_each(|grid| match grid {
            Ok(puzzle) => self.puzzle(&puzzle, &place(Some(puzzle.line))),
            Err(Fault { line, cause }) => self.fail(&place(line), cause),
        })
    }

    fn puzzle(&mut self, puzzle: &Puzzle, place: &str) -> io::Result<()> {
        let (options, by_rows) = (self.options, !puzzle.layout.one_line);
        let (mut written, mut is_first) = (Ok(()), true);
        let solved = nxn::solve(puzzle, options, &mut |event| {
            written = match event {
                Event::Solution(text) => {
                    let starts_a_list = std::mem::take(&mut is_first) && options.all;
                    self.list(text, by_rows || starts_a_list, by_rows)
                }
                Event::Remark(line) => self.out.flush().map(|()| say(line)),
                Event::Searching => self.out.flush(),
            };
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        match solved {
            Ok(()) => self.out.flush(),
            Err(cause) => self.fail(place, cause),
        }
    }

    fn list(&mut self, text: &str, gap_before: bool, gap_after: bool) -> io::Result<()> {
        if self.wants_gap.replace(gap_after).is_some_and(|wanted| wanted || gap_before) {
            self.out.write_all(b"\n")?;
        }
        self.out.write_all(text.as_bytes())
    }

    fn fail(&mut self, place: &str, cause: impl Display) -> io::Result<()> {
        self.status = FAILED;
        self.out.flush()?;
        say(format_args!("sudoku: {place}{cause}"));
        Ok(())
    }
}
