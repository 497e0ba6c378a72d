//! The text of a transformation, such as `v(12)xr(123)c(47)(58)(69)`: relabel by `v`, move the
//! rows by `r` and the columns by `c`, and then transpose if there is an `x`.

use crate::grid::Transform;

/// Where each of nine things goes.
type Moves = [u8; 9];

const STILL: Moves = Transform::IDENTITY.rows;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PermutationError {
    #[error("'{0}' is no part of a permutation: v, r or c with cycles, x or i expected")]
    UnknownPart(char),
    #[error("'{0}' must be followed by a cycle, as in {0}(12)")]
    NoCycle(char),
    #[error("a cycle lacks its ')'")]
    OpenCycle,
    #[error("'{0}' in a cycle: 1 to 9 expected")]
    BadMember(char),
    #[error("{0} stands twice in one cycle")]
    RepeatedMember(char),
}

pub fn permutation_text(transform: &Transform) -> String {
    // A transform lists where lines come from; its inverse, where they go.
    let Transform { rows, columns, .. } = transform.inverse();
    let mut text = String::new();
    write_cycles('v', &transform.digits, &mut text);
    if transform.transposed {
        text.push('x');
    }
    write_cycles('r', &rows, &mut text);
    write_cycles('c', &columns, &mut text);
    if text.is_empty() {
        text.push('i');
    }
    text
}

fn write_cycles(letter: char, moves: &Moves, text: &mut String) {
    if *moves == STILL {
        return;
    }
    text.push(letter);
    let mut written = [false; 9];
    for start in 0..9 {
        if written[start] || usize::from(moves[start]) == start {
            continue;
        }
        text.push('(');
        let mut member = start;
        while !written[member] {
            written[member] = true;
            text.push(char::from(b'1' + member as u8));
            member = usize::from(moves[member]);
        }
        text.push(')');
    }
}

/// Reads the parts in any order, and skips the counts (`a12`, `d3`, `s20`) that end printed ones.
pub fn parse_permutation(text: &str) -> Result<Transform, PermutationError> {
    let (mut digits, mut rows, mut columns, mut transposed) = (STILL, STILL, STILL, false);
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            'v' => rest = read_cycles(letter, rest, &mut digits)?,
            'r' => rest = read_cycles(letter, rest, &mut rows)?,
            'c' => rest = read_cycles(letter, rest, &mut columns)?,
            // Quirk: a second x does not undo the first.
            'x' => transposed = true,
            'i' => {}
            'a' | 'd' | 's' => rest = rest.trim_start_matches(|c: char| c.is_ascii_digit()),
            _ => return Err(PermutationError::UnknownPart(letter)),
        }
    }
    Ok(Transform { digits, ..Transform { transposed, rows, columns, digits: STILL }.inverse() })
}

/// Follows `moves` by each cycle at the start of `text`, and gives the text after them.
fn read_cycles<'t>(
    letter: char,
    mut text: &'t str,
    moves: &mut Moves,
) -> Result<&'t str, PermutationError> {
    if !text.starts_with('(') {
        return Err(PermutationError::NoCycle(letter));
    }
    while let Some(opened) = text.strip_prefix('(') {
        let (members, rest) = opened.split_once(')').ok_or(PermutationError::OpenCycle)?;
        let cycle = read_cycle(members)?;
        *moves = moves.map(|place| cycle[usize::from(place)]);
        text = rest;
    }
    Ok(text)
}

fn read_cycle(text: &str) -> Result<Moves, PermutationError> {
    let mut members = Vec::new();
    for character in text.chars() {
        let member = match character {
            '1'..='9' => character as u8 - b'1',
            _ => return Err(PermutationError::BadMember(character)),
        };
        if members.contains(&member) {
            return Err(PermutationError::RepeatedMember(character));
        }
        members.push(member);
    }
    let mut moves = STILL;
    for (&from, &to) in members.iter().zip(members.iter().cycle().skip(1)) {
        moves[usize::from(from)] = to;
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Grid};
    use crate::support::rng::Rng;

    #[test]
    fn printed_permutations_read_back() {
        let mut rng = Rng::stream(2, 0);
        for _ in 0..200 {
            let transform = rng.transform();
            assert_eq!(parse_permutation(&permutation_text(&transform)), Ok(transform));
        }
        assert_eq!(permutation_text(&Transform::IDENTITY), "i");
        assert_eq!(parse_permutation("ia108"), Ok(Transform::IDENTITY));
    }

    #[test]
    fn lines_move_before_the_grid_is_transposed() {
        let (mut grid, mut image) = (Grid::EMPTY, Grid::EMPTY);
        grid.0[Cell::at(0, 3).index()] = 1;
        image.0[Cell::at(5, 1).index()] = 7;
        assert_eq!(parse_permutation("v(17)xr(123)c(46)").unwrap().apply(&grid), image);
    }

    #[test]
    fn cycles_compose_from_left_to_right() {
        assert_eq!(permutation_text(&parse_permutation("r(12)(23)").unwrap()), "r(132)");
        assert_eq!(permutation_text(&parse_permutation("r(12)xxr(23)").unwrap()), "xr(132)");
    }

    #[test]
    fn malformed_permutations_are_refused() {
        use PermutationError::*;
        for (text, error) in [
            ("q", UnknownPart('q')),
            ("r12", NoCycle('r')),
            ("c(12", OpenCycle),
            ("v(10)", BadMember('0')),
            ("r(121)", RepeatedMember('1')),
        ] {
            assert_eq!(parse_permutation(text), Err(error));
        }
    }
}
