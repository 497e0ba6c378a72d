//! Takes the options one by one, from left to right: a later one may undo an earlier one.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::controls;
use super::generator::GeneratorOptions;
use super::orders::OrderTexts;
use super::presets;
use super::value::{self, Checked, count, decimal, number, os_string, text};
use crate::canon;
use crate::input::{self, Columns};
use crate::lang::Dialect;
use crate::picture::{Paper, PerPage};
use crate::run::Shard;
use crate::run::modes::pairs::{Comparison, Pairing};
use crate::run::pictures;
use crate::solver::gsf::{Flags, Optimal, Settings};
use crate::support::literal;

/// The text of `-Q` or `-Z`. One that a preset holds has the flags of that moment, and yields to
/// a typed one wherever that stands.
#[derive(Default)]
pub struct Check {
    typed: Option<String>,
    preset: Option<(String, Flags)>,
}

impl Check {
    pub fn resolve(self, final_flags: Flags) -> Option<(String, Flags)> {
        self.typed.map(|text| (text, final_flags)).or(self.preset)
    }
}

#[derive(Default)]
pub struct Given {
    pub settings: Settings,
    pub flags: Flags,
    pub orders: OrderTexts,
    pub unsolved: bool,
    pub backdoor_order: Option<String>,
    pub require: Check,
    pub retry: Check,
    pub filter: Option<Vec<u8>>,
    pub rating: Option<Vec<u8>>,
    /// By their `-F` letters; `-f` is `s`.
    pub formats: BTreeMap<u8, Vec<u8>>,
    /// `-f-`
    pub silent: bool,
    pub dialect: Option<Dialect>,
    pub fields: Option<Vec<u8>>,
    pub explain: bool,
    pub input: input::Options,
    /// The values of `-g` and of the last `-m`.
    pub generate: Option<Vec<u8>>,
    pub minimize: Option<Vec<u8>>,
    pub generator: GeneratorOptions,
    pub permutations: Option<Comparison>,
    pub distances: Option<Comparison>,
    pub pictures: pictures::Request,
    pub hints: u64,
    pub limit: u64,
    pub seed: u64,
    pub key_limit: u64,
    pub width: Option<usize>,
    pub threads: Option<usize>,
    pub shard: Option<Shard>,
    pub output: Option<PathBuf>,
    pub grids: Option<PathBuf>,
    pub union: bool,
    pub copy_header: bool,
    pub no_transposing: bool,
    pub octdoku: bool,
    pub low_priority: bool,
    pub no_progress: bool,
    pub wait: bool,
}

const MOST_THREADS: u64 = 4096;
const LEAST_WIDTH: u64 = 40;

fn level(text: &[u8], level: u32) -> Checked<u32> {
    count(text, level.into()).map(|level| u32::try_from(level).unwrap_or(u32::MAX))
}

impl Given {
    /// Takes the option of this long name.
    pub fn take(&mut self, name: &str, value: &[u8]) -> Checked<()> {
        if self.take_solving(name, value)? || self.take_generating(name, value)? {
            return Ok(());
        }
        match name {
            "columns" => {
                self.input.columns = Columns::parse(value).map_err(|error| error.to_string())?
            }
            "xml-tag" => self.input.xml_tag = value.into(),
            "label" => self.input.label = value.into(),
            "first-ordinal" => {
                self.input.first_ordinal = match value.strip_prefix(b"-") {
                    Some(size) => number(size)?.wrapping_neg(),
                    None => number(value)?,
                };
            }
            "permute" => self.permute(value)?,
            "compare" => {
                self.distances = Some(comparison(value, self.distances.unwrap_or_default())?)
            }
            "filter" => self.filter = Some(value.into()),
            "rating" => self.rating = Some(value.into()).filter(|_| !matches!(value, b"" | b"-")),
            "format" if value == b"-" => self.silent = true,
            "format" => self.set_format(b's', value),
            "hook" => match value {
                [letter @ (b'a'..=b'z' | b'C'), format @ ..] => self.set_format(*letter, format),
                _ => return Err("a lower case letter or C must come before the format".into()),
            },
            "csv" | "json" => {
                let dialect = if name == "csv" { Dialect::Csv } else { Dialect::JsonLines };
                if self.dialect.replace(dialect).is_some_and(|earlier| earlier != dialect) {
                    return Err("--csv and --json exclude each other".into());
                }
            }
            "fields" => self.fields = Some(value.into()),
            "explain" => self.explain = true,
            "hints" => self.hints = count(value, self.hints)?,
            "limit" => self.limit = count(value, self.limit)?,
            "width" => {
                self.width = Some(number(value)?.clamp(LEAST_WIDTH, u32::MAX.into()) as usize)
            }
            "output" => {
                self.output = Some(os_string(value).into()).filter(|_| !matches!(value, b"" | b"-"))
            }
            "postscript" => self.pictures.postscript = true,
            "svg" | "pdf" if value.is_empty() => return Err("a file name is wanted".into()),
            "svg" => self.pictures.svg = Some(os_string(value).into()),
            "pdf" => self.pictures.pdf = Some(os_string(value).into()),
            "per-page" => {
                self.pictures.per_page =
                    Some(PerPage::named(value).ok_or("1, 2, 4 or 6 is wanted")?)
            }
            "paper" => {
                self.pictures.paper = Some(Paper::named(value).ok_or("a4 or letter is wanted")?)
            }
            "header" => self.copy_header = true,
            "union" => self.union = true,
            "wait" => self.wait = true,
            "miscellaneous" => self.miscellaneous(value)?,
            "threads" => self.threads = Some(decimal(value, 1..=MOST_THREADS)? as usize),
            "shard" => {
                let (part, parts) =
                    value::split_once(value, b'/').ok_or("K/N is wanted, such as 1/4")?;
                let count = decimal(parts, 1..=u64::MAX)?;
                self.shard = Some(Shard { index: decimal(part, 1..=count)? - 1, count });
            }
            "no-progress" => self.no_progress = true,
            "nxn" => return Err("it must be the first argument".into()),
            _ => return Err("not supported".into()),
        }
        Ok(())
    }

    /// The options that shape the search. Says whether this is one.
    fn take_solving(&mut self, name: &str, value: &[u8]) -> Checked<bool> {
        let settings = &mut self.settings;
        match name {
            "all" => settings.all = true,
            "assume" => self.flags.assume = true,
            "batch" => self.flags.batch = true,
            "single-move" => self.flags.single_move = true,
            "breadth-first" => settings.breadth_first = true,
            "depth-first" => settings.breadth_first = false,
            "unique" => (settings.unique, settings.breadth_first) = (true, false),
            "ungrouped" => settings.ungrouped = true,
            "incremental" => settings.incremental = true,
            "eliminations-only" => settings.eliminations_only = true,
            "before-guessing" => settings.stop_before_guessing = true,
            "optimal" => {
                settings.optimal = match value {
                    b"A" => Optimal::Steps,
                    b"" | b"S" if settings.optimal == Optimal::Steps => Optimal::Steps,
                    b"" | b"S" => Optimal::Size,
                    _ => return Err("A, S or nothing is wanted".into()),
                };
            }
            "degree" => {
                let degree = literal::unsigned(value).and_then(|found| found.0);
                settings.degree_limit = degree.unwrap_or(9).clamp(2, 9) as u8;
            }
            "solution-limit" => settings.solution_limit = number(value)?,
            "test-bits" => settings.test_bits |= number(value)? as u32,
            "verbose" => settings.verbosity = level(value, settings.verbosity)?,
            "debug" => settings.debug = level(value, settings.debug)?,
            "show" => controls::show(value, settings, &mut self.pictures.overlays)?,
            "suppress" => controls::suppress(value, settings)?,
            "constraints" => self.constraints(&text(value))?,
            "backdoor-constraints" => self.backdoor_order = Some(text(value)),
            "require" => self.require.typed = Some(text(value)),
            "retry" => self.retry.typed = Some(text(value)),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The options that make puzzles. Says whether this is one.
    fn take_generating(&mut self, name: &str, value: &[u8]) -> Checked<bool> {
        match name {
            "generate" if self.generate.is_some() => return Err("only one -g may be given".into()),
            "generate" => {
                self.generate = Some(value.into());
                // These types are jobs of their own, which `into_plan` reads.
                if !matches!(value, [b'q' | b'Q' | b'm' | b'P' | b'X' | b'b' | b'B', ..]) {
                    self.generator.take(name, value)?;
                }
            }
            "minimize" => {
                self.minimize = Some(value.into());
                self.generator.take(name, value)?;
            }
            "grids" => self.grids = Some(os_string(value).into()),
            "seed" => self.seed = number(value)?,
            _ => return self.generator.take(name, value),
        }
        Ok(true)
    }

    fn set_format(&mut self, letter: u8, format: &[u8]) {
        self.silent &= letter != b's';
        self.formats.insert(letter, format.into());
    }

    fn constraints(&mut self, text: &str) -> Checked<()> {
        if text == "-" {
            self.unsolved = true;
            return Ok(());
        }
        self.orders.begin_option();
        if !text.starts_with(|first: char| first.is_ascii_lowercase() || first.is_ascii_digit()) {
            self.orders.change(text);
            return Ok(());
        }
        let (preset, changes) = presets::find(text)?;
        for &(name, value) in preset {
            match name {
                "constraints" => self.orders.change(value),
                "require" => self.require.preset = Some((value.into(), self.flags)),
                "retry" => self.retry.preset = Some((value.into(), self.flags)),
                _ => self.take(name, value.as_bytes())?,
            }
        }
        if !changes.is_empty() {
            self.orders.change(changes);
        }
        Ok(())
    }

    fn permute(&mut self, value: &[u8]) -> Checked<()> {
        if let b"" | b"p" | b"l" | b"f" = value {
            let finder = Comparison { finds_permutation: true, ..Comparison::default() };
            self.permutations = Some(comparison(value, finder)?);
            return Ok(());
        }
        let permutation =
            canon::parse_permutation(&text(value)).map_err(|error| error.to_string())?;
        match self.input.permutation.replace(permutation) {
            Some(_) => Err("only one permutation may be given".into()),
            None => Ok(()),
        }
    }

    fn miscellaneous(&mut self, value: &[u8]) -> Checked<()> {
        match value {
            [b'8', ..] => self.octdoku = true,
            [b'b', ..] => self.low_priority = true,
            [b'T', ..] => self.no_transposing = true,
            [b'e', rest @ ..] => {
                let length = literal::unsigned(rest).map_or(0, |found| found.1);
                self.key_limit = number(&rest[..length])?;
            }
            _ => return Err("8, b, eN or T is wanted".into()),
        }
        Ok(())
    }
}

/// `comparison` as the letters of `-C` or `-p` change it.
fn comparison(letters: &[u8], mut comparison: Comparison) -> Checked<Comparison> {
    for letter in letters {
        match letter {
            b'p' => comparison.pairing = Pairing::Disjoint,
            b'l' => comparison.pairing = Pairing::Last,
            b'f' => comparison.pairing = Pairing::First,
            b'a' => comparison.all = true,
            b'S' => comparison.similarity = true,
            b'D' => {}
            _ => return Err("the letters a, f, l, p, D and S are known".into()),
        }
    }
    Ok(comparison)
}
