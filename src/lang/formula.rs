//! The syntax of `-Q` and `-Z`: orders joined by `! == != ^ && || ?:` and parentheses.

/// More operators than this are refused, which bounds the depth of the recursion.
const MOST_OPERATORS: usize = super::NESTING_LIMIT;

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("{cause} at character {position} of the constraint expression {text}")]
pub struct FormulaError {
    text: String,
    position: usize,
    cause: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Same,
    Differ,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Formula {
    /// The operands are numbered from 0, left to right.
    Operand(usize),
    Not(Box<Formula>),
    Binary(Operator, Box<[Formula; 2]>),
    /// `a?b:c`. Without `b` it is true if `a` is.
    Choice {
        test: Box<Formula>,
        yes: Option<Box<Formula>>,
        no: Box<Formula>,
    },
}

impl Formula {
    /// Gives the formula and the texts of its operands.
    pub fn parse(text: &str) -> Result<(Formula, Vec<&str>), FormulaError> {
        let mut parser = Parser { text, rest: text, operands: Vec::new(), operators: 0 };
        let formula = parser.choice()?;
        match parser.rest.trim_start().chars().next() {
            None => Ok((formula, parser.operands)),
            Some(')') => Err(parser.error("unmatched )")),
            Some(_) => Err(parser.error("expected an operator")),
        }
    }

    /// Evaluates left to right, and no further than needed. `operand` is told whether it *follows*:
    /// lies to the right of `&&`, `==` or `!=`, or in a branch of `?:`.
    pub fn holds<E>(
        &self,
        follows: bool,
        operand: &mut impl FnMut(usize, bool) -> Result<bool, E>,
    ) -> Result<bool, E> {
        Ok(match self {
            Formula::Operand(number) => operand(*number, follows)?,
            Formula::Not(inner) => !inner.holds(follows, operand)?,
            Formula::Binary(operator, sides) => {
                let (left, right) = (sides[0].holds(follows, operand)?, &sides[1]);
                match operator {
                    Operator::Or => left || right.holds(follows, operand)?,
                    Operator::And => left && right.holds(true, operand)?,
                    Operator::Same => left == right.holds(true, operand)?,
                    Operator::Differ => left != right.holds(true, operand)?,
                }
            }
            Formula::Choice { test, yes, no } => match (test.holds(follows, operand)?, yes) {
                (true, Some(yes)) => yes.holds(true, operand)?,
                (true, None) => true,
                (false, _) => no.holds(true, operand)?,
            },
        })
    }
}

/// The binary operators, from weakest to strongest.
const LEVELS: [&[(&str, Operator)]; 3] = [
    &[("||", Operator::Or), ("|", Operator::Or)],
    &[("&&", Operator::And), ("&", Operator::And)],
    &[
        ("==", Operator::Same),
        ("=", Operator::Same),
        ("!=", Operator::Differ),
        ("^", Operator::Differ),
    ],
];

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    operands: Vec<&'a str>,
    operators: usize,
}

impl Parser<'_> {
    fn error(&self, cause: &'static str) -> FormulaError {
        let read = &self.text[..self.text.len() - self.rest.trim_start().len()];
        FormulaError { text: self.text.to_owned(), position: read.chars().count() + 1, cause }
    }

    fn take(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(token) else { return false };
        self.rest = rest;
        self.operators += 1;
        true
    }

    fn choice(&mut self) -> Result<Formula, FormulaError> {
        let test = self.binary(0)?;
        if !self.take("?") {
            return Ok(test);
        }
        let mut yes = None;
        if !self.take(":") {
            yes = Some(Box::new(self.choice()?));
            if !self.take(":") {
                return Err(self.error("expected :"));
            }
        }
        Ok(Formula::Choice { test: Box::new(test), yes, no: Box::new(self.choice()?) })
    }

    fn binary(&mut self, level: usize) -> Result<Formula, FormulaError> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.take(token)) {
            left = Formula::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Formula, FormulaError> {
        if self.operators > MOST_OPERATORS {
            return Err(self.error("more than 1000 operators"));
        }
        if self.take("!") {
            return Ok(Formula::Not(Box::new(self.unary()?)));
        }
        if self.take("(") {
            let inner = self.choice()?;
            return if self.take(")") { Ok(inner) } else { Err(self.error("expected )")) };
        }
        self.operand()
    }

    /// An operand runs over letters, digits and `+ - . *`, and over anything in brackets.
    fn operand(&mut self) -> Result<Formula, FormulaError> {
        let (rest, mut depth) = (self.rest.trim_start(), 0);
        let mut goes_on = |character: char| {
            match character {
                '{' | '(' => depth += 1,
                '}' | ')' if depth > 0 => depth -= 1,
                _ => {
                    return depth > 0
                        || character.is_ascii_alphanumeric()
                        || "+-.*".contains(character);
                }
            }
            true
        };
        let (operand, rest) = rest.split_at(rest.find(|next| !goes_on(next)).unwrap_or(rest.len()));
        if operand.is_empty() {
            return Err(self.error("expected a constraint order"));
        }
        self.rest = rest;
        self.operands.push(operand);
        Ok(Formula::Operand(self.operands.len() - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The value, and the operands evaluated, with `+` after those that follow. `T` is true.
    fn evaluate(text: &str) -> (bool, String) {
        let (formula, operands) = Formula::parse(text).unwrap();
        let mut seen = Vec::new();
        let value = formula.holds(false, &mut |number, follows| {
            seen.push(format!("{number}{}", if follows { "+" } else { "" }));
            Ok::<_, ()>(operands[number] == "T")
        });
        (value.unwrap(), seen.join(" "))
    }

    #[test]
    fn operators_bind_and_stop_as_in_c() {
        for (text, value, seen) in [
            ("F || T || T", true, "0 1"),
            ("T|F&F", true, "0"),
            ("(T|F)&F", false, "0 2+"),
            ("T&&(F||T)", true, "0 1+ 2+"),
            ("!F==T", true, "0 1+"),
            ("T!=T", false, "0 1+"),
            ("T^F=F", false, "0 1+ 2+"),
            ("T&&T?F:T", false, "0 1+ 2+"),
            ("F?F:F?F:T", true, "0 2+ 4+"),
            ("T?:F", true, "0"),
        ] {
            assert_eq!(evaluate(text), (value, seen.to_owned()), "{text}");
        }
    }

    #[test]
    fn brackets_keep_operators_inside_an_operand() {
        let (_, operands) = Formula::parse("({[B]F:N}P*.2(FN)V(P<=9||B))|-XY+Z").unwrap();
        assert_eq!(operands, ["{[B]F:N}P*.2(FN)V(P<=9||B)", "-XY+Z"]);
    }

    #[test]
    fn an_error_says_where() {
        let deep = "(".repeat(100_000);
        for (text, cause, position) in [
            ("FN FN", "expected an operator", 4),
            ("FN)", "unmatched )", 3),
            ("(FN", "expected )", 4),
            ("FN&&", "expected a constraint order", 5),
            ("[B]FN", "expected a constraint order", 1),
            ("FN?F", "expected :", 5),
            (&deep, "more than 1000 operators", 1002),
        ] {
            let error = Formula::parse(text).unwrap_err();
            assert_eq!((error.cause, error.position), (cause, position));
        }
    }
}
