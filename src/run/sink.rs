//! Where everything is written: the output, the standard error, and a sudz file.
//!
//! Nothing is held back here. What arrives is some milliseconds of work, and is written at once.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Write};

use super::ordered::{Flow, Stop};
use super::pictures::{self, Failure};
use super::plan::Plan;
use super::progress::Progress;
use crate::eval::{Aside, Output};
use crate::lang::Needs;
use crate::sudz;
use crate::support::cause::cause;

/// The status of a process that SIGPIPE ends.
const READER_LEFT: u8 = 141;

pub(super) struct Sink {
    file: File,
    name: String,
    is_terminal: bool,
    /// The output is a sudz file, so text goes to the standard error.
    sudz: Option<sudz::Writer>,
    pictures: pictures::Writer,
    wants_header: bool,
    warnings: HashSet<String>,
    pub progress: Progress,
    pub status: u8,
    /// A write has failed, and nothing more is tried.
    is_broken: bool,
}

/// Prints a diagnostic. If even that fails, the exit status must do.
pub fn complain(message: impl std::fmt::Display) {
    io::stderr().write_all(format!("sudoku: {message}\n").as_bytes()).ok();
}

/// Reports a failed write to `name`, and gives the exit status.
pub fn write_failure(name: &str, error: &io::Error) -> u8 {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return READER_LEFT;
    }
    complain(format_args!("{name}: cannot write: {}", cause(error)));
    1
}

fn picture_failure(Failure(path, error): Failure) -> u8 {
    write_failure(&path.display().to_string(), &error)
}

/// The standard output without the buffer of `io::stdout`, which also hides some errors.
pub fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdout())
        .try_clone_to_owned()
        .map(File::from);
}

impl Sink {
    /// Creates or empties the output. The error is the exit status.
    pub fn open(plan: &Plan) -> Result<Sink, u8> {
        let (name, file) = match &plan.output {
            Some(path) => (path.display().to_string(), File::create(path)),
            None => ("standard output".into(), standard_output()),
        };
        let file = file.map_err(|error| write_failure(&name, &error))?;
        Ok(Sink {
            is_terminal: file.is_terminal(),
            file,
            name,
            sudz: (plan.needs | plan.final_needs).has(Needs::SUDZ).then(sudz::Writer::default),
            pictures: pictures::Writer::new(&plan.pictures).map_err(picture_failure)?,
            wants_header: plan.copy_header,
            warnings: HashSet::new(),
            progress: Progress::new(plan.progress),
            status: 0,
            is_broken: false,
        })
    }

    pub fn put(&mut self, output: Output) -> Flow {
        let mut written = 0;
        for (at, aside) in output.asides {
            self.text(&output.text[written..at])?;
            written = at;
            self.aside(aside)?;
        }
        self.text(&output.text[written..])
    }

    pub fn aside(&mut self, aside: Aside) -> Flow {
        match aside {
            Aside::Text(text) => self.text(&text)?,
            Aside::ErrorText(text) => self.error_text(&text),
            Aside::Warning(message) => self.complain(&message, 0),
            Aside::WarningOnce(message) if self.warnings.contains(&message) => {}
            Aside::WarningOnce(message) => {
                self.complain(&message, 0);
                self.warnings.insert(message);
            }
            Aside::Fault(message) => self.complain(&message, 1),
            Aside::Fatal(message, status) => {
                self.complain(&message, status);
                return Err(Stop);
            }
            Aside::Header(line) if std::mem::take(&mut self.wants_header) => {
                self.text(&[&line, &b"\n"[..]].concat())?;
            }
            Aside::Header(_) => {}
            Aside::Picture(picture) => {
                let mut text = Vec::new();
                let drawn = self.pictures.push(*picture, &mut text);
                self.text(&text).and(self.check(drawn))?;
            }
            Aside::Grid(form) => {
                let mut bytes = Vec::new();
                self.sudz.get_or_insert_default().push(&form, &mut bytes);
                self.write(&bytes)?;
            }
        }
        Ok(())
    }

    /// Completes the files that need an end, and clears the terminal.
    pub fn finish(&mut self) {
        self.progress.clear();
        let (mut text, mut bytes) = (Vec::new(), Vec::new());
        let drawn = std::mem::take(&mut self.pictures).finish(&mut text);
        self.text(&text).and(self.check(drawn)).ok();
        if let Some(mut writer) = self.sudz.take() {
            writer.finish(&mut bytes);
        }
        self.write(&bytes).ok();
    }

    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    fn check(&mut self, drawn: Result<(), Failure>) -> Flow {
        drawn.map_err(|failure| {
            self.progress.clear();
            self.status = self.status.max(picture_failure(failure));
            Stop
        })
    }

    fn complain(&mut self, message: &str, status: u8) {
        self.progress.clear();
        self.status = self.status.max(status);
        complain(message);
    }

    fn error_text(&mut self, text: &[u8]) {
        self.progress.clear();
        io::stderr().write_all(text).ok();
    }

    fn text(&mut self, text: &[u8]) -> Flow {
        if self.sudz.is_some() && !text.is_empty() {
            self.error_text(text);
            return Ok(());
        }
        self.write(text)
    }

    fn write(&mut self, bytes: &[u8]) -> Flow {
        if !self.is_broken && !bytes.is_empty() {
            if self.is_terminal {
                self.progress.clear();
            }
            if let Err(error) = self.file.write_all(bytes) {
                self.progress.clear();
                (self.is_broken, self.status) = (true, write_failure(&self.name, &error));
            }
        }
        if self.is_broken { Err(Stop) } else { Ok(()) }
    }
}
