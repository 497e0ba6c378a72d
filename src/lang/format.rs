//! Reads a format into text and directives.

use super::{CALL_LIMIT, Expr, NESTING_LIMIT, Needs, Scope, SyntaxError, matching};
use crate::support::printf::Field;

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

#[derive(Clone, Debug, Default)]
pub struct Directive {
    pub letter: u8,
    pub field: Field,
    /// A `+` flag stands last among the signs.
    pub plus: bool,
    /// The characters after the first three `#`; 0 where there is none.
    pub modifiers: [u8; 3],
    /// The text in parentheses.
    pub argument: Option<Vec<u8>>,
    /// The argument, for the directives that take an expression.
    pub expression: Option<Expr>,
    /// The texts in brackets, which a number picks from.
    pub index: Vec<Vec<u8>>,
    /// The old letter that was written for this directive.
    pub deprecated: Option<u8>,
}

impl Directive {
    /// The first modifier that is a letter, or 0.
    pub fn first_letter(&self) -> u8 {
        self.modifiers.into_iter().find(u8::is_ascii_alphabetic).unwrap_or(0)
    }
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

impl Format {
    pub fn parse(text: &[u8], scope: &Scope) -> Result<Format, SyntaxError> {
        Format::parse_nested(text, scope, 0)
    }

    /// The character for blanks, if this is `%v` or `%#0v` and nothing else.
    pub fn bare_puzzle(&self) -> Option<u8> {
        let [Piece::Directive(only)] = &self.pieces[..] else { return None };
        let is_plain =
            only.letter == b'v' && only.field == Field::default() && only.argument.is_none();
        match only.modifiers {
            [0, ..] if is_plain => Some(b'.'),
            [b'0', 0, _] if is_plain => Some(b'0'),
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
        let mut directive = Directive::default();
        let (mut after_point, mut modifiers, mut argument_start) = (false, 0, 0);
        while let Some(byte) = self.next() {
            let Field { width, precision, .. } = &mut directive.field;
            let number = if after_point { precision } else { width };
            match byte {
                b'-' | b'+' => {
                    (directive.field.left, directive.plus) = (byte == b'-', byte == b'+')
                }
                b'.' => after_point = true,
                b'0' if !after_point && *number == 0 => directive.field.zeros = true,
                b'0'..=b'9' => {
                    *number = number.saturating_mul(10).saturating_add((byte - b'0').into())
                }
                b'#' => {
                    let modifier = self.next().unwrap_or(0);
                    if let Some(slot) = directive.modifiers.get_mut(modifiers) {
                        *slot = modifier;
                    }
                    modifiers += 1;
                }
                b'(' => {
                    argument_start = self.at;
                    directive.argument = Some(self.bracketed(b'(', b')'));
                }
                b'[' => directive.index.push(self.bracketed(b'[', b']')),
                letter => return self.finish(Directive { letter, ..directive }, argument_start),
            }
        }
        Ok(())
    }

    fn finish(
        &mut self,
        mut directive: Directive,
        argument_start: usize,
    ) -> Result<(), SyntaxError> {
        if let Some(&(old, new, modifier)) = DEPRECATED.iter().find(|old| old.0 == directive.letter)
        {
            (directive.deprecated, directive.letter) = (Some(old), new);
            directive.modifiers[0] = modifier;
        }
        let Directive { letter, field, modifiers: [modifier, ..], .. } = directive;
        // The width of these is a number of seconds or a set of digits, and pads nothing.
        let pads = letter != b'h' && (letter, modifier) != (b'X', b'e');
        if pads && field.width.max(field.precision) > Field::LIMIT {
            return Err(self.error(format!("a width or precision over {}", Field::LIMIT)));
        }
        match letter {
            b'%' => self.push_text(b"%"),
            b',' => self.push_text(b" "),
            b':' => self.push_text(b"\n"),
            b'?' => self.format.pieces.push(Piece::Branch),
            b'd' | b'S' => self.include(letter)?,
            b'Q' if !b"smq".contains(&modifier) => self.include(letter)?,
            _ if b"CDFGIMPQTXcfghimnqrstvx@/".contains(&letter) => {
                self.add(directive, argument_start)?;
            }
            _ if field.width > 0 => {
                self.push_text(format!("%{}", field.width).as_bytes());
                self.push_text(&[letter]);
            }
            _ => self.push_text(&[b'%', letter]),
        }
        Ok(())
    }

    fn add(&mut self, mut directive: Directive, argument_start: usize) -> Result<(), SyntaxError> {
        let takes_expression = |text: &&[u8]| match directive.letter {
            b'x' => true,
            b'r' => !text.is_empty(),
            b'g' | b'h' | b's' | b'v' => !text.starts_with(b":"),
            _ => false,
        };
        if let Some(text) = directive.argument.as_deref().filter(takes_expression) {
            let parsed = Expr::parse_nested(text, self.scope, self.depth);
            let expression = parsed.map_err(|error| error.within(self.text, argument_start))?;
            self.format.needs |= expression.needs;
            directive.expression = Some(expression);
        }
        self.format.needs |= Needs::of_directive(&directive);
        self.format.pieces.push(Piece::Directive(Box::new(directive)));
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
