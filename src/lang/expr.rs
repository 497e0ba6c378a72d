//! The tree of an expression.

use super::{Call, Counter, Format, Needs};
use crate::support::number::Number;

/// A compiled expression: its tree, and what the plan must know of it before any puzzle is read.
#[derive(Clone, Debug)]
pub struct Expr {
    pub root: Node,
    pub needs: Needs,
    /// It names `V` outside calls and formats, which as a filter asks for the uniqueness check.
    pub names_valid: bool,
    /// It holds a `(%format)` that changes the state of the run, and so shows even in a branch not taken.
    pub has_effects: bool,
}

#[derive(Clone, Debug)]
pub enum Node {
    /// A constant plus a weighted sum of the engine's counters, which is most of any rating.
    Sum(i64, Vec<(Counter, i64)>),
    Decimal(Number),
    /// An integer literal that does not fit 64 bits.
    TooLarge,
    Derived(Counter),
    /// `h2`, `b0`: a figure of a constraint group.
    Group(GroupFigure, usize),
    Variable(usize),
    /// A `-c` column whose name starts with `f`. A file's header may define it.
    Column(Box<[u8]>),
    /// `$word`: a column, or else an environment variable.
    Dollar(Box<[u8]>),
    Format(Format),
    Call(Box<Call>),
    Unary(Unary, Box<Node>),
    /// Operators applied from the left. A list, so that a long sum is not a deep tree.
    Chain(Box<Node>, Vec<(Binary, Node)>),
    /// `a?b:c`, or without `b`, `a?:c`.
    Choice(Box<Node>, Option<Box<Node>>, Box<Node>),
    /// `[r]` or `[-r]` before an operand.
    Raw(bool, Box<Node>),
}

/// What is asked about the hardest constraint that was used in a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupFigure {
    Position,
    Steps,
    Instances,
    /// Quirk: any other letter gives 0.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Logarithm,
    Power,
}

impl Binary {
    pub fn is_comparison(self) -> bool {
        use Binary::*;
        matches!(self, Equal | NotEqual | Less | AtMost | Greater | AtLeast)
    }

    /// Whether a decimal operand makes the result a decimal.
    pub fn is_arithmetic(self) -> bool {
        use Binary::*;
        matches!(self, Add | Subtract | Multiply | Divide | Remainder | Power)
    }
}

impl Node {
    pub(super) fn number(value: i64) -> Node {
        Node::Sum(value, Vec::new())
    }

    /// `self op right`. Sums stay sums where they can: wrapping arithmetic makes that exact.
    pub(super) fn join(self, op: Binary, right: Node) -> Node {
        let scaled = |constant: i64, terms: Vec<(Counter, i64)>, factor: i64| {
            let terms = terms.into_iter().map(move |term| (term.0, term.1.wrapping_mul(factor)));
            (constant.wrapping_mul(factor), terms)
        };
        match (self, op, right) {
            (Node::Sum(a, mut terms), Binary::Add | Binary::Subtract, Node::Sum(b, more)) => {
                let (b, more) = scaled(b, more, if op == Binary::Add { 1 } else { -1 });
                terms.extend(more);
                Node::Sum(a.wrapping_add(b), terms)
            }
            (Node::Sum(a, terms), Binary::Multiply, Node::Sum(factor, none))
            | (Node::Sum(factor, none), Binary::Multiply, Node::Sum(a, terms))
                if none.is_empty() =>
            {
                let (a, terms) = scaled(a, terms, factor);
                Node::Sum(a, terms.collect())
            }
            (Node::Chain(first, mut rest), op, right) => {
                rest.push((op, right));
                Node::Chain(first, rest)
            }
            (left, op, right) => Node::Chain(Box::new(left), vec![(op, right)]),
        }
    }
}
