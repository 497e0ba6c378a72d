//! The types of `-g` that start from solution grids.

use super::lister::Lister;
use super::supply::{GridSeed, SourceGrid, each_grid_seed};
use crate::facts::{Facts, Uniqueness};
use crate::generate::{Made, Recipe, Subsets};
use crate::input::Origin;
use crate::plan::generator::Generator;
use crate::plan::{Hook, Plan};
use crate::render::grid_line;
use crate::run::emitter::Emitter;
use crate::run::session::{Scheduling, Session, Worker};
use crate::solver::brute::{self, Verdict};
use crate::support::flow::Flow;
use crate::support::thread_budget::ThreadBudget;

struct FromGrids {
    generator: &'static Generator,
    /// Without one, the grids are printed as they are.
    recipe: Option<Recipe>,
    threads: ThreadBudget,
}

pub fn run(session: &Session, generator: &'static Generator, recipe: Option<Recipe>) -> Flow {
    let plan = session.plan;
    let worker = FromGrids { generator, recipe, threads: ThreadBudget::new(plan.threads) };
    let scheduling = Scheduling {
        limit: plan.limit,
        acts_on_filter: generator.counts_results(),
        in_order: false,
    };
    session.run(worker, scheduling, move |batcher| {
        let mut numbers = 0..;
        each_grid_seed(batcher, generator, |batcher, seed| match numbers.next() {
            Some(number) if plan.shard.holds(number) => batcher.push(seed),
            _ => Ok(()),
        })
    })
}

impl Worker for FromGrids {
    type Item = GridSeed;

    fn process(&self, seed: GridSeed, emitter: &mut Emitter) -> Flow {
        let (plan, generator) = (emitter.plan, self.generator);
        let streams_used = if self.draws(plan) { seed.stream + 1 } else { 0 };
        let SourceGrid { clues, solution, mut rng } = seed.make_grid(plan, generator);
        let mut grid = emitter.facts(clues, Origin::default());
        grid.position.streams_used = streams_used;
        emitter.hook(Hook::Grid, &grid)?;
        let Some(recipe) = self.recipe else {
            return emitter.write_as_listing(&grid_line(grid.puzzle.clues(), b'0'));
        };
        let mut subsets = Subsets::new(grid.puzzle.clone(), &solution);
        for &symmetry in generator.symmetries.for_grid(plan.method.seed, &mut rng) {
            let Some(Made { puzzle, is_valid }) = recipe.attempt(&mut subsets, symmetry, &mut rng)
            else {
                break;
            };
            let verdict = if is_valid { Verdict::One(solution) } else { brute::verdict(&puzzle) };
            let minimizing = generator.minimizing.as_ref();
            let lister =
                Lister { symmetry, ..Lister::new(minimizing, rng.next_u64(), &self.threads) };
            list_between_hooks(emitter, grid.showing(plan.expanded(puzzle)), verdict, lister)?;
        }
        Ok(())
    }
}

impl FromGrids {
    /// Whether it uses random numbers.
    fn draws(&self, plan: &Plan) -> bool {
        let Generator { minimizing, grid_copies, .. } = self.generator;
        plan.grids.is_none()
            || !matches!(self.recipe, None | Some(Recipe::Whole | Recipe::Formula { .. }))
            || grid_copies.is_some_and(|copies| copies.count > 0)
            || minimizing.as_ref().is_some_and(|minimizing| minimizing.random)
    }
}

fn list_between_hooks(
    emitter: &mut Emitter,
    mut facts: Facts,
    verdict: Verdict,
    mut lister: Lister,
) -> Flow {
    emitter.hook(Hook::Before, &facts)?;
    if emitter.plan.hook(Hook::After).is_some() {
        // The limit may end the run in the middle of this attempt.
        let mut solved = facts.clone();
        solved.set_verdict(&verdict, Uniqueness::Required);
        emitter.ensure_after_hook(&solved)?;
    }
    lister.offer(emitter, &mut facts, Some(verdict))?;
    emitter.hook(Hook::After, &facts)
}
