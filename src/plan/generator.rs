//! What the jobs that make puzzles are to make.

use std::ops::RangeInclusive;

use crate::generate::offon::Sequence;
use crate::generate::{Recipe, Symmetries};
use crate::grid::{Digit, Transform};
use crate::input::Kind;
use crate::solver::step::Level;
use crate::support::rng::Rng;

/// A job that makes puzzles, from nothing or from those of the input, and may minimize them.
pub struct Generator {
    pub product: Product,
    pub minimizing: Option<Minimizing>,
    pub symmetries: Symmetries,
    /// The shuffled copies of each solution grid (`-j`).
    pub grid_copies: Option<Copies>,
    /// `-y`: the clues of a puzzle of `-Y` stand in for its solution grid.
    pub keeps_blanks: bool,
    /// The search reports its progress (`-v`).
    pub verbose: bool,
}

pub enum Product {
    /// Solution grids (`-gg`).
    Grids,
    FromGrids(Recipe),
    /// So many puzzles of each grade (`--make`).
    Graded(Quota),
    /// The input itself and the copies of `-J`, if there is no `-g`.
    Input(Option<Copies>),
    /// The puzzles on the input's pattern that have its solution in every blank (`-gD`).
    Twins,
    /// The input, with clues added until each is superfluous (`-gu`).
    Superfluous,
    /// The ways to fill a template (`-gt`).
    Fills(Filling),
    /// The puzzles a few clues away from the input (`-go`).
    Neighbours(Sequence),
}

/// Which minimal puzzles inside each puzzle are listed in its place (`-m`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimizing {
    /// The results to list, or the trials to make.
    pub count: u64,
    pub clues: RangeInclusive<usize>,
    pub random: bool,
    /// The outcomes of trials go to `-Fc`.
    pub classify: bool,
}

/// Shuffled copies of a grid or puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Copies {
    pub count: u64,
    pub relabel: bool,
}

impl Copies {
    pub fn transform(self, rng: &mut Rng) -> Transform {
        let mut transform = rng.transform();
        if !self.relabel {
            transform.digits = Transform::IDENTITY.digits;
        }
        transform
    }
}

impl Generator {
    /// Whether it is a `-g` type that reads no input, and so wins over every other job.
    pub fn starts_from_grids(&self) -> bool {
        matches!(self.product, Product::Grids | Product::FromGrids(_) | Product::Graded(_))
    }

    /// Whether it is a `-g` type, and not only `-m` or `-J`. These win over `-q-` and `-C`.
    pub fn has_type(&self) -> bool {
        !matches!(self.product, Product::Input(_))
    }

    /// Whether it can print `-Fc`.
    pub fn classifies(&self) -> bool {
        matches!(&self.product, Product::Neighbours(sequence) if sequence.classifies())
            || self.minimizing.as_ref().is_some_and(|minimizing| minimizing.classify)
    }

    /// Whether `-v` prints lines of its own in place of the solver's trace.
    pub fn hides_trace(&self) -> bool {
        matches!(&self.product, Product::Fills(filling) if filling.reports())
    }

    pub fn input_kind(&self) -> Kind {
        match &self.product {
            Product::Fills(filling) => filling.input_kind(),
            _ => Kind::Puzzles,
        }
    }

    /// Whether `-m` stops after some number of results have passed the filter.
    pub fn counts_results(&self) -> bool {
        let has_symmetry = self.symmetries != Symmetries::default();
        self.minimizing.as_ref().is_some_and(|minimizing| {
            minimizing.count < u64::MAX && (!minimizing.random || has_symmetry)
        })
    }
}

/// What `--make` and its options ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quota {
    /// Of each kind.
    pub count: u64,
    pub kinds: Vec<Hardness>,
    pub clues: RangeInclusive<usize>,
    /// Clues are added back to reach that range (`--min-clues`). If not, the puzzles are minimal.
    pub adds_clues: bool,
}

/// How hard a puzzle of `--make` is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardness {
    Any,
    /// An index into `GRADES`.
    Grade(usize),
    Level(Level),
}

/// How templates are filled (`-gt`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filling {
    pub search: TemplateSearch,
    /// `m`: fills with several solutions are listed too.
    pub allows_several: bool,
}

impl Filling {
    /// Whether `-v` reports on the search.
    fn reports(&self) -> bool {
        matches!(self.search, TemplateSearch::Template { .. } | TemplateSearch::Variations { .. })
    }

    fn input_kind(&self) -> Kind {
        match self.search {
            TemplateSearch::Template { .. } => Kind::Templates,
            _ => Kind::TemplatePatterns,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplateSearch {
    /// `-gt`: a template with no more candidates than `most_enumerated` gets every fill.
    Template { most_enumerated: usize, random: bool, shuffles: u64 },
    /// `-gtp`: rounds of templates made from a puzzle.
    Variations { trials: u64, rounds: u64, kept_percent: usize, slop_percent: usize, random: bool },
    /// `-gtpe`: every puzzle on a pattern.
    Pattern(Prefix),
    /// `-gtper`: those between two inputs.
    Ranges,
}

/// The first clues of the puzzles on a pattern: some of the input's, and then some more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prefix {
    pub kept: usize,
    pub digits: Vec<Digit>,
}
