//! The options as they were given, before they are checked against each other and compiled.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Request;
use super::generator::GeneratorOptions;
use super::hunt::HuntArgs;
use super::orders::OrderTexts;
use crate::input;
use crate::lang::Dialect;
use crate::plan::{Comparison, Shard, pictures};
use crate::solver::gsf::{Flags, Optimal, Settings};

/// The text of `-Q` or `-Z`. One that a preset holds has the flags of that moment, and yields to
/// a typed one wherever that stands.
#[derive(Default)]
pub struct CheckText {
    pub typed: Option<String>,
    pub preset: Option<(String, Flags)>,
}

impl CheckText {
    pub fn resolve(self, final_flags: Flags) -> Option<(String, Flags)> {
        self.typed.map(|text| (text, final_flags)).or(self.preset)
    }
}

/// What the handlers of the options have gathered. They run from left to right, so a later option
/// may undo an earlier one. `into_plan` turns the result into a `Plan`.
#[derive(Default)]
pub struct Args {
    /// What an option such as `--help` asks for in place of a run. It ends the reading of options.
    pub reply: Option<Request>,
    pub settings: Settings,
    pub flags: Flags,
    pub orders: OrderTexts,
    /// Puzzles are listed without being solved (`-q-`).
    pub unsolved: bool,
    pub backdoor_order: Option<String>,
    pub require: CheckText,
    pub retry: CheckText,
    pub filter: Option<Vec<u8>>,
    pub rating: Option<Vec<u8>>,
    /// By their `-F` letters; `-f` is `s`.
    pub formats: BTreeMap<u8, Vec<u8>>,
    /// Nothing is printed for a listing (`-f-`).
    pub silent: bool,
    pub dialect: Option<Dialect>,
    pub summary: bool,
    pub fields: Option<Vec<u8>>,
    pub explain: bool,
    /// The most steps of `--steps`.
    pub steps: Option<usize>,
    pub input: input::Options,
    pub generator: GeneratorOptions,
    pub hunt: HuntArgs,
    pub permutations: Option<Comparison>,
    pub distances: Option<Comparison>,
    pub pictures: pictures::Request,
    pub hints: u64,
    pub limit: u64,
    pub seed: Option<u64>,
    pub key_limit: u64,
    pub width: Option<usize>,
    pub threads: Option<usize>,
    pub shard: Option<Shard>,
    pub output: Option<PathBuf>,
    pub grids: Option<PathBuf>,
    pub union: bool,
    pub expand: bool,
    pub copy_header: bool,
    pub no_transposing: bool,
    pub octdoku: bool,
    pub low_priority: bool,
    pub no_progress: bool,
    pub wait: bool,
}

impl Args {
    pub fn format(&self, letter: u8) -> Option<&[u8]> {
        self.formats.get(&letter).map(Vec::as_slice)
    }

    pub fn set_format(&mut self, letter: u8, format: &[u8]) {
        self.silent &= letter != b's';
        self.formats.insert(letter, format.into());
    }

    /// `-O`, which does not undo `-OA`.
    pub fn prefer_small_patterns(&mut self) {
        if self.settings.optimal == Optimal::Off {
            self.settings.optimal = Optimal::Size;
        }
    }
}
