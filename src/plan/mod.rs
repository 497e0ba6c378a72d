//! What a run is to do, as plain data. Nothing here starts a thread or prints.

mod check;
pub mod generator;
mod hook;
pub mod hunt;
mod job;
mod passes;
pub mod pictures;
mod route;

use std::ffi::OsString;
use std::path::PathBuf;

pub use check::{Check, Operand};
pub use hook::{Hook, Hooks};
pub use job::{BandTable, Catalogue, Comparison, Job, Pairing, Selection};
pub use passes::{OrderRequest, Pass, PassText, Passes};
pub use route::{Demands, Route};

pub use crate::support::shard::Shard;

use crate::eval::Context;
use crate::facts::{Guide, Method};
use crate::grid::Puzzle;
use crate::input;
use crate::lang::{Dialect, Expr, Format, Needs, Table, Trap};
use crate::solver::classes::singles_expansion;

/// Everything that the command line asks for, checked and compiled. It is built once, before any
/// input is read, and never changes. What is found about a puzzle depends only on that puzzle and
/// the plan, so all threads share it.
pub struct Plan {
    pub job: Job,
    pub operands: Vec<OsString>,
    pub input: input::Options,
    pub method: Method,
    pub passes: Passes,
    pub route: Route,
    /// The listing of the constraint orders, which `-T0x10` prints.
    pub orders_listing: String,
    pub context: Context,
    pub filter: Option<Expr>,
    pub listing: Listing,
    pub pictures: pictures::Request,
    pub hooks: Hooks,
    /// What the filter, the listing and the hooks of each puzzle need, the rating's needs included.
    pub needs: Needs,
    /// The same for the final format.
    pub final_needs: Needs,
    /// The most listings (`-n`).
    pub limit: Option<u64>,
    /// The level of `-h`. At 1 each input is also listed before it is solved.
    pub hints: u64,
    /// The union of each puzzle's solutions is listed (`-U`).
    pub union: bool,
    /// The file whose puzzles give the generators their solution grids (`-Y`).
    pub grids: Option<PathBuf>,
    pub hunt: hunt::Hunt,
    pub shard: Shard,
    pub threads: usize,
    pub output: Option<PathBuf>,
    /// The first `#!` line of the input is copied to the output (`-H`).
    pub copy_header: bool,
    pub progress: bool,
    /// The process lowers its priority (`-zb`).
    pub low_priority: bool,
    /// The process waits for a signal when it is done (`-W`).
    pub wait: bool,
    /// The warnings with which the run begins.
    pub traps: Vec<Trap>,
}

/// What is put out for a puzzle that is listed.
pub enum Listing {
    /// `-f-`
    Nothing,
    Format(Format),
    /// `--csv` or `--json`
    Table(Table, Dialect),
    /// `--summary`: the records are counted, and their distribution is printed at the end.
    Summary(Table, Option<Dialect>),
    /// `--steps` or `--explain`
    Walkthrough {
        guide: Guide,
        in_json: bool,
    },
}

impl Listing {
    /// The fields of each puzzle's record, if it gets one.
    pub fn table(&self) -> Option<&Table> {
        if let Listing::Table(table, _) | Listing::Summary(table, _) = self {
            Some(table)
        } else {
            None
        }
    }

    pub fn needs(&self) -> Needs {
        match self {
            Listing::Nothing => Needs::NOTHING,
            Listing::Walkthrough { .. } => Needs::UNEVEN,
            Listing::Table(table, _) | Listing::Summary(table, _) => table.needs,
            Listing::Format(format) => format.needs,
        }
    }
}

impl Plan {
    /// Whether a hook must see each puzzle. The final one speaks of the last.
    pub fn has_hook_for_puzzles(&self) -> bool {
        [Hook::Before, Hook::After, Hook::Final].iter().any(|&hook| self.hook(hook).is_some())
    }

    /// The listing's format, if the plan has nothing else to do with a puzzle.
    pub fn lone_format(&self) -> Option<&Format> {
        let is_lone = self.filter.is_none()
            && !self.has_hook_for_puzzles()
            && self.hunt.best_listings.is_none()
            && !self.pictures.is_wanted();
        match &self.listing {
            Listing::Format(format) if is_lone => Some(format),
            _ => None,
        }
    }

    /// Whether the operands stand for the standard input, or name it.
    pub fn names_standard_input(&self) -> bool {
        self.operands.is_empty() || self.operands.iter().any(|operand| operand == "-")
    }

    #[inline]
    pub fn hook(&self, hook: Hook) -> Option<&Format> {
        self.hooks.get(hook)
    }

    /// What takes the place of a puzzle that has been read or found.
    #[inline]
    pub fn expanded(&self, puzzle: Puzzle) -> Puzzle {
        if self.input.expand { singles_expansion(&puzzle) } else { puzzle }
    }

    /// Whether any format of the run needs one of `needs`.
    #[inline]
    pub fn needs_anywhere(&self, needs: Needs) -> bool {
        self.needs.has(needs) || self.final_needs.has(needs)
    }

    /// What the filter needs, the rating's needs included.
    pub fn filter_needs(&self) -> Needs {
        let needs = self.filter.as_ref().map_or(Needs::NOTHING, |filter| filter.needs);
        needs.given_rating(self.context.rating.needs)
    }

    /// Whether the search reports its steps, as `-v` and `-D` make it do.
    pub fn is_traced(&self) -> bool {
        self.method.settings.is_traced()
    }
}
