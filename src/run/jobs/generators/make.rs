//! `--make`: so many new puzzles of each level or grade.
//!
//! Each puzzle has random streams of its own, and tries fresh grids until one gives what is asked
//! for. So any shard can make any of them, and a longer quota begins with a shorter one's puzzles.

use crate::eval::{OutputEvent, RunCounts};
use crate::facts::{Facts, GRADES};
use crate::generate::{Fill, Minimizer, add_clues, random_grid};
use crate::grid::{Cells, Grid};
use crate::input::Origin;
use crate::plan::Hook;
use crate::plan::generator::{Generator, Hardness, Quota};
use crate::rate::{self, Known, Reporter};
use crate::run::emitter::{Emitter, Filtering};
use crate::run::session::{Scheduling, Session, Worker};
use crate::solver::brute::Verdict;
use crate::solver::explainer::Rater;
use crate::solver::step::Level;
use crate::support::flow::Flow;
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

/// The grids after which a search that has found nothing says so: some seconds' worth.
const PATIENCE: u64 = 50_000;

struct Make {
    generator: &'static Generator,
    quota: &'static Quota,
    threads: ThreadBudget,
}

/// One puzzle of the quota.
#[derive(Clone, Copy)]
struct Slot {
    hardness: Hardness,
    number: u64,
}

pub fn run(session: &Session, generator: &'static Generator, quota: &'static Quota) -> Flow {
    let plan = session.plan;
    let total = quota.count.saturating_mul(quota.kinds.len() as u64);
    // Threads that get no puzzle of their own help with the others'.
    let threads = ThreadBudget::new(
        plan.threads / total.div_ceil(plan.shard.count).clamp(1, 1 << 16) as usize,
    );
    let scheduling = Scheduling { limit: plan.limit, acts_on_filter: true, in_order: false };
    session.run(Make { generator, quota, threads }, scheduling, move |batcher| {
        let slots = |&hardness| (0..quota.count).map(move |number| Slot { hardness, number });
        let numbered = (0..).zip(quota.kinds.iter().flat_map(slots));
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
        let own_seed = Rng::stream(rng.next_u64(), stream_of(slot.hardness)).next_u64();
        let attempt = |&number: &u64| self.attempt(slot, seed, &mut Rng::stream(own_seed, number));
        for (number, made) in (1..).zip(self.threads.map(0.., attempt)) {
            if let Some(fill) = made {
                let mut facts = emitter.facts(fill.clues, Origin::default());
                facts.position.streams_used = self.quota.count;
                if offer(emitter, facts, fill.verdict, slot.hardness)?.passed() {
                    break;
                }
            }
            emitter.within_limit()?;
            if number == PATIENCE {
                emitter.event(OutputEvent::WarningOnce(warning(self.quota)))?;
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
        let (solution, Quota { clues, adds_clues, .. }) = (random_grid(rng), self.quota);
        let window = if *adds_clues { 0..=*clues.end() } else { clues.clone() };
        let minimal =
            Minimizer::new(solution.into(), &solution, symmetry, Cells::ALL, window).trial(rng)?;
        let is_wanted = |clues: &Grid| match slot.hardness {
            Hardness::Level(level) => has_level(clues, &solution, level),
            Hardness::Any | Hardness::Grade(_) => true,
        };
        let pattern = is_wanted(minimal.clues()).then(|| minimal.clues().pattern())?;
        let puzzle = add_clues(pattern, (&solution, symmetry), clues.clone(), rng, is_wanted)?;
        Some(Fill::valid(puzzle, solution))
    }
}

/// Each kind of puzzle has a random stream of its own. The numbers are part of what a seed gives.
fn stream_of(hardness: Hardness) -> u64 {
    match hardness {
        Hardness::Any => 0,
        Hardness::Grade(grade) => 1 + grade as u64,
        Hardness::Level(level) => 100 + level as u64,
    }
}

fn has_level(clues: &Grid, solution: &Grid, level: Level) -> bool {
    let rating = Rater::new(&(*clues).into(), solution).er_up_to(*level.ratings().end());
    rating.and_then(Level::of) == Some(level)
}

/// What a search that runs out of patience says.
fn warning(&Quota { ref clues, adds_clues, .. }: &Quota) -> String {
    /// Most minimal puzzles have no more clues than this, with or without symmetry.
    const USUAL_CLUES: usize = 28;
    let cause = match *clues.start() {
        fewest if fewest > USUAL_CLUES && !adds_clues => format!(
            "its puzzles are minimal, and seldom have {fewest} clues; \
             --min-clues={fewest} adds clues back"
        ),
        _ => "there may be none, or -q or -e may rule it out".into(),
    };
    format!("--make: {PATIENCE} grids in a row gave no such puzzle; still trying, but {cause}")
}

/// Lists the puzzle if it has the grade and passes the filter, and says whether it does.
fn offer(
    emitter: &mut Emitter,
    mut facts: Facts,
    verdict: Option<Verdict>,
    hardness: Hardness,
) -> Flow<Filtering> {
    if emitter.is_known(&facts.puzzle)? {
        return Ok(Filtering::Rejected);
    }
    rate::solve(emitter.plan, &mut facts, verdict.as_ref().map(Known::Verdict), emitter)?;
    let has_other_grade =
        || matches!(hardness, Hardness::Grade(grade) if GRADES[grade] != facts.grade_name());
    if !facts.is_solved() || has_other_grade() {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vain_search_for_many_clues_says_that_its_puzzles_are_minimal() {
        let quota = |clues, adds_clues| Quota { count: 1, kinds: Vec::new(), clues, adds_clues };
        assert!(warning(&quota(32..=36, false)).ends_with("--min-clues=32 adds clues back"));
        assert!(warning(&quota(32..=36, true)).ends_with("may rule it out"));
        assert!(warning(&quota(17..=18, false)).ends_with("may rule it out"));
    }
}
