//! The kinds of job, and their parts.

use std::ops::RangeInclusive;

use super::generator::{Generator, Product};
use crate::catalogue::End;
use crate::generate::offon::Sequence;

/// The one thing that a run does. Where the options ask for several, `cli` has picked the winner.
pub enum Job {
    /// Solve and list each puzzle of the input.
    Solve,
    /// List the input without solving it (`-q-`, `-gP`, `-gX`).
    List,
    /// Count the puzzles with no, several and one solution (`-gq`).
    CountVerdicts,
    /// Say that of each puzzle (`-gQ`).
    ListVerdicts,
    /// Print the least form of each puzzle's clues (`-gm`).
    ListSubgridForms,
    Pairs(Comparison),
    Catalogue(Catalogue),
    Generate(Generator),
}

impl Job {
    pub fn reads_input(&self) -> bool {
        match self {
            Job::Catalogue(_) => false,
            Job::Generate(generator) => !generator.starts_from_grids(),
            _ => true,
        }
    }

    /// The sequence of `-go`, if that is the job.
    pub fn sequence(&self) -> Option<&Sequence> {
        match self {
            Job::Generate(Generator { product: Product::Neighbours(steps), .. }) => Some(steps),
            _ => None,
        }
    }

    /// Whether its output is listings, which a table, an explanation or a picture can replace.
    pub fn lists_puzzles(&self) -> bool {
        match self {
            Job::Solve | Job::List | Job::Catalogue(Catalogue::Grids(_)) => true,
            Job::Generate(generator) => {
                !matches!(generator.product, Product::Grids) && !generator.classifies()
            }
            Job::CountVerdicts
            | Job::ListVerdicts
            | Job::ListSubgridForms
            | Job::Pairs(_)
            | Job::Catalogue(Catalogue::Bands(_)) => false,
        }
    }
}

/// Which puzzles of the input are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pairing {
    /// The first with the second, the third with the fourth.
    #[default]
    Disjoint,
    /// Each with the one before it.
    Last,
    /// Each with the first.
    First,
}

/// How pairs of puzzles are compared (`-p`, `-C`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    pub pairing: Pairing,
    /// Find the map between equivalent puzzles (`-p`), and not their distance (`-C`).
    pub finds_permutation: bool,
    pub similarity: bool,
    /// List every geometry that reaches the optimum.
    pub all: bool,
}

/// What is listed of the catalogue of solution grids (`-gb`, `-gB`).
pub enum Catalogue {
    Grids(Selection),
    Bands(BandTable),
}

#[derive(Clone)]
pub struct Selection {
    pub bands: RangeInclusive<u16>,
    /// Under `-m`, the only grids that are listed of each band.
    pub ends: Option<&'static [End]>,
}

pub struct BandTable {
    /// `44`: the lines begin with the gang.
    pub by_gang: bool,
    /// `a`: every band, and its gang.
    pub all: bool,
}
