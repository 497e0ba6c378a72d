//! `--state`: the file that holds the records of a search. `docs/state-file.md` has its format.
//!
//! Nothing is written until there is a record to add, so a file that is refused stays as it was.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Split, Take, Write};
use std::iter::Zip;
use std::ops::RangeFrom;
use std::path::Path;

use crate::plan::hunt::State;
use crate::support::cause::cause;

const MAGIC: &str = "#!sudoku-state ";
const VERSION: u64 = 1;
const SEARCH: &str = "# search ";
const HEADING_LINES: u64 = 2;
/// The bytes of another search's heading that a message shows, beyond the length of ours.
const LONGEST_OTHER_SEARCH: u64 = 1000;

/// Why a file cannot hold the state of this run.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
pub struct Refusal {
    path: &'static Path,
    reason: Reason,
}

#[derive(Debug, thiserror::Error)]
enum Reason {
    #[error("{}", cause(.0))]
    System(#[from] io::Error),
    #[error("another run is using this state file")]
    Locked,
    #[error("it is no state file; --state needs a new file, or one that it has made")]
    Foreign,
    #[error("its format has version {0}, and this release reads only version {VERSION}")]
    Newer(u64),
    #[error("it belongs to another search\n  that one: {theirs}\n  this one: {ours}")]
    OtherSearch { theirs: String, ours: String },
}

/// The whole lines after the heading, with their numbers.
pub type Lines = Zip<RangeFrom<u64>, Split<BufReader<Take<File>>>>;

/// A state file that this process has locked. The lock ends with the process, however that ends.
pub struct StateFile {
    path: &'static Path,
    file: File,
    lines: Option<Lines>,
    /// What must be done before the first record is added.
    start: Option<Start>,
}

enum Start {
    /// Write this heading, in place of nothing or of a torn one.
    Heading(String),
    /// Cut off the torn line that may follow so many bytes.
    After(u64),
}

impl StateFile {
    /// Opens the file of this search, or makes an empty one.
    pub fn open(state: &'static State) -> Result<StateFile, Refusal> {
        StateFile::try_open(state).map_err(|reason| Refusal { path: &state.path, reason })
    }

    fn try_open(State { path, search }: &'static State) -> Result<StateFile, Reason> {
        if path.exists() && !path.is_file() {
            return Err(Reason::Foreign);
        }
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Reason::Locked,
            TryLockError::Error(error) => error.into(),
        })?;
        let heading = format!("{MAGIC}{VERSION}\n{SEARCH}{search}\n");
        let (heading_end, mut front) = (heading.len() as u64, Vec::new());
        (&file).take(heading_end + LONGEST_OTHER_SEARCH).read_to_end(&mut front)?;
        if front.starts_with(heading.as_bytes()) {
            let end = end_of_last_line(&mut file)?;
            file.seek(SeekFrom::Start(heading_end))?;
            let records = BufReader::new(file.try_clone()?.take(end.saturating_sub(heading_end)));
            let lines = Some((HEADING_LINES + 1..).zip(records.split(b'\n')));
            Ok(StateFile { path, file, lines, start: Some(Start::After(end)) })
        } else if heading.as_bytes().starts_with(&front) {
            Ok(StateFile { path, file, lines: None, start: Some(Start::Heading(heading)) })
        } else {
            Err(reason(&String::from_utf8_lossy(&front), search))
        }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Whether an earlier run has begun the search.
    pub fn is_resumed(&self) -> bool {
        matches!(self.start, Some(Start::After(_)))
    }

    /// They share their place in the file with `append`, so they must all be read before that.
    pub fn take_lines(&mut self) -> Option<Lines> {
        self.lines.take()
    }

    pub fn append(&mut self, records: &[u8]) -> io::Result<()> {
        if let Some(start) = self.start.take() {
            let (kept, heading) = match &start {
                Start::Heading(heading) => (0, heading.as_str()),
                Start::After(end) => (*end, ""),
            };
            self.file.set_len(kept)?;
            self.file.seek(SeekFrom::Start(kept))?;
            self.file.write_all(heading.as_bytes())?;
        }
        self.file.write_all(records)
    }
}

/// What is wrong with a file that starts with `front`, and not with our heading.
fn reason(front: &str, search: &str) -> Reason {
    let mut lines = front.split('\n');
    let version = lines.next().and_then(|line| line.strip_prefix(MAGIC)?.parse().ok());
    match (version, lines.next().and_then(|line| line.strip_prefix(SEARCH))) {
        (Some(version), _) if version > VERSION => Reason::Newer(version),
        (Some(VERSION), Some(theirs)) => Reason::OtherSearch {
            theirs: theirs.replace(char::is_control, " "),
            ours: search.into(),
        },
        _ => Reason::Foreign,
    }
}

/// The length of a file without a last line that has no end. After a power cut that line can be a
/// long run of zeros.
fn end_of_last_line(file: &mut File) -> io::Result<u64> {
    let (mut end, mut block) = (file.metadata()?.len(), [0; 4096]);
    while end > 0 {
        let start = end.saturating_sub(block.len() as u64);
        let block = &mut block[..(end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(block)?;
        if let Some(at) = memchr::memrchr(b'\n', block) {
            return Ok(start + at as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}

/// Whether the regular file at `path`, or else that of the standard output, ends in the middle of a
/// line. It is opened anew, as an output cannot be read.
pub fn ends_in_torn_line(path: Option<&Path>) -> bool {
    let is_torn = |mut file: File| Ok(end_of_last_line(&mut file)? < file.metadata()?.len());
    File::open(path.unwrap_or(Path::new("/dev/stdout"))).and_then(is_torn).unwrap_or(false)
}
