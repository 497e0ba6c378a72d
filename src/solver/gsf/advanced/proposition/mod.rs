//! P, propositions: place a candidate, or two, and see whether an inner order ends in a
//! contradiction. Such a trial is a *run*, and its length is its number of iterations.

mod bulk;
mod pass;
mod plain;

use self::bulk::BulkRunner;
pub use self::pass::Summary;
use self::pass::{Move, Pass, Rules};
use self::plain::PlainRunner;
use super::Note;
use super::candidates::Node;
use super::tuples::Tuples;
use crate::lang::Counter;
use crate::solver::gsf::order::Entry;
use crate::solver::gsf::solver::Solver;
use crate::solver::gsf::{Optimal, Settings};

/// No run is this long.
const UNLIMITED: u16 = u16::MAX;

/// The limit of nested runs where P has none, and the highest that `-O` tries.
const USUAL_LIMIT: u16 = 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    False,
    True,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub verdict: Verdict,
    pub length: u16,
}

/// Makes the runs of the passes of one application, and counts their work.
trait Runner {
    /// Starts a pass, and takes back what the earlier ones have counted.
    fn begin_pass(&mut self, limit: u16);

    /// Most of `nodes` will be run alone.
    fn expect_singles(&mut self, _nodes: &[Node]) {}

    /// Most of `firsts` will be run with most of `seconds`.
    fn expect_pairs(&mut self, _firsts: &[Node], _seconds: &[Node]) {}

    fn announce_test(&mut self, _first: Node) {}

    fn run(&mut self, first: Node, second: Option<Node>) -> Run;

    /// Brings the counters up to date.
    fn end_pass(&mut self) {}
}

/// The limits under which a pass is tried.
#[derive(Clone, Copy)]
struct RunLimits {
    /// That of the first pass.
    first: u16,
    /// The bounds of the search for the least one that gives a move.
    lowest: u16,
    highest: u16,
}

impl RunLimits {
    fn new(written: u16, optimal: bool) -> RunLimits {
        match written {
            0 if optimal => RunLimits { first: UNLIMITED, lowest: 2, highest: USUAL_LIMIT },
            0 => RunLimits { first: UNLIMITED, lowest: USUAL_LIMIT, highest: USUAL_LIMIT },
            _ => RunLimits { first: written, lowest: 2, highest: written.max(2) },
        }
    }
}

pub fn apply<'a, const TRACED: bool>(solver: &mut Solver<'a, TRACED>, entry: &'a Entry) {
    let Some(inner) = entry.inner_order() else { return };
    // Quirk: P defers its moves by changing options that other entries share.
    solver.defer_scope(entry, true);
    let (settings, candidates) = (solver.settings, solver.candidates());
    let tuples = Tuples::new(&candidates).with_forced_cells();
    let rules = Rules {
        candidates: &candidates,
        tuples: &tuples,
        degree: degree_limit(entry, settings).min(tuples.highest_degree()),
        // Placing one solution of several would hide the others from `-a`.
        takes_solutions: !settings.eliminations_only && (!settings.all || solver.is_unique()),
        remembers: !settings.tests(Settings::NO_MEMORY),
        skips_earlier_tuples: settings.tests(Settings::SKIP_EARLIER),
    };
    let limits = RunLimits::new(entry.size.into(), solver.optimal() != Optimal::Off);
    let nests = entry.nesting >= 2;

    let traces_runs = solver.verbosity() >= 3 || (TRACED && settings.debug > 0);
    let order = bulk::lane_order(inner, settings).filter(|_| !traces_runs);
    let mut plain = PlainRunner::new(solver, &candidates, inner);
    let pass = match order {
        Some(order) => last_pass(&rules, &mut BulkRunner::new(plain, order), limits, nests),
        None => last_pass(&rules, &mut plain, limits, nests),
    };

    count(solver, pass.summary);
    solver.renumber_step();
    for proven in pass.moves {
        let (Move::Place(node) | Move::Remove(node)) = proven;
        let candidate = candidates.get(node);
        match proven {
            Move::Place(_) => solver.keep(candidate.cell, candidate.digit.into()),
            Move::Remove(_) => solver.remove(candidate.cell, candidate.digit.into()),
        }
        solver.end_instance();
    }
}

fn degree_limit(entry: &Entry, settings: &Settings) -> usize {
    [entry.degree, settings.degree_limit]
        .into_iter()
        .find(|&limit| limit != 0)
        .map_or(9, usize::from)
}

/// Makes the passes of one application. Only the last one counts.
fn last_pass<R: Runner>(rules: &Rules<'_>, runner: &mut R, limits: RunLimits, nests: bool) -> Pass {
    let mut make = |kind: fn(&Rules<'_>, &mut R) -> Pass, limit| {
        runner.begin_pass(limit);
        let pass = kind(rules, runner);
        runner.end_pass();
        pass
    };
    let mut pass = make(Pass::single, limits.first);
    if pass.moves.is_empty() {
        for limit in (limits.lowest..=limits.highest).filter(|_| nests) {
            pass = make(Pass::nested, limit);
            if !pass.moves.is_empty() || pass.summary.girth < limit {
                break;
            }
        }
    } else if limits.lowest < pass.summary.girth && pass.summary.girth < limits.highest {
        for limit in limits.lowest..=limits.highest {
            pass = make(Pass::single, limit);
            if !pass.moves.is_empty() {
                break;
            }
        }
    }
    pass
}

fn count<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, summary: Summary) {
    let counters = &mut solver.counters;
    counters.bump(Counter::PROPOSITIONS, summary.propositions);
    counters.bump(Counter::LUCK, summary.solutions);
    counters.bump(Counter::CONTRADICTIONS, summary.contradictions);
    counters.bump(Counter::ITERATIONS, summary.iterations);
    counters.raise(Counter::GIRTH, summary.girth.into());
    counters.raise(Counter::DEGREE, summary.degree);
    counters.raise(Counter::NESTED, summary.nesting);
    counters.bump(Counter::WORK, summary.work());
    let (total_work, prefixed) = (counters.get(Counter::WORK), solver.verbosity() >= 2);
    if prefixed || solver.settings.tests(Settings::PROPOSITION_SUMMARIES) {
        solver.note(Note::Pass { summary, total_work, prefixed });
    }
}
