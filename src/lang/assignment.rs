//! The `;name=expression` parts of `-q`.

use super::{Expr, Needs, Scope, SyntaxError};

/// Gives a variable of the scope the value of an expression, after a pass.
pub struct Assignment {
    pub variable: usize,
    pub value: Expr,
}

/// The name and the expression of each assignment in `text`.
fn split(text: &str) -> impl Iterator<Item = Result<(&[u8], &[u8]), SyntaxError>> {
    text.split(';').filter(|part| !part.is_empty()).map(|part| {
        let (name, value) = part.split_once('=').unwrap_or(("", part));
        let is_name = match name.trim().as_bytes() {
            [b'a'..=b'z', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => rest.is_empty(),
            [b'a'..=b'z', rest @ ..] => {
                rest.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
            }
            _ => false,
        };
        let cause = "name=expression is wanted, with a name that starts in lower case";
        is_name
            .then(|| (name.trim().as_bytes(), value.as_bytes()))
            .ok_or_else(|| SyntaxError::new(cause, part.as_bytes(), 0))
    })
}

impl Assignment {
    /// Adds the variables of all `texts` to `scope`, in the order of their first assignment.
    pub fn declare<'a>(
        texts: impl Iterator<Item = &'a str>,
        scope: &mut Scope,
    ) -> Result<(), SyntaxError> {
        for assignment in texts.flat_map(split) {
            let (name, _) = assignment?;
            if scope.variable(name).is_none() {
                scope.variables.push(name.to_vec());
            }
        }
        Ok(())
    }

    pub fn parse_all(text: &str, scope: &Scope) -> Result<Vec<Assignment>, SyntaxError> {
        let compile = |(name, value)| {
            Ok(Assignment {
                variable: scope.variable(name).unwrap_or_default(),
                value: Expr::parse(value, scope)?,
            })
        };
        split(text).map(|assignment| assignment.and_then(compile)).collect()
    }

    /// Whether an assignment reads a value that the puzzle before left.
    pub fn any_reads_before_set<'a>(
        mut all: impl Iterator<Item = &'a Assignment>,
        rating: Needs,
    ) -> bool {
        let mut set = 0;
        all.any(|assignment| {
            let is_early = assignment.value.needs.given_rating(rating).variables > set;
            set = set.max(assignment.variable + 1);
            is_early
        })
    }
}
