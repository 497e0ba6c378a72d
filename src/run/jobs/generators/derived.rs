//! What follows from each input puzzle on its own: `-m`, `-J`, `-gD` and `-gu`.

use std::ops::ControlFlow;

use super::lister::{Lister, Offer, list_made, solve_base};
use super::stream_of;
use crate::facts::{CountOverride, Facts};
use crate::generate::{each_solution_ascending, made_superfluous};
use crate::grid::{Grid, Puzzle};
use crate::input::Entry;
use crate::lang::Count;
use crate::plan::Hook;
use crate::plan::generator::{Copies, Generator, Product};
use crate::rate::Reporter;
use crate::run::batcher::Batcher;
use crate::run::emitter::Emitter;
use crate::run::session::{Scheduling, Session, Worker};
use crate::solver::brute::{self, Verdict};
use crate::support::flow::Flow;
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

struct Derived {
    generator: &'static Generator,
    threads: ThreadBudget,
}

pub fn run(session: &Session, generator: &'static Generator) -> Flow {
    let acts_on_filter = generator.counts_results() || session.plan.limit.is_some();
    let worker = Derived { generator, threads: ThreadBudget::new(session.plan.threads) };
    session.run(worker, Scheduling { acts_on_filter, ..Scheduling::default() }, |batcher| {
        batcher.read(Batcher::push)
    })
}

impl Worker for Derived {
    type Item = Entry;

    fn process(&self, entry: Entry, emitter: &mut Emitter) -> Flow {
        let (plan, generator) = (emitter.plan, self.generator);
        let stream = stream_of(plan, &entry.origin);
        let mut rng = Rng::stream(plan.method.seed, stream);
        let mut lister = Lister {
            symmetry: generator.symmetries.for_input(),
            left: plan.limit.unwrap_or(u64::MAX),
            ..Lister::new(generator.minimizing.as_ref(), rng.next_u64(), &self.threads)
        };
        let mut facts = emitter.facts(entry.puzzle, entry.origin);
        let is_random = matches!(generator.product, Product::Input(Some(_)))
            || generator.minimizing.as_ref().is_some_and(|minimizing| minimizing.random);
        facts.position.streams_used = if is_random { stream.wrapping_add(1) } else { 0 };
        emitter.hook(Hook::Before, &facts)?;
        match generator.product {
            Product::Input(copies) => {
                list_copies(emitter, facts, copies.unwrap_or_default(), &mut lister, &mut rng)
            }
            Product::Twins => list_twins(emitter, &facts, &mut lister),
            _ => list_superfluous(emitter, &facts, generator.verbose),
        }
    }
}

/// `-h` lists an input before it is solved.
fn show_unsolved(emitter: &mut Emitter, facts: &Facts) -> Flow {
    if emitter.plan.hints == 1 { emitter.list(facts) } else { Ok(()) }
}

/// Quirk: with `-m` only the last copy is minimized and the others are not listed; without it,
/// `-n` does not limit them.
fn list_copies(
    emitter: &mut Emitter,
    mut facts: Facts,
    copies: Copies,
    lister: &mut Lister,
    rng: &mut Rng,
) -> Flow {
    show_unsolved(emitter, &facts)?;
    let original = facts.puzzle.clone();
    for copy in 0..=copies.count {
        if copy > 0 {
            // The count of solutions runs on through the copies, which all have as many.
            let solutions = CountOverride::Value(facts.solutions * (copy + 1));
            facts = facts.showing(copies.transform(rng).apply_to_puzzle(&original));
            emitter.hook(Hook::Before, &facts)?;
            facts.position.overrides = vec![(Count::Solutions, solutions)];
        }
        let is_solved = match lister.minimizing {
            Some(_) if copy < copies.count => solve_base(emitter, &mut facts, None)?.is_some(),
            _ => lister.offer(emitter, &mut facts, None)? == Offer::Solved,
        };
        if !is_solved {
            if !emitter.plan.method.settings.all {
                emitter.fail();
            }
            break;
        }
    }
    emitter.hook(Hook::After, &facts)
}

/// Lists the puzzles on the input's pattern whose solutions agree with its own in every blank.
fn list_twins(emitter: &mut Emitter, input: &Facts, lister: &mut Lister) -> Flow {
    let Verdict::One(solution) = brute::verdict(&input.puzzle) else { return Ok(()) };
    let pattern = input.puzzle.clues().pattern();
    let complement = input.showing(solution.restricted(!pattern).into());
    emitter.hook(Hook::After, &complement)?;
    let end = each_solution_ascending(&complement.puzzle, &mut |twin: &Grid| {
        let mut facts = input.showing(emitter.plan.expanded(with_clues_of(&input.puzzle, twin)));
        match show_unsolved(emitter, &facts).and_then(|()| lister.offer(emitter, &mut facts, None))
        {
            Ok(_) if lister.left > 0 => ControlFlow::Continue(()),
            flow => ControlFlow::Break(flow.map(drop)),
        }
    });
    end.break_value().unwrap_or(Ok(()))
}

/// `puzzle` with the digits of `solution` for its clues. Its pencilmarks stay.
fn with_clues_of(puzzle: &Puzzle, solution: &Grid) -> Puzzle {
    let mut own = puzzle.own_sets();
    for (cell, digit) in solution.restricted(puzzle.clues().pattern()).filled() {
        own[cell.index()] = digit.into();
    }
    Puzzle::from_own_sets(own)
}

fn list_superfluous(emitter: &mut Emitter, input: &Facts, verbose: bool) -> Flow {
    if let verdict @ Verdict::One(solution) = brute::verdict(&input.puzzle) {
        let mut counts = String::new();
        let grown = made_superfluous(&input.puzzle, &solution, |superfluous, clues| {
            counts += &format!("{superfluous}/{clues}\n");
        });
        if verbose {
            emitter.write(counts.as_bytes())?;
        }
        list_made(emitter, &mut input.showing(emitter.plan.expanded(grown)), Some(verdict))?;
    }
    emitter.hook(Hook::After, input)
}
