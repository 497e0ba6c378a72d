//! Runs the command for grids of any size: a puzzle to a worker, and the results in input order.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use super::files;
use super::ordered::{self, Chunk, Outbox, Submit};
use super::sink::{complain, write_failure};
use crate::solver::nxn::{self, Event, Fault, Hints, Options, Puzzle, Reader, Source};
use crate::support::cause::cause;
use crate::support::exit::ExitStatus;
use crate::support::flow::{Flow, Stop, to_control};
use crate::support::identity::Identity;
use crate::support::stream::{Blocking, standard_error, standard_output};

/// A puzzle with the prefix that places it in a message, or the message of a fault.
type Job = Result<(Puzzle, String), String>;

enum Item {
    /// An empty line parts two solutions if either asks for it.
    Solution {
        text: String,
        gap_before: bool,
        gap_after: bool,
    },
    Remark(String),
    Fault(String),
}

#[derive(Default)]
struct Items(Vec<Item>);

impl Chunk for Items {
    fn is_full(&self) -> bool {
        self.0.len() >= 256
    }
}

pub fn run(options: Options) -> ExitStatus {
    if let Source::Files(paths) = &options.source
        && let Err(clash) = files::check_inputs(paths, Identity::of_output(None).as_slice())
    {
        complain(clash);
        return ExitStatus::Usage;
    }
    // The threads are never joined, so the options must outlive this function.
    let options: &'static Options = Box::leak(Box::new(options));
    print_results(options).unwrap_or_else(|error| write_failure("standard output", &error))
}

fn print_results(options: &'static Options) -> io::Result<ExitStatus> {
    let out = BufWriter::new(standard_output()?);
    let mut printer = Printer { out, wants_gap: None, status: ExitStatus::Success };
    let mut written = Ok(());
    let ran = ordered::run(
        options.threads,
        ordered::Load::Even,
        |submit| read(options, submit).unwrap_or(()),
        |job, outbox| work(job, options, outbox),
        |items| {
            written = printer.print(items);
            written.as_ref().copied().map_err(|_| Stop)
        },
    );
    if let Err(failure) = ran {
        complain(failure);
        printer.status = ExitStatus::Failure;
    }
    written.map(|()| printer.status)
}

fn read(options: &Options, submit: Submit<Job>) -> Flow {
    match &options.source {
        Source::Operands(lines) => read_operands(lines, &options.hints, submit),
        Source::Files(paths) => {
            paths.iter().try_for_each(|path| read_file(path, &options.hints, submit))
        }
    }
}

/// A fault in any operand, such as a row too many, casts doubt on all.
fn read_operands(lines: &[String], hints: &Hints, submit: Submit<Job>) -> Flow {
    match Reader::new(lines.join("\n").as_bytes(), hints).collect::<Result<Vec<_>, _>>() {
        Ok(puzzles) if puzzles.is_empty() => submit(Err("the operands hold no grid".into())),
        Ok(puzzles) => {
            let several = puzzles.len() > 1;
            puzzles.into_iter().try_for_each(|puzzle| {
                let place = several.then(|| format!("operand {}: ", puzzle.line));
                submit(Ok((puzzle, place.unwrap_or_default())))
            })
        }
        Err(fault) => submit(Err(fault.cause.to_string())),
    }
}

fn read_file(path: &OsStr, hints: &Hints, submit: Submit<Job>) -> Flow {
    let name = if path == "-" { "stdin".into() } else { Path::new(path).display().to_string() };
    let source = match crate::input::open_text(path) {
        Ok(text) => text,
        Err(error) => return submit(Err(format!("{name}: {}", cause(&error)))),
    };
    Reader::new(BufReader::new(source), hints).try_for_each(|grid| {
        submit(match grid {
            Ok(puzzle) => {
                let place = format!("{name}:{}: ", puzzle.line);
                Ok((puzzle, place))
            }
            Err(Fault { line: Some(line), cause }) => Err(format!("{name}:{line}: {cause}")),
            Err(Fault { line: None, cause }) => Err(format!("{name}: {cause}")),
        })
    })
}

fn work(job: Job, options: &Options, outbox: &Outbox<Items>) -> Flow {
    let post = |item| outbox.post(|items| items.0.push(item));
    let (puzzle, place) = match job {
        Ok(job) => job,
        Err(message) => return post(Item::Fault(message)),
    };
    let (by_rows, mut starts_list) = (!puzzle.layout.one_line, options.all);
    let solved = nxn::solve(&puzzle, options, &mut |event| {
        to_control(post(match event {
            Event::Solution(text) => {
                let gap_before = std::mem::take(&mut starts_list) || by_rows;
                Item::Solution { text, gap_before, gap_after: by_rows }
            }
            Event::Remark(line) => Item::Remark(line),
        }))
    });
    solved.or_else(|cause| post(Item::Fault(format!("{place}{cause}"))))
}

struct Printer {
    out: BufWriter<Blocking<File>>,
    /// Once a solution is listed: whether an empty line must follow it.
    wants_gap: Option<bool>,
    status: ExitStatus,
}

impl Printer {
    fn print(&mut self, items: Items) -> io::Result<()> {
        for item in items.0 {
            match item {
                Item::Solution { text, gap_before, gap_after } => {
                    if self.wants_gap.replace(gap_after).is_some_and(|gap| gap || gap_before) {
                        self.out.write_all(b"\n")?;
                    }
                    self.out.write_all(text.as_bytes())?;
                }
                Item::Remark(line) => {
                    self.out.flush()?;
                    standard_error().write_all((line + "\n").as_bytes())?;
                }
                Item::Fault(message) => {
                    self.out.flush()?;
                    self.status = ExitStatus::Failure;
                    complain(message);
                }
            }
        }
        self.out.flush()
    }
}
