//! The solution grids of a run: random ones or those of `-Y`, and the copies of `-j`.

use crate::generate::{least_solution, random_grid};
use crate::grid::{Grid, Puzzle};
use crate::input::{self, Kind};
use crate::plan::generator::Generator;
use crate::plan::{Plan, Shard};
use crate::run::batcher::Batcher;
use crate::support::flow::Flow;
use crate::support::rng::Rng;

/// What it takes to make one solution grid. The worker that needs the grid makes it.
pub struct GridSeed {
    /// The number of its random stream.
    pub stream: u64,
    /// 0 for the grid itself.
    copy: u64,
    /// A puzzle of `-Y` and its solution.
    given: Option<Box<(Puzzle, Grid)>>,
}

/// A solution grid and the clues that may be taken from it.
pub struct SourceGrid {
    pub clues: Puzzle,
    pub solution: Grid,
    /// What is left of its stream.
    pub rng: Rng,
}

/// Hands `take` a seed for each grid, without end unless there is a `-Y`.
pub fn each_grid_seed<I>(
    batcher: &mut Batcher<I>,
    generator: &Generator,
    mut take: impl FnMut(&mut Batcher<I>, GridSeed) -> Flow,
) -> Flow {
    let last_copy = match generator.grid_copies.map(|copies| copies.count) {
        Some(0) => u64::MAX,
        count => count.unwrap_or(0),
    };
    let mut next_stream = 0;
    let mut take_copies = |batcher: &mut Batcher<I>, given: Option<Box<(Puzzle, Grid)>>| {
        let stream = next_stream;
        next_stream += 1;
        (0..=last_copy)
            .try_for_each(|copy| take(batcher, GridSeed { stream, copy, given: given.clone() }))
    };
    let Some(path) = &batcher.plan.grids else {
        loop {
            take_copies(batcher, None)?;
        }
    };
    let options = input::Options { kind: Kind::Puzzles, ..batcher.plan.input.clone() };
    batcher.read_from(&[path.into()], &options, Shard::WHOLE, |batcher, entry| {
        let Some(solution) = least_solution(&entry.puzzle) else { return Ok(()) };
        take_copies(batcher, Some(Box::new((entry.puzzle, solution))))
    })
}

impl GridSeed {
    pub fn make_grid(self, plan: &Plan, generator: &Generator) -> SourceGrid {
        let mut rng = Rng::stream(plan.method.seed, self.stream);
        let (mut clues, mut solution) = match self.given.map(|given| *given) {
            Some((puzzle, solution)) if generator.keeps_blanks => (puzzle, solution),
            given => {
                let solution =
                    given.map_or_else(|| random_grid(&mut rng), |(_, solution)| solution);
                (solution.into(), solution)
            }
        };
        if let Some(copies) = generator.grid_copies.filter(|_| self.copy > 0) {
            rng = Rng::stream(rng.next_u64(), self.copy);
            if copies.count > 0 {
                let transform = copies.transform(&mut rng);
                (clues, solution) = (transform.apply_to_puzzle(&clues), transform.apply(&solution));
            }
        }
        SourceGrid { clues, solution, rng }
    }
}
