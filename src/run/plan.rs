//! Everything that the command line asks for, checked and compiled. It never changes.

use std::ffi::OsString;
use std::path::PathBuf;

use super::modes::{catalogue, generators, pairs};
use super::passes::Passes;
use super::pictures;
use crate::eval::Context;
use crate::facts::Method;
use crate::input;
use crate::lang::{Expr, Format, Needs, Table};
use crate::solver::gsf::Order;

pub struct Plan {
    pub job: Job,
    pub operands: Vec<OsString>,
    pub input: input::Options,
    pub method: Method,
    pub passes: Passes,
    /// What `-T0x10` prints.
    pub orders_listing: String,
    pub context: Context,
    pub filter: Option<Expr>,
    pub listing: Listing,
    pub pictures: pictures::Request,
    /// By `Hook`; `None` for an empty format.
    pub hooks: [Option<Format>; Hook::ALL.len()],
    /// What the filter, the listing and the hooks of each puzzle need, the rating's needs included.
    pub needs: Needs,
    /// The same for the final format.
    pub final_needs: Needs,
    /// `-n`
    pub limit: Option<u64>,
    /// `-h`
    pub hints: u64,
    /// `-U`
    pub union: bool,
    /// `-Y`
    pub grids: Option<PathBuf>,
    pub shard: Shard,
    pub threads: usize,
    pub output: Option<PathBuf>,
    /// `-H`
    pub copy_header: bool,
    pub progress: bool,
    /// `-zb`
    pub low_priority: bool,
    /// `-W`
    pub wait: bool,
}

pub enum Job {
    Solve,
    /// `-q-`, `-gP`, `-gX`: list the input without solving it.
    List,
    /// `-gq`
    CountVerdicts,
    /// `-gQ`
    ListVerdicts,
    /// `-gm`
    ListSubgridForms,
    Pairs(pairs::Comparison),
    Catalogue(catalogue::Request),
    Generate(generators::Generator),
}

/// What is put out for a puzzle that is listed.
pub enum Listing {
    /// `-f-`
    Nothing,
    Format(Format),
    /// `--csv` or `--json`
    Table(Table),
    /// `--explain`, with the order that it follows.
    Explanation(Order),
}

impl Listing {
    pub fn needs(&self) -> Needs {
        match self {
            Listing::Nothing | Listing::Explanation(_) => Needs::NOTHING,
            Listing::Table(table) => table.needs,
            Listing::Format(format) => format.needs,
        }
    }
}

/// The formats that run at some point other than a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Initial,
    Before,
    After,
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

/// One of several disjoint parts of a job. Items are dealt out to the parts in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// Whether the item of this number, from 0, belongs to this part.
    #[inline]
    pub fn holds(self, item: u64) -> bool {
        self.count == 1 || item % self.count == self.index
    }
}

impl Plan {
    #[inline]
    pub fn hook(&self, hook: Hook) -> Option<&Format> {
        self.hooks[hook as usize].as_ref()
    }

    /// Whether the search reports its steps, as `-v` and `-D` make it do.
    pub fn is_traced(&self) -> bool {
        self.method.settings.is_traced()
    }
}
