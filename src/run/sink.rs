//! Where everything is written: the output, the standard error, a sudz file and the pictures.
//!
//! Nothing is held back here. What arrives is some milliseconds of work, and is written at once.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Write};

use super::best::{Best, Cutoff};
use super::files;
use super::pictures::{self, Extent, Failure, Notice};
use super::progress::Progress;
use super::state_file::{self, StateFile};
use crate::eval::{Output, OutputEvent};
use crate::lang::Needs;
use crate::plan::Plan;
use crate::sudz;
use crate::support::cause::cause;
use crate::support::exit::ExitStatus;
use crate::support::flow::{Flow, Stop};
use crate::support::stream::{Blocking, standard_error, standard_output};

/// The end of the pipeline. It writes what the ordered stage hands it, and keeps the exit status.
pub(super) struct Sink {
    file: Blocking<File>,
    name: String,
    is_terminal: bool,
    /// The output is a document, so text goes to the standard error.
    is_postscript: bool,
    /// The same for a sudz file.
    sudz: Option<sudz::Writer>,
    threads: usize,
    pictures: pictures::Writer,
    /// The listings that `--by` holds back.
    best: Option<Best>,
    pub state: Option<StateFile>,
    /// The output is a file that holds the listings of earlier runs of the search.
    pub continues_output: bool,
    /// That file ends in a torn line, which must not swallow the first new one.
    is_mid_line: bool,
    wants_header: bool,
    warnings: HashSet<String>,
    pub progress: Progress,
    pub status: ExitStatus,
    /// A write has failed, and nothing more is tried.
    is_broken: bool,
    extent: Extent,
}

/// Prints a diagnostic. If even that fails, the exit status must do.
pub fn complain(message: impl std::fmt::Display) {
    standard_error().write_all(format!("sudoku: {message}\n").as_bytes()).ok();
}

/// Reports a failed write to `name`, and gives the exit status.
pub fn write_failure(name: &str, error: &io::Error) -> ExitStatus {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return ExitStatus::BrokenPipe;
    }
    complain(format_args!("{name}: cannot write: {}", cause(error)));
    ExitStatus::Failure
}

fn picture_failure(Failure(path, error): Failure) -> ExitStatus {
    write_failure(&path.display().to_string(), &error)
}

impl Sink {
    /// Creates or empties the output, once all the other files are known to be writable. The error
    /// is the exit status.
    pub fn open(plan: &'static Plan, cutoff: &'static Cutoff) -> Result<Sink, ExitStatus> {
        let state =
            plan.hunt.state.as_ref().map(StateFile::open).transpose().map_err(|refusal| {
                complain(refusal);
                ExitStatus::Usage
            })?;
        let is_resumed = state.as_ref().is_some_and(StateFile::is_resumed);
        let pictures = pictures::Writer::new(&plan.pictures, plan.output.as_deref())
            .map_err(picture_failure)?;
        let lacks_input = plan.pictures.is_wanted() && files::lacks_input(plan);
        let (name, file) = match &plan.output {
            Some(path) => {
                let mut options = File::options();
                options.create(true).write(true).append(is_resumed).truncate(!is_resumed);
                (path.display().to_string(), options.open(path).map(Blocking))
            }
            None => ("standard output".into(), standard_output()),
        };
        let file = file.map_err(|error| write_failure(&name, &error))?;
        let is_postscript = plan.pictures.postscript && plan.job.lists_puzzles();
        let is_sudz = !is_postscript && plan.needs_anywhere(Needs::SUDZ);
        let has_text = || file.0.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let continues_output = is_resumed && has_text();
        Ok(Sink {
            is_mid_line: continues_output && state_file::ends_in_torn_line(plan.output.as_deref()),
            continues_output,
            state,
            best: plan.hunt.best_listings.as_ref().map(|ranking| Best::new(ranking.keep, cutoff)),
            is_terminal: file.0.is_terminal(),
            file,
            name,
            is_postscript,
            sudz: is_sudz.then(|| sudz::Writer::new(plan.threads)),
            threads: plan.threads,
            pictures,
            wants_header: plan.copy_header,
            warnings: HashSet::new(),
            progress: Progress::new(plan.progress),
            status: ExitStatus::Success,
            is_broken: false,
            extent: if lacks_input { Extent::Partial } else { Extent::Whole },
        })
    }

    pub fn put(&mut self, output: Output) -> Flow {
        self.grids(output.grids)?;
        let mut written = 0;
        for (at, event) in output.events {
            self.text(&output.text[written..at])?;
            written = at;
            self.event(event)?;
        }
        self.text(&output.text[written..])?;
        self.record(&output.records)
    }

    /// Puts out the listings that were held back.
    pub fn put_best(&mut self) {
        self.best
            .take()
            .into_iter()
            .flat_map(Best::into_listings)
            .try_for_each(|it| self.put(it))
            .ok();
    }

    fn grids(&mut self, grids: sudz::Grids) -> Flow {
        if grids.count() == 0 || self.is_postscript {
            return Ok(());
        }
        let mut bytes = Vec::new();
        self.sudz.get_or_insert_with(|| sudz::Writer::new(self.threads)).add(grids, &mut bytes);
        self.write(&bytes)
    }

    fn record(&mut self, records: &[u8]) -> Flow {
        let Some(state) = self.state.as_mut().filter(|_| !records.is_empty()) else {
            return Ok(());
        };
        state.append(records).map_err(|error| {
            self.progress.clear();
            self.status = self.status.max(write_failure(&state.name(), &error));
            Stop
        })
    }

    pub fn event(&mut self, event: OutputEvent) -> Flow {
        match event {
            OutputEvent::Text(text) => self.text(&text)?,
            OutputEvent::ErrorText(text) => self.error_text(&text),
            OutputEvent::Warning(message) => self.complain(&message, ExitStatus::Success),
            OutputEvent::WarningOnce(message) if self.warnings.contains(&message) => {}
            OutputEvent::WarningOnce(message) => {
                self.complain(&message, ExitStatus::Success);
                self.warnings.insert(message);
            }
            OutputEvent::Fault(message) => self.complain(&message, ExitStatus::Failure),
            OutputEvent::Fatal(message, status) => {
                self.complain(&message, status);
                self.extent = Extent::Partial;
                return Err(Stop);
            }
            OutputEvent::Header(line) if std::mem::take(&mut self.wants_header) => {
                self.text(&[&line, &b"\n"[..]].concat())?;
            }
            OutputEvent::Header(_) => {}
            OutputEvent::Ranked(score, listing) => {
                if let Some(best) = &mut self.best {
                    best.offer(score, *listing);
                }
            }
            OutputEvent::Picture(picture) => {
                // A batch of pictures takes longer than a signal waits.
                #[cfg(unix)]
                super::signals::end_if_signalled(self);
                let mut text = Vec::new();
                let drawn = self.pictures.push(*picture, &mut text);
                self.write(&text).and(self.check(drawn))?;
            }
        }
        Ok(())
    }

    /// Completes the files that need an end, and clears the terminal.
    pub fn finish(&mut self) {
        self.put_best();
        self.progress.clear();
        let mut bytes = Vec::new();
        let warning = self.pictures.finish_postscript(&mut bytes);
        if let Some(writer) = self.sudz.take() {
            writer.finish(&mut bytes);
        }
        self.write(&bytes).ok();
        for notice in warning.into_iter().chain(self.pictures.finish_files(self.extent)) {
            match notice {
                Notice::Warning(message) => self.complain(&message, ExitStatus::Success),
                Notice::Fault(message) => self.complain(&message, ExitStatus::Failure),
                Notice::Unwritable(failure) => _ = self.check(Err(failure)),
            }
        }
    }

    /// The same, for a run that a signal ends.
    #[cfg(unix)]
    pub fn interrupt(&mut self) {
        self.extent = Extent::Partial;
        self.finish();
    }

    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    fn check(&mut self, drawn: Result<(), Failure>) -> Flow {
        drawn.map_err(|failure| {
            self.progress.clear();
            self.status = self.status.max(picture_failure(failure));
            self.extent = Extent::Partial;
            Stop
        })
    }

    fn complain(&mut self, message: &str, status: ExitStatus) {
        self.progress.clear();
        self.status = self.status.max(status);
        complain(message);
    }

    fn error_text(&mut self, text: &[u8]) {
        self.progress.clear();
        standard_error().write_all(text).ok();
    }

    fn text(&mut self, text: &[u8]) -> Flow {
        if (self.is_postscript || self.sudz.is_some()) && !text.is_empty() {
            self.error_text(text);
            return Ok(());
        }
        self.write(text)
    }

    fn write(&mut self, bytes: &[u8]) -> Flow {
        if !self.is_broken && !bytes.is_empty() {
            if std::mem::take(&mut self.is_mid_line) {
                self.write(b"\n")?;
            }
            if self.is_terminal {
                self.progress.clear();
            }
            if let Err(error) = self.file.write_all(bytes) {
                self.progress.clear();
                (self.is_broken, self.status) = (true, write_failure(&self.name, &error));
                self.extent = Extent::Partial;
            }
        }
        if self.is_broken { Err(Stop) } else { Ok(()) }
    }
}
