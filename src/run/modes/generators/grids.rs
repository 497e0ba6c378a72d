//! The types of `-g` that start from solution grids.

use super::Generator;
use super::lister::Lister;
use super::supply::{Stock, Ticket, each_ticket};
use crate::facts::Facts;
use crate::generate::{Crew, Made, Recipe, Subsets};
use crate::input::Origin;
use crate::render::grid_line;
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::run::plan::{Hook, Plan};
use crate::run::session::{Mode, Session, Staging};
use crate::solver::brute::{self, Verdict};

struct FromGrids {
    generator: &'static Generator,
    /// Without one, the grids are printed as they are.
    recipe: Option<Recipe>,
    crew: Crew,
}

pub fn run(session: &Session, generator: &'static Generator, recipe: Option<Recipe>) -> Flow {
    let plan = session.plan;
    let mode = FromGrids { generator, recipe, crew: Crew::new(plan.threads) };
    let staging =
        Staging { limit: plan.limit, heeds_filter: generator.counts_results(), in_order: false };
    session.run(mode, staging, move |feed| {
        let mut tickets = 0..;
        each_ticket(feed, generator, |feed, ticket| match tickets.next() {
            Some(number) if plan.shard.holds(number) => feed.push(ticket),
            _ => Ok(()),
        })
    })
}

impl Mode for FromGrids {
    type Item = Ticket;

    fn process(&self, ticket: Ticket, desk: &mut Desk) -> Flow {
        let (plan, generator) = (desk.plan, self.generator);
        let drawn = if self.draws(plan) { ticket.stream + 1 } else { 0 };
        let Stock { clues, solution, mut rng } = ticket.redeem(plan, generator);
        let mut grid = desk.facts(clues, Origin::default());
        grid.drawn = drawn;
        desk.hook(Hook::Grid, &grid)?;
        let Some(recipe) = self.recipe else {
            return desk.write_as_listing(&grid_line(grid.puzzle.clues(), b'0'));
        };
        let mut stock = Subsets::new(grid.puzzle.clone(), &solution);
        for &symmetry in generator.symmetries.for_grid(plan.method.seed, &mut rng) {
            let Some(Made { puzzle, is_valid }) = recipe.attempt(&mut stock, symmetry, &mut rng)
            else {
                break;
            };
            let verdict = if is_valid { Verdict::One(solution) } else { brute::verdict(&puzzle) };
            let minimizing = generator.minimizing.as_ref();
            let lister = Lister { symmetry, ..Lister::new(minimizing, rng.next_u64(), &self.crew) };
            list_between_hooks(desk, grid.showing(puzzle), verdict, lister)?;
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
    desk: &mut Desk,
    mut facts: Facts,
    verdict: Verdict,
    mut lister: Lister,
) -> Flow {
    desk.hook(Hook::Before, &facts)?;
    if desk.plan.hook(Hook::After).is_some() {
        // The limit may end the run in the middle of this attempt.
        let mut solved = facts.clone();
        solved.set_verdict(&verdict, true);
        desk.owe_after(&solved)?;
    }
    lister.offer(desk, &mut facts, Some(verdict))?;
    desk.hook(Hook::After, &facts)
}
