//! Reads back what earlier runs of a search have recorded.

use std::io;
use std::iter::Peekable;

use super::record::Record;
use crate::canon::{ClassKey, class_key};
use crate::support::cause::cause;
use crate::support::thread_budget::ThreadBudget;

/// Lines that one thread parses at a time.
const BATCH: usize = 64;

/// Why the records cannot be those of this search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub line: u64,
    pub cause: String,
}

impl Mismatch {
    pub(super) fn at(line: u64, cause: &str) -> Mismatch {
        Mismatch { line, cause: cause.into() }
    }

    pub(super) fn damaged(line: u64) -> Mismatch {
        Mismatch::at(line, "this line is damaged or out of place")
    }
}

/// A record as it was read.
pub(super) struct Past {
    pub line: u64,
    pub record: Record,
    /// The class of a find.
    pub key: Option<ClassKey>,
}

/// The records of a state file, in order. A search takes them in place of doing their work again,
/// and starts to work where they end. A new search has none.
pub struct History<'a>(Peekable<Box<dyn Iterator<Item = Result<Past, Mismatch>> + 'a>>);

impl<'a> History<'a> {
    /// Each line comes with its number.
    pub fn new(
        mut lines: impl Iterator<Item = (u64, io::Result<Vec<u8>>)> + 'a,
        transpose: bool,
        threads: &'a ThreadBudget,
    ) -> History<'a> {
        let batches = std::iter::from_fn(move || {
            Some(lines.by_ref().take(BATCH).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
        });
        let parsed = threads.map(batches, move |batch| {
            batch.iter().map(|(line, text)| parse(*line, text, transpose)).collect::<Vec<_>>()
        });
        let records: Box<dyn Iterator<Item = _>> = Box::new(parsed.flatten());
        History(records.peekable())
    }

    /// The next record, if `is_wanted` says so.
    pub(super) fn next_if(
        &mut self,
        is_wanted: impl Fn(&Record) -> bool,
    ) -> Result<Option<Past>, Mismatch> {
        self.0
            .next_if(|past| past.as_ref().map_or(true, |past| is_wanted(&past.record)))
            .transpose()
    }

    pub(super) fn next(&mut self) -> Result<Option<Past>, Mismatch> {
        self.0.next().transpose()
    }

    pub(super) fn is_over(&mut self) -> bool {
        self.0.peek().is_none()
    }
}

fn parse(line: u64, text: &io::Result<Vec<u8>>, transpose: bool) -> Result<Past, Mismatch> {
    let text = text.as_ref().map_err(|error| Mismatch::at(line, &cause(error)))?;
    let record = Record::parse(text).ok_or_else(|| Mismatch::damaged(line))?;
    let key = match &record {
        Record::Find { clues, .. } => Some(class_key(clues, transpose)),
        _ => None,
    };
    Ok(Past { line, record, key })
}
