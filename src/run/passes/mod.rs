//! Solving one puzzle as the plan says: each `-q` pass with its assignments, then `-Q` and `-Z`.

mod assignments;
mod checks;
mod formula;
mod route;
mod solve;
mod watcher;

pub(super) use solve::{has_failed, solve};

use self::assignments::Assignment;
use self::checks::Check;
use crate::lang::{Needs, Scope};
use crate::solver::gsf::{Flags, Order};

/// The joined `-q` texts of one pass.
#[derive(Clone, Debug)]
pub struct PassText {
    pub order: String,
    /// `;name=expression` any number of times.
    pub assignments: String,
}

/// The options that say how a puzzle is solved.
pub struct OrderRequest<'a> {
    /// Never empty.
    pub passes: &'a [PassText],
    pub flags: Flags,
    /// `-Q` and `-Z`, each with the flags that reach it.
    pub require: Option<(String, Flags)>,
    pub retry: Option<(String, Flags)>,
}

struct Pass {
    order: Order,
    assignments: Vec<Assignment>,
    /// The order in its canonical form, and the assignments as typed.
    text: String,
}

pub struct Passes {
    /// Never empty.
    passes: Vec<Pass>,
    /// `-Q` and `-Z`.
    require: Option<Check>,
    retry: Option<Check>,
    /// What the expressions in them need.
    pub needs: Needs,
    /// A puzzle's result can depend on the puzzles before it.
    carry_state: bool,
    /// The fast solver gives the verdict, and the engine runs only if its counters are read.
    verdict_first: bool,
}

impl Passes {
    /// Adds the variables to `scope`. The error is the message of a usage error.
    pub fn compile(request: &OrderRequest, scope: &mut Scope) -> Result<Passes, String> {
        let all_assignments = request.passes.iter().map(|pass| pass.assignments.as_str());
        assignments::declare(all_assignments, scope).map_err(|error| format!("-q: {error}"))?;
        let compile = |pass: &PassText| {
            let order =
                Order::parse(&pass.order, request.flags).map_err(|error| format!("-q: {error}"))?;
            let assignments = assignments::parse(&pass.assignments, scope)
                .map_err(|error| format!("-q: {error}"))?;
            Ok(Pass { text: order.text() + &pass.assignments, order, assignments })
        };
        let passes: Vec<Pass> =
            request.passes.iter().map(compile).collect::<Result<_, String>>()?;
        let main = request.passes.last().map_or("", |pass| &pass.order);
        let check = |given: &Option<(String, Flags)>, option| {
            let check =
                given.as_ref().map(|(text, flags)| Check::compile(text, *flags, main, scope));
            check.transpose().map_err(|error| format!("{option}: {error}"))
        };
        let (require, retry) = (check(&request.require, "-Q")?, check(&request.retry, "-Z")?);
        let assigned = passes.iter().flat_map(|pass| &pass.assignments);
        let needs = (assigned.map(|assignment| assignment.value.needs))
            .chain(require.iter().chain(&retry).map(Check::needs))
            .fold(Needs::NOTHING, |all, needs| all | needs);
        Ok(Passes { passes, require, retry, needs, carry_state: false, verdict_first: false })
    }

    pub fn first_order(&self) -> &Order {
        &self.passes[0].order
    }

    /// `%#qq`
    pub fn first_text(&self) -> String {
        self.passes[0].text.clone()
    }

    /// `%#sQ`
    pub fn text(&self) -> String {
        self.passes.iter().map(|pass| pass.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub fn carry_state(&self) -> bool {
        self.carry_state
    }

    /// Whether an unsolved puzzle makes the exit status 1.
    pub fn must_solve(&self) -> bool {
        self.retry.is_none()
    }

    /// Whether the verdict of the engine is bound to be that of any other solver.
    pub fn are_plain(&self) -> bool {
        self.require.is_none()
            && self.retry.is_none()
            && matches!(&self.passes[..], [pass] if pass.assignments.is_empty() && pass.order.always_solves())
    }

    /// Whether a puzzle can be solved by guesses or propositions.
    pub fn may_guess(&self) -> bool {
        self.require.is_some()
            || self.retry.is_some()
            || self.passes.iter().any(|pass| pass.order.guesses() || pass.order.has(b'P'))
    }

    pub fn verdict_first(&self) -> bool {
        self.verdict_first
    }
}
