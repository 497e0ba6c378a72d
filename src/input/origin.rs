//! Where a puzzle came from.

use std::sync::Arc;

use super::{Columns, Options};
use crate::grid::Cells;
use crate::sudz::Stamp;

/// What the puzzles of one operand share.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// The path as typed, `stdin`, or nothing for a literal operand.
    pub path: Vec<u8>,
    /// What messages call the operand.
    pub title: String,
    pub label: Vec<u8>,
    pub columns: Option<Columns>,
    pub exemplars: bool,
}

impl Source {
    pub fn new(path: Vec<u8>, title: String, options: &Options) -> &'static Source {
        let (label, columns) = (options.label.clone(), options.columns.clone());
        Source { path, title, label, columns, exemplars: options.kind.is_exemplar() }.keep()
    }

    /// Keeps it for the rest of the run. There are few, and a count of references that every
    /// thread updates for every puzzle would cost as much as reading the puzzle.
    pub fn keep(self) -> &'static Source {
        Box::leak(Box::new(self))
    }
}

/// What only some kinds of input tell about a puzzle.
#[derive(Clone, Debug)]
pub(super) enum Detail {
    /// The line whose fields go with it, and the `X` and `O` cells of a template.
    Text {
        line: Option<Box<[u8]>>,
        marks: Option<Box<(Cells, Cells)>>,
    },
    Sudz(Stamp),
}

impl Default for Detail {
    fn default() -> Detail {
        Detail::Text { line: None, marks: None }
    }
}

/// A puzzle's place in the input. The default is that of a puzzle that was not read.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub(super) source: Option<&'static Source>,
    pub(super) id: Option<Arc<[u8]>>,
    pub(super) place: Place,
    pub(super) detail: Detail,
}

/// The line of a puzzle's first cell (0 for none), and how many puzzles have been met.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub line: u64,
    pub ordinal: u64,
    pub in_file: u64,
    pub in_id: u64,
}

impl Origin {
    /// The origin of the puzzle so many `steps` on, among plain lines or the grids of a sudz file.
    /// It may have an `id` of its own.
    #[inline]
    pub(super) fn later(&self, steps: u64, id: Option<Arc<[u8]>>) -> Origin {
        let id = id.or_else(|| self.id.clone());
        let mut later = Origin { id, detail: self.detail.clone(), ..*self };
        if let Detail::Sudz(stamp) = &mut later.detail {
            stamp.ordinal += steps;
        } else {
            let Place { line, ordinal, in_file, in_id } = &mut later.place;
            for number in [line, ordinal, in_file, in_id] {
                *number = number.wrapping_add(steps);
            }
        }
        later
    }

    /// The path as typed; `stdin`; empty for a literal operand.
    pub fn typed_path(&self) -> &[u8] {
        self.source.map_or(&[], |source| &source.path)
    }

    /// `FILE:LINE`, or as much of it as is known, for messages.
    pub fn location(&self) -> String {
        let title = self.source.map_or("", |source| &source.title);
        self.line().map_or_else(|| title.to_owned(), |line| format!("{title}:{line}"))
    }

    /// The path less its suffix (`%#pf`).
    pub fn path(&self) -> &[u8] {
        let path = self.typed_path();
        match path.iter().rposition(|&byte| byte == b'.' || byte == b'/') {
            Some(dot) if path[dot] == b'.' => &path[..dot],
            _ => path,
        }
    }

    /// The last component of the path less its suffix (`%f`).
    pub fn name(&self) -> &[u8] {
        self.path().rsplit(|&byte| byte == b'/').next().unwrap_or_default()
    }

    /// The line of the first cell. Literal operands and sudz files have no lines.
    pub fn line(&self) -> Option<u64> {
        (self.place.line != 0).then_some(self.place.line)
    }

    /// The puzzles read in all, this one included (`%#in`).
    pub fn ordinal(&self) -> u64 {
        self.place.ordinal
    }

    /// The puzzles read from this operand (`%#pn`).
    pub fn ordinal_in_file(&self) -> u64 {
        self.place.in_file
    }

    /// The puzzles read since the last comment or identification (`%#on`).
    pub fn ordinal_in_id(&self) -> u64 {
        self.place.in_id
    }

    /// The identification, or else the file's name, or for a literal operand the label (`%i`).
    pub fn id(&self) -> &[u8] {
        match self.own_id() {
            Some(id) => id,
            None if self.typed_path().is_empty() => self.label(),
            None => self.name(),
        }
    }

    /// The identification that the input gave, if it is not empty.
    pub fn own_id(&self) -> Option<&[u8]> {
        self.id.as_deref().filter(|id| !id.is_empty())
    }

    /// The text of `-l`, from the command line or the file's header.
    pub fn label(&self) -> &[u8] {
        self.source.map_or(&[], |source| &source.label)
    }

    /// The `-c` fields of the line that holds the last cell.
    pub fn fields(&self) -> impl Iterator<Item = &[u8]> {
        let row = self.columns().zip(self.line_text());
        row.into_iter().flat_map(|(columns, line)| columns.split(line))
    }

    /// The line that holds the puzzle, as it was read. A grid of several lines has none.
    pub fn line_text(&self) -> Option<&[u8]> {
        match &self.detail {
            Detail::Text { line, .. } => line.as_deref(),
            Detail::Sudz(_) => None,
        }
    }

    /// The field of this number, from 1.
    pub fn field(&self, number: usize) -> Option<&[u8]> {
        self.fields().nth(number.checked_sub(1)?)
    }

    pub fn field_named(&self, name: &[u8]) -> Option<&[u8]> {
        self.fields().nth(self.field_names().iter().position(|known| known == name)?)
    }

    pub fn has_field_name(&self, name: &[u8]) -> bool {
        self.field_names().iter().any(|known| known == name)
    }

    pub fn field_names(&self) -> &[Vec<u8>] {
        self.columns().map_or(&[], Columns::names)
    }

    /// The number of columns of the table: that of its names, or of the fields of its first row.
    pub fn width(&self) -> usize {
        self.columns().map_or(0, Columns::width)
    }

    /// The byte between fields, unless that is white space in general.
    pub fn separator(&self) -> Option<u8> {
        self.columns()?.separator()
    }

    /// Whether the clues are the codes of exemplar characters.
    pub fn is_exemplar(&self) -> bool {
        self.source.is_some_and(|source| source.exemplars)
    }

    /// The cells of a template that are marked `X`, and those marked `O`.
    pub fn template_marks(&self) -> Option<(Cells, Cells)> {
        match &self.detail {
            Detail::Text { marks, .. } => marks.as_deref().copied(),
            Detail::Sudz(_) => None,
        }
    }

    /// What a sudz file stores beside a grid.
    pub fn sudz(&self) -> Option<Stamp> {
        match self.detail {
            Detail::Text { .. } => None,
            Detail::Sudz(stamp) => Some(stamp),
        }
    }

    fn columns(&self) -> Option<&Columns> {
        self.source?.columns.as_ref()
    }
}
