//! The formats of `-F` that run at some point other than a listing.

use crate::lang::{Format, Needs};

/// A point of the run at which a format of its own can be printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// The start of the run.
    Initial,
    /// A puzzle that is about to be solved.
    Before,
    /// A puzzle that is done with.
    After,
    /// The end of the run, with its totals.
    Final,
    /// A pair under `-p`.
    Permutation,
    /// A find of `-goc` or `-mrc`.
    Classified,
    /// A filled template.
    Filled,
    /// A puzzle that a generator leaves out.
    Omitted,
    /// A solution grid that a generator starts from.
    Grid,
}

impl Hook {
    /// Each with its `-F` letter and its default format.
    pub const ALL: [(Hook, u8, &str); 9] = [
        (Hook::Initial, b'i', ""),
        (Hook::Before, b'b', ""),
        (Hook::After, b'a', ""),
        (Hook::Final, b'f', ""),
        (Hook::Permutation, b'x', "%x"),
        (Hook::Classified, b'c', "%#0v # %#Rn.%#cn.%#rn"),
        (Hook::Filled, b'h', ""),
        (Hook::Omitted, b'o', ""),
        (Hook::Grid, b'r', ""),
    ];

    /// Whether it shows the notice `no-puzzle`, and not the status of its grid.
    pub fn shows_no_puzzle(self) -> bool {
        matches!(self, Hook::Initial | Hook::Before | Hook::After | Hook::Final | Hook::Permutation)
    }
}

/// The compiled format of each hook that has one.
#[derive(Default)]
pub struct Hooks([Option<Format>; Hook::ALL.len()]);

impl Hooks {
    /// An empty format is as none.
    pub fn set(&mut self, hook: Hook, format: Format) {
        self.0[hook as usize] = Some(format).filter(|format| !format.pieces.is_empty());
    }

    #[inline]
    pub fn get(&self, hook: Hook) -> Option<&Format> {
        self.0[hook as usize].as_ref()
    }

    pub fn needs(&self, hook: Hook) -> Needs {
        self.get(hook).map_or(Needs::NOTHING, |format| format.needs)
    }

    /// What those need that run for a puzzle, and not for the whole run.
    pub fn needs_of_puzzles(&self) -> Needs {
        let hooks = Hook::ALL.into_iter().map(|(hook, ..)| hook);
        hooks
            .filter(|hook| !matches!(hook, Hook::Initial | Hook::Final))
            .map(|hook| self.needs(hook))
            .collect()
    }
}
