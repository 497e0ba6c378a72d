//! What rating asks of its surroundings.

use crate::eval::{Context, EvalError, EvalState, Evaluator, Output, RunCounts};
use crate::facts::Facts;
use crate::lang::Expr;
use crate::solver::gsf::Event;
use crate::support::flow::{Flow, Stop};
use crate::support::number::Number;

/// Takes what the searches of a puzzle have to tell, and evaluates the expressions that steer them.
/// The emitter of a run prints it all, and `Silent` prints none of it.
pub trait Reporter {
    fn count(&mut self, counts: RunCounts);

    fn value(&mut self, expr: &Expr, facts: &Facts) -> Flow<Number>;

    fn set_variable(&mut self, index: usize, value: Number);

    /// Lists a solution, or a grid on the way to one, whatever the filter says.
    fn list(&mut self, facts: &Facts) -> Flow;

    /// Takes an event of a search that is traced.
    fn trace(&mut self, event: Event<'_>) -> Flow;

    /// Takes text that no format shapes.
    fn write(&mut self, text: &[u8]) -> Flow;
}

/// Rates puzzles for a caller that wants only their values. It has a state of its own, in which
/// every key of `uniq()` is new, so any thread can use one.
pub struct Silent<'a> {
    context: &'a Context,
    state: EvalState,
    /// Why the last `Stop` came.
    pub error: Option<EvalError>,
}

impl Silent<'_> {
    pub fn new(context: &Context) -> Silent<'_> {
        Silent { context, state: EvalState::speculative(), error: None }
    }
}

impl Reporter for Silent<'_> {
    fn count(&mut self, _: RunCounts) {}

    fn value(&mut self, expr: &Expr, facts: &Facts) -> Flow<Number> {
        let mut unused = Output::default();
        Evaluator::new(self.context, facts, &mut self.state, &mut unused).value(expr).map_err(
            |error| {
                self.error = Some(error);
                Stop
            },
        )
    }

    fn set_variable(&mut self, index: usize, value: Number) {
        self.state.set_variable(index, value);
    }

    fn list(&mut self, _: &Facts) -> Flow {
        Ok(())
    }

    fn trace(&mut self, _: Event<'_>) -> Flow {
        Ok(())
    }

    fn write(&mut self, _: &[u8]) -> Flow {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::{self, Request};
    use crate::grid::Puzzle;

    #[test]
    fn a_puzzle_is_rated_under_a_preset_with_no_emitter() {
        let Ok(Request::Run(plan)) = cli::parse(&["-q1".into()]) else { panic!("no plan") };
        let plan = Box::leak(plan);
        let puzzle: Puzzle = crate::grid::samples::grid(
            ".........8..6.....2....94....5...7....735....4....73.6....3..8..91......7....4293",
        )
        .into();
        let mut facts = Facts::unsolved(&plan.method, puzzle, Default::default());
        let mut silent = Silent::new(&plan.context);
        crate::rate::solve(plan, &mut facts, None, &mut silent).unwrap();
        // As the original prints it for `-q1 -f%r`.
        assert_eq!(silent.value(&plan.context.rating, &facts), Ok(714.into()));
        assert!(silent.error.is_none());
    }
}
