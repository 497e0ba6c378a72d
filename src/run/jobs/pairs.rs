//! `-p` and `-C`: how one puzzle of a pair maps to the other.

use std::sync::Arc;

use crate::canon::{self, Measure, Weights};
use crate::catalogue;
use crate::eval::OutputEvent;
use crate::facts::{Facts, Pair};
use crate::grid::{Grid, Puzzle, Transform};
use crate::input::Entry;
use crate::plan::{Comparison, Hook, Pairing, Plan, Shard};
use crate::rate::Reporter;
use crate::run::emitter::Emitter;
use crate::run::session::{Scheduling, Session, Worker};
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, Settings};
use crate::support::flow::Flow;

/// A puzzle of the input, and the earlier one that it completes a pair with.
pub struct Item {
    first: Option<Entry>,
    second: Entry,
}

pub(super) fn run(session: &Session, comparison: &Comparison) -> Flow {
    let (plan, pairing) = (session.plan, comparison.pairing);
    session.run(*comparison, Scheduling::default(), move |batcher| {
        let (mut waiting, mut pairs) = (None, 0);
        // Shards deal out pairs, so each reads every puzzle.
        batcher.read_from(&plan.operands, &plan.input, Shard::WHOLE, |batcher, second| {
            let first = waiting.take();
            waiting = match (pairing, &first) {
                (Pairing::Last, _) | (_, None) => Some(second.clone()),
                (Pairing::First, _) => first.clone(),
                (Pairing::Disjoint, _) => None,
            };
            let is_ours = plan.shard.holds(pairs);
            pairs += u64::from(first.is_some());
            if is_ours { batcher.push(Item { first, second }) } else { Ok(()) }
        })
    })
}

impl Worker for Comparison {
    type Item = Item;

    fn process(&self, Item { first, second }: Item, emitter: &mut Emitter) -> Flow {
        let mut facts = emitter.facts(second.puzzle, second.origin);
        emitter.hook(Hook::Before, &facts)?;
        let Some(first) = first else { return Ok(()) };
        if self.finds_permutation {
            list_permutation(first, &mut facts, emitter)?;
        } else {
            self.list_measure(&first.puzzle, &mut facts, emitter)?;
        }
        // Quirk: pairs with the first puzzle have no hook after them.
        if self.pairing == Pairing::First { Ok(()) } else { emitter.hook(Hook::After, &facts) }
    }
}

impl Comparison {
    fn list_measure(&self, first: &Puzzle, second: &mut Facts, emitter: &mut Emitter) -> Flow {
        let measure = if self.similarity { Measure::Similarity } else { Measure::Distance };
        let found = canon::compare(first.clues(), second.puzzle.clues(), measure, self.all);
        found.transforms().try_for_each(|transform| {
            second.position.pair =
                Some(Arc::new(Pair { first: first.clone(), transform, score: found.value }));
            emitter.list(second)
        })
    }
}

/// Why no permutation takes the first puzzle of a pair to the second.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Mismatch {
    #[error("the first has no solution")]
    FirstUnsolvable,
    #[error("the first has one solution and the second has none")]
    SecondUnsolvable,
    #[error("the first has one solution and the second has several")]
    SecondAmbiguous,
    #[error("only one is an exemplar")]
    Kinds,
    #[error("their {0} are not isomorphic")]
    Forms(&'static str),
}

fn list_permutation(first: Entry, second: &mut Facts, emitter: &mut Emitter) -> Flow {
    match common_form(&first, second, emitter.plan) {
        Ok([from_first, from_second]) => {
            let (transform, mut paired) = (from_first.then(&from_second.inverse()), second.clone());
            paired.position.pair =
                Some(Arc::new(Pair { first: first.puzzle, transform, score: 0 }));
            emitter.hook(Hook::Permutation, &paired)
        }
        Err(mismatch) => {
            let (first, second) = (first.origin.ordinal(), second.origin().ordinal());
            emitter.event(OutputEvent::Warning(format!("puzzles {first} and {second}: {mismatch}")))
        }
    }
}

/// The transformations of both puzzles to a form that they share.
fn common_form(first: &Entry, second: &mut Facts, plan: &Plan) -> Result<[Transform; 2], Mismatch> {
    let clues = [first.puzzle.clues(), second.puzzle.clues()];
    let transpose = plan.method.transpose;
    match (first.origin.is_exemplar(), second.origin().is_exemplar()) {
        (true, true) => return common_exemplar(clues, plan),
        (false, false) => {}
        _ => return Err(Mismatch::Kinds),
    }
    let first_solution = match brute::verdict(&first.puzzle) {
        Verdict::None => return Err(Mismatch::FirstUnsolvable),
        Verdict::One(solution) => solution,
        Verdict::Many(_) => {
            return agreed(
                "clues",
                clues.map(|clues| {
                    let transform = canon::subgrid_transform(clues, transpose);
                    (transform.apply(clues), transform)
                }),
            );
        }
    };
    let second_solution = match brute::verdict(&second.puzzle) {
        Verdict::None => return Err(Mismatch::SecondUnsolvable),
        Verdict::One(solution) => solution,
        Verdict::Many(_) => return Err(Mismatch::SecondAmbiguous),
    };
    // Quirk: the singles are filled in first. They show in the hooks, and help to choose among
    // the automorphisms of the solution.
    second.puzzle = with_singles(&second.puzzle, plan).into();
    let filled = [
        (with_singles(&first.puzzle, plan), first_solution),
        (*second.puzzle.clues(), second_solution),
    ];
    agreed(
        "solutions",
        filled.map(|(clues, solution)| {
            let (_, transform, least) = catalogue::canonical_puzzle(&clues, &solution, transpose);
            (least.grid, transform)
        }),
    )
}

/// Quirk: only the cells with the first mark, `/`, must agree.
fn common_exemplar(exemplars: [&Grid; 2], plan: &Plan) -> Result<[Transform; 2], Mismatch> {
    let weights = Weights::parse(&plan.context.exemplar_weights, &plan.context.exemplar_characters);
    agreed(
        "exemplars",
        exemplars.map(|exemplar| {
            let geometry = canon::least_exemplar(exemplar, &weights).geometry;
            (Grid(geometry.apply(exemplar).0.map(|code| u8::from(code == 1))), geometry)
        }),
    )
}

/// The ways to the two `forms`, if those are equal.
fn agreed(
    compared: &'static str,
    forms: [(Grid, Transform); 2],
) -> Result<[Transform; 2], Mismatch> {
    let [(first_form, first), (second_form, second)] = forms;
    if first_form == second_form { Ok([first, second]) } else { Err(Mismatch::Forms(compared)) }
}

/// The clues of a valid puzzle, and all that naked and hidden singles add.
fn with_singles(puzzle: &Puzzle, plan: &Plan) -> Grid {
    let filled = gsf::implied(puzzle, plan.method.order.singles(), &Settings::default());
    *filled.as_ref().unwrap_or(puzzle).clues()
}
