//! Reads records, and holds back those that may be labels.

use super::Reader;
use crate::grid::Puzzle;
use crate::input::Origin;
use crate::input::assembler::{Identity, Line};
use crate::input::columns::column_at;
use crate::input::record::{Record, Run};
use crate::input::stream::Token;
use crate::input::text::comment_text;
use crate::input::{title, xml};

/// The puzzles of a covered record. The next line with cells shows whether they are only a label.
pub struct Covered {
    puzzles: Vec<(Result<Puzzle, String>, Origin)>,
    /// What will be in force if they are puzzles, unless another label comes first.
    pub identity: Option<Identity>,
}

impl Reader<'_, '_> {
    pub(super) fn read_damaged(&mut self, cause: String, line: Line) {
        self.settle(true, line.number);
        self.assembler.whole(Err(cause), line);
        self.scanner.restart();
    }

    /// `body` is the text of the line before any comment.
    pub(super) fn read_record(&mut self, record: &Record, body: &[u8], line: Line) {
        if let Some(name) = xml::other_element(body, self.options).filter(|_| self.is_file) {
            if record.has_blanks {
                self.warn_once(line.number, &format!("<{name}> is passed over; -x{name} reads it"));
            }
            return;
        }
        let first = record.runs.first().map_or(0, |run| run.range.start);
        let is_bare = !record.covered && !record.is_table_row && first == 0;
        self.settle(!is_bare, line.number);
        // A field in quotes may name its own row, but no later one.
        let has_fields = record.is_table_row && title::has_quoted_field(body);
        let id_before = has_fields.then(|| self.assembler.identity.text.clone());
        if record.covered && self.options.columns.is_none() {
            self.hold_covered(record, body, line);
            if record.is_table_row {
                self.resolve_covered(true);
            }
        } else {
            self.read_runs(record, first, line);
        }
        if let Some(id) = id_before.filter(|_| self.options.columns.is_none()) {
            self.assembler.identity.text = id;
            self.scanner.close();
            self.scanner.restart();
        }
    }

    /// `record` less the runs that stand in a column for labels, unless it has no other.
    pub(super) fn without_labels(&self, mut record: Record, body: &[u8]) -> Record {
        let Some(columns) = &self.label_columns else { return record };
        let is_label = |run: &Run| columns.contains(&column_at(body, run.range.start));
        if matches!(record.runs.len(), 2 | 3) && !record.runs.iter().all(is_label) {
            record.runs.retain(|run| !is_label(run));
        }
        record
    }

    fn read_runs(&mut self, record: &Record, first: usize, line: Line) {
        let mut between = &line.text[..first];
        for (index, run) in record.runs.iter().enumerate() {
            if !record.covered {
                self.read_labels(between, line);
            }
            let next = record.runs.get(index + 1).map_or(line.text.len(), |next| next.range.start);
            for (puzzle, is_last) in run.puzzles(line.text) {
                let after = if is_last { &line.text[run.range.end..next] } else { &[] };
                between = self.end_record_puzzle(puzzle, after, line);
            }
        }
        if !record.covered {
            self.read_labels(between, line);
        }
    }

    /// Passes on a puzzle with the identification that `after` gives it. Returns the rest of that.
    pub(super) fn end_record_puzzle<'t>(
        &mut self,
        puzzle: Result<Puzzle, String>,
        after: &'t [u8],
        line: Line,
    ) -> &'t [u8] {
        let rest = self.scanner.end_puzzle(after, &mut |token| {
            if let Token::Trailing(text) = token {
                self.assembler.set_id(text);
            }
        });
        self.assembler.whole(puzzle, line);
        rest
    }

    pub(super) fn read_labels(&mut self, text: &[u8], line: Line) {
        if !text.is_empty() {
            self.scanner.scan_labels(text, &mut |token| self.assembler.take(token, line));
        }
    }

    /// Reads a covered record both ways: as puzzles, which are kept back, and as a label.
    fn hold_covered(&mut self, record: &Record, body: &[u8], line: Line) {
        let before = self.assembler.identity.clone();
        if let (_, comment @ [_, ..]) = line.text.split_at(body.len()) {
            self.assembler.set_id(comment_text(comment));
        }
        let puzzles: Vec<_> = (record.runs.iter())
            .flat_map(|run| run.puzzles(line.text))
            .map(|(puzzle, _)| (puzzle, self.assembler.begin_whole(line)))
            .collect();
        let identity = Some(std::mem::replace(&mut self.assembler.identity, before));
        self.read_labels(line.text, line);
        self.scanner.close();
        self.covered = (!puzzles.is_empty()).then_some(Covered { puzzles, identity });
    }

    pub(super) fn resolve_covered(&mut self, are_puzzles: bool) {
        let Some(Covered { puzzles, identity }) = self.covered.take() else { return };
        if are_puzzles || puzzles.len() > 1 {
            for (puzzle, origin) in puzzles {
                self.assembler.sender.send(puzzle, origin);
            }
            if let Some(identity) = identity {
                self.assembler.identity = identity;
            }
            self.scanner.restart();
        } else {
            let text = "a puzzle in quotes or after a word is taken as the label of the next one";
            self.warn_once(puzzles[0].1.place.line, text);
        }
    }

    fn warn_once(&mut self, line: u64, text: &str) {
        if !std::mem::replace(&mut self.has_warned, true) {
            self.assembler.sender.warn(line, text);
        }
    }
}
