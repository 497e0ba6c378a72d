//! The jobs that make puzzles: from nothing, or from those of the input.

mod derived;
mod finds;
mod grids;
mod lister;
mod make;
mod offon;
mod supply;
mod template_search;
mod templates;

use std::time::{Duration, Instant};

use crate::input::Origin;
use crate::plan::Plan;
use crate::plan::generator::{Generator, Product};
use crate::run::batcher::Batcher;
use crate::run::session::Session;
use crate::support::flow::Flow;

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
struct FlushTimer {
    flushed: Instant,
}

impl FlushTimer {
    const PERIOD: Duration = Duration::from_millis(10);

    fn new() -> FlushTimer {
        FlushTimer { flushed: Instant::now() }
    }

    fn flush_in_time<I>(&mut self, batcher: &mut Batcher<I>) -> Flow {
        if self.flushed.elapsed() < FlushTimer::PERIOD {
            return Ok(());
        }
        self.flushed = Instant::now();
        batcher.flush()
    }
}
