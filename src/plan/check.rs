//! The compiled form of `-Q` and `-Z`.

use crate::lang::{Expr, Formula, Needs, Scope};
use crate::solver::gsf::{Flags, Order};

pub struct Operand {
    pub order: Order,
    /// The X of `V(X)`.
    pub condition: Option<Expr>,
}

/// An expression of orders, each of which is true if it solves the puzzle.
pub struct Check {
    pub formula: Formula,
    pub operands: Vec<Operand>,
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
        conditions.map(|condition| condition.needs).collect()
    }
}
