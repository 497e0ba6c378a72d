//! How cells and their values are written: the small language of `-Fp` and `-Fv`.

use crate::grid::{Cell, Digit, Digits};
use crate::support::printf::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `-Fe`
    Equal,
    /// `-Fg`
    Guess,
    /// `-Fn`
    NotEqual,
}

#[derive(Debug, thiserror::Error)]
pub enum NotationError {
    #[error("the position format -Fp cannot hold %p, which stands for itself")]
    Endless,
    #[error("a width or precision in -Fp or -Fv is over {}", Layout::LIMIT)]
    TooWide,
}

#[derive(Clone, Debug)]
enum Part {
    Byte(u8),
    /// A row or column from 0, and how it is shown.
    Coordinate(fn(Cell) -> usize, Coordinate, Layout),
    Position(Layout),
    Operator(Layout),
    Value(Layout),
}

#[derive(Clone, Copy, Debug)]
enum Coordinate {
    NumberFrom(usize),
    Letter(&'static [u8; 9]),
}

#[derive(Clone, Debug)]
pub struct Notation {
    position: Vec<Part>,
    value: Vec<Part>,
    operators: [Vec<u8>; 3],
}

impl Notation {
    /// `given` has the text of each `-F` letter that was set.
    pub fn new<'a>(given: impl Fn(u8) -> Option<&'a [u8]>) -> Result<Notation, NotationError> {
        let position = parse(given(b'p').unwrap_or(b"[%r%c]"))?;
        if position.iter().any(|part| matches!(part, Part::Position(_))) {
            return Err(NotationError::Endless);
        }
        let operator = |letter, default: &str| given(letter).unwrap_or(default.as_bytes()).to_vec();
        Ok(Notation {
            position,
            value: parse(given(b'v').unwrap_or(b"%p%o%v"))?,
            operators: [operator(b'e', ""), operator(b'g', "?"), operator(b'n', "^")],
        })
    }

    pub fn operator(&self, operator: Operator) -> &[u8] {
        &self.operators[operator as usize]
    }

    /// `[12]`, by default.
    pub fn position(&self, cell: Cell, out: &mut Vec<u8>) {
        self.write(&self.position, cell, Operator::Equal, Digits::NONE, out);
    }

    /// `[12]?3` or `[12]^{34}`, by default.
    pub fn value(&self, cell: Cell, operator: Operator, digits: Digits, out: &mut Vec<u8>) {
        self.write(&self.value, cell, operator, digits, out);
    }

    fn write(&self, parts: &[Part], cell: Cell, op: Operator, digits: Digits, out: &mut Vec<u8>) {
        for part in parts {
            let mut text = Vec::new();
            match *part {
                Part::Byte(byte) => out.push(byte),
                Part::Coordinate(of, Coordinate::NumberFrom(first), field) => {
                    field.number((first + of(cell)) as i64, out);
                }
                Part::Coordinate(of, Coordinate::Letter(alphabet), field) => {
                    field.text(&[alphabet[of(cell)]], out);
                }
                Part::Position(field) => {
                    self.position(cell, &mut text);
                    field.text(&text, out);
                }
                Part::Operator(field) => field.text(self.operator(op), out),
                Part::Value(field) => {
                    push_digits(digits, &mut text);
                    field.text(&text, out);
                }
            }
        }
    }
}

/// Appends a lone digit as it is, and several in braces.
pub fn push_digits(digits: Digits, out: &mut Vec<u8>) {
    let braces = digits.len() > 1;
    out.extend(braces.then_some(b'{'));
    out.extend(digits.iter().map(Digit::ascii));
    out.extend(braces.then_some(b'}'));
}

fn parse(mut text: &[u8]) -> Result<Vec<Part>, NotationError> {
    let mut parts = Vec::new();
    while let Some(&byte) = text.split_off_first() {
        if byte != b'%' {
            parts.push(Part::Byte(byte));
            continue;
        }
        let field = parse_layout(&mut text)?;
        let alphabet = text.first().and_then(|&letter| alphabet(letter));
        text = &text[usize::from(alphabet.is_some())..];
        let Some(&letter) = text.split_off_first() else { break };
        let shown = alphabet.map_or(
            Coordinate::NumberFrom(usize::from(letter.is_ascii_lowercase())),
            Coordinate::Letter,
        );
        parts.push(match letter {
            b'r' | b'R' => Part::Coordinate(Cell::row, shown, field),
            b'c' | b'C' | b'x' | b'X' => Part::Coordinate(Cell::column, shown, field),
            b'y' | b'Y' => Part::Coordinate(|cell| 8 - cell.row(), shown, field),
            b'p' => Part::Position(field),
            b'o' => Part::Operator(field),
            b'v' | b'V' => Part::Value(field),
            other => Part::Byte(other),
        });
    }
    Ok(parts)
}

fn alphabet(letter: u8) -> Option<&'static [u8; 9]> {
    Some(match letter {
        b'a' => b"abcdefghi",
        b'j' => b"abcdefghj",
        b'k' => b"abcdefghk",
        b'A' => b"ABCDEFGHI",
        b'J' => b"ABCDEFGHJ",
        b'K' => b"ABCDEFGHK",
        _ => return None,
    })
}

fn parse_layout(text: &mut &[u8]) -> Result<Layout, NotationError> {
    let (mut field, mut after_point) = (Layout::default(), false);
    while let Some(&byte) = text.first() {
        let number = if after_point { &mut field.precision } else { &mut field.width };
        match byte {
            b'-' | b'+' => field.left = byte == b'-',
            b'.' => after_point = true,
            b'0' if !after_point && *number == 0 => field.zeros = true,
            b'0'..=b'9' => *number = *number * 10 + usize::from(byte - b'0'),
            _ => break,
        }
        if field.width.max(field.precision) > Layout::LIMIT {
            return Err(NotationError::TooWide);
        }
        *text = &text[1..];
    }
    Ok(field)
}
