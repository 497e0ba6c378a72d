//! The last layer: permutes, checks, edits, expands and numbers the puzzles of one operand, and
//! reports its faults.

use std::sync::Arc;

use super::event::{Entry, Event, EventSender, Fault};
use super::operand::Operand;
use super::origin::{Detail, Origin, Place, Source};
use super::{Columns, Kind, Options, Series, clash, edit, slot};
use crate::grid::{Cell, Cells, Grid, Puzzle, Transform};
use crate::solver::classes::singles_expansion;
use crate::sudz::Stamp;

/// The most damaged puzzles of one file that get a message each.
const MOST_MESSAGES: u64 = 100;

/// Every puzzle of one operand, sound or damaged, leaves the reader through this. It is the same
/// for all formats.
pub struct PuzzleSender<'a> {
    pub events: &'a EventSender<'a>,
    source: &'static Source,
    kind: Kind,
    permutation: Option<Transform>,
    expand: bool,
    /// The edits that are still to be applied, to the first puzzle.
    edits: &'a [&'a [u8]],
    /// The number of the last puzzle, sound or damaged, among all operands.
    ordinal: u64,
    in_file: u64,
    damaged: u64,
}

impl<'a> PuzzleSender<'a> {
    /// `ordinal` is that of the last puzzle before this operand.
    pub fn new(
        events: &'a EventSender<'a>,
        operand: &'a Operand<'a>,
        options: &Options,
        ordinal: u64,
    ) -> Self {
        PuzzleSender {
            events,
            source: Source::new(operand.name().to_vec(), operand.title(), options),
            kind: options.kind,
            permutation: options.permutation,
            expand: options.expand,
            edits: &operand.edits,
            ordinal,
            in_file: 0,
            damaged: 0,
        }
    }

    /// Takes on the options that a header can change.
    pub fn follow(&mut self, options: &Options) {
        self.source = Source::new(self.source.path.clone(), self.source.title.clone(), options);
        self.kind = options.kind;
    }

    /// The columns in force, with any names that a heading has given them.
    pub fn columns(&self) -> Option<&'static Columns> {
        self.source.columns.as_ref()
    }

    pub fn set_columns(&mut self, columns: Columns) {
        self.source = Source { columns: Some(columns), ..self.source.clone() }.keep();
    }

    /// How many puzzles, sound or damaged, this operand has given.
    pub fn sent(&self) -> u64 {
        self.in_file
    }

    pub fn is_damaged(&self) -> bool {
        self.damaged > 0
    }

    /// Whether puzzles are passed on just as they were read.
    #[inline]
    pub fn changes_nothing(&self) -> bool {
        self.kind == Kind::Puzzles
            && self.permutation.is_none()
            && !self.expand
            && self.edits.is_empty()
    }

    /// Passes on the clues of consecutive lines, which are known not to clash, when
    /// `changes_nothing` holds. The rest is as for `Series::new`.
    pub fn plain_lines(&mut self, grids: &[Grid], mut origin: Origin, ids: Vec<Arc<[u8]>>) {
        self.count(&mut origin);
        let others = grids.len() as u64 - 1;
        (self.ordinal, self.in_file) = (self.ordinal.wrapping_add(others), self.in_file + others);
        self.send_series(grids, origin, ids);
    }

    /// Passes on a puzzle, or reports why some cells make none. Either counts as one.
    #[inline]
    pub fn send(&mut self, puzzle: Result<Puzzle, String>, mut origin: Origin) {
        self.count(&mut origin);
        match puzzle {
            Ok(puzzle) => self.check_and_send(puzzle, origin),
            Err(cause) => self.reject(cause, origin, None),
        }
    }

    /// The grids of a sudz file have their own count. `stamp` is that of the first.
    pub fn sudz_grids(&mut self, grids: &[Grid], stamp: Stamp) {
        let origin = Origin { detail: Detail::Sudz(stamp), ..self.origin_at(0) };
        // The decoder gives only valid grids, so there is no clash to look for.
        if self.changes_nothing() {
            return self.send_series(grids, origin, Vec::new());
        }
        for (steps, &grid) in (0..).zip(grids) {
            self.adjust_and_send(Entry { puzzle: grid.into(), origin: origin.later(steps, None) });
        }
    }

    /// Reports a fault that does not stand for a puzzle. Line 0 means the file as a whole.
    pub fn file_fault(&self, line: u64, cause: String) {
        let origin = self.origin_at(line);
        self.events.send(Event::Fault(Fault {
            origin,
            cause,
            is_puzzle: false,
            unreported: false,
            clashing: None,
        }));
    }

    pub fn warn(&self, line: u64, text: &str) {
        self.events.send(Event::Warning(format!("{}: {text}", self.location(line))));
    }

    pub fn location(&self, line: u64) -> String {
        self.origin_at(line).location()
    }

    /// Ends the operand, and returns the ordinal of the last puzzle.
    pub fn finish(self) -> u64 {
        if self.damaged > MOST_MESSAGES {
            self.file_fault(0, format!("{} more cannot be read", self.damaged - MOST_MESSAGES));
        }
        self.ordinal
    }

    fn send_series(&self, grids: &[Grid], origin: Origin, ids: Vec<Arc<[u8]>>) {
        if let Some(series) = Series::new(grids, origin, ids) {
            self.events.send(Event::Puzzles(series));
        }
    }

    fn origin_at(&self, line: u64) -> Origin {
        let place = Place { line, ordinal: self.ordinal, ..Place::default() };
        Origin { source: Some(self.source), place, ..Origin::default() }
    }

    #[inline]
    fn count(&mut self, origin: &mut Origin) {
        self.ordinal = self.ordinal.wrapping_add(1);
        self.in_file += 1;
        origin.source = Some(self.source);
        (origin.place.ordinal, origin.place.in_file) = (self.ordinal, self.in_file);
    }

    #[inline]
    fn check_and_send(&mut self, puzzle: Puzzle, origin: Origin) {
        if self.changes_nothing() && clash::find(puzzle.clues()).is_none() {
            self.events.send(Event::Puzzles(Entry { puzzle, origin }.into()));
        } else {
            self.adjust_and_send(Entry { puzzle, origin });
        }
    }

    #[inline(never)]
    fn adjust_and_send(&mut self, mut entry: Entry) {
        match self.adjust(&mut entry) {
            Ok(()) => self.events.send(Event::Puzzles(entry.into())),
            Err(cause) => {
                let clashing = entry.puzzle.clues().clash().map(|_| Box::new(entry.puzzle));
                self.reject(cause, entry.origin, clashing);
            }
        }
    }

    /// Checks an entry, and changes it as the permutation, the kind, the edits and `expand` ask.
    fn adjust(&mut self, entry: &mut Entry) -> Result<(), String> {
        if let Some(mut transform) = self.permutation {
            if self.kind.is_exemplar() {
                transform.digits = Transform::IDENTITY.digits;
            }
            permute(entry, &transform);
        }
        let clues = *entry.puzzle.clues();
        if let Some(clash) = clash::find(&clues).filter(|_| !self.kind.is_exemplar()) {
            return Err(clash.to_string());
        }
        let has_only_clues = entry.origin.template_marks() == Some((clues.pattern(), Cells::NONE));
        match self.kind {
            Kind::Patterns => entry.puzzle = slot::pattern(&clues).into(),
            Kind::Templates if has_only_clues => entry.puzzle = Grid::EMPTY.into(),
            _ => {}
        }
        let mut edits = std::mem::take(&mut self.edits).iter();
        edits
            .try_for_each(|text| edit::apply(text, &mut entry.puzzle, self.permutation.as_ref()))?;
        if self.expand && matches!(self.kind, Kind::Puzzles | Kind::MarkedPuzzles) {
            entry.puzzle = singles_expansion(&entry.puzzle);
        }
        Ok(())
    }

    #[cold]
    fn reject(&mut self, cause: String, origin: Origin, clashing: Option<Box<Puzzle>>) {
        self.edits = &[];
        self.damaged += 1;
        let unreported = self.damaged > MOST_MESSAGES;
        self.events.send(Event::Fault(Fault {
            origin,
            cause,
            is_puzzle: true,
            unreported,
            clashing,
        }));
    }
}

fn permute(entry: &mut Entry, transform: &Transform) {
    entry.puzzle = transform.apply_to_puzzle(&entry.puzzle);
    if let Detail::Text { marks: Some(marks), .. } = &mut entry.origin.detail {
        let moved = |cells: Cells| {
            Cell::all().filter(|&cell| cells.contains(transform.source(cell))).collect()
        };
        **marks = (moved(marks.0), moved(marks.1));
    }
}
