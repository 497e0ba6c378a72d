//! How one puzzle is solved: each `-q` pass with its assignments, then `-Q` and `-Z`.

use super::Check;
use crate::lang::{Assignment, Needs, Scope};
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

/// One search of the puzzle, and the variables that are set from its counters.
pub struct Pass {
    pub order: Order,
    pub assignments: Vec<Assignment>,
    /// The order in its canonical form, and the assignments as typed.
    text: String,
}

/// The searches that the original's engine makes of each puzzle.
pub struct Passes {
    /// Never empty.
    pub passes: Vec<Pass>,
    /// What a solved puzzle must also satisfy to be valid (`-Q`).
    pub require: Option<Check>,
    /// What is tried on a puzzle that the passes do not solve (`-Z`).
    pub retry: Option<Check>,
    /// What the expressions in them need.
    pub needs: Needs,
}

impl Passes {
    /// Adds the variables to `scope`. The error is the message of a usage error.
    pub fn compile(request: &OrderRequest, scope: &mut Scope) -> Result<Passes, String> {
        let all_assignments = request.passes.iter().map(|pass| pass.assignments.as_str());
        Assignment::declare(all_assignments, scope).map_err(|error| format!("-q: {error}"))?;
        let compile = |pass: &PassText| {
            let order =
                Order::parse(&pass.order, request.flags).map_err(|error| format!("-q: {error}"))?;
            let assignments = Assignment::parse_all(&pass.assignments, scope)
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
            .collect();
        Ok(Passes { passes, require, retry, needs })
    }

    pub fn first_order(&self) -> &Order {
        &self.passes[0].order
    }

    /// The text of the first pass.
    pub fn first_text(&self) -> String {
        self.passes[0].text.clone()
    }

    /// The text of all passes.
    pub fn text(&self) -> String {
        self.passes.iter().map(|pass| pass.text.as_str()).collect::<Vec<_>>().join(" ")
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
}
