//! `--make`: so many new puzzles of each grade.
//!
//! Each puzzle has random streams of its own, and tries fresh grids until one gives what is asked
//! for. So any shard can make any of them, and a longer quota begins with a shorter one's puzzles.

use std::ops::RangeInclusive;

use super::Generator;
use crate::eval::{Aside, Tally};
use crate::facts::{Facts, GRADES};
use crate::generate::{Crew, Fill, Minimizer, random_grid};
use crate::grid::Cells;
use crate::input::Origin;
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::run::passes;
use crate::run::plan::Hook;
use crate::run::session::{Mode, Session, Staging};
use crate::solver::brute::Verdict;
use crate::support::rng::Rng;

/// What `--make`, `--grade` and `--clues` ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quota {
    pub count: u64,
    /// Indexes of `GRADES`. With none, any grade will do.
    pub grades: Vec<usize>,
    pub clues: RangeInclusive<usize>,
}

/// The grids after which a search that has found nothing says so: some seconds' worth.
const PATIENCE: u64 = 50_000;

struct Make {
    generator: &'static Generator,
    quota: &'static Quota,
    crew: Crew,
}

/// One puzzle of the quota.
#[derive(Clone, Copy)]
struct Slot {
    grade: Option<usize>,
    number: u64,
}

pub fn run(session: &Session, generator: &'static Generator, quota: &'static Quota) -> Flow {
    let plan = session.plan;
    let mut grades: Vec<_> = quota.grades.iter().copied().map(Some).collect();
    grades.resize(grades.len().max(1), None);
    let total = quota.count.saturating_mul(grades.len() as u64);
    // Threads that get no puzzle of their own help with the others'.
    let crew =
        Crew::new(plan.threads / total.div_ceil(plan.shard.count).clamp(1, 1 << 16) as usize);
    let staging = Staging { limit: plan.limit, heeds_filter: true, in_order: false };
    session.run(Make { generator, quota, crew }, staging, move |feed| {
        let slots = |&grade| (0..quota.count).map(move |number| Slot { grade, number });
        let numbered = (0..).zip(grades.iter().flat_map(slots));
        numbered.filter(|&(index, _)| plan.shard.holds(index)).try_for_each(|(index, slot)| {
            feed.gauge.set(index, total);
            feed.push(slot)
        })
    })
}

impl Mode for Make {
    type Item = Slot;

    fn process(&self, slot: Slot, desk: &mut Desk) -> Flow {
        let seed = desk.plan.method.seed;
        let mut rng = Rng::stream(seed, slot.number);
        let own_seed =
            Rng::stream(rng.next_u64(), slot.grade.map_or(0, |grade| grade as u64 + 1)).next_u64();
        let attempt = |&number: &u64| self.attempt(slot, seed, &mut Rng::stream(own_seed, number));
        for (number, made) in (1..).zip(self.crew.map(0.., attempt)) {
            if let Some(fill) = made {
                let mut facts = desk.facts(fill.clues, Origin::default());
                facts.drawn = self.quota.count;
                if offer(desk, facts, fill.verdict, slot.grade)? {
                    break;
                }
            }
            if number == PATIENCE {
                desk.aside(Aside::WarningOnce(format!(
                    "--make: {PATIENCE} grids in a row gave no such puzzle; still trying, \
                     but there may be none, or -q or -e may rule it out"
                )))?;
            }
        }
        Ok(())
    }
}

impl Make {
    /// Clears the orbits of a fresh grid in random order, which spreads the clues evenly.
    fn attempt(&self, slot: Slot, seed: u64, rng: &mut Rng) -> Option<Fill> {
        let symmetries = self.generator.symmetries.for_grid(seed, rng);
        let symmetry = symmetries[(slot.number % symmetries.len() as u64) as usize];
        let (solution, clues) = (random_grid(rng), self.quota.clues.clone());
        let puzzle =
            Minimizer::new(solution.into(), &solution, symmetry, Cells::ALL, clues).trial(rng)?;
        Some(Fill::valid(*puzzle.clues(), solution))
    }
}

/// Lists the puzzle if it has the grade and passes the filter, and says whether it does.
fn offer(
    desk: &mut Desk,
    mut facts: Facts,
    verdict: Option<Verdict>,
    grade: Option<usize>,
) -> Flow<bool> {
    passes::solve(desk, &mut facts, verdict.as_ref())?;
    if !facts.is_solved() || grade.is_some_and(|grade| GRADES[grade] != facts.grade_name()) {
        // `%n` numbers the puzzles that are made, not those that are tried.
        let solved = u64::from(facts.solutions > 0).wrapping_neg();
        desk.count(Tally { solved, ..Tally::default() });
        return Ok(false);
    }
    desk.hook(Hook::Before, &facts)?;
    desk.owe_after(&facts)?;
    let passed = desk.list(&facts)?;
    desk.hook(Hook::After, &facts).map(|()| passed)
}
