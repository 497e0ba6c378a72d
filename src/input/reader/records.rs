//! Reads records, and holds back those that may be labels.

use super::Reader;
use crate::grid::Puzzle;
use crate::input::Origin;
use crate::input::assembler::{Identity, Line};
use crate::input::record::{self, Record};
use crate::input::stream::Token;
use crate::input::text::{comment_text, split_comment};

/// The puzzles of a covered record. The next line with cells shows whether they are only a label.
pub struct Covered {
    puzzles: Vec<(Puzzle, Origin)>,
    /// What will be in force if they are puzzles, unless another label comes first.
    pub identity: Option<Identity>,
}

impl Reader<'_, '_> {
    pub(super) fn read_damaged(&mut self, cause: String, line: Line) {
        self.settle(true, line.number);
        self.assembler.damaged(cause, line);
        self.scanner.restart();
    }

    pub(super) fn read_record(&mut self, record: &Record, line: Line) {
        let first = record.runs.first().map_or(0, |run| run.start);
        let has_prefix = line.text[..first].iter().any(u8::is_ascii_alphanumeric);
        self.settle(record.covered || has_prefix, line.number);
        if record.covered && line.whole.is_none() {
            return self.hold_covered(record, line);
        }
        let mut between = &line.text[..first];
        for (index, run) in record.runs.iter().enumerate() {
            if !record.covered {
                self.read_labels(between, line);
            }
            let next = record.runs.get(index + 1).map_or(line.text.len(), |next| next.start);
            for (puzzle, is_last) in record::puzzles(&line.text[run.clone()]) {
                let after = if is_last { &line.text[run.end..next] } else { &[] };
                between = self.end_record_puzzle(puzzle, after, line);
            }
        }
        if !record.covered {
            self.read_labels(between, line);
        }
    }

    /// Delivers a puzzle with the identification that `after` gives it. Returns the rest of that.
    pub(super) fn end_record_puzzle<'t>(
        &mut self,
        puzzle: Puzzle,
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
    fn hold_covered(&mut self, record: &Record, line: Line) {
        let before = self.assembler.identity.clone();
        if let (_, comment @ [_, ..]) = split_comment(line.text) {
            self.assembler.set_id(comment_text(comment));
        }
        let puzzles: Vec<_> = (record.runs.iter())
            .flat_map(|run| record::puzzles(&line.text[run.clone()]))
            .map(|(puzzle, _)| (puzzle, self.assembler.begin_whole(line)))
            .collect();
        let identity = Some(std::mem::replace(&mut self.assembler.identity, before));
        self.read_labels(line.text, line);
        self.scanner.close();
        self.covered = (!puzzles.is_empty()).then_some(Covered { puzzles, identity });
    }

    pub(super) fn resolve_covered(&mut self, are_puzzles: bool) {
        let Some(Covered { puzzles, identity }) = self.covered.take() else { return };
        if are_puzzles {
            for (puzzle, origin) in puzzles {
                self.assembler.delivery.puzzle(puzzle, origin);
            }
            if let Some(identity) = identity {
                self.assembler.identity = identity;
            }
            self.scanner.restart();
        } else if !std::mem::replace(&mut self.has_warned, true) {
            let text = "a puzzle in quotes or after a word is taken as the label of the next one";
            self.assembler.delivery.warn(puzzles[0].1.place.line, text);
        }
    }
}
