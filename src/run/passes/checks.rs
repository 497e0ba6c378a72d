//! `-Z`, which retries a puzzle that `-q` does not solve, and `-Q`, which tests one that it does.

use super::formula::Formula;
use super::solve::{count_solved, search, settings_for, take_outcome};
use crate::facts::{self, Facts};
use crate::lang::{Expr, Needs, Scope};
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{Carry, Flags, Optimal, Order, Outcome, Settings, Status};

struct Operand {
    order: Order,
    /// The X of `V(X)`.
    condition: Option<Expr>,
}

/// An expression of orders, each of which is true if it solves the puzzle.
pub struct Check {
    formula: Formula,
    operands: Vec<Operand>,
}

impl Check {
    /// An operand that starts with a sign is appended to `main`, the text of `-q`.
    pub fn compile(text: &str, flags: Flags, main: &str, scope: &Scope) -> Result<Check, String> {
        let (formula, texts) = Formula::parse(text).map_err(|error| error.to_string())?;
        let compile = |text: &str| {
            let start = if text.starts_with(['+', '-']) { main } else { "" };
            let order = Order::operand(&format!("{start}{text}"), flags);
            let order = order.map_err(|error| error.to_string())?;
            let condition = order.condition().map(|text| Expr::parse(text.as_bytes(), scope));
            let condition = condition.transpose().map_err(|error| error.to_string())?;
            Ok(Operand { order, condition })
        };
        let operands = texts.into_iter().map(compile).collect::<Result<_, String>>()?;
        Ok(Check { formula, operands })
    }

    /// What its conditions need.
    pub fn needs(&self) -> Needs {
        let conditions = self.operands.iter().flat_map(|operand| &operand.condition);
        conditions.fold(Needs::NOTHING, |needs, condition| needs | condition.needs)
    }

    /// Applies `-Z` to a puzzle that is not solved.
    pub fn retry(&self, desk: &mut Desk, facts: &mut Facts) -> Flow {
        let Some(first) = facts.outcome().cloned() else { return Ok(()) };
        let settings = settings_for(&desk.plan.method.settings, facts);
        let mut progress = Progress::after(first.clone());
        let (mut solutions, mut has_several) = (0, false);
        let holds = self.formula.holds(false, &mut |number, follows| {
            let Operand { order, .. } = &self.operands[number];
            if !follows {
                progress.start_afresh();
                announce(desk, order)?;
            }
            // Quirk: an operand that guesses starts one level down, and only its solutions count.
            let carry = progress.carry(1 + u32::from(order.guesses()));
            let outcome = search(desk, facts, order, &settings, Some(carry))?;
            if order.guesses() {
                count_solved(desk, &outcome, &settings);
                solutions += outcome.solutions;
            }
            has_several |= outcome.status == Status::Multiple && outcome.counters.get(b'P', 3) > 0;
            progress.take(desk, facts, &self.operands[number], outcome)
        })?;

        let label = progress.label();
        let Progress { last: mut outcome, solved, .. } = progress;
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
        take_outcome(facts, outcome);
        facts.label = label;
        Ok(())
    }

    /// Applies `-Q` to a puzzle that is solved.
    pub fn require(&self, desk: &mut Desk, facts: &mut Facts) -> Flow {
        let Some(mut first) = facts.outcome().cloned() else { return Ok(()) };
        let settings = settings_for(&desk.plan.method.settings, facts).into_owned();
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
        let (mut progress, union) = (Progress::after(first.clone()), facts.union.take());
        progress.start_afresh();
        let holds = self.formula.holds(false, &mut |number, _| {
            let Operand { order, .. } = &self.operands[number];
            // Quirk: an operand that guesses clears the group figures; any other is a level down.
            if order.guesses() {
                first.figures = Default::default();
            }
            let carry = progress.carry(2 - u32::from(order.guesses()));
            let outcome = search(desk, facts, order, &settings, Some(carry))?;
            progress.take(desk, facts, &self.operands[number], outcome)
        })?;

        if let Some(solved) = progress.solved.filter(|_| holds) {
            first = with_log_of(solved, first);
        }
        facts.set_outcome(first);
        facts.union = union;
        if !holds {
            facts.status = facts::Status::Stuck;
        }
        Ok(())
    }
}

/// What the operands so far have left.
struct Progress {
    last: Outcome,
    /// The last operand that solved the grid, whatever its condition said.
    solved: Option<Outcome>,
    /// The sum of the labels of those that did, since the last fresh start.
    labels: i64,
}

impl Progress {
    fn after(last: Outcome) -> Progress {
        Progress { last, solved: None, labels: 0 }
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
        desk: &mut Desk,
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
        Ok(desk.value(condition, &facts)? != 0)
    }
}

fn with_log_of(mut outcome: Outcome, other: Outcome) -> Outcome {
    (outcome.log, outcome.figures) = (other.log, other.figures);
    outcome
}

/// Heads the trace of an operand that has a label.
fn announce(desk: &mut Desk, order: &Order) -> Flow {
    let settings = &desk.plan.method.settings;
    match order.label() {
        Some(label)
            if settings.verbosity > 0 || settings.tests(Settings::PROPOSITION_SUMMARIES) =>
        {
            desk.write(format!("---- subexpression {label} ----\n").as_bytes())
        }
        _ => Ok(()),
    }
}
