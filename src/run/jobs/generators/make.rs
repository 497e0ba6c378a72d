//! `--make`: so many new puzzles of each grade.
//!
//! Each puzzle has random streams of its own, and tries fresh grids until one gives what is asked
//! for. So any shard can make any of them, and a longer quota begins with a shorter one's puzzles.

use crate::eval::{OutputEvent, RunCounts};
use crate::facts::{Facts, GRADES};
use crate::generate::{Crew, Fill, Minimizer, random_grid};
use crate::grid::Cells;
use crate::input::Origin;
use crate::plan::Hook;
use crate::plan::generator::{Generator, Quota};
use crate::rate::{self, Reporter};
use crate::run::emitter::{Emitter, Filtering};
use crate::run::session::{Scheduling, Session, Worker};
use crate::solver::brute::Verdict;
use crate::support::flow::Flow;
use crate::support::rng::Rng;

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
    let scheduling = Scheduling { limit: plan.limit, acts_on_filter: true, in_order: false };
    session.run(Make { generator, quota, crew }, scheduling, move |batcher| {
        let slots = |&grade| (0..quota.count).map(move |number| Slot { grade, number });
        let numbered = (0..).zip(grades.iter().flat_map(slots));
        numbered.filter(|&(index, _)| plan.shard.holds(index)).try_for_each(|(index, slot)| {
            batcher.gauge.set(index, total);
            batcher.push(slot)
        })
    })
}

impl Worker for Make {
    type Item = Slot;

    fn process(&self, slot: Slot, emitter: &mut Emitter) -> Flow {
        let seed = emitter.plan.method.seed;
        let mut rng = Rng::stream(seed, slot.number);
        let own_seed =
            Rng::stream(rng.next_u64(), slot.grade.map_or(0, |grade| grade as u64 + 1)).next_u64();
        let attempt = |&number: &u64| self.attempt(slot, seed, &mut Rng::stream(own_seed, number));
        for (number, made) in (1..).zip(self.crew.map(0.., attempt)) {
            if let Some(fill) = made {
                let mut facts = emitter.facts(fill.clues, Origin::default());
                facts.position.streams_used = self.quota.count;
                if offer(emitter, facts, fill.verdict, slot.grade)?.passed() {
                    break;
                }
            }
            if number == PATIENCE {
                emitter.event(OutputEvent::WarningOnce(format!(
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
    emitter: &mut Emitter,
    mut facts: Facts,
    verdict: Option<Verdict>,
    grade: Option<usize>,
) -> Flow<Filtering> {
    rate::solve(emitter.plan, &mut facts, verdict.as_ref(), emitter)?;
    if !facts.is_solved() || grade.is_some_and(|grade| GRADES[grade] != facts.grade_name()) {
        // `%n` numbers the puzzles that are made, not those that are tried.
        let solved = u64::from(facts.solutions > 0).wrapping_neg();
        emitter.count(RunCounts { solved, ..RunCounts::default() });
        return Ok(Filtering::Rejected);
    }
    emitter.hook(Hook::Before, &facts)?;
    emitter.ensure_after_hook(&facts)?;
    let filtering = emitter.filter_and_list(&facts)?;
    emitter.hook(Hook::After, &facts).map(|()| filtering)
}
