//! Runs compiled expressions and formats on the facts of a puzzle. Each can contain the other.

mod arithmetic;
mod backdoors;
mod canonical;
mod classes;
mod columns;
mod constraints;
mod directive;
mod explain;
mod explainer;
mod expression;
mod functions;
mod grids;
mod listing;
mod names;
mod operand;
mod output;
mod properties;
mod rating;
mod record;
mod state;

pub use columns::field_names;
pub use explain::push_blame;
pub use output::{Output, OutputEvent};
pub use record::{fault_record, push_summary};
pub use state::{EvalState, RunCounts};

use crate::facts::{Facts, Status, Totals};
use crate::lang::{CALL_LIMIT, Counter, Expr};
use crate::render::Notation;
use crate::support::exit::ExitStatus;
use crate::support::number::Number;

/// The settings of a run that expressions and formats read.
pub struct Context {
    pub rating: Expr,
    pub notation: Notation,
    /// The default format of `%T` (`-Ft`).
    pub time_format: Vec<u8>,
    /// The marks of an exemplar that its canonical form goes by (`-Fw`).
    pub exemplar_weights: Vec<u8>,
    /// The characters of an exemplar's marks (`-Fy`).
    pub exemplar_characters: Vec<u8>,
    /// The canonical texts of the first pass, of all passes, and of the order for backdoors.
    pub first_pass: String,
    pub solving_orders: String,
    pub backdoor_order: String,
    /// The width at which long lines are folded (`-w`).
    pub width: usize,
    /// Pairs are scored by similarity, not distance (`-CS`).
    pub similarity: bool,
    /// `-ze`: a dictionary may not reach this many keys. 0 is no limit.
    pub key_limit: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum EvalError {
    #[error("division by zero")]
    DivisionByZero,
    #[error(
        "{0} is not a whole number, as an exponent, a slot or an operand of @ or a bit operator must be"
    )]
    Fraction(Number),
    #[error("a decimal is beyond 9223372036854")]
    DecimalRange,
    #[error(
        "two numbers that do not fit 64 bits cannot be compared; solves($NAME) checks a solution"
    )]
    BothTooLarge,
    #[error("the base of a logarithm (@) is {0}; it must be at least 2")]
    LogarithmBase(i64),
    #[error("max() and min() have slots 0 to 9, not {0}")]
    Slot(i64),
    #[error(
        "the limit of te(), braid(), bxb() or bxbb() is a whole number from 0 to 65535, not {0}"
    )]
    ClassLimit(Number),
    #[error("unknown name {0}: no -c field is called so")]
    UnknownField(String),
    #[error("formats and ratings call each other more than {CALL_LIMIT} deep")]
    TooDeep,
    #[error("a dictionary has reached the limit of {0} keys (-ze)")]
    KeyLimit(u64),
}

impl EvalError {
    pub fn exit_status(&self) -> ExitStatus {
        if matches!(self, EvalError::KeyLimit(_)) { ExitStatus::Failure } else { ExitStatus::Usage }
    }
}

pub type Evaluated<T = ()> = Result<T, EvalError>;

/// One evaluation of one expression or format. It reads the `Facts` of a puzzle and the settings of
/// the run, may change the `EvalState`, and appends to an `Output`.
pub struct Evaluator<'a> {
    context: &'a Context,
    facts: &'a Facts,
    state: &'a mut EvalState,
    output: &'a mut Output,
    /// For the final format, the sums that stand in place of the counters.
    totals: Option<&'a Totals>,
    /// The status that the format shows, which for a hook is not the puzzle's.
    status: Status,
    sheet: listing::Sheet,
    /// Where in the output the text of the listing starts: what is written at once goes there.
    listing_start: usize,
    /// Whether the rating being computed is not to be squeezed.
    raw: bool,
    /// How many formats and ratings, and how many nodes of expressions, are under way.
    calls: usize,
    depth: usize,
    /// The text and the grid of the last function that had one.
    function_text: Option<Vec<u8>>,
    function_grid: Option<Box<functions::FunctionGrid>>,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub fn new(
        context: &'a Context,
        facts: &'a Facts,
        state: &'a mut EvalState,
        output: &'a mut Output,
    ) -> Evaluator<'a> {
        let start = output.text.len();
        Evaluator {
            context,
            facts,
            state,
            output,
            totals: None,
            status: facts.status,
            sheet: listing::Sheet::starting_at(start),
            listing_start: start,
            raw: false,
            calls: 0,
            depth: 0,
            function_text: None,
            function_grid: None,
        }
    }

    /// Shows `status` in place of the puzzle's own.
    #[inline]
    pub fn showing(self, status: Status) -> Evaluator<'a> {
        Evaluator { status, ..self }
    }

    pub fn with_totals(self, totals: &'a Totals) -> Evaluator<'a> {
        Evaluator { totals: Some(totals), ..self }
    }

    /// Any counter but the rating: the puzzle's, or in the final format the sum over the run.
    fn counter(&self, counter: Counter) -> i64 {
        self.totals.map_or_else(|| self.facts.counter(counter), |totals| totals.get(counter))
    }

    /// Runs a format or rating from within another.
    fn call<T>(&mut self, run: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        if self.calls == CALL_LIMIT {
            return Err(EvalError::TooDeep);
        }
        self.calls += 1;
        let result = run(self);
        self.calls -= 1;
        result
    }

    /// Puts something out at once, ahead of the listing's own text.
    fn event(&mut self, event: OutputEvent) {
        self.output.events.push((self.listing_start, event));
    }
}
