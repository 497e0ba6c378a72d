//! What follows from each input puzzle on its own: `-m`, `-J`, `-gD` and `-gu`.

use std::ops::ControlFlow;

use super::lister::{Lister, list_made, solve_base};
use super::{Copies, Generator, Product, stream_of};
use crate::facts::{Facts, Stamp};
use crate::generate::{Crew, each_solution_ascending, made_superfluous};
use crate::grid::{Grid, Puzzle};
use crate::input::Entry;
use crate::run::desk::Desk;
use crate::run::feed::Feed;
use crate::run::ordered::Flow;
use crate::run::plan::Hook;
use crate::run::session::{Mode, Session, Staging};
use crate::solver::brute::{self, Verdict};
use crate::support::rng::Rng;

struct Derived {
    generator: &'static Generator,
    crew: Crew,
}

pub fn run(session: &Session, generator: &'static Generator) -> Flow {
    let heeds_filter = generator.counts_results() || session.plan.limit.is_some();
    let mode = Derived { generator, crew: Crew::new(session.plan.threads) };
    session.run(mode, Staging { heeds_filter, ..Staging::default() }, |feed| feed.read(Feed::push))
}

impl Mode for Derived {
    type Item = Entry;

    fn process(&self, entry: Entry, desk: &mut Desk) -> Flow {
        let (plan, generator) = (desk.plan, self.generator);
        let stream = stream_of(plan, &entry.origin);
        let mut rng = Rng::stream(plan.method.seed, stream);
        let mut lister = Lister {
            symmetry: generator.symmetries.for_input(),
            left: plan.limit.unwrap_or(u64::MAX),
            ..Lister::new(generator.minimizing.as_ref(), rng.next_u64(), &self.crew)
        };
        let mut facts = desk.facts(entry.puzzle, entry.origin);
        let is_random = matches!(generator.product, Product::Input(Some(_)))
            || generator.minimizing.as_ref().is_some_and(|minimizing| minimizing.random);
        facts.drawn = if is_random { stream.wrapping_add(1) } else { 0 };
        desk.hook(Hook::Before, &facts)?;
        match generator.product {
            Product::Input(copies) => {
                list_copies(desk, facts, copies.unwrap_or_default(), &mut lister, &mut rng)
            }
            Product::Twins => list_twins(desk, &facts, &mut lister),
            _ => list_superfluous(desk, &facts, generator.verbose),
        }
    }
}

/// `-h` lists an input before it is solved.
fn show_unsolved(desk: &mut Desk, facts: &Facts) -> Flow {
    if desk.plan.hints == 1 { desk.show(facts) } else { Ok(()) }
}

/// Quirk: with `-m` only the last copy is minimized and the others are not listed; without it,
/// `-n` does not limit them.
fn list_copies(
    desk: &mut Desk,
    mut facts: Facts,
    copies: Copies,
    lister: &mut Lister,
    rng: &mut Rng,
) -> Flow {
    show_unsolved(desk, &facts)?;
    let original = facts.puzzle.clone();
    for copy in 0..=copies.count {
        if copy > 0 {
            // The count of solutions runs on through the copies, which all have as many.
            let solutions = Stamp::Value((facts.solutions * (copy + 1)) as i64);
            facts = facts.showing(copies.transform(rng).apply_to_puzzle(&original));
            desk.hook(Hook::Before, &facts)?;
            facts.stamps = vec![(b'm', solutions)];
        }
        let is_solved = match lister.minimizing {
            Some(_) if copy < copies.count => solve_base(desk, &mut facts, None)?.is_some(),
            _ => lister.offer(desk, &mut facts, None)?,
        };
        if !is_solved {
            if !desk.plan.method.settings.all {
                desk.fail();
            }
            break;
        }
    }
    desk.hook(Hook::After, &facts)
}

/// Lists the puzzles on the input's pattern whose solutions agree with its own in every blank.
fn list_twins(desk: &mut Desk, input: &Facts, lister: &mut Lister) -> Flow {
    let Verdict::One(solution) = brute::verdict(&input.puzzle) else { return Ok(()) };
    let pattern = input.puzzle.clues().pattern();
    let complement = input.showing(solution.restricted(!pattern).into());
    desk.hook(Hook::After, &complement)?;
    let end = each_solution_ascending(&complement.puzzle, &mut |twin: &Grid| {
        let mut facts = input.showing(with_clues_of(&input.puzzle, twin));
        match show_unsolved(desk, &facts).and_then(|()| lister.offer(desk, &mut facts, None)) {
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

fn list_superfluous(desk: &mut Desk, input: &Facts, verbose: bool) -> Flow {
    if let verdict @ Verdict::One(solution) = brute::verdict(&input.puzzle) {
        let mut counts = String::new();
        let grown = made_superfluous(&input.puzzle, &solution, |superfluous, clues| {
            counts += &format!("{superfluous}/{clues}\n");
        });
        if verbose {
            desk.write(counts.as_bytes())?;
        }
        list_made(desk, &mut input.showing(grown), Some(verdict))?;
    }
    desk.hook(Hook::After, input)
}
