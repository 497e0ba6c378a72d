//! The solution grids of a run: random ones or those of `-Y`, and the copies of `-j`.

use super::Generator;
use crate::generate::{least_solution, random_grid};
use crate::grid::{Grid, Puzzle};
use crate::input::{self, Kind};
use crate::run::feed::Feed;
use crate::run::ordered::Flow;
use crate::run::plan::{Plan, Shard};
use crate::support::rng::Rng;

/// Stands for a grid, which is made where it is needed.
pub struct Ticket {
    /// The number of its random stream.
    pub stream: u64,
    /// 0 for the grid itself.
    copy: u64,
    /// A puzzle of `-Y` and its solution.
    given: Option<Box<(Puzzle, Grid)>>,
}

/// A solution grid and the clues that may be taken from it.
pub struct Stock {
    pub clues: Puzzle,
    pub solution: Grid,
    /// What is left of its stream.
    pub rng: Rng,
}

/// Hands `take` a ticket for each grid, without end unless there is a `-Y`.
pub fn each_ticket<I>(
    feed: &mut Feed<I>,
    generator: &Generator,
    mut take: impl FnMut(&mut Feed<I>, Ticket) -> Flow,
) -> Flow {
    let last_copy = match generator.grid_copies.map(|copies| copies.count) {
        Some(0) => u64::MAX,
        count => count.unwrap_or(0),
    };
    let mut next_stream = 0;
    let mut take_copies = |feed: &mut Feed<I>, given: Option<Box<(Puzzle, Grid)>>| {
        let stream = next_stream;
        next_stream += 1;
        (0..=last_copy)
            .try_for_each(|copy| take(feed, Ticket { stream, copy, given: given.clone() }))
    };
    let Some(path) = &feed.plan.grids else {
        loop {
            take_copies(feed, None)?;
        }
    };
    let options = input::Options { kind: Kind::Puzzles, ..feed.plan.input.clone() };
    feed.read_from(&[path.into()], &options, Shard::WHOLE, |feed, entry| {
        let Some(solution) = least_solution(&entry.puzzle) else { return Ok(()) };
        take_copies(feed, Some(Box::new((entry.puzzle, solution))))
    })
}

impl Ticket {
    pub fn redeem(self, plan: &Plan, generator: &Generator) -> Stock {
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
        Stock { clues, solution, rng }
    }
}
