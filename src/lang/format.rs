//! Reads a format into text and directives.

use super::field::{Form, GridView, Spelling};
use super::{CALL_LIMIT, Count, Expr, Field, NESTING_LIMIT, Needs, Scope, SyntaxError, matching};
use crate::support::printf::Layout;

/// A compiled format: the pieces to print in turn, and what they need between them.
#[derive(Clone, Debug, Default)]
pub struct Format {
    pub pieces: Vec<Piece>,
    pub needs: Needs,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(Vec<u8>),
    /// `%d`, `%Q` or `%S`.
    Include(Format),
    /// `%?`
    Branch,
    Directive(Box<Directive>),
}

/// A field, and how its value is laid out.
#[derive(Clone, Debug)]
pub struct Directive {
    pub field: Field,
    pub layout: Layout,
    /// The texts in brackets, which a number picks from.
    pub index: Vec<Vec<u8>>,
    /// The warning for an old letter.
    pub deprecation: Option<String>,
}

/// Old letters, and the directive and modifier that each stands for.
const DEPRECATED: [(u8, u8, u8); 10] = [
    (b'a', b'n', b'a'),
    (b'e', b't', b'e'),
    (b'j', b'n', b'p'),
    (b'k', b'n', b'i'),
    (b'l', b'n', b'l'),
    (b'o', b'n', b'o'),
    (b'p', b't', b'p'),
    (b'u', b't', b't'),
    (b'y', b'n', b'm'),
    (b'z', b'n', b'r'),
];

/// Replaces an old letter, and gives the warning for it.
fn modernize(spelling: &mut Spelling) -> Option<String> {
    let &(old, new, modifier) = DEPRECATED.iter().find(|old| old.0 == spelling.letter)?;
    (spelling.letter, spelling.modifiers[0]) = (new, modifier);
    let [old, new, modifier] = [old, new, modifier].map(char::from);
    Some(format!("%{old} is deprecated; use %#{modifier}{new}"))
}

impl Format {
    pub fn parse(text: &[u8], scope: &Scope) -> Result<Format, SyntaxError> {
        Format::parse_nested(text, scope, 0)
    }

    /// The field of a format that is one directive, with no flag, width or index.
    pub fn bare_field(&self) -> Option<&Field> {
        let [Piece::Directive(only)] = &self.pieces[..] else { return None };
        (only.layout == Layout::default() && only.index.is_empty()).then_some(&only.field)
    }

    /// The character for blanks, if this is `%v` or `%#0v` and nothing else.
    pub fn bare_puzzle(&self) -> Option<u8> {
        match *self.bare_field()? {
            Field::Grid(GridView::Line { blank: blank @ (b'.' | b'0'), marks: None }, None) => {
                Some(blank)
            }
            _ => None,
        }
    }

    /// Whether this is `%#ec` and nothing else.
    pub fn is_bare_sudz(&self) -> bool {
        matches!(self.bare_field(), Some(Field::Canonical(Form::Sudz)))
    }

    /// The form of `%n`, if this is one and nothing else, not even a warning.
    pub fn bare_count(&self) -> Option<Count> {
        let warns = matches!(&self.pieces[..], [Piece::Directive(it)] if it.deprecation.is_some());
        match *self.bare_field()? {
            Field::Count(count) if !warns => Some(count),
            _ => None,
        }
    }

    /// `depth` is the nesting of whatever holds the text.
    pub(super) fn parse_nested(
        text: &[u8],
        scope: &Scope,
        depth: usize,
    ) -> Result<Format, SyntaxError> {
        let mut parser = Parser { text, at: 0, scope, depth, format: Format::default() };
        while let Some(byte) = parser.next() {
            match byte {
                b'%' => parser.directive()?,
                b'\\' => {
                    let escaped = parser.next().map_or(b'\\', unescape);
                    parser.push_text(&[escaped]);
                }
                _ => parser.push_text(&[byte]),
            }
        }
        Ok(parser.format)
    }
}

/// C's escapes `\a` to `\r` are the codes 7 to 13.
fn unescape(byte: u8) -> u8 {
    b"abtnvfr".iter().zip(7..).find(|(letter, _)| **letter == byte).map_or(byte, |(_, code)| code)
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    scope: &'a Scope,
    depth: usize,
    format: Format,
}

impl Parser<'_> {
    fn next(&mut self) -> Option<u8> {
        self.text.get(self.at).copied().inspect(|_| self.at += 1)
    }

    fn push_text(&mut self, bytes: &[u8]) {
        match self.format.pieces.last_mut() {
            Some(Piece::Text(text)) => text.extend_from_slice(bytes),
            _ => self.format.pieces.push(Piece::Text(bytes.to_vec())),
        }
    }

    /// The text up to the matching `close`. Without one, the rest of the format is used up.
    fn bracketed(&mut self, open: u8, close: u8) -> Vec<u8> {
        let rest = &self.text[self.at..];
        let length = matching(rest, open, close).unwrap_or(rest.len());
        self.at = self.text.len().min(self.at + length + 1);
        rest[..length].to_vec()
    }

    /// Reads what follows a `%`. A directive that the end of the format cuts short is dropped.
    fn directive(&mut self) -> Result<(), SyntaxError> {
        let (mut spelling, mut index) = (Spelling::default(), Vec::new());
        let (mut after_point, mut modifiers, mut argument_start) = (false, 0, 0);
        while let Some(byte) = self.next() {
            let Layout { width, precision, .. } = &mut spelling.layout;
            let number = if after_point { precision } else { width };
            match byte {
                b'-' | b'+' => (spelling.layout.left, spelling.plus) = (byte == b'-', byte == b'+'),
                b'.' => after_point = true,
                b'0' if !after_point && *number == 0 => spelling.layout.zeros = true,
                b'0'..=b'9' => {
                    *number = number.saturating_mul(10).saturating_add((byte - b'0').into())
                }
                b'#' => {
                    let modifier = self.next().unwrap_or(0);
                    if let Some(slot) = spelling.modifiers.get_mut(modifiers) {
                        *slot = modifier;
                    }
                    modifiers += 1;
                }
                b'(' => {
                    argument_start = self.at;
                    spelling.argument = Some(self.bracketed(b'(', b')'));
                }
                b'[' => index.push(self.bracketed(b'[', b']')),
                letter => {
                    return self.finish(Spelling { letter, ..spelling }, index, argument_start);
                }
            }
        }
        Ok(())
    }

    fn finish(
        &mut self,
        mut spelling: Spelling,
        index: Vec<Vec<u8>>,
        argument_start: usize,
    ) -> Result<(), SyntaxError> {
        let deprecation = modernize(&mut spelling);
        let Spelling { letter, layout: Layout { width, precision, .. }, modifiers, .. } = spelling;
        let includes =
            matches!(letter, b'd' | b'S') || (letter == b'Q' && !b"smq".contains(&modifiers[0]));
        let parse = |text: &[u8]| {
            let parsed = Expr::parse_nested(text, self.scope, self.depth);
            parsed.map_err(|error| error.within(self.text, argument_start))
        };
        let field = Field::resolve(&mut spelling, parse)?;
        if field.as_ref().is_none_or(Field::is_padded) && width.max(precision) > Layout::LIMIT {
            return Err(self.error(format!("a width or precision over {}", Layout::LIMIT)));
        }
        match (field, letter) {
            _ if includes => self.include(letter)?,
            (Some(field), _) => {
                self.format.needs |= field.needs();
                let directive = Directive { field, layout: spelling.layout, index, deprecation };
                self.format.pieces.push(Piece::Directive(Box::new(directive)));
            }
            (None, b'%') => self.push_text(b"%"),
            (None, b',') => self.push_text(b" "),
            (None, b':') => self.push_text(b"\n"),
            (None, b'?') => self.format.pieces.push(Piece::Branch),
            (None, _) if width > 0 => {
                self.push_text(format!("%{width}").as_bytes());
                self.push_text(&[letter]);
            }
            (None, _) => self.push_text(&[b'%', letter]),
        }
        Ok(())
    }

    fn include(&mut self, letter: u8) -> Result<(), SyntaxError> {
        // One budget serves both kinds of nesting, so that no mix of them exhausts the stack.
        let depth = self.depth + NESTING_LIMIT / CALL_LIMIT;
        if depth > NESTING_LIMIT {
            return Err(self.error("formats include each other without end".into()));
        }
        let text = self.scope.included(letter).unwrap_or_default();
        let included = Format::parse_nested(text, self.scope, depth)?;
        self.format.needs |= included.needs;
        self.format.pieces.push(Piece::Include(included));
        Ok(())
    }

    /// A mistake in the directive that was just read.
    fn error(&self, cause: String) -> SyntaxError {
        SyntaxError::new(cause, self.text, self.at - 1)
    }
}
