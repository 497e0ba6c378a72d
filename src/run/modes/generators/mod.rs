//! The jobs that make puzzles: from nothing, or from those of the input.

mod derived;
mod grids;
mod lister;
mod make;
mod offon;
mod supply;
mod template_search;
mod templates;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

pub use make::Quota;
pub use template_search::{Prefix, TemplateSearch};
pub use templates::Filling;

use crate::generate::offon::Sequence;
use crate::generate::{Recipe, Symmetries};
use crate::grid::Transform;
use crate::input::{Kind, Origin};
use crate::run::feed::Feed;
use crate::run::ordered::Flow;
use crate::run::plan::Plan;
use crate::run::session::Session;
use crate::support::rng::Rng;

pub struct Generator {
    pub product: Product,
    pub minimizing: Option<Minimizing>,
    pub symmetries: Symmetries,
    /// `-j`
    pub grid_copies: Option<Copies>,
    /// `-y`: the clues of a puzzle of `-Y` stand in for its solution grid.
    pub keeps_blanks: bool,
    /// `-v`
    pub verbose: bool,
}

pub enum Product {
    /// `-gg`
    Grids,
    FromGrids(Recipe),
    /// `--make`
    Graded(Quota),
    /// The input itself and the copies of `-J`, if there is no `-g`.
    Input(Option<Copies>),
    /// `-gD`
    Twins,
    /// `-gu`
    Superfluous,
    /// `-gt`
    Fills(Filling),
    /// `-go`
    Neighbours(Sequence),
}

/// `-m`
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
    fn transform(self, rng: &mut Rng) -> Transform {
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
    fn counts_results(&self) -> bool {
        let has_symmetry = self.symmetries != Symmetries::default();
        self.minimizing.as_ref().is_some_and(|minimizing| {
            minimizing.count < u64::MAX && (!minimizing.random || has_symmetry)
        })
    }
}

pub(super) fn run(session: &Session, generator: &'static Generator) -> Flow {
    match &generator.product {
        Product::Grids => grids::run(session, generator, None),
        Product::FromGrids(recipe) => grids::run(session, generator, Some(*recipe)),
        Product::Graded(quota) => make::run(session, generator, quota),
        Product::Input(_) | Product::Twins | Product::Superfluous => {
            derived::run(session, generator)
        }
        Product::Fills(filling) => templates::run(session, generator, filling),
        Product::Neighbours(sequence) => offon::run(session, generator, sequence),
    }
}

/// The number of an input puzzle's random stream, which is the same in whichever shard it falls.
fn stream_of(plan: &Plan, origin: &Origin) -> u64 {
    origin.ordinal().wrapping_sub(plan.input.first_ordinal)
}

/// Keeps the finds of a slow search from waiting in a batch that does not fill.
struct Pacer {
    flushed: Instant,
}

impl Pacer {
    const PERIOD: Duration = Duration::from_millis(10);

    fn new() -> Pacer {
        Pacer { flushed: Instant::now() }
    }

    fn flush_in_time<I>(&mut self, feed: &mut Feed<I>) -> Flow {
        if self.flushed.elapsed() < Pacer::PERIOD {
            return Ok(());
        }
        self.flushed = Instant::now();
        feed.flush()
    }
}
