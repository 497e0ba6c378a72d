//! Grids on their way to a file.

use super::window::Sequel;
use crate::catalogue::LeastForm;

/// Grids for a `Writer`. A record depends only on its grid and the one before, unless it opens a
/// window, so the thread that has found them can do most of the coding.
#[derive(Default)]
pub struct Grids {
    pub(super) forms: Vec<LeastForm>,
    /// The records of all but the first.
    pub(super) coded: Option<Box<Sequel>>,
}

impl Grids {
    #[inline]
    pub fn count(&self) -> usize {
        self.forms.len()
    }

    #[inline]
    pub fn push(&mut self, form: &LeastForm) {
        self.forms.push(*form);
        self.coded = None;
    }

    /// Moves all of `later` to the end of these.
    #[inline]
    pub fn append(&mut self, later: &mut Grids) {
        if self.forms.is_empty() {
            std::mem::swap(&mut self.forms, &mut later.forms);
        }
        self.forms.append(&mut later.forms);
        (self.coded, later.coded) = (None, None);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.forms.clear();
        self.coded = None;
    }

    /// Spares the writer that work, if no grid is added afterwards.
    pub fn code(&mut self) {
        self.coded = self.forms.split_first().map(|(first, rest)| Sequel::new(first, rest).into());
    }
}
