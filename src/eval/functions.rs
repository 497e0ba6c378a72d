//! The functions of the expression language. Each has a number, and some a text or a grid.

use super::arithmetic::whole;
use super::classes::class_number;
use super::{EvalError, Evaluated, Evaluator};
use crate::facts::{Mutation, Status};
use crate::grid::{Cell, Cells, Digits, Puzzle};
use crate::lang::{Call, Expr, Extreme, Mutable, Node, Required};
use crate::support::number::Number;

/// What a function puts in the puzzle's place in a grid directive.
pub(super) struct FunctionGrid {
    pub puzzle: Puzzle,
    /// What `%h` shows in place of candidates.
    pub numbers: Option<[u64; 81]>,
}

const DEFAULT_SAMPLES: u64 = 100;

impl Evaluator<'_> {
    pub(super) fn function(&mut self, call: &Call) -> Evaluated<Number> {
        let (facts, limit) = (self.facts, self.context.key_limit);
        Ok(Number::Integer(match call {
            Call::Exrate(samples) => {
                let samples = u64::try_from(self.value(samples)?.whole_part())
                    .ok()
                    .filter(|&samples| samples > 0);
                facts.exrate(samples.unwrap_or(DEFAULT_SAMPLES))
            }
            Call::Class(classification, limit) => self.class(*classification, limit.as_ref())?,
            Call::Tridagon => class_number(facts.tridagon()),
            Call::Determined => self.determined(),
            Call::Implicit => self.implicit(),
            Call::Line => self.line(),
            Call::Solutions(limit) => {
                let limit = limit.as_ref().map(|limit| self.value(limit)).transpose()?;
                let limit = limit.and_then(|limit| u64::try_from(limit.whole_part()).ok());
                facts.count_solutions(limit.filter(|&limit| limit > 0)) as i64
            }
            Call::Solves(answer) => self.solves(answer)?.into(),
            Call::Extreme(kind, slot, value) => return self.extreme(*kind, slot.as_ref(), value),
            Call::Explainer(rating) => return Ok(self.explainer_value(*rating)),
            Call::Level => self.level_number(),
            Call::Hardest(techniques) => self.is_hardest(techniques).into(),
            Call::Mutable(figure) => self.mutable(*figure),
            Call::Required(figure) => self.required(*figure),
            Call::Superfluous { positions } => self.superfluous(*positions),
            Call::Symmetrize => {
                facts.best_symmetry().map_or(1, |(symmetry, _)| symmetry.order() as i64)
            }
            Call::Uniq(None) => {
                let canonical =
                    if facts.status == Status::Valid { facts.canonical() } else { None };
                let form = canonical.map_or_else(|| facts.subgrid_form(), |canonical| &canonical.0);
                self.state.is_new_class(form, limit)?.into()
            }
            Call::Uniq(Some(format)) => {
                let key = self.text_of(format, Status::Valid)?;
                self.state.is_new_key(key, limit)?.into()
            }
        }))
    }

    fn supply_grid(&mut self, puzzle: Puzzle, numbers: Option<[u64; 81]>) {
        self.function_grid = Some(Box::new(FunctionGrid { puzzle, numbers }));
    }

    /// A grid with these sets in these cells, and nothing at all in the others.
    fn supply_sets(&mut self, cells: impl Iterator<Item = (Cell, Digits)>) {
        let mut own = [Digits::NONE; 81];
        cells.for_each(|(cell, set)| own[cell.index()] = set);
        self.supply_grid(Puzzle::from_own_sets(own), None);
    }

    fn supply_text(&mut self, items: Vec<Vec<u8>>) {
        if !items.is_empty() {
            self.function_text = Some(items.join(&b' '));
        }
    }

    fn supply_positions(&mut self, cells: Cells) {
        let position = |cell| {
            let mut text = Vec::new();
            self.context.notation.position(cell, &mut text);
            text
        };
        self.supply_text(cells.iter().map(position).collect());
    }

    /// The `counts`, descending.
    fn supply_signature(&mut self, mut counts: Vec<u64>) {
        counts.sort_unstable_by(|a, b| b.cmp(a));
        self.supply_text(counts.iter().map(|count| count.to_string().into_bytes()).collect());
    }

    fn extreme(&mut self, kind: Extreme, slot: Option<&Expr>, value: &Expr) -> Evaluated<Number> {
        let reports = self.totals.is_some();
        let slot = match (slot, &value.root) {
            (Some(slot), _) => whole(self.value(slot)?)?,
            (None, Node::Sum(digit @ 0..=9, terms)) if reports && terms.is_empty() => *digit,
            (None, _) => 0,
        };
        let slot =
            usize::try_from(slot).ok().filter(|&slot| slot < 10).ok_or(EvalError::Slot(slot))?;
        if reports {
            return Ok(self.state.record(kind, slot));
        }
        let value = self.value(value)?;
        Ok(i64::from(self.state.beats_record(kind, slot, value)).into())
    }

    fn determined(&mut self) -> i64 {
        let (puzzle, mut own) = (&self.facts.puzzle, self.facts.puzzle.own_sets());
        let agreed = self.facts.determined().unwrap_or(puzzle.clues());
        agreed.filled().for_each(|(cell, digit)| own[cell.index()] = digit.into());
        self.supply_grid(Puzzle::from_own_sets(own), None);
        (agreed.count() - puzzle.clues().count()) as i64
    }

    fn implicit(&mut self) -> i64 {
        let puzzle = &self.facts.puzzle;
        let filled = self.facts.implied().unwrap_or(puzzle).without(puzzle.clues().pattern());
        let count = filled.clues().count();
        self.supply_grid(filled, None);
        count as i64
    }

    fn superfluous(&mut self, positions: bool) -> i64 {
        let cells = self.facts.superfluous();
        let clues = self.facts.puzzle.clues().restricted(cells);
        self.supply_sets(clues.filled().map(|(cell, digit)| (cell, digit.into())));
        if positions {
            self.supply_positions(cells);
        }
        cells.len() as i64
    }

    fn required(&mut self, figure: Required) -> i64 {
        let (puzzle, counts) = (&self.facts.puzzle, self.facts.solutions_without());
        let by_clue = puzzle.clues().pattern().iter().zip(counts.iter().copied());
        let mut numbers = [0; 81];
        by_clue.clone().for_each(|(cell, count)| numbers[cell.index()] = count);
        self.supply_grid(puzzle.clone(), Some(numbers));
        let first_extreme = |kind| {
            by_clue.min_by_key(
                |&(_, count)| if kind == Extreme::Max { u64::MAX - count } else { count },
            )
        };
        match figure {
            Required::Total => counts.iter().sum::<u64>() as i64,
            Required::Extreme(kind) => first_extreme(kind).map_or(0, |(_, count)| count as i64),
            Required::Position(kind) => first_extreme(kind).map_or(0, |(cell, _)| {
                self.supply_positions(cell.into());
                cell.index() as i64
            }),
            Required::Count | Required::Signature => {
                if figure == Required::Signature {
                    self.supply_signature(counts.to_vec());
                }
                counts.iter().filter(|&&count| count > 1).count() as i64
            }
        }
    }

    fn mutable(&mut self, figure: Mutable) -> i64 {
        let (own, mutations) = (self.facts.puzzle.own_sets(), self.facts.mutations());
        self.supply_sets(
            mutations.iter().map(|clue| (clue.cell, clue.others | own[clue.cell.index()])),
        );
        let counts = |classes: bool| {
            let count = move |clue: &Mutation| {
                if classes { clue.new_classes } else { clue.others.len() + 1 }
            };
            mutations.iter().map(count).filter(|&count| count > 0)
        };
        (match figure {
            Mutable::Count => mutations.len(),
            Mutable::Positions => {
                self.supply_positions(mutations.iter().map(|clue| clue.cell).collect());
                mutations.len()
            }
            Mutable::Max { classes } => counts(classes).max().unwrap_or(0),
            Mutable::Total { classes } => counts(classes).sum(),
            Mutable::Signature { classes } => {
                self.supply_signature(counts(classes).map(|count| count as u64).collect());
                if classes { counts(classes).count() } else { counts(classes).sum() }
            }
        }) as i64
    }
}
