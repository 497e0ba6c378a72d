//! What the names in expressions and the included formats stand for.

use super::{Counter, DEFAULT_FORMAT};

/// The variables and included formats of a run.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Those of `-q...;name=`, in the order of their first assignment.
    pub variables: Vec<Vec<u8>>,
    /// The texts of `%d`, `%Q` and `%S`.
    included: [Vec<u8>; 3],
}

impl Scope {
    /// `given` has the text of each `-F` letter that was set.
    pub fn new<'a>(given: impl Fn(u8) -> Option<&'a [u8]>) -> Scope {
        let text = |letter, default: &str| given(letter).unwrap_or(default.as_bytes()).to_vec();
        let included = [
            text(b'd', DEFAULT_FORMAT),
            text(b'q', "%5r %-11q %#c#/q"),
            text(b'm', "%#nr/%02(C)x/%02(K)x/%04(I)x/%(M)x"),
        ];
        Scope { variables: Vec::new(), included }
    }

    /// The format that the directive `letter` includes.
    pub(super) fn included(&self, letter: u8) -> Option<&[u8]> {
        b"dQS".iter().position(|&known| known == letter).map(|at| self.included[at].as_slice())
    }

    pub fn variable(&self, name: &[u8]) -> Option<usize> {
        self.variables.iter().position(|known| known == name)
    }
}

const LONG_NAMES: [(&str, u8, u8); 31] = [
    ("boxline", b'B', 2),
    ("linebox", b'B', 3),
    ("clues", b'C', 0),
    ("minimal", b'C', 1),
    ("inherited", b'C', 2),
    ("candidates", b'C', 3),
    ("begsteps", b'D', 0),
    ("begsingles", b'D', 1),
    ("begbasic", b'D', 2),
    ("endsteps", b'D', 3),
    ("endsingles", b'D', 4),
    ("endbasic", b'D', 5),
    ("guesses", b'G', 0),
    ("depth", b'G', 2),
    ("steps", b'I', 0),
    ("backdoor", b'M', 0),
    ("magic", b'M', 1),
    ("guesstimate", b'M', 2),
    ("propositions", b'P', 2),
    ("luck", b'P', 3),
    ("contradictions", b'P', 4),
    ("iterations", b'P', 5),
    ("girth", b'P', 6),
    ("degree", b'P', 7),
    ("nested", b'P', 8),
    ("work", b'P', 9),
    ("rating", b'R', 0),
    ("symmetric", b'S', 0),
    ("symmetry", b'S', 0),
    ("dihedral", b'S', 1),
    ("valid", b'V', 0),
];

/// The counter of a name such as `F`, `B2`, `NP` or `clues`.
pub(super) fn counter(name: &[u8]) -> Option<Counter> {
    let (letter, index) = match *name {
        [letter @ b'A'..=b'Z'] | [letter @ b'A'..=b'Z', b'A'] => (letter, 0),
        [letter @ b'A'..=b'Z', b'P'] => (letter, 1),
        [letter @ b'A'..=b'Z', digit @ b'0'..=b'9'] => (letter, digit - b'0'),
        _ => {
            LONG_NAMES.iter().find(|long| long.0.as_bytes() == name).map(|long| (long.1, long.2))?
        }
    };
    Some(Counter { letter, index })
}
