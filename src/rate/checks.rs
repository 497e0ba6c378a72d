//! `-Z`, which retries a puzzle that `-q` does not solve, and `-Q`, which tests one that it does.

use super::{Rater, Reporter, settings_for};
use crate::facts::{self, Facts};
use crate::lang::Counter;
use crate::plan::{Check, Operand};
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{Carry, Optimal, Order, Outcome, Settings, Start, Status};
use crate::support::flow::Flow;

impl<R: Reporter> Rater<'_, R> {
    /// Applies `-Z` to a puzzle that is not solved.
    pub(super) fn retry(&mut self, check: &Check, facts: &mut Facts) -> Flow {
        let Some(first) = facts.outcome().cloned() else { return Ok(()) };
        let settings = settings_for(&self.plan.method.settings, facts);
        let mut so_far = Operands::after(first.clone());
        let (mut solutions, mut has_several) = (0, false);
        let holds = check.formula.holds(false, &mut |number, follows| {
            let Operand { order, .. } = &check.operands[number];
            if !follows {
                so_far.start_afresh();
                self.announce(order)?;
            }
            // Quirk: an operand that guesses starts one level down, and only its solutions count.
            let carry = so_far.carry(1 + u32::from(order.guesses()));
            let outcome = self.search(facts, order, &settings, Start::Operand(&carry))?;
            if order.guesses() {
                self.count_solved(&outcome, &settings);
                solutions += outcome.solutions;
            }
            has_several |=
                outcome.status == Status::Multiple && outcome.counters.get(Counter::LUCK) > 0;
            so_far.take(self.reporter, facts, &check.operands[number], outcome)
        })?;

        let label = so_far.label();
        let Operands { last: mut outcome, solved, .. } = so_far;
        match solved {
            Some(solved) if holds => outcome = with_log_of(solved, outcome),
            None if holds => {
                let solution = match brute::verdict(&facts.puzzle) {
                    Verdict::One(solution) => Some(solution),
                    Verdict::None | Verdict::Many(_) => None,
                };
                outcome = first;
                (outcome.status, outcome.solution) = (Status::Solved, solution);
            }
            _ if has_several => (outcome.status, solutions) = (Status::Multiple, 2),
            _ => (outcome.status, outcome.solution) = (first.status, None),
        }
        outcome.solutions = solutions;
        self.take_outcome(facts, outcome);
        facts.label = label;
        Ok(())
    }

    /// Applies `-Q` to a puzzle that is solved.
    pub(super) fn require(&mut self, check: &Check, facts: &mut Facts) -> Flow {
        let Some(mut first) = facts.outcome().cloned() else { return Ok(()) };
        let settings = settings_for(&self.plan.method.settings, facts).into_owned();
        let settings = Settings {
            breadth_first: true,
            unique: false,
            all: false,
            optimal: Optimal::Off,
            verbosity: 0,
            debug: 0,
            test_bits: settings.test_bits & !Settings::PROPOSITION_SUMMARIES,
            keep_log: false,
            listed_steps: None,
            ..settings
        };
        let (mut so_far, union) = (Operands::after(first.clone()), self.union.take());
        so_far.start_afresh();
        let holds = check.formula.holds(false, &mut |number, _| {
            let Operand { order, .. } = &check.operands[number];
            // Quirk: an operand that guesses clears the group figures; any other is a level down.
            if order.guesses() {
                first.figures = Default::default();
            }
            let carry = so_far.carry(2 - u32::from(order.guesses()));
            let outcome = self.search(facts, order, &settings, Start::Operand(&carry))?;
            so_far.take(self.reporter, facts, &check.operands[number], outcome)
        })?;

        if let Some(solved) = so_far.solved.filter(|_| holds) {
            first = with_log_of(solved, first);
        }
        facts.set_outcome(first);
        self.union = union;
        if !holds {
            facts.status = facts::Status::Stuck;
        }
        Ok(())
    }

    /// Heads the trace of an operand that has a label.
    fn announce(&mut self, order: &Order) -> Flow {
        let settings = &self.plan.method.settings;
        match order.label() {
            Some(label)
                if settings.verbosity > 0 || settings.tests(Settings::PROPOSITION_SUMMARIES) =>
            {
                self.reporter.write(format!("---- subexpression {label} ----\n").as_bytes())
            }
            _ => Ok(()),
        }
    }
}

/// What the operands so far have left.
struct Operands {
    last: Outcome,
    /// The last operand that solved the grid, whatever its condition said.
    solved: Option<Outcome>,
    /// The sum of the labels of those that did, since the last fresh start.
    labels: i64,
}

impl Operands {
    fn after(last: Outcome) -> Operands {
        Operands { last, solved: None, labels: 0 }
    }

    /// Quirk: the group figures go on.
    fn start_afresh(&mut self) {
        (self.last.counters, self.last.log, self.labels) = Default::default();
    }

    /// The value of `V`.
    fn label(&self) -> i64 {
        if self.labels == 0 { 1 } else { self.labels }
    }

    fn carry(&self, depth: u32) -> Carry {
        let Outcome { counters, figures, log, .. } = &self.last;
        Carry { counters: counters.clone(), figures: figures.clone(), log: log.clone(), depth }
    }

    /// Takes the outcome of an operand, and says whether that is true.
    fn take(
        &mut self,
        reporter: &mut impl Reporter,
        facts: &Facts,
        operand: &Operand,
        outcome: Outcome,
    ) -> Flow<bool> {
        self.last = outcome;
        if self.last.status != Status::Solved {
            return Ok(false);
        }
        self.solved = Some(self.last.clone());
        self.labels = self.labels.wrapping_add(operand.order.label().unwrap_or(0));
        let Some(condition) = &operand.condition else { return Ok(true) };
        let mut facts = facts.clone();
        facts.set_outcome(self.last.clone());
        facts.label = self.label();
        Ok(reporter.value(condition, &facts)? != 0)
    }
}

fn with_log_of(mut outcome: Outcome, other: Outcome) -> Outcome {
    (outcome.log, outcome.figures) = (other.log, other.figures);
    outcome
}
