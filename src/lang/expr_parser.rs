//! Reads an expression, by precedence climbing.

use super::{
    Binary, Call, Counter, Expr, Format, GroupFigure, NESTING_LIMIT, Needs, Node, Scope,
    SyntaxError, Unary, matching,
};
use crate::support::literal;
use crate::support::number::Number;

/// Longer signs come first. A higher level binds tighter.
const OPERATORS: [(&str, u8, Binary); 20] = [
    ("||", 2, Binary::Or),
    ("&&", 3, Binary::And),
    ("==", 7, Binary::Equal),
    ("!=", 7, Binary::NotEqual),
    ("<=", 8, Binary::AtMost),
    (">=", 8, Binary::AtLeast),
    ("<<", 9, Binary::ShiftLeft),
    (">>", 9, Binary::ShiftRight),
    ("**", 13, Binary::Power),
    ("|", 4, Binary::BitOr),
    ("^", 5, Binary::BitXor),
    ("&", 6, Binary::BitAnd),
    ("<", 8, Binary::Less),
    (">", 8, Binary::Greater),
    ("+", 10, Binary::Add),
    ("-", 10, Binary::Subtract),
    ("*", 11, Binary::Multiply),
    ("/", 11, Binary::Divide),
    ("%", 11, Binary::Remainder),
    ("@", 12, Binary::Logarithm),
];

impl Expr {
    pub fn parse(text: &[u8], scope: &Scope) -> Result<Expr, SyntaxError> {
        Expr::parse_nested(text, scope, 0)
    }

    /// `depth` is the nesting of whatever holds the text.
    pub(super) fn parse_nested(
        text: &[u8],
        scope: &Scope,
        depth: usize,
    ) -> Result<Expr, SyntaxError> {
        let expr = Expr {
            root: Node::number(0),
            needs: Needs::NOTHING,
            names_valid: false,
            has_effects: false,
        };
        let mut parser = Parser { text, at: 0, depth, scope, expr };
        if parser.peek().is_some() {
            parser.expr.root = parser.choice()?;
        }
        match parser.peek() {
            None => Ok(parser.expr),
            Some(b')') => Err(parser.error("a ) without its (")),
            Some(_) => Err(parser.error("an operator is missing or unknown")),
        }
    }
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    depth: usize,
    scope: &'a Scope,
    /// Gathers what is learnt on the way.
    expr: Expr,
}

type Parsed = Result<Node, SyntaxError>;

impl<'a> Parser<'a> {
    fn error(&self, cause: impl Into<String>) -> SyntaxError {
        SyntaxError::new(cause, self.text, self.at)
    }

    /// The next byte after any white space.
    fn peek(&mut self) -> Option<u8> {
        self.at = self.text.len() - self.rest().trim_ascii_start().len();
        self.rest().first().copied()
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, byte: u8) -> Result<(), SyntaxError> {
        if self.take(byte) {
            Ok(())
        } else {
            Err(self.error(format!("a {} is missing", byte as char)))
        }
    }

    fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, SyntaxError>,
    ) -> Result<T, SyntaxError> {
        if self.depth >= NESTING_LIMIT {
            return Err(self.error(format!("nested more than {NESTING_LIMIT} deep")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn choice(&mut self) -> Parsed {
        let condition = self.binary(0)?;
        if !self.take(b'?') {
            return Ok(condition);
        }
        let then = if self.peek() == Some(b':') { None } else { Some(self.nested(Self::choice)?) };
        self.expect(b':')?;
        let otherwise = self.nested(Self::choice)?;
        Ok(Node::Choice(Box::new(condition), then.map(Box::new), Box::new(otherwise)))
    }

    /// Operands joined by operators that bind tighter than `above`.
    fn binary(&mut self, above: u8) -> Parsed {
        let mut left = self.unary()?;
        loop {
            self.peek();
            let next = OPERATORS.iter().find(|(sign, ..)| self.rest().starts_with(sign.as_bytes()));
            let Some(&(sign, level, op)) = next.filter(|(_, level, _)| *level > above) else {
                return Ok(left);
            };
            self.at += sign.len();
            // Quirk: `@` groups to the right, and `**` to the left.
            let right = match op {
                Binary::Logarithm => self.nested(|parser| parser.binary(level - 1))?,
                _ => self.binary(level)?,
            };
            left = left.join(op, right);
        }
    }

    fn unary(&mut self) -> Parsed {
        let op = match self.peek() {
            Some(b'+') => None,
            Some(b'-') => Some(Unary::Negate),
            Some(b'!') => Some(Unary::Not),
            Some(b'~') => Some(Unary::Complement),
            _ => return self.optioned(),
        };
        self.at += 1;
        let operand = self.nested(Self::unary)?;
        Ok(match op {
            Some(op) => Node::Unary(op, Box::new(operand)),
            None => operand,
        })
    }

    /// An operand with any `[r]` around it.
    fn optioned(&mut self) -> Parsed {
        let before = self.options()?;
        let operand = self.operand()?;
        Ok(match self.options()?.or(before) {
            Some(raw) => Node::Raw(raw, Box::new(operand)),
            None => operand,
        })
    }

    /// Whether the options here ask for a raw rating, if they say.
    fn options(&mut self) -> Result<Option<bool>, SyntaxError> {
        let mut raw = None;
        while self.take(b'[') {
            let mut sense = true;
            while let Some(byte) = self.peek().filter(|&byte| byte != b']') {
                match byte {
                    b'-' | b'+' => sense = byte == b'+',
                    b'r' | b'R' => raw = Some(sense),
                    _ => {}
                }
                self.at += 1;
            }
            self.expect(b']')?;
        }
        Ok(raw)
    }

    fn operand(&mut self) -> Parsed {
        match self.peek() {
            Some(b'(') if self.rest().starts_with(b"(%") => self.format(),
            Some(b'(') => {
                self.at += 1;
                let inner = self.nested(Self::choice)?;
                self.expect(b')').map(|()| inner)
            }
            Some(b'0'..=b'9') => self.number(),
            Some(b'.') if self.rest().get(1).is_some_and(u8::is_ascii_digit) => self.number(),
            Some(b'$') => {
                self.at += 1;
                match self.word() {
                    [] => Err(self.error("a name or number is missing after $")),
                    word => Ok(Node::Dollar(word.into())),
                }
            }
            Some(byte) if byte.is_ascii_alphabetic() => self.name(),
            _ => Err(self.error("an operand is missing")),
        }
    }

    fn word(&mut self) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'_').count();
        self.at += length;
        &rest[..length]
    }

    fn number(&mut self) -> Parsed {
        let (node, length) = match Number::read_decimal(self.rest()) {
            Some((value, length)) => {
                let places =
                    self.rest()[..length].iter().rev().take_while(|&&byte| byte != b'.').count();
                let value = value.filter(|_| places <= Number::PLACES);
                let cause = "a decimal has at most six places, and is at most 9223372036854";
                (Node::Decimal(value.ok_or_else(|| self.error(cause))?), length)
            }
            None => {
                let (value, length) = literal::signed(self.rest());
                let fits = !literal::is_too_large(self.rest());
                (if fits { Node::number(value) } else { Node::TooLarge }, length)
            }
        };
        self.at += length;
        if self.rest().first().is_some_and(u8::is_ascii_alphanumeric) {
            return Err(self.error("a malformed number"));
        }
        Ok(node)
    }

    /// The text in the parentheses that start here, and its offset.
    fn parenthesized(&mut self) -> Result<(&'a [u8], usize), SyntaxError> {
        let start = self.at + 1;
        let length = matching(&self.text[start..], b'(', b')');
        let length = length.ok_or_else(|| self.error("a ( without its )"))?;
        self.at = start + length + 1;
        Ok((&self.text[start..start + length], start))
    }

    fn format(&mut self) -> Parsed {
        let (text, start) = self.parenthesized()?;
        let format = self.nested(|parser| Format::parse_nested(text, parser.scope, parser.depth));
        let format = format.map_err(|error| error.within(self.text, start))?;
        self.expr.needs |= format.needs;
        self.expr.has_effects |= format.needs.has(Needs::STATE);
        Ok(Node::Format(format))
    }

    fn name(&mut self) -> Parsed {
        let start = self.at;
        let name = self.word();
        if name[0].is_ascii_lowercase() && self.rest().starts_with(b"(") {
            return self.call(name, start);
        }
        let (node, needs) = if let Some(counter) = Counter::named(name) {
            self.expr.names_valid |= counter.letter == Counter::VALID.letter;
            let node = match counter.is_derived() {
                true => Node::Derived(counter),
                false => Node::Sum(0, vec![(counter, 1)]),
            };
            (node, Needs::of_counter(counter))
        } else if let Some(index) = self.scope.variable(name) {
            (Node::Variable(index), Needs::variable(index))
        } else if name[0] == b'f' && !is_group_figure(name) {
            (Node::Column(name.into()), Needs::NOTHING)
        } else if is_group_figure(name) {
            let group = str::from_utf8(&name[1..]).ok().and_then(|number| number.parse().ok());
            let needs = Needs::COUNTERS | Needs::LOG;
            let figure = match name[0] {
                b'h' => GroupFigure::Position,
                b'b' => GroupFigure::Steps,
                b'i' | b'a' => GroupFigure::Instances,
                _ => GroupFigure::Unknown,
            };
            (Node::Group(figure, group.unwrap_or(usize::MAX)), needs)
        } else {
            let cause = format!("unknown name {}", name.escape_ascii());
            return Err(SyntaxError::new(cause, self.text, start));
        };
        self.expr.needs |= needs;
        Ok(node)
    }

    fn call(&mut self, name: &[u8], name_start: usize) -> Parsed {
        let (arguments, start) = self.parenthesized()?;
        let call = self.nested(|parser| Call::parse(name, arguments, parser.scope, parser.depth));
        let Some(call) = call.map_err(|error| error.within(self.text, start))? else {
            let cause = format!("unknown function {}", name.escape_ascii());
            return Err(SyntaxError::new(cause, self.text, name_start));
        };
        self.expr.needs |= call.needs();
        Ok(Node::Call(Box::new(call)))
    }
}

/// One lower case letter and a number.
fn is_group_figure(name: &[u8]) -> bool {
    matches!(name, [b'a'..=b'z', number @ ..] if !number.is_empty() && number.iter().all(u8::is_ascii_digit))
}
